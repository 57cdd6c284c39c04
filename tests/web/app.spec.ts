// The app's other pages, against the real server.
import { readFileSync } from "node:fs";

import { expect } from "@playwright/test";

import { clotscan, expectAccessible } from "./fixtures.ts";
import { answer, embolisms, goTo, password, report, shownReport, signIn, test } from "./site.ts";

test("from the first link, through double reading, to the export", async ({ site, page }) => {
  test.slow();
  await site.start();
  await page.goto(site.link);
  await page.getByLabel("New password").fill(password);
  expect(page.url()).not.toContain("sign-in");
  await page.getByLabel("The same again").fill(password);
  await expectAccessible(page);
  await page.keyboard.press("Enter");

  await page.getByRole("link", { name: "Import reports" }).click();
  await expect(page.getByLabel("Choose a file")).toBeAttached();
  await expectAccessible(page);
  const csv = "accession,Befund\nA1,Acute pulmonary embolism.\nA2,No pulmonary embolism.\n";
  await page
    .getByLabel("Choose a file")
    .setInputFiles({ name: "scans.csv", mimeType: "text/csv", buffer: Buffer.from(csv) });
  await expect(page.getByRole("row", { name: "A2" })).toContainText("No pulmonary embolism.");
  await expect(page.getByRole("button", { name: "Import" })).toBeDisabled();
  await expect(page.getByRole("alert")).toContainText("name it with “Report text”");
  await expectAccessible(page);
  await page.getByRole("checkbox", { name: "Befund" }).check();
  await expect(page.getByLabel("Report ID")).toHaveValue("accession");
  await page.getByRole("button", { name: "Import" }).click();
  await expect(page.getByRole("status")).toContainText("New reports2");

  await goTo(page, "Settings");
  await page.getByLabel("Validation sample").fill("0");
  await page.getByLabel("Double reading").fill("100");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("status")).toHaveText("Saved.");
  await expectAccessible(page);
  await goTo(page, "Accounts");
  for (const name of ["first", "second"]) {
    await page.getByRole("textbox", { name: "Name" }).fill(name);
    await page.getByLabel("First password").fill(password);
    await page.keyboard.press("Enter");
    await expect(page.getByRole("row", { name })).toContainText("Annotator");
  }
  await expectAccessible(page);

  const reader = await site.visitor();
  await signIn(reader, "first", "not the right password");
  await expect(reader.getByRole("alert")).toBeVisible();
  await expectAccessible(reader);
  for (const [name, key] of Object.entries({ first: "2", second: "7" })) {
    await signIn(reader, name);
    for (let turn = 0; turn < 2; turn++) {
      const id = await shownReport(reader);
      if (name === "second") await expect(reader.locator("mark, .offered")).toHaveCount(0);
      await answer(reader, id === "A1" ? key : "1");
    }
    await expect(reader.getByRole("link", { name: /Adjudication|Import/ })).toHaveCount(0);
    await reader.getByRole("button", { name: "Sign out" }).click();
  }

  // They agree on one of two, and chance gives a quarter: (1/2 - 1/4) / (1 - 1/4).
  await goTo(page, "Progress");
  await expect(page.locator(".tile", { hasText: "kappa" })).toContainText("0.333");
  await goTo(page, "Adjudication");
  const readings = page.getByRole("list", { name: "Readings" }).getByRole("listitem");
  await expect(readings).toHaveText(["first PE only", "second PE and DVT"]);
  await expectAccessible(page);
  await answer(page, "7");
  await expect(page.getByText("No disagreement is waiting")).toBeVisible();

  await goTo(page, "Archive");
  await page.getByRole("button", { name: "Export" }).click();
  await expectAccessible(page);
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Download" }).click();
  const exported = readFileSync(await (await download).path(), "utf8");
  expect(exported).toMatch(/^A1,pe_and_dvt,/m);
  expect(exported).toMatch(/^A2,no_vte,/m);
  expect(exported).not.toContain("embolism");

  await goTo(page, "Settings");
  await goTo(page, "Log");
  await page.getByLabel("Person").selectOption("admin");
  await expect(page.getByRole("row").nth(1)).toContainText("Export");
  await expectAccessible(page);
});

test("the archive is searched and filtered, and a label is changed there", async ({
  site,
  page,
}) => {
  const dated = (report_id: string, text: string, time: string) => ({ report_id, text, time });
  await site.open([
    ...embolisms(30),
    dated("D1", "Thrombus in the left popliteal vein.", "2024-03-05"),
    dated("D2", "Possible thrombus in the left popliteal vein.", "2024-06-05"),
  ]);
  const found = page.getByRole("group", { name: "Reports" }).getByRole("table").getByRole("link");
  await goTo(page, "Archive");
  await expect(found).toHaveCount(25);
  await expectAccessible(page);
  await page.getByRole("button", { name: "Next" }).click();
  await expect(found).toHaveCount(7);

  await page.getByRole("searchbox").fill("popliteal");
  await page.keyboard.press("Enter");
  await expect(found).toHaveCount(2);
  expect(page.url()).not.toContain("popliteal");
  await page.getByLabel("Status").selectOption("review");
  await expect(found).toHaveText(["D2"]);
  await page.getByLabel("To", { exact: true }).fill("2024-03-05");
  await expect(page.getByText("No report matches")).toBeVisible();
  await page.getByLabel("Status").selectOption("");
  await found.getByText("D1").click();

  const similar = page.getByRole("region", { name: "Similar reports" });
  await expect(similar.getByRole("link").first()).toHaveText("D2");
  await answer(page, "4");
  await expect(page.getByRole("region", { name: "History" })).toContainText("Distal DVT");
  await expectAccessible(page);
  await page.goBack();
  await expect(page.getByRole("searchbox")).toHaveValue("popliteal");
  await page.getByRole("button", { name: "Clear" }).click();
  await page.getByLabel("Class").selectOption("distal_dvt");
  await expect(found).toHaveText(["D1"]);

  await goTo(page, "History");
  await expect(page.getByRole("row", { name: "D1" })).toContainText("popliteal");
  await expectAccessible(page);
  await page.getByRole("button", { name: "Undo D1" }).click();
  await expect(page.getByText("You have not labelled anything yet")).toBeVisible();
});

