// The watch list, against the real server.
import { expect, type Page } from "@playwright/test";

import { clotscan, expectAccessible } from "./fixtures.ts";
import { trainWarning } from "./risk_models.ts";
import { embolisms, exportList, goTo, importRows, test } from "./site.ts";

/** On this machine's clock, which is the one that the server takes for the hospital's. */
function hoursAgo(hours: number): string {
  const time = new Date(Date.now() - hours * 3_600_000);
  const local = new Date(time.getTime() - time.getTimezoneOffset() * 60_000);
  // Never at midnight, which would be taken for a day without a time.
  return `${local.toISOString().slice(0, 14)}07`;
}

const stay = (name: string, ward: string, admitted = hoursAgo(200)) => ({
  encounter_id: `stay-${name}`,
  patient_id: name,
  admitted,
  ward,
  age: 70,
});

const pulse = (name: string, value: number, time: string) => ({
  encounter_id: `stay-${name}`,
  time,
  name: "Pulse",
  value,
});

const list = (page: Page) => page.getByRole("group", { name: "Patients in hospital" });
const listed = (page: Page) => list(page).getByRole("link");
const row = (page: Page, name: string) => list(page).getByRole("row", { name });

test("ranks inpatients, and neither old nor missing data looks like a low risk", async ({
  site,
  page,
}) => {
  trainWarning();
  clotscan("import", "site.db", "warning.model");
  const wards = { calm: "4A", racing: "4B", forgotten: "4A", unmeasured: "4B", clotted: "4A" };
  importRows(Object.entries(wards).map(([name, ward]) => stay(name, ward)));
  importRows([
    pulse("calm", 67, hoursAgo(4)),
    pulse("racing", 118, hoursAgo(4)),
    pulse("forgotten", 67, hoursAgo(84)),
  ]);
  await site.open([{ ...embolisms(1)[0], encounter_id: "stay-clotted", time: hoursAgo(10) }]);
  await goTo(page, "Watch list");

  await expect(listed(page)).toHaveText(["racing", "calm", /./, /./, "clotted"]);
  await expect(row(page, "racing")).toContainText(/High.*Heart rate.*118/);
  await expect(row(page, "calm")).not.toContainText(/High|Stale|Not scored/);
  await expect(row(page, "forgotten")).toContainText(/Not scored.*Stale: 3 days/);
  await expect(row(page, "unmeasured")).toContainText(/Not scored.*No data/);
  await expect(row(page, "clotted")).toContainText("PE only");
  await expect(page.getByRole("note")).toContainText("clotscan risk train blood site.db --store");
  await expect(page.getByRole("alert")).toHaveCount(0);
  await expectAccessible(page);

  await page.getByRole("combobox", { name: "Ward" }).selectOption("4B");
  await expect(listed(page)).toHaveText(["racing", "unmeasured"]);
  await goTo(page, "High risk 1");
  await expect(listed(page)).toHaveText(["racing"]);
  expect((await exportList(page)).match(/stay-\w+/g)).toEqual(["stay-racing"]);

  await listed(page).click();
  const risk = page.getByRole("region", { name: "Risk", exact: true });
  await expect(risk).toContainText(/12-hour risk.*High/);
  await expect(risk.getByRole("img", { name: "The course of risk" })).toBeVisible();
  await expectAccessible(page);

  await goTo(page, "Watch list");
  await listed(page).getByText("forgotten").click();
  await expect(risk).toContainText("Stale: 3 days");
});

test("says what to import, warns of an old list, and prints every page", async ({ site, page }) => {
  await site.open(embolisms(1));
  await goTo(page, "Watch list");
  await expect(page.getByRole("link", { name: "Import stays" })).toBeVisible();

  const names = Array.from({ length: 30 }, (_, place) => `P${String(10 + place)}`);
  importRows(names.map((name, place) => stay(name, "4A", `2025-01-06 08:${String(10 + place)}`)));
  await page.reload();
  await expect(page.getByRole("alert")).toContainText(/days old.*6 Jan 2025.*and not today/);
  await page.getByRole("combobox", { name: "Sort by" }).selectOption("Latest admission");
  await expect(listed(page)).toHaveText(names.toReversed().slice(0, 25));

  // The browser's own dialog is out of a test's reach.
  await page.evaluate(() => void (window.print = () => (document.body.dataset.printing = "now")));
  await page.getByRole("button", { name: "Print" }).click();
  await expect(page.locator("body")).toHaveAttribute("data-printing", "now");
  await page.emulateMedia({ media: "print" });
  await expect(listed(page)).toHaveText(names.toReversed());
  await expect(page.getByText("In hospital, all wards: 30 patients")).toBeVisible();
  await expect(page.getByRole("button")).toHaveCount(0);
  await page.emulateMedia({ media: "screen" });
  await page.evaluate(() => dispatchEvent(new Event("afterprint")));
  await expect(listed(page)).toHaveCount(25);

  // On a phone the menu folds away, and nothing is wider than the screen.
  await page.setViewportSize({ width: 390, height: 800 });
  await expect(page.getByRole("navigation", { name: "Pages", exact: true })).toBeHidden();
  await expect(page.locator("html")).toHaveJSProperty("scrollWidth", 390);
  await page.getByRole("button", { name: "Menu" }).click();
  await page.getByRole("link", { name: "Patients", exact: true }).click();
  await expect(page.getByRole("heading", { name: "Find a patient" })).toBeVisible();
  await expect(page.getByRole("button", { name: "Menu" })).toHaveAttribute(
    "aria-expanded",
    "false",
  );
});
