import type { Page } from "@playwright/test";
import { Puzzle } from "twistle";

import { badge, button, cube, drag, expect, expectShown, link, model, pixels, test } from "./page";

const history = (page: Page) => page.getByRole("list", { name: "History" }).getByRole("button");

test.describe("with motion, on a phone", () => {
  test.use({ contextOptions: { reducedMotion: "no-preference" } });

  test("a drag turns a layer, or on the background looks around", async ({ page }) => {
    await page.goto("/");
    await expectShown(page, cube.solved);
    await drag(page, [0, 0.2], [0, -0.1]);
    await drag(page, [-0.22, 0], [0.08, 0.04]);
    await expect(history(page)).toHaveText(["R", "U'"]);
    await expectShown(page, cube.state("R U'"));

    // After a quarter of the way round, the same drag takes hold of the back.
    await drag(page, [0.42, -0.42], [0.03, -0.42]);
    await drag(page, [0, 0.2], [0, -0.1]);
    await expect(history(page)).toHaveText(["R", "U'", "B"]);
  });

  test("moves repeat until solved, with a counter", async ({ page }) => {
    await page.goto(link({ view: "moves", moves: "R U" }));
    await button(page, "Repeat until solved").click();
    await expect(page.getByText(/Repeat \d+ of 105/)).toBeVisible();
    await expect(page.getByText("Solved after 105 repeats")).toBeVisible();
    await expectShown(page, cube.solved);
  });

  test("a Pyraminx turns by its layers and its tips", async ({ page }) => {
    await page.goto(link({ puzzle: "pyraminx" }));
    await drag(page, [0, -0.33], [-0.25, -0.33]);
    await expect(history(page)).toHaveText(["u"]);
    await expectShown(page, new Puzzle("pyraminx").state("u"));
    await drag(page, [-0.1, -0.15], [0.2, -0.15]);
    await expect(history(page)).toHaveText(["u", "U'"]);
  });
});

test("the keyboard alone turns, undoes, redoes and solves", async ({ page }) => {
  await page.goto(link({ moves: "F // a comment" }));
  await expectShown(page, cube.state("F"));
  for (const key of ["r", "Shift+U", "2", "l", "d", "Control+z", "Control+z", "Control+Shift+Z"]) {
    await page.keyboard.press(key);
  }
  await expectShown(page, cube.state("F R U' M"));

  const tab = page.getByRole("tab", { name: "play" });
  while (!(await tab.evaluate((tab) => tab.matches(":focus")))) await page.keyboard.press("Tab");
  for (let tabs = 0; tabs < 3; tabs++) await page.keyboard.press("ArrowRight");
  await button(page, "Find a solution").press("Enter");
  await button(page, "To the end").press("Enter");
  await expect(badge(page)).toHaveText("Solved");
});

test("typed moves show their state, order and cycles, or their mistake", async ({ page }) => {
  await page.goto(link({ view: "moves" }));
  const [field, order] = [page.getByLabel("Type or paste moves"), page.getByLabel("Order")];
  await field.pressSequentially("R U");
  await expect(order).toHaveText("105");
  await expect(page.getByRole("list", { name: "Cycles" }).getByRole("button")).toHaveCount(3);
  await expectShown(page, cube.state("R U"));

  const all = await pixels(page);
  await page.getByRole("button", { name: "7 edges cycle" }).click();
  await expect.poll(async () => all === (await pixels(page))).toBe(false);

  await field.fill("(R U)1000000000000");
  await expect(order).toHaveText("21");
  await field.fill("R U Q F");
  await expect(page.locator("mark")).toHaveText("Q");
  await expect(page.getByText("has no move Q")).toBeVisible();
  await expect(order).toBeHidden();
});

test("the theme and the letters are remembered", async ({ page }) => {
  await page.goto(link({ view: "paint", moves: "R" }));
  await expect(page.locator("html")).toHaveCSS("background-color", "rgb(238, 240, 246)");
  await button(page, "Dark theme").click();
  await button(page, "Letters on stickers").click();
  await page.reload();
  await expect(page.getByRole("button", { name: "Front", exact: true })).toContainText("GGYGGYGGY");
  await expect(page.locator("html")).toHaveCSS("background-color", "rgb(15, 17, 23)");
});

test("on a wide screen, the mouse turns a layer", async ({ page }) => {
  await page.setViewportSize({ width: 1000, height: 700 });
  await page.goto("/");
  const { x, y, width, height } = (await model(page).boundingBox())!;
  await page.mouse.move(x + width / 2, y + 0.65 * height);
  await page.mouse.down();
  await page.mouse.move(x + width / 2, y + 0.4 * height, { steps: 3 });
  await page.mouse.up();
  await expectShown(page, cube.state("R"));
});
