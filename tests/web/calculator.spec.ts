// The calculator, with models that the real program has trained.
import { expect, type Page } from "@playwright/test";

import { clotscan, expectAccessible, writeRows } from "./fixtures.ts";
import { trainBlood, trainWarning } from "./risk_models.ts";
import { embolisms, goTo, test } from "./site.ts";

const field = (page: Page, name: string) => page.getByRole("textbox", { name });
const verdict = (page: Page) => page.getByRole("status");

test("from an empty page, through an import, to the answer of risk score", async ({
  site,
  page,
}) => {
  trainBlood();
  await site.open(embolisms(1));
  await goTo(page, "Calculator");
  await page.getByRole("link", { name: "Import a model" }).click();
  await page.getByLabel("Choose a file").setInputFiles(test.info().outputPath("blood.model"));
  await page.getByRole("link", { name: "Open the calculator" }).click();
  await expect(verdict(page)).toContainText("No result");
  await expect(page.getByRole("region", { name: "About this model" })).toContainText(
    "240 patients",
  );

  const addresses: string[] = [];
  page.on("request", (request) => addresses.push(request.url()));
  await field(page, "marker").fill("7,7");
  await page.getByRole("combobox", { name: "ward" }).selectOption("icu");
  await field(page, "HGB").fill("11,3");
  await expect(field(page, "HGB")).toHaveAccessibleDescription(/Trained on 8\d to 1\d\d.*in g\/dL/);
  await expect(verdict(page)).toContainText("does not mean a low risk");
  await expectAccessible(page);

  await field(page, "HGB").pressSequentially(" g/dL");
  writeRows("one.jsonl", [{ HGB: 113, "<b>marker": 7.7, ward: "icu" }]);
  const scored = clotscan(
    "risk",
    "score",
    "one.jsonl",
    "--model",
    "blood.model",
    "--format",
    "jsonl",
  );
  const risk = `${(100 * (JSON.parse(scored) as { risk: number }).risk).toFixed(1)}%`;
  await expect(verdict(page)).toContainText(risk);
  await expect(field(page, "HGB")).toHaveAccessibleDescription(/Taken as 113 g\/L/);
  await expect(page.getByRole("list", { name: "Pushes" })).toContainText("<b>marker 7.7");
  await expectAccessible(page);
  expect([...addresses, page.url()].filter((url) => /\?(?!model=1$)/.test(url))).toEqual([]);

  // The answer to the older value comes last.
  const held = Promise.withResolvers<undefined>();
  await page.route("**/calculate", (route) => held.promise.then(() => route.continue()), {
    times: 1,
  });
  const late = page.waitForRequest("**/calculate");
  await field(page, "HGB").fill("158");
  await late;
  await expect(verdict(page)).toBeHidden();
  await field(page, "HGB").fill("113");
  await expect(verdict(page)).toContainText(risk);
  held.resolve(undefined);
  await (await (await late).response())?.finished();
  await page.getByRole("button", { name: "Remove this model" }).click();
  await expect(page.locator(".prediction")).toHaveText(risk);

  await page.getByRole("button", { name: "Remove", exact: true }).click();
  await expect(page.getByRole("heading", { name: "no risk model yet" })).toBeVisible();
});

test("an early-warning model has horizons, and a filter for its fields", async ({ site, page }) => {
  trainWarning();
  clotscan("import", "site.db", "warning.model");
  await site.open(embolisms(1));
  await goTo(page, "Calculator");
  const groups = page.getByRole("region", { name: "Values" }).getByRole("group");
  await expect(groups).toHaveCount(12);
  await expect(groups.first()).toHaveAccessibleName("heart rate bpm");
  await field(page, "heart rate 2 hours ago").fill("118");
  await expect(field(page, "heart rate Now")).toHaveAccessibleDescription(/Taken as 118/);
  await expect(verdict(page)).toContainText("High risk");
  await expectAccessible(page);

  await page.getByRole("link", { name: "24 hours ahead" }).click();
  await expect(page.getByRole("region", { name: "24 hours ahead" })).toContainText("High risk");
  await page.getByRole("searchbox").fill("TEMP");
  await expect(groups).toHaveCount(1);
  await page.getByRole("button", { name: "Clear values" }).click();
  await expect(verdict(page)).toContainText("No result");

  await site.stop();
  await field(page, "temperature Now").fill("37");
  await expect(page.getByRole("alert")).toContainText("does not answer");
  await expect(verdict(page)).toHaveCount(0);
});
