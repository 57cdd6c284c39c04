// What page tests share: the real program, and a page that may neither fail nor load anything.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";

import { AxeBuilder } from "@axe-core/playwright";
import { test as base, expect, type Page } from "@playwright/test";

/** Runs the program in the test's own folder, and returns its standard output. */
export function clotscan(...args: string[]): string {
  const cwd = base.info().outputPath();
  return execFileSync("clotscan", args, { cwd, encoding: "utf8", stdio: "pipe" });
}

/** Writes JSON Lines into the test's own folder. */
export function writeRows(name: string, rows: readonly object[]): void {
  writeFileSync(base.info().outputPath(name), rows.map((row) => JSON.stringify(row)).join("\n"));
}

/** From 0 to 1, with no pattern from one row or column to the next. */
export function noise(row: number, column: number): number {
  return Math.abs(Math.sin(row * 12.9898 + column * 78.233) * 43758.5453) % 1;
}

/** Runs a command with --report, and opens the file. */
export async function openReport(page: Page, ...args: string[]): Promise<void> {
  clotscan(...args, "--report", "report.html", "-o", "output.txt");
  await page.goto(pathToFileURL(base.info().outputPath("report.html")).href);
}

/** Checks the page once it has loaded. Wait first for something that only this page shows. */
export async function expectAccessible(page: Page): Promise<void> {
  await expect(page.locator('.loading, [aria-busy="true"]')).toHaveCount(0);
  for (const colorScheme of ["light", "dark"] as const) {
    await page.emulateMedia({ colorScheme });
    // The other mode opens a page of its own, which the tests have no use for.
    const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
    const faults = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
    expect(faults, colorScheme).toEqual([]);
  }
}

export const test = base.extend({
  page: async ({ page }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    // Breaches of the content policy arrive here too.
    page.on("console", (message) => faults.push(message.text()));
    page.on("request", (request) => {
      if (!request.isNavigationRequest()) faults.push(`loaded ${request.url()}`);
    });
    await use(page);
    expect(faults).toEqual([]);
  },
});
