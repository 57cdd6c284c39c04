// The entry of the web app.
import "./design/tokens.css";
import "./design/base.css";
import "./design/controls.css";

import { render } from "preact";

import { App } from "./app/App.tsx";

render(<App />, document.body.appendChild(document.createElement("div")));
