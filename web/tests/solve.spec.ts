import type { Page } from "@playwright/test";

import { colorOf } from "../src/colors";
import { badge, button, cube, expect, expectShown, link, test } from "./page";

const stickers = (page: Page) => page.getByRole("group", { name: "Net" }).getByRole("button");

test("a painted cube is solved and played to the end", async ({ page }) => {
  const state = cube.randomState(11);
  const colors = [...state.toString()].map(colorOf);
  await page.goto("/");
  await button(page, "Paint your cube").click();
  // The top face is painted with the brush, and the rest from the keyboard.
  for (const [index, { name }] of colors.slice(0, 9).entries()) {
    await button(page, name).click();
    await stickers(page).nth(index).click();
  }
  await expect(page.getByText("40 stickers to go")).toBeVisible();
  await expect(button(page, "Solve this cube")).toBeDisabled();
  await stickers(page).nth(9).focus();
  for (const { letter } of colors.slice(9)) await page.keyboard.press(letter.toLowerCase());
  await expectShown(page, state);

  await button(page, "Solve this cube").click();
  await button(page, "Find a solution").click();
  await button(page, "Step forward").click();
  const moves = await page
    .getByRole("list", { name: "Solution" })
    .getByRole("button")
    .allInnerTexts();
  expect(moves.length).toBeLessThanOrEqual(20);
  await expectShown(page, state.apply(moves[0] ?? ""));
  await page.getByLabel("Speed").selectOption("4");
  await button(page, "Play the solution").click();
  await expectShown(page, cube.solved);
  await expect(badge(page)).toHaveText("Solved");

  await button(page, "Undo").click();
  await expectShown(page, state);
});

test("a bad cube has its stickers marked, until it is mended", async ({ page }) => {
  const paint = "UUUUUUUFURRRRRRRRRFUFFFFFFFDDDDDDDDDLLLLLLLLLBBBBBBBBB";
  await page.goto(link({ view: "paint", paint }));
  await expect(page.getByText("The edge at UF is flipped")).toBeVisible();
  await expect(page.getByRole("button", { name: "at fault" })).toHaveCount(2);
  await expect(button(page, "Solve this cube")).toBeDisabled();
  await button(page, "Top 8: green, at fault").press("w");
  await expect(page.getByText("10 white and 8 green")).toBeVisible();
  await button(page, "Front 2: white, at fault").press("g");
  await expect(page.getByText("This is a real cube")).toBeVisible();
});

test("the step methods explain themselves", async ({ page }) => {
  await page.goto(link({ view: "solve", state: cube.randomState(12).toString() }));
  for (const [method, stage] of [
    ["Thistlethwaite", "orient edges"],
    ["Beginner", "middle edges"],
  ] as const) {
    await page.getByText(method, { exact: true }).click();
    await button(page, "Find a solution").click();
    await expect(page.getByRole("heading", { name: stage })).toBeVisible();
    await button(page, "To the end").click();
    await expect(badge(page)).toHaveText("Solved");
    await button(page, "To the start").click();
    await expectShown(page, cube.randomState(12));
  }
});

test("an optimal search shows progress, leaves the page alive, and stops", async ({ page }) => {
  await page.goto(link({ view: "solve", state: cube.randomState(13).toString() }));
  await page.getByText("Optimal", { exact: true }).click();
  await button(page, "Find a solution").click();
  await expect(page.getByText(/Trying \d+ moves|Building a table/)).toBeVisible();
  await button(page, "Letters on stickers").click();
  await expect(button(page, "Letters on stickers")).toHaveAttribute("aria-pressed", "true");
  await button(page, "Stop").click();
  await expect(page.getByText("Stopped")).toBeVisible();
  await expect.poll(() => page.workers().length).toBe(0);

  await page.goto(link({ view: "solve", moves: "(R U)104" }));
  await button(page, "Find a solution").click();
  await expect(page.getByRole("heading", { name: "2 moves proved shortest" })).toBeVisible();
});

test("a scrambled 2x2x2 is solved optimally", async ({ page }) => {
  await page.goto(link({ view: "solve" }));
  await page.getByLabel("Cube size").selectOption("2");
  await button(page, "Scramble").click();
  await expect(badge(page)).toHaveText("");
  await button(page, "Find a solution").click();
  await expect(page.getByText("proved shortest")).toBeVisible();
  await button(page, "To the end").click();
  await expect(badge(page)).toHaveText("Solved");
});

test("Magic Squares takes the shortest way to its target", async ({ page }) => {
  await page.goto(link({ view: "squares" }));
  await page.getByRole("button", { name: "Shift right" }).click();
  await expect(page.getByRole("img", { name: "Board: 4 1 2 3 6 7 8 5" })).toBeVisible();
  await page.getByLabel("Or type it").fill("6 2 8 4 5 7 3 1");
  await button(page, "2").click();
  await button(page, "6").click();
  await button(page, "Watch the shortest way").click();
  await expect(page.getByRole("img", { name: "Board: 2 6 8 4 5 7 3 1" })).toBeVisible();
  await expect(badge(page)).toHaveText("On target");
  await expect(page.getByRole("list", { name: "History" })).toHaveText("BCABCCB");
});
