/** Algorithm sets, blindfold memos, and the costs and commutators of sequences. */

import * as engine from "../wasm/engine.js";
import { call, json, string } from "./engine.js";
import { handleOf, Puzzle, type State } from "./puzzle.js";
import { listening, refuseCallback } from "./solver.js";
import type { SolveOptions, SolverOptions } from "./types.js";

/** A built-in set with its options, or a set of your own. */
export interface SetDefinition {
  /** A built-in set, or with a `start` any title. */
  name?: string;
  /** A puzzle's name or definition. The default is the built-in set's, or else the 3x3x3. */
  puzzle?: string;
  /** A goal that the set's states meet, sequences as in `<U, R U R'>`, or `any`. */
  start?: string;
  /** What its algorithms reach. The default is the solved state. */
  goal?: string;
  /** Whether turns of U before and after are free. By default they are, where they can be. */
  auf?: boolean;
  /** Names for cases, each with an algorithm that solves it. */
  names?: Record<string, string>;
  /** For the sets of 3-cycles, as for `memo`. */
  buffers?: string;
  letters?: string;
}

/** One case of a set, up to AUF. */
export interface Case {
  name: string;
  /** Moves that make it from the solved puzzle. */
  setup: string;
  probability: number;
}

/** A case with its algorithms, the cheapest first. */
export interface SolvedCase extends Case {
  algorithms: Algorithm[];
  /** False if a limit cut the list short. */
  complete: boolean;
}

export interface Algorithm {
  /** With any AUF before and after. */
  moves: string;
  /** Without the AUFs. */
  length: number;
  /** With no costs, it is the length. */
  cost: number;
  /** In a set of 3-cycles, the moves as `[A: [B, C]]`. */
  commutator?: string;
}

export type CaseSolverOptions = Pick<SolverOptions, "metric" | "moves" | "costs" | "memory">;
export type CaseOptions = Omit<SolveOptions, "target" | "all">;

/** The cases of an algorithm set, without the solved one. */
export class CaseSet {
  /** @internal */
  readonly handle: engine.CaseSet;
  readonly name: string;
  readonly puzzle: Puzzle;
  /** Each case without its setup, which may take a search. */
  readonly cases: readonly Omit<Case, "setup">[];

  /**
   * @param set `f2l`, `oll`, `pll`, `coll`, `cmll`, `zbll`, `1lll`, `cll`, `eg1`, `eg2`,
   *   `corner-cycles`, `edge-cycles`, `wing-cycles`, `x-center-cycles`, `t-center-cycles`, or a
   *   definition.
   */
  constructor(set: string | SetDefinition) {
    const { puzzle, ...definition }: SetDefinition = typeof set === "string" ? { name: set } : set;
    const given = puzzle === undefined ? undefined : string(puzzle);
    this.handle = call(() => new engine.CaseSet(json(definition), given));
    const about = JSON.parse(this.handle.describe()) as Pick<CaseSet, "name" | "cases"> & {
      puzzle: string;
    };
    this.name = about.name;
    this.puzzle = new Puzzle(given ?? about.puzzle);
    this.cases = about.cases;
  }

  /** Returns the case with this name, or else the cases of the subset, such as ZBLL's `T 1`. */
  select(name: string): Case[] {
    return call(() => this.handle.select(string(name))).map((it) => this.#case(it));
  }

  /** Returns a state's case, unless it is solved up to AUF. One outside the set is an error. */
  identify(state: State): Case | undefined {
    const name = call(() => this.handle.identify(handleOf(state)));
    return name === undefined ? undefined : this.#case(name);
  }

  /** Draws a case, with what does not matter greyed. */
  svg(name: string): string {
    return call(() => this.handle.svg(string(name)));
  }

  /** Returns a page to print with up to `most` algorithms of each case, or a table of them all. */
  sheet(cases: readonly Case[], format: "html" | "csv" = "html", most = 5): string {
    if (!["html", "csv"].includes(format)) throw new RangeError(`there is no format ${format}`);
    if (!Number.isInteger(most) || most < 0) throw new RangeError(`most cannot be ${most}`);
    return call(() => this.handle.sheet(json(cases), format === "csv", Math.min(most, 2 ** 31)));
  }

  #case(name: string): Case {
    return JSON.parse(call(() => this.handle.record(name))) as Case;
  }
}

