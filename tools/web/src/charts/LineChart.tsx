// Named lines over two axes. The legend is part of the picture, so a saved copy has it too.
import * as Plot from "@observablehq/plot";
import { useMemo } from "preact/hooks";

import { formatNumber, type Interval } from "../design/format.ts";
import { Chart } from "./Chart.tsx";
import type { LineStyle } from "./LearningCurves.tsx";

export type Point = readonly [x: number, y: number];

export interface Line extends LineStyle {
  points: readonly Point[];
  /** Beside its name in the legend. */
  detail?: string;
  /** Drawn thicker, over the others. */
  main?: boolean;
  /** Each point's value holds from the point before. */
  stepped?: boolean;
}

export interface Axis {
  label: string;
  domain: Interval;
}

/** Memoise it: the chart is drawn anew when it changes. */
export interface Lines {
  x: Axis;
  y: Axis;
  lines: readonly Line[];
  /** One place to ring. */
  marked?: Point;
}

const legendRow = 19;

function strokeOf({ colour, dash, main }: Line) {
  return { stroke: colour, strokeDasharray: dash, strokeWidth: main ? 2.75 : 1.25 };
}

function legend({ x, y, lines }: Lines): Plot.Markish {
  const [left, right] = x.domain;
  const start = left + (right - left) * 0.055;
  return lines.map((line, place) => {
    const at = { y: y.domain[0], dy: 60 + place * legendRow };
    const text = { ...at, fontWeight: line.main ? 600 : 400 };
    return [
      Plot.ruleY([0], { ...at, x1: left, x2: start, ...strokeOf(line) }),
      Plot.text([line.name], { ...text, x: start, dx: 8, textAnchor: "start" }),
      Plot.text([line.detail ?? ""], { ...text, x: right, textAnchor: "end" }),
    ];
  });
}

function linesPlot(chart: Lines): Plot.PlotOptions {
  const { x, y, lines, marked } = chart;
  const axis = { ticks: 5, grid: true, labelArrow: false };
  const marginBottom = 52 + lines.length * legendRow;
  const named = lines.flatMap(({ name, points }) => points.map((point) => ({ name, point })));
  type Named = (typeof named)[number];
  return {
    height: 372 + marginBottom,
    marginTop: 32,
    marginLeft: 44,
    marginBottom,
    x: { ...axis, ...x, labelAnchor: "center", labelOffset: 38 },
    y: { ...axis, ...y },
    marks: [
      lines.toReversed().map((line) =>
        Plot.line(line.points, {
          ...strokeOf(line),
          curve: line.stepped ? "step-before" : "linear",
          clip: line.points.some(([, height]) => height < y.domain[0]),
        }),
      ),
      marked && Plot.dot([marked], { r: 6, stroke: "var(--ink)", strokeWidth: 2 }),
      legend(chart),
      Plot.tip(
        named.filter(({ point }) => point[1] >= y.domain[0]),
        Plot.pointer({
          x: ({ point }: Named) => point[0],
          y: ({ point }: Named) => point[1],
          title: ({ name, point }: Named) =>
            `${name}\n${x.label} ${formatNumber(point[0])}\n${y.label} ${formatNumber(point[1])}`,
          fontSize: 12,
          lineHeight: 1.3,
        }),
      ),
    ],
  };
}

export function LineChart({ chart }: { chart: Lines }) {
  const options = useMemo(() => linesPlot(chart), [chart]);
  const names = chart.lines.map(({ name, detail }) => (detail ? `${name}, ${detail}` : name));
  const label = `${chart.y.label} against ${chart.x.label}: ${names.join("; ")}`;
  return <Chart label={label} options={options} leastWidth={440} />;
}
