import { readFileSync } from "node:fs";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import { expect, type Page, test } from "@playwright/test";
import { preview } from "vite";

import { button, cube, link, place, tap } from "./page";

const root = join(import.meta.dirname, "..");

/** Serves the site on a port of its own, so that a test can see each request, and take it away. */
async function serve() {
  const paths = new Set<string>();
  const server = await preview({ root, configFile: false, preview: { port: 0 } });
  server.httpServer.prependListener("request", ({ url }: { url: string }) => paths.add(url));
  const origin = `http://localhost:${(server.httpServer.address() as AddressInfo).port}`;
  return { origin, paths, close: () => server.close() };
}

async function solveBy(page: Page, method: string) {
  await tap(page.getByText(method, { exact: true }));
  await tap(button(page, "Find a solution"));
}

test("the first solution needs under 750 kB, and the page then works offline", async ({ page }) => {
  const { origin, paths, close } = await serve();
  const modules = () => [...paths].filter((path) => path.endsWith(".wasm"));
  await page.goto(origin + link({ state: cube.randomState(1).toString() }));
  await expect(page.getByText("This page now opens without a connection")).toBeVisible();
  await tap(button(page, "Solve this puzzle"));
  await solveBy(page, "Fast");
  await expect(place(page)).toBeVisible();
  expect(modules()).toEqual([expect.stringContaining("small")]);
  const files = [...paths].map((path) => join(root, "dist", path === "/" ? "index.html" : path));
  const total = files.reduce((sum, file) => sum + gzipSync(readFileSync(file)).length, 0);
  console.log(`The first visit downloads ${total} bytes with gzip.`);
  expect(total).toBeLessThan(750_000);

  await close();
  await page.reload();
  await tap(button(page, "Solve anew"));
  await solveBy(page, "Beginner");
  await expect(page.getByRole("alert")).toContainText("needs a connection the first time");
  await solveBy(page, "Fast");
  await expect(place(page)).toBeVisible();
});

test("the page can be installed, and all of it kept", async ({ page, browserName }) => {
  const { origin, close } = await serve();
  await page.goto(origin + link({ moves: "R U F" }));
  await tap(button(page, "Fetch it all now"));
  await expect(page.getByText("All of twistle works without a connection")).toBeVisible();
  if (browserName === "chromium") {
    const session = await page.context().newCDPSession(page);
    const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
    const reasons = installabilityErrors.map(({ errorId }) => errorId);
    expect(reasons.filter((reason) => reason !== "in-incognito")).toEqual([]);
  }
  await close();
  await page.reload();
  await tap(button(page, "Solve this puzzle"));
  await solveBy(page, "Beginner");
  await expect(place(page)).toBeVisible();
});
