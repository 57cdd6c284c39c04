// The queue: one report after another.
import { useState } from "preact/hooks";

import { api, type Api, bodyOf } from "../api/client.ts";
import { useQuery } from "../api/hooks.ts";
import { AppPage, NoReports } from "../app/AppPage.tsx";
import { link } from "../app/route.ts";
import { Empty, Loaded } from "../components/states.tsx";
import { formatCount } from "../design/format.ts";
import { Desk } from "./Desk.tsx";
import { LastAnswer, saveAnswer } from "./entries.tsx";
import { Help } from "./Help.tsx";
import { ViewSuggestion } from "./Suggestion.tsx";
import { TrainingState } from "./training.tsx";

type Queue = Api["Next"] & {
  /** What can be undone, the newest first. */
  answers: Api["Entry"][];
  /** Counts the reports shown, since undoing may show the same one again. */
  turn: number;
};

async function openQueue() {
  const [next, history, { reports }] = await Promise.all([
    bodyOf(api.POST("/api/queue/next")),
    bodyOf(api.GET("/api/labels")),
    bodyOf(api.GET("/api/session")),
  ]);
  const answers = history.items.filter(
    ({ current, action }) => current && ["label", "skip"].includes(action),
  );
  return { queue: { ...next, answers, turn: 0 }, reports };
}

function Finished() {
  return (
    <Empty icon="tick" title="Nothing is left for you to label">
      <p>Every report is labelled, skipped by you, or open on someone else’s screen.</p>
      <p>
        Labels that came in an imported file count too. To label those reports afresh, import the
        file into a new workspace without its column of labels.
      </p>
      <a class="button primary" href={link("progress")}>
        See the progress
      </a>
    </Empty>
  );
}

export function LabelPage() {
  const opening = useQuery(openQueue);
  const [moved, setMoved] = useState<Queue>();
  const queue = moved ?? opening.data?.queue;

  const show = ({ task, answers, turn }: Queue, reports: number) => {
    if (reports === 0) return <NoReports />;
    const move = (next: Api["Next"], standing: Api["Entry"][]) =>
      setMoved({ ...next, answers: standing, turn: turn + 1 });
    const save = async (report: Api["Report"], answer: Api["Answer"]) => {
      const { entry, next } = await saveAnswer("labels", report, { ...answer, next: true });
      move(next ?? (await bodyOf(api.POST("/api/queue/next"))), [entry, ...answers]);
    };
    const suggested = task?.reading?.label;
    return (
      <>
        <LastAnswer
          entry={answers[0]}
          hint="Press a class’s number, or Enter to accept a suggestion. Each answer is saved at once."
          onUndo={(next) => move(next, answers.slice(1))}
        />
        {task ? (
          <Desk
            key={turn}
            view={task}
            banner={<ViewSuggestion view={task} />}
            offer={suggested ? { label: suggested, title: "Accept" } : undefined}
            skip="Skip"
            save={(answer) => save(task.report, answer)}
          />
        ) : (
          <Finished />
        )}
      </>
    );
  };

  return (
    <AppPage
      title="Label"
      lead={queue && queue.labelled > 0 && `${formatCount(queue.labelled)} labelled by you`}
      controls={
        <>
          {queue && <TrainingState training={queue.training} />}
          <Help />
        </>
      }
    >
      <Loaded query={opening}>{(first) => show(moved ?? first.queue, first.reports)}</Loaded>
    </AppPage>
  );
}
