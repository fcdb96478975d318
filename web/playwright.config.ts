import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import { defineConfig } from "@playwright/test";

const PORT = 4317;
const WEBKIT = "webkit.spec.ts";
const folders = (process.env.PATH ?? "").split(delimiter);
export const find = (...names: string[]): string | undefined =>
  names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);

const chromium = process.env.CHROMIUM ?? find("chromium");
const firefox = process.env.FIREFOX ?? find("firefox", "firefox-esr");

export default defineConfig({
  testDir: "tests",
  workers: 2,
  fullyParallel: true,
  timeout: 180_000,
  expect: { timeout: 30_000 },
  forbidOnly: true,
  reporter: "list",
  use: {
    baseURL: `http://localhost:${PORT}`,
    // A phone, unless a test says otherwise.
    viewport: { width: 375, height: 667 },
    hasTouch: true,
    actionTimeout: 30_000,
    // Only the tests of motion wait for any.
    contextOptions: { reducedMotion: "reduce" },
  },
  projects: [
    { name: "webkit", testMatch: WEBKIT },
    { name: "chromium", testIgnore: WEBKIT, use: { launchOptions: { executablePath: chromium } } },
    {
      name: "firefox",
      testIgnore: WEBKIT,
      grepInvert: /@once/,
      use: {
        browserName: "firefox",
        // This channel drives an ordinary Firefox, through WebDriver BiDi.
        channel: "moz-firefox",
        launchOptions: {
          executablePath: firefox,
          firefoxUserPrefs: { "ui.prefersReducedMotion": 1 },
        },
      },
    },
  ],
  webServer: { command: `vite preview --port ${PORT} --strictPort`, port: PORT },
});
