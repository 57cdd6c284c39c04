// The correlation of each pair of features, as the lower half of a matrix.
import * as Plot from "@observablehq/plot";
import { useMemo } from "preact/hooks";

import { Chart } from "./Chart.tsx";
import { namesAxis, roomFor } from "./names.ts";

interface Props {
  /** Memoise both. There is a name for each row, at least. */
  names: readonly string[];
  /** Null is undefined. A feature with that on the diagonal is not drawn. */
  matrix: readonly (readonly (number | null)[])[];
}

interface Pair {
  row: number;
  column: number;
  r: number;
}

function pairsOf(matrix: Props["matrix"]): Pair[] {
  return matrix.flatMap((cells, row) =>
    cells.slice(0, row).flatMap((r, column) => (r === null ? [] : [{ row, column, r }])),
  );
}

const format = (r: number) => (Math.abs(r) < 0.005 ? 0 : r).toFixed(2).replace("-", "−");

function describe(names: Props["names"], { row, column, r }: Pair): string {
  return `${names[row] ?? ""} and ${names[column] ?? ""}: ${format(r)}`;
}

function shade({ r }: Pair): string {
  const share = String(Math.round(Math.abs(r) * 100));
  return `color-mix(in srgb, var(${r > 0 ? "--wrong" : "--right"}) ${share}%, var(--surface-sunken))`;
}

function matrixPlot({ names, matrix }: Props): Plot.PlotOptions {
  const pairs = pairsOf(matrix);
  const places = [...matrix.keys()].filter((place) => matrix[place]?.[place] !== null);
  const room = roomFor(names.slice(0, matrix.length));
  const marginBottom = 12 + room * 0.72;
  const at = { x: "column", y: "row" };
  return {
    height: marginBottom + 30 * (places.length - 1),
    marginTop: 0,
    marginLeft: room,
    marginBottom,
    padding: 0.05,
    x: { domain: places.slice(0, -1) },
    y: { domain: places.slice(1) },
    color: { type: "identity" },
    marks: [
      Plot.axisX({ ...namesAxis(names), tickRotate: -45 }),
      Plot.axisY(namesAxis(names)),
      Plot.cell(pairs, { ...at, fill: shade, rx: 2, title: (pair: Pair) => describe(names, pair) }),
      Plot.text(pairs, {
        ...at,
        text: ({ r }: Pair) => format(r),
        fill: "var(--ink)",
        fontSize: matrix.length > 14 ? 10 : 12,
        pointerEvents: "none",
      }),
    ],
  };
}

export function Correlations({ names, matrix }: Props) {
  const options = useMemo(() => matrixPlot({ names, matrix }), [names, matrix]);
  const strongest = pairsOf(matrix)
    .sort((a, b) => Math.abs(b.r) - Math.abs(a.r))
    .slice(0, 5)
    .map((pair) => describe(names, pair));
  return <Chart label={`The strongest correlations. ${strongest.join("; ")}`} options={options} />;
}
