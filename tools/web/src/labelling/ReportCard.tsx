// A report to be read: whose it is, and its text with the evidence.
import "./ReportCard.css";

import { useLayoutEffect, useRef } from "preact/hooks";

import type { Api } from "../api/client.ts";
import { formatClock } from "../design/clock.ts";
import { HighlightKey, ReportText } from "../reports/ReportText.tsx";

export function HighlightedText({
  text,
  reading,
}: {
  text: string;
  reading: Api["Reading"] | null;
}) {
  if (!text.trim()) return <p class="soft">This report has no text.</p>;
  const findings = reading?.findings ?? [];
  return (
    <div class="stack reading">
      <ReportText text={text} evidence={reading?.evidence_span ?? null} findings={findings} />
      {(findings.length > 0 || reading?.evidence_span) && <HighlightKey />}
    </div>
  );
}

interface Props {
  report: Api["Report"];
  reading: Api["Reading"] | null;
}

export function ReportCard({ report, reading }: Props) {
  const heading = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => {
    heading.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, []);
  const facts = [
    report.modality,
    formatClock(report.time),
    report.patient_id && `Patient ${report.patient_id}`,
    report.version > 1 && `Version ${String(report.version)}`,
  ];
  return (
    <article class="card stack report-card" aria-label="Report">
      <div class="row">
        <h2 ref={heading} tabIndex={-1}>
          {report.report_id}
        </h2>
        {report.withdrawn && <span class="badge caution">Withdrawn by its source</span>}
        <p class="soft">{facts.filter(Boolean).join(" · ")}</p>
      </div>
      <HighlightedText text={report.text} reading={reading} />
    </article>
  );
}
