// The page of `evaluate --report`, as the real program writes it.
import { test as unwatched, expect, type Page } from "@playwright/test";

import { clotscan, expectAccessible, openReport, test, writeRows } from "./fixtures.ts";

const embolism = "Acute pulmonary embolism in the right lower lobe.";
const thrombus = "Acute thrombus in the left popliteal vein.";
const clear = "No pulmonary embolism.";

interface Row {
  report_id?: string;
  text: string;
  label: string;
}

const times = (count: number, text: string, label: string): Row[] =>
  Array.from({ length: count }, () => ({ text, label }));

// Six right of ten. Of the five with VTE, three are found; of the five without, three are cleared.
const mixed = [
  ...times(3, clear, "no_vte"),
  ...times(3, embolism, "pe_only"),
  ...times(2, thrombus, "no_vte"),
  ...times(1, clear, "pe_only"),
  ...times(1, "", "distal_dvt"),
];

async function evaluate(page: Page, rows: Row[], ...options: string[]) {
  writeRows("reports.jsonl", rows);
  await openReport(page, "evaluate", "reports.jsonl", ...options);
}

const card = (page: Page, name: string) => page.getByRole("region", { name, exact: true });
const errors = (page: Page) => card(page, "Errors").getByRole("listitem");
const showWhole = (page: Page) => page.getByRole("button", { name: "Show the whole" }).click();

test("shows scores with their intervals, and says that it holds report text", async ({ page }) => {
  await evaluate(page, mixed);
  await expect(page).toHaveTitle("Evaluation · Clotscan");
  await expect(page.getByRole("note")).toContainText("holds report text");
  // Wilson's intervals for 6 of 10, 3 of 3 and 3 of 4.
  await expect(page.locator(".tile").first()).toContainText("Accuracy0.600 0.313–0.832");
  const row = card(page, "Scores by class").getByRole("row", { name: "PE only" });
  await expect(row.getByRole("cell")).toContainText([
    "4",
    "1.000 0.439–1.000",
    "0.750 0.301–0.954",
    "0.857",
  ]);
  const counts = card(page, "Confusion matrix").getByRole("row", { name: /^No VTE/ });
  await expect(counts.getByRole("cell")).toHaveText(["3", "0", "2", "0", "0", "0", "0", "0"]);
  await expect(card(page, "Calibration")).toHaveCount(0);
});

test("a cell of the matrix filters the errors, by mouse and by keyboard", async ({ page }) => {
  await evaluate(page, mixed);
  await expect(errors(page)).toHaveCount(4);

  const cell = page.getByRole("button", { name: "labelled No VTE, predicted Proximal DVT" });
  await cell.click();
  await expect(errors(page)).toContainText([thrombus, thrombus]);
  await expect(page.getByRole("status")).toHaveText("2 errors, filtered from 4");
  await expect(page.getByRole("heading", { name: "Errors" })).toBeFocused();
  await cell.click();
  await expect(errors(page)).toHaveCount(4);

  await page.getByRole("button", { name: "labelled Distal DVT, Not read" }).press("Enter");
  await expect(errors(page)).toHaveText([/could not be read/]);
  await page.getByRole("button", { name: "Clear" }).click();
  await page.getByRole("combobox", { name: "Predicted" }).selectOption("No VTE");
  await expect(errors(page)).toHaveText([/No pulmonary embolism/]);
});

test("highlights the right words after CRLF, Korean and emoji", async ({ page }) => {
  const before = "HISTORY: 왼쪽 다리 부종 🦵🩸👩‍⚕️\r\n\r\nFINDINGS:\r\nThe study is adequate.\r\n";
  const text = `${before}${thrombus}\r\nSoft tissues are normal. 🙂`;
  await evaluate(page, [{ text, label: "no_vte" }]);
  const marked = page.locator(".error mark.counted");
  await expect(page.locator(".error .report-text")).toHaveText(/^Acute thrombus .* vein\.?$/);
  await expect(marked).toHaveText("thrombus");

  await showWhole(page);
  expect(await page.locator(".whole").textContent()).toBe(text.replaceAll("\r\n", "\n"));
  await expect(page.locator(".error mark.evidence")).toHaveText(/^Acute thrombus .* vein\.?$/);
  await expect(marked).toHaveText("thrombus");
  await expect(marked).toHaveAttribute("title", "left popliteal: definite, acute");
});

