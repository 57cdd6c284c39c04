// The overview's figures in a nurse's words.
import type { Api } from "../api/client.ts";
import { formatMonth } from "../design/format.ts";
import { originTitles } from "../patient/terms.ts";

export type Rates = Api["Rates"];
export type Row = Api["RateRow"];
export type Month = Api["MonthRow"];

export const originsTitles: Record<Api["Origins"], string> = {
  admitted: "In or after a stay",
  acquired: "Hospital-acquired",
  ...originTitles,
  any: "Any, with community",
};

export const coverageNotes: Record<Month["coverage"], string> = {
  complete: "",
  early: "Records begin",
  in_progress: "In progress",
  no_reports: "No reports",
};

export const codeNotes: Record<Api["CodeCover"], string> = {
  complete: "",
  partial: "Partly coded",
  missing: "Not coded yet",
  incomparable: "Codes cannot tell",
};

export const signalNotes: Record<Month["signal"], string> = {
  none: "",
  high: "Above the limit",
  low: "Below the limit",
};

/** One decimal. Only none reads 0.0. */
export const formatRate = (rate: number) =>
  (rate > 0 ? Math.max(rate, 0.1) : 0).toLocaleString("en", {
    minimumFractionDigits: 1,
    maximumFractionDigits: 1,
  });

export const intervalOf = ({ low, high }: Api["Estimate"]) =>
  `${formatRate(low)}–${formatRate(high)}`;

export const wardTitle = (name: string) => (name === "(none)" ? "No ward" : name);

export const periodOf = ({ from, to }: Rates["selection"]) =>
  from === to ? formatMonth(from) : `${formatMonth(from)} to ${formatMonth(to)}`;
