// One learner's panel: its strategies' curves, by both averages of F1.
import { useMemo } from "preact/hooks";

import {
  CurveLegend,
  type CurvePoint,
  LearningCurves,
  scoreRange,
} from "../charts/LearningCurves.tsx";
import { Card, Columns } from "../components/layout.tsx";
import { averages, averageTitles, pointsOf, type Simulation } from "./data.ts";
import { baselinesOf, strategyStyle } from "./styles.ts";

const mostDrawn = 300;

/** More points than a chart has room for would only slow it. */
function thin(points: CurvePoint[]): CurvePoint[] {
  const stride = Math.ceil(points.length / mostDrawn);
  return points.filter((_, index) => index % stride === 0 || index === points.length - 1);
}

interface Props {
  data: Simulation;
  learner: string;
  /** The strategies to draw. */
  shown: readonly string[];
}

export function LearnerCard({ data, learner, shown }: Props) {
  const charts = useMemo(
    () =>
      averages.map((average) => {
        const all = data.curves
          .filter(({ strategy }) => shown.includes(strategy))
          .map((curve) => ({
            ...strategyStyle(curve.strategy),
            learner: curve.learner,
            points: thin(pointsOf(data, curve, average)),
          }));
        const baselines = baselinesOf(data, average);
        return {
          score: averageTitles[average],
          // The first strategy is drawn last, on top.
          curves: all.filter((curve) => curve.learner === learner).reverse(),
          baselines,
          range: scoreRange(all, baselines), // The same for every learner.
        };
      }),
    [data, learner, shown],
  );
  return (
    <Card title={learner}>
      <div class="learner-panel">
        <CurveLegend lines={[...shown.map(strategyStyle), ...baselinesOf(data, "micro")]} />
        <Columns>
          {charts.map((chart) => (
            <LearningCurves key={chart.score} {...chart} />
          ))}
        </Columns>
      </div>
    </Card>
  );
}
