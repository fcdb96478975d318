import { Puzzle } from "twistle";

import { badge, button, caption, cube, expect, expectShown, link, model, tap } from "./page";
import { place, solve, test } from "./page";

test("a solution says how to hold the cube, and shows each move", async ({ page }) => {
  await solve(page, cube.state("z F2 U' R"));
  await expect(caption(page)).toContainText("Hold the orange center on top, green in front");
  await expectShown(page, cube.state("z F2 U' R"));
  // Only an arrow is this dark.
  const arrowPixels = () =>
    model(page).evaluate((canvas: HTMLCanvasElement) => {
      const { data } = canvas.getContext("2d")!.getImageData(0, 0, canvas.width, canvas.height);
      return new Uint32Array(data.buffer).filter((pixel) => pixel === 0xff111111).length;
    });
  for (const words of [
    "Turn the right face down R'",
    "Turn the top face to the left U",
    "Turn the front face half way round F2",
  ]) {
    await expect(caption(page)).toContainText(words);
    expect(await arrowPixels()).toBeGreaterThan(100);
    await tap(button(page, "Step forward"));
  }
  await expectShown(page, cube.state("z"));
  expect(await arrowPixels()).toBe(0);
  await expect(badge(page)).toHaveText("Solved");
});

test("the beginner's method pictures each stage's goal, and pauses there", async ({ page }) => {
  await solve(page, cube.randomState(12), "Beginner");
  const stage = page.locator(".steps > li").first();
  await expect(stage.getByRole("img", { name: "The goal" })).toHaveCount(2);
  await expect(stage.locator(".step").first()).toContainText(/yellow-(green|red|blue|orange)/);
  const length = await stage.getByRole("button").count();
  await page.getByLabel("Speed").selectOption("4");
  await tap(stage.getByRole("button").nth(length - 2));
  await tap(button(page, "Play the solution"));
  await expect(caption(page)).toContainText("Done: cross");
  await expect(button(page, "Play the solution")).toBeVisible();
  await expect(place(page)).toHaveText(new RegExp(`^${length} /`));
  await tap(button(page, "To the end"));
  await expect(badge(page)).toHaveText("Solved");

  await page.keyboard.press("r");
  await expect(button(page, "Find a solution")).toBeVisible();
});

for (const [method, stage] of [
  ["Thistlethwaite", "orient edges"],
  ["CFOP", "cross"],
  ["Roux", "first block"],
  ["ZZ", "eoline"],
  ["FMC", "eo"],
] as const) {
  test(`${method} is shown by its steps`, { tag: "@once" }, async ({ page }) => {
    await solve(page, cube.randomState(12), method);
    await expect(page.getByRole("tabpanel")).toContainText(stage, { ignoreCase: true });
    await tap(button(page, "To the end"));
    await expect(badge(page)).toHaveText("Solved");
  });
}

test("an optimal search shows progress, leaves the page alive, and stops", async ({ page }) => {
  await page.goto(link({ view: "solve", state: cube.randomState(13).toString() }));
  await tap(page.getByText("Optimal", { exact: true }));
  await tap(button(page, "Find a solution"));
  await expect(page.getByText(/Trying \d+ moves|Building a table/)).toBeVisible();
  await tap(button(page, "Letters on stickers"));
  await expect(button(page, "Letters on stickers")).toHaveAttribute("aria-pressed", "true");
  await tap(button(page, "Stop"));
  await expect(page.getByText("Stopped")).toBeVisible();

  await solve(page, cube.state("(R U)104"));
  await expect(page.getByRole("heading", { name: "2 moves proved shortest" })).toBeVisible();
});

// The larger tables take seconds to build, and do not depend on the browser.
const LARGE = ["picture-cube", "7x7x7", "megaminx", "kilominx", "fto"];
for (const name of ["2x2x2", "4x4x4", "pyraminx", "skewb", ...LARGE]) {
  const tag = LARGE.includes(name) ? "@once" : [];
  test(`a scrambled ${name} is solved in a phone's memory`, { tag }, async ({ page }) => {
    await page.goto(link({ view: "solve" }));
    await page.getByLabel("Puzzle", { exact: true }).selectOption(name);
    await expectShown(page, new Puzzle(name).solved);
    await tap(button(page, "Scramble"));
    await expect(badge(page)).toHaveText("");
    await tap(button(page, "Find a solution"));
    await expect(caption(page)).toContainText(/^Turn /, { timeout: 150_000 });
    await page.reload();
    await tap(button(page, "To the end"));
    await expect(badge(page)).toHaveText("Solved");
  });
}
