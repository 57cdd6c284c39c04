// How the outcome that imaging gives differs from the one that billing codes would give.
import { Card, Columns } from "../components/layout.tsx";
import { ScoreList } from "../components/scores.tsx";
import { Table } from "../components/Table.tsx";
import { formatCount } from "../design/format.ts";
import type { AgreementKey, Definitions } from "./data.ts";

type Line = readonly [name: string, withClot: number, without: number];

const titles: readonly (readonly [AgreementKey, string])[] = [
  ["agreement", "Agreement"],
  ["kappa", "Cohen’s kappa"],
  ["coded", "Imaged clots that are coded"],
  ["imaged", "Coded clots that are imaged"],
];

export function DefinitionCards({ definitions }: { definitions: Definitions }) {
  const { both, imaging_only, codes_only, neither, uncoded, uncoded_with_clot } = definitions;
  const scores = titles.map(([key, title]) => {
    const value = definitions[key];
    const interval = definitions.intervals[key];
    return { title, estimate: value !== null && interval ? { value, interval } : null };
  });
  return (
    <Columns>
      <Card
        title="Imaging against codes"
        note="Stays in which a clot arose. The model learns from imaging."
      >
        <Table<Line>
          label="Stays by imaging and by codes"
          rows={[
            ["By codes", both, codes_only],
            ["Not by codes", imaging_only, neither],
            ["No codes at all", uncoded_with_clot, uncoded - uncoded_with_clot],
          ]}
          columns={[
            { title: "Stays", kind: "fill", cell: ([name]) => name },
            { title: "By imaging", kind: "number", cell: (line) => formatCount(line[1]) },
            { title: "Not by imaging", kind: "number", cell: (line) => formatCount(line[2]) },
          ]}
        />
      </Card>
      <Card title="How far they agree" note="Among the stays that have codes.">
        <ScoreList scores={scores} />
      </Card>
    </Columns>
  );
}
