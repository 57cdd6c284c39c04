// What the codes made of the episodes.
import type { ComponentChildren } from "preact";

import type { Api } from "../api/client.ts";
import { Card } from "../components/layout.tsx";
import { codingTitles } from "../patient/terms.ts";
import { Count, listsOf } from "./links.tsx";
import type { Rates } from "./terms.ts";

const meanings: Record<Api["Coding"], string> = {
  coded: "The codes agree with the imaging",
  coded_later: "Only on a later encounter",
  mismatch: "Coded, with another site, side or acuity",
  missed: "No code is for the clot",
  no_code_data: "No codes yet, so not in the share",
};

export function CaptureCard({ rates, note }: { rates: Rates; note?: ComponentChildren }) {
  if (rates.total.episodes === null) return null;
  const codings = Object.keys(meanings) as Api["Coding"][];
  const countOf = (coding: Api["Coding"]) => rates.codings[coding] ?? 0;
  return (
    <Card title="Code capture" note={note ?? "Whether each episode has an ICD code for VTE."}>
      <div class="capture-bar" aria-hidden="true">
        {codings.filter(countOf).map((coding) => (
          <span key={coding} class={`coding-${coding}`} style={{ flexGrow: countOf(coding) }} />
        ))}
      </div>
      <dl class="tally">
        {codings.map((coding) => (
          <div key={coding}>
            <dt>
              <span class={`coding-key coding-${coding}`} /> {codingTitles[coding]}{" "}
              <span class="soft">{meanings[coding]}</span>
            </dt>
            <dd>
              <Count
                value={countOf(coding)}
                href={listsOf(rates.selection, { coding }).episodes}
                of={`episodes, ${codingTitles[coding]}`}
              />
            </dd>
          </div>
        ))}
      </dl>
    </Card>
  );
}
