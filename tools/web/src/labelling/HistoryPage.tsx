// The user's own answers, each a step from being changed.
import { api, type Api, bodyOf } from "../api/client.ts";
import { useAction } from "../api/hooks.ts";
import { AppPage } from "../app/AppPage.tsx";
import { usePaged } from "../app/paging.tsx";
import { link } from "../app/route.ts";
import { ReportLink, reportLink } from "../archive/rows.tsx";
import { Empty, Loaded, Problem } from "../components/states.tsx";
import { type Column, Table } from "../components/Table.tsx";
import { formatTime } from "../design/format.ts";
import { EntryClass, EntryRemarks, undoEntry } from "./entries.tsx";

export function HistoryPage() {
  const { query, pager } = usePaged("Pages of answers", (page) =>
    bodyOf(api.GET("/api/labels", { params: { query: page } })),
  );
  const undoing = useAction();
  const columns: Column<Api["Entry"]>[] = [
    {
      title: "Report",
      cell: ({ report, report_id, time }) => (
        <ReportLink id={report} report_id={report_id} facts={formatTime(time)} />
      ),
    },
    { title: "Your answer", cell: (entry) => <EntryClass entry={entry} /> },
    {
      title: "Text and remarks",
      kind: "fill",
      cell: (entry) => (
        <>
          <p class="soft two-lines">{entry.snippet}</p>
          <EntryRemarks entry={entry} />
        </>
      ),
    },
    {
      title: "Change",
      kind: "controls",
      cell: (entry) =>
        entry.current && (
          <div class="row">
            <a
              class="button quiet"
              href={reportLink(entry.report)}
              aria-label={`Edit ${entry.report_id}`}
            >
              Edit
            </a>
            <button
              type="button"
              class="quiet"
              aria-label={`Undo ${entry.report_id}`}
              onClick={() => undoing.run(() => undoEntry(entry).then(query.reload))}
            >
              Undo
            </button>
          </div>
        ),
    },
  ];
  return (
    <AppPage title="History" lead="Your answers, the newest first.">
      <Problem title="Not undone." message={undoing.error} />
      <Loaded query={query}>
        {({ total, items }) =>
          total === 0 ? (
            <Empty icon="clock" title="You have not labelled anything yet">
              <p>Your answers will be listed here, and you can change any of them.</p>
              <a class="button primary" href={link("label")}>
                Start labelling
              </a>
            </Empty>
          ) : (
            <div class="card">
              <Table label="Answers" columns={columns} rows={items} keyOf={({ id }) => id} />
              {pager}
            </div>
          )
        }
      </Loaded>
    </AppPage>
  );
}
