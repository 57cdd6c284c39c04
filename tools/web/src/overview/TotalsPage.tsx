// The HTML file of `surveil`: the overview's totals, with no patient and nothing to open.
import { Card, Notice, Page } from "../components/layout.tsx";
import { classTitle } from "../design/classes.ts";
import { countOf } from "../design/format.ts";
import { CaptureCard } from "./CaptureCard.tsx";
import { Figures } from "./Figures.tsx";
import { originsTitles, periodOf, type Rates, wardTitle } from "./terms.ts";

export interface Totals {
  kind: "surveillance";
  invented: boolean;
  smallest_cell: number;
  rates: Rates;
}

function Method({ data: { rates, smallest_cell } }: { data: Totals }) {
  const counts = (kind: string, counted: boolean) =>
    `${kind} ${counted ? "count" : "are left out"}`;
  return (
    <Card title="How to read this">
      <ul class="method">
        <li>
          An episode is a clot that imaging shows, with its follow-up scans up to{" "}
          {countOf(rates.episode_days, "day")} apart. {counts("Chronic clots", rates.count_chronic)}
          , and {counts("superficial ones", rates.count_superficial)}.
        </li>
        <li>
          A program read the reports, and its mistakes are in these figures unless a person has
          corrected them.
        </li>
        <li>
          Rates are per 1,000 inpatient admissions, with exact 95% intervals. By chance alone, at
          most 1 month in 370 lies outside the control limits.
        </li>
        {smallest_cell > 1 && (
          <li>
            A count under {smallest_cell} of a month, origin, class or ward is hidden, unless it is
            0. So is any other from which it could be subtracted.
          </li>
        )}
      </ul>
    </Card>
  );
}

export function TotalsPage({ data }: { data: Totals }) {
  const { selection } = data.rates;
  const facts = [
    ["Period", periodOf(selection)],
    ["Origin", originsTitles[selection.origin]],
    ["Class", selection.class ? classTitle(selection.class) : "All"],
    ["Ward", selection.ward ? wardTitle(selection.ward) : "All"],
  ] as const;
  return (
    <Page title={`VTE surveillance${data.invented ? " (invented data)" : ""}`} facts={facts}>
      {data.invented && (
        <Notice>
          <strong>All data here is invented.</strong> It is from the demo: no patient is real, and
          no figure shows how accurate Clotscan is.
        </Notice>
      )}
      <Figures rates={data.rates}>
        <CaptureCard rates={data.rates} />
        <Method data={data} />
      </Figures>
    </Page>
  );
}
