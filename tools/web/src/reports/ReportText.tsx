// A report's words, with the deciding sentence and the reader's findings highlighted.
import "./ReportText.css";

import { describeFinding, type Finding } from "./finding.ts";
import { highlight, type Span } from "./highlight.ts";
import { headingsOf } from "./structure.ts";

interface Props {
  text: string;
  evidence: Span | null;
  findings: readonly Finding[];
  /** Shows only this part of the text, without its line breaks. */
  excerpt?: Span;
}

/** One word may carry a finding for each of several vessels. Clots that count are drawn last. */
function marksOf(findings: readonly Finding[]) {
  const bySpan = Map.groupBy(findings, ({ start, end }) => [start, end].join());
  return Array.from(bySpan.values())
    .flatMap((group) => {
      const counts = group.some((finding) => finding.counts);
      const kind = { counts, title: group.map(describeFinding).join("\n") };
      return group.slice(0, 1).map(({ start, end }) => ({ start, end, kind }));
    })
    .sort((a, b) => Number(a.kind.counts) - Number(b.kind.counts));
}

export function ReportText({ text, evidence, findings, excerpt }: Props) {
  const headings = headingsOf(text).map((span) => ({ ...span, kind: "heading" as const }));
  const marks = [...headings, ...marksOf(findings)];

  // The deciding sentence wraps its findings, so the text is cut at its edges first.
  const part = (span: Span) =>
    highlight<(typeof marks)[number]["kind"]>(text, marks, span).map(({ text: piece, kind }) => {
      if (kind === "heading") return <b>{piece}</b>;
      return kind ? (
        <mark class={kind.counts ? "counted" : "uncounted"} title={kind.title}>
          {piece}
        </mark>
      ) : (
        piece
      );
    });
  if (excerpt) return <p class="report-text">{part(excerpt)}</p>;
  const { start, end } = evidence ?? { start: 0, end: 0 };
  return (
    <p class="report-text whole">
      {part({ start: 0, end: start })}
      {evidence && <mark class="evidence">{part(evidence)}</mark>}
      {part({ start: end, end: Infinity })}
    </p>
  );
}

export function HighlightKey() {
  return (
    <p class="report-text highlight-key soft">
      <mark class="evidence">Deciding sentence</mark>
      <mark class="counted">Clot that counts</mark>
      <mark class="uncounted">Absent, doubtful, resolved or overruled</mark>
    </p>
  );
}
