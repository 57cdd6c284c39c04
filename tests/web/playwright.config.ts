// run_tests.sh sets the variables.
import { defineConfig } from "@playwright/test";

export default defineConfig({
  outputDir: process.env.TEST_RESULTS,
  forbidOnly: true,
  reporter: "list",
  timeout: 120_000,
  expect: { timeout: 15_000 },
  workers: 1,
  projects: [
    { name: "logic", testMatch: "*.test.ts" },
    {
      name: "chromium",
      testMatch: "*.spec.ts",
      use: {
        launchOptions: {
          executablePath: process.env.CHROMIUM,
          args: ["--disable-gpu", "--disable-quic"],
        },
        screenshot: "only-on-failure",
      },
    },
  ],
});