/**
 * Finds the algorithms of a set. Its cases share one search, so keep it for all of them.
 *
 * A solve blocks its thread, so a page should solve in a worker.
 */
export class CaseSolver {
  readonly set: CaseSet;
  #handle: engine.CaseSolver | undefined;

  constructor(set: CaseSet, options: CaseSolverOptions = {}) {
    this.set = set;
    this.#handle = call(() => new engine.CaseSolver(set.handle, json(options)));
  }

  /** Returns a case with its shortest algorithms, and those within `slack`. */
  solve(name: string, options: CaseOptions = {}): SolvedCase {
    const [solver, { onEvent, shouldStop, ...limits }] = [this.#solver(), options];
    const solve = (listener?: object): string => solver.solve(string(name), json(limits), listener);
    return JSON.parse(listening(onEvent, shouldStop, solve)) as SolvedCase;
  }

  /** As `solve` for a state's case, with the AUFs that this state needs. */
  solveState(state: State, options: CaseOptions = {}): SolvedCase | undefined {
    const [solver, { onEvent, shouldStop, ...limits }] = [this.#solver(), options];
    const solve = (listener?: object): string =>
      solver.solve_state(handleOf(state), json(limits), listener);
    return (JSON.parse(listening(onEvent, shouldStop, solve)) as SolvedCase | null) ?? undefined;
  }

  /** Frees the tables now. Else the collector does it. */
  free(): void {
    refuseCallback();
    this.#handle?.free();
    this.#handle = undefined;
  }

  #solver(): engine.CaseSolver {
    if (!this.#handle) throw new Error("this solver has been freed");
    return this.#handle;
  }
}

/** The letters that solve a cube, in pairs. A big cube also has `wings`, `x-centers` and so on. */
export interface Memo {
  [orbit: string]: string | boolean | undefined;
  corners: string;
  edges?: string;
  /** Whether the corners take an odd number of swaps. */
  parity: boolean;
  /** What brings an odd cube's centers home, before the memo. */
  rotation: string;
}

/**
 * Traces a cube as swaps with a buffer for each kind of piece.
 *
 * `buffers` lists stickers, by default `UFR,UF,UFr,Ufr,Uf`. `letters` are 24 in the order of Speffz,
 * or 24 for the corners, a comma, and 24 for the edges.
 */
export function memo(state: State, options: { buffers?: string; letters?: string } = {}): Memo {
  const { buffers, letters, ...others } = options;
  for (const key of Object.keys(others)) throw new TypeError(`a memo has no option ${key}`);
  const given = (text?: string): string | undefined =>
    text === undefined ? undefined : string(text);
  return JSON.parse(
    call(() => engine.memo(handleOf(state), given(buffers), given(letters))),
  ) as Memo;
}

/** Returns what `moves` cost, by `hands` or by a list such as `R2=1.5,U>R=2`. */
export function cost(puzzle: Puzzle, moves: string, costs: string): number {
  return call(() => engine.cost(puzzle.handle, string(moves), string(costs)), moves);
}

/** Returns sequences with their costs, the cheapest first. Equal ones keep their order. */
export function rank(
  puzzle: Puzzle,
  algs: readonly string[],
  costs: string,
): { moves: string; cost: number }[] {
  if (!Array.isArray(algs)) throw new TypeError("expected an array of sequences");
  const texts = algs.map(string);
  // An error then has its place in its own sequence.
  for (const moves of texts) puzzle.expandedLength(moves);
  const ranked = call(() => engine.rank(puzzle.handle, texts, string(costs)));
  const pairs = JSON.parse(ranked) as [number, number][];
  return pairs.map(([at, cost]) => ({ moves: texts[at] ?? "", cost }));
}

/** Returns `moves` as `[A: [B, C]]`, if such a form is found. */
export function commutator(puzzle: Puzzle, moves: string): string | undefined {
  return call(() => engine.commutator(puzzle.handle, string(moves)), moves);
}
