// Small risk models, trained by the real program in the test's own folder.
import { clotscan, noise, writeRows } from "./fixtures.ts";

/** Writes blood.model. A low HGB raises its risk. */
export function trainBlood() {
  const rows = Array.from({ length: 300 }, (_, row) => ({
    HGB: 80 + Math.round(80 * noise(row, 1)),
    "<b>marker": Math.round(100 * noise(row, 2)) / 10,
    ward: row % 3 === 0 ? "icu" : "medical",
    dvt: Number(2 * noise(row, 1) - noise(row, 2) + noise(row, 3) < (row % 3 === 0 ? 1.2 : 0.6)),
  }));
  writeRows("patients.jsonl", rows);
  const options = ["--target", "dvt", "--learner", "logistic", "-o", "blood.model"];
  clotscan("risk", "train", "blood", "patients.jsonl", ...options);
}

/** Writes warning.model. A pulse near 118 is a high risk, and one near 68 a low one. */
export function trainWarning() {
  const ids = Array.from({ length: 90 }, (_, row) => row + 1);
  const names = ["Pulse", "Temp", ...Array.from("abcdefghijkl", (letter) => `assay ${letter}`)];
  writeRows(
    "stays.jsonl",
    ids.map((id) => ({
      encounter_id: id,
      admitted: "2025-01-01 00:10",
      discharged: "2025-01-04 00:10",
      onset: id % 3 === 0 ? "2025-01-02 12:10" : "",
    })),
  );
  const chartOf = (id: number, time: string) =>
    names.map((name, place) => ({
      encounter_id: id,
      time: `2025-01-01 ${time}`,
      name,
      value: Math.round(36 + 3 * noise(id, place) + (place === 0 ? (id % 3 ? 30 : 80) : 0)),
    }));
  writeRows(
    "chart.jsonl",
    ids.flatMap((id) => chartOf(id, "08:10")),
  );
  const options = ["--measurements", "chart.jsonl", "--folds", "2", "-o", "warning.model"];
  clotscan("risk", "train", "warning", "stays.jsonl", ...options);
}
