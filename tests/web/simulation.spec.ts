// The page of `simulate --report`, as the real program writes it.
import { readFileSync } from "node:fs";

import { expect, type Page } from "@playwright/test";

import { labelsNeeded } from "../../tools/web/src/simulation/data.ts";
import { expectAccessible, openReport, test, writeRows } from "./fixtures.ts";

/** Fifty different reports, of which every fifth is of the second class. */
async function simulate(page: Page, [common, rare]: [string, string], ...options: string[]) {
  const rows = Array.from({ length: 50 }, (_, index) => ({
    text: `${index % 5 === 0 ? "Acute" : "No"} pulmonary embolism. Nodule of ${String(index)} mm.`,
    label: index % 5 === 0 ? rare : common,
  }));
  writeRows("reports.jsonl", rows);
  await openReport(page, "simulate", "reports.jsonl", "--budget", "20", ...options);
}

const card = (page: Page, name: string) => page.getByRole("region", { name, exact: true });

test("has a panel for each learner, with both averages and the baselines", async ({ page }) => {
  await simulate(page, ["no_vte", "pe_only"], "--learner", "hybrid,svm");
  await expect(page).toHaveTitle("Learning curves · Clotscan");
  await expect(page.getByRole("note")).toContainText("test set is small");
  for (const learner of ["hybrid", "svm on tfidf"]) {
    await expect(card(page, learner).getByRole("img").locator("svg")).toHaveCount(2);
    await expect(card(page, learner).getByRole("listitem")).toHaveText([
      "auto",
      "Always “No VTE”",
      "The reader, with no labels",
    ]);
  }
  await expect(card(page, "hybrid").getByRole("img").last()).toHaveAccessibleName(
    "Macro-F1 by number of labels. auto: 1.000 (1.000–1.000) at 20 labels",
  );
  expect(readFileSync(test.info().outputPath("report.html"), "utf8")).not.toContain("Nodule");
  await expectAccessible(page);
});

test("counts the labels needed by either average, for the strategies shown", async ({ page }) => {
  // With no labels, every report gets the first class: right for 8 of 10, with a macro-F1 of 4/9.
  const options = ["--initial", "0", "--batch", "20"];
  await simulate(page, ["a", "b"], ...options, "--strategy", "auto,random,margin");
  const rows = card(page, "Labels needed").locator("tbody tr");
  await expect(rows).toHaveCount(3);
  await expect(rows.first().getByRole("cell").nth(2)).toHaveText("0");
  await page.getByRole("radio", { name: "Macro-F1" }).check();
  await expect(rows.first().getByRole("cell").nth(2)).toHaveText("20");

  await page.getByRole("checkbox", { name: "random" }).uncheck();
  await expect(rows).toContainText(["auto", "margin"]);
  await expect(page.getByRole("img").first()).not.toHaveAccessibleName(/random/);
  await page.getByRole("checkbox", { name: "auto" }).uncheck();
  await page.getByRole("checkbox", { name: "margin" }).uncheck();
  await expect(rows).toHaveCount(0);
  await expectAccessible(page);
});

test("shows a site's own class as text, and no interval for one repeat", async ({ page }) => {
  await simulate(page, ["</script><b>well", "ill"], "--repeats", "1");
  await expect(page.getByRole("listitem")).toHaveText(["auto", "Always “</script><b>well”"]);
  await expect(page.getByRole("img").first()).toHaveAccessibleName(/auto: [\d.]+ at 20 labels$/);
});

test("a peak that the curve falls back from does not count as reached", () => {
  const points = [0.5, 0.9, 0.7, 0.8, 0.85].map((value, step) => ({
    labels: 8 + step,
    value,
    interval: null,
  }));
  const needed = [0.5, 0.8, 0.9].map((score) => labelsNeeded(points, score));
  expect(needed).toEqual([8, 11, undefined]);
});
