// The cases that a filter lets through, the most pressing first.
import { api, type Api, bodyOf } from "../api/client.ts";
import { usePaged } from "../app/paging.tsx";
import { ClassName } from "../components/ClassName.tsx";
import { Empty, Loaded } from "../components/states.tsx";
import { type Column, Table } from "../components/Table.tsx";
import { countOf } from "../design/format.ts";
import { Shortcut } from "../labelling/Shortcut.tsx";
import { caseLink, type Filter, Filters, listLink, queryOf, useFilter } from "./filters.tsx";
import { caseName, Codes, Evidence, OutcomeBadge, StatusBadge } from "./parts.tsx";

const columnsOf = (filter: Filter): Column<Api["AuditCase"]>[] => [
  {
    title: "Encounter",
    cell: (one) => (
      <div class="audit-subject">
        <a class="report-link" href={caseLink(one.id, filter)}>
          {caseName(one)}
        </a>
        <StatusBadge status={one.status} />
        <OutcomeBadge one={one} />
      </div>
    ),
  },
  {
    title: "Imaging",
    kind: "fill",
    cell: (one) => (
      <>
        {one.report_id && <ClassName name={one.label} />}
        <Evidence one={one} />
        {one.status !== "unsupported" && <p class="soft two-lines">{one.reasons.join(" ")}</p>}
      </>
    ),
  },
  { title: "Suggested", cell: ({ suggested }) => <Codes codes={suggested} /> },
  { title: "Recorded", cell: ({ recorded }) => <Codes codes={recorded} brief /> },
];

function NoCases({ filtered }: { filtered: boolean }) {
  const everything = <a href={listLink({ status: "any", outcome: "any" })}>Show every case</a>;
  return filtered ? (
    <Empty icon="search" title="No case matches">
      {everything}
    </Empty>
  ) : (
    <Empty icon="tick" title="Nothing is waiting">
      <p>New cases come with the next import. A decided one comes back only on new evidence.</p>
      {everything}
    </Empty>
  );
}

export function Worklist({ totals }: { totals: Api["AuditTotals"] }) {
  const filter = useFilter();
  const { query, pager } = usePaged(
    "Pages of cases",
    (page) =>
      bodyOf(api.GET("/api/audit/cases", { params: { query: { ...queryOf(filter), ...page } } })),
    [filter, totals.pending > 0],
  );
  const unjoined = totals.summary.statuses.unjoined ?? 0;
  return (
    <>
      <Filters months={totals.months} />
      {unjoined > 0 && filter.status !== "unjoined" && (
        <p class="soft">
          <a href={listLink({ status: "unjoined", outcome: "any" })}>
            {countOf(unjoined, "report")}
          </a>{" "}
          could not be joined to an encounter.
        </p>
      )}
      <Loaded query={query}>
        {({ total, items, items: [first] }) =>
          first ? (
            <div class="card audit-list" aria-busy={query.loading}>
              <div class="row audit-spread">
                <strong role="status">{countOf(total, "case")}</strong>
                <Shortcut
                  name="Enter"
                  class="primary"
                  waiting={query.loading}
                  onPress={() => location.assign(caseLink(first.id, filter))}
                >
                  Start with the first
                </Shortcut>
              </div>
              <Table
                label="Cases"
                columns={columnsOf(filter)}
                rows={items}
                keyOf={({ id }) => id}
              />
              {pager}
            </div>
          ) : (
            <NoCases filtered={Object.values(filter).some(Boolean)} />
          )
        }
      </Loaded>
    </>
  );
}
