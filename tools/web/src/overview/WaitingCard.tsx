// The work that could still change the figures.
import type { Api } from "../api/client.ts";
import { link } from "../app/route.ts";
import { listLink } from "../audit/filters.tsx";
import { Card } from "../components/layout.tsx";
import { Count } from "./links.tsx";

const queues: [keyof Api["Waiting"], title: string, href: string][] = [
  ["doubted", "Reports that are doubtful or unreadable", link("archive", { flag: "review" })],
  ["flagged", "Reports that a person has flagged", link("archive", { flag: "flagged" })],
  ["disputed", "Reports on which two readers disagree", link("adjudication")],
  ["audit_cases", "Open cases of the coding audit", listLink({})],
  [
    "doubted_episodes",
    "Episodes that rest on doubtful reports",
    link("episodes", { review: "true" }),
  ],
  [
    "unplaced_episodes",
    "Episodes with no time or no patient",
    link("episodes", { origin: "unplaced" }),
  ],
  [
    "unjoined",
    "Reports that belong to no encounter",
    listLink({ status: "unjoined", outcome: "any" }),
  ],
];

export function WaitingCard({ waiting }: { waiting: Api["Waiting"] }) {
  return (
    <Card title="Waiting for review" note="In the whole workspace, whatever the filters.">
      <dl class="tally">
        {queues.map(([queue, title, href]) => (
          <div key={queue} class={waiting[queue] === 0 ? "none" : undefined}>
            <dt>{title}</dt>
            <dd>
              <Count value={waiting[queue]} href={href} of={title} />
            </dd>
          </div>
        ))}
      </dl>
    </Card>
  );
}
