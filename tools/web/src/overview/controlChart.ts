// The drawing of the monthly rates: a u-chart, with the rate by codes beside it.
import * as Plot from "@observablehq/plot";

import type { Month, Rates } from "./terms.ts";

/** In pixels. The links that lie over the drawing keep to the same box. */
export const box = { height: 300, marginTop: 24, marginRight: 8, marginBottom: 38, marginLeft: 40 };

const imaging = "var(--accent)";
const codes = "var(--codes)";
const alarm = "var(--danger-ink)";

const isComplete = ({ coverage }: Month) => coverage === "complete";

/** A month without reports would be drawn at zero, as if nobody had had a clot. */
const imagingOf = (month: Month) => (month.coverage === "no_reports" ? null : month.rate);

/** The rates by codes that are drawn. Months that coding has yet to reach would look like a fall. */
export function drawnCodes({ months }: Rates): (number | undefined)[] {
  const last = months.findLastIndex(({ codes, codes_rate }) => codes === "complete" && codes_rate);
  return months.map(({ codes_rate }, at) =>
    last < 0 || at <= last ? codes_rate?.value : undefined,
  );
}

/** The top of the axis. A few admissions in an unfinished month must not flatten the rest. */
export function topOf({ months }: Rates): number {
  const highest = (some: Month[], of: (month: Month) => (number | undefined)[]) =>
    Math.max(0, ...some.flatMap(of).map((value) => value ?? 0));
  const reach = (month: Month) => [
    imagingOf(month)?.high,
    month.limits?.[1],
    month.codes_rate?.value,
  ];
  const settled = highest(months.filter(isComplete), reach) || highest(months, reach) || 1;
  const values = highest(months, ({ rate, codes_rate }) => [rate?.value, codes_rate?.value]);
  return 1.04 * Math.max(settled, Math.min(values, 1.5 * settled));
}

const shortMonth = new Intl.DateTimeFormat("en", { month: "short", timeZone: "UTC" });

function monthAxis(months: Month[], width: number) {
  const room = Math.max((width - box.marginLeft) / 38, 1);
  const step = [1, 2, 3, 6, 12, 24, 60, 120, 240].find((n) => months.length / n <= room) ?? 600;
  const dates = months.map(({ name }) => new Date(name));
  const ticks = dates.flatMap((date, place) =>
    (date.getUTCFullYear() * 12 + date.getUTCMonth()) % step === 0 ? [place] : [],
  );
  const tickFormat = (place: number) => {
    const date = dates[place] ?? new Date(0);
    const year = String(date.getUTCFullYear());
    if (step >= 12) return year;
    const opensYear = date.getUTCMonth() === 0 || place === ticks[0];
    return shortMonth.format(date) + (opensYear ? `\n${year}` : "");
  };
  return { domain: [-0.5, months.length - 0.5], ticks, tickFormat, tickSize: 0, tickPadding: 8 };
}

function rateMarks(rates: Rates, width: number): Plot.Markish {
  const { months, centre } = rates;
  const x = (_: Month, place: number) => place;
  const across = { x1: (_: Month, at: number) => at - 0.5, x2: (_: Month, at: number) => at + 0.5 };
  const r = Math.min(Math.max(width / months.length / 5, 1), 4);
  const limit = (side: number) => (month: Month) => month.limits?.[side];
  const isCoded = (month: Month) => month.codes === "complete" && isComplete(month);
  const colour = ({ signal }: Month) => (signal === "none" ? imaging : alarm);
  return [
    Plot.rect(months, { ...across, y1: limit(0), y2: limit(1), fill: "var(--accent-soft)" }),
    Plot.gridY({ ticks: 5 }),
    Plot.ruleY(months, { ...across, y: limit(1), stroke: "var(--right)" }),
    Plot.ruleY([centre], { stroke: "var(--ink-soft)", strokeDasharray: "2 3" }),
    Plot.line(months, {
      x,
      y: (month: Month) => (isCoded(month) ? month.codes_rate?.value : undefined),
      stroke: codes,
      strokeDasharray: "5 3",
    }),
    Plot.dot(months, {
      x,
      y: drawnCodes(rates),
      symbol: "square",
      r: r * 0.85,
      stroke: codes,
      fill: (month: Month) => (isCoded(month) ? codes : "var(--surface)"),
    }),
    Plot.ruleX(months, {
      x,
      y1: (month: Month) => imagingOf(month)?.low,
      y2: (month: Month) => imagingOf(month)?.high,
      stroke: colour,
      strokeOpacity: 0.45,
      strokeWidth: r / 2.5,
    }),
    Plot.line(months, {
      x,
      y: (month: Month) => (isComplete(month) ? month.rate?.value : undefined),
      stroke: imaging,
      strokeWidth: 2,
    }),
    Plot.dot(months, {
      x,
      y: (month: Month) => imagingOf(month)?.value,
      r,
      stroke: colour,
      fill: (month: Month) => (isComplete(month) ? colour(month) : "var(--surface)"),
    }),
    Plot.dot(months, {
      x,
      y: (month: Month) => (month.signal === "none" ? undefined : month.rate?.value),
      r: r + 4,
      stroke: alarm,
    }),
    Plot.text(months, {
      x,
      y: 0,
      dy: -8,
      text: (month: Month) => (month.episodes === null || month.admissions === null ? "*" : ""),
    }),
  ];
}

/** Without any admissions there are no rates, so it shows the number of episodes. */
export function controlChart(rates: Rates, width: number): Plot.PlotOptions {
  const axis = { ticks: 5, tickSize: 0, labelArrow: false };
  const frame = { ...box, x: { ...monthAxis(rates.months, width), label: null } };
  if (rates.total.admissions === 0) {
    const most = Math.max(5, ...rates.months.map(({ episodes }) => episodes ?? 0));
    const bars = Plot.rectY(rates.months, {
      x1: (_: Month, place: number) => place - 0.35,
      x2: (_: Month, place: number) => place + 0.35,
      y: "episodes",
      fill: imaging,
      fillOpacity: (month: Month) => (isComplete(month) ? 1 : 0.4),
    });
    const y = { ...axis, label: "Episodes", domain: [0, most], grid: true };
    return { ...frame, y, opacity: { type: "identity" }, marks: [bars] };
  }
  return {
    ...frame,
    y: { ...axis, label: "Per 1,000 admissions", domain: [0, topOf(rates)], clamp: true },
    marks: [rateMarks(rates, width)],
  };
}
