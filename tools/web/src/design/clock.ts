// Times on the hospital's own clock, such as "2025-01-06" or "2025-01-06 08:42". They have no zone,
// so they are held as UTC and never shifted.
import { countOf } from "./format.ts";

const day = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeZone: "UTC" });

/** Empty where only the day is known. */
export const timeOfDay = (time: string) => time.slice(11, 16);

export const dateOf = (time: string) =>
  new Date(`${time.slice(0, 10)}T${timeOfDay(time) || "00:00"}Z`);

/** Empty for an empty time. */
export const formatDay = (time: string) => time && day.format(dateOf(time));

/** "6 Jan 2025, 08:42", or the day alone. */
export const formatClock = (time: string) =>
  [formatDay(time), timeOfDay(time)].filter(Boolean).join(", ");

/** Midnights passed, which is how the length of a stay is counted. */
export const daysBetween = (from: string, to: string) =>
  (dateOf(to.slice(0, 10)).getTime() - dateOf(from.slice(0, 10)).getTime()) / 86_400_000;

export const hoursBetween = (from: string, to: string) =>
  (dateOf(to).getTime() - dateOf(from).getTime()) / 3_600_000;

/** In whole hours up to two days, and then in whole days. */
export function formatHours(hours: number): string {
  if (hours < 1) return "under 1 hour";
  return hours < 48 ? countOf(Math.floor(hours), "hour") : countOf(Math.floor(hours / 24), "day");
}
