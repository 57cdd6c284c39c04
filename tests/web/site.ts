// What the app's tests share: a real server on a workspace of its own, and people who use it.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";

import { test as base, type Browser, expect, type Page } from "@playwright/test";

import { clotscan, writeRows } from "./fixtures.ts";

export const password = "a long enough password";

/** Adds a table of any kind to the test's workspace. */
export function importRows(rows: readonly object[]): void {
  writeRows("rows.jsonl", rows);
  clotscan("import", "site.db", "rows.jsonl");
}

export class Site {
  server?: ChildProcess;
  /** Signs the first user in. */
  link = "";
  readonly faults: string[] = [];

  constructor(
    readonly browser: Browser,
    readonly page: Page,
  ) {
    this.watch(page);
  }

  get origin(): string {
    return new URL(this.link).origin;
  }

  /** After `stop`, on the same port. */
  async start(): Promise<void> {
    const port = this.link ? new URL(this.link).port : "0";
    const cwd = base.info().outputPath();
    const server = spawn("clotscan", ["serve", "site.db", "--port", port], { cwd });
    this.server = server;
    let messages = "";
    server.stderr.on("data", (chunk) => (messages += String(chunk)));
    for await (const line of createInterface(server.stdout)) {
      this.link = line;
      return;
    }
    throw new Error(`the server did not start: ${messages}`);
  }

  async stop(): Promise<void> {
    if (this.server?.kill("SIGKILL")) await once(this.server, "exit");
  }

  /** Imports the rows, and signs `page` in as the admin. By default no report is read blind. */
  async open(rows: readonly object[], settings = {}): Promise<void> {
    importRows(rows);
    await this.start();
    await this.call("POST", "session/link", { secret: this.link.split("=")[1] });
    await this.call("PUT", "session/password", { password });
    const plain = { learner: "hybrid", strategy: "auto", validation_share: 0, double_share: 0 };
    await this.call("PUT", "settings", { ...plain, ...settings });
    await this.page.goto(this.origin);
  }

  /** Calls the API as the user of `page`. */
  async call<Reply>(method: string, path: string, data?: object): Promise<Reply> {
    const response = await this.page.request.fetch(`${this.origin}/api/${path}`, { method, data });
    const body = await response.text();
    expect(response.ok(), body).toBe(true);
    return JSON.parse(body || "null") as Reply;
  }

  /** The answers of the user of `page` that are not undone, the oldest first. */
  async answers(): Promise<object[]> {
    return (await this.call<{ items: object[] }>("GET", "labels")).items.toReversed();
  }

  /** A browser of another person's, at the form for signing in. */
  async visitor(): Promise<Page> {
    const page = await this.browser.newPage();
    this.watch(page);
    await page.goto(this.origin);
    return page;
  }

  /** A page may meet a refusal. It may log nothing else, and load nothing from elsewhere. */
  private watch(page: Page): void {
    page.on("pageerror", (error) => this.faults.push(error.message));
    page.on("console", (message) => {
      if (!message.text().startsWith("Failed to load resource")) this.faults.push(message.text());
    });
    page.on("request", (request) => {
      if (new URL(request.url()).origin !== this.origin) this.faults.push(request.url());
    });
  }
}

export const test = base.extend<{ site: Site }>({
  site: async ({ browser, page }, use) => {
    const site = new Site(browser, page);
    await use(site);
    await site.stop();
    await Promise.all(
      browser
        .contexts()
        .filter((other) => other !== page.context())
        .map((other) => other.close()),
    );
    expect(site.faults).toEqual([]);
  },
});

export async function signIn(page: Page, name: string, secret = password): Promise<void> {
  await page.getByRole("textbox", { name: "Name" }).fill(name);
  await page.getByLabel("Password").fill(secret);
  await page.keyboard.press("Enter");
}

/** Follows a link of the menu or the tabs, and waits until the page before it has gone. */
export async function goTo(page: Page, name: string): Promise<void> {
  const link = page.getByRole("navigation").getByRole("link", { name, exact: true });
  await link.click();
  await expect(link).toHaveAttribute("aria-current", "page");
}

/** Downloads the open page's list, and returns the CSV. */
export async function exportList(page: Page): Promise<string> {
  await page.getByRole("button", { name: "Export…" }).click();
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name: "Download" }).click();
  const file = await (await download).path();
  await expect(page.getByRole("dialog")).toHaveCount(0);
  return readFileSync(file, "utf8");
}

export const report = (page: Page) => page.getByRole("article", { name: "Report" });

/** Waits until a report can be answered, and returns its ID. */
export async function shownReport(page: Page): Promise<string> {
  await page.locator('[aria-label="Your answer"][aria-busy="false"]').waitFor();
  return report(page).getByRole("heading", { level: 2 }).innerText();
}

/** Answers the report on the screen with one key, and returns its ID once that is saved. */
export async function answer(page: Page, key: string): Promise<string> {
  const id = await shownReport(page);
  await page.keyboard.press(key);
  await expect(page.getByRole("status").first()).toContainText(`Saved ${id} `);
  return id;
}

export const embolisms = (count: number) =>
  Array.from({ length: count }, (_, place) => ({
    report_id: `R${String(place + 1)}`,
    text: `Scan ${String(place + 1)}. Acute pulmonary embolism in the right lower lobe.`,
  }));
