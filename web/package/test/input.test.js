import assert from "node:assert/strict";
import { test } from "node:test";

import { init, parseItems, Puzzle } from "twistle";

await init();

const TABLE = "Event,Scramble\n333,R U\n222,R U\n333,\n";

test("each row of a table is for the puzzle of its event", () => {
  const { items, notes } = parseItems(TABLE);
  const answers = items.map(({ puzzle, text, error }) => error?.code ?? puzzle.order(text));
  assert.deepEqual(answers, [105n, 15n, "syntax"]);
  assert.deepEqual([items[1].line, notes.map(({ code }) => code)], [3, ["puzzle"]]);
  const puzzle = new Puzzle("4x4x4");
  assert.ok(parseItems(TABLE, { puzzle }).items.every((item) => item.puzzle === puzzle));
});

test("a row keeps its other columns if that is asked for", () => {
  const [{ columns }] = parseItems(TABLE, { keepColumns: true }).items;
  assert.deepEqual(Object.fromEntries(columns), { Event: "333", Scramble: "R U" });
  assert.equal(parseItems(TABLE).items[0].columns, undefined);
});

test("bytes are decoded, and an export names its places", () => {
  const json = '\ufeff{"session1": [[[0, 9], "R’", "", 1]], "session2": [[[0, 9], "F", "", 1]]}';
  const [item, ...rest] = parseItems(Buffer.from(json, "utf16le"), { column: 1 }).items;
  assert.deepEqual([item.text, item.place, rest], ["R’", "session 1, solve 1", []]);
  assert.equal(parseItems(Buffer.from("R\x92", "latin1")).items[0].text, "R’");
});

test("a file that cannot be read throws", () => {
  assert.throws(() => parseItems("%PDF-1.7"), { code: "syntax", message: /PDF/ });
  assert.throws(() => parseItems("Id,First,Second\n1,R U,F R\n"), { code: "ambiguous" });
  assert.throws(() => parseItems(Buffer.from("\x89PNG", "latin1")), { message: /picture/ });
  assert.throws(() => parseItems(5), TypeError);
});
