// The scores of a risk model: the headlines, the comparison, and the test on later rows.
import { Card } from "../components/layout.tsx";
import { Score, ScoreTiles, type TitledScore } from "../components/scores.tsx";
import { type Column, Table } from "../components/Table.tsx";
import {
  capitalised,
  countOf,
  formatCount,
  formatInterval,
  formatNumber,
  formatScore,
} from "../design/format.ts";
import {
  type Analysis,
  type Assessment,
  type Baseline,
  chosenOf,
  estimateOf,
  type Learner,
  mainScoreOf,
  type Performance,
  type ScoreKey,
  type Shown,
} from "./data.ts";

/** The scores that do not end at 1. */
const unbounded: readonly ScoreKey[] = [
  "lr_positive",
  "lr_negative",
  "diagnostic_odds_ratio",
  "calibration_slope",
  "observed_to_expected",
  "rmse",
  "mae",
  "mean_residual",
];

export function titled(data: Assessment, test: Performance, key: ScoreKey): TitledScore {
  return {
    title: data.titles[key] ?? key,
    estimate: estimateOf(test, key),
    format: unbounded.includes(key) ? formatNumber : formatScore,
  };
}

const headlines = {
  auc: [
    ["auc", "Chance scores 0.5"],
    ["sensitivity", "Rows with the outcome that were flagged"],
    ["specificity", "Rows without it that were cleared"],
    ["ppv", "Flagged rows that had the outcome"],
  ],
  r2: [
    ["r2", "The mean alone scores 0"],
    ["rmse", "Root mean squared error"],
    ["mae", "Mean absolute error"],
    ["calibration_slope", "Under 1, predictions are too extreme"],
  ],
} as const;

export function Headlines({ data, analysis }: Shown) {
  const { test } = chosenOf(analysis);
  const main = mainScoreOf(data);
  const scores = headlines[main].map(([key, note]) => ({ ...titled(data, test, key), note }));
  return (
    <div class={main === "r2" ? "unbounded" : undefined}>
      <ScoreTiles scores={scores} />
    </div>
  );
}

interface Entry {
  name: string;
  about?: string;
  chosen?: boolean;
  folds?: Learner["cross_validation"];
  test: Performance;
}

function entriesOf(analysis: Analysis): Entry[] {
  return [
    ...analysis.learners.map(({ learner, settings, cross_validation, test }, place) => ({
      name: learner,
      about: settings,
      chosen: place === analysis.chosen,
      folds: cross_validation,
      test,
    })),
    ...analysis.baselines.flatMap(({ name, test }) =>
      test ? [{ name, about: `Clinical score, on ${countOf(test.rows, "row")}`, test }] : [],
    ),
  ];
}

function nameColumn(title: string, withAbout: boolean): Column<Entry> {
  return {
    title,
    kind: "fill",
    cell: ({ name, about, chosen }) => (
      <>
        {chosen ? <strong>{name}</strong> : name}{" "}
        {chosen && withAbout && <span class="badge">chosen</span>}
        {withAbout && <div class="soft">{about}</div>}
      </>
    ),
  };
}

function scoreColumns(data: Assessment, ...keys: ScoreKey[]): Column<Entry>[] {
  return keys.map((key) => ({
    title: key === "diagnostic_odds_ratio" ? "DOR" : (data.titles[key] ?? key),
    cell: ({ test }) => <Score {...titled(data, test, key)} missing="–" />,
  }));
}

function testColumns(data: Assessment): Column<Entry>[] {
  return mainScoreOf(data) === "auc"
    ? scoreColumns(data, "auc", "average_precision", "brier", "calibration_slope")
    : scoreColumns(data, "r2", "rmse", "mae", "calibration_slope", "mean_residual");
}

function aboutBaseline({ name, note, test, model }: Baseline, rows: number): string {
  const auc = model && estimateOf(model, "auc");
  const cover = test
    ? `${name} could score ${formatCount(test.rows)} of ${countOf(rows, "test row")}.`
    : `${name} could not be compared.`;
  const beside = auc
    ? `On those, the chosen model’s AUC is ${formatScore(auc.value)} (${formatInterval(auc.interval)}).`
    : "";
  return `${cover} ${beside} ${capitalised(note)}`;
}

export function ComparisonCard({ data, analysis }: Shown) {
  const main = mainScoreOf(data);
  const crossValidated: Column<Entry> = {
    title: `Cross-validated ${data.titles[main] ?? ""}`,
    cell: ({ folds }) => {
      const mean = folds?.[main];
      if (typeof mean !== "number") return <span class="soft">–</span>;
      return (
        <div class="score">
          <span class="score-value">{formatScore(mean)}</span>{" "}
          <span class="soft">SD {formatScore(folds?.sd ?? 0)}</span>
        </div>
      );
    },
  };
  return (
    <Card
      title="Comparison"
      note="The first score is the mean over folds of the training set. The others are on the test set, with 95% intervals."
    >
      <div class="stacked unbounded">
        <Table
          label="Models by scores"
          columns={[nameColumn("Model", true), crossValidated, ...testColumns(data)]}
          rows={entriesOf(analysis)}
        />
      </div>
      {analysis.baselines.map((baseline) => (
        <p class="soft" key={baseline.name}>
          {aboutBaseline(baseline, analysis.test_set.rows)}
        </p>
      ))}
    </Card>
  );
}

export function ThresholdCard({ data, analysis }: Shown) {
  const name: Column<Entry> = {
    title: "Model",
    cell: (entry) => {
      const { tp = 0, fn = 0, fp = 0, tn = 0 } = entry.test.counts ?? {};
      return (
        <>
          {nameColumn("", false).cell(entry)}
          <span class="soft">≥ {formatNumber(entry.test.threshold ?? 0)}</span>
          <div class="soft">{[tp, fn, fp, tn].map(formatCount).join(" / ")}</div>
        </>
      );
    },
  };
  const shares = scoreColumns(data, "accuracy", "sensitivity", "specificity", "ppv", "npv", "f1");
  const ratios = scoreColumns(data, "lr_positive", "lr_negative", "diagnostic_odds_ratio");
  return (
    <Card
      title="At the threshold"
      note={`Each threshold was set on the training set, by ${analysis.threshold_rule}. Under it are the test set’s TP / FN / FP / TN. LR is a likelihood ratio, and DOR the diagnostic odds ratio.`}
    >
      <div class="stacked unbounded tight">
        <Table
          label="Models by scores at their thresholds"
          columns={[name, ...shares, ...ratios]}
          rows={entriesOf(analysis)}
        />
      </div>
    </Card>
  );
}

export function TemporalCard({ data, analysis }: Shown) {
  if (!analysis.temporal) return null;
  const { trained_on, tested_on, training_rows, test } = analysis.temporal;
  const entry = (name: string, scored: Performance) => ({
    name,
    about: countOf(scored.rows, "row"),
    test: scored,
  });
  return (
    <Card
      title="Validation on later rows"
      note={`The chosen learner, fitted again on the ${countOf(training_rows, "row")} of ${trained_on}.`}
    >
      <div class="stacked unbounded">
        <Table
          label="Scores on later rows"
          columns={[nameColumn("Tested on", true), ...testColumns(data)]}
          rows={[entry(tested_on, test), entry("The test set", chosenOf(analysis).test)]}
        />
      </div>
    </Card>
  );
}
