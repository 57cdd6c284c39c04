// The real demo, from its first line to its removal. Its hospital ends at the present, so this
// expects only what it has on any day.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { createInterface } from "node:readline";

import { expect } from "@playwright/test";

import { expectAccessible } from "./fixtures.ts";
import { exportList, goTo, test } from "./site.ts";

const contents: Record<string, RegExp> = {
  Overview: /\d\d acquired here.*Orthopaedics/,
  Patients: /Patient ID/,
  Audit: /\d{3} cases.*DEMO-V\d+/,
  Calculator: /learnt from invented patients/,
  Label: /150 labelled by you.*DEMO-R\d+/,
  History: /DEMO-R\d+/,
  Adjudication: /2 disagreements waiting/,
  Progress: /148 of 5,839 reports labelled.*Learning curve/,
  Archive: /5,839 reports.*DEMO-R\d+/,
  "Try a report": /Try a report/,
  Import: /The demo takes no files/,
  Settings: /Settings/,
  "Watch list": /DEMO-P\d+.*\d%/,
};

test("the demo fills every page, says that it is invented, and leaves nothing", async ({
  site,
  page,
}, info) => {
  test.setTimeout(240_000);
  const scratch = info.outputPath("scratch");
  mkdirSync(scratch);
  // A port of our choosing, since the demo tries it out before it serves on it.
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const port = String((probe.address() as AddressInfo).port);
  await once(probe.close(), "close");
  const demo = spawn("clotscan", ["demo", "--port", port], {
    env: { ...process.env, TMPDIR: scratch },
  });
  site.server = demo;
  let messages = "";
  demo.stderr.on("data", (chunk) => (messages += String(chunk)));
  for await (const line of createInterface(demo.stdout)) {
    site.link = line;
    break;
  }
  expect(site.link, messages).toContain(`:${port}/#sign-in=`);

  page.setDefaultTimeout(15_000);
  const notice = page.getByRole("complementary", { name: "Demo" });
  const main = page.getByRole("main");
  await page.goto(site.origin);
  await expect(page.getByRole("heading", { name: "Sign in" })).toBeVisible();
  await expect(notice).toContainText("All data here is invented.");

  await page.goto(site.link);
  await expect(page.getByRole("heading", { name: "Overview", level: 1 })).toBeVisible();
  const menu = page.getByRole("navigation", { name: "Pages" }).getByRole("link");
  const titles = (await menu.allInnerTexts()).map((title) => title.trim());
  expect(titles.toSorted()).toEqual(Object.keys(contents).toSorted());
  for (const [title, content] of Object.entries(contents)) {
    await goTo(page, title);
    await expect(main, title).toContainText(content);
    await expect(page.getByRole("alert"), title).toHaveCount(0);
    await expect(notice, title).toBeInViewport();
  }
  expect(await exportList(page)).toMatch(/^invented,.*\ntrue,/);
  const models = await site.call<{ recipe: string }[]>("GET", "risk/models");
  expect(models.map(({ recipe }) => recipe)).toEqual(["blood", "warning", "improvement"]);

  const withClot = page.getByRole("link", { name: /^With a clot/ });
  await withClot.click();
  await expect(withClot).toHaveAttribute("aria-current", "page");
  const inpatients = page.getByRole("group", { name: "Patients in hospital" });
  await inpatients
    .getByRole("row", { name: /(Proximal|Distal) DVT/ })
    .getByRole("link")
    .first()
    .click();
  await expect(page.getByRole("region", { name: "Episodes", exact: true })).toContainText(
    "predicted fall of the symptom score",
  );
  await expectAccessible(page);
  await page.emulateMedia({ media: "print" });
  await expect(notice).toBeVisible();

  expect(readdirSync(scratch)).toHaveLength(1);
  demo.kill("SIGINT");
  expect(await once(demo, "exit")).toEqual([0, null]);
  expect(readdirSync(scratch)).toEqual([]);
});
