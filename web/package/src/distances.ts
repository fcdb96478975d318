/** Distance tables. */

import * as engine from "../wasm/engine.js";
import { json } from "./engine.js";
import { type Puzzle, State } from "./puzzle.js";
import { listening } from "./solver.js";
import type { SolveOptions, SolverOptions } from "./types.js";

export type DistanceOptions = Pick<SolverOptions, "metric" | "moves" | "goal" | "memory"> &
  Pick<SolveOptions, "maxLength" | "seconds" | "onEvent" | "shouldStop">;

/** How many states lie at each distance from the solved one, or how many cases from a goal. */
export interface Distances {
  /** By distance, from 0. */
  counts: number[];
  /** False if the memory, `maxLength`, `seconds` or `shouldStop` ended the count early. */
  complete: boolean;
  /** Some of the farthest states. */
  farthest: State[];
}

/**
 * Counts the states at each distance. With a `goal` it counts cases: a case is all the states that
 * the goal cannot tell apart.
 *
 * It blocks its thread, so a page should count in a worker.
 */
export function distances(puzzle: Puzzle, options: DistanceOptions = {}): Distances {
  json(options); // It refuses what is not an object.
  const { onEvent, shouldStop, ...settings } = options;
  const count = (listener?: object): engine.Distances =>
    new engine.Distances(puzzle.handle, json(settings), listener);
  const table = listening(onEvent, shouldStop, count);
  const levels = JSON.parse(table.describe()) as Omit<Distances, "farthest">;
  const farthest = table.farthest().map((handle) => new State(puzzle, handle));
  table.free();
  return { ...levels, farthest };
}
