import { layoutFaults } from "./layout";
import { button, cube, expect, link, solve, tab, tap, test } from "./page";

for (const viewport of [
  { width: 320, height: 568 },
  { width: 375, height: 667 },
]) {
  test(`at ${viewport.width} px, every control is in reach and at least 44 px`, async ({
    page,
  }) => {
    await page.setViewportSize(viewport);
    await solve(page, cube.randomState(2), "Beginner");
    expect(await page.evaluate(layoutFaults), "a solution").toEqual([]);
    await page.goto(link({ view: "paint", puzzle: "megaminx" }));
    await expect(button(page, "pink")).toBeVisible();
    expect(await page.evaluate(layoutFaults), "a megaminx").toEqual([]);
    await page.goto(link({ view: "paint", puzzle: "7x7x7" }));
    await expect(button(page, "pink")).toBeHidden();
    expect(await page.evaluate(layoutFaults), "a large face").toEqual([]);
    await page.goto(link({ puzzle: "7x7x7", moves: "3Rw U" }));
    await expect(button(page, "Solve this puzzle")).toBeInViewport({ ratio: 1 });
    for (const name of ["play", "scan", "paint", "solve", "moves", "train", "squares"]) {
      await tap(tab(page, name));
      expect(await page.evaluate(layoutFaults), name).toEqual([]);
    }
  });
}
