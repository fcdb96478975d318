import assert from "node:assert/strict";
import { test } from "node:test";

import { distances, init, Puzzle, Solver } from "twistle";

await init();

const cube = new Puzzle();

test("a goal has its published table", () => {
  const { counts, complete } = distances(cube, { goal: "eo-fb" });
  assert.deepEqual([counts, complete], [[1, 2, 25, 202, 620, 900, 285, 13], true]);
  assert.throws(() => distances(cube, { goal: "xcros" }), { message: /xcross/ });
});

test("the farthest states are as far as the table is long", () => {
  const moves = ["R2", "U2"];
  const { counts, farthest } = distances(cube, { moves });
  assert.deepEqual(counts, [1, 2, 2, 2, 2, 2, 1]);
  assert.equal(new Solver(cube, { moves }).solve(farthest[0]).length, 6);
});

test("a limit leaves the levels that are done", () => {
  const { counts, complete } = distances(cube, { maxLength: 3 });
  assert.deepEqual([counts, complete], [[1, 18, 243, 3240], false]);
  assert.throws(() => distances(cube, { slack: 1 }), { message: /unknown field `slack`/ });
});
