import { readLink, type Scene, START, writeLink } from "../src/link";
import { button, cube, expect, expectShown, link, test } from "./page";

// Links are stored by users. These must be read this way in every release.
const PINNED: [string, Partial<Scene>][] = [
  ["", {}],
  ["view=moves&moves=R+U+R%27+U%27&repeat=3", { view: "moves", moves: "R U R' U'", repeat: 3 }],
  [
    "view=solve&puzzle=2x2x2&state=UFUFRRRRFDFDDBDBLLLLUBUB&moves=U2",
    { view: "solve", puzzle: "2x2x2", state: "UFUFRRRRFDFDDBDBLLLLUBUB", moves: "U2" },
  ],
  [
    "view=paint&puzzle=2x2x2&paint=UUUURRRRFFFFDDDDLLLLBB%3F%3F",
    { view: "paint", puzzle: "2x2x2", paint: "UUUURRRRFFFFDDDDLLLLBB??" },
  ],
  [
    "view=squares&squares=B+C&target=2+6+8+4+5+7+3+1",
    { view: "squares", squares: "B C", target: "2 6 8 4 5 7 3 1" },
  ],
  [
    "puzzle=pyraminx&colors=black+red+pink+green&moves=U",
    { puzzle: "pyraminx", colors: "black red pink green", moves: "U" },
  ],
];

test("the link format is pinned", { tag: "@once" }, () => {
  for (const [fragment, fields] of PINNED) {
    const scene = { ...START, ...fields };
    expect(readLink(`#${fragment}&later=ignored`)).toEqual({ scene, faults: [] });
    const written = writeLink(scene);
    expect(written.replace(/^length=\d+&/, "")).toBe(fragment);
    expect(readLink(written)).toEqual({ scene, faults: [] });
    // Cut within its first field, a link is no more than the bare address.
    for (let end = "length=9".length; end < written.length; end++) {
      expect(readLink(written.slice(0, end)).faults, written.slice(0, end)).not.toEqual([]);
    }
  }
  const { scene, faults } = readLink("view=x&puzzle=8x8x8&repeat=-1&paint=UU");
  expect([scene, faults.length]).toEqual([START, 4]);
});

test(
  "a copied link shows the same cube in another window",
  { tag: "@once" },
  async ({ page, context }) => {
    await context.grantPermissions(["clipboard-read", "clipboard-write"]);
    await page.goto(link({ state: cube.randomState(5).toString() }));
    await button(page, "F'").click();
    await button(page, "Copy link").click();
    await expect(page.getByText("Link copied")).toBeVisible();
    const copied = await page.evaluate(() => navigator.clipboard.readText());
    await expect(page).toHaveURL(copied);

    const other = await context.newPage();
    await other.goto(copied);
    await expectShown(other, cube.randomState(5).apply("F'"));
  },
);

test("markup in a link stays text", async ({ page }) => {
  const markup = "</textarea><img src=x id=intruder>";
  const fields = { puzzle: markup, state: markup, moves: markup, squares: markup, target: markup };
  await page.goto(link({ ...fields, view: "moves" }));
  await expect(page.getByLabel("Type or paste moves")).toHaveValue(markup);
  await expect(page.getByRole("alert")).toContainText(markup);
  await expect(page.locator("#intruder")).toHaveCount(0);
  await page.getByRole("tab", { name: "squares" }).click();
  await expect(page.getByLabel("Or type the target")).toHaveValue(markup);
  await expect(page.locator("#intruder")).toHaveCount(0);
});
