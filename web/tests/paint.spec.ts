import type { Page } from "@playwright/test";
import { Puzzle, Solid } from "twistle";

import { colorOf } from "../src/colors";
import { SYMBOLS } from "../src/link";
import {
  badge,
  button,
  caption,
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

async function type(page: Page, faces: string[][]) {
  await stickers(page).first().focus();
  await page.keyboard.type(
    faces.flatMap((face) => face.map((name) => colorOf(name).letter)).join(""),
  );
}

test("a cube in any scheme is entered face by face, and solved in its own colors", async ({
  page,
}) => {
  // The Japanese scheme, with black for white.
  const own: Record<string, string> = { white: "black", yellow: "blue", blue: "yellow" };
  const state = cube.randomState(11);
  const faces = facesInHand(state).map((face) => face.map((name) => own[name] ?? name));
  await page.goto("/");
  await tap(button(page, "Paint it"));
  await tap(page.getByText("My puzzle has other colors"));
  await page.getByLabel("In place of white").selectOption("black");
  for (const [index, name] of faces[0]!.entries()) {
    await tap(button(page, name));
    await tap(stickers(page).nth(index));
  }
  await tap(button(page, "Eraser"));
  await tap(stickers(page).first());
  await expect(badge(page)).toHaveText("46 stickers to enter");
  await tap(button(page, "Undo a color"));
  await tap(button(page, "Next face"));
  await expect(caption(page)).toContainText("Turn the whole cube left");
  await type(page, faces.slice(1));
  await expect(page.getByText("This is a real puzzle")).toBeVisible();

  await tap(button(page, "Solve this puzzle"));
  await tap(page.getByText("Beginner", { exact: true }));
  await tap(button(page, "Find a solution"));
  await expect(caption(page)).toContainText("black center on top, green in front");
  await expect(page.locator(".step").first()).toContainText("blue");
  await expect(page.locator(".steps")).not.toContainText("white");
  const moves = await page.locator(".steps button").allInnerTexts();
  expect(state.apply(moves.join(" ")).isSolved).toBe(true);
});

test("a face that was entered turned is found, and turned back", async ({ page }) => {
  const state = new Puzzle("4x4x4").state("R 2U F' 2R B2 D 2F L' U R2 2D F");
  const faces = facesInHand(state);
  faces[5]!.reverse();
  await page.goto(link({ view: "paint", puzzle: "4x4x4" }));
  await type(page, faces);
  await expect(page.getByText("The bottom face seems to have been entered turned")).toBeVisible();
  await expect(button(page, "Solve this puzzle")).toBeDisabled();
  await tap(button(page, "Turn it back"));
  await expect(page.getByText("This is a real puzzle")).toBeVisible();
  await expect(page).toHaveURL(new RegExp(`state=${state.toString()}`));
});

test("wrong stickers are marked and explained, until they are mended", async ({ page }) => {
  const paint = "UUUUUUUFURRRRRRRRRFUFFFFFFFDDDDDDDDDLLLLLLLLLBBBBBBBBB";
  await page.goto(link({ view: "paint", paint }));
  await expect(page.getByText("An edge is flipped, which no turn can undo")).toBeVisible();
  await tap(page.getByRole("button", { name: "Top" }));
  await button(page, "Top sticker 8: green, at fault").press("w");
  await expect(badge(page)).toHaveText("Wrong count of colors");
  for (let back = 0; back < 4; back++) await tap(button(page, "Previous face"));
  await button(page, "Front sticker 2: white, at fault").press("g");
  await expect(badge(page)).toHaveText("Solved");
});

test("a Pyraminx is entered as it is rolled", async ({ page }) => {
  const state = new Puzzle("pyraminx").state("U L' R B u r'");
  await page.goto(link({ view: "paint", puzzle: "pyraminx", moves: "U L' R B u r'" }));
  const faces: string[][] = [];
  await tap(page.getByRole("button", { name: "Face 1" }));
  for (const next of ["Next face", "Next face", "Next face", "Check the puzzle"]) {
    const labels = await stickers(page).evaluateAll((all) => all.map((it) => it.ariaLabel ?? ""));
    faces.push(labels.map((label) => label.split(": ")[1]!));
    await tap(button(page, next));
  }
  expect(faces[0]).toEqual(colorsOf(state).slice(0, 9));
  await tap(button(page, "Clear all colors"));
  await type(page, faces);
  await tap(button(page, "Solve this puzzle"));
  await tap(button(page, "Find a solution"));
  await expect(place(page)).toHaveText("0 / 6");
});

test("a megaminx's wrong sticker is found", async ({ page }) => {
  const solid = new Solid(new Puzzle("megaminx"));
  const colors = solid.colors(solid.puzzle.state("R++ D-- R-- D++ U"));
  const paint = colors
    .with(0, (colors[0]! + 6) % 12)
    .map((color) => SYMBOLS[color])
    .join("");
  await page.goto(link({ view: "paint", puzzle: "megaminx", paint }));
  await tap(button(page, "Change it"));
  await expect(page.getByText("This is a real puzzle")).toBeVisible();
});
