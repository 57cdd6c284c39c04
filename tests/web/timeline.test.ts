// The order of a patient's events, how long runs of them fold, and how times and reasons read.
import { expect, test } from "@playwright/test";
import * as fc from "fast-check";

import { formatClock, formatHours } from "../../tools/web/src/design/clock.ts";
import { featureTitle, featureValue } from "../../tools/web/src/design/features.ts";
import {
  type Encounter,
  eventsOf,
  folded,
  type Report,
} from "../../tools/web/src/patient/events.ts";

const stay = (encounter_id: string, admitted: string, discharged: string) =>
  ({ encounter_id, admitted, discharged, setting: "inpatient" }) as Encounter;

const scan = (time: string, label: Report["label"] = "no_vte", review_reason = "") =>
  ({ encounter_id: "E1", time, label, review_reason }) as Report;

const kindsOf = (encounters: Encounter[], reports: Report[]) =>
  eventsOf({ encounters, reports }).dated.map(({ kind }) => kind);

test("a report with only a day falls inside the stay of that day", () => {
  const inside = ["admission", "report", "discharge"];
  const day = "2025-01-06";
  expect(kindsOf([stay("E1", `${day} 08:00`, `${day} 17:00`)], [scan(day)])).toEqual(inside);
  expect(kindsOf([stay("E1", day, day)], [scan(day)])).toEqual(inside);
  expect(kindsOf([stay("E1", day, day)], [scan(`${day} 12:00`)])).toEqual(inside);
});

test("a transfer ends one stay before it begins the next", () => {
  for (const moment of ["2025-01-06 08:00", "2025-01-06"]) {
    const stays = [stay("E1", "2025-01-01", moment), stay("E2", moment, "")];
    expect(kindsOf(stays, [])).toEqual(["admission", "discharge", "admission"]);
  }
});

test("folding keeps every event in order, and hides only settled negative reports", async () => {
  const time = "2025-01-06";
  const doubtful = [scan(time, "pe_only"), scan(time, null), scan(time, "no_vte", "equivocal")];
  const reports = fc.array(
    fc.oneof({ arbitrary: fc.constant(scan(time)), weight: 4 }, fc.constantFrom(...doubtful)),
    { size: "medium" },
  );
  await fc.assert(
    fc.property(reports, (some) => {
      const { dated } = eventsOf({ encounters: [], reports: some });
      const runs = folded(dated);
      expect(runs.flat()).toEqual(dated);
      const hidden = runs.filter((run) => run.length > 1).flat();
      expect(hidden).toEqual(hidden.map(() => ({ kind: "report", time, report: scan(time) })));
    }),
    { seed: 1, numRuns: 40 },
  );
});

test("the hospital's clock is shown as it was written", () => {
  expect(["2025-03-30 01:30", "2025-12-31"].map(formatClock)).toEqual([
    "30 Mar 2025, 01:30",
    "31 Dec 2025",
  ]);
  expect([0.5, 1.9, 47.9, 48].map(formatHours)).toEqual([
    "under 1 hour",
    "1 hour",
    "47 hours",
    "2 days",
  ]);
});

test("a model's reasons read as a ward writes them", () => {
  const reasons = [
    ["d_dimer_feu_2h_ago", "4910", "ng/mL FEU"],
    ["rdw", "12.8", "%"],
    ["temperature_change", "-0.299999", "C"],
    ["ph", null, "pH"],
    ["previous_vte", "1", ""],
    ["antibiotic_ordered_change", "1", ""],
    ["WBC", "1", "10^9/L"],
  ] as const;
  const phrases = reasons.map(
    ([name, value, unit]) =>
      `${featureTitle(name)}: ${featureValue({ name, value, unit, push: 1 })}`,
  );
  expect(phrases).toEqual([
    "D-dimer 2\u00a0h ago: 4910 ng/mL FEU",
    "RDW: 12.8%",
    "Temperature change: -0.3 °C",
    "pH: missing",
    "Previous VTE: yes",
    "Antibiotic ordered change: 1",
    "WBC: 1 ×10⁹/L",
  ]);
});
