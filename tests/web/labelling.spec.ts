// The labelling page, worked by keyboard against the real server.
import { execFileSync } from "node:child_process";

import { expect } from "@playwright/test";

import { clotscan } from "./fixtures.ts";
import { answer, embolisms, goTo, password, report, shownReport, signIn, test } from "./site.ts";

test("labels, accepts, skips, flags, notes and undoes by keyboard", async ({ site, page }) => {
  await site.open(embolisms(4));
  const accepted = await answer(page, "Enter");
  const skipped = await answer(page, "s");

  const noted = await shownReport(page);
  await page.keyboard.press("f");
  await page.keyboard.press("n");
  // Each of these would be a shortcut outside the note.
  await page.keyboard.type("sun 17?");
  await page.keyboard.press("Enter");
  await answer(page, "3");
  await expect(page.getByText("2 labelled by you")).toBeVisible();

  await page.keyboard.press("u");
  await expect(report(page).getByRole("heading", { name: noted })).toBeFocused();
  await expect(page.getByText("1 labelled by you")).toBeVisible();
  await answer(page, "7");

  await shownReport(page);
  await page.keyboard.press("?");
  await expect(page.getByRole("dialog")).toContainText("Old clots count");
  await page.keyboard.press("5");
  await page.keyboard.press("Escape");
  const last = await answer(page, "1");
  await expect(page.getByText("Nothing is left for you")).toBeVisible();
  await expect(page.getByText("Labels that came in an imported file")).toBeVisible();

  expect(await site.answers()).toMatchObject([
    { report_id: accepted, label: "pe_only", flagged: false },
    { report_id: skipped, action: "skip" },
    { report_id: noted, label: "pe_and_dvt", flagged: true, note: "sun 17?" },
    { report_id: last, label: "no_vte", flagged: false, note: "" },
  ]);
});

test("a held or doubled key labels no report that was not seen", async ({ site, page }) => {
  await site.open(embolisms(4));
  const held = await shownReport(page);
  await page.keyboard.down("1");
  await expect(page.getByRole("status")).toContainText(held);
  await shownReport(page);
  await page.keyboard.down("1");
  await page.keyboard.up("1");

  // A second press comes while the first is saved, and a third as the next report is painted.
  await page.route("**/labels", (route) => page.keyboard.press("2").then(() => route.continue()), {
    times: 1,
  });
  await page.evaluate(() => {
    const first = document.querySelector("article");
    const press = () => dispatchEvent(new KeyboardEvent("keydown", { key: "2" }));
    const watch = () => requestAnimationFrame(first?.isConnected ? watch : press);
    watch();
  });
  await answer(page, "2");
  await answer(page, "3");
  expect(await site.answers()).toMatchObject([
    { label: "no_vte" },
    { label: "pe_only" },
    { label: "proximal_dvt" },
  ]);
});

test("a key pressed during a slow undo does not land on the next report", async ({
  site,
  page,
}) => {
  await site.open(embolisms(2));
  const first = await answer(page, "1");
  await shownReport(page);
  await page.route("**/undo", (route) => page.keyboard.press("4").then(() => route.continue()));
  await page.keyboard.press("u");
  await expect(report(page)).toContainText(first);
  await answer(page, "2");
  expect(await site.answers()).toMatchObject([{ report_id: first, label: "pe_only" }]);
});

test("the keys work under a Korean layout", async ({ site, page }) => {
  await site.open(embolisms(2));
  await shownReport(page);
  await page.dispatchEvent("body", "keydown", { key: "ㄹ", code: "KeyF" });
  await page.dispatchEvent("body", "keydown", { key: "Process", code: "KeyS" });
  await expect.poll(() => site.answers()).toMatchObject([{ action: "skip", flagged: true }]);
});

test("markup stays text, and highlights follow CRLF, Korean and emoji", async ({ site, page }) => {
  const markup = "<script>console.log(1)</script><img src=x>";
  const sentence = "좌측 슬와정맥에 급성 혈전이 있음.";
  const text = `👩‍⚕️🩻 ${markup}\r\n\r\n소견:\r\n🫁🫁 폐는 깨끗함.\r\n${sentence}\r\n끝.`;
  await site.open([{ report_id: "<b>R1</b>", text }]);
  expect(await shownReport(page)).toBe("<b>R1</b>");
  expect(await page.locator(".whole").textContent()).toBe(text.replaceAll("\r", ""));
  await expect(page.locator(".whole .evidence")).toHaveText(sentence);
  await expect(page.locator(".whole .counted")).toHaveText(/^혈전이?$/);
  await goTo(page, "Archive");
  await expect(page.getByRole("table")).toContainText("<b>R1</b>");
});

