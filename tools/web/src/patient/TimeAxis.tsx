// Stays, reports and episodes drawn in lanes over one axis of time.
import * as Plot from "@observablehq/plot";
import { useMemo } from "preact/hooks";

import type { Api } from "../api/client.ts";
import { Chart } from "../charts/Chart.tsx";
import { timeScale } from "../charts/timeScale.ts";
import { ClassName, unreadTitle } from "../components/ClassName.tsx";
import { classScheme } from "../design/classes.ts";
import { dateOf, formatClock, formatDay } from "../design/clock.ts";
import { countOf } from "../design/format.ts";
import { isStay } from "./events.ts";
import { originTitles } from "./terms.ts";

const styleOf = classScheme([]);
const day = 86_400_000;

interface Mark {
  lane: "Stays" | "Visits" | "Reports" | "Episodes";
  from: Date;
  to: Date;
  colour: string;
  title: string;
  /** The one that a click leads to. */
  report?: number;
  faint?: boolean;
}

/** A stay without a discharge runs to `latest`. */
function marksOf({ encounters, reports, episodes }: Api["Timeline"], latest: string): Mark[] {
  const times = new Map(reports.map(({ id, time }) => [id, time]));
  const span = (from: string, to: string) => ({ from: dateOf(from), to: dateOf(to || from) });
  return [
    ...encounters
      .filter(({ admitted }) => admitted)
      .map((one): Mark => {
        const { admitted, discharged, ward } = one;
        const days = `${formatDay(admitted)} to ${discharged ? formatDay(discharged) : "now"}`;
        return {
          lane: isStay(one) ? "Stays" : "Visits",
          ...span(admitted, isStay(one) ? discharged || latest : admitted),
          colour: isStay(one) ? "var(--right)" : "var(--line-strong)",
          title: isStay(one) ? `Stay ${ward}\n${days}` : `Visit\n${formatDay(admitted)}`,
        };
      }),
    ...reports
      .filter(({ time }) => time)
      .map(({ id, time, label, modality }): Mark => {
        const style = label ? styleOf(label) : { title: unreadTitle, colour: "var(--surface)" };
        return {
          lane: "Reports",
          ...span(time, time),
          colour: style.colour,
          title: `${style.title}\n${modality} ${formatClock(time)}`,
          report: id,
          faint: label === "no_vte",
        };
      }),
    ...episodes
      .filter(({ onset }) => onset)
      .map(({ onset, label, origin, reports: ids }): Mark => {
        const lastSeen = ids.map((id) => times.get(id)).findLast(Boolean) ?? onset;
        return {
          lane: "Episodes",
          ...span(onset, lastSeen),
          colour: styleOf(label).colour,
          title: `${styleOf(label).title}\n${originTitles[origin]}\nFrom ${formatClock(onset)}`,
          report: ids[0],
        };
      }),
  ];
}

function axisPlot(marks: Mark[]): Plot.PlotOptions {
  const lanes = ["Stays", "Visits", "Reports", "Episodes"].filter((name) =>
    marks.some(({ lane }) => lane === name),
  );
  const first = Math.min(...marks.map(({ from }) => from.getTime()));
  const last = Math.max(...marks.map(({ to }) => to.getTime()));
  const margin = Math.max((last - first) * 0.03, (4 * day - (last - first)) / 2);
  const dots = marks.filter(({ lane }) => lane === "Reports");
  const dot = { x: "from", y: "lane", fill: "colour" };
  return {
    height: 44 + 34 * lanes.length,
    marginTop: 4,
    marginLeft: 68,
    marginRight: 16,
    marginBottom: 40,
    x: { ...timeScale, domain: [first - margin, last + margin], grid: true },
    y: { type: "point", domain: lanes, label: null, tickSize: 0 },
    color: { type: "identity" },
    marks: [
      Plot.ruleY(lanes, { stroke: "var(--line)" }),
      // Round ends keep a day's stay in sight on an axis of years.
      Plot.ruleY(
        marks.filter(({ lane }) => lane !== "Reports"),
        {
          x1: "from",
          x2: "to",
          y: "lane",
          stroke: "colour",
          strokeWidth: 12,
          strokeLinecap: "round",
        },
      ),
      Plot.dot(
        dots.filter(({ faint }) => faint),
        { ...dot, r: 3.5 },
      ),
      Plot.dot(
        dots.filter(({ faint }) => !faint),
        { ...dot, r: 6, stroke: "var(--ink)", strokeWidth: 1 },
      ),
      Plot.tip(
        marks,
        Plot.pointer({
          x1: "from",
          x2: "to",
          y: "lane",
          title: "title",
          fontSize: 12,
          lineHeight: 1.3,
        }),
      ),
    ],
  };
}

const reach = 12; // Pixels.

function reportNear({ target, clientX }: MouseEvent, marks: Mark[]): number | undefined {
  const chart = (target as Element).closest<SVGSVGElement & Plot.Plot>(".chart svg");
  if (!chart) return undefined;
  const x = clientX - chart.getBoundingClientRect().left;
  const near = marks
    .map(({ report, from }) => ({ report, away: Math.abs(chart.scale("x")?.apply(from) - x) }))
    .filter(({ report, away }) => report && away <= reach);
  return near.sort((a, b) => a.away - b.away)[0]?.report;
}

interface Props {
  timeline: Api["Timeline"];
  /** The time of the patient's last record. */
  latest: string;
  onChoose: (report: number) => void;
}

export function TimeAxis({ timeline, latest, onChoose }: Props) {
  const marks = useMemo(() => marksOf(timeline, latest), [timeline, latest]);
  const options = useMemo(() => axisPlot(marks), [marks]);
  const { encounters, reports, episodes } = timeline;
  const label = [
    countOf(encounters.length, "encounter"),
    countOf(reports.length, "report"),
    `${countOf(episodes.length, "episode")} over time. The list below has each.`,
  ].join(", ");
  const classes = new Set([...reports, ...episodes].map(({ label }) => label));
  const choose = (event: MouseEvent) => {
    const report = reportNear(event, marks);
    if (report) onChoose(report);
  };
  return (
    // Left to Plot, a press would pin the tip in place.
    <div
      class="card time-axis"
      onClick={choose}
      onPointerDownCapture={(event) => event.stopPropagation()}
    >
      <Chart label={label} options={options} />
      <p class="row soft">
        {Array.from(classes, (name) => (
          <ClassName key={name} name={name} />
        ))}
      </p>
    </div>
  );
}
