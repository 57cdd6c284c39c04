// Scores against the number of labels, each with its interval as a band.
import "./LearningCurves.css";

import * as Plot from "@observablehq/plot";
import { useMemo } from "preact/hooks";

import { countOf, formatInterval, formatScore, type Interval } from "../design/format.ts";
import { Chart } from "./Chart.tsx";

export interface CurvePoint {
  labels: number;
  value: number;
  interval: Interval | null;
}

export interface LineStyle {
  name: string;
  /** A CSS colour, such as "var(--accent)". */
  colour: string;
  /** An SVG dash pattern. */
  dash?: string;
}

export interface Curve extends LineStyle {
  /** By ascending labels. */
  points: readonly CurvePoint[];
}

/** A level to compare with, such as the score of always giving one class. */
export interface Baseline extends LineStyle {
  value: number;
}

interface Props {
  /** Memoise the curves, the baselines and the range: the chart is drawn anew when they change. */
  curves: readonly Curve[];
  baselines?: readonly Baseline[];
  /** The name of the vertical axis, such as "Accuracy". */
  score: string;
  /** Of the vertical axis. By default, what `scoreRange` gives. */
  range?: Interval;
}

const noBaselines: readonly Baseline[] = [];

/** From a round number below every value up to 1. Bands may reach further, and are cut. */
export function scoreRange(curves: readonly Curve[], baselines = noBaselines): Interval {
  const values = [...curves.flatMap(({ points }) => points), ...baselines];
  const lowest = values.reduce((least, { value }) => Math.min(least, value), 1);
  return [Math.max(Math.floor((lowest - 0.02) * 10) / 10, 0), 1];
}

function describe(name: string, { labels, value, interval }: CurvePoint): string {
  const spread = interval ? ` (${formatInterval(interval)})` : "";
  return `${name}: ${formatScore(value)}${spread} at ${countOf(labels, "label")}`;
}

const stroke = ({ colour, dash }: LineStyle) => ({ stroke: colour, strokeDasharray: dash });

function curvesPlot({ curves, baselines = noBaselines, score, range }: Props): Plot.PlotOptions {
  const at = { x: "labels", y: "value" };
  const named = curves.flatMap(({ name, points }) => points.map((point) => ({ ...point, name })));
  const mostLabels = named.reduce((most, { labels }) => Math.max(most, labels), 10);
  return {
    height: 320,
    marginTop: 32,
    marginBottom: 40,
    x: { domain: [0, mostLabels], label: "Labels", labelAnchor: "center", labelArrow: false },
    y: {
      domain: range ?? scoreRange(curves, baselines),
      label: score,
      labelArrow: false,
      ticks: 6,
      grid: true,
      clamp: true,
    },
    marks: [
      curves.map(({ colour, points }) =>
        Plot.areaY(points, {
          x: "labels",
          y1: (point: CurvePoint) => point.interval?.[0],
          y2: (point: CurvePoint) => point.interval?.[1],
          fill: colour,
          fillOpacity: curves.length > 3 ? 0.08 : 0.16,
        }),
      ),
      curves.map((curve) => Plot.line(curve.points, { ...at, ...stroke(curve), strokeWidth: 2 })),
      curves.map(({ colour, points }) => Plot.dot(points.slice(-1), { ...at, fill: colour })),
      baselines.map((baseline) => Plot.ruleY([baseline.value], stroke(baseline))),
      Plot.tip(
        named,
        Plot.pointer({
          ...at,
          title: (point: CurvePoint & { name: string }) => describe(point.name, point),
          fontSize: 12,
          lineWidth: 40,
        }),
      ),
    ],
  };
}

/** It has no legend of its own, so that panels can share one `CurveLegend`. */
export function LearningCurves({ curves, baselines = noBaselines, score, range }: Props) {
  const options = useMemo(
    () => curvesPlot({ curves, baselines, score, ...(range && { range }) }),
    [curves, baselines, score, range],
  );
  const ends = curves.flatMap(({ name, points }) =>
    points.slice(-1).map((point) => describe(name, point)),
  );
  return <Chart label={`${score} by number of labels. ${ends.join("; ")}`} options={options} />;
}

export function LineName({ name, colour, dash }: LineStyle) {
  return (
    <span class="line-name">
      <svg aria-hidden="true">
        <line x2="100%" y1="50%" y2="50%" stroke={colour} stroke-dasharray={dash} />
      </svg>
      {name}
    </span>
  );
}

export function CurveLegend({ lines }: { lines: readonly LineStyle[] }) {
  return (
    <ul class="curve-legend" aria-label="Legend">
      {lines.map((line) => (
        <li key={line.name}>
          <LineName {...line} />
        </li>
      ))}
    </ul>
  );
}
