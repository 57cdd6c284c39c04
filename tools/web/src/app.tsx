// The entry of the web app.
import "./design/tokens.css";
import "./design/base.css";

import { render } from "preact";

render(<h1>Clotscan</h1>, document.body.appendChild(document.createElement("div")));
