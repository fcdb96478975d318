import { call, json, string } from "./engine.js";
import { handleOf, type State } from "./puzzle.js";
import type { Method } from "./types.js";

/** What a solution does to its scramble. */
export interface Check {
  solved: boolean;
  /** The number of moves, by the name of each metric. */
  counts: Record<string, number>;
  /** The pieces that are left, by their places as the puzzle is held at the end. */
  unsolved: { kind: string; misplaced: string[]; twisted: string[] }[];
  /** On the 3x3x3, the method that the moves follow, if they follow one. */
  method: Method | null;
  stages: CheckedStage[];
}

/** One stage of a reconstruction. */
export interface CheckedStage {
  name: string;
  moves: string;
  length: number;
  metric: "htm" | "stm";
  /** The fewest moves that do the same, if that was proved in the time. */
  optimal: number | null;
  /** If it was not, the length that no way is shorter than. */
  lowerBound: number | null;
}

/** A skeleton made into a solution. Each insertion goes into the result of the one before. */
export interface Insertions {
  skeleton: string;
  insertions: Insertion[];
  solution: string;
  length: number;
}

export interface Insertion {
  /** The moves of the skeleton that come before it. */
  position: number;
  moves: string;
  cancelled: number;
  /** The skeleton with it in square brackets, and `*` after each move that cancels or merges. */
  marked: string;
}

/**
 * Says whether `solution` solves `scramble`, what it leaves, and what its stages are.
 *
 * `seconds` is the time for the optimal length of each stage: by default 0.5, and 0 for none.
 */
export function check(
  scramble: State,
  solution: string,
  options: { seconds?: number; memory?: number } = {},
): Check {
  const budget = json({ ...options, seconds: options.seconds ?? 0.5 });
  const state = handleOf(scramble);
  const text = call(() => scramble.puzzle.handle.check(state, string(solution), budget), solution);
  return JSON.parse(text.replaceAll('"lower_bound":', '"lowerBound":')) as Check;
}

/** Completes a fewest-moves skeleton, which may leave up to twelve pieces, in the fewest moves found. */
export function insert(
  scramble: State,
  skeleton: string,
  options: { seconds?: number } = {},
): Insertions {
  const [state, budget] = [handleOf(scramble), json(options)];
  const text = call(() => scramble.puzzle.handle.insert(state, string(skeleton), budget), skeleton);
  return JSON.parse(text) as Insertions;
}
