import * as engine from "../wasm/engine.js";
import { call, json, string } from "./engine.js";
import { handleOf, type Puzzle, type State } from "./puzzle.js";
import type { Solution, SolveEvent, SolveOptions, SolverOptions } from "./types.js";

let isSolving = false;

/** @internal */
export function refuseCallback(): void {
  if (isSolving) throw new Error("a solver cannot be used from a callback of a solve");
}

/**
 * Runs a search of the engine with a listener for its events.
 *
 * @internal
 */
export function listening<T>(
  onEvent: SolveOptions["onEvent"],
  shouldStop: SolveOptions["shouldStop"],
  solve: (listener?: object) => T,
): T {
  // An exception must not pass through the engine, so it waits here until that has stopped.
  const thrown: unknown[] = [];
  const notify = (event: string): boolean => {
    try {
      if (!thrown.length) onEvent?.(JSON.parse(event) as SolveEvent);
      return thrown.length > 0 || Boolean(shouldStop?.());
    } catch (error) {
      thrown.push(error);
      return true;
    }
  };
  const listener = (onEvent ?? shouldStop) && { notify };
  refuseCallback();
  isSolving = true;
  try {
    const answer = call(() => solve(listener));
    if (!thrown.length) return answer;
  } catch (error) {
    thrown.push(error);
  } finally {
    isSolving = false;
  }
  throw thrown[0];
}

/**
 * A puzzle, a method and the tables built so far. Keep one for many states.
 *
 * A solve blocks its thread, so a page should solve in a worker.
 */
export class Solver {
  readonly puzzle: Puzzle;
  #handle: engine.Solver | undefined;

  /** This is quick: pruning tables are built on demand. */
  constructor(puzzle: Puzzle, options: SolverOptions = {}) {
    this.puzzle = puzzle;
    json(options); // It refuses what is not an object.
    const { faceOrder, phases, ...rest } = options;
    const settings = { ...rest, phases: Array.isArray(phases) ? { phases } : phases };
    const faces = faceOrder === undefined ? undefined : string(faceOrder);
    this.#handle = call(() => new engine.Solver(puzzle.handle, json(settings), faces));
  }

  /**
   * Finds moves that solve `state`. If it finds none, it throws a `TwistleError` whose code is
   * `unreachable`, `none-within-length`, `too-long`, `timeout` or `interrupted`.
   */
  solve(state: State, options: SolveOptions = {}): Solution {
    const { target = this.puzzle.solved, onEvent, shouldStop, ...limits } = options;
    const [solver, from, to] = [this.#handle, handleOf(state), handleOf(target)];
    if (!solver) throw new Error("this solver has been freed");
    const solve = (listener?: object): string => solver.solve(from, to, json(limits), listener);
    return JSON.parse(listening(onEvent, shouldStop, solve)) as Solution;
  }

  /** Frees the tables now, for other solvers to use their memory. Else the collector does it. */
  free(): void {
    refuseCallback();
    this.#handle?.free();
    this.#handle = undefined;
  }
}
