// What the overview and its two lists share: the tabs, the export, and catching up with changes.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";

import { api, bodyOf } from "../api/client.ts";
import { type Query, useCatchingUp } from "../api/hooks.ts";
import type { operations } from "../api/schema.d.ts";
import { AppPage } from "../app/AppPage.tsx";
import { link, useRoute } from "../app/route.ts";
import { exportFormats, saveFile } from "../archive/download.ts";
import { Dialog } from "../components/Dialog.tsx";
import { Field, type FieldReader, Form, Select } from "../components/forms.tsx";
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

function ExportDialog({ tables, filter, onClose }: ExportProps & { onClose: () => void }) {
  const download = async (field: FieldReader) => {
    const query = { ...filter, table: field("table"), format: field("format") } as Export;
    const call = api.GET("/api/overview/export", { params: { query }, parseAs: "blob" });
    saveFile(`${query.table}.${field("format")}`, await bodyOf(call));
    onClose();
  };
  return (
    <Dialog title="Export" onClose={onClose}>
      <p>
        The file has all that the filters let through.{" "}
        {tables.rates
          ? "It names no patient, but small counts are not hidden."
          : "It holds patient IDs and dates."}{" "}
        The export is logged.
      </p>
      <Form submit="Download" onSubmit={download}>
        <Field label="Table">
          <Select name="table" titles={tables} />
        </Field>
        <Field label="Format">
          <Select name="format" titles={exportFormats} />
        </Field>
      </Form>
    </Dialog>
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
  const [exporting, setExporting] = useState(false);
  useCatchingUp(query);

  const [open = "overview"] = path;
  return (
    <AppPage
      title={title}
      lead={lead}
      controls={
        <button type="button" class="screen-only" onClick={() => setExporting(true)}>
          Export…
        </button>
      }
    >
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
      {exporting && <ExportDialog {...offer} onClose={() => setExporting(false)} />}
    </AppPage>
  );
}
