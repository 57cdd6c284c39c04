// An axis of times on the hospital's clock, with dates and hours written as on the rest of a page.
import type { ScaleOptions } from "@observablehq/plot";

import { formatDay, timeOfDay } from "../design/clock.ts";

/** The day under an hour, or the year under a day, wherever it changes. */
function formatTick(tick: Date, place: number, ticks: readonly Date[]): string {
  const hasHours = ticks.some((one) => one.getUTCHours() + one.getUTCMinutes() > 0);
  const linesOf = (date: Date) => {
    const time = date.toISOString();
    const [day, month, year] = formatDay(time).split(" ");
    const named = [day, month].join(" ");
    return hasHours ? [timeOfDay(time), named] : [named, year];
  };
  const [first = "", second] = linesOf(tick);
  const before = ticks[place - 1];
  return before && linesOf(before)[1] === second ? first : [first, second].join("\n");
}

export const timeScale: ScaleOptions = {
  type: "utc",
  label: null,
  tickSpacing: 95,
  // Plot passes all of the ticks too, which its types leave out.
  tickFormat: formatTick as ScaleOptions["tickFormat"],
};
