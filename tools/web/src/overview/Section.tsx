// What the overview and its two lists share: the tabs, the export, and catching up with changes.
import type { ComponentChildren } from "preact";

import { api, bodyOf } from "../api/client.ts";
import { type Query, useCatchingUp } from "../api/hooks.ts";
import type { operations } from "../api/schema.d.ts";
import { AppPage } from "../app/AppPage.tsx";
import { link, useRoute } from "../app/route.ts";
import { saveFile } from "../archive/download.ts";
import { ExportButton } from "../archive/ExportButton.tsx";
import { Notice } from "../components/layout.tsx";
import { Loaded } from "../components/states.tsx";
import { Tabs } from "../components/Tabs.tsx";
import { countOf } from "../design/format.ts";
import type { Filter } from "./filters.tsx";

type Export = operations["exportSurveillance"]["parameters"]["query"];

interface ExportProps {
  /** The titles of those that the page offers. */
  tables: Partial<Record<Export["table"], string>>;
  filter: Filter;
}

function ExportTables({ tables, filter }: ExportProps) {
  return (
    <ExportButton
      about="It has all that the filters let through."
      totals={"rates" in tables}
      tables={tables}
      download={async (format, field) => {
        const query = { ...filter, table: field("table"), format } as Export;
        const call = api.GET("/api/overview/export", { params: { query }, parseAs: "blob" });
        saveFile(`${query.table}.${format}`, await bodyOf(call));
      }}
    />
  );
}

const tabs = { overview: "Rates", episodes: "Episodes", stays: "Admissions" };

interface Props<Data> extends ExportProps {
  title: string;
  lead: ComponentChildren;
  query: Query<Data>;
  children: (data: Data) => ComponentChildren;
}

export function Section<Data extends { pending: number }>(props: Props<Data>) {
  const { title, lead, query, children, ...offer } = props;
  const { path, parameters } = useRoute();
  const { from, to, ward } = parameters;
  useCatchingUp(query);

  const [open = "overview"] = path;
  return (
    <AppPage title={title} lead={lead} controls={<ExportTables {...offer} />}>
      <Tabs
        label="Overview"
        tabs={Object.entries(tabs).map(([tab, name]) => ({
          title: name,
          href: link(tab, { from, to, ward }),
          open: tab === open,
        }))}
      />
      {!!query.data?.pending && (
        <Notice>
          These figures are catching up: {countOf(query.data.pending, "change")} to go.
        </Notice>
      )}
      <Loaded query={query}>{children}</Loaded>
      {query.error && <a href={link(open)}>Clear the filters</a>}
    </AppPage>
  );
}
