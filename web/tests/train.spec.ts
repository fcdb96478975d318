import { CaseSet } from "twistle";

import { button, cube, expect, expectShown, link, tap, test } from "./page";

test("the trainer scrambles a chosen case, and its algorithms solve it @once", async ({ page }) => {
  await page.goto(link({ view: "train" }));
  await tap(button(page, "Scramble a case"));
  const scramble = page.getByRole("status", { name: "Scramble" });
  const identify = async () =>
    new CaseSet("pll").identify(cube.state((await scramble.textContent()) ?? ""))?.name;
  await expect(scramble).toBeVisible();
  const first = (await scramble.textContent()) ?? "";
  const wanted = (await identify()) === "Jb" ? "Ua" : "Jb";
  await page.getByRole("combobox", { name: "Case" }).selectOption(wanted);
  await tap(button(page, "Scramble a case"));
  await expect(scramble).not.toHaveText(first);
  expect(await identify()).toBe(wanted);
  await tap(button(page, "Show algorithms"));
  await tap(page.getByRole("list", { name: "Algorithms" }).getByRole("button").first());
  await expectShown(page, cube.solved);
});
