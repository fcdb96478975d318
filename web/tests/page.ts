import { expect, type Locator, type Page, test as base } from "@playwright/test";
import { init, Puzzle, Solid, type State } from "twistle";

await init();

export { expect };
export const cube = new Puzzle();

/** Fails any test in which the page throws, logs an error, or asks another host for anything. */
export const test = base.extend({
  page: async ({ page, baseURL }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (line) => line.type() === "error" && faults.push(line.text()));
    page.on("request", (sent) => sent.url().startsWith(`${baseURL}/`) || faults.push(sent.url()));
    await use(page);
    expect(faults).toEqual([]);
  },
});

/** Playwright cannot touch an ordinary Firefox, so there a mouse stands in for the finger. */
export const canTouch = (page: Page) =>
  page.context().browser()?.browserType().name() !== "firefox";
export const tap = (target: Locator) => (canTouch(target.page()) ? target.tap() : target.click());

export const link = (fields: Record<string, string>) =>
  `/#${new URLSearchParams(fields).toString()}`;

export const button = (page: Page, name: string): Locator =>
  page.getByRole("button", { name, exact: true });

export const tab = (page: Page, name: string): Locator => page.getByRole("tab", { name });
export const badge = (page: Page): Locator => page.getByRole("status", { name: "Position" });
export const caption = (page: Page): Locator => page.getByRole("status", { name: "Instruction" });
export const model = (page: Page): Locator => page.locator("#model");
export const place = (page: Page): Locator => button(page, "Step forward").locator(".count");
export const stickers = (page: Page): Locator =>
  page.getByRole("group", { name: "Face" }).getByRole("button");

export const pixels = (page: Page) =>
  model(page).evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());

/** Waits until the 3D model is at rest with these stickers. */
export const expectShown = (page: Page, stickers: { toString(): string }) =>
  expect(model(page)).toHaveAttribute("data-stickers", stickers.toString());

/** Returns the usual name of each sticker's color. */
export function colorsOf(state: State): string[] {
  const solid = new Solid(state.puzzle);
  return solid.colors(state).map((face) => solid.faces[face]!.color);
}

/** Opens a state, and finds a solution of it. */
export async function solve(page: Page, state: State, method?: string) {
  await page.goto(link({ view: "solve", puzzle: state.puzzle.name, state: state.toString() }));
  if (method) await tap(page.getByText(method, { exact: true }));
  await tap(button(page, "Find a solution"));
  await expect(place(page)).toHaveText(/^0 /, { timeout: 150_000 });
}

/** Drags between two points, given from the model's middle in its shorter side. */
export async function drag(page: Page, from: [number, number], to: [number, number]) {
  const box = (await model(page).boundingBox())!;
  const side = Math.min(box.width, box.height);
  const points = [0, 1, 2, 3].map((third) => {
    const [x, y] = from.map((start, axis) => start + ((to[axis]! - start) * third) / 3);
    return { x: box.x + box.width / 2 + x! * side, y: box.y + box.height / 2 + y! * side };
  });
  // Playwright has only taps, so a finger can slide only through Chromium's own protocol.
  if (canTouch(page)) {
    const session = await page.context().newCDPSession(page);
    for (const [index, point] of points.entries()) {
      const type = index ? "touchMove" : "touchStart";
      await session.send("Input.dispatchTouchEvent", { type, touchPoints: [point] });
    }
    await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    return;
  }
  for (const [index, { x, y }] of points.entries()) {
    await page.mouse.move(x, y);
    if (!index) await page.mouse.down();
  }
  await page.mouse.up();
}

/** Drags the right layer of a cube up. */
export const dragR = (page: Page) => drag(page, [0, 0.2], [0, -0.1]);

/** The front face after each turn of the whole cube that the page asks for. */
export function facesInHand(state: State): string[][] {
  const each = colorsOf(state).length / 6;
  let held = state;
  return ["", "y", "y", "y", "y x'", "x' x'"].map((rotation) =>
    colorsOf((held = held.apply(rotation))).slice(2 * each, 3 * each),
  );
}
