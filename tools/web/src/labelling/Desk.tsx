// One report with all that is needed to answer it. Give it a new key for each new report.
import "./Desk.css";

import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";

import type { Api } from "../api/client.ts";
import { useAction } from "../api/hooks.ts";
import { ClassName } from "../components/ClassName.tsx";
import { Problem } from "../components/states.tsx";
import { Why } from "../explanation/Why.tsx";
import { answerOf, type Draft, firstDraft, useUnsaved } from "./drafts.tsx";
import { FindingList } from "./FindingList.tsx";
import { FindingsDialog } from "./FindingsDialog.tsx";
import { classHints, labels } from "./guide.ts";
import { Rules } from "./Help.tsx";
import { NoteDialog } from "./NoteDialog.tsx";
import { ReportCard } from "./ReportCard.tsx";
import { Shortcut } from "./Shortcut.tsx";

/** Milliseconds. Longer than a double press, and shorter than anyone takes to read a report. */
const glance = 400;

export function useSeen(): boolean {
  const [seen, setSeen] = useState(false);
  // Effects run after the paint, so the time counts from when the report is on the screen.
  useEffect(() => {
    const timer = setTimeout(() => setSeen(true), glance);
    return () => clearTimeout(timer);
  }, []);
  return seen;
}

interface Props {
  view: Api["ReportView"];
  /** Stands above the report. */
  banner: ComponentChildren;
  /** What Enter saves, and the word for doing so. */
  offer?: { label: Api["Label"]; title: string };
  /** Whether S answers without a class, and the word for it. */
  skip?: string;
  save: (answer: Api["Answer"]) => Promise<void>;
  /** Stands below the report. */
  children?: ComponentChildren;
}

export function Desk({ view, banner, offer, skip, save, children }: Props) {
  const { id } = view.report;
  const { drafts, lock } = useUnsaved();
  const [draft, setDraft] = useState(() => drafts.get(id) ?? firstDraft(view));
  const [dialog, setDialog] = useState<"note" | "findings">();
  const saving = useAction(lock);
  const waiting = !useSeen() || saving.busy;

  const edit = (changes: Partial<Draft>) => {
    drafts.set(id, { ...draft, ...changes });
    setDraft({ ...draft, ...changes });
  };
  const answer = (label: Api["Label"] | null) =>
    saving.run(async () => {
      const sent = answerOf(draft, label);
      edit({ sent });
      await save(sent);
      drafts.delete(id);
    });

  // After a failure, Enter must send what the user chose, and not the suggestion.
  const unsaved = saving.busy ? undefined : draft.sent;
  const flagged = draft.flagged ?? view.flagged;
  const findings = view.reading?.findings ?? [];
  const close = () => setDialog(undefined);

  return (
    <div class="desk">
      <div class="desk-problem">
        {unsaved && (
          <Problem
            title="Not saved."
            message={`${saving.error ?? ""} Your answer is kept on this page.`}
          >
            <Shortcut name="Enter" waiting={waiting} onPress={() => answer(unsaved.label)}>
              Try again
            </Shortcut>
          </Problem>
        )}
      </div>
      <div class="stack">
        <div class="card desk-banner">
          <div>{banner}</div>
          {offer && !unsaved && (
            <Shortcut
              name="Enter"
              class="primary"
              waiting={waiting}
              onPress={() => answer(offer.label)}
            >
              {offer.title}
            </Shortcut>
          )}
        </div>
        <ReportCard report={view.report} reading={view.reading} />
        {view.reading?.label && <Why class="card" text={view.report.text} />}
        {children}
      </div>
      <div class="desk-answers" role="group" aria-label="Your answer" aria-busy={waiting}>
        <div class="card class-choices">
          {labels.map((label, place) => (
            <Shortcut
              key={label}
              name={String(place + 1)}
              class={label === (draft.sent ?? offer)?.label ? "offered" : undefined}
              waiting={waiting}
              onPress={() => answer(label)}
            >
              <ClassName name={label} />
              <span class="soft">{classHints[label]}</span>
            </Shortcut>
          ))}
        </div>
        <div class="desk-actions">
          <Shortcut
            name="f"
            pressed={flagged}
            waiting={saving.busy}
            onPress={() => edit({ flagged: !flagged })}
          >
            Flag
          </Shortcut>
          <Shortcut name="n" waiting={saving.busy} onPress={() => setDialog("note")}>
            Note
          </Shortcut>
          {skip && (
            <Shortcut name="s" waiting={waiting} onPress={() => answer(null)}>
              {skip}
            </Shortcut>
          )}
        </div>
        {draft.note && <p class="notice note">{draft.note}</p>}
        <FindingList findings={findings} corrections={draft.corrections}>
          <Shortcut
            name="c"
            class="quiet"
            waiting={saving.busy}
            onPress={() => setDialog("findings")}
          >
            Correct
          </Shortcut>
        </FindingList>
        <details class="card">
          <summary>Rules for hard cases</summary>
          <Rules />
        </details>
      </div>
      {dialog === "note" && (
        <NoteDialog note={draft.note} onChange={(note) => edit({ note })} onClose={close} />
      )}
      {dialog === "findings" && (
        <FindingsDialog
          text={view.report.text}
          findings={findings}
          corrections={draft.corrections}
          onChange={(corrections) => edit({ corrections })}
          onClose={close}
        />
      )}
    </div>
  );
}
