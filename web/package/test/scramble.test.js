import assert from "node:assert/strict";
import { test } from "node:test";

import { events, init, Puzzle, scramble, Scrambler, Solver, subsets } from "twistle";

await init();

test("one call gives a scramble and its picture for every event", () => {
  assert.equal(events().length, 18);
  for (const { id, uniform } of events().filter((event) => event.id !== "444bf")) {
    const made = scramble(id);
    assert.deepEqual([made.event, made.uniform], [id, uniform]);
    assert.equal(made.svg, new Puzzle(id).state(made.scramble).toSvg());
    assert.notEqual(made.scramble, scramble(id).scramble);
  }
});

test("a copy of a scramble, or a proxy, has its picture", () => {
  const made = scramble("clock");
  for (const copy of [{ ...made }, structuredClone(made), new Proxy(made, {})]) {
    assert.deepEqual(Object.keys(copy).sort(), ["event", "scramble", "svg", "uniform"]);
    assert.match(copy.svg, /^<svg/);
  }
});

test("a seed gives the scrambles of the command", () => {
  const run = new Scrambler({ event: "skewb", seed: 7 });
  assert.equal(run.next().scramble, "R' U R B' U' R B L R U R'");
  assert.equal(scramble("skewb", { seed: 7 }).scramble, "R' U R B' U' R B L R U R'");
  assert.notEqual(run.next().scramble, "R' U R B' U' R B L R U R'");
});

test("subsets, depths and sheets", () => {
  assert.ok(subsets().includes("ll") && subsets().includes("pll"));
  assert.match(new Scrambler({ subset: "lse" }).next().scramble, /^[MU2' ]*$/);
  const puzzle = new Puzzle("2x2x2");
  const run = new Scrambler({ puzzle, depth: 5, seed: 1 });
  const made = run.next();
  assert.equal(new Solver(puzzle).solve(puzzle.state(made.scramble)).length, 5);
  assert.match(run.sheet([made, "R U"], "<b>"), /<h1>&lt;b&gt;<\/h1>(.*<svg){2}/s);
  assert.throws(() => scramble("888"), { code: "unsupported", message: /no event "888"/ });
  assert.throws(() => new Scrambler({ puzzle, event: "333" }), { code: "definition" });
});

test("the Square-1 blocks a slash, and it and the Clock are solved", () => {
  const square = new Puzzle("square-1");
  assert.throws(() => square.state("(2,0)").apply("/"), { code: "blocked" });
  for (const puzzle of [square, new Puzzle("clock")]) {
    const state = puzzle.randomState(1);
    assert.ok(state.apply(new Solver(puzzle).solve(state).moves).isSolved);
  }
});
