// The entry of every HTML report. The "kind" of the embedded JSON picks the page.
import "./design/tokens.css";
import "./design/base.css";

import { render } from "preact";

import type { Evaluation } from "./evaluation/data.ts";
import { EvaluationPage } from "./evaluation/EvaluationPage.tsx";
import type { Explanations } from "./explanation/data.ts";
import { ExplanationPage } from "./explanation/ExplanationPage.tsx";
import { type Totals, TotalsPage } from "./overview/TotalsPage.tsx";
import type { Assessment } from "./risk/data.ts";
import { RiskPage } from "./risk/RiskPage.tsx";
import type { Simulation } from "./simulation/data.ts";
import { SimulationPage } from "./simulation/SimulationPage.tsx";

type Report = Evaluation | Explanations | Assessment | Simulation | Totals;

function pageOf(data: Report) {
  switch (data.kind) {
    case "evaluation":
      return <EvaluationPage data={data} />;
    case "explanation":
      return <ExplanationPage data={data} />;
    case "risk":
      return <RiskPage data={data} />;
    case "simulation":
      return <SimulationPage data={data} />;
    case "surveillance":
      return <TotalsPage data={data} />;
  }
}

const data = JSON.parse(document.getElementById("data")?.textContent ?? "") as Report;
render(pageOf(data), document.body.appendChild(document.createElement("div")));
