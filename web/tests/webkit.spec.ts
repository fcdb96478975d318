/** The main paths through the page, in WebKit. */

import { expect, test } from "@playwright/test";
import { Puzzle } from "twistle";

import { find } from "../playwright.config";
import { installCamera } from "./camera";
import { layoutFaults } from "./layout";
import { cube, facesInHand, link } from "./page";
import { startWebKit } from "./webdriver";

declare const showFace: (colors: string[]) => string;

const program = find("WebKitWebDriver");
let webkit: Awaited<ReturnType<typeof startWebKit>>;

test.skip(!program, "WebKitWebDriver is not installed");
test.describe.configure({ mode: "serial" });
test.beforeAll(async () => (webkit = await startWebKit(program!)));
test.afterAll(() => webkit?.stop());

const expectText = (selector: string, text: string) =>
  expect.poll(() => webkit.text(selector), { timeout: 120_000 }).toContain(text);
const shown = () => webkit.run(() => document.getElementById("model")?.dataset.stickers);

test("a drag turns a layer, which outlasts a reload and Back", async ({ baseURL }) => {
  await webkit.open(baseURL + link({ view: "moves", moves: "F // mine" }));
  await expect.poll(shown).toBe(cube.state("F").toString());
  await webkit.dragUp(40, 70);
  await webkit.reload();
  await webkit.click("play");
  await webkit.run(() => history.back());
  await expectText("[aria-selected=true]", "moves");
  await expectText(".layers", "F // mine\nR");
  await expect.poll(shown).toBe(cube.state("F R").toString());
});

test("a cube is scanned, and its solution is followed through a reload", async ({ baseURL }) => {
  await webkit.open(baseURL + link({ view: "scan" }));
  await expectText("label.button", "Choose photographs");
  await webkit.run(installCamera);
  // The fake camera does not start in WebKitGTK, so here the faces are photographs.
  await webkit.run(
    (faces) => {
      const chosen = new DataTransfer();
      for (const face of faces) {
        const bytes = Uint8Array.from(atob(showFace(face).split(",")[1]!), (it) =>
          it.charCodeAt(0),
        );
        chosen.items.add(new File([bytes], "face.png", { type: "image/png" }));
      }
      const input = document.querySelector<HTMLInputElement>("input[type=file]")!;
      input.files = chosen.files;
      input.dispatchEvent(new Event("change"));
    },
    facesInHand(cube.randomState(21)),
  );
  for (const name of ["Solve this puzzle", "Beginner", "Find a solution"]) await webkit.click(name);
  for (let clicks = 0; clicks < 3; clicks++) await webkit.click("Step forward");
  await webkit.reload();
  await expectText(".controls .count", "3 /");
  expect(await webkit.run(layoutFaults)).toEqual([]);
  await webkit.click("To the end");
  await expectText(".badge", "Solved");
});

test("a 4x4x4 is solved", async ({ baseURL }) => {
  const state = new Puzzle("4x4x4").randomState(1).toString();
  await webkit.open(baseURL + link({ view: "solve", puzzle: "4x4x4", state }));
  await webkit.click("Find a solution");
  await expectText(".result", "moves");
  await webkit.click("To the end");
  await expectText(".badge", "Solved");
});
