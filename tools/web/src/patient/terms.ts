// An episode's origin and coding in a nurse's words, and the address of a patient.
import type { Api } from "../api/client.ts";
import { link } from "../app/route.ts";

export const originTitles: Record<Api["Origin"], string> = {
  hospital_onset: "Hospital-onset",
  hospital_associated: "Hospital-associated",
  present_on_admission: "Present on admission",
  community: "Community",
  chronic: "Chronic or known",
  unplaced: "Cannot be placed",
};

export const codingTitles: Record<Api["Coding"], string> = {
  coded: "Coded",
  coded_later: "Coded later",
  mismatch: "Mismatch",
  missed: "Missed",
  no_code_data: "No code data",
};

/** By the workspace's own number. With a report's, the timeline opens at that report. */
export const patientLink = (patient: number, report?: number) =>
  link(`patient/${String(patient)}`, { report: report?.toString() });

/** "Age 67, female", or what is known of it. */
export const describePerson = ({ age, sex }: { age: number | null; sex: string }) =>
  [age === null ? "" : `Age ${String(Math.floor(age))}`, sex].filter(Boolean).join(", ");
