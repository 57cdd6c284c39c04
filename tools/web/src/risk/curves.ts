// The lines of the ROC, precision-recall and decision curves.
import type { Line, Lines } from "../charts/LineChart.tsx";
import { formatInterval, formatScore } from "../design/format.ts";
import { type Analysis, chosenOf, estimateOf, type Performance, type ScoreKey } from "./data.ts";

const colours = ["vermilion", "green", "orange", "purple", "sky", "yellow"];
const reference = { colour: "var(--line-strong)", dash: "2 3" };
const unit = [0, 1] as const;

/** The chosen model, the other learners, and then the clinical scores, which are dashed. */
function contestants(analysis: Analysis): (Omit<Line, "points"> & { test: Performance })[] {
  const chosen = chosenOf(analysis);
  const others = [
    ...analysis.learners.flatMap(({ learner, test }) =>
      test === chosen.test ? [] : [{ name: learner, test }],
    ),
    ...analysis.baselines.flatMap(({ name, test }) => (test ? [{ name, test, dash: "6 3" }] : [])),
  ];
  return [
    { name: chosen.learner, test: chosen.test, colour: "var(--class-blue)", main: true },
    ...others.map((other, place) => ({
      ...other,
      colour: `var(--class-${colours[place % colours.length] ?? "grey"})`,
    })),
  ];
}

function detail(title: string, test: Performance, key: ScoreKey): string {
  const estimate = estimateOf(test, key);
  if (!estimate) return "";
  return `${title} ${formatScore(estimate.value)} (${formatInterval(estimate.interval)})`;
}

function level(height: number, end: number): Line["points"] {
  return [0, end].map((x) => [x, height]);
}

export function rocOf(analysis: Analysis): Lines {
  const { sensitivity, specificity } = chosenOf(analysis).test;
  return {
    x: { label: "1 − specificity", domain: unit },
    y: { label: "Sensitivity", domain: unit },
    lines: [
      ...contestants(analysis).map(({ test, ...line }) => ({
        ...line,
        points: test.roc ?? [],
        detail: detail("AUC", test, "auc"),
      })),
      { name: "Chance", ...reference, points: unit.map((end) => [end, end]) },
    ],
    ...(typeof sensitivity === "number" &&
      typeof specificity === "number" && { marked: [1 - specificity, sensitivity] }),
  };
}

export function precisionRecallOf(analysis: Analysis): Lines {
  const { sensitivity, ppv } = chosenOf(analysis).test;
  const prevalence = (analysis.test_set.events ?? 0) / analysis.test_set.rows;
  const detailOfChance = formatScore(prevalence);
  return {
    x: { label: "Recall (sensitivity)", domain: unit },
    y: { label: "Precision (PPV)", domain: unit },
    lines: [
      ...contestants(analysis).map(({ test, ...line }): Line => {
        const points = test.precision_recall ?? [];
        return {
          ...line,
          points: [[0, points[0]?.[1] ?? 0], ...points],
          stepped: true,
          detail: detail("AP", test, "average_precision"),
        };
      }),
      { name: "Chance", ...reference, points: level(prevalence, 1), detail: detailOfChance },
    ],
    ...(typeof sensitivity === "number" &&
      typeof ppv === "number" && { marked: [sensitivity, ppv] }),
  };
}

export function decisionsOf(analysis: Analysis): Lines {
  const { learner, test } = chosenOf(analysis);
  const steps = test.decisions ?? [];
  const end = (steps[0]?.[0] ?? 0.01) * (steps.length + 1);
  const top = Math.max(...steps.flatMap(([, ...benefits]) => benefits), 0.001);
  return {
    x: { label: "Threshold", domain: [0, end] },
    y: { label: "Net benefit", domain: [-0.15 * top, 1.1 * top] },
    lines: [
      {
        name: learner,
        colour: "var(--class-blue)",
        main: true,
        points: steps.map(([threshold, model]) => [threshold, model]),
      },
      {
        name: "Treat all",
        colour: "var(--class-vermilion)",
        points: steps.map(([threshold, , all]) => [threshold, all]),
      },
      { name: "Treat none", ...reference, points: level(0, end) },
    ],
  };
}

/** The longest run of thresholds at which the model beats both treating all and treating none. */
export function usefulThresholds(steps: NonNullable<Performance["decisions"]>): number[] {
  let longest: number[] = [];
  let run: number[] = [];
  for (const [threshold, model, all] of steps) {
    run = model > Math.max(all, 0) ? [...run, threshold] : [];
    if (run.length > longest.length) longest = run;
  }
  return longest;
}
