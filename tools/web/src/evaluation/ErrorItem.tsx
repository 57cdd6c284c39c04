// One error: its classes, its deciding sentence, and on request the whole report.
import { useState } from "preact/hooks";

import { ClassName } from "../components/ClassName.tsx";
import { formatScore, words } from "../design/format.ts";
import { ReportText } from "../reports/ReportText.tsx";
import type { Mistake } from "./data.ts";

function Words({ error, whole }: { error: Mistake; whole: boolean }) {
  const { text, evidence, evidence_span: span = null, findings = [] } = error;
  if (text && (whole || span)) {
    const excerpt = whole ? undefined : (span ?? undefined);
    return <ReportText text={text} evidence={span} findings={findings} excerpt={excerpt} />;
  }
  if (evidence) return <ReportText text={evidence} evidence={null} findings={[]} />;
  return (
    <p class="soft">
      {error.predicted === null
        ? "The report could not be read."
        : "The reader found no sentence about clots."}
    </p>
  );
}

export function ErrorItem({ error }: { error: Mistake }) {
  const [whole, setWhole] = useState(false);
  return (
    <li class="error">
      <div class="error-facts">
        <h3>{error.report_id}</h3>
        <dl>
          <dt class="soft">Label</dt>
          <dd>
            <ClassName name={error.label} />
          </dd>
          <dt class="soft">Predicted</dt>
          <dd>
            <ClassName name={error.predicted} />
          </dd>
          {error.probability !== null && (
            <>
              <dt class="soft">Probability</dt>
              <dd>{formatScore(error.probability)}</dd>
            </>
          )}
        </dl>
      </div>
      <div class="error-words">
        {error.review_reason && <p class="badge">Flagged: {words(error.review_reason)}</p>}
        <Words error={error} whole={whole} />
        {error.text?.trim() && (
          <button
            type="button"
            class="screen-only"
            aria-expanded={whole}
            onClick={() => setWhole(!whole)}
          >
            {whole ? "Hide the whole report" : "Show the whole report"}
          </button>
        )}
      </div>
    </li>
  );
}
