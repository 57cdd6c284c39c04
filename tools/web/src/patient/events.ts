// A patient's encounters and reports as one sequence of events.
import type { Api } from "../api/client.ts";
import { timeOfDay } from "../design/clock.ts";

export type Encounter = Api["TimelineEncounter"];
export type Report = Api["TimelineReport"];

/** `time` is empty where it is not known. */
export type Event =
  | { kind: "admission" | "discharge" | "visit"; time: string; encounter: Encounter }
  | { kind: "report"; time: string; report: Report };

/** As in the rates, an encounter whose setting is not given is a stay. */
export const isStay = ({ setting }: Encounter) => setting === "inpatient" || setting === "";

function eventsOfEncounter(encounter: Encounter): Event[] {
  const { admitted, discharged } = encounter;
  if (!isStay(encounter) || !admitted) {
    return [{ kind: "visit", time: admitted || discharged, encounter }];
  }
  const admission: Event = { kind: "admission", time: admitted, encounter };
  return discharged ? [admission, { kind: "discharge", time: discharged, encounter }] : [admission];
}

/** Those with a time in order, and apart from them those without. */
export function eventsOf({ encounters, reports }: Pick<Api["Timeline"], "encounters" | "reports">) {
  const scans = reports.map((report): Event => ({ kind: "report", time: report.time, report }));
  const scansOf = Map.groupBy(scans, (_, place) => reports[place]?.encounter_id);
  const events = encounters.flatMap((encounter) => {
    const own = scansOf.get(encounter.encounter_id) ?? [];
    scansOf.delete(encounter.encounter_id);
    return eventsOfEncounter(encounter).toSpliced(1, 0, ...own);
  });
  events.push(...Array.from(scansOf.values()).flat());
  return {
    dated: inOrder(events.filter(({ time }) => time)),
    undated: events.filter(({ time }) => !time),
  };
}

/** Goes by the clock on days whose events all have one, and on others keeps each stay together. */
function inOrder(events: Event[]): Event[] {
  const dayOf = ({ time }: Event) => time.slice(0, 10);
  const vague = new Set(events.filter(({ time }) => !timeOfDay(time)).map(dayOf));
  const keyOf = (event: Event) => (vague.has(dayOf(event)) ? dayOf(event) : event.time);
  return events.toSorted((a, b) => keyOf(a).localeCompare(keyOf(b)));
}

const isQuiet = (event: Event | undefined) =>
  event?.kind === "report" && event.report.label === "no_vte" && !event.report.review_reason;

const shortestFold = 4;

/** Each event alone, except that a long run of negative reports stays together. */
export function folded(events: readonly Event[]): Event[][] {
  const runs: Event[][] = [];
  for (const event of events) {
    const last = runs.at(-1);
    if (last && isQuiet(last[0]) && isQuiet(event)) last.push(event);
    else runs.push([event]);
  }
  return runs.flatMap((run) => (run.length < shortestFold ? run.map((event) => [event]) : [run]));
}
