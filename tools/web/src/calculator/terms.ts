// A risk model's names and numbers as the calculator shows them.
import type { Api } from "../api/client.ts";
import { formatNumber, formatPercent } from "../design/format.ts";

/** "12h" as "12 hours ahead", and "from_24h" as "24 hours after admission". */
export function horizonOf(part: string): string {
  return part
    .replace(/^from_(\d+)h$/, "$1 hours after admission")
    .replace(/^(\d+)h$/, "$1 hours ahead");
}

/** Such a part learnt from one moment of each stay. */
export const looksAhead = (part: Api["RiskPart"]) => /^\d+h$/.test(part.name);

export const isRisk = (part: Api["RiskPart"]) => part.threshold !== null;

export const formatPrediction = (part: Api["RiskPart"], value: number) =>
  isRisk(part) ? formatPercent(value) : formatNumber(value);

/** With its sign. A risk's is in percentage points. */
export function formatPush(part: Api["RiskPart"], push: number): string {
  const size = isRisk(part) ? (100 * Math.abs(push)).toFixed(1) : formatNumber(Math.abs(push));
  return `${push < 0 ? "−" : "+"}${size}`;
}

/** An end of a training range. It has no commas, since people copy its form. */
export const formatLimit = (value: number) => String(Number(value.toPrecision(4)));
