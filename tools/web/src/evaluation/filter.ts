// Which errors the list shows.
import type { Cell } from "../charts/ConfusionMatrix.tsx";
import type { Mistake } from "./data.ts";

/** An unset label or prediction stands for any. */
export interface ErrorFilter extends Partial<Cell> {
  search: string;
  page: number;
}

export const noFilter: ErrorFilter = { search: "", page: 0 };

/** So that a search finds words in any letter case, and across the report's line breaks. */
function fold(text: string): string {
  return text.normalize().toLowerCase().replace(/\s+/g, " ");
}

/** Prepares the errors once, for any number of filters. */
export function errorFinder(errors: readonly Mistake[]): (filter: ErrorFilter) => Mistake[] {
  let folded: string[] | undefined;
  const holds = (place: number, phrase: string) => {
    folded ??= errors.map((one) => fold(`${one.report_id} ${one.text ?? one.evidence ?? ""}`));
    return folded[place]?.includes(phrase);
  };
  return ({ label, predicted, search }) => {
    const phrase = fold(search).trim();
    return errors.filter(
      (error, place) =>
        (label === undefined || error.label === label) &&
        (predicted === undefined || error.predicted === predicted) &&
        (phrase === "" || holds(place, phrase)),
    );
  };
}
