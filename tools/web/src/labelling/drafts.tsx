// What a user has entered about a report and not yet saved. It outlives a visit to another page.
import { type ComponentChildren, createContext } from "preact";
import { useContext, useEffect, useState } from "preact/hooks";

import type { Api } from "../api/client.ts";

export interface Draft {
  /** Unset leaves the report's flag as it is. */
  flagged?: boolean;
  note: string;
  corrections: Api["Correction"][];
  /** An answer that was sent, and not acknowledged. */
  sent?: Api["Answer"];
}

const nothingUnsaved = () => ({
  /** By report. In memory alone, since a note may name a patient. */
  drafts: new Map<number, Draft>(),
  /** Saving and undoing share it, or a key meant for one report could land on another. */
  lock: { held: false },
});

const Unsaved = createContext(nothingUnsaved());

export const useUnsaved = () => useContext(Unsaved);

export function DraftKeeper({ children }: { children: ComponentChildren }) {
  const [unsaved] = useState(nothingUnsaved);
  useEffect(() => {
    const warn = (event: Event) => {
      if (unsaved.drafts.size > 0) event.preventDefault();
    };
    addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, [unsaved]);
  return <Unsaved.Provider value={unsaved}>{children}</Unsaved.Provider>;
}

/** The user's last answer. Before there is one, the corrections that came with the report's label. */
export function firstDraft({ own, label, history }: Api["ReportView"]): Draft {
  const source =
    own ??
    history.find((entry) => entry.current && entry.label === label && entry.corrections.length > 0);
  return { note: own?.note ?? "", corrections: source?.corrections ?? [] };
}

/** The same answer keeps its key, so that it is stored once even if only the reply was lost. */
export function answerOf({ sent, ...draft }: Draft, label: Api["Label"] | null): Api["Answer"] {
  const answer = { ...draft, label, key: sent?.key ?? "" };
  const same = JSON.stringify(answer) === JSON.stringify(sent);
  return same ? answer : { ...answer, key: crypto.randomUUID() };
}
