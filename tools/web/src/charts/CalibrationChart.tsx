// A reliability diagram: how often something happened, against the probability that it was given.
import * as Plot from "@observablehq/plot";
import { useMemo } from "preact/hooks";

import { countOf, formatInterval, formatScore, type Interval } from "../design/format.ts";
import { Chart } from "./Chart.tsx";

export interface CalibrationBin {
  count: number;
  predicted: number;
  observed: number;
  interval: Interval;
}

interface Props {
  bins: readonly CalibrationBin[];
  /** What the bins count, such as "report". */
  unit: string;
  /** The name of the vertical axis. */
  observed: string;
  /** Where both axes end. By default, at 1. */
  highest?: number;
}

function calibrationPlot({ bins, unit, observed, highest = 1 }: Props): Plot.PlotOptions {
  const axis = { domain: [0, highest], ticks: 5, grid: true, labelArrow: false };
  const counts = bins.map(({ count }) => count);
  const describe = (bin: CalibrationBin) =>
    `${countOf(bin.count, unit)}\nMean probability ${formatScore(bin.predicted)}\n` +
    `${observed} ${formatScore(bin.observed)} (${formatInterval(bin.interval)})`;
  return {
    height: 340,
    marginTop: 32,
    marginBottom: 40,
    x: { ...axis, label: "Probability given", labelAnchor: "center" },
    y: { ...axis, label: observed },
    // Bins of about one size have nothing to show by it.
    r: { range: [3.5, Math.max(...counts) > 2 * Math.min(...counts) ? 10 : 5.5] },
    marks: [
      Plot.line([0, highest], { x: (end: number) => end, y: (end: number) => end, ...diagonal }),
      Plot.ruleX(bins, {
        x: "predicted",
        y1: (bin: CalibrationBin) => bin.interval[0],
        y2: (bin: CalibrationBin) => bin.interval[1],
        stroke: "var(--right)",
        strokeWidth: 3,
        strokeLinecap: "round",
      }),
      Plot.dot(bins, {
        x: "predicted",
        y: "observed",
        r: "count",
        fill: "var(--accent)",
        stroke: "var(--surface)",
        title: describe,
        tip: { fontSize: 12, lineHeight: 1.3 },
      }),
    ],
  };
}

export const diagonal = { stroke: "var(--line-strong)", strokeWidth: 1, strokeDasharray: "4 4" };

export function CalibrationChart({ bins, unit, observed, highest = 1 }: Props) {
  const options = useMemo(
    () => calibrationPlot({ bins, unit, observed, highest }),
    [bins, unit, observed, highest],
  );
  const points = bins.map((bin) => `${formatScore(bin.observed)} at ${formatScore(bin.predicted)}`);
  return <Chart label={`${observed} by probability: ${points.join(", ")}`} options={options} />;
}
