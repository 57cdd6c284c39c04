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

/** Where only the day is known, an admission opens it and a discharge closes it. */
const usualTimes = { admission: "00:00", visit: "00:00", report: "23:59", discharge: "24:00" };

function orderOf(event: Event, discharges: ReadonlyMap<string, string>): string {
  const day = event.time.slice(0, 10);
  const own = `${day} ${timeOfDay(event.time) || usualTimes[event.kind]}`;
  if (event.kind !== "report") return `${own} ${event.kind === "discharge" ? "3" : "1"}`;
  // A report of the last day of its stay, with no time of day, still comes before the discharge.
  const end = discharges.get(event.report.encounter_id) ?? "";
  const isLastDay = !timeOfDay(event.time) && end.startsWith(day) && timeOfDay(end);
  return `${isLastDay ? `${day} ${timeOfDay(end)}` : own} 2`;
}

/** Those with a time in order, and apart from them those without. */
export function eventsOf({ encounters, reports }: Pick<Api["Timeline"], "encounters" | "reports">) {
  const discharges = new Map(encounters.map((one) => [one.encounter_id, one.discharged]));
  const events = [
    ...encounters.flatMap(eventsOfEncounter),
    ...reports.map((report): Event => ({ kind: "report", time: report.time, report })),
  ];
  const dated = events
    .filter(({ time }) => time)
    .map((event) => ({ event, order: orderOf(event, discharges) }))
    .sort((a, b) => Number(a.order > b.order) - Number(a.order < b.order))
    .map(({ event }) => event);
  return { dated, undated: events.filter(({ time }) => !time) };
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
