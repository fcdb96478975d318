/** Mishaps that are easy on a phone, and that must cost the user nothing. */

import { Puzzle } from "twistle";

import {
  badge,
  button,
  canTouch,
  caption,
  cube,
  drag,
  dragR,
  expect,
  expectShown,
  link,
  pixels,
  tap,
} from "./page";
import { place, solve, tab, test } from "./page";

test("the controls stay under the finger, and each explanation comes before its moves", async ({
  page,
}) => {
  await solve(page, cube.randomState(12), "Beginner");
  const forward = button(page, "Step forward");
  const box = (await forward.boundingBox())!;
  const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
  const present = page.locator(".step[aria-current]");
  const first = await present.getByRole("button").count();
  const text = await present.innerText();
  for (let taps = 1; taps <= first + 3; taps++) {
    await (canTouch(page) ? page.touchscreen.tap(x, y) : page.mouse.click(x, y));
    await expect(place(page)).toHaveText(new RegExp(`^${taps} /`));
    expect(await forward.boundingBox()).toEqual(box);
    if (taps < first) expect(await present.innerText()).toBe(text);
    if (taps !== first) continue;
    // The second step is explained while none of its moves has been made.
    expect(await present.innerText()).not.toBe(text);
    await expect(present.locator(".made")).toHaveCount(0);
    await expect(present.locator("p")).toBeInViewport();
  }
});

test("a solution keeps its place through a reload, a swipe, a turn and undo", async ({ page }) => {
  const state = cube.randomState(3);
  await solve(page, state);
  const moves = await page
    .getByRole("list", { name: "Solution" })
    .getByRole("button")
    .allInnerTexts();
  const expectAt = async (count: number) => {
    await expect(place(page)).toHaveText(`${count} / ${moves.length}`);
    await expectShown(page, state.apply(moves.slice(0, count).join(" ")));
  };
  for (let taps = 0; taps < 4; taps++) await tap(button(page, "Step forward"));
  await tap(button(page, "Undo"));
  await expectAt(3);
  await page.reload();
  await expectAt(3);
  await dragR(page);
  await expectAt(3);

  await page.keyboard.press("m");
  await expect(caption(page)).toContainText("has left the solution");
  await tap(button(page, "Undo"));
  await expectAt(3);
  await page.keyboard.press("m");
  await tap(button(page, "Step forward"));
  await expectAt(3);
  await tap(button(page, "Scramble"));
  await expect(button(page, "Find a solution")).toBeVisible();
  await tap(button(page, "Undo"));
  await expectAt(3);
});

test("turns are kept if the page is reloaded at once", async ({ page }) => {
  await page.goto("/");
  await expectShown(page, cube.solved);
  await page.evaluate(() => {
    for (const key of "ruf")
      document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    location.reload();
    document.body.replaceChildren();
  });
  await expectShown(page, cube.state("R U F"));
});

test("an impossible painting is never called solved", async ({ page }) => {
  await page.goto(link({ paint: "UUUUUUUFURRRRRRRRRFUFFFFFFFDDDDDDDDDLLLLLLLLLBBBBBBBBB" }));
  for (const name of ["paint", "moves", "play", "solve"]) {
    await tap(tab(page, name));
    await expect(badge(page)).toHaveText("An edge is flipped");
  }
  await expect(button(page, "Find a solution")).toBeHidden();
  await tap(button(page, "Discard these colors"));
  await expect(badge(page)).toHaveText("Solved");
});

test("a cut-off or bad link gets a message", async ({ page }) => {
  const state = cube.randomState(5).toString();
  for (const [fragment, message] of [
    [`state=${state.slice(0, 20)}`, "20 of 54 stickers"],
    ["length=11&moves=R+U+F", "cut off or changed"],
    ["view=solve&sta", "cut off or changed"],
    ["moves=R+U+Q", "has no move Q"],
    ["puzzle=9x9", "must be one of"],
    [`state=${state.slice(1)}U`, "state is refused"],
  ] as const) {
    await page.goto(`/#${fragment}`);
    await expect(page.getByRole("alert")).toContainText(message);
  }
  await page.goto(link({ state }));
  await expect(page.getByRole("alert")).toBeHidden();
});

