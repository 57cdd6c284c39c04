// The questions that the overview answers at a glance, each with its figure.
import "../components/scores.css";

import type { ComponentChildren } from "preact";

import { countOf, formatCount, formatInterval, formatPercent } from "../design/format.ts";
import { listsOf, Opens } from "./links.tsx";
import { formatRate, intervalOf, type Rates, type Row } from "./terms.ts";

interface TileProps {
  question: string;
  href: string;
  /** Without one, `unit` says why. */
  value: string | undefined;
  unit: string;
  children?: ComponentChildren;
}

function Tile({ question, href, value, unit, children }: TileProps) {
  return (
    <div class="tile answer">
      <dt>{question}</dt>
      <dd>
        <p class="answer-figure">
          <Opens href={href}>
            {value && <strong>{value}</strong>} {unit}
          </Opens>
        </p>
        {children}
      </dd>
    </div>
  );
}

const counted = (count: number | null, noun: string) =>
  count === null
    ? { value: undefined, unit: "Hidden" }
    : { value: formatCount(count), unit: count === 1 ? noun : `${noun}s` };

const noAdmissions = { value: undefined, unit: "No admissions on record" };

function RateLine({ rate, href }: { rate: Row["rate"]; href: string }) {
  if (!rate) return null;
  return (
    <p>
      <Opens href={href}>
        <b>{formatRate(rate.value)}</b> per 1,000
      </Opens>{" "}
      <span class="soft answer-interval">{intervalOf(rate)}</span>
    </p>
  );
}

function Clots({ rates: { selection, total, origins } }: { rates: Rates }) {
  const lists = listsOf(selection);
  const outside = origins.find(({ name }) => name === "community")?.episodes;
  return (
    <Tile question="Who had a clot?" href={lists.episodes} {...counted(total.episodes, "episode")}>
      <RateLine rate={total.rate} href={lists.episodes} />
      {!!total.admissions && (
        <p class="soft">
          For <Opens href={lists.admissions}>{countOf(total.admissions, "admission")}</Opens>.{" "}
          {selection.origin === "admitted" && !!outside && (
            <>
              Not counted:{" "}
              <Opens href={listsOf(selection, { origin: "community" }).episodes}>
                {formatCount(outside)} in the community
              </Opens>
              .
            </>
          )}
        </p>
      )}
    </Tile>
  );
}

function Ours({ rates }: { rates: Rates }) {
  const { episodes, rate } = rates.acquired;
  const href = listsOf(rates.selection, { origin: "acquired" }).episodes;
  const figure = { ...counted(episodes, ""), ...(episodes !== null && { unit: "acquired here" }) };
  const isUnknown = rates.total.admissions === 0 && episodes === 0;
  return (
    <Tile question="Was it ours?" href={href} {...(isUnknown ? noAdmissions : figure)}>
      <RateLine rate={rate} href={href} />
      <p class="soft">
        Over {countOf(rates.onset_hours, "hour")} into a stay, or within{" "}
        {countOf(rates.discharge_days, "day")} of one.
      </p>
    </Tile>
  );
}

function Coded({ rates: { selection, total } }: { rates: Rates }) {
  const withCoding = (coding: string) => listsOf(selection, { coding }).episodes;
  const { coded = 0, of = 0, share } = total.capture ?? {};
  if (!share) {
    const unit = total.capture ? "No episode has code data" : "Hidden";
    return (
      <Tile
        question="Was it coded?"
        href={withCoding("no_code_data")}
        value={undefined}
        unit={unit}
      />
    );
  }
  return (
    <Tile
      question="Was it coded?"
      href={withCoding("captured")}
      value={formatPercent(share.value)}
      unit="coded"
    >
      <p>
        <Opens href={withCoding("missed")}>
          <b>{formatCount(of - coded)}</b> missed
        </Opens>
      </p>
      <p class="soft">
        Of {countOf(of, "episode")} with code data. Interval{" "}
        <span class="answer-interval">
          {formatInterval([share.low, share.high], formatPercent)}
        </span>
        .
      </p>
    </Tile>
  );
}

const codeCaveats: Record<Row["codes"], string> = {
  complete: "With a VTE code, whatever the imaging.",
  partial: "With a VTE code, among those coded so far.",
  missing: "Too few admissions have codes to give a rate.",
  incomparable: "Codes cannot tell this origin.",
};

function CodesAlone({ rates: { selection, total } }: { rates: Rates }) {
  const href = listsOf(selection).byCodes;
  const figure = total.admissions === 0 ? noAdmissions : counted(total.by_codes, "admission");
  return (
    <Tile question="By codes alone" href={href} {...figure}>
      <RateLine rate={total.codes_rate} href={href} />
      <p class="soft">{codeCaveats[total.codes]}</p>
    </Tile>
  );
}

export function Headline({ rates }: { rates: Rates }) {
  return (
    <dl class="tiles">
      <Clots rates={rates} />
      <Ours rates={rates} />
      <Coded rates={rates} />
      <CodesAlone rates={rates} />
    </dl>
  );
}
