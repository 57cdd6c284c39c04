// A ruled table, described by its columns.
import "./Table.css";

import type { ComponentChildren } from "preact";

import { WideTable } from "./layout.tsx";

export interface Column<Row> {
  title: string;
  cell: (row: Row) => ComponentChildren;
  /** "fill" takes the room that is left, and "controls" has a title for screen readers alone. */
  kind?: "number" | "fill" | "controls";
}

interface Props<Row> {
  label: string;
  columns: readonly Column<Row>[];
  rows: readonly Row[];
  /** Needed where rows hold controls and can come and go. */
  keyOf?: (row: Row) => number;
}

export function Table<Row>({ label, columns, rows, keyOf }: Props<Row>) {
  return (
    <WideTable label={label}>
      <table class="ruled listing">
        <thead>
          <tr>
            {columns.map(({ title, kind }, place) => (
              <th scope="col" key={place} class={kind}>
                <span class={kind === "controls" ? "unseen" : undefined}>{title}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, place) => (
            <tr key={keyOf?.(row) ?? place}>
              {columns.map(({ cell, kind }, place) => (
                <td key={place} class={kind}>
                  {cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </WideTable>
  );
}
