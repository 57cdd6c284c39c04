// The JSON of a simulation, as active_learning/simulation/curve_files.cpp writes it.
import type { CurvePoint } from "../charts/LearningCurves.tsx";

/** A mean over the repeats. With one repeat it has no interval. */
type Mean = readonly [value: number] | readonly [value: number, low: number, high: number];

export const averages = ["micro", "macro"] as const;
export type Average = (typeof averages)[number];
export const averageTitles = { micro: "Micro-F1 (accuracy)", macro: "Macro-F1" };

export type Scores = Record<Average, Mean>;

export interface SimulatedCurve {
  learner: string;
  strategy: string;
  /** One for each of the first steps. There is at least one. */
  points: Scores[];
}

export interface Simulation {
  kind: "simulation";
  /** The sizes in the first repeat. */
  pool: number;
  test: number;
  repeats: number;
  same_split: boolean;
  batch: number;
  seed: string;
  commonest: string;
  always_commonest: Scores;
  reader: Scores | null;
  /** The number of labels at each step. */
  steps: number[];
  curves: SimulatedCurve[];
}

export function pointsOf(data: Simulation, curve: SimulatedCurve, average: Average): CurvePoint[] {
  return curve.points.map(({ [average]: mean }, step) => ({
    labels: data.steps[step] ?? 0,
    value: mean[0],
    interval: mean.length === 3 ? [mean[1], mean[2]] : null,
  }));
}

/** The labels from which the curve stays at the score or above. A lucky peak does not count. */
export function labelsNeeded(points: readonly CurvePoint[], score: number): number | undefined {
  return points[points.findLastIndex(({ value }) => value < score) + 1]?.labels;
}
