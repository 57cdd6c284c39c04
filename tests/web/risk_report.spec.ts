// The page of `risk train --report`, as the real program writes it.
import { readFileSync } from "node:fs";

import { expect, type Page } from "@playwright/test";

import { usefulThresholds } from "../../tools/web/src/risk/curves.ts";
import { expectAccessible, noise, openReport, test, writeRows } from "./fixtures.ts";

/** 200 patients, of whom the first three have no target. */
function writePatients(targetOf: (marker: number, luck: number) => number) {
  const rows = Array.from({ length: 200 }, (_, row) => ({
    patient_id: `MRN-${String(row)}`,
    "</script><b>marker": Math.round(1000 * noise(row, 1)) / 10,
    age: 40 + Math.round(40 * noise(row, 2)),
    pulse: 60 + Math.round(40 * noise(row, 3)),
    ward: "medical",
    year: 2018 + (row % 4),
    outcome: row < 3 ? null : targetOf(noise(row, 1), noise(row, 4)),
  }));
  writeRows("patients.jsonl", rows);
}

async function train(page: Page, recipe: string, ...options: string[]) {
  const columns = ["--target", "outcome", "--id", "patient_id"];
  await openReport(page, "risk", "train", recipe, "patients.jsonl", ...columns, ...options);
}

const card = (page: Page, name: string) => page.getByRole("region", { name, exact: true });

test("shows a model of an outcome, and no patient's ID", async ({ page }) => {
  writePatients((marker, luck) => Number(marker + luck / 2 > 0.9));
  await train(page, "blood", "--learner", "logistic,forest");
  await expect(page).toHaveTitle("Blood-count risk model · Clotscan");
  await expect(page.getByRole("note")).toHaveCount(0);
  await expect(card(page, "Rows").getByRole("row", { name: /Excluded/ })).toContainText("3");
  await expect(card(page, "Columns left out")).toContainText("ward");
  await expect(card(page, "Comparison").locator("tbody tr")).toHaveCount(2);
  await expect(card(page, "Comparison").getByText("chosen")).toHaveCount(1);
  await expect(card(page, "ROC curves").getByRole("img")).toHaveAccessibleName(
    /Random forest, AUC 0\.\d+ \(/,
  );
  await expect(card(page, "Calibration")).toContainText("Brier score");
  await expect(card(page, "Decision curve")).toContainText("The model beats both");
  await expect(card(page, "SHAP values").getByRole("img")).toHaveAccessibleName(
    /most important: <\/script><b>marker/,
  );
  expect(readFileSync(test.info().outputPath("report.html"), "utf8")).not.toContain("MRN-");
  await expectAccessible(page);

  // In the dark scheme, which the check above leaves on.
  const saving = page.waitForEvent("download");
  await page.getByRole("button", { name: "Save shap.svg" }).click();
  const svg = readFileSync(await (await saving).path(), "utf8");
  expect(svg).toContain("&lt;/script&gt;&lt;b&gt;marker");
  expect(svg).toContain('fill="rgb(23, 34, 46)"');
  expect(svg).not.toMatch(/var\(|color\(|currentColor/);
});

test("shows a model of a number, with its test on later years", async ({ page }) => {
  writePatients((marker, luck) => Math.round(60 * marker + 20 * luck));
  await train(page, "improvement", "--learner", "linear", "--date", "year");
  await expect(page.getByRole("term")).toContainText(["R²", "RMSE", "MAE", "Calibration slope"]);
  await expect(card(page, "Validation on later rows")).toContainText("2021");
  for (const name of ["Predicted against true", "Residuals", "Correlations"]) {
    await expect(card(page, name).getByRole("img").locator("svg")).toBeVisible();
  }
  await expect(card(page, "Features").getByRole("columnheader")).toContainText(["VIF"]);
  await expect(card(page, "ROC curves")).toHaveCount(0);
  await expectAccessible(page);
});

test("shows one horizon at a time, beside a clinical score", async ({ page }) => {
  const at = (hour: number) => new Date(Date.UTC(2025, 0, 1, hour, 7)).toISOString().slice(0, 16);
  const stays = Array.from({ length: 200 }, (_, stay) => ({
    encounter_id: stay + 1,
    admitted: at(0),
    discharged: at(60),
    onset: stay % 4 === 0 ? at(30 + (stay % 15)) : null,
    age: 40 + Math.round(40 * noise(stay, 1)),
    previous_vte: Math.round(noise(stay, 2)),
    thrombophilia: Number(stay % 9 === 0),
    leg_paralysis: Number(stay % 11 === 0),
    immobile_7_days: Number(stay % 5 === 0),
    icu_stay: Number(stay % 3 === 0),
    active_cancer: stay % 7 === 0 ? null : Math.round(noise(stay, 3)),
  }));
  const pulses = stays.flatMap(({ encounter_id, onset }) =>
    [1, 8, 16, 24].map((hour) => ({
      encounter_id,
      time: at(hour),
      name: "Pulse",
      value: (onset ? 85 : 60) + Math.round(40 * noise(encounter_id, hour)),
    })),
  );
  writeRows("stays.jsonl", stays);
  writeRows("pulses.jsonl", pulses);
  const options = ["--measurements", "pulses.jsonl", "--folds", "2"];
  await openReport(page, "risk", "train", "warning", "stays.jsonl", ...options);

  await expect(page.getByRole("banner")).toContainText(/12\s?h/);
  await expect(card(page, "Comparison")).toContainText(
    /IMPROVE.* could score \d+ of \d+ test rows/,
  );
  const first = await card(page, "At the threshold").textContent();
  await page.getByRole("button", { name: /24/, pressed: false }).click();
  await expect(page.getByRole("banner")).toContainText(/24\s?h/);
  await expect(card(page, "At the threshold")).not.toHaveText(first ?? "");
  await expect(card(page, "ROC curves").getByRole("img")).toHaveAccessibleName(/XGBoost.*IMPROVE/);
  await expectAccessible(page);
});

test("says first of all when a model may be no better than chance", async ({ page }) => {
  writePatients((_, luck) => Number(luck > 0.6));
  await train(page, "blood", "--learner", "logistic");
  await expect(page.getByRole("note")).toContainText("does not show that this model beats chance");
});

test("a model is useful over its longest run of thresholds that beat both plain choices", () => {
  const benefits = [0.3, 0.1, 0.2, 0.1, 0, 0.1];
  const treatAll = [0.2, 0.1, 0, -0.1, -0.2, -0.3];
  const steps = benefits.map((model, step): [number, number, number] => [
    step + 1,
    model,
    treatAll[step] ?? 0,
  ]);
  expect(usefulThresholds(steps)).toEqual([3, 4]);
});
