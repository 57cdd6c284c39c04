// Who is at risk today: the patients in hospital, the highest risk first.
import "./watch.css";

import type { ComponentChildren } from "preact";

import { api, type Api, bodyOf } from "../api/client.ts";
import { useCatchingUp } from "../api/hooks.ts";
import { AppPage } from "../app/AppPage.tsx";
import { usePaged } from "../app/paging.tsx";
import { link } from "../app/route.ts";
import { saveFile } from "../archive/download.ts";
import { ExportButton } from "../archive/ExportButton.tsx";
import { Notice } from "../components/layout.tsx";
import { Empty, Loaded, Problem } from "../components/states.tsx";
import { formatClock } from "../design/clock.ts";
import { countOf, formatCount, formatPercent } from "../design/format.ts";
import { Filters, showTitles, useFilter } from "./filters.tsx";
import { MissingModels, NobodyInHospital, OutOfDate } from "./notices.tsx";
import { usePrinting } from "./printing.ts";
import { kindsOf, riskCaveat, type RiskKind } from "./risks.tsx";
import { WatchTable } from "./WatchTable.tsx";

function Key({ kinds }: { kinds: readonly RiskKind[] }) {
  const thresholds = kinds.map(
    ({ title, threshold }) => `${formatPercent(threshold)} for the ${title.toLowerCase()}`,
  );
  return (
    <div class="soft watch-key">
      <p>
        <strong>Not scored and stale do not mean a low risk.</strong> IMPROVE is a range where some
        of its items are not known; 2 or more is at risk.
      </p>
      {kinds.length > 0 && (
        <p>
          High is from the tick on each bar: {thresholds.join(", ")}. The bars are logarithmic. ▲
          raises a risk, and ▼ lowers it. {riskCaveat}
        </p>
      )}
    </div>
  );
}

interface RowsProps {
  list: Api["WatchList"];
  loading: boolean;
  pager: ComponentChildren;
}

function Rows({ list: { total, items, models }, loading, pager }: RowsProps) {
  const { ward, show = "all" } = useFilter();
  const kinds = kindsOf(models);
  if (total === 0) {
    return (
      <Empty icon="search" title="No patient is in this group">
        <a href={link("watch")}>Show everyone in hospital</a>
      </Empty>
    );
  }
  return (
    <div class="card watch-list" aria-busy={loading}>
      <p class="print-only">
        <strong>
          {showTitles[show]}, {ward ?? "all wards"}:
        </strong>{" "}
        {items.length < total && `${formatCount(items.length)} of `}
        {countOf(total, "patient")}.
      </p>
      {show === "silent" && (
        <p class="soft">
          These stays have no discharge, and no record for 30 days. Import their discharges.
        </p>
      )}
      <WatchTable rows={items} kinds={kinds} />
      {pager}
      <Key kinds={kinds} />
    </div>
  );
}

export function WatchPage() {
  const filter = useFilter();
  const { query, pager } = usePaged(
    "Pages of patients",
    (page) => bodyOf(api.GET("/api/watch", { params: { query: { ...filter, ...page } } })),
    [filter],
  );
  useCatchingUp(query);
  const printing = usePrinting(filter);

  const show = (list: Api["WatchList"]) => (
    <>
      {list.pending > 0 && (
        <Notice>The list is catching up: {countOf(list.pending, "change")} to go.</Notice>
      )}
      {list.as_of ? (
        <>
          <OutOfDate list={list} />
          <MissingModels models={list.models} />
          <Filters list={list} />
          <Rows list={printing.whole ?? list} loading={query.loading} pager={pager} />
        </>
      ) : (
        list.pending === 0 && <NobodyInHospital />
      )}
    </>
  );
  const controls = (
    <>
      <button type="button" onClick={printing.start}>
        Print
      </button>
      <ExportButton
        about="It has the patients of this group and ward, on all pages."
        download={async (format) => {
          const params = { query: { ...filter, format } };
          saveFile(
            `watch-list.${format}`,
            await bodyOf(api.GET("/api/watch/export", { params, parseAs: "blob" })),
          );
        }}
      />
    </>
  );
  const asOf = query.data?.as_of;
  return (
    <AppPage
      title="Watch list"
      lead={asOf && `Inpatients as of ${formatClock(asOf)}`}
      controls={!!query.data?.total && controls}
    >
      <Problem title="Not printed." message={printing.error} />
      <Loaded query={query}>{show}</Loaded>
    </AppPage>
  );
}
