// Labels against predictions, as a shaded table. A cell of errors is a button.
import "./ConfusionMatrix.css";

import { useContext } from "preact/hooks";

import { Classes, ClassName, unreadTitle } from "../components/ClassName.tsx";
import { WideTable } from "../components/layout.tsx";
import { countOf, formatCount } from "../design/format.ts";

export interface Cell {
  label: string;
  /** Null for reports that could not be read. */
  predicted: string | null;
}

interface Props {
  labels: readonly string[];
  predictions: readonly (string | null)[];
  count: (cell: Cell) => number;
  selected: Partial<Cell>;
  onSelect: (cell: Cell) => void;
}

function Count({ cell, total, ...matrix }: Props & { cell: Cell; total: number }) {
  const scheme = useContext(Classes);
  const { label, predicted } = cell;
  const count = matrix.count(cell);
  if (count === 0) return <td class="none">0</td>;

  // A floor, so that one error in thousands still shows.
  const shade = { "--share": `${String(25 + (75 * count) / total)}%` };
  if (label === predicted) {
    return (
      <td class="right" style={shade}>
        {formatCount(count)}
      </td>
    );
  }
  const outcome = predicted === null ? unreadTitle : `predicted ${scheme(predicted).title}`;
  return (
    <td class="wrong" style={shade}>
      <button
        type="button"
        aria-label={`${countOf(count, "report")} labelled ${scheme(label).title}, ${outcome}`}
        aria-pressed={matrix.selected.label === label && matrix.selected.predicted === predicted}
        onClick={() => matrix.onSelect(cell)}
      >
        {formatCount(count)}
      </button>
    </td>
  );
}

export function ConfusionMatrix(props: Props) {
  const { labels, predictions, count } = props;
  return (
    <WideTable label="Labels by predictions">
      <table class="confusion" style={{ "--columns": predictions.length }}>
        <thead>
          <tr>
            <td />
            <th scope="colgroup" colSpan={predictions.length} class="axis">
              Predicted
            </th>
          </tr>
          <tr>
            <th scope="col">Label</th>
            {predictions.map((predicted) => (
              <th scope="col" key={predicted}>
                <ClassName name={predicted} />
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {labels.map((label) => {
            const cells = predictions.map((predicted) => ({ label, predicted }));
            const total = cells.reduce((sum, cell) => sum + count(cell), 0);
            return (
              <tr key={label}>
                <th scope="row">
                  <ClassName name={label} />
                </th>
                {cells.map((cell) => (
                  <Count key={cell.predicted} cell={cell} total={total} {...props} />
                ))}
              </tr>
            );
          })}
        </tbody>
      </table>
    </WideTable>
  );
}
