import assert from "node:assert/strict";
import { test } from "node:test";

import { init, Puzzle, scramble, Scrambler } from "twistle";

await init(new URL(import.meta.resolve("twistle/scrambler.wasm")));

test("the scrambler's module makes scrambles, pictures and sheets, and opens no puzzle", () => {
  for (const event of ["333", "clock", "sq1", "minx"]) {
    const made = scramble(event, { seed: 1 });
    assert.equal(made.scramble, new Scrambler({ event, seed: 1 }).next().scramble);
    assert.match({ ...made }.svg, /^<svg/);
  }
  const trainer = new Scrambler({ subset: "pll" });
  assert.match(trainer.sheet([trainer.next()]), /<svg/);
  assert.throws(() => new Puzzle(), TypeError);
});
