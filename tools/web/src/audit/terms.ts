// The audit's statuses and decisions, in a coder's words.
import type { Api } from "../api/client.ts";

export const statusTerms: Record<Api["AuditStatus"], { title: string; meaning: string }> = {
  missed: { title: "Missed", meaning: "Imaging shows a clot that no code is for." },
  mismatch: {
    title: "Mismatch",
    meaning: "A code’s site, side or acuity contradicts the report.",
  },
  unsupported: { title: "Unsupported", meaning: "A current VTE code, and no positive report." },
  indeterminate: {
    title: "Indeterminate",
    meaning: "No positive report, but one is equivocal, non-diagnostic or unreadable.",
  },
  no_code_data: {
    title: "No code data",
    meaning: "Imaging shows a clot, and no codes were imported for the encounter.",
  },
  coded: { title: "Coded", meaning: "The codes agree with the imaging." },
  unjoined: { title: "Unjoined", meaning: "A report that belongs to no encounter." },
  no_vte: { title: "No VTE", meaning: "Neither imaging nor codes show VTE any more." },
};

/** Those that a list can hold. */
export const statuses = (Object.keys(statusTerms) as Api["AuditStatus"][]).filter(
  (status) => status !== "no_vte",
);

export const outcomeTitles: Record<Api["Outcome"], string> = {
  open: "Waiting",
  confirmed: "Confirmed",
  dismissed: "Dismissed",
  queried: "Queried",
};

/** Each is stored as it is written here. */
export const dismissals = [
  "The report was misread",
  "The clinician did not diagnose it",
  "It does not meet the rules for reporting",
  "It is coded correctly, here or elsewhere",
  "Other documentation supports the code",
];

export const promise = "Clotscan suggests codes, and never assigns them.";