test("typed text outlasts a drag", async ({ page }) => {
  await page.goto(link({ view: "moves" }));
  const field = page.getByLabel("Type or paste moves");
  for (const [typed, after, moves] of [
    ["F U // mine", "F U // mine\nR", "F U R"],
    ["F U Q D", "F U R Q D", "F U R"],
    ["[F, U]", "[F, U] R", "[F, U] R"],
  ] as const) {
    await field.fill(typed);
    await dragR(page);
    await expect(field).toHaveValue(after);
    await expectShown(page, cube.state(moves));
  }
  await page.goto(link({ view: "moves", moves: "F U", repeat: "3" }));
  await expectShown(page, cube.state("(F U)3"));
  await drag(page, [0, 0.2], [0, -0.1]);
  await expect(field).toHaveValue("(F U)3 R");
});

test("a big cube's order is one number with its sense, and a solved cube is in full color", async ({
  page,
}) => {
  const big = new Puzzle("4x4x4");
  await page.goto(link({ view: "moves", puzzle: "4x4x4" }));
  await expectShown(page, big.solved);
  const plain = await pixels(page);
  for (const [state, order, other, sense] of [
    ["2R 2U F", "420", "105", "every piece is back"],
    ["", "105", "420", "the colors are back"],
  ] as const) {
    await page.goto(link({ view: "moves", puzzle: "4x4x4", state, moves: "R U", repeat: "2" }));
    await expect(page.getByLabel("Order", { exact: true })).toHaveText(order);
    await expect(page.getByText(`Repeat 2 of ${order}`)).toBeVisible();
    await expect(page.getByRole("tabpanel")).toContainText(sense);
    await expect(page.getByRole("tabpanel")).not.toContainText(other);
  }
  await page.goto(link({ view: "moves", puzzle: "4x4x4", moves: "R U", repeat: "105" }));
  await expectShown(page, big.solved);
  expect((await pixels(page)) === plain).toBe(true);
});

test("a digit waits for its letter only a moment", async ({ page }) => {
  await page.goto(link({ puzzle: "4x4x4" }));
  await expectShown(page, new Puzzle("4x4x4").solved);
  await page.evaluate(() => {
    let now = performance.now();
    performance.now = () => now;
    for (const [wait, key] of [
      [0, "2"],
      [100, "r"],
      [0, "2"],
      [5000, "u"],
    ] as const) {
      now += wait;
      document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    }
  });
  await expect(page.getByRole("list", { name: "History" }).getByRole("button")).toHaveText([
    "2R",
    "U",
  ]);
});

test("Back returns to the view before, with the cube as it is", async ({ page }) => {
  await page.goto(link({ moves: "F" }));
  await tap(tab(page, "moves"));
  await tap(tab(page, "solve"));
  await page.keyboard.press("u");
  for (const name of ["moves", "play"]) {
    await page.evaluate(() => history.back());
    await expect(tab(page, name)).toHaveAttribute("aria-selected", "true");
    await expectShown(page, cube.state("F U"));
  }
  await page.evaluate(() => history.forward());
  await expect(tab(page, "moves")).toHaveAttribute("aria-selected", "true");
});

test("Magic Squares tells its board from its target, and takes the shortest way", async ({
  page,
}) => {
  await page.goto(link({ view: "squares" }));
  await expect(page.getByRole("heading", { name: "Your board" })).toBeVisible();
  await expect(page.getByRole("heading", { name: "The target to reach" })).toBeVisible();
  await expect(page.locator("[placeholder]")).toHaveCount(0);
  await tap(page.getByRole("button", { name: "Shift right" }));
  await expect(page.getByRole("img", { name: "Your board: 4 1 2 3 6 7 8 5" })).toBeVisible();
  await page.getByLabel("Or type the target").fill("6 2 8 4 5 7 3 1");
  await tap(button(page, "2"));
  await tap(button(page, "6"));
  await tap(button(page, "Take the board to the target"));
  await expect(page.getByRole("img", { name: "Your board: 2 6 8 4 5 7 3 1" })).toBeVisible();
  await expect(badge(page)).toHaveText("On target");
  await expect(page.getByRole("list", { name: "History" })).toHaveText("BCABCCB");
});
