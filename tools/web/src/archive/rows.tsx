// Reports in lists.
import "./rows.css";

import type { Api } from "../api/client.ts";
import { link } from "../app/route.ts";
import { ClassName } from "../components/ClassName.tsx";
import type { Column } from "../components/Table.tsx";
import { formatDay } from "../design/clock.ts";

/** With a patient's number, the report's page leads back to that patient. */
export const reportLink = (id: number, patient?: number) =>
  link(`archive/${String(id)}`, { patient: patient?.toString() });

export function ReportLink({
  id,
  report_id,
  facts,
}: {
  id: number;
  report_id: string;
  facts: string;
}) {
  return (
    <>
      <a class="report-link" href={reportLink(id)}>
        {report_id}
      </a>
      <p class="soft">{facts}</p>
    </>
  );
}

export function RowLink({ row }: { row: Api["ReportRow"] }) {
  return (
    <ReportLink {...row} facts={[row.modality, formatDay(row.time)].filter(Boolean).join(" · ")} />
  );
}

export function RowClass({ row }: { row: Api["ReportRow"] }) {
  if (row.blind) return <span class="soft">Hidden until you label it</span>;
  return (
    <>
      <ClassName name={row.label ?? row.predicted} />
      <p class="row soft">
        {row.label ? "Labelled" : "Predicted"}
        {row.flagged && <span class="badge caution">Flagged</span>}
        {row.review && !row.label && !row.flagged && <span class="badge caution">Review</span>}
      </p>
    </>
  );
}

/** The columns that name a report and show its first words. */
export function reportColumns<Row>(reportOf: (row: Row) => Api["ReportRow"]): Column<Row>[] {
  return [
    { title: "Report", cell: (row) => <RowLink row={reportOf(row)} /> },
    {
      title: "Text",
      kind: "fill",
      cell: (row) => <p class="two-lines">{reportOf(row).snippet}</p>,
    },
  ];
}
