import assert from "node:assert/strict";
import { test } from "node:test";

import { check, init, insert, Puzzle, Solver } from "twistle";

await init();

const cube = new Puzzle();
const state = cube.state(
  "R' U' F R2 U2 L2 F2 D2 R2 B' U2 L2 B F' R B' F' R' U2 B' R2 U' L' D R' U' F",
);

test("a step is listed as nissy does, and can be gone on from", () => {
  const solver = new Solver(cube, { steps: "eo-fb", switch: "any" });
  const { solutions } = solver.solve(state, { all: true, maxLength: 5 });
  assert.equal(solutions.length, 14);
  assert.equal(new Solver(cube, { steps: "eo-fb", after: solutions[13] }).solve(state).length, 0);
});

test("a neutral solution names its colors", () => {
  const solver = new Solver(cube, { goal: "cross", neutral: true });
  assert.equal(solver.solve(cube.state("D R D' R' D")).orientation.down, "white");
});

test("a method solves within a phone's memory, and is recognized", () => {
  const { moves } = new Solver(cube, { method: "roux", memory: 64_000_000 }).solve(state);
  const { solved, method, stages } = check(state, moves, { seconds: 0 });
  assert.deepEqual([solved, method, stages[0].lowerBound], [true, "roux", null]);
  assert.equal(check(state, `${moves} R`, { seconds: 0 }).solved, false);
});

test("insertions complete a skeleton", () => {
  const scramble = cube.state("F2 [R U R', D] L B");
  assert.ok(scramble.apply(insert(scramble, "B' L' F2").solution).isSolved);
});
