// Measures the built page in Chromium: the time from navigation to the first solution, the longest
// that the page's thread is held up during half a minute of an optimal search, and the frames a
// second of the scanner's overlay on a camera that gives 30.

import { chromium } from "@playwright/test";
import { init, Puzzle } from "twistle";
import { preview } from "vite";

import { installCamera } from "./tests/camera.js";

const RUNS = 15;
const SEARCH_TIME = 30_000;
const FILM_TIME = 5000;

await init();
// The preview server would compress each file anew, on the cores that the browser needs.
const uncompressed = (request, _response, next) => {
  delete request.headers["accept-encoding"];
  next();
};
const server = await preview({
  plugins: [
    { name: "plain", configurePreviewServer: (it) => void it.middlewares.use(uncompressed) },
  ],
});
const browser = await chromium.launch({ executablePath: process.env.CHROMIUM });

async function open(seed) {
  const page = await browser.newPage();
  // A script presses the button as soon as it is there, which the test driver is too slow for.
  await page.addInitScript(() => {
    const { document, MutationObserver } = globalThis;
    globalThis.solved = new Promise((resolve) => {
      new MutationObserver((_, observer) => {
        if (!document.querySelector(".result"))
          return document.querySelector(".wide.primary")?.click();
        resolve(performance.now());
        observer.disconnect();
      }).observe(document, { childList: true, subtree: true });
    });
  });
  // Starting the tab is the browser's work, and not the page's.
  await page.waitForTimeout(1000);
  const state = new Puzzle().randomState(seed);
  await page.goto(`${server.resolvedUrls.local[0]}#view=solve&state=${state}`);
  const solvedAt = await page.evaluate(() => globalThis.solved);
  return { page, solvedAt };
}

const times = [];
for (let seed = 0; seed < RUNS; seed++) {
  const { page, solvedAt } = await open(seed);
  times.push(Math.round(solvedAt));
  await page.close();
}
times.sort((a, b) => a - b);
console.log(`first solution: median ${times[RUNS >> 1]} ms, of ${times.join(", ")}`);

const { page } = await open(0);
await page.getByRole("button", { name: "Solve anew" }).click();
await page.getByText("Optimal", { exact: true }).click();
await page.getByRole("button", { name: "Find a solution" }).click();
const stall = await page.evaluate(async (time) => {
  const end = performance.now() + time;
  let stall = 0;
  while (performance.now() < end && globalThis.document.querySelector("progress")) {
    const before = performance.now();
    await new Promise((resolve) => setTimeout(resolve));
    stall = Math.max(stall, performance.now() - before);
  }
  return Math.round(stall);
}, SEARCH_TIME);
console.log(`longest stall of the page during an optimal search: ${stall} ms`);

await page.close();

for (const size of [3, 7]) {
  const page = await browser.newPage({ viewport: { width: 375, height: 667 } });
  await page.addInitScript(installCamera);
  await page.goto(server.resolvedUrls.local[0]);
  const names = ["white", "red", "green", "yellow", "orange", "blue"];
  const face = Array.from({ length: size * size }, (_, at) => names[(5 * at + (at >> 2)) % 6]);
  await page.evaluate((face) => globalThis.showFace(face), face);
  await page.getByRole("button", { name: "Scan it" }).click();
  await page.locator(".overlay polygon").first().waitFor();
  // The face never rests, so each frame that is scanned moves the outlines.
  const frames = await page.locator(".overlay").evaluate(async (overlay, time) => {
    let frames = 0;
    const changes = { attributeFilter: ["points"], subtree: true };
    new globalThis.MutationObserver(() => frames++).observe(overlay, changes);
    await new Promise((resolve) => setTimeout(resolve, time));
    return frames;
  }, FILM_TIME);
  console.log(`overlay on ${size} layers: ${(1000 * frames) / FILM_TIME} frames a second`);
  await page.close();
}

await browser.close();
await server.close();
