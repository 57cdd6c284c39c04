// Numbers and names as people read them.

export type Interval = readonly [low: number, high: number];

const whole = new Intl.NumberFormat("en");

export function formatCount(count: number): string {
  return whole.format(count);
}

/** "1 report", "2,400 reports". */
export function countOf(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** Three decimals. Only a perfect score reads 1.000. */
export function formatScore(score: number): string {
  return (score < 1 ? Math.min(score, 0.999) : score).toFixed(3);
}

/** For a number of any size: three digits, or all of a longer whole part. */
export function formatNumber(value: number): string {
  const digits = { minimumSignificantDigits: 3, maximumSignificantDigits: 3 };
  return Math.abs(value) < 1000
    ? value.toLocaleString("en", digits)
    : formatCount(Math.round(value));
}

/** One decimal. Only none reads 0.0%, and only all 100.0%. */
export function formatPercent(share: number): string {
  const shown = share > 0 && share < 1 ? Math.min(Math.max(share, 0.001), 0.999) : share;
  return `${(shown * 100).toFixed(1)}%`;
}

export function formatInterval([low, high]: Interval, format = formatScore): string {
  return `${format(low)}${low < 0 ? " to " : "–"}${format(high)}`;
}

const moment = new Intl.DateTimeFormat("en-GB", { dateStyle: "medium", timeStyle: "short" });

/** An ISO time in the reader's own time zone, such as "4 Jan 2027, 14:05". */
export function formatTime(time: string): string {
  return moment.format(new Date(time));
}

const month = new Intl.DateTimeFormat("en-GB", { month: "long", year: "numeric", timeZone: "UTC" });

/** "2025-01" as "January 2025". */
export function formatMonth(text: string): string {
  return month.format(new Date(text));
}

/** One of the program's own names, such as "acute_on_chronic", as words. */
export function words(name: string): string {
  return name.replaceAll("_", " ");
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
