// Where the table's rows went, and which of its columns were not used.
import { Card, Columns } from "../components/layout.tsx";
import { Table } from "../components/Table.tsx";
import { formatCount, formatPercent } from "../design/format.ts";
import type { Cohort, Shown } from "./data.ts";

type Step = Partial<Cohort> & { name: string; rows: number };

function RowsCard({ data, analysis }: Shown) {
  const steps: Step[] = [
    { name: "Read", rows: data.rows_read },
    ...[...data.exclusions, ...analysis.exclusions]
      .filter(({ rows }) => rows > 0)
      .map(({ reason, rows }) => ({ name: `Excluded: ${reason}`, rows })),
    { name: "Training set", ...analysis.training_set },
    { name: "Test set", ...analysis.test_set },
  ];
  const withOutcome = ({ events, rows }: Step) =>
    typeof events === "number" && `${formatCount(events)} (${formatPercent(events / rows)})`;
  return (
    <Card
      title="Rows"
      note={steps.length > 3 ? "What was excluded, and why." : "None was excluded."}
    >
      <Table<Step>
        label="Rows read, excluded and used"
        rows={steps}
        columns={[
          { title: "Step", kind: "fill", cell: ({ name }) => name },
          { title: "Rows", kind: "number", cell: ({ rows }) => formatCount(rows) },
          {
            title: "Patients",
            kind: "number",
            cell: ({ patients }) => patients !== undefined && formatCount(patients),
          },
          ...(analysis.test_set.events === null
            ? []
            : [{ title: "Outcome", kind: "number", cell: withOutcome } as const]),
        ]}
      />
    </Card>
  );
}

export function DataCards({ data, analysis }: Shown) {
  const reasons = [...new Set(data.left_out.map(({ reason }) => reason))];
  const names = (wanted: string) =>
    data.left_out.flatMap(({ name, reason }) => (reason === wanted ? [name] : [])).join(", ");
  return (
    <Columns>
      <RowsCard data={data} analysis={analysis} />
      {reasons.length > 0 && (
        <Card title="Columns left out" note="The model does not read these.">
          <div class="long-table left-out">
            <Table<string>
              label="Columns left out, by reason"
              rows={reasons}
              columns={[
                { title: "Columns", cell: names },
                { title: "Reason", cell: (reason) => reason },
              ]}
            />
          </div>
        </Card>
      )}
    </Columns>
  );
}
