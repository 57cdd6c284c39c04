// Each feature's SHAP values as a row of dots, coloured by how high the feature was.
import * as Plot from "@observablehq/plot";
import { useMemo } from "preact/hooks";

import { Chart } from "./Chart.tsx";
import { namesAxis, roomFor } from "./names.ts";

/** The percentile is null where the feature was missing. */
export type Dot = readonly [effect: number, percentile: number | null];

interface Props {
  /** Memoise both. There is a name for each swarm, at least. */
  names: readonly string[];
  swarms: readonly (readonly Dot[])[];
  /** The name of the horizontal axis. */
  effect: string;
}

function colourOf(percentile: number | null): string {
  if (percentile === null) return "none";
  // By way of purple: the plain mix is a grey, which is what a missing value looks like.
  const end = percentile < 50 ? "--class-blue" : "--class-vermilion";
  const share = String(2 * Math.abs(percentile - 50));
  return `color-mix(in srgb, var(${end}) ${share}%, var(--class-purple))`;
}

/** Stacks dots of about one effect above and below the row's line, squeezed to fit the row. */
function spread(swarm: readonly Dot[], row: number, binWidth: number) {
  const sizes = new Map<number, number>();
  // By a stride, or the colours of a stack would come in bands.
  const mixed = swarm.map((dot, place) => ({ dot, order: (place * 0.618) % 1 }));
  const stacked = mixed
    .sort((a, b) => a.order - b.order)
    .map(({ dot: [effect, percentile] }) => {
      const bin = Math.round(effect / binWidth);
      const place = sizes.get(bin) ?? 0;
      sizes.set(bin, place + 1);
      return { effect, percentile, level: Math.ceil(place / 2) * (place % 2 ? 1 : -1) };
    });
  const step = 0.8 / Math.max(...sizes.values(), 7);
  return stacked.map(({ effect, percentile, level }) => ({
    x: effect,
    y: row + level * step,
    fill: colourOf(percentile),
    stroke: percentile === null ? "var(--class-grey)" : "none",
  }));
}

function key(anyMissing: boolean): Plot.Markish {
  const at = { frameAnchor: "top-right", dy: -18 } as const;
  const end = anyMissing ? -112 : -36;
  return [
    Plot.text(["Feature’s value: low"], { ...at, dx: end - 66, lineAnchor: "middle" }),
    [0, 20, 40, 60, 80, 100].map((percentile) =>
      Plot.dot([0], { ...at, dx: end - 55 + percentile / 2, r: 4, fill: colourOf(percentile) }),
    ),
    Plot.text(["high"], { ...at, dx: end + 32, lineAnchor: "middle" }),
    anyMissing
      ? [
          Plot.dot([0], { ...at, dx: -58, r: 3.5, stroke: "var(--class-grey)" }),
          Plot.text(["missing"], { ...at, lineAnchor: "middle" }),
        ]
      : null,
  ];
}

function swarmPlot({ names, swarms, effect }: Props): Plot.PlotOptions {
  const effects = swarms.flat().map((dot) => dot[0]);
  const range = Math.max(...effects) - Math.min(...effects) || 1;
  const dots = swarms.flatMap((swarm, row) => spread(swarm, row, range / 130));
  const shown = names.slice(0, swarms.length);
  return {
    height: 80 + 34 * swarms.length,
    marginTop: 36,
    marginBottom: 48,
    marginLeft: roomFor(shown),
    x: { label: effect, labelAnchor: "center", labelArrow: false, labelOffset: 42, nice: true },
    y: { domain: [swarms.length - 0.5, -0.5] },
    color: { type: "identity" },
    marks: [
      Plot.axisY([...shown.keys()], namesAxis(shown)),
      Plot.gridY([...shown.keys()]),
      Plot.ruleX([0], { stroke: "var(--line-strong)" }),
      Plot.dot(dots, { x: "x", y: "y", fill: "fill", stroke: "stroke", r: 2.4, strokeWidth: 0.8 }),
      key(dots.some(({ fill }) => fill === "none")),
    ],
  };
}

export function Beeswarm({ names, swarms, effect }: Props) {
  const options = useMemo(() => swarmPlot({ names, swarms, effect }), [names, swarms, effect]);
  const label = `${effect}, from the most important: ${names.slice(0, swarms.length).join(", ")}`;
  return <Chart label={label} options={options} />;
}
