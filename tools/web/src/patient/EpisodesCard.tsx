// Each of a patient's clots: what it was, whose it was, and whether it was coded.
import type { Api } from "../api/client.ts";
import { ClassName } from "../components/ClassName.tsx";
import { Card } from "../components/layout.tsx";
import { daysBetween, formatClock } from "../design/clock.ts";
import { featureWords } from "../design/features.ts";
import { capitalised, countOf } from "../design/format.ts";
import { Reasons } from "../watch/risks.tsx";
import { CaseLink } from "./EventList.tsx";
import { codingTitles, originTitles } from "./terms.ts";

type Episode = Api["TimelineEpisode"];

/** Where its onset lies from the stay that it is put down to. */
function placeOf({ onset, origin, stay, ward }: Episode, { encounters }: Api["Timeline"]): string {
  if (origin === "unplaced") return "Its reports lack a time or a patient.";
  const { admitted, discharged } = encounters.find((one) => one.encounter_id === stay) ?? {};
  if (!admitted) return origin === "community" ? "No stay on record bears on it." : "";
  const name = ward ? `${stay} (${ward})` : stay;
  if (origin === "hospital_associated" && discharged) {
    return `${countOf(daysBetween(discharged, onset), "day")} after the discharge from ${name}.`;
  }
  return `On day ${String(Math.max(daysBetween(admitted, onset), 0) + 1)} of stay ${name}.`;
}

function Improvement({ forecast }: { forecast: Api["Forecast"] }) {
  const { value, why_not, reasons, missing } = forecast;
  return (
    <>
      {value === null ? (
        <p class="soft">Not predicted. {capitalised(why_not)}.</p>
      ) : (
        <p>
          <strong>{Math.round(value)}%</strong>{" "}
          <span class="soft">predicted fall of the symptom score by discharge</span>
        </p>
      )}
      <Reasons reasons={reasons} />
      {missing.length > 0 && <p class="soft">Missing: {missing.map(featureWords).join(", ")}.</p>}
    </>
  );
}

interface Props {
  timeline: Api["Timeline"];
  improvements: Api["PatientRisks"]["improvements"];
  onChoose: (report: number) => void;
}

function Facts({ episode, timeline, improvements, onChoose }: Props & { episode: Episode }) {
  const { onset, label, origin, coding, reports } = episode;
  const improvement = improvements.find((one) => one.onset === onset && one.label === label);
  return (
    <dl>
      <dt>Onset</dt>
      <dd class="row">
        {onset ? formatClock(onset) : "Not known"}{" "}
        <button type="button" class="quiet" onClick={() => onChoose(reports[0] ?? 0)}>
          {countOf(reports.length, "report")}
        </button>
      </dd>
      <dt>Origin</dt>
      <dd>
        <strong>{originTitles[origin]}</strong> <p class="soft">{placeOf(episode, timeline)}</p>
      </dd>
      <dt>Coding</dt>
      <dd class="row">
        <span class={`badge audit-status ${coding}`}>{codingTitles[coding]}</span>{" "}
        <CaseLink {...episode} />
      </dd>
      {improvement && (
        <>
          <dt>Outlook</dt>
          <dd>
            <Improvement forecast={improvement.forecast} />
          </dd>
        </>
      )}
    </dl>
  );
}

export function EpisodesCard(props: Props) {
  const { episodes, reports } = props.timeline;
  if (episodes.length === 0) {
    const waiting = reports.filter(({ label, review_reason }) => !label || review_reason).length;
    return (
      <Card title="Episodes">
        <p class="patient-none">
          {reports.length > 0 ? "No report shows a clot." : "This patient has no reports."}{" "}
          {waiting > 0 && <strong>{countOf(waiting, "report")} could not be settled.</strong>}
        </p>
      </Card>
    );
  }
  return (
    <Card title="Episodes">
      <ol class="episodes">
        {episodes.map((episode, place) => (
          <li key={place}>
            <div class="row">
              <h3>
                <span class="soft">Episode {place + 1}</span> <ClassName name={episode.label} />
                {episode.side !== "none" && `, ${episode.side}`}
              </h3>
              {!episode.counts && <span class="badge">Not in the rates</span>}
              {episode.needs_review && <span class="badge caution">Waits for review</span>}
            </div>
            <Facts episode={episode} {...props} />
          </li>
        ))}
      </ol>
    </Card>
  );
}
