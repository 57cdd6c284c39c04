// A stay's risks, as both the watch list and the patient's page show them.
import "./risks.css";

import type { Api } from "../api/client.ts";
import { featureTitle, featureValue } from "../design/features.ts";
import { formatPercent } from "../design/format.ts";

export const riskKinds = [
  { key: "risk_12h", title: "12-hour risk", recipe: "warning", part: "12h" },
  { key: "risk_24h", title: "24-hour risk", recipe: "warning", part: "24h" },
  { key: "blood", title: "Blood-count risk", recipe: "blood", part: "" },
] as const;

export type RiskKind = (typeof riskKinds)[number] & { threshold: number };

/** The risks that the workspace has a model for. */
export function kindsOf(models: readonly Api["WatchModel"][]): RiskKind[] {
  return riskKinds.flatMap((kind) => {
    const parts = models.find(({ recipe }) => recipe === kind.recipe)?.thresholds;
    const found = parts?.find(({ part }) => part === kind.part);
    return found ? [{ ...kind, threshold: found.threshold }] : [];
  });
}

/** A ward measures every patient at least once a day. */
export const freshHours = 24;

export const riskCaveat =
  "The 12- and 24-hour risks rank patients, and are not the chance of a clot in those hours. " +
  "They support a clinician’s judgement, and do not replace it.";

export const NotScored = () => <span class="badge not-scored">Not scored</span>;

const tickAt = 100 / 3;

/** Thresholds differ and are often near 1%, so a third of a bar is ten times the odds. */
function barLength(risk: number, threshold: number): number {
  const odds = (chance: number) => Math.log10(chance / (1 - chance));
  return Math.min(Math.max(tickAt * (1 + odds(risk) - odds(threshold)) || 0, 4), 100);
}

/** The value, over a bar on which a tick marks the threshold. */
export function Risk({ forecast, kind }: { forecast: Api["Forecast"]; kind: RiskKind }) {
  const { value, high } = forecast;
  if (value === null) return <NotScored />;
  const at = (percent: number) => `${String(percent)}%`;
  return (
    <div class={high ? "risk high" : "risk"}>
      <p>
        <span>{formatPercent(value)}</span> {high && <strong>High</strong>}
      </p>
      <svg aria-hidden="true">
        <rect class="track" y="3" width="100%" height="4" rx="2" />
        <rect class="level" y="3" width={at(barLength(value, kind.threshold))} height="4" rx="2" />
        <line x1={at(tickAt)} x2={at(tickAt)} y2="100%" />
      </svg>
    </div>
  );
}

export function Reasons({ reasons }: Pick<Api["Forecast"], "reasons">) {
  return (
    <ul class="reasons">
      {reasons.map((reason) => (
        <li key={reason.name} class={reason.push > 0 ? "up" : "down"}>
          <span role="img" aria-label={reason.push > 0 ? "Raises it:" : "Lowers it:"}>
            {reason.push > 0 ? "▲" : "▼"}
          </span>
          <span>
            {featureTitle(reason.name)} <span class="soft nowrap">{featureValue(reason)}</span>
          </span>
        </li>
      ))}
    </ul>
  );
}

const improveTitles: Record<Api["ImproveItem"]["item"], string> = {
  age: "age over 60",
  previous_vte: "previous VTE",
  thrombophilia: "thrombophilia",
  leg_paralysis: "leg paralysis",
  active_cancer: "active cancer",
  immobile_7_days: "immobile for 7 days",
  icu_stay: "intensive care",
};

/** The items that hold or, with null, those that are not known. */
export const improveItems = ({ items }: Api["Improve"], state: true | null) =>
  items
    .filter(({ holds }) => holds === state)
    .map(({ item }) => improveTitles[item])
    .join(", ");

/** An unknown item is not a zero, so the score is a range. */
export function ImproveScore({ improve: { low, high, at_risk } }: { improve: Api["Improve"] }) {
  return (
    <div class={at_risk ? "risk high" : "risk"}>
      <p>
        <span>
          {low}
          {high > low && <span class="soft"> to {high}</span>}
        </span>{" "}
        {at_risk && <strong>At risk</strong>}
      </p>
    </div>
  );
}
