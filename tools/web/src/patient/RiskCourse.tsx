// The 12- and 24-hour risks through one stay.
import * as Plot from "@observablehq/plot";
import { useMemo } from "preact/hooks";

import type { Api } from "../api/client.ts";
import { Chart } from "../charts/Chart.tsx";
import { timeScale } from "../charts/timeScale.ts";
import { dateOf, formatClock } from "../design/clock.ts";
import { formatPercent } from "../design/format.ts";
import type { RiskKind } from "../watch/risks.tsx";

type Point = Api["RiskPoint"];

const horizons = [
  { key: "risk_24h", colour: "var(--line-strong)" },
  { key: "risk_12h", colour: "var(--accent)" },
] as const;

interface Props {
  course: Point[];
  kinds: readonly RiskKind[];
}

const linesOf = (kinds: readonly RiskKind[]) =>
  horizons.flatMap((horizon) =>
    kinds.filter(({ key }) => key === horizon.key).map((kind) => ({ ...kind, ...horizon })),
  );

function coursePlot({ course, kinds }: Props): Plot.PlotOptions {
  const lines = linesOf(kinds);
  const x = ({ time }: Point) => dateOf(time);
  const describe = (point: Point) =>
    lines.map(({ key, title }) => {
      const value = point[key];
      return `${title}: ${value === null ? "not scored" : formatPercent(value)}`;
    });
  return {
    height: 170,
    marginTop: 10,
    marginLeft: 44,
    marginBottom: 38,
    x: timeScale,
    y: { zero: true, nice: true, ticks: 4, tickFormat: "%", grid: true, label: null },
    marks: [
      // An hour without a score leaves a gap.
      lines.map(({ key, colour: stroke, threshold }) => [
        Plot.ruleY([threshold], { stroke, strokeDasharray: "3 3" }),
        Plot.line(course, { x, y: key, stroke, strokeWidth: 2 }),
      ]),
      Plot.ruleX(course, Plot.pointerX({ x })),
      Plot.tip(
        course,
        Plot.pointerX({
          x,
          title: (point: Point) => [formatClock(point.time), ...describe(point)].join("\n"),
          fontSize: 12,
          lineHeight: 1.3,
        }),
      ),
    ],
  };
}

export function RiskCourse({ course, kinds }: Props) {
  const options = useMemo(() => coursePlot({ course, kinds }), [course]);
  const lines = linesOf(kinds).toReversed();
  const peaks = lines.flatMap(({ key, title }) => {
    const values = course.flatMap((point) => point[key] ?? []);
    return values.length > 0 ? `${title} at most ${formatPercent(Math.max(...values))}` : [];
  });
  if (peaks.length === 0) return null;
  return (
    <div class="risk-course">
      <Chart label={`The course of risk: ${peaks.join(", ")}`} options={options} />
      <p class="row soft">
        {lines.map(({ title, colour }) => (
          <span key={title} class="line-key" style={{ "--colour": colour }}>
            {title}
          </span>
        ))}
        <span class="line-key dashed">High from here</span>
      </p>
    </div>
  );
}
