import assert from "node:assert/strict";
import { test } from "node:test";

import { init, methods, Puzzle, puzzleNames, Solid, Solver } from "twistle";

await init(new URL(import.meta.resolve("twistle/small.wasm")));

test("the small module has every built-in puzzle", () => {
  assert.ok(puzzleNames().includes("megaminx"));
  for (const name of puzzleNames()) assert.ok(new Puzzle(name).solved.isSolved, name);
  assert.equal(new Puzzle().order("R U"), 105n);
  assert.throws(() => new Puzzle().state("R Q"), { code: "unknown-move" });
  assert.ok(methods().some(({ name }) => name === "beginner"));
});

test("it solves the 3x3x3, and refuses any other job", () => {
  const cube = new Puzzle();
  const [solver, state] = [new Solver(cube), cube.randomState(1)];
  const { moves, length } = solver.solve(state);
  assert.ok(state.apply(moves).isSolved && length <= 20);
  assert.equal(solver.solve(cube.state("R U x")).length, 2);
  assert.throws(() => solver.solve(state, { maxLength: 18 }), { code: "unsupported" });
  assert.throws(() => new Solver(cube, { optimal: true }), { code: "unsupported" });
  assert.throws(() => new Solver(new Puzzle("2x2x2")), { code: "unsupported" });
});

test("a solid has its faces, stickers and turns", () => {
  const solid = new Solid(new Puzzle("megaminx"));
  assert.deepEqual([solid.faces.length, solid.stickers.length, solid.turns.length], [12, 132, 12]);
  assert.equal(solid.turn("U2'").degrees, -144);
  const colors = solid.colors(solid.puzzle.state("U"));
  assert.equal(colors.filter((face, at) => face !== solid.stickers[at].face).length, 15);
  assert.throws(() => new Solid(new Puzzle("magic-squares")), { code: "unsupported" });
});

test("a solid is read from its colors, or corrected", () => {
  const solid = new Solid(new Puzzle("skewb"));
  const state = solid.puzzle.state("R U B");
  const colors = solid.colors(state);
  assert.ok(solid.state(colors).equals(state));
  const wrong = colors.with(0, (colors[0] + 1) % 6);
  assert.throws(() => solid.state(wrong), { code: "color-count", correction: /^U = / });
  assert.deepEqual(solid.correction(wrong), colors);

  const picture = new Solid(new Puzzle("picture-cube"));
  const turned = picture.puzzle.state("R U2 F'");
  assert.ok(picture.state(picture.colors(turned), picture.centerTurns(turned)).equals(turned));
});