test("markup in a report or its ID shows as text", async ({ page }) => {
  const markup = `</script><script>alert(1)</script><!--<script> <!--data--> <img src=x> $& \\ "&lt;`;
  const text = `${thrombus}\n${markup}\u2028\u2029</SCRIPT >`;
  await evaluate(page, [{ report_id: markup, text, label: "no_vte" }]);
  await showWhole(page);
  expect(await page.locator(".whole").textContent()).toBe(text);
  await expect(errors(page).getByRole("heading")).toHaveText(markup);
  await expect(page.locator("script")).toHaveCount(2);
  await expect(page.locator("img")).toHaveCount(0);
});

unwatched("the content policy refuses loads and added styles", async ({ page }) => {
  await evaluate(page, mixed);
  const outcome = await page.evaluate(async () => {
    const style = document.createElement("style");
    style.textContent = "body { display: none }";
    document.head.append(style);
    const load = await fetch("data:,x").then(
      () => "loaded",
      () => "refused",
    );
    return [load, getComputedStyle(document.body).display];
  });
  expect(outcome).toEqual(["refused", "block"]);
});

test("thousands of errors can be paged and searched", async ({ page }) => {
  const rows = Array.from({ length: 5000 }, (_, place) => ({
    report_id: `R${String(place + 1)}`,
    text: place === 70 ? `Baker\r\nCYST. ${thrombus}` : thrombus,
    label: "no_vte",
  }));
  await evaluate(page, rows);
  await expect(errors(page)).toHaveCount(25);
  await page.getByRole("button", { name: "Last" }).click();
  await expect(page.getByRole("status")).toHaveText("4,976–5,000 of 5,000 errors");
  await expect(errors(page).last()).toContainText(/R5000.*popliteal/);

  await page.getByRole("searchbox").fill("baker cyst");
  await expect(errors(page).getByRole("heading")).toHaveText(["R71"]);
  await page.getByRole("searchbox").fill("r4321");
  await expect(errors(page).getByRole("heading")).toHaveText(["R4321"]);
  await page.getByRole("searchbox").fill("absent words");
  await expect(page.getByRole("status")).toHaveText("No error matches the filters");
});

test("with no errors it holds no report text, and gives no warning", async ({ page }) => {
  await evaluate(page, times(2, embolism, "pe_only"));
  await expect(card(page, "Errors")).toContainText("every prediction agrees");
  await expect(page.locator(".tile").last()).toContainText("SpecificityNot defined");
  await expect(page.getByRole("note")).toHaveCount(0);
  expect(await page.content()).not.toContain("lower lobe");
});

test("a trained model has calibration, and classes of any name", async ({ page }) => {
  const names = ["10", "2", "__proto__", "<b>긴급</b>"] as const;
  const texts = [clear, embolism, thrombus, "Thrombus in the portal vein."];
  const rows = Array.from({ length: 80 }, (_, place) => ({
    text: `Study ${String(place)}. ${texts[place % 4] ?? ""}`,
    label: names[place % 4] ?? "",
  }));
  writeRows("training.jsonl", rows);
  clotscan("train", "training.jsonl", "-o", "site.model");
  await evaluate(page, [...rows, { text: thrombus, label: names[3] }], "--model", "site.model");

  const titles = await card(page, "Scores by class").getByRole("rowheader").allInnerTexts();
  expect(titles.toSorted()).toEqual(names.toSorted());
  await page.getByRole("button", { name: "labelled <b>긴급</b>, predicted __proto__" }).click();
  await expect(errors(page)).toHaveText([/Probability[01]\.\d{3}/]);

  const calibration = card(page, "Calibration");
  const counts = await calibration.locator("td.number").allInnerTexts();
  expect(counts.reduce((sum, count) => sum + Number(count), 0)).toBe(81);
  await expect(calibration.getByRole("img").locator("circle")).toHaveCount(counts.length);
  await expectAccessible(page);
});

test("is accessible, fits a tablet, and prints dark on light without controls", async ({
  page,
}) => {
  await page.setViewportSize({ width: 768, height: 1024 });
  await evaluate(page, mixed);
  await errors(page).first().getByRole("button").click();
  await expectAccessible(page);
  const overflowing = await page
    .locator("html, .wide-table")
    .evaluateAll((boxes) => boxes.filter((box) => box.scrollWidth > box.clientWidth).length);
  expect(overflowing).toBe(0);

  await page.emulateMedia({ media: "print", colorScheme: "dark" });
  await expect(page.locator(".card").first()).toHaveCSS("background-color", "rgb(255, 255, 255)");
  await expect(page.getByRole("search")).toBeHidden();
  await expect(errors(page).first()).toBeVisible();
});
