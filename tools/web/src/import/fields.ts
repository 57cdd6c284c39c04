// The fields of the import's form, each with the command's flag that it stands for.
import type { Api } from "../api/client.ts";

export type Meanings<Columns> = [key: keyof Columns & string, title: string, flag: string][];

export const reportMeanings: Meanings<Omit<Api["Columns"], "text">> = [
  ["id", "Report ID", "--id-column"],
  ["patient_id", "Patient", "--patient-column"],
  ["encounter_id", "Encounter", "--encounter-column"],
  ["time", "Date and time", "--time-column"],
  ["modality", "Modality", "--modality-column"],
  ["label", "Label", "--label-column"],
];

export const encounterMeanings: Meanings<Api["EncounterColumns"]> = [
  ["id", "Encounter", "--encounter-id-column"],
  ["patient_id", "Patient", "--encounter-patient-column"],
  ["admitted", "Admitted", "--admitted-column"],
  ["discharged", "Discharged", "--discharged-column"],
  ["setting", "Kind of encounter", "--setting-column"],
  ["ward", "Ward", "--ward-column"],
  ["age", "Age", "--age-column"],
  ["born", "Date of birth", "--birth-column"],
  ["sex", "Sex", "--sex-column"],
];

export const diagnosisMeanings: Meanings<Omit<Api["DiagnosisColumns"], "codes" | "poa">> = [
  ["encounter_id", "Encounter of the codes", "--diagnosis-encounter-column"],
  ["patient_id", "Patient of the codes", "--diagnosis-patient-column"],
  ["version", "ICD version", "--version-column"],
];

const fieldsByFlag: Record<string, string> = {
  ...Object.fromEntries(
    [...reportMeanings, ...encounterMeanings, ...diagnosisMeanings].map(([, title, flag]) => [
      flag,
      title,
    ]),
  ),
  "--text-column": "Report text",
  "--code-column": "Codes",
  "--poa-column": "Present on admission",
  "--replace-codes": "Replace codes",
  "--encoding": "Encoding",
  "--sheet": "Sheet",
  "--time-zone": "Time zone",
  "--date-order": "Order of dates",
};

/** The program's remedies name its flags, which are fields here. */
export const withFields = (message: string | null | undefined) =>
  message?.replace(/--[a-z-]+/g, (flag) => (fieldsByFlag[flag] ? `“${fieldsByFlag[flag]}”` : flag));
