// Rates by origin, class, ward and month. Every figure opens its rows.
import type { ComponentChildren } from "preact";

import type { Api } from "../api/client.ts";
import type { Parameters } from "../app/route.ts";
import { ClassName } from "../components/ClassName.tsx";
import { Card } from "../components/layout.tsx";
import { type Column, Table } from "../components/Table.tsx";
import { classTitle } from "../design/classes.ts";
import { countOf, formatMonth, formatPercent } from "../design/format.ts";
import { Count, inMonth, listsOf, Opens } from "./links.tsx";
import {
  codeNotes,
  coverageNotes,
  formatRate,
  intervalOf,
  type Month,
  originsTitles,
  type Rates,
  type Row,
  signalNotes,
  wardTitle,
} from "./terms.ts";

/** Imaging as a bar with its interval, and codes as a thin one under it. */
function Bars({ row: { rate, codes_rate }, top }: { row: Row; top: number }) {
  if (!rate) return null;
  const at = (value: number) => `${String(Math.min(value / top, 1) * 100)}%`;
  return (
    <svg class="rate-bars" aria-hidden="true">
      <rect class="imaging" width={at(rate.value)} height="10" rx="2" />
      <line x1={at(rate.low)} x2={at(rate.high)} y1="5" y2="5" />
      {codes_rate && <rect class="codes" y="12" width={at(codes_rate.value)} height="3" />}
    </svg>
  );
}

interface Grouping {
  title: string;
  titleOf: (name: string) => string;
  cell?: (name: string) => ComponentChildren;
  part: (name: string) => Parameters;
}

function columnsOf(rates: Rates, rows: Row[], { title, titleOf, cell, part }: Grouping) {
  const lists = (row: Row, more = {}) => listsOf(rates.selection, { ...part(row.name), ...more });
  const of = (what: string, row: Row) => `${what}, ${titleOf(row.name)}`;
  // A ward with a handful of admissions has an interval that would shrink every other bar.
  const reach = ({ rate, codes_rate }: Row) =>
    Math.max(Math.min(rate?.high ?? 0, 1.5 * (rate?.value ?? 0)), codes_rate?.value ?? 0);
  const top = Math.max(...rows.map(reach)) || 1;
  const number = (name: string, figure: Column<Row>["cell"]): Column<Row> => ({
    title: name,
    kind: "number",
    cell: figure,
  });
  return {
    name: { title, cell: ({ name }) => (cell ?? titleOf)(name) },
    admissions: number("Admissions", (row) => (
      <Count value={row.admissions} href={lists(row).admissions} of={of("admissions", row)} />
    )),
    episodes: number("Episodes", (row) => (
      <Count value={row.episodes} href={lists(row).episodes} of={of("episodes", row)} />
    )),
    rate: number("Per 1,000", (row) =>
      row.rate ? (
        <>
          <Opens href={lists(row).episodes} of={of("per 1,000", row)}>
            <b>{formatRate(row.rate.value)}</b>
          </Opens>{" "}
          <span class="soft rate-interval">{intervalOf(row.rate)}</span>
        </>
      ) : (
        row.admissions === 0 && <span class="soft">No admissions</span>
      ),
    ),
    bars: {
      title: "Imaging, over codes",
      kind: "fill",
      cell: (row) => <Bars row={row} top={top} />,
    },
    codes: number("Codes alone", (row) =>
      row.codes_rate ? (
        <Opens href={lists(row).byCodes} of={of("per 1,000 by codes", row)}>
          {formatRate(row.codes_rate.value)}
        </Opens>
      ) : (
        <span class="soft">
          {row.codes === "missing" ? (
            <Opens href={lists(row).withoutCodes}>{codeNotes.missing}</Opens>
          ) : (
            (row.codes === "incomparable" && codeNotes.incomparable) ||
            (row.by_codes === null && "Hidden")
          )}
        </span>
      ),
    ),
    capture: number(
      "Coded",
      (row) =>
        row.capture?.share && (
          <Opens href={lists(row, { coding: "captured" }).episodes} of={of("coded", row)}>
            {formatPercent(row.capture.share.value)}
          </Opens>
        ),
    ),
  } satisfies Record<string, Column<Row>>;
}

