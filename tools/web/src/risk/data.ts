// The JSON of `risk train --report`, which models/risk/assessment_json.cpp writes.
import type { CalibrationBin } from "../charts/CalibrationChart.tsx";
import type { Dot } from "../charts/Beeswarm.tsx";
import type { Point } from "../charts/LineChart.tsx";
import type { Estimate } from "../components/scores.tsx";
import type { Interval } from "../design/format.ts";

export type ScoreKey =
  | "auc"
  | "average_precision"
  | "accuracy"
  | "sensitivity"
  | "specificity"
  | "ppv"
  | "npv"
  | "f1"
  | "lr_positive"
  | "lr_negative"
  | "diagnostic_odds_ratio"
  | "brier"
  | "calibration_slope"
  | "observed_to_expected"
  | "r2"
  | "rmse"
  | "mae"
  | "mean_residual";

type ByScore<Value> = Partial<Record<ScoreKey, Value | null>>;

export interface Scores extends ByScore<number> {
  intervals: ByScore<Interval>;
}

/** Which of the optional parts it has depends on the target, and on whether it is the chosen. */
export interface Performance extends Scores {
  rows: number;
  threshold?: number;
  counts?: { tn: number; fn: number; tp: number; fp: number };
  roc?: Point[];
  precision_recall?: Point[];
  calibration?: CalibrationBin[];
  decisions?: [threshold: number, model: number, treatAll: number][];
  /** Predicted, and true. */
  points?: Point[];
}

export interface Learner {
  learner: string;
  settings: string;
  cross_validation: ByScore<number> & { sd: number | null; folds: number[] };
  test: Performance;
}

export interface Baseline {
  name: string;
  note: string;
  test: Performance | null;
  /** The chosen model, on the rows that this score could score. */
  model: Scores | null;
}

export interface Exclusion {
  reason: string;
  rows: number;
}

export interface Cohort {
  rows: number;
  patients: number;
  events: number | null;
}

export interface Feature {
  name: string;
  unit: string;
  vif: number | null;
  importance: number | null;
}

export interface Analysis {
  name: string;
  exclusions: Exclusion[];
  training_set: Cohort;
  test_set: Cohort;
  threshold_rule: string;
  chosen: number;
  learners: [Learner, ...Learner[]];
  baselines: Baseline[];
  selection_rule: string;
  selection: { features: number; dropped: string[]; score: number | null }[];
  /** The most important first. Swarms and correlations are of the first few. */
  features: Feature[];
  shap: { scale: "probability" | "log_odds" | "target"; exact: boolean; swarms: Dot[][] } | null;
  correlations: (number | null)[][];
  temporal: {
    trained_on: string;
    tested_on: string;
    training_rows: number;
    test: Performance;
  } | null;
}

export type AgreementKey = "agreement" | "kappa" | "coded" | "imaged";

/** Stays by whether imaging, and whether their codes, say that a clot arose in them. */
export interface Definitions extends Record<AgreementKey, number | null> {
  both: number;
  imaging_only: number;
  codes_only: number;
  neither: number;
  uncoded: number;
  uncoded_with_clot: number;
  intervals: Record<AgreementKey, Interval | null>;
}

export interface Assessment {
  kind: "risk";
  recipe: string;
  table: string;
  target: string;
  rows_read: number;
  exclusions: Exclusion[];
  left_out: { name: string; reason: string }[];
  definitions?: Definitions;
  analyses: [Analysis, ...Analysis[]];
  notes: string[];
  titles: ByScore<string>;
}

/** What most cards show: one analysis of the run. */
export interface Shown {
  data: Assessment;
  analysis: Analysis;
}

export function estimateOf(scores: Scores, key: ScoreKey): Estimate | null {
  const value = scores[key];
  const interval = scores.intervals[key];
  return typeof value === "number" && interval ? { value, interval } : null;
}

export function chosenOf({ learners, chosen }: Analysis): Learner {
  return learners[chosen] ?? learners[0];
}

/** The score that the learners were compared by. */
export function mainScoreOf(data: Assessment): "auc" | "r2" {
  return "auc" in data.titles ? "auc" : "r2";
}
