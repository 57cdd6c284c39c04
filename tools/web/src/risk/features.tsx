// What the chosen model reads, how each feature moves it, and how they were picked.
import { useMemo } from "preact/hooks";

import { Beeswarm } from "../charts/Beeswarm.tsx";
import { Correlations } from "../charts/Correlations.tsx";
import { Figure } from "../charts/Figure.tsx";
import { Card, WideTable } from "../components/layout.tsx";
import { type Column, Table } from "../components/Table.tsx";
import { formatCount, formatNumber, formatScore } from "../design/format.ts";
import { type Analysis, type Feature, mainScoreOf, type Shown } from "./data.ts";

const scales = { probability: "probability", log_odds: "log-odds", target: "the prediction" };

function useNames({ features }: Analysis): string[] {
  return useMemo(() => features.map(({ name }) => name), [features]);
}

function firstFew(shown: number, { features }: Analysis): string {
  if (shown === features.length) return "";
  return ` These are the ${String(shown)} most important of ${formatCount(features.length)} features.`;
}

export function ShapCard({ analysis }: Shown) {
  const names = useNames(analysis);
  const { shap } = analysis;
  if (!shap) return null;
  const method = shap.exact ? "They are exact" : "They are estimated by sampling";
  return (
    <Card
      title="SHAP values"
      note={`A dot is one row: how far a feature moved its prediction from the usual one. ${method}, and show what the model does, not what causes the outcome.${firstFew(shap.swarms.length, analysis)}`}
    >
      <Figure name="shap">
        <WideTable label="SHAP values by feature">
          <div class="wide-chart">
            <Beeswarm
              names={names}
              swarms={shap.swarms}
              effect={`SHAP value: the change in ${scales[shap.scale]}`}
            />
          </div>
        </WideTable>
      </Figure>
    </Card>
  );
}

export function CorrelationsCard({ analysis }: Shown) {
  const names = useNames(analysis);
  const matrix = analysis.correlations;
  const count = matrix.filter((row, place) => row[place] !== null).length;
  if (count < 2) return null;
  return (
    <Card
      title="Correlations"
      note={`Pearson’s r, for features that have an order. Those that go together share their SHAP values.${firstFew(matrix.length, analysis)}`}
    >
      <Figure name="correlations">
        <WideTable label="Features by features">
          <div class="wide-chart" style={{ maxWidth: `${String(10 + 4.5 * count)}rem` }}>
            <Correlations names={names} matrix={matrix} />
          </div>
        </WideTable>
      </Figure>
    </Card>
  );
}

function formatVif(vif: number): string {
  return vif > 1000 ? "over 1,000" : formatNumber(vif);
}

export function FeaturesCard({ analysis: { features } }: Shown) {
  const number = (title: string, key: "importance" | "vif", format: typeof formatVif) => {
    const cell = ({ [key]: value }: Feature) => (value === null ? "–" : format(value));
    const known = features.some((feature) => feature[key] !== null);
    return known ? [{ title, kind: "number", cell } as const] : [];
  };
  const columns: Column<Feature>[] = [
    {
      title: "Feature",
      kind: "fill",
      cell: ({ name, unit }) => (
        <>
          {name} {!name.includes(unit) && <span class="soft">{unit}</span>}
        </>
      ),
    },
    ...number("Mean |SHAP|", "importance", formatNumber),
    ...number("VIF", "vif", formatVif),
  ];
  const note = features.some(({ vif }) => vif !== null)
    ? "With a variance inflation factor (VIF) over 5, the others nearly determine a feature."
    : "From the most important.";
  return (
    <Card title="Features" note={note}>
      <div class="long-table">
        <Table label="Features by importance" columns={columns} rows={features} />
      </div>
    </Card>
  );
}

export function SelectionCard({ data, analysis: { selection, selection_rule } }: Shown) {
  if (selection.length === 0) return null;
  type Round = (typeof selection)[number];
  const scored: Column<Round> = {
    title: data.titles[mainScoreOf(data)] ?? "",
    kind: "number",
    cell: ({ score }) => (score === null ? "–" : formatScore(score)),
  };
  const columns: Column<Round>[] = [
    { title: "Features", kind: "number", cell: ({ features }) => formatCount(features) },
    ...(selection.some(({ score }) => score !== null) ? [scored] : []),
    { title: "Then dropped", kind: "fill", cell: ({ dropped }) => dropped.join(", ") || "None" },
  ];
  return (
    <Card title="Selection" note={selection_rule}>
      <div class="long-table">
        <Table label="Rounds of selection" columns={columns} rows={selection} />
      </div>
    </Card>
  );
}
