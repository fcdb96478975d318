import assert from "node:assert/strict";
import { test } from "node:test";

import { CaseSet, CaseSolver, commutator, cost, init, memo, Puzzle, rank, Solver } from "twistle";

await init();

const cube = new Puzzle();
const memory = 64_000_000;

test("a set lists its cases and names that of a state", () => {
  const pll = new CaseSet("pll");
  assert.equal(pll.cases.length, 21);
  assert.equal(pll.identify(cube.state("M2 U M2 U2 M2 U M2")).name, "H");
  assert.equal(pll.identify(cube.state("U")), undefined);
  assert.throws(() => pll.identify(cube.state("R")), { code: "unreachable" });
  assert.match(pll.svg("T"), /^<svg/);
  assert.equal(new CaseSet("cll").puzzle.name, "2x2x2");
});

test("a set of your own gets algorithms that work, and a sheet", () => {
  const set = new CaseSet({ start: "f2l+eo", goal: "oll", names: { "<S>": "R U R' U R U2 R'" } });
  const solver = new CaseSolver(set, { moves: ["R", "U"], costs: "hands", memory });
  const solved = solver.solve("<S>", { maxSolutions: 1 });
  assert.equal(solved.algorithms[0].length, 7);
  const end = cube.state(`${solved.setup} ${solved.algorithms[0].moves}`);
  assert.equal(solver.solveState(end), undefined);
  assert.match(set.sheet([solved]), /&lt;S&gt;/);
  assert.throws(() => solver.solve("1", { shouldStop: () => true, slack: 9 }), {
    code: "interrupted",
  });
});

test("memos, costs and commutators", () => {
  assert.deepEqual(memo(cube.state("U x"), { buffers: "UFR,UF" }), {
    corners: "BA D",
    edges: "BA D",
    parity: true,
    rotation: "x'",
  });
  assert.equal(cost(cube, "R2 U", "R2=1.5"), 2.5);
  assert.deepEqual(rank(cube, ["B U", "R U"], "B=3"), [
    { moves: "R U", cost: 2 },
    { moves: "B U", cost: 4 },
  ]);
  assert.throws(() => rank(cube, ["R", "R Q"], "hands"), { code: "unknown-move" });
  assert.equal(commutator(cube, "R U R' U'"), "[R, U]");
  const solver = new Solver(cube, { optimal: true, costs: "U2=7", memory });
  const solution = solver.solve(cube.state("U2 R"));
  assert.deepEqual([solution.moves, solution.cost], ["R' U U", 3]);
});
