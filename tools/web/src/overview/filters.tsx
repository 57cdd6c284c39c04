// What the overview and its lists are narrowed to. The choice is part of the route.
import type { ComponentChildren } from "preact";

import type { Api } from "../api/client.ts";
import type { operations } from "../api/schema.d.ts";
import { type Parameters, setParameters, useRoute } from "../app/route.ts";
import { Field, Options } from "../components/forms.tsx";
import { classTitle } from "../design/classes.ts";
import { formatMonth } from "../design/format.ts";
import { labels } from "../labelling/guide.ts";
import { originsTitles, wardTitle } from "./terms.ts";

export type Filter = Omit<
  operations["exportSurveillance"]["parameters"]["query"],
  "table" | "format"
>;

const selectionNames = ["from", "to", "origin", "class", "ward"] as const;

/** The server refuses a value that it does not know, so the address is taken as it is. */
export function useFilter(...more: (keyof Filter)[]): Filter {
  const { parameters } = useRoute();
  return Object.fromEntries([...selectionNames, ...more].map((name) => [name, parameters[name]]));
}

interface ChoiceProps {
  label: string;
  name: keyof Filter;
  /** In the order of the list. */
  titles: readonly (readonly [value: string, title: string])[];
  /** What applies while the address has no value. */
  usual?: string;
  /** Other parameters that must change with it. */
  along?: (value: string) => Parameters;
}

export function Choice({ label, name, titles, usual = "", along }: ChoiceProps) {
  const chosen = useRoute().parameters[name] ?? usual;
  const options = new Map(titles);
  if (!options.has(chosen)) options.set(chosen, chosen);
  return (
    <Field label={label}>
      <select
        value={chosen}
        onChange={({ currentTarget: { value } }) =>
          setParameters({ [name]: value, ...along?.(value), page: "" })
        }
      >
        {[...options].map(([value, title]) => (
          <Options key={value} titles={{ [value]: title }} />
        ))}
      </select>
    </Field>
  );
}

const mostMonths = 2400;

/** The latest first. */
function monthsOf({ first_month, last_month }: Api["RateChoices"]) {
  const months: [string, string][] = [];
  for (const day = new Date(last_month); months.length < mostMonths;) {
    const month = day.toISOString().slice(0, 7);
    if (month < first_month) break;
    months.push([month, formatMonth(month)]);
    day.setUTCMonth(day.getUTCMonth() - 1);
  }
  return months;
}

interface Props {
  choices: Api["RateChoices"];
  /** The overview always has a period and an origin. A list need not. */
  usual?: Api["RateSelection"];
  children?: ComponentChildren;
}

export function Filters({ choices, usual, children }: Props) {
  const { from = usual?.from, to = usual?.to } = useFilter();
  const open = (title: string) => (usual ? [] : [["", title] as const]);
  const months = monthsOf(choices);
  return (
    <div class="fields rate-filters screen-only" role="search">
      <Choice
        label="From"
        name="from"
        usual={usual?.from}
        titles={[...open("The start"), ...months]}
        along={(month) => ({ to: to && month > to ? month : to })}
      />
      <Choice
        label="To"
        name="to"
        usual={usual?.to}
        titles={[...open("The end"), ...months]}
        along={(month) => ({ from: from && month && month < from ? month : from })}
      />
      <Choice
        label="Origin"
        name="origin"
        usual={usual?.origin}
        titles={[...open("All"), ...Object.entries(originsTitles)]}
      />
      <Choice
        label="Class"
        name="class"
        titles={[
          ["", "All"],
          ...labels.filter((one) => one !== "no_vte").map((one) => [one, classTitle(one)] as const),
        ]}
      />
      <Choice
        label="Ward"
        name="ward"
        titles={[["", "All"], ...choices.wards.map((ward) => [ward, wardTitle(ward)] as const)]}
      />
      {children}
    </div>
  );
}
