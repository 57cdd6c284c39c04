// The overview, its lists and the HTML file of totals, against the real program.
import { readFileSync } from "node:fs";

import { expect, type Page } from "@playwright/test";

import { expectAccessible, openReport, test as fileTest } from "./fixtures.ts";
import { embolisms, goTo, importRows, password, signIn, type Site, test } from "./site.ts";

// Each month has 200 admissions, but for April, and only June's lack codes. The first patients of a
// month have a PE on their fifth day, which is coded for every other one.
const clots = { "2024-01": 6, "2024-02": 6, "2024-03": 30, "2024-05": 2, "2024-06": 6 };

const stays = Object.entries(clots).flatMap(([month, count]) =>
  Array.from({ length: 200 }, (_, place) => ({
    month,
    id: `${month.slice(5)}x${String(place)}`,
    day: place < count ? "01" : "28",
    hasClot: place < count,
    isEven: place % 2 === 0,
  })),
);

const scan = (id: string, time: string, text = "Acute pulmonary embolism.") => ({
  report_id: `R${id}`,
  patient_id: `P${id}`,
  time,
  text,
});

const reports = [
  scan("first", "2024-01-01 09:00", "No pulmonary embolism."),
  scan("last", "2024-06-30 09:00", "No pulmonary embolism."),
  scan("03x199", "2024-04-10 09:00"),
  ...stays.filter(({ hasClot }) => hasClot).map(({ id, month }) => scan(id, `${month}-05 09:00`)),
];

function importStays() {
  importRows(
    stays.map(({ id, month, day, isEven }) => ({
      encounter_id: `E${id}`,
      patient_id: `P${id}`,
      admitted: `${month}-${day} 08:00`,
      discharged: `${month}-28 18:00`,
      ward: isEven ? "East" : "<b>West</b>",
    })),
  );
  importRows(
    stays
      .filter(({ month }) => month !== "2024-06")
      .map(({ id, hasClot, isEven }) => ({
        encounter_id: `E${id}`,
        code: hasClot && isEven ? "I26.99" : "I10",
        poa: "N",
      })),
  );
}

const heading = (page: Page, name: string) =>
  expect(page.getByRole("heading", { level: 1 })).toHaveText(name);

const figure = (page: Page, name: string) => page.getByRole("link", { name, exact: true });

const monthRow = (page: Page, month: string) =>
  page.getByRole("group", { name: "By month" }).getByRole("row", { name: month });

async function expectListed(page: Page, title: string, count: string) {
  await heading(page, title);
  await expect(page.getByRole("status")).toHaveText(count);
}

async function openOverview(site: Site) {
  await site.open(reports);
  importStays();
  await site.page.reload();
  await heading(site.page, "Overview");
}

test("the home page gives the rates, and each figure opens its rows", async ({ site, page }) => {
  await openOverview(site);
  await expect(figure(page, "51 episodes")).toBeVisible();
  await expect(page.getByText("outside the control limits")).toHaveText(/^1 month/);
  await expect(monthRow(page, "March 2024")).toContainText("Above the limit");
  await expect(monthRow(page, "April 2024")).toContainText("No admissions");
  await expect(monthRow(page, "June 2024")).toContainText("Not coded yet");
  await expectAccessible(page);

  for (const [name, title, count] of [
    ["22 admissions", "Admissions", "22 admissions"],
    ["500 admissions, <b>West</b>", "Admissions", "500 admissions"],
    ["1 episodes, April 2024", "Episodes", "1 episode"],
    ["22 missed", "Episodes", "22 episodes"],
  ] as const) {
    await figure(page, name).click();
    await expectListed(page, title, count);
    if (name.startsWith("22")) await expectAccessible(page);
    await page.goBack();
    await heading(page, "Overview");
  }

  await page.getByRole("combobox", { name: "Ward" }).selectOption("East");
  await figure(page, "25 episodes").click();
  await expectListed(page, "Episodes", "25 episodes");
  await page.getByRole("button", { name: "Export…" }).click();
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Download" }).click();
  const csv = readFileSync(await (await download).path(), "utf8");
  expect(csv.trim().split("\n")).toHaveLength(26);

  await figure(page, "P06x0").click();
  await expect(page).toHaveURL(/#\/patient\/\d+$/);
});

test("the keyboard reaches both points of each month", async ({ site, page }) => {
  await openOverview(site);
  const point = (name: RegExp) =>
    page.getByRole("list", { name: "Months of the chart" }).getByRole("link", { name });
  await point(/^June 2024: 6 episodes/).focus();
  for (const [key, name] of [
    ["Home", /^January 2024: 6 episodes, 200 admissions. 30.0 per 1,000 \(11.0–65.3\)/],
    ["ArrowRight", /^February 2024: 6 episodes/],
    ["ArrowDown", /^February 2024: Codes alone: 3 admissions/],
  ] as const) {
    await page.keyboard.press(key);
    await expect(point(name)).toBeFocused();
  }
  await page.keyboard.press("Enter");
  await expectListed(page, "Admissions", "3 admissions");

  // The tabs keep the month, and one month has no limits.
  await goTo(page, "Rates");
  await expect(page.getByText("Control limits need two complete months")).toBeVisible();
  await expect(page.locator(".chart circle").first()).toBeVisible();
});

test("an annotator, and a workspace without admissions, start at Label", async ({ site, page }) => {
  await site.open(embolisms(2));
  await heading(page, "Label");
  await goTo(page, "Overview");
  await expect(page.getByText("Rates and origins need a table of encounters")).toBeVisible();
  await figure(page, "2 Episodes with no time or no patient").click();
  await expectListed(page, "Episodes", "2 episodes");

  importRows([{ encounter_id: "E1", patient_id: "P1", admitted: "2024-01-01" }]);
  await site.call("POST", "users", { name: "ana", role: "annotator", password });
  const ana = await site.visitor();
  await signIn(ana, "ana");
  await heading(ana, "Label");
  await expect(figure(ana, "Overview")).toHaveCount(0);
});

fileTest("the HTML file has the totals, no links, and no small count", async ({ page }) => {
  importRows(reports);
  importStays();
  await openReport(page, "surveil", "site.db");
  await expect(page.getByText("51 episodes", { exact: true })).toBeVisible();
  await expect(monthRow(page, "March 2024")).toContainText("150.0");
  await expect(monthRow(page, "May 2024")).toContainText("Hidden");
  await expect(page.getByRole("link")).toHaveCount(0);
  await expectAccessible(page);
});
