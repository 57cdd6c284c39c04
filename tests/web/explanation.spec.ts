// Word weights: the page of `explain --report`, and the same in the app.
import { expect, type Page } from "@playwright/test";

import { clotscan, expectAccessible, openReport, test, writeRows } from "./fixtures.ts";
import { embolisms, goTo, shownReport, test as appTest } from "./site.ts";

const marks = (page: Page, side: string) => page.locator(`.word-weights .whole mark.${side}`);

test("shades the words that a model leans on, and keeps a report's markup as text", async ({
  page,
}) => {
  const labelled = embolisms(40).map(({ text }, place) =>
    place % 2 ? { text: `${text} Zebra.`, label: "striped" } : { text, label: "plain" },
  );
  writeRows("labelled.jsonl", labelled);
  clotscan("train", "labelled.jsonl", "--learner", "svm", "-o", "site.model");
  const text = "🫁 The lungs </script><img src=x> are clear.\r\nAcute embolism, with a zebra.";
  writeRows("reports.jsonl", [{ report_id: "<b>1</b>", text }]);
  await openReport(page, "explain", "reports.jsonl", "--model", "site.model", "--class", "striped");

  await expect(page.getByRole("note")).toContainText("holds report text");
  const card = page.getByRole("region", { name: "<b>1</b>" });
  await expect(card.locator(".whole")).toHaveText(text);
  await expect(marks(page, "for")).toContainText(["zebra"]);
  await expect(card.getByRole("listitem").first()).toContainText(/^zebra\+\d/);
  await expectAccessible(page);
});

test("pages many reports, and says why one has no weights", async ({ page }) => {
  writeRows("reports.jsonl", [...embolisms(10), { report_id: "blank", text: "" }]);
  await openReport(page, "explain", "reports.jsonl");
  await expect(page.getByRole("region")).toHaveCount(10);
  await page.getByRole("button", { name: "Next" }).click();
  await expect(page.getByRole("region")).toContainText("No word weights: empty text.");
});

appTest("the app weighs a suggestion and a pasted report on request", async ({ page, site }) => {
  await site.open(embolisms(3));
  await shownReport(page);
  await page.getByText("Word weights").press("Enter");
  await expect(marks(page, "for")).toContainText(["embolism"]);
  await expectAccessible(page);
  expect(await site.answers()).toEqual([]);

  await goTo(page, "Try a report");
  await page.getByRole("textbox").fill("No pulmonary embolism.");
  await page.getByRole("button", { name: "Read it" }).click();
  await page.getByText("Word weights").click();
  await expect(marks(page, "for")).toHaveText(["No"]);
});

appTest("a blind reading has no word weights", async ({ page, site }) => {
  await site.open(embolisms(3), { validation_share: 1 });
  await shownReport(page);
  await expect(page.getByText("Your own reading")).toBeVisible();
  await expect(page.getByText("Word weights")).toHaveCount(0);
});
