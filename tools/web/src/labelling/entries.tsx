// Lines of the history of labels: saving one, taking it back, and showing it.
import { api, type Api, bodyOf, promptly, withId } from "../api/client.ts";
import { useAction } from "../api/hooks.ts";
import { ClassName } from "../components/ClassName.tsx";
import { Icon } from "../components/Icon.tsx";
import { Problem } from "../components/states.tsx";

import { useUnsaved } from "./drafts.tsx";
import { Shortcut } from "./Shortcut.tsx";

export async function saveAnswer(
  as: "labels" | "adjudication",
  { id, report_id }: Api["Report"],
  body: Api["Answer"],
): Promise<Api["Saved"]> {
  const call = { ...withId(id), ...promptly(), body };
  const { entry, next } = await bodyOf(api.POST(`/api/reports/{id}/${as}`, call));
  // The reply leaves out what the caller already knows.
  return { entry: { ...entry, report_id, corrections: body.corrections ?? [] }, next };
}

export const undoEntry = ({ id }: Api["Entry"]) =>
  bodyOf(api.POST("/api/labels/{id}/undo", { ...withId(id), ...promptly() }));

export function EntryClass({ entry }: { entry: Api["Entry"] }) {
  if (entry.label) return <ClassName name={entry.label} />;
  return <span>{entry.action === "skip" ? "Skipped" : "No class"}</span>;
}

/** All that came with the class. */
export function EntryRemarks({ entry }: { entry: Api["Entry"] }) {
  const { action, current, flagged, corrections, note } = entry;
  return (
    <div class="row">
      {action === "adjudicate" && <span class="badge">Adjudicated</span>}
      {action === "import" && <span class="badge">Imported</span>}
      {!current && <span class="badge">Undone or replaced</span>}
      {flagged && <span class="badge caution">Flagged</span>}
      {corrections.length > 0 && <span class="badge">Findings corrected</span>}
      {note && <q class="note">{note}</q>}
    </div>
  );
}

interface Props {
  entry: Api["Entry"] | undefined;
  /** What to say while there is nothing to undo. */
  hint: string;
  onUndo: (next: Api["Next"]) => void;
}

export function LastAnswer({ entry, hint, onUndo }: Props) {
  const { drafts, lock } = useUnsaved();
  const undoing = useAction(lock);
  const undo = async (last: Api["Entry"]) => {
    const next = await undoEntry(last);
    // Whoever undoes a class does not mean to lose the note that came with it.
    const { flagged, note, corrections } = last;
    if (flagged || note || corrections.length > 0) {
      drafts.set(last.report, { note, corrections, flagged: flagged || undefined });
    }
    onUndo(next);
  };
  return (
    <>
      <div class="row last-answer">
        <p class="row soft" role="status">
          {entry ? (
            <>
              <Icon name="tick" /> Saved {entry.report_id} <EntryClass entry={entry} />
            </>
          ) : (
            hint
          )}
        </p>
        {entry && (
          <Shortcut name="u" class="quiet" onPress={() => undoing.run(() => undo(entry))}>
            Undo
          </Shortcut>
        )}
      </div>
      <Problem title="Not undone." message={undoing.error} />
    </>
  );
}
