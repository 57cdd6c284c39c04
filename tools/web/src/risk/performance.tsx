// The charts of how the chosen model did on the test set.
import { useMemo } from "preact/hooks";

import { CalibrationChart } from "../charts/CalibrationChart.tsx";
import { Figure } from "../charts/Figure.tsx";
import { FitChart } from "../charts/FitChart.tsx";
import { LineChart } from "../charts/LineChart.tsx";
import { Card, Columns } from "../components/layout.tsx";
import { ScoreList } from "../components/scores.tsx";
import { formatCount, formatNumber } from "../design/format.ts";
import { decisionsOf, precisionRecallOf, rocOf, usefulThresholds } from "./curves.ts";
import { chosenOf, type Shown } from "./data.ts";
import { titled } from "./scores.tsx";

function CalibrationCard({ data, analysis }: Shown) {
  const { test } = chosenOf(analysis);
  const bins = test.calibration ?? [];
  const top = Math.max(...bins.flatMap(({ predicted, interval }) => [predicted, interval[1]]));
  const keys = ["brier", "calibration_slope", "observed_to_expected"] as const;
  return (
    <Card
      title="Calibration"
      note="Test rows in groups of rising risk, with 95% intervals. Below the dashed line, the risks are too high."
    >
      <Figure name="calibration">
        <CalibrationChart
          bins={bins}
          unit="row"
          observed="Share with the outcome"
          highest={Math.ceil(top * 10) / 10}
        />
        <div class="unbounded">
          <ScoreList scores={keys.map((key) => titled(data, test, key))} />
        </div>
      </Figure>
    </Card>
  );
}

function DecisionCard({ analysis }: Shown) {
  const chart = useMemo(() => decisionsOf(analysis), [analysis]);
  const useful = usefulThresholds(chosenOf(analysis).test.decisions ?? []);
  const [first, last] = [useful[0], useful.at(-1)];
  const verdict =
    first === undefined || last === undefined
      ? "At no threshold does the model beat both other lines."
      : `The model beats both other lines from ${String(first)} to ${String(last)}.`;
  return (
    <Card
      title="Decision curve"
      note={`True alarms for each row, less false ones weighted by the threshold’s odds. ${verdict}`}
    >
      <Figure name="decision-curve">
        <LineChart chart={chart} />
      </Figure>
    </Card>
  );
}

export function RiskCharts({ data, analysis }: Shown) {
  const roc = useMemo(() => rocOf(analysis), [analysis]);
  const precisionRecall = useMemo(() => precisionRecallOf(analysis), [analysis]);
  const threshold = formatNumber(chosenOf(analysis).test.threshold ?? 0);
  return (
    <Columns>
      <Card title="ROC curves" note={`The ring is the chosen model’s threshold, ${threshold}.`}>
        <Figure name="roc">
          <LineChart chart={roc} />
        </Figure>
      </Card>
      <Card title="Precision and recall" note="AP is the average precision, the area under a line.">
        <Figure name="precision-recall">
          <LineChart chart={precisionRecall} />
        </Figure>
      </Card>
      <CalibrationCard data={data} analysis={analysis} />
      <DecisionCard data={data} analysis={analysis} />
    </Columns>
  );
}

export function NumberCharts({ analysis }: Shown) {
  const { points = [], rows } = chosenOf(analysis).test;
  const drawn = points.length < rows ? `${formatCount(points.length)} of the test` : "The test";
  return (
    <Columns>
      <Card
        title="Predicted against true"
        note={`${drawn} rows, with their least-squares line. The dashed line is a perfect model’s.`}
      >
        <Figure name="predicted-against-true">
          <FitChart points={points} shows="True" />
        </Figure>
      </Card>
      <Card
        title="Residuals"
        note="True less predicted. A curve or a funnel shows errors that depend on the prediction."
      >
        <Figure name="residuals">
          <FitChart points={points} shows="Residual" />
        </Figure>
      </Card>
    </Columns>
  );
}
