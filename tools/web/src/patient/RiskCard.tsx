// What the models and IMPROVE made of one stay, by default the latest.
import { useState } from "preact/hooks";

import type { Api } from "../api/client.ts";
import { Card } from "../components/layout.tsx";
import { formatClock, formatDay, formatHours, hoursBetween } from "../design/clock.ts";
import { capitalised } from "../design/format.ts";
import {
  freshHours,
  improveItems,
  ImproveScore,
  kindsOf,
  Reasons,
  Risk,
  riskCaveat,
} from "../watch/risks.tsx";
import { RiskCourse } from "./RiskCourse.tsx";

function momentOf({ scored_at, clot, discharged }: Api["StayRisks"]): string {
  if (!scored_at) return "";
  const why = clot ? "before the clot" : discharged ? "at discharge" : "the latest record";
  return `As of ${formatClock(scored_at)}, ${why}.`;
}

/** The risks of a patient who is still in hospital are read as today's, unless this says otherwise. */
function Staleness({ stay, now }: { stay: Api["StayRisks"]; now: string }) {
  const { scored_at, clot, discharged } = stay;
  const hours = scored_at && !clot && !discharged ? hoursBetween(scored_at, now) : 0;
  if (hours <= freshHours) return null;
  return <span class="badge caution">Stale: {formatHours(hours)}</span>;
}

function Improve({ improve }: Pick<Api["StayRisks"], "improve">) {
  const [held, unknown] = [improveItems(improve, true), improveItems(improve, null)];
  return (
    <div>
      <dt>IMPROVE</dt>
      <dd>
        <ImproveScore improve={improve} />
      </dd>
      <dd class="soft">
        {held && `${capitalised(held)}. `}
        {unknown && `Not known: ${unknown}.`}
      </dd>
    </div>
  );
}

export function RiskCard({ risks: { now, stays, models } }: { risks: Api["PatientRisks"] }) {
  const [place, setPlace] = useState(0);
  const kinds = kindsOf(models);
  const { stay, course = [] } = stays[place] ?? {};
  if (!stay) return null;
  const nameOf = ({ encounter_id, admitted }: Api["StayRisks"]) =>
    `Stay ${encounter_id}, from ${formatDay(admitted)}`;
  return (
    <Card title="Risk" note={stays.length === 1 && nameOf(stay)}>
      <div class="stack patient-risk">
        {stays.length > 1 && (
          <select
            aria-label="Stay"
            value={place}
            onChange={({ currentTarget }) => setPlace(currentTarget.selectedIndex)}
          >
            {stays.map((one, value) => (
              <option key={value} value={value}>
                {nameOf(one.stay)}
              </option>
            ))}
          </select>
        )}
        <RiskCourse course={course} kinds={kinds} />
        {course.length > 0 && (stay.clot ?? stay.discharged) && (
          <p class="soft">Drawn by today’s models, which may have learnt from this stay.</p>
        )}
        <p>
          {momentOf(stay)} <Staleness stay={stay} now={now} />
        </p>
        <dl>
          {kinds.map((kind) => {
            const { value, why_not, reasons, measured } = stay[kind.key];
            return (
              <div key={kind.key}>
                <dt>{kind.title}</dt>
                <dd>
                  <Risk forecast={stay[kind.key]} kind={kind} />
                </dd>
                <dd>
                  {value === null && <p class="soft">{capitalised(why_not)}.</p>}
                  <Reasons reasons={reasons} />
                  {value !== null && measured && (
                    <p class="soft">Last measured {formatClock(measured)}</p>
                  )}
                </dd>
              </div>
            );
          })}
          <Improve improve={stay.improve} />
        </dl>
        <p class="soft">
          {kinds.length > 0
            ? riskCaveat
            : "The watch list says how to train models for more risks."}
        </p>
      </div>
    </Card>
  );
}
