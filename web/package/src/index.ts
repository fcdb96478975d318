/**
 * An engine for permutation puzzles.
 *
 * ```js
 * import { init, Puzzle, Solver } from "twistle";
 *
 * await init();
 * const cube = new Puzzle("3x3x3");
 * cube.order("R U"); // 105n
 * new Solver(cube).solve(cube.state("R U")).moves; // "U' R'"
 * ```
 *
 * @module
 */

export {
  type Algorithm,
  type Case,
  type CaseOptions,
  CaseSet,
  CaseSolver,
  type CaseSolverOptions,
  commutator,
  cost,
  type Memo,
  memo,
  rank,
  type SetDefinition,
  type SolvedCase,
} from "./cases.js";
export { type MethodInfo, methods, puzzleNames } from "./catalog.js";
export { type DistanceOptions, type Distances, distances } from "./distances.js";
export { init } from "./engine.js";
export { TwistleError } from "./error.js";
export { type Face, fitFaces, type FittedFaces, type Placement } from "./fit.js";
export { type Item, type ItemOptions, parseItems } from "./input.js";
export { Puzzle, State } from "./puzzle.js";
export * from "./scan.js";
export {
  type EventInfo,
  events,
  type Scramble,
  scramble,
  Scrambler,
  type ScramblerOptions,
  subsets,
} from "./scramble.js";
export { Solid, type SolidFace, type SolidSticker, type SolidTurn, type Vector } from "./solid.js";
export { Solver } from "./solver.js";
export {
  type Check,
  check,
  type CheckedStage,
  insert,
  type Insertion,
  type Insertions,
} from "./steps.js";
export type * from "./types.js";
