// The app's word weights for one text. The server works them out when they are first asked for.
import { useState } from "preact/hooks";

import { api, bodyOf } from "../api/client.ts";
import { useQuery } from "../api/hooks.ts";
import { Loaded } from "../components/states.tsx";
import { WordWeights } from "./WordWeights.tsx";

function Weights({ text }: { text: string }) {
  const query = useQuery(() => bodyOf(api.POST("/api/explain", { body: { text } })), [text]);
  return (
    <>
      <p class="soft explained">How much the latest model’s answer weakens without each word.</p>
      <Loaded query={query}>
        {(explanation) => !query.loading && <WordWeights text={text} explanation={explanation} />}
      </Loaded>
    </>
  );
}

export function Why({ text, class: frame = "" }: { text: string; class?: string }) {
  const [open, setOpen] = useState(false);
  return (
    <details class={`why ${frame}`} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>Word weights</summary>
      {open && <Weights text={text} />}
    </details>
  );
}
