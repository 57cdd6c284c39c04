// All that the overview and the HTML file of totals share, in its order.
import "./overview.css";

import type { ComponentChildren } from "preact";

import { Columns, Notice } from "../components/layout.tsx";
import { countOf } from "../design/format.ts";
import { Headline } from "./Headline.tsx";
import { MonthlyCard } from "./MonthlyCard.tsx";
import { Classes, Months, Origins, Wards } from "./tables.tsx";
import type { Rates } from "./terms.ts";

/** `children` are cards, which stand side by side under the chart. */
export function Figures({ rates, children }: { rates: Rates; children: ComponentChildren }) {
  const unread = rates.months.filter(
    ({ coverage, admissions }) => coverage === "no_reports" && admissions !== 0,
  );
  return (
    <>
      {unread.length > 0 && (
        <Notice>
          This period has {countOf(unread.length, "month")} with admissions and no reports, so its
          rates by imaging are too low.
        </Notice>
      )}
      <Headline rates={rates} />
      <MonthlyCard rates={rates} />
      <Columns>{children}</Columns>
      <Origins rates={rates} />
      <Classes rates={rates} />
      <Wards rates={rates} />
      <Months rates={rates} />
    </>
  );
}
