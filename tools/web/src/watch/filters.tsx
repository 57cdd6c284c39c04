// Which patients the watch list holds, and in what order. The choice is part of the route.
import type { Api } from "../api/client.ts";
import type { components } from "../api/schema.d.ts";
import { link, setParameters, useRoute } from "../app/route.ts";
import { Options } from "../components/forms.tsx";
import { Tabs } from "../components/Tabs.tsx";
import { formatCount } from "../design/format.ts";
import { kindsOf } from "./risks.tsx";

export interface Filter {
  ward?: string;
  show?: components["parameters"]["watch_show"];
  sort?: components["parameters"]["watch_sort"];
}

export function useFilter(): Filter {
  const { ward, show, sort } = useRoute().parameters;
  return { ward, show, sort } as Filter;
}

export const showTitles: Record<NonNullable<Filter["show"]>, string> = {
  all: "In hospital",
  high: "High risk",
  not_scored: "Not scored",
  clot: "With a clot",
  silent: "Never discharged",
};

const otherOrders = {
  improve: "IMPROVE",
  data_age: "Oldest data",
  admitted: "Latest admission",
  ward: "Ward",
};

export function Filters({ list: { counts, wards, models } }: { list: Api["WatchList"] }) {
  const filter = useFilter();
  const { ward = "", show = "all", sort = "risk_12h" } = filter;
  const tabs = (Object.keys(showTitles) as (keyof typeof showTitles)[])
    .filter((tab) => tab !== "silent" || counts.silent > 0 || show === tab)
    .map((tab) => ({
      title: showTitles[tab],
      count: formatCount(counts[tab]),
      href: link("watch", { ...filter, show: tab === "all" ? undefined : tab }),
      open: tab === show,
    }));
  const risks = Object.fromEntries(kindsOf(models).map(({ key, title }) => [key, title]));
  const orders: Record<string, string> = { ...risks, ...otherOrders };
  const choice = (label: string, name: string, value: string, titles: Record<string, string>) => (
    <label class="row">
      <span class="soft">{label}</span>
      <select
        value={value}
        onChange={({ currentTarget }) => setParameters({ [name]: currentTarget.value, page: "" })}
      >
        <Options titles={titles} />
      </select>
    </label>
  );
  // A ward that has emptied since the address was made still shows as the one chosen.
  const named = [...wards, ward].filter(Boolean).map((name) => [name, name] as const);
  return (
    <div class="watch-filters screen-only">
      <Tabs label="Groups of patients" tabs={tabs} />
      <div class="row" role="search">
        {choice("Ward", "ward", ward, { "": "All wards", ...Object.fromEntries(named) })}
        {choice("Sort by", "sort", sort, sort in orders ? orders : { [sort]: "Risk", ...orders })}
      </div>
    </div>
  );
}
