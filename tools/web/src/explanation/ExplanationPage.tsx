// The page behind `explain --report`.
import { useMemo, useState } from "preact/hooks";

import { Classes, ClassName } from "../components/ClassName.tsx";
import { Card, Notice, Page } from "../components/layout.tsx";
import { Pager } from "../components/Pager.tsx";
import { classScheme } from "../design/classes.ts";
import { formatCount, formatPercent } from "../design/format.ts";
import type { Explanations } from "./data.ts";
import { WordWeights } from "./WordWeights.tsx";

const pageSize = 10;

export function ExplanationPage({ data }: { data: Explanations }) {
  const scheme = useMemo(() => classScheme(data.class_names), [data]);
  const [page, setPage] = useState(0);
  const { reports, total } = data;
  const first = reports.length < total ? `the first ${formatCount(reports.length)} of ` : "";
  const facts = [
    ["Reports", first + formatCount(total)],
    ["Model", data.model],
  ] as const;
  const turn = (next: number) => {
    setPage(next);
    scrollTo(0, 0);
  };
  return (
    <Classes.Provider value={scheme}>
      <Page title="Word weights" facts={facts}>
        <Notice>
          <strong>This file holds report text.</strong> Store and share it as patient data.
        </Notice>
        <p class="soft">
          A word’s weight is how much the model’s answer weakens without it. It shows what the model
          relies on, which may not be what a radiologist would.
        </p>
        {reports.slice(page * pageSize, (page + 1) * pageSize).map((report) => (
          // Report IDs may repeat, so the report itself is the key.
          <Card key={report} title={report.report_id}>
            <p class="explained">
              <ClassName name={report.label} />
              {report.probability !== null && (
                <span class="soft">{formatPercent(report.probability)} likely</span>
              )}
            </p>
            <WordWeights text={report.text} explanation={report} />
          </Card>
        ))}
        <Pager
          label="Pages of reports"
          page={page}
          pages={Math.ceil(reports.length / pageSize)}
          onTurn={turn}
        />
      </Page>
    </Classes.Provider>
  );
}
