// The JSON of an evaluation, as models/evaluation/evaluation_json.cpp writes it for this page.
import type { Cell } from "../charts/ConfusionMatrix.tsx";
import type { Estimate } from "../components/scores.tsx";
import type { Interval } from "../design/format.ts";
import type { Finding } from "../reports/finding.ts";
import type { Span } from "../reports/highlight.ts";

/** Each score stands under its own key, as a number or null, and its interval under `intervals`. */
interface Scores {
  [key: string]: unknown;
  intervals: Record<string, Interval | null>;
}

export interface Mistake extends Cell {
  report_id: string;
  probability: number | null;
  review_reason: string | null;
  evidence: string | null;
  /** The last three are missing past the limit on reports in one page. */
  text?: string;
  evidence_span?: Span | null;
  findings?: Finding[];
}

export interface Calibration {
  expected_error: number;
  bins: {
    low: number;
    high: number;
    reports: number;
    mean_probability: number;
    accuracy: number;
    interval: Interval;
  }[];
}

export interface Evaluation extends Scores {
  kind: "evaluation";
  model: string;
  lexicon: string;
  reports: number;
  unread: number;
  unlabelled: number;
  titles: Record<string, string>;
  class_names: string[];
  classes: Record<string, Scores & { reports: number }>;
  confusion: Record<string, Record<string, number>>;
  calibration: Calibration | null;
  errors: Mistake[];
}

export function estimateOf(scores: Scores, key: string): Estimate | null {
  const value = scores[key];
  const interval = scores.intervals[key];
  return typeof value === "number" && interval ? { value, interval } : null;
}

/** Every class, and then null if some report could not be read. */
export function predictionsOf(data: Evaluation): (string | null)[] {
  return data.unread > 0 ? [...data.class_names, null] : data.class_names;
}

export function countIn(data: Evaluation, { label, predicted }: Cell): number {
  return data.confusion[label]?.[predicted ?? "unread"] ?? 0;
}