interface BreakdownProps extends Grouping {
  rates: Rates;
  rows: Row[];
  note: ComponentChildren;
  ownAdmissions?: boolean;
}

function Breakdown({ rates, rows, note, ownAdmissions, ...grouping }: BreakdownProps) {
  if (rows.length === 0) return null;
  const { name, admissions, episodes, rate, bars, codes, capture } = columnsOf(
    rates,
    rows,
    grouping,
  );
  const columns = [
    name,
    ...(ownAdmissions ? [admissions] : []),
    episodes,
    ...(rates.total.admissions === 0 ? [] : [rate, bars, codes]),
    ...(rows.some((row) => row.capture?.share) ? [capture] : []),
  ];
  const title = `By ${grouping.title.toLowerCase()}`;
  return (
    <Card title={title} note={note}>
      <div class="breakdown">
        <Table label={title} columns={columns} rows={rows} />
      </div>
    </Card>
  );
}

const originOrder = Object.keys(originsTitles);

export function Origins({ rates }: { rates: Rates }) {
  const leftOut = listsOf(rates.selection, { origin: "any", counts: "false" }).episodes;
  return (
    <Breakdown
      rates={rates}
      rows={rates.origins.toSorted(
        (a, b) => originOrder.indexOf(a.name) - originOrder.indexOf(b.name),
      )}
      title="Origin"
      titleOf={(name) => originsTitles[name as Api["Origin"]]}
      part={(origin) => ({ origin })}
      note={
        <>
          Of every origin, whichever is chosen.{" "}
          {!!rates.left_out && (
            <>
              Left out of all rates, as chronic, superficial or not placed:{" "}
              <Opens href={leftOut}>{countOf(rates.left_out, "episode")}</Opens>.
            </>
          )}
        </>
      }
    />
  );
}

export function Classes({ rates }: { rates: Rates }) {
  return (
    <Breakdown
      rates={rates}
      rows={rates.classes}
      title="Class"
      titleOf={classTitle}
      cell={(name) => <ClassName name={name} />}
      part={(name) => ({ class: name })}
      note="Each episode has one class, from all of its reports."
    />
  );
}

export function Wards({ rates }: { rates: Rates }) {
  if (rates.wards.every(({ name }) => name === "(none)")) return null;
  return (
    <Breakdown
      rates={rates}
      rows={rates.wards.toSorted((a, b) => (b.rate?.value ?? -1) - (a.rate?.value ?? -1))}
      title="Ward"
      titleOf={wardTitle}
      cell={(name) => <bdi class="ward-name">{wardTitle(name)}</bdi>}
      part={(ward) => ({ ward })}
      ownAdmissions
      note="By the ward of the stay that an episode is put down to. Wards differ in their patients’ risk, and no rate is adjusted for it."
    />
  );
}

function MonthNotes({ month, rates }: { month: Month; rates: Rates }) {
  return (
    <span class="month-notes">
      {month.signal !== "none" && <strong class="signal">{signalNotes[month.signal]}</strong>}
      <span class="soft">{coverageNotes[month.coverage]}</span>
      {month.codes === "partial" && (
        <span class="soft">
          <Opens href={listsOf(rates.selection, inMonth(month.name)).withoutCodes}>
            {codeNotes.partial}
          </Opens>
        </span>
      )}
    </span>
  );
}

export function Months({ rates }: { rates: Rates }) {
  const rows = rates.months.toReversed();
  const grouping = { title: "Month", titleOf: formatMonth, part: inMonth };
  const { name, admissions, episodes, rate, codes, capture } = columnsOf(rates, rows, grouping);
  const columns: Column<Month>[] = [
    name,
    admissions,
    episodes,
    rate,
    {
      title: "Limits",
      kind: "number",
      cell: ({ limits }) => <span class="soft">{limits?.map(formatRate).join("–")}</span>,
    },
    { title: "Note", kind: "fill", cell: (month) => <MonthNotes month={month} rates={rates} /> },
    codes,
    ...(rows.some((row) => row.capture?.share) ? [capture] : []),
  ];
  return (
    <Card title="By month" note="Episodes by their onset, and admissions by the day they began.">
      <div class="breakdown">
        <Table label="By month" columns={columns} rows={rows} />
      </div>
    </Card>
  );
}
