// What was decided last, and the way to take it back.
import { useState } from "preact/hooks";

import { api, type Api, bodyOf, promptly, withId } from "../api/client.ts";
import { useAction } from "../api/hooks.ts";
import { Icon } from "../components/Icon.tsx";
import { Problem } from "../components/states.tsx";
import { useUnsaved } from "../labelling/drafts.tsx";
import { Shortcut } from "../labelling/Shortcut.tsx";
import { caseLink, useFilter } from "./filters.tsx";
import { outcomeTitles } from "./terms.ts";

/** The decisions of this visit, the latest first, each with the name of its case. */
export function useLast() {
  const [decisions, setDecisions] = useState<(Api["Decision"] & { name: string })[]>([]);
  const [undos, setUndos] = useState(0);
  return {
    latest: decisions[0],
    undos,
    add: (decision: (typeof decisions)[number]) => setDecisions([decision, ...decisions]),
    drop: () => {
      setDecisions(decisions.slice(1));
      setUndos(undos + 1);
    },
  };
}

export type Last = ReturnType<typeof useLast>;

export function LastDecision({ last, hint }: { last: Last; hint?: string }) {
  const { latest } = last;
  const filter = useFilter();
  const undoing = useAction(useUnsaved().lock);
  const undo = async (id: number) => {
    const call = { ...withId(id), ...promptly() };
    const undone = await bodyOf(api.POST("/api/audit/decisions/{id}/undo", call));
    last.drop();
    location.assign(caseLink(undone.case, filter));
  };
  return (
    <>
      <div class="row last-answer">
        <p class="row soft" role="status">
          {latest ? (
            <>
              <Icon name="tick" /> {outcomeTitles[latest.outcome]} {latest.name}
            </>
          ) : (
            hint
          )}
        </p>
        {latest && (
          <Shortcut name="u" class="quiet" onPress={() => undoing.run(() => undo(latest.id))}>
            Undo
          </Shortcut>
        )}
      </div>
      <Problem title="Not undone." message={undoing.error} />
    </>
  );
}
