// The monthly rates as a control chart, whose points open their rows.
import "./MonthlyCard.css";

import { useContext, useMemo, useState } from "preact/hooks";

import { Chart } from "../charts/Chart.tsx";
import { Card } from "../components/layout.tsx";
import { countOf, formatMonth } from "../design/format.ts";
import { box, controlChart, drawnCodes, topOf } from "./controlChart.ts";
import { HasRows, inMonth, listsOf, Opens } from "./links.tsx";
import {
  codeNotes,
  coverageNotes,
  formatRate,
  intervalOf,
  type Month,
  type Rates,
  signalNotes,
} from "./terms.ts";

function imagingLines({ episodes, admissions, rate, coverage, signal }: Month): string[] {
  if (episodes === null || admissions === null) return ["Hidden"];
  return [
    `${countOf(episodes, "episode")}, ${countOf(admissions, "admission")}`,
    rate ? `${formatRate(rate.value)} per 1,000 (${intervalOf(rate)})` : "No rate",
    coverageNotes[coverage] + signalNotes[signal],
  ];
}

const codesLines = ({ by_codes, codes_rate, codes }: Month) => [
  codes_rate && by_codes !== null
    ? `Codes alone: ${countOf(by_codes, "admission")}, ${formatRate(codes_rate.value)} per 1,000`
    : "",
  codeNotes[codes],
];

const steps: Record<string, number> = {
  ArrowLeft: -1,
  ArrowRight: 1,
  Home: -Infinity,
  End: Infinity,
};

/** A column for each month lies over the drawing. Tab stops once, and the arrow keys do the rest. */
function Points({ rates }: { rates: Rates }) {
  const { months, selection } = rates;
  const hasRows = useContext(HasRows);
  const [chosen, setChosen] = useState(Infinity);
  const stop = Math.min(chosen, months.length - 1);
  const top = topOf(rates);
  const drawn = drawnCodes(rates);

  const move = (event: KeyboardEvent & { currentTarget: HTMLElement }) => {
    const step = steps[event.key];
    if (step === undefined && !["ArrowUp", "ArrowDown"].includes(event.key)) return;
    event.preventDefault();
    const place = Math.min(Math.max(stop + (step ?? 0), 0), months.length - 1);
    const links = event.currentTarget.children[place]?.querySelectorAll("a");
    links?.[event.key === "ArrowDown" ? 1 : 0]?.focus();
  };
  const inset = [box.marginTop, box.marginRight, box.marginBottom, box.marginLeft];
  return (
    <ol
      class="month-points screen-only"
      style={{ inset: inset.map((length) => `${String(length)}px`).join(" ") }}
      aria-label="Months of the chart"
      aria-hidden={!hasRows}
      onKeyDown={move}
    >
      {months.map((month, place) => {
        const lists = listsOf(selection, inMonth(month.name));
        const byCodes = drawn[place];
        const title = formatMonth(month.name);
        const named = (lines: string[]) => `${title}: ${lines.filter(Boolean).join(". ")}`;
        return (
          <li key={month.name} onFocusIn={() => setChosen(place)}>
            {hasRows && (
              <a
                href={lists.episodes}
                aria-label={named(imagingLines(month))}
                tabIndex={place === stop ? 0 : -1}
              />
            )}
            {hasRows && byCodes !== undefined && (
              <a
                class="codes-point"
                href={lists.byCodes}
                aria-label={named(codesLines(month))}
                tabIndex={-1}
                style={{ bottom: `${String(Math.min(byCodes / top, 1) * 100)}%` }}
              />
            )}
            <div class={`month-tip ${place < months.length / 2 ? "after" : "before"}`} aria-hidden>
              <b>{title}</b>
              {[...imagingLines(month), ...codesLines(month)].map((line, key) => (
                <p key={key}>{line}</p>
              ))}
            </div>
          </li>
        );
      })}
    </ol>
  );
}

const mostNamed = 6;

function Verdict({ rates: { months, centre, selection } }: { rates: Rates }) {
  if (centre === null) return <>Control limits need two complete months with admissions.</>;
  const outside = months.filter(({ signal }) => signal !== "none");
  const anyHidden = months.some(({ episodes, limits }) => episodes === null && limits);
  if (outside.length === 0) {
    return <>Every complete month {anyHidden && "that is shown "}is within the control limits.</>;
  }
  return (
    <>
      <strong class="signal">{countOf(outside.length, "month")} outside the control limits:</strong>{" "}
      {outside.slice(-mostNamed).map(({ name, signal }, place) => (
        <span key={name}>
          {place > 0 && ", "}
          <Opens href={listsOf(selection, inMonth(name)).episodes}>{formatMonth(name)}</Opens> (
          {signal})
        </span>
      ))}
      {outside.length > mostNamed && ", and earlier ones"}.
    </>
  );
}

function Legend({ rates: { months, centre } }: { rates: Rates }) {
  const isOpen = (month: Month) => month.coverage !== "complete" || month.codes === "partial";
  return (
    <ul class="rate-legend soft">
      <li class="imaging">Imaging, with its 95% interval</li>
      {months.some(({ codes_rate }) => codes_rate) && <li class="codes">Codes alone</li>}
      {centre !== null && <li class="limits">Control limits, around {formatRate(centre)}</li>}
      {months.some(isOpen) && <li class="open">Not complete, so not judged</li>}
      {months.some(({ episodes, admissions }) => episodes === null || admissions === null) && (
        <li>* Hidden</li>
      )}
    </ul>
  );
}

export function MonthlyCard({ rates }: { rates: Rates }) {
  const options = useMemo(() => (width: number) => controlChart(rates, width), [rates]);
  const hasRates = rates.total.admissions !== 0;
  const hidden = rates.months.filter(({ episodes }) => episodes === null).length;
  const note = (
    <>
      {hasRates ? <Verdict rates={rates} /> : "Without admissions there are no rates."}
      {hidden > 0 && ` Not drawn, as hidden: ${countOf(hidden, "month")} with episodes.`}
    </>
  );
  const title = hasRates ? "Rate by month" : "Episodes by month";
  return (
    <Card title={title} note={note}>
      <div class="control-chart">
        <Chart label={`${title}. The table of months has the same figures.`} options={options} />
        <Points rates={rates} />
      </div>
      {hasRates && <Legend rates={rates} />}
    </Card>
  );
}