test("one of two findings that share a word is corrected by keyboard", async ({ site, page }) => {
  await site.open([{ report_id: "R1", text: "Thrombus in the left femoral and popliteal veins." }]);
  await shownReport(page);
  await page.keyboard.press("c");
  await expect(page.getByRole("combobox").first()).toBeFocused();
  for (const key of ["Tab", "Tab", "Tab", "s", "o", "Tab", "r", "Tab", "c", "Escape"]) {
    await page.keyboard.press(key);
  }
  const findings = [/^Left femoral vein\s*$/, /^Right soleal vein chronic Corrected$/];
  const listed = page.getByRole("list", { name: "Findings" }).getByRole("listitem");
  await expect(listed).toHaveText(findings);
  await answer(page, "Enter");

  await goTo(page, "History");
  await page.getByRole("link", { name: "Edit R1" }).click();
  await expect(listed).toHaveText(findings);
  await answer(page, "4");
  const rows = clotscan("export", "site.db", "--what", "findings", "--format", "jsonl");
  expect(
    rows
      .trim()
      .split("\n")
      .map((row) => JSON.parse(row) as object),
  ).toMatchObject([
    { vessel: "femoral", side: "left" },
    { vessel: "soleal", side: "right", acuity: "chronic" },
  ]);
  expect(await site.answers()).toMatchObject([
    { label: "proximal_dvt", current: false },
    { label: "distal_dvt", current: true },
  ]);

  await site.call("POST", "users", { name: "second", role: "annotator", password });
  const colleague = await site.visitor();
  await colleague.goto(page.url());
  await signIn(colleague, "second");
  await expect(colleague.getByRole("list", { name: "Findings" })).toContainText("Right soleal");
});

test("a validation report shows no suggestion and no highlight", async ({ site, page }) => {
  await site.open(embolisms(3), { validation_share: 1 });
  await shownReport(page);
  await expect(page.getByText("Your own reading")).toBeVisible();
  await expect(page.locator("mark, .offered, .findings")).toHaveCount(0);
  await page.keyboard.press("Enter");
  await answer(page, "1");
  expect(await site.answers()).toMatchObject([{ label: "no_vte" }]);
});

test("a full disk is an error on the page, and the answer is kept", async ({ site, page }) => {
  const limitFiles = (size: string) =>
    execFileSync("prlimit", ["--pid", String(site.server?.pid), `--fsize=${size}:`]);
  await site.open(embolisms(3));
  const first = await answer(page, "Enter");
  const second = await shownReport(page);

  limitFiles("0");
  await page.keyboard.press("f");
  await page.keyboard.press("4");
  await expect(page.getByRole("alert")).toContainText(/Not saved.*disk/);
  expect(await shownReport(page)).toBe(second);

  limitFiles("unlimited");
  await answer(page, "Enter");
  await expect(page.getByRole("alert")).toHaveCount(0);
  expect(await site.answers()).toMatchObject([
    { report_id: first, label: "pe_only" },
    { report_id: second, label: "distal_dvt", flagged: true },
  ]);
});

test("an answer outlives a lost reply, a dead server and a sign-out", async ({ site, page }) => {
  // While the model learns the page asks after it, and so could meet the sign-out before the key.
  await page.route("**/api/training", (route) => route.abort());
  await site.open(embolisms(4));
  await shownReport(page);
  await page.route("**/labels", (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await page.keyboard.press("4");
  await expect(page.getByRole("alert")).toContainText("does not answer");
  await answer(page, "Enter");

  await shownReport(page);
  await site.stop();
  await page.keyboard.press("5");
  await expect(page.getByRole("alert")).toContainText("does not answer");
  await site.start();
  await site.call("POST", "session", { name: "admin", password });
  await goTo(page, "History");
  await goTo(page, "Label");
  await answer(page, "Enter");

  await shownReport(page);
  await page.context().clearCookies();
  await page.keyboard.press("6");
  await expect(page.getByRole("dialog").getByLabel("Password")).toBeFocused();
  await page.keyboard.type(`${password}\n`);
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await answer(page, "Enter");

  const history = clotscan("export", "site.db", "--what", "history");
  expect(history.match(/\w+_dvt|thrombophlebitis|pe_only/g)).toEqual([
    "distal_dvt",
    "thrombophlebitis",
    "other_dvt",
  ]);
});
