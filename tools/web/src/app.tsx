// The entry of the web app.
import "./design/tokens.css";
import "./design/base.css";
import "./design/controls.css";

import { render } from "preact";

import { App } from "./app/App.tsx";
import { DemoNotice } from "./app/DemoNotice.tsx";

render(
  <>
    <DemoNotice />
    <App />
  </>,
  document.body.appendChild(document.createElement("div")),
);
