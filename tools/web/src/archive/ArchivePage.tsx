// Finds reports by words, class, flag and date.
import "./ArchivePage.css";

import { api, type Api, bodyOf } from "../api/client.ts";
import { AppPage, NoReports } from "../app/AppPage.tsx";
import { usePaged } from "../app/paging.tsx";
import { type Parameters, setParameters, useRoute } from "../app/route.ts";
import { useSession } from "../app/session.ts";
import { Field, Options } from "../components/forms.tsx";
import { Empty, Loaded } from "../components/states.tsx";
import { type Column, Table } from "../components/Table.tsx";
import { classTitle } from "../design/classes.ts";
import { countOf } from "../design/format.ts";
import { labels } from "../labelling/guide.ts";
import { ExportArchive } from "./ExportArchive.tsx";
import { ReportPage } from "./ReportPage.tsx";
import { reportColumns, RowClass } from "./rows.tsx";

const classTitles = Object.fromEntries(labels.map((label) => [label, classTitle(label)]));

const flagTitles = {
  flagged: "Flagged by a person",
  review: "Model asks for review",
  labelled: "Labelled",
  unlabelled: "Not labelled",
};

const columns: Column<Api["ReportRow"]>[] = [
  ...reportColumns((row: Api["ReportRow"]) => row),
  { title: "Class", cell: (row) => <RowClass row={row} /> },
];

const noFilter = { words: "", class: "", flag: "", from: "", to: "", page: "" };

/** Words are searched on Enter, and not as they are typed, because each search is logged. */
function Filters({ parameters }: { parameters: Parameters }) {
  const apply = (event: Event & { currentTarget: HTMLFormElement }) => {
    event.preventDefault();
    setParameters({
      ...noFilter,
      ...(Object.fromEntries(new FormData(event.currentTarget)) as Parameters),
    });
  };
  const bind = (name: string) => ({ name, value: parameters[name] ?? "" });
  return (
    <form class="card filters" role="search" onSubmit={apply} onChange={apply}>
      <div class="filter-words">
        <Field label="Words">
          <input
            type="search"
            placeholder='popliteal "filling defect"'
            autocomplete="off"
            spellcheck={false}
            {...bind("words")}
          />
        </Field>
        <button class="primary">Search</button>
      </div>
      <div class="fields">
        <Field label="Class">
          <select {...bind("class")}>
            <Options titles={{ "": "Any", ...classTitles }} />
          </select>
        </Field>
        <Field label="Status">
          <select {...bind("flag")}>
            <Options titles={{ "": "Any", ...flagTitles }} />
          </select>
        </Field>
        <Field label="From">
          <input type="date" max="9999-12-31" {...bind("from")} />
        </Field>
        <Field label="To">
          <input type="date" max="9999-12-31" {...bind("to")} />
        </Field>
      </div>
    </form>
  );
}

function Results({ parameters }: { parameters: Parameters }) {
  const filter = {
    q: parameters.words || undefined,
    class: labels.find((label) => label === parameters.class),
    flag: parameters.flag as keyof typeof flagTitles | undefined,
    from: parameters.from,
    to: parameters.to,
  };
  const { query, pager } = usePaged(
    "Pages of reports",
    (page) => bodyOf(api.GET("/api/reports", { params: { query: { ...filter, ...page } } })),
    [filter],
  );
  const filtered = Object.values(filter).some(Boolean);
  const clear = filtered && (
    <button type="button" class="quiet" onClick={() => setParameters(noFilter)}>
      Clear the search
    </button>
  );
  const none = (
    <Empty icon="search" title="No report matches">
      <p>Every word must occur. Try fewer words, or fewer filters.</p>
      {clear}
    </Empty>
  );
  return (
    <Loaded query={query}>
      {({ total, items }) => {
        if (total === 0) return filtered || query.loading ? none : <NoReports />;
        return (
          <div class="card" aria-busy={query.loading}>
            <div class="row">
              <strong role="status">{countOf(total, "report")}</strong>
              {clear}
            </div>
            <Table label="Reports" columns={columns} rows={items} />
            {pager}
          </div>
        );
      }}
    </Loaded>
  );
}

export function ArchivePage() {
  const { path, parameters } = useRoute();
  const { may } = useSession();
  if (path[1]) return <ReportPage key={path[1]} id={Number(path[1])} />;
  return (
    <AppPage
      title="Archive"
      lead="Every report, with a person’s label or else the model’s class."
      controls={may("coder") && <ExportArchive />}
    >
      <Filters parameters={parameters} />
      <Results parameters={parameters} />
    </AppPage>
  );
}
