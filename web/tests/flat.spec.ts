import { Puzzle } from "twistle";

import { badge, button, caption, expect, expectShown, link, model, tab, tap, test } from "./page";

test("a Square-1 blocks what its shape forbids, and is solved", async ({ page }) => {
  await page.goto(link({ puzzle: "square-1" }));
  await tap(button(page, "(-1,0)"));
  await expect(button(page, "/")).toBeDisabled();
  await tap(button(page, "(1,0)"));
  await tap(button(page, "/"));
  await expectShown(page, new Puzzle("square-1").state("/").write("stickers").text);
  await expect(model(page).locator("svg")).toBeVisible();

  await tap(tab(page, "paint"));
  await page.getByLabel("Top layer 1", { exact: true }).selectOption("");
  await expect(page.getByText("not 360")).toBeVisible();
  await tap(tab(page, "solve"));
  await tap(button(page, "Scramble"));
  await tap(button(page, "Find a solution"));
  await expect(caption(page)).toContainText(/^Turn the (top|bottom|right half)/);
  await tap(button(page, "To the end"));
  await expect(badge(page)).toHaveText("Solved");
});

test("a Clock is entered by its hours, and solved", async ({ page }) => {
  await page.goto(link({ view: "paint", puzzle: "clock" }));
  for (const dial of [1, 2, 3, 4, 5, 6])
    await page.getByLabel(`Light side ${dial}`).selectOption("2");
  for (const dial of [1, 3]) await page.getByLabel(`Dark side ${dial}`).selectOption("10");
  await tap(button(page, "Solve this puzzle"));
  await tap(button(page, "Find a solution"));
  await expect(caption(page)).toContainText("Top pins up: 2 h counterclockwise");
  await tap(button(page, "Step forward"));
  await expect(badge(page)).toHaveText("Solved");
  await page.getByLabel("Puzzle", { exact: true }).selectOption("skewb");
  await expectShown(page, new Puzzle("skewb").solved);
});