test("the model learns a site's convention, and one click applies it", async ({ site, page }) => {
  // This site calls a clot in the calf proximal.
  const rows = (count: number, text: string, label?: string) =>
    embolisms(count).map(({ report_id }) => ({ text: `${text} Scan ${report_id}.`, label }));
  const calf = "Acute thrombus in the left soleal vein.";
  await site.open(
    [
      ...rows(60, "No DVT.", "no_vte"),
      ...rows(60, calf, "proximal_dvt"),
      ...rows(9, `Leg: ${calf}`),
    ],
    { validation_share: 0.2 },
  );
  await expect(page.getByText(/Learnt from \d+ labels/)).toBeVisible({ timeout: 60_000 });
  await answer(page, "3");

  await goTo(page, "Progress");
  await expect(page.getByRole("row", { name: "Proximal DVT" })).toContainText("61");
  await page.getByRole("button", { name: "Apply to the whole archive" }).click();
  await expect(page.getByRole("status")).toContainText("69 reports changed class", {
    timeout: 60_000,
  });
  await expect(page.getByRole("img", { name: "Accuracy by number of labels" })).toBeVisible();
  await expectAccessible(page);
});

test("a dialog opened right after another has closed stays open", async ({ site, page }) => {
  await site.open(embolisms(1));
  await shownReport(page);
  await page.keyboard.press("c");
  // A browser tells of the closing later, so a quick key can come first.
  await page.getByRole("dialog").evaluate(async (dialog) => {
    const closed = new Promise((resolve) => dialog.addEventListener("close", resolve));
    dialog.dispatchEvent(new Event("cancel"));
    await Promise.resolve();
    dispatchEvent(new KeyboardEvent("keydown", { key: "n", code: "KeyN" }));
    await closed;
  });
  await expect(page.getByRole("dialog").getByRole("textbox")).toBeVisible();
});

test("a pasted report is read, and a token is made and revoked", async ({
  site,
  page,
  request,
}) => {
  await site.open(embolisms(1));
  await shownReport(page);
  await expectAccessible(page);
  for (const key of ["c", "n", "?"]) {
    await page.keyboard.press(key);
    await expect(page.getByRole("dialog")).toBeVisible();
    await expectAccessible(page);
    await page.keyboard.press("Escape");
  }
  await expect(report(page).getByRole("heading", { name: "R1" })).toBeFocused();

  await goTo(page, "Try a report");
  await page.getByRole("button", { name: "invented example" }).click();
  await page.getByRole("button", { name: "Read it" }).click();
  await expect(page.getByRole("status")).toContainText("Proximal DVT");
  await expectAccessible(page);
  expect(clotscan("export", "site.db").trim().split("\n")).toHaveLength(2);

  await goTo(page, "Settings");
  await goTo(page, "My account");
  await page.getByLabel("What it is for").fill("nightly");
  await page.keyboard.press("Enter");
  const headers = { Authorization: `Bearer ${await page.locator(".secret").innerText()}` };
  const status = async () =>
    (await request.get(`${site.origin}/api/reports`, { headers })).status();
  expect(await status()).toBe(200);
  await expectAccessible(page);
  await page.getByRole("button", { name: "Revoke nightly" }).click();
  await expect.poll(status).toBe(401);
});

test("a feed's import tells its reports, results and withdrawals", async ({ site, page }) => {
  await site.open(embolisms(1));
  await goTo(page, "Import");
  const common = { subject: { reference: "Patient/7" }, effectiveDateTime: "2025-01-06T08:00:00Z" };
  const feed = [
    { resourceType: "DiagnosticReport", id: "F1", conclusion: "No pulmonary embolism." },
    { resourceType: "DiagnosticReport", id: "F2", status: "entered-in-error" },
    { resourceType: "Observation", code: { text: "Platelets" }, valueQuantity: { value: 90 } },
  ].map((resource) => JSON.stringify({ ...resource, ...common }));
  await page.getByLabel("Choose a file").setInputFiles({
    name: "night.ndjson",
    mimeType: "application/fhir+ndjson",
    buffer: Buffer.from(feed.join("\n")),
  });
  await expect(page.getByRole("row", { name: "F1" })).toContainText("No pulmonary embolism.");
  await page.getByRole("button", { name: "Import", exact: true }).click();
  const outcome = page.getByRole("region", { name: "Imported night.ndjson" });
  await expect(outcome).toContainText(/New reports1.*Withdrawn1.*New measurements1/);
  await expect(outcome).toContainText("name it with “Time zone”");
});
