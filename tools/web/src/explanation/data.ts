// The JSON of `explain` and of /api/explain, and what a page makes of its weights.
import type { Span } from "../reports/highlight.ts";

export interface Weight extends Span {
  weight: number;
}

export interface WordWeight extends Weight {
  word: string;
}

export interface Explanation {
  label: string | null;
  probability: number | null;
  /** What the weights speak for or against. */
  class: string | null;
  /** Why there are no weights. */
  skipped: string | null;
  words: readonly WordWeight[];
  sentences: readonly Weight[];
}

export interface Explanations {
  kind: "explanation";
  model: string;
  class_names: string[];
  /** The page holds only the first of many. */
  total: number;
  reports: (Explanation & { report_id: string; text: string })[];
}

/**
 * Those that weigh at least `least` of the heaviest, heaviest first, each with its share of that.
 * Where all weigh next to nothing, none is made to look heavy.
 */
export function weighty<Item extends Weight>(items: readonly Item[], least: number) {
  const heaviest = items.reduce((most, { weight }) => Math.max(most, Math.abs(weight)), 0.25);
  return items
    .map((item) => ({ ...item, share: Math.abs(item.weight) / heaviest }))
    .filter(({ share }) => share >= least)
    .sort((a, b) => b.share - a.share);
}

export function formatWeight(weight: number): string {
  return (weight < 0 ? "−" : "+") + Math.abs(weight).toFixed(2);
}
