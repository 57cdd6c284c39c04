// What the model makes of a report, in a few lines.
import "./Suggestion.css";

import type { ComponentChildren } from "preact";

import type { Api } from "../api/client.ts";
import { ClassName } from "../components/ClassName.tsx";
import { capitalised, formatPercent, words } from "../design/format.ts";

const reviewReasons: Record<string, string> = {
  unreadable_text: "Unreadable text",
  contradiction: "The report contradicts itself",
  equivocal: "Hedged wording",
  non_diagnostic: "A vessel was not seen",
  chronic_signs: "Webs or bands only",
};

export function Verdict({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <div class="verdict row">
      <span class="soft">{title}</span> {children}
    </div>
  );
}

export function Suggestion({ title, reading }: { title: string; reading: Api["Reading"] }) {
  const { label, probability, review, review_reason: reason, evidence } = reading;
  const silence = label ? "No sentence speaks of a clot." : "The model cannot read this text.";
  return (
    <>
      <Verdict title={title}>
        <ClassName name={label} />
        {probability !== null && <span class="soft">{formatPercent(probability)} likely</span>}
        {review && (
          <span class="badge caution">{reviewReasons[reason] ?? capitalised(words(reason))}</span>
        )}
      </Verdict>
      <p class="soft two-lines">{evidence ? `“${evidence}”` : silence}</p>
    </>
  );
}

export function ViewSuggestion({ view }: { view: Api["ReportView"] }) {
  return (
    <>
      {view.reading ? (
        <Suggestion title="Suggested" reading={view.reading} />
      ) : (
        <>
          <p class="verdict">
            <strong>Your own reading</strong>
          </p>
          <p class="soft">
            This report measures accuracy or agreement, so it comes with no suggestion or highlight.
          </p>
        </>
      )}
      {view.previous_label && !view.label && (
        <p class="soft">
          The text has changed since it was labelled <ClassName name={view.previous_label} />.
        </p>
      )}
    </>
  );
}
