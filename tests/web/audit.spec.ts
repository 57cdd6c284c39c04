// The coding audit, against the real server.
import { expect, type Page } from "@playwright/test";

import { expectAccessible } from "./fixtures.ts";
import { answer, exportList, goTo, importRows, password, signIn, type Site, test } from "./site.ts";

const scan = (number: number, time: string, modality: string, text: string) => ({
  report_id: `R${String(number)}`,
  patient_id: `P${String(number)}`,
  encounter_id: `E${String(number)}`,
  time,
  modality,
  text,
});

const scans = [
  scan(1, "2025-01-06 09:00", "US", "Acute thrombus in the left popliteal vein."),
  scan(2, "2025-02-10 09:00", "CT", "Probable pulmonary embolism."),
  scan(3, "2025-02-11 09:00", "CT", "No pulmonary embolism."),
  scan(4, "2025-02-12 09:00", "CT", "Acute saddle pulmonary embolus."),
  { report_id: "R5", text: "No deep vein thrombosis." },
];

const codes = [
  { encounter_id: "E1", code: "I10", poa: "Y" },
  { encounter_id: "E2", code: "I10", poa: "Y" },
  { encounter_id: "E3", code: "I26.99", poa: "Y" },
  { encounter_id: "E4", code: "I26.92", poa: "N" },
];

async function openAudit(site: Site) {
  await site.open(scans);
  importRows(codes);
  importRows([{ encounter_id: "E4", admitted: "2025-02-12 07:00" }]);
  await goTo(site.page, "Audit");
}

const listed = (page: Page) => page.getByRole("group", { name: "Cases" }).getByRole("link");
const shownCase = (page: Page) => page.getByRole("article", { name: "Case" });

/** Waits until that case can be decided, and presses the key. */
async function press(page: Page, name: string, key: string) {
  await expect(shownCase(page).getByRole("heading", { level: 2 })).toHaveText(name);
  await page.locator('[aria-label="Your decision"][aria-busy="false"]').waitFor();
  await page.keyboard.press(key);
}

test("from the empty page, through an import, to the summary and the export", async ({
  site,
  page,
}) => {
  await site.open(scans);
  importRows([{ encounter_id: "E4", admitted: "2025-02-12 07:00" }]);
  await goTo(page, "Audit");
  await expect(page.getByText("never assigns")).toBeVisible();
  await page.getByRole("link", { name: "Import diagnoses" }).click();
  const csv = ["encounter_id,code,poa", ...codes.map((row) => Object.values(row).join())].join(
    "\n",
  );
  await page
    .getByLabel("Choose a file")
    .setInputFiles({ name: "codes.csv", mimeType: "text/csv", buffer: Buffer.from(csv) });
  await expect(page.getByLabel("The file holds")).toHaveValue("diagnoses");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Import" }).click();
  await expect(page.getByRole("status")).toContainText("New code lists4");
  await page.getByRole("link", { name: "Open the audit" }).click();

  await expect(listed(page)).toHaveText(["E1", "E2", "E4", "E3"]);
  const row = (name: string) => page.getByRole("row", { name });
  await expect(row("E1")).toContainText(/left popliteal vein\..*6 Jan 2025.*Definite.*I82\.432/);
  await expect(row("E2")).toContainText("Hedged");
  await expect(row("E3")).toContainText("The imaging was negative.");
  await expect(row("E4")).toContainText("POA N: conflict");
  await expectAccessible(page);

  await page.getByLabel("Month").selectOption("February 2025");
  await page.getByLabel("Status").selectOption("Missed");
  await expect(listed(page)).toHaveText(["E2"]);
  const exported = await exportList(page);
  expect(exported.match(/^E\d,P\d,\w+/gm)).toEqual(["E2,P2,missed"]);

  await page.getByRole("link", { name: "1 report" }).click();
  await expect(listed(page)).toHaveText(["Report R5"]);

  // One of three, with Wilson's interval.
  await goTo(page, "Summary");
  await expect(page.locator(".tile")).toContainText("33.3% 6.1%–79.2%");
  await expect(row("February 2025")).toContainText("1 of 2");
  await expectAccessible(page);

  await goTo(page, "Codes");
  await page
    .getByLabel("Edition", { exact: false })
    .and(page.locator("select"))
    .selectOption("icd10");
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByRole("status")).toContainText("Saved");
  await goTo(page, "Worklist");
  await expect(row("E1")).toContainText("I80.2");
});

test("cases are decided by keyboard, undone, and reopened by new evidence", async ({
  site,
  page,
}) => {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await openAudit(site);
  await expect(listed(page)).toHaveCount(4);
  await page.keyboard.press("Enter");
  await expect(page.locator("mark.counted[title]")).toHaveText("thrombus");
  await expectAccessible(page);
  await press(page, "E1", "c");
  await press(page, "E2", "u");
  await press(page, "E1", "d");
  await expectAccessible(page);
  await page.keyboard.press("2");

  await press(page, "E2", "q");
  const query = page.getByRole("textbox", { name: "Query" });
  await expect(query).toHaveValue(/Probable pulmonary embolism/);
  await query.fill("Please clarify.");
  await page.keyboard.press("Escape");
  await press(page, "E2", "q");
  await page.getByRole("button", { name: "Copy" }).click();
  await expect(page.getByText("Copied.")).toBeVisible();
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe("Please clarify.");
  await query.press("Control+Enter");
  await press(page, "E4", "s");
  await press(page, "E3", "c");
  await press(page, "E4", "c");
  await expect(page.getByText("Nothing is waiting")).toBeVisible();

  importRows([...scans, { ...scan(1, "2025-01-07", "CT", "Acute PE."), report_id: "R6" }]);
  await page.reload();
  await expect(page.getByRole("row", { name: "E1" })).toContainText("Reopened");
  await expect(listed(page)).toHaveText(["E1"]);
  await listed(page).click();
  await expect(page.getByRole("note")).toContainText(/Dismissed by admin.*Report R6: Acute PE/);
  await expect(page.getByRole("region", { name: "Decisions" }).getByRole("listitem")).toHaveText([
    /Dismissed.*The clinician did not diagnose it/,
    /Confirmed.*Undone/,
  ]);
});

test("a coder cannot overwrite a colleague, and a label changes the audit", async ({
  site,
  page,
}) => {
  await openAudit(site);
  await site.call("POST", "users", { name: "second", role: "coder", password });
  const other = await site.visitor();
  await signIn(other, "second");
  await goTo(other, "Audit");
  for (const each of [page, other]) await listed(each).first().click();
  await expect(shownCase(page)).toBeVisible();
  await press(other, "E1", "c");
  await expect(other.getByRole("status")).toContainText("Confirmed E1");
  await press(page, "E1", "d");
  await page.keyboard.press("1");
  await expect(page.getByRole("alert")).toContainText("confirmed by second");
  await expect(shownCase(page)).toContainText("Confirmed");

  await other.getByRole("link", { name: "Correct the class or findings of R2" }).click();
  await answer(other, "1");
  await goTo(other, "Audit");
  await expect(listed(other)).toHaveText(["E4", "E3"]);
});
