// How much of the VTE that imaging shows has a code.
import type { Api } from "../api/client.ts";
import { ClassName } from "../components/ClassName.tsx";
import { Card, Columns } from "../components/layout.tsx";
import { Score, ScoreTiles } from "../components/scores.tsx";
import { type Column, Table } from "../components/Table.tsx";
import { formatCount, formatMonth, formatPercent } from "../design/format.ts";
import { labels } from "../labelling/guide.ts";
import { listLink } from "./filters.tsx";
import { StatusBadge } from "./parts.tsx";
import { statuses, statusTerms } from "./terms.ts";

type Capture = Api["Capture"];

const scoreOf = ({ rate, low, high }: Capture) => ({
  estimate: rate === null ? null : { value: rate, interval: [low ?? 0, high ?? 1] as const },
  format: formatPercent,
  missing: "No positive encounter has codes yet",
});

const shareOf = ({ coded, positive }: Capture) =>
  `${formatCount(coded)} of ${formatCount(positive)}`;

interface BreakdownProps {
  by: string;
  rows: Capture[];
  cell: Column<string>["cell"];
}

function Breakdown({ by, rows, cell }: BreakdownProps) {
  if (rows.length === 0) return null;
  const columns: Column<Capture>[] = [
    { title: by, cell: ({ name = "" }) => (name === "unknown" ? "Not given" : cell(name)) },
    { title: "Coded", kind: "number", cell: shareOf },
    { title: "Capture", kind: "fill", cell: (row) => <Score {...scoreOf(row)} /> },
  ];
  const title = `By ${by.toLowerCase()}`;
  return (
    <Card title={title}>
      <Table label={`Capture ${title.toLowerCase()}`} columns={columns} rows={rows} />
    </Card>
  );
}

export function Summary({ totals: { summary } }: { totals: Api["AuditTotals"] }) {
  const { capture, lowest_capture } = summary;
  const any = { status: "any", outcome: "any" } as const;
  const statusColumns: Column<Api["AuditStatus"]>[] = [
    { title: "Status", cell: (status) => <StatusBadge status={status} /> },
    {
      title: "Cases",
      kind: "number",
      cell: (status) => (
        <a href={listLink({ ...any, status })}>{formatCount(summary.statuses[status] ?? 0)}</a>
      ),
    },
    { title: "Meaning", kind: "fill", cell: (status) => statusTerms[status].meaning },
  ];
  return (
    <>
      <ScoreTiles
        scores={[
          {
            title: "Capture rate",
            note: `${shareOf(capture)} encounters with positive imaging and any codes are coded for it, rightly or not. Intervals are 95%. Decisions do not change it.`,
            ...scoreOf(capture),
          },
          ...(lowest_capture.positive > capture.positive
            ? [
                {
                  title: "At its lowest",
                  note: `${shareOf(lowest_capture)}, if no encounter without code data was coded.`,
                  ...scoreOf(lowest_capture),
                },
              ]
            : []),
        ]}
      />
      <Card title="By status">
        <Table label="Cases by status" columns={statusColumns} rows={statuses} />
      </Card>
      <Columns>
        <Breakdown
          by="Class"
          rows={labels.flatMap((label) => summary.by_class.filter(({ name }) => name === label))}
          cell={(name) => (
            <a href={listLink({ ...any, class: name as Api["Label"] })}>
              <ClassName name={name} />
            </a>
          )}
        />
        <Breakdown by="Modality" rows={summary.by_modality} cell={(name) => name} />
      </Columns>
      <Breakdown
        by="Month"
        rows={summary.by_month.toReversed()}
        cell={(month) => <a href={listLink({ ...any, month })}>{formatMonth(month)}</a>}
      />
    </>
  );
}
