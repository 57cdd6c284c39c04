// The entry of every HTML report. The "kind" of the embedded JSON picks the page.
import "./design/tokens.css";
import "./design/base.css";

import { render } from "preact";

import type { Evaluation } from "./evaluation/data.ts";
import { EvaluationPage } from "./evaluation/EvaluationPage.tsx";

const pages = { evaluation: EvaluationPage };

const data = JSON.parse(document.getElementById("data")?.textContent ?? "") as Evaluation;
const Page = pages[data.kind];
render(<Page data={data} />, document.body.appendChild(document.createElement("div")));
