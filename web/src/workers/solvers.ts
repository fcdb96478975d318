/** Which worker solves a puzzle, and with how much memory. */

import { init, type Method, type Solution, type SolveEvent } from "twistle";
import smallModule from "twistle/small.wasm?url";
import wholeModule from "twistle/twistle.wasm?url";

import type { EngineJobs } from "./engine";
import { Remote } from "./remote";

export interface Problem {
  puzzle: string;
  method?: Method;
  state: string;
  target?: string;
}

const MIB = 2 ** 20;
/** The tables for cubes of five or more layers do not fit in less. */
const BIG_CUBE_MEMORY = 280 * MIB;

const spawn = (): Worker => new Worker(new URL("./engine.ts", import.meta.url), { type: "module" });

export const loadSmallModule = (): Promise<WebAssembly.Module> => init(smallModule);
/** Returns a worker that downloads the whole module when it is first asked for anything. */
const wholeEngine = (): Remote<EngineJobs> =>
  new Remote(spawn, () => new URL(wholeModule, location.href).href);

/** It reads files and draws, and so is never held up or ended by a search. */
export const assistant = wholeEngine();
const [twoPhase, others] = [new Remote<EngineJobs>(spawn, loadSmallModule), wholeEngine()];
/** The puzzle and method for which `others` has tables. */
let prepared = "";
let isSearching = false;

/** Phones end a tab that takes much memory, and only some browsers tell how much there is. */
function isModest(): boolean {
  const { deviceMemory = 4 } = navigator as { deviceMemory?: number };
  return deviceMemory < 4 || matchMedia("(pointer: coarse)").matches;
}

function memoryFor(puzzle: string): number {
  if (!isModest()) return 352 * MIB;
  return /^[5-7]x/.test(puzzle) ? BIG_CUBE_MEMORY : 152 * MIB;
}

/** Any solve builds the two-phase search's tables, so the first real one need not wait for them. */
export function warmUp(): void {
  // If this fails, so does the next solve, which says why.
  twoPhase.ask("solve", { puzzle: "3x3x3", options: {}, state: "" }).catch(() => undefined);
}

export function cancelSolve(): void {
  if (isSearching) others.end();
  isSearching = false;
}

export async function solveInWorker(
  { method, ...problem }: Problem,
  onEvent: (event: SolveEvent) => void,
): Promise<Solution> {
  if (problem.puzzle === "3x3x3" && method === "fast") {
    return twoPhase.ask("solve", { ...problem, options: {} });
  }
  const job = `${problem.puzzle} ${method}`;
  if (job !== prepared) others.end();
  [prepared, isSearching] = [job, true];
  const options = { method, memory: memoryFor(problem.puzzle) };
  const solution = await others.ask("solve", { ...problem, options }, onEvent);
  isSearching = false;
  // A solution is followed for minutes, and WebAssembly's memory never shrinks.
  if (isModest()) others.end();
  return solution;
}
