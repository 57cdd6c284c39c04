// A report with its words shaded by their weights, beside a list of the heaviest.
import "../reports/ReportText.css";
import "./WordWeights.css";

import { ClassName } from "../components/ClassName.tsx";
import { words } from "../design/format.ts";
import { highlight, type Span } from "../reports/highlight.ts";
import { type Explanation, formatWeight, weighty } from "./data.ts";

const listed = 8;
const side = (weight: number) => (weight < 0 ? "against" : "for");

interface Props {
  text: string;
  explanation: Explanation;
}

function ShadedText({ text, explanation }: Props) {
  const marks = weighty(explanation.words, 0.08).map((word) => ({ ...word, kind: word }));
  const part = (span: Span) =>
    highlight(text, marks, span).map(({ text: piece, kind }) =>
      kind ? (
        <mark
          class={side(kind.weight)}
          style={{ "--share": kind.share }}
          title={formatWeight(kind.weight)}
        >
          {piece}
        </mark>
      ) : (
        piece
      ),
    );
  const sentences = weighty(explanation.sentences, 0.3).sort((a, b) => a.start - b.start);
  return (
    <p class="report-text whole">
      {sentences.map((sentence, place) => (
        <>
          {part({ start: sentences[place - 1]?.end ?? 0, end: sentence.start })}
          <span class="heavy-sentence" title={`Sentence: ${formatWeight(sentence.weight)}`}>
            {part(sentence)}
          </span>
        </>
      ))}
      {part({ start: sentences.at(-1)?.end ?? 0, end: Infinity })}
    </p>
  );
}

function HeaviestWords({ explanation }: { explanation: Explanation }) {
  const heaviest = weighty(explanation.words, 0.08).slice(0, listed);
  if (heaviest.length === 0) return <p class="soft">No single word changes the answer.</p>;
  return (
    <ol class="heaviest-words" aria-label="Heaviest words">
      {heaviest.map(({ word, start, weight, share }) => (
        <li key={start}>
          <bdi>{word}</bdi>
          <span class={`weight-bar ${side(weight)}`} style={{ "--share": share }} />
          <span class="soft">{formatWeight(weight)}</span>
        </li>
      ))}
    </ol>
  );
}

export function WordWeights({ text, explanation }: Props) {
  if (explanation.skipped) {
    return <p class="soft">No word weights: {words(explanation.skipped)}.</p>;
  }
  return (
    <div class="word-weights">
      <div>
        <ShadedText text={text} explanation={explanation} />
        <p class="report-text highlight-key soft">
          <ClassName name={explanation.class} />
          <mark class="for">Speaks for it</mark>
          <mark class="against">Speaks against it</mark>
          <span class="heavy-sentence">Weighty sentence</span>
        </p>
      </div>
      <HeaviestWords explanation={explanation} />
    </div>
  );
}
