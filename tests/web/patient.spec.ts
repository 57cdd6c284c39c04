// The patient's page, and the ways to it and from it, against the real server.
import { expect, type Page } from "@playwright/test";

import { expectAccessible } from "./fixtures.ts";
import { openHospital } from "./hospital.ts";
import { answer, exportList, goTo, test } from "./site.ts";

const card = (page: Page, name: string) => page.getByRole("region", { name, exact: true });
const lines = (page: Page) => card(page, "Timeline").locator("> ol > li");
const marked = (page: Page) => card(page, "Timeline").locator('[aria-current="true"]');

async function find(page: Page, id: string) {
  await page.getByRole("textbox", { name: "Patient ID" }).fill(id);
  await page.keyboard.press("Enter");
}

test("from the overview to a report, whose new label changes the rate and the audit", async ({
  site,
  page,
}) => {
  const tile = (question: string) => page.locator(".tile", { hasText: question });
  const cases = page.getByRole("group", { name: "Cases" }).getByRole("link");
  await openHospital(site);
  await goTo(page, "Audit");
  await expect(cases).toHaveCount(2);

  // Four episodes in 30 admissions. Three are the hospital's own, and two are coded.
  await goTo(page, "Overview");
  await expect(tile("Who had a clot?")).toContainText(/4 episodes\s*133\.3 per 1,000/);
  await expect(tile("Was it ours?")).toContainText("100.0 per 1,000");
  await expect(tile("Was it coded?")).toContainText("50.0%");
  await tile("Was it ours?").getByRole("link", { name: "3 acquired here" }).click();
  await page.getByRole("group", { name: "Episodes" }).getByRole("link", { name: "MRN-21" }).click();

  await expect(card(page, "Episodes")).toContainText(/PE only.*Hospital-onset.*Missed/);
  await expectAccessible(page);
  await page.getByRole("link", { name: "Report R6" }).click();
  expect(await answer(page, "1")).toBe("R6");
  await expectAccessible(page);
  await page.getByRole("link", { name: "Back to the patient" }).click();
  await expect(marked(page)).toContainText(/No VTE.*R6.*Labelled by a person/);
  await expect(card(page, "Episodes")).toContainText("No report shows a clot.");
  await expectAccessible(page);

  await goTo(page, "Overview");
  await expect(tile("Who had a clot?")).toContainText(/3 episodes\s*100\.0 per 1,000/);
  await expect(tile("Was it ours?")).toContainText("66.7 per 1,000");
  await expect(tile("Was it coded?")).toContainText("66.7%");
  await goTo(page, "Audit");
  await expect(cases).toHaveText(["E1"]);
});

test("a patient is found by ID, and their episode follows the settings", async ({ site, page }) => {
  await openHospital(site);
  await goTo(page, "Patients");
  await find(page, "MRN-99");
  await expect(page.getByRole("alert")).toContainText("has that patient ID");
  await find(page, "MRN-1");
  await expect(lines(page)).toHaveText([
    /6 Jan 2025 08:00.*Admitted.*4A/,
    /No VTE.*R3/,
    /Proximal DVT.*R1.*Begins episode 1.*Acute thrombus in the left popliteal vein/,
    /R2.*Follows episode 1/,
    /Discharged.*9 nights.*Missed.*I82\.432/,
  ]);
  await expect(card(page, "Episodes")).toContainText(
    /Proximal DVT, left.*2 reports.*Hospital-onset.*day 5 of stay E1.*Missed/,
  );
  expect(page.url()).toMatch(/#\/patient\/\d+$/);
  await expect(page).toHaveTitle("Patient · Clotscan");
  await page.getByRole("img", { name: "3 reports, 1 episode" }).locator("circle").last().click();
  await expect(marked(page)).toContainText("Report R2");
  const kinds = (await exportList(page)).match(/^MRN-1,\w+/gm)?.map((cells) => cells.slice(6));
  expect(kinds).toEqual(["encounter", "report", "episode", "report", "report"]);

  // The clot was found 97 and a half hours after the admission.
  const address = page.url();
  await goTo(page, "Settings");
  await goTo(page, "Episodes");
  await page.getByRole("spinbutton", { name: "Hospital-onset after" }).fill("98");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("status")).toHaveText("Saved.");
  await expectAccessible(page);
  await page.goto(address);
  await expect(card(page, "Episodes")).toContainText("Present on admission");

  await card(page, "Episodes").getByRole("link", { name: "Audit case" }).click();
  await expect(page.getByRole("article", { name: "Case" })).toContainText("E1");
  await page.getByRole("link", { name: "Correct the class or findings of R1" }).click();
  await expect(page.getByRole("article", { name: "Report" })).toBeVisible();
  await page.getByRole("button", { name: "Patient’s timeline" }).click();
  await expect(marked(page)).toContainText("Report R1");
  await page.goBack();
  await page.goBack();
  await expect(page.getByRole("article", { name: "Case" })).toBeVisible();
  await page.getByRole("button", { name: "Patient’s timeline" }).click();
  await expect(page).toHaveURL(address);
});

test("of 300 reports the negative ones fold away, and undated ones stand apart", async ({
  site,
  page,
}) => {
  const scans = Array.from({ length: 300 }, (_, day) => ({
    report_id: `R${String(day + 1)}`,
    patient_id: "<b>many",
    time: day < 299 ? new Date(Date.UTC(2024, 0, 1 + day)).toISOString().slice(0, 10) : "",
    text: day === 200 ? "Acute pulmonary embolism." : "No pulmonary embolism.",
  }));
  await site.open(scans);
  await goTo(page, "Patients");
  await find(page, "<b>many");
  await expect(lines(page)).toHaveText([
    /^200 reports with no VTE 1 Jan 2024 to 18 Jul 2024/,
    /PE only.*R201/,
    /^98 reports with no VTE/,
    /^No date.*R300/,
  ]);
  await expect(page.getByText("<b>many")).toBeVisible();

  await page.getByText("98 reports with no VTE").click();
  await page.getByRole("link", { name: "Report R250", exact: true }).click();
  await expect(page.getByRole("article", { name: "Report" })).toContainText("R250");
  await page.goBack();
  await expect(marked(page)).toContainText("R250");
  await expect(marked(page)).toBeInViewport();
});
