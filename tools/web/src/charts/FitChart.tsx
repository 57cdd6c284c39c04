// True values, or residuals, against predicted ones. The dashed line is a perfect model's.
import * as Plot from "@observablehq/plot";
import { useMemo } from "preact/hooks";

import { countOf, formatNumber } from "../design/format.ts";
import { diagonal } from "./CalibrationChart.tsx";
import { Chart } from "./Chart.tsx";
import type { Point } from "./LineChart.tsx";

interface Props {
  /** Predicted, and true. */
  points: readonly Point[];
  shows: "True" | "Residual";
}

function fitPlot({ points, shows }: Props): Plot.PlotOptions {
  const residuals = shows === "Residual";
  const dots = residuals ? points.map(([x, y]) => [x, y - x]) : points;
  const ends = [Math.min(...points.flat()), Math.max(...points.flat())];
  const axis = { ticks: 6, grid: true, nice: true, labelArrow: false };
  return {
    height: 400,
    marginTop: 32,
    marginLeft: 48,
    marginBottom: 44,
    x: { ...axis, label: "Predicted", labelAnchor: "center" },
    y: { ...axis, label: shows },
    marks: [
      residuals
        ? Plot.ruleY([0], diagonal)
        : Plot.line(
            ends.map((end) => [end, end]),
            diagonal,
          ),
      Plot.dot(dots, { r: 3, fill: "var(--accent)", fillOpacity: dots.length > 300 ? 0.3 : 0.55 }),
      residuals
        ? null
        : Plot.linearRegressionY(dots, { x: "0", y: "1", stroke: "var(--class-vermilion)", ci: 0 }),
    ],
  };
}

export function FitChart({ points, shows }: Props) {
  const options = useMemo(() => fitPlot({ points, shows }), [points, shows]);
  const worst = formatNumber(Math.max(...points.map(([x, y]) => Math.abs(y - x))));
  const label = `${shows} against predicted, for ${countOf(points.length, "row")}`;
  return <Chart label={`${label}. The largest error is ${worst}`} options={options} />;
}
