// The timeline in words: admissions, reports with their evidence, and discharges with their codes.
import "./EventList.css";

import type { ComponentChildren } from "preact";

import type { Api } from "../api/client.ts";
import { link, setParameters } from "../app/route.ts";
import { reportLink } from "../archive/rows.tsx";
import { Codes, StatusBadge } from "../audit/parts.tsx";
import { outcomeTitles } from "../audit/terms.ts";
import { ClassName } from "../components/ClassName.tsx";
import { classScheme } from "../design/classes.ts";
import { daysBetween, formatDay, timeOfDay } from "../design/clock.ts";
import { capitalised, countOf } from "../design/format.ts";
import { type Encounter, type Event, folded, isStay, type Report } from "./events.ts";

const joined = (...facts: (string | false)[]) => facts.filter(Boolean).join(" · ");

export function CaseLink({ case: id, outcome }: Pick<Encounter, "case" | "outcome">) {
  if (id === null) return null;
  return (
    <>
      {outcome !== "open" && <span class="badge">{outcomeTitles[outcome]}</span>}
      <a class="quiet screen-only" href={link(`audit/${String(id)}`)}>
        Audit case →
      </a>
    </>
  );
}

function Coding({ encounter }: { encounter: Encounter }) {
  const { status, has_codes, recorded, related, suggested } = encounter;
  const lists = Object.entries({
    Recorded: [...recorded, ...related],
    Suggested: suggested.filter(({ code }) => !recorded.some((known) => known.code === code)),
  }).filter(([, codes]) => codes.length > 0);
  if (status === "no_vte" && lists.length === 0) {
    return has_codes ? <p class="soft">No VTE code.</p> : null;
  }
  return (
    <div class="event-codes">
      <p class="row">
        <StatusBadge status={status} /> <CaseLink {...encounter} />
      </p>
      {lists.map(([title, codes]) => (
        <div key={title}>
          <p class="soft">{title}</p>
          <Codes codes={codes} />
        </div>
      ))}
    </div>
  );
}

function EncounterEntry({ kind, encounter }: Exclude<Event, { kind: "report" }>) {
  const { encounter_id, setting, ward, admitted, discharged } = encounter;
  const titles = {
    admission: "Admitted",
    discharge: "Discharged",
    visit: isStay(encounter) ? "Encounter" : `${capitalised(setting)} visit`,
  };
  const detail =
    kind === "discharge"
      ? `after ${countOf(daysBetween(admitted, discharged), "night")}`
      : kind === "admission" && !discharged && "not discharged yet";
  return (
    <>
      <p class="row">
        <strong>{titles[kind]}</strong>{" "}
        <span class="soft">{joined(kind !== "discharge" && ward, encounter_id, detail)}</span>
      </p>
      {(kind !== "admission" || (!discharged && encounter.has_codes)) && (
        <Coding encounter={encounter} />
      )}
    </>
  );
}

function ReportEntry({ report, timeline }: { report: Report; timeline: Api["Timeline"] }) {
  const { id, report_id, label, modality, by_person, review_reason, evidence } = report;
  const roles = timeline.episodes.flatMap(({ reports }, place) =>
    reports.includes(id)
      ? `${reports[0] === id ? "Begins" : "Follows"} episode ${String(place + 1)}`
      : [],
  );
  return (
    <>
      <p class="row">
        <strong>
          <ClassName name={label} />
        </strong>{" "}
        {/* The address notes the report, so that the browser's Back returns to it too. */}
        <a href={reportLink(id, timeline.id)} onClick={() => setParameters({ report: String(id) })}>
          Report {report_id}
        </a>{" "}
        <span class="soft">{joined(modality, by_person && "Labelled by a person", ...roles)}</span>
        {review_reason && <span class="badge caution">Waits for review</span>}
      </p>
      {evidence && <q class={roles.length > 0 ? "positive" : undefined}>{evidence}</q>}
    </>
  );
}

interface LineProps {
  time: string;
  class: string;
  colour?: string;
  chosen?: boolean;
  children: ComponentChildren;
}

function Line({ time, colour, chosen, children, ...looks }: LineProps) {
  return (
    <li
      {...looks}
      style={{ "--colour": colour }}
      aria-current={chosen}
      tabIndex={chosen ? -1 : undefined}
    >
      <p class="event-time">
        {time ? formatDay(time) : "No date"} <span class="soft">{timeOfDay(time)}</span>
      </p>
      <div class="event-body">{children}</div>
    </li>
  );
}

interface Props {
  events: readonly Event[];
  timeline: Api["Timeline"];
  /** The report to mark. */
  chosen: number | undefined;
}

export function EventList({ events, timeline, chosen }: Props) {
  const isChosen = (event: Event) => event.kind === "report" && event.report.id === chosen;
  const line = (event: Event, rail: string) => {
    const label = event.kind === "report" && event.report.label;
    return (
      <Line
        time={event.time}
        class={`${event.kind} ${rail}`}
        colour={label ? classScheme([])(label).colour : undefined}
        chosen={isChosen(event)}
      >
        {event.kind === "report" ? (
          <ReportEntry report={event.report} timeline={timeline} />
        ) : (
          <EncounterEntry {...event} />
        )}
      </Line>
    );
  };
  // The rail is thick from an admission to its discharge.
  let stays = 0;
  const lines = folded(events).map((run) => {
    const [first, last] = [run[0], run.at(-1)] as [Event, Event];
    stays += Number(first.kind === "admission") - Number(first.kind === "discharge");
    const rail = stays > 0 ? "in-hospital" : "";
    if (run.length === 1) return line(first, rail);
    return (
      <li class={`fold ${rail}`}>
        <details open={run.some(isChosen) || undefined}>
          <summary>
            {countOf(run.length, "report")} with no VTE{" "}
            <span class="soft">
              {first.time && `${formatDay(first.time)} to ${formatDay(last.time)}`}
            </span>
          </summary>
          <ol class="events">{run.map((event) => line(event, rail))}</ol>
        </details>
      </li>
    );
  });
  return <ol class="events">{lines}</ol>;
}
