import { Puzzle } from "twistle";

import { cube, expect, expectShown, link, test } from "./page";

test("a scramble is chosen from an opened or a pasted file", async ({ page }) => {
  await page.goto(link({ view: "moves" }));
  await page.getByText("Choose from a file of scrambles").click();
  const table = "\ufeffEvent\tScramble\n333\tR U\n222\tF R\npyram\tU b\n333\t<b>R</b>\n";
  const buffer = Buffer.from(table, "utf16le");
  await page.getByLabel("Open a file").setInputFiles({ name: "a.tsv", mimeType: "", buffer });
  const items = page.getByRole("list", { name: "Scrambles in the file" }).getByRole("button");
  await expect(items).toHaveText(["line 2R U", "line 3F R", "line 4U b", "line 5<b>R</b>"]);
  await expect(items.nth(3)).toBeDisabled();
  await items.nth(2).click();
  await expectShown(page, new Puzzle("pyraminx").state("U b"));
  await items.nth(1).click();
  await expectShown(page, new Puzzle("2x2x2").state("F R"));
  await items.nth(0).click();
  await expectShown(page, cube.state("R U"));
  await expect(page.getByLabel("Order", { exact: true })).toHaveText("105");

  const stickers = cube.state("F2 D").toString();
  await page.getByLabel("Or paste a list").fill(`Id,First,Second\n1,R U,${stickers}\n`);
  await expect(page.getByText("any of the columns 2 (First), 3 (Second)")).toBeVisible();
  await page.getByLabel("Column, session or event").fill("second");
  await items.click();
  await expectShown(page, stickers);
});
