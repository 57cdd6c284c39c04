// The episodes and the admissions behind the overview's figures. A row opens its patient.
import type { ComponentChildren } from "preact";

import { api, type Api, bodyOf } from "../api/client.ts";
import { usePaged } from "../app/paging.tsx";
import { link } from "../app/route.ts";
import { ClassName } from "../components/ClassName.tsx";
import { Empty } from "../components/states.tsx";
import { type Column, Table } from "../components/Table.tsx";
import { formatClock, formatDay } from "../design/clock.ts";
import { capitalised, countOf, formatCount } from "../design/format.ts";
import { codingTitles, originTitles, patientLink } from "../patient/terms.ts";
import { Choice, Filters, useFilter } from "./filters.tsx";
import { Section } from "./Section.tsx";

interface RowsProps<Row> {
  noun: string;
  path: string;
  list: { total: number; items: Row[] };
  columns: Column<Row>[];
  busy: boolean;
  pager: ComponentChildren;
}

function Rows<Row>({ noun, path, list, columns, busy, pager }: RowsProps<Row>) {
  if (list.total === 0) {
    return (
      <Empty icon="search" title={`No ${noun} matches`}>
        <a href={link(path)}>Show every {noun}</a>
      </Empty>
    );
  }
  return (
    <div class="card patient-rows" aria-busy={busy}>
      <div class="row">
        <strong role="status">{countOf(list.total, noun)}</strong>
      </div>
      <Table label={`${capitalised(noun)}s`} columns={columns} rows={list.items} />
      {pager}
    </div>
  );
}

const Under = ({ children }: { children: ComponentChildren }) => <p class="soft">{children}</p>;

function EpisodeClass({ row }: { row: Api["EpisodeRow"] }) {
  const facts = [
    row.side !== "none" && capitalised(row.side),
    countOf(row.reports, "report"),
    !row.counts && "Not in rates",
  ];
  return (
    <>
      <ClassName name={row.label} />{" "}
      {row.needs_review && <span class="badge caution">Needs review</span>}
      <Under>{facts.filter(Boolean).join(" · ")}</Under>
    </>
  );
}

const episodeColumns: Column<Api["EpisodeRow"]>[] = [
  {
    title: "Patient",
    cell: ({ patient, patient_id, report, report_id }) => (
      <a
        class="report-link"
        href={patient === null ? link(`archive/${String(report)}`) : patientLink(patient)}
      >
        {patient_id || `Report ${report_id}`}
      </a>
    ),
  },
  { title: "Onset", cell: ({ onset }) => (onset ? formatClock(onset) : <Under>Not known</Under>) },
  { title: "Class", kind: "fill", cell: (row) => <EpisodeClass row={row} /> },
  { title: "Origin", cell: ({ origin }) => originTitles[origin] },
  {
    title: "Put down to",
    cell: ({ ward, encounter_id }) => (
      <>
        <bdi class="ward-name">{ward}</bdi>
        <Under>{encounter_id}</Under>
      </>
    ),
  },
  {
    title: "Coding",
    cell: ({ coding }) => (
      <span class={`badge audit-status ${coding}`}>{codingTitles[coding]}</span>
    ),
  },
];

export function EpisodesPage() {
  const filter = useFilter("counts", "coding", "review");
  const { query, pager } = usePaged(
    "Pages of episodes",
    (page) => bodyOf(api.GET("/api/episodes", { params: { query: { ...filter, ...page } } })),
    [filter],
  );
  return (
    <Section
      title="Episodes"
      lead="Each clot once, however often it was scanned. The newest first."
      query={query}
      filter={filter}
      tables={{ episodes: "Episodes", patients: "Each patient’s first positive report" }}
    >
      {(list) => (
        <>
          <Filters choices={list.choices}>
            <Choice
              label="Coding"
              name="coding"
              titles={Object.entries({ "": "All", captured: "Has a VTE code", ...codingTitles })}
            />
            <Choice
              label="In rates"
              name="counts"
              titles={Object.entries({ "": "All", true: "Counted", false: "Left out" })}
            />
            <Choice
              label="Review"
              name="review"
              titles={Object.entries({ "": "All", true: "Needs review" })}
            />
          </Filters>
          <Rows
            noun="episode"
            path="episodes"
            {...{ list, pager }}
            columns={episodeColumns}
            busy={query.loading}
          />
        </>
      )}
    </Section>
  );
}

function StayCodes({ row: { has_codes, codes_label, codes_origin } }: { row: Api["StayRow"] }) {
  if (!codes_label) return <Under>{has_codes ? "No VTE" : "No codes yet"}</Under>;
  return (
    <>
      <ClassName name={codes_label} />
      <Under>{codes_origin && originTitles[codes_origin]}</Under>
    </>
  );
}

const stayColumns: Column<Api["StayRow"]>[] = [
  {
    title: "Patient",
    cell: ({ patient, patient_id }) => (
      <a class="report-link" href={patientLink(patient)}>
        {patient_id || "Not named"}
      </a>
    ),
  },
  { title: "Encounter", cell: ({ encounter_id }) => encounter_id },
  { title: "Admitted", cell: ({ admitted }) => formatClock(admitted) },
  {
    title: "Discharged",
    cell: ({ discharged }) => (discharged ? formatDay(discharged) : <Under>Not yet</Under>),
  },
  { title: "Ward", cell: ({ ward }) => <bdi class="ward-name">{ward}</bdi> },
  { title: "By codes alone", kind: "fill", cell: (row) => <StayCodes row={row} /> },
  { title: "Episodes by imaging", kind: "number", cell: ({ episodes }) => formatCount(episodes) },
];

const codeTitles = { "": "All", vte: "A VTE code", some: "Any code", none: "No codes yet" };

export function StaysPage() {
  const filter = useFilter("codes");
  const { query, pager } = usePaged(
    "Pages of admissions",
    (page) => bodyOf(api.GET("/api/stays", { params: { query: { ...filter, ...page } } })),
    [filter],
  );
  return (
    <Section
      title="Admissions"
      lead="Inpatient stays, the newest first. Their origin and class are what their codes say."
      query={query}
      filter={filter}
      tables={{ stays: "Admissions" }}
    >
      {(list) => (
        <>
          <Filters choices={list.choices}>
            <Choice label="Codes" name="codes" titles={Object.entries(codeTitles)} />
          </Filters>
          <Rows
            noun="admission"
            path="stays"
            {...{ list, pager }}
            columns={stayColumns}
            busy={query.loading}
          />
        </>
      )}
    </Section>
  );
}
