// Which cases the worklist holds. The choice is part of the route, and goes along to each case.
import type { Api } from "../api/client.ts";
import { link, setParameters, useRoute } from "../app/route.ts";
import { Field, Options } from "../components/forms.tsx";
import { classTitle } from "../design/classes.ts";
import { formatMonth } from "../design/format.ts";
import { labels } from "../labelling/guide.ts";
import { outcomeTitles, statuses, statusTerms } from "./terms.ts";

export interface Filter {
  status?: Api["AuditStatus"] | "any";
  outcome?: Api["Outcome"] | "any";
  class?: Api["Label"];
  month?: string;
}

export function useFilter(): Filter {
  const { status, outcome, class: label, month } = useRoute().parameters;
  return { status, outcome, class: label, month } as Filter;
}

/** As the API takes it. By default, what is waiting for a look. */
export function queryOf({ status, outcome, ...rest }: Filter) {
  return {
    ...rest,
    status: status === "any" ? undefined : (status ?? ("needs_look" as const)),
    outcome: outcome === "any" ? undefined : (outcome ?? ("open" as const)),
  };
}

export const listLink = (filter: Filter) => link("audit", { ...filter });

export const caseLink = (id: number, filter: Filter) => link(`audit/${String(id)}`, { ...filter });

export function Filters({ months }: { months: string[] }) {
  const filter = useFilter();
  const { open, ...decided } = outcomeTitles;
  const titled = <Value extends string>(values: Value[], title: (value: Value) => string) =>
    Object.fromEntries(values.map((value) => [value, title(value)]));
  const choice = (label: string, name: keyof Filter, titles: Record<string, string>) => (
    <Field label={label}>
      <select
        value={filter[name] ?? ""}
        onChange={({ currentTarget }) => setParameters({ [name]: currentTarget.value, page: "" })}
      >
        <Options titles={titles} />
      </select>
    </Field>
  );
  return (
    <div class="fields audit-filters" role="search">
      {choice("Status", "status", {
        "": "Needs a look",
        ...titled(statuses, (status) => statusTerms[status].title),
        any: "Any",
      })}
      {choice("Decision", "outcome", { "": open, ...decided, any: "Any" })}
      {choice("Class", "class", {
        "": "Any",
        ...titled([...labels], classTitle),
      })}
      {choice("Month", "month", { "": "Any", ...titled(months, formatMonth) })}
    </div>
  );
}
