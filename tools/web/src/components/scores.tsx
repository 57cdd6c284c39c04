// Scores between 0 and 1, always with their intervals.
import "./scores.css";

import { formatInterval, formatScore, type Interval } from "../design/format.ts";

export interface Estimate {
  value: number;
  interval: Interval;
}

export interface TitledScore {
  title: string;
  /** Null where the data do not define the score. */
  estimate: Estimate | null;
  format?: (value: number) => string;
  /** What stands in for a null estimate. */
  missing?: string;
}

/** The interval as a bar and the value as a dot, on a track from 0 to 1. */
function IntervalBar({ value, interval: [low, high] }: Estimate) {
  const at = (share: number) => `${String(Math.max(share, 0) * 100)}%`;
  return (
    <svg class="interval-bar" aria-hidden="true">
      <line class="track" x1="0" x2="100%" y1="50%" y2="50%" />
      <line class="range" x1={at(low)} x2={at(high)} y1="50%" y2="50%" />
      <circle cx={at(value)} cy="50%" r="3.5" />
    </svg>
  );
}

export function Score({
  estimate,
  format = formatScore,
  missing = "Not defined",
}: Omit<TitledScore, "title">) {
  if (!estimate) return <span class="soft">{missing}</span>;
  return (
    <div class="score">
      <span class="score-value">{format(estimate.value)}</span>{" "}
      <span class="soft">{formatInterval(estimate.interval, format)}</span>
      <IntervalBar {...estimate} />
    </div>
  );
}

/** A page's few headline scores. */
export function ScoreTiles({ scores }: { scores: readonly (TitledScore & { note: string })[] }) {
  return (
    <dl class="tiles">
      {scores.map(({ title, note, ...score }) => (
        <div class="tile" key={title}>
          <dt>{title}</dt>
          <dd>
            <Score {...score} />
            <p class="soft">{note}</p>
          </dd>
        </div>
      ))}
    </dl>
  );
}

export function ScoreList({ scores }: { scores: readonly TitledScore[] }) {
  return (
    <dl class="score-list">
      {scores.map(({ title, ...score }) => (
        <div key={title}>
          <dt>{title}</dt>
          <dd>
            <Score {...score} />
          </dd>
        </div>
      ))}
    </dl>
  );
}
