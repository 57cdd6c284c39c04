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

export function formatInterval([low, high]: Interval): string {
  return `${formatScore(low)}–${formatScore(high)}`;
}

/** One of the program's own names, such as "acute_on_chronic", as words. */
export function words(name: string): string {
  return name.replaceAll("_", " ");
}
