// The page behind `risk train --report`.
import "./RiskPage.css";

import { useState } from "preact/hooks";

import { Card, Columns, Notice, Page } from "../components/layout.tsx";
import { countOf } from "../design/format.ts";
import { type Assessment, chosenOf, estimateOf, mainScoreOf, type Shown } from "./data.ts";
import { DataCards } from "./DataCards.tsx";
import { DefinitionCards } from "./DefinitionCards.tsx";
import { CorrelationsCard, FeaturesCard, SelectionCard, ShapCard } from "./features.tsx";
import { NumberCharts, RiskCharts } from "./performance.tsx";
import { ComparisonCard, Headlines, TemporalCard, ThresholdCard } from "./scores.tsx";

const titles: Partial<Record<string, string>> = {
  blood: "Blood-count risk model",
  warning: "Early-warning model",
  improvement: "Symptom-improvement model",
};

function ChanceNotice({ data, analysis }: Shown) {
  const main = mainScoreOf(data);
  const chance = main === "auc" ? 0.5 : 0;
  const estimate = estimateOf(chosenOf(analysis).test, main);
  if (estimate && estimate.interval[0] > chance) return null;
  return (
    <Notice>
      <strong>The test set does not show that this model beats chance.</strong> Its{" "}
      {data.titles[main]} is not clearly above {chance}.
    </Notice>
  );
}

export function RiskPage({ data }: { data: Assessment }) {
  const [analysis, setAnalysis] = useState(data.analyses[0]);
  const shown = { data, analysis };
  const risks = mainScoreOf(data) === "auc";
  const facts = [
    ["Table", data.table],
    ["Target", [data.target, analysis.name].filter(Boolean).join(", ")],
    ["Model", chosenOf(analysis).learner],
    ["Tested on", countOf(analysis.test_set.rows, "row")],
  ] as const;
  return (
    <Page title={titles[data.recipe] ?? "Risk model"} facts={facts}>
      {data.analyses.length > 1 && (
        <div class="analyses screen-only" role="group" aria-label="Model shown">
          {data.analyses.map((other) => (
            <button
              type="button"
              key={other.name}
              aria-pressed={other === analysis}
              onClick={() => setAnalysis(other)}
            >
              {other.name}
            </button>
          ))}
        </div>
      )}
      <ChanceNotice {...shown} />
      <Headlines {...shown} />
      {data.definitions && <DefinitionCards definitions={data.definitions} />}
      <DataCards {...shown} />
      <ComparisonCard {...shown} />
      {risks && <ThresholdCard {...shown} />}
      <TemporalCard {...shown} />
      {risks ? <RiskCharts {...shown} /> : <NumberCharts {...shown} />}
      <ShapCard {...shown} />
      <Columns>
        <FeaturesCard {...shown} />
        <SelectionCard {...shown} />
      </Columns>
      <CorrelationsCard {...shown} />
      {data.notes.length > 0 && (
        <Card title="Notes">
          <ul class="notes">
            {data.notes.map((note) => (
              <li key={note}>{note}</li>
            ))}
          </ul>
        </Card>
      )}
    </Page>
  );
}
