// How far labelling has come, how good the model is, and whether to stop.
import "./ProgressPage.css";

import { useEffect, useMemo } from "preact/hooks";

import { api, type Api, bodyOf } from "../api/client.ts";
import { useQuery } from "../api/hooks.ts";
import { AppPage, NoReports } from "../app/AppPage.tsx";
import { isDemo } from "../app/DemoNotice.tsx";
import { link } from "../app/route.ts";
import { LearningCurves } from "../charts/LearningCurves.tsx";
import { ClassName } from "../components/ClassName.tsx";
import { Card, Facts, Notice } from "../components/layout.tsx";
import { type Estimate, Score, ScoreTiles } from "../components/scores.tsx";
import { Loaded, Problem } from "../components/states.tsx";
import { type Column, Table } from "../components/Table.tsx";
import { countOf, formatCount, formatPercent } from "../design/format.ts";
import { TrainingState } from "../labelling/training.tsx";
import { ApplyCard } from "./ApplyCard.tsx";

const refreshMilliseconds = 15_000;
const missing = "Not known yet";

function estimateOf(given: Api["Estimate"] | null): Estimate | null {
  return given && { value: given.value, interval: [given.low, given.high] };
}

function Headlines({
  progress,
  agreement,
}: {
  progress: Api["Progress"];
  agreement: Api["Agreement"];
}) {
  const { pairs, agreed, disputes } = agreement;
  const sample =
    progress.validation > 0
      ? countOf(progress.validation, "validation report")
      : "reports labelled with no suggestion";
  const scores = [
    {
      title: "Accuracy",
      estimate: estimateOf(progress.accuracy),
      note: `Of the model, on ${sample}`,
    },
    {
      title: "Prevalence of VTE",
      estimate: estimateOf(progress.prevalence),
      format: formatPercent,
      note: `In the archive, from ${sample}`,
    },
    {
      title: "Cohen’s kappa",
      estimate: estimateOf(agreement.kappa),
      note:
        pairs === 0
          ? "No report has been read twice"
          : `Two readers agreed on ${formatCount(agreed)} of ${formatCount(pairs)}; ${formatCount(disputes)} to adjudicate`,
    },
  ];
  return <ScoreTiles scores={scores.map((score) => ({ ...score, missing }))} />;
}

function Advice({ stopping: { stop, advice, missed }, labelled, reports }: Api["Progress"]) {
  if (labelled === reports) return null;
  const whole = (count: number) => formatCount(Math.round(count));
  return (
    <div class="advice">
      <h2>{stop ? "You can stop labelling" : "Keep labelling"}</h2>
      <p>{advice}</p>
      {missed && (
        <p class="soft">
          Positive reports that the model likely misses: {whole(missed.value)} (95% interval{" "}
          {whole(missed.low)}–{whole(missed.high)}).
        </p>
      )}
    </div>
  );
}

function CurveCard({ curve, training, accuracy: latest }: Api["Progress"]) {
  const chart = useMemo(() => {
    // The curve ends at today's estimate, and a later estimate for one model replaces the earlier.
    const all = [...curve, { labels: training.labels, accuracy: latest }];
    const byLabels = new Map(all.map(({ labels, accuracy }) => [labels, accuracy]));
    const points = Array.from(byLabels).flatMap(([labels, accuracy]) => {
      const estimate = estimateOf(accuracy);
      return estimate ? [{ labels, ...estimate }] : [];
    });
    points.sort((a, b) => a.labels - b.labels);
    const lowest = points.reduce((least, { interval }) => Math.min(least, interval[0]), 0.9);
    const range = [Math.floor(lowest * 10) / 10, 1] as const;
    return (
      points.length > 0 && {
        curves: [{ name: "Accuracy", colour: "var(--accent)", points }],
        range,
      }
    );
  }, [curve, training, latest]);
  return (
    <Card
      title="Learning curve"
      note="Accuracy on the random validation sample, with its 95% interval."
    >
      {chart ? (
        <LearningCurves {...chart} score="Accuracy" />
      ) : (
        <p>It starts once a model has been trained and some validation reports are labelled.</p>
      )}
    </Card>
  );
}

const classColumns: Column<Api["ClassProgress"]>[] = [
  {
    title: "Class",
    cell: ({ label }) => (
      <a class="class-link" href={link("archive", { class: label })}>
        <ClassName name={label} />
      </a>
    ),
  },
  { title: "Labelled", kind: "number", cell: ({ labelled }) => formatCount(labelled) },
  { title: "Predicted", kind: "number", cell: ({ predicted }) => formatCount(predicted) },
  {
    title: "Prevalence",
    cell: ({ prevalence }) => (
      <Score estimate={estimateOf(prevalence)} format={formatPercent} missing={missing} />
    ),
  },
];

function Unread({ reports, classes }: Api["Progress"]) {
  const unread = classes.reduce((rest, { predicted }) => rest - predicted, reports);
  if (unread <= 0) return null;
  return (
    <p class="soft">
      No class is predicted for {countOf(unread, "report")} that could not be read.
    </p>
  );
}

function Annotators({ annotators, flagged }: Api["Progress"]) {
  if (annotators.length === 0) return null;
  return (
    <Card title="Who has labelled">
      <Facts facts={annotators.map(({ name, labelled }) => [name, formatCount(labelled)])} />
      {flagged > 0 && (
        <p class="flagged-link">
          <a href={link("archive", { flag: "flagged" })}>{countOf(flagged, "flagged report")}</a>
        </p>
      )}
    </Card>
  );
}

export function ProgressPage() {
  const query = useQuery(() =>
    Promise.all([bodyOf(api.GET("/api/progress")), bodyOf(api.GET("/api/agreement"))]),
  );
  // Other people go on labelling.
  useEffect(() => {
    const timer = setInterval(query.reload, refreshMilliseconds);
    return () => clearInterval(timer);
  }, []);
  const [shown] = query.data ?? [];
  return (
    <AppPage
      title="Progress"
      lead={
        shown && `${formatCount(shown.labelled)} of ${countOf(shown.reports, "report")} labelled`
      }
      controls={shown && <TrainingState training={shown.training} />}
    >
      <Loaded query={query}>
        {([progress, agreement]) =>
          progress.reports === 0 ? (
            <NoReports />
          ) : (
            <>
              <Problem title="Training failed." message={progress.training.error} />
              {isDemo && (
                <Notice>
                  A script gave the first labels. Invented reports are far more regular than real
                  ones, so the scores here are too good.
                </Notice>
              )}
              <Advice {...progress} />
              <Headlines progress={progress} agreement={agreement} />
              <div class="progress-columns">
                <CurveCard {...progress} />
                <Card
                  title="Classes"
                  note="Prevalence comes from the validation sample, with its 95% interval."
                >
                  <Table label="Counts by class" columns={classColumns} rows={progress.classes} />
                  <Unread {...progress} />
                </Card>
              </div>
              <ApplyCard training={progress.training} onChange={query.reload} />
              <Annotators {...progress} />
            </>
          )
        }
      </Loaded>
    </AppPage>
  );
}
