// The pieces of a case that both the list and its own page show.
import type { Api } from "../api/client.ts";
import { formatClock } from "../design/clock.ts";
import { capitalised, formatTime } from "../design/format.ts";
import { outcomeTitles, statusTerms } from "./terms.ts";

type Case = Api["AuditCase"];

export const caseName = (one: Case) => one.encounter_id || `Report ${one.report_id}`;

export function StatusBadge({ status }: { status: Api["AuditStatus"] }) {
  return <span class={`badge audit-status ${status}`}>{statusTerms[status].title}</span>;
}

/** Nothing for a case that nobody has decided. */
export function OutcomeBadge({ one: { outcome, decision } }: { one: Case }) {
  if (!decision) return null;
  if (outcome === "open") return <span class="badge caution">Reopened</span>;
  return <span class="badge">{outcomeTitles[outcome]}</span>;
}

export const decidedBy = ({ outcome, user, time }: Api["Decision"]) =>
  `${outcomeTitles[outcome]} by ${user}, ${formatTime(time)}`;

const withoutEvidence: Record<Case["imaging"], string> = {
  positive: "The class is positive, but no sentence says where the clot is.",
  indeterminate: "The report does not settle it.",
  negative: "The imaging was negative.",
  absent: "No examination covers the coded site.",
};

export function Evidence({ one }: { one: Case }) {
  const certainty = one.certainty !== "absent" && capitalised(one.certainty);
  const facts = [
    one.modality,
    formatClock(one.time),
    certainty,
    one.by_person && "Labelled by a person",
  ];
  const isUnsupported = one.status === "unsupported";
  return (
    <div class="audit-evidence">
      {(isUnsupported || (!one.evidence && one.status !== "unjoined")) && (
        <p>{withoutEvidence[one.imaging]}</p>
      )}
      {one.evidence && <q>{one.evidence}</q>}
      <p class="row soft">
        {facts.filter(Boolean).join(" · ")}
        {one.hedged && <span class="badge caution">Hedged</span>}
      </p>
    </div>
  );
}

/** `brief` leaves the titles to the pointer. */
export function Codes({ codes, brief }: { codes: Api["Code"][]; brief?: boolean }) {
  if (codes.length === 0) return <p class="soft">None</p>;
  return (
    <ul class={brief ? "audit-codes brief" : "audit-codes"}>
      {codes.map(({ code, title, poa, poa_conflict }) => (
        <li key={code + poa}>
          <p class="row">
            <code title={brief ? title : undefined}>{code}</code>
            {poa && (
              <span class={poa_conflict ? "badge caution" : "badge"}>
                POA {poa}
                {poa_conflict && ": conflict"}
              </span>
            )}
          </p>
          {!brief && <p class="soft">{title}</p>}
        </li>
      ))}
    </ul>
  );
}
