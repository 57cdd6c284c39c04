// The clots that were found in a report, each once however often the report names it.
import "./FindingList.css";

import type { ComponentChildren } from "preact";

import type { Api } from "../api/client.ts";
import { capitalised, words } from "../design/format.ts";
import { vesselTitles } from "../reports/vessels.ts";
import { type Mention, mentionsOf } from "./corrections.ts";

const unstated = ["none", "unspecified", "definite"];
const stated = (names: string[]) => names.filter((name) => !unstated.includes(name)).map(words);

const siteOf = ({ side, vessel }: Mention) => [...stated([side]), vesselTitles[vessel]].join(" ");

function detailsOf(mentions: Mention[]): string {
  const counted = mentions.filter(({ counts }) => counts);
  const details = (counted.length > 0 ? counted : mentions).flatMap(
    ({ acuity, certainty, change }) => stated([acuity, certainty, change]),
  );
  return [...new Set(details), ...(counted.length > 0 ? [] : ["does not count"])].join(", ");
}

interface Props {
  findings: Api["Finding"][];
  corrections?: Api["Correction"][];
  /** Stands beside the heading. */
  children?: ComponentChildren;
}

export function FindingList({ findings, corrections, children }: Props) {
  const sites = Array.from(Map.groupBy(mentionsOf(findings, corrections), siteOf));
  if (sites.length === 0) return null;
  return (
    <div class="card findings">
      <div class="row">
        <h2>Findings</h2>
        {children}
      </div>
      <ul aria-label="Findings">
        {sites.map(([site, mentions]) => (
          <li key={site} class="row">
            {capitalised(site)} <span class="soft">{detailsOf(mentions)}</span>{" "}
            {mentions.some(({ corrected }) => corrected) && (
              <span class="badge caution">Corrected</span>
            )}
          </li>
        ))}
      </ul>
    </div>
  );
}
