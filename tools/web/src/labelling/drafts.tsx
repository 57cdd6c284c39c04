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

const Drafts = createContext(new Map<number, Draft>());

/** By report. In memory alone, since a note may name a patient. */
export const useDrafts = () => useContext(Drafts);

export function DraftKeeper({ children }: { children: ComponentChildren }) {
  const [drafts] = useState(() => new Map<number, Draft>());
  useEffect(() => {
    const warn = (event: Event) => {
      if (drafts.size > 0) event.preventDefault();
    };
    addEventListener("beforeunload", warn);
    return () => removeEventListener("beforeunload", warn);
  }, [drafts]);
  return <Drafts.Provider value={drafts}>{children}</Drafts.Provider>;
}

export function draftOf(entry: Api["Entry"] | null): Draft {
  return { note: entry?.note ?? "", corrections: entry?.corrections ?? [] };
}

/** The same answer keeps its key, so that it is stored once even if only the reply was lost. */
export function answerOf({ sent, ...draft }: Draft, label: Api["Label"] | null): Api["Answer"] {
  const answer = { ...draft, label, key: sent?.key ?? "" };
  const same = JSON.stringify(answer) === JSON.stringify(sent);
  return same ? answer : { ...answer, key: crypto.randomUUID() };
}
