import type { Page } from "@playwright/test";
import { Puzzle, type State } from "twistle";

import { installCamera } from "./camera";
import {
  button,
  colorsOf,
  cube,
  expect,
  facesInHand,
  link,
  place,
  stickers,
  tap,
  test,
} from "./page";

declare const showFace: (colors: string[]) => string;
declare const filmed: MediaStream;

test.beforeEach(({ page }) => page.addInitScript(installCamera));

const show = (page: Page, face: string[]) => page.evaluate((it) => showFace(it), face);

async function photograph(page: Page, faces: string[][]) {
  const files = [];
  for (const [index, face] of faces.entries()) {
    const buffer = Buffer.from((await show(page, face)).split(",")[1]!, "base64");
    files.push({ name: `${index + 1}.png`, mimeType: "image/png", buffer });
  }
  await page.getByLabel("Choose photographs").setInputFiles(files);
}

/** Checks that the page has this cube, held in any way. */
async function expectCube(page: Page, state: State) {
  await expect(page).toHaveURL(/view=paint.*state=/);
  const fields = new URLSearchParams(new URL(page.url()).hash.slice(1));
  const scheme = (fields.get("colors") ?? "white red green yellow orange blue").split(" ");
  const found = [...fields.get("state")!].map((face) => scheme["URFDLB".indexOf(face)]).join();
  const rotations = ["", "x", "x2", "x'", "z", "z'"].flatMap((first) =>
    ["", "y", "y2", "y'"].map((second) => `${first} ${second}`),
  );
  expect(rotations.map((it) => colorsOf(state.apply(it)).join())).toContain(found);
}

test("the camera takes six faces by itself, in any order, and the cube is solved", async ({
  page,
}) => {
  const state = cube.randomState(21);
  const faces = facesInHand(state);
  await page.goto("/");
  await tap(button(page, "Scan it"));
  for (const [count, index] of [2, 0, 5, 1, 4, 3].entries()) {
    await show(page, index % 2 ? faces[index]!.toReversed() : faces[index]!);
    if (count === 5) break;
    await expect(button(page, `Face ${count + 1}: take it again`)).toBeVisible();
    // A face that stays in sight is outlined as known, and not taken twice.
    await expect(page.locator(".overlay.known polygon")).toHaveCount(9);
  }
  await expectCube(page, state);
  await expect.poll(() => page.evaluate(() => filmed.getTracks()[0]?.readyState)).toBe("ended");
  await tap(button(page, "Solve this puzzle"));
  await tap(button(page, "Find a solution"));
  await expect(place(page)).toBeVisible();
});

test("photographs give the cube and its size, or say what is wrong", async ({ page }) => {
  const state = new Puzzle("4x4x4").randomState(4);
  const faces = facesInHand(state);
  await page.goto(link({ view: "scan" }));
  await photograph(page, [[]]);
  await expect(page.getByRole("alert")).toContainText("No face of a cube was found in 1.png");
  const text = { name: "notes.png", mimeType: "image/png", buffer: Buffer.from("R U") };
  await page.getByLabel("Choose photographs").setInputFiles(text);
  await expect(page.getByRole("alert")).toContainText("cannot read notes.png");
  await photograph(page, faces.with(4, faces[1]!));
  await expect(page.getByRole("alert")).toContainText("same face");
  await photograph(page, faces);
  await expectCube(page, state);
});

test("a doubtful sticker is offered for correction", async ({ page }) => {
  const state = cube.randomState(22);
  const faces = facesInHand(state);
  const at = faces[0]!.findIndex((name, at) => name === "red" && at !== 4);
  await page.goto(link({ view: "scan" }));
  await photograph(page, faces.slice(0, 2).with(0, faces[0]!.with(at, "orange")));
  await expect(button(page, "Face 2: take it again")).toBeVisible();
  await photograph(page, faces.slice(2));
  await expectCube(page, state);
  await tap(button(page, "Look at them"));
  await expect(stickers(page).nth(at)).toHaveAccessibleName(/red, in doubt/);
  await tap(button(page, "red"));
  await tap(stickers(page).nth(at));
  await expect(stickers(page).nth(at)).toHaveAccessibleName(/red$/);
});

test("a refused camera leads to painting", async ({ page }) => {
  await page.goto("/");
  await page.evaluate(() => {
    navigator.mediaDevices.getUserMedia = () =>
      Promise.reject(new DOMException("", "NotAllowedError"));
  });
  await tap(button(page, "Scan it"));
  await expect(page.getByRole("alert")).toContainText("may not use the camera");
  await tap(button(page, "Paint the colors instead"));
  await expect(stickers(page)).toHaveCount(9);
});
