// What there is to read about a case: the comparison, what is new, the reports and the decisions.
import type { Api } from "../api/client.ts";
import { reportLink } from "../archive/rows.tsx";
import { ClassName } from "../components/ClassName.tsx";
import { Card } from "../components/layout.tsx";
import { formatClock } from "../design/clock.ts";
import { capitalised, countOf } from "../design/format.ts";
import { HighlightedText } from "../labelling/ReportCard.tsx";
import { caseName, Codes, decidedBy, Evidence, OutcomeBadge, StatusBadge } from "./parts.tsx";

type Case = Api["AuditCase"];

export function Comparison({ one }: { one: Case }) {
  const facts = [
    one.patient_id && `Patient ${one.patient_id}`,
    capitalised(one.setting),
    one.admitted && `Admitted ${formatClock(one.admitted)}`,
    one.discharged && `Discharged ${formatClock(one.discharged)}`,
  ];
  return (
    <article class="card stack audit-case" aria-label="Case">
      <div>
        <div class="row">
          <h2>{caseName(one)}</h2>
          <StatusBadge status={one.status} />
          <OutcomeBadge one={one} />
          {one.report_id && <ClassName name={one.label} />}
        </div>
        <p class="soft">{facts.filter(Boolean).join(" · ")}</p>
      </div>
      <Evidence one={one} />
      <ul class="audit-reasons">
        {one.reasons.map((reason) => (
          <li key={reason}>{reason}</li>
        ))}
      </ul>
      <div class="fields">
        <div>
          <h3>Suggested</h3>
          <Codes codes={one.suggested} />
        </div>
        <div>
          <h3>Recorded for VTE</h3>
          <Codes codes={one.recorded} />
        </div>
        {one.related.length > 0 && (
          <div>
            <h3>Related, but not current VTE</h3>
            <Codes codes={one.related} />
          </div>
        )}
      </div>
    </article>
  );
}

export function Reopening({ one: { outcome, decision, came, went } }: { one: Case }) {
  if (!decision || outcome !== "open") return null;
  return (
    <div class="notice" role="note">
      <p>
        <strong>Reopened on new evidence.</strong> {decidedBy(decision)}. Since then:
      </p>
      <ul class="audit-reasons">
        {came.map((line) => (
          <li key={line}>
            <strong>New.</strong> {line}
          </li>
        ))}
        {went.map((line) => (
          <li key={line}>
            <strong>No longer.</strong> {line}
          </li>
        ))}
        {came.length + went.length === 0 && <li>A report’s class, findings or time changed.</li>}
      </ul>
    </div>
  );
}

export function Reports({ reports: { items, total } }: Pick<Api["CaseFile"], "reports">) {
  return (
    <>
      {items.map(({ report, reading, label }, place) => (
        <details key={report.id} class="card audit-report" open={place === 0}>
          <summary>
            <strong>{report.report_id}</strong> <ClassName name={label ?? reading.label} />{" "}
            <span class="soft">
              {[report.modality, formatClock(report.time)].filter(Boolean).join(" · ")}
            </span>
          </summary>
          <div class="stack">
            <HighlightedText text={report.text} reading={reading} />
            <p class="soft">
              Misread?{" "}
              <a href={reportLink(report.id)}>
                Correct the class or findings of {report.report_id}
              </a>
              , and the audit follows.
            </p>
          </div>
        </details>
      ))}
      {total > items.length && (
        <p class="soft">The archive has {countOf(total - items.length, "more report")}.</p>
      )}
    </>
  );
}

export function Decisions({ history }: Pick<Api["CaseFile"], "history">) {
  if (history.length === 0) return null;
  return (
    <Card title="Decisions" note="The newest first. None is ever removed.">
      <ol class="audit-history">
        {history.map((decision) => (
          <li key={decision.id}>
            <p class="row">
              {decidedBy(decision)}
              {decision.undone && <span class="badge">Undone</span>}
            </p>
            <p class="soft note">{decision.note}</p>
          </li>
        ))}
      </ol>
    </Card>
  );
}
