// The scores of an evaluation: the headlines, each class's, and the rest.
import { ClassName } from "../components/ClassName.tsx";
import { Card, WideTable } from "../components/layout.tsx";
import { Score, ScoreList, ScoreTiles } from "../components/scores.tsx";
import { formatCount, formatScore } from "../design/format.ts";
import { estimateOf, type Evaluation } from "./data.ts";

/** Sensitivity and specificity are scored only where no_vte is one of the classes. */
function headlinesOf(data: Evaluation) {
  const largest = Math.max(...Object.values(data.classes).map(({ reports }) => reports));
  const baseline = formatScore(largest / data.reports);
  return [
    {
      key: "accuracy",
      title: "Accuracy",
      note: `Always giving the commonest class would score ${baseline}`,
    },
    { key: "macro_f1", title: "Macro-F1", note: "Each labelled class weighs the same" },
    { key: "sensitivity", title: "Sensitivity", note: "Reports with VTE that were found" },
    { key: "specificity", title: "Specificity", note: "Reports without VTE that were cleared" },
  ].filter(({ key }) => key in data.titles);
}

export function HeadlineScores({ data }: { data: Evaluation }) {
  const scores = headlinesOf(data).map((line) => ({
    ...line,
    estimate: estimateOf(data, line.key),
  }));
  return (
    <>
      <ScoreTiles scores={scores} />
      <p class="soft">
        Beside each score is its 95% interval: Wilson’s for proportions, a bootstrap for F1. Both
        treat reports as independent, so many reports of one patient make them too narrow.
      </p>
    </>
  );
}

export function OtherScoresCard({ data }: { data: Evaluation }) {
  const headlines = headlinesOf(data).map(({ key }) => key);
  const scores = Object.entries(data.titles)
    .filter(([key]) => !headlines.includes(key))
    .map(([key, title]) => ({ title, estimate: estimateOf(data, key) }));
  return (
    <Card
      title="Other scores"
      note="A report that was not read is an error in each that covers it."
    >
      <ScoreList scores={scores} />
    </Card>
  );
}

const classColumns = Object.entries({ precision: "Precision", recall: "Recall", f1: "F1" });

export function ClassScoresCard({ data }: { data: Evaluation }) {
  return (
    <Card
      title="Scores by class"
      note="Precision is the share of a class’s predictions that were right; recall, the share of its reports that were found."
    >
      <WideTable label="Classes by scores">
        <table class="ruled">
          <thead>
            <tr>
              <th scope="col">Class</th>
              <th scope="col" class="number">
                Reports
              </th>
              {classColumns.map(([key, title]) => (
                <th scope="col" key={key}>
                  {title}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {data.class_names.map((name) => {
              const scores = data.classes[name];
              return (
                scores && (
                  <tr key={name}>
                    <th scope="row">
                      <ClassName name={name} />
                    </th>
                    <td class="number">{formatCount(scores.reports)}</td>
                    {classColumns.map(([key]) => (
                      <td key={key}>
                        <Score estimate={estimateOf(scores, key)} />
                      </td>
                    ))}
                  </tr>
                )
              );
            })}
          </tbody>
        </table>
      </WideTable>
    </Card>
  );
}
