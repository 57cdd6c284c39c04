// A risk model's features and their values, as a ward writes them.
import type { Api } from "../api/client.ts";
import { capitalised, words } from "./format.ts";

const abbreviations = /\b(alt|aptt|ast|bmi|crp|dvt|icu|inr|mchc?|mcv|rdw|vte)\b/g;

/** "d_dimer_feu_2h_ago" as "D-dimer 2 h ago". Its unit says whether it is FEU or DDU. */
export function featureWords(name: string): string {
  return words(name)
    .replace(/^d dimer( feu| ddu)?/, "D-dimer")
    .replace(/^p(h|c?o2)\b/, (_, rest: string) => `p${rest.toUpperCase()}`)
    .replace(abbreviations, (letters) => letters.toUpperCase())
    .replace(/(\d)h ago$/, "$1\u00a0h ago");
}

/** To open a line. pH and its like keep their small letter. */
export const featureTitle = (name: string) =>
  featureWords(name).replace(/^[a-z](?![A-Z])/, capitalised);

const units = new Map([
  ["%", "%"],
  ["C", " °C"],
  ["10^9/L", " ×10⁹/L"],
  ["10^12/L", " ×10¹²/L"],
]);

const flags = /abnormal$|_ordered(_\dh_ago)?$|cancer|history|^previous|^thrombophilia$/;

export function featureValue({ name, value, unit }: Api["RiskReason"]): string {
  if (value === null) return "missing";
  if (flags.test(name) && ["0", "1"].includes(value)) return value === "1" ? "yes" : "no";
  // A difference of two measurements carries their rounding errors.
  const shown = value.replace(/^-?\d+\.\d{4,}$/, (long) =>
    String(Number(Number(long).toPrecision(4))),
  );
  return `${shown}${units.get(unit) ?? ` ${unit}`}`.trim();
}
