// One line style for each strategy, the same in every panel and every report.
import type { Baseline, LineStyle } from "../charts/LearningCurves.tsx";
import { classScheme } from "../design/classes.ts";
import type { Average, Simulation } from "./data.ts";

const hues = new Map([
  ["auto", "blue"],
  ["random", "grey"],
  ["least-confidence", "vermilion"],
  ["margin", "green"],
  ["entropy", "purple"],
  ["length-words", "yellow"],
  ["word-similarity", "orange"],
  ["tfidf-similarity", "sky"],
]);

/** A combination is the dashed twin of its measure of uncertainty. */
export function strategyStyle(name: string): LineStyle {
  const plain = name.replace(/^similarity-/, "");
  const colour = `var(--class-${hues.get(plain) ?? "grey"})`;
  return plain === name ? { name, colour } : { name, colour, dash: "5 3" };
}

export function baselinesOf(data: Simulation, average: Average): Baseline[] {
  const colour = "var(--ink)";
  const always = {
    name: `Always “${classScheme([data.commonest])(data.commonest).title}”`,
    colour,
    dash: "2 4",
    value: data.always_commonest[average][0],
  };
  if (!data.reader) return [always];
  const value = data.reader[average][0];
  return [always, { name: "The reader, with no labels", colour, dash: "9 5", value }];
}
