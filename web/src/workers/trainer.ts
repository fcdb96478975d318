/** The trainer's worker. It keeps one set, and the search that its cases share. */

import { type Algorithm, CaseSet, CaseSolver, Solver } from "twistle";

import { serve } from "./protocol";

export interface Drill {
  puzzle: string;
  name: string;
  scramble: string;
}

const MEMORY = 128 * 2 ** 20;
const SHOWN = 5;
/** Every scramble ends with these moves, so that it is not just an algorithm backwards. */
const DISGUISE = "F R' U2 F' R";

/** The page starts another worker for another set. */
let held: { set: CaseSet; algorithms: CaseSolver; scrambler: Solver } | undefined;

const hasAuf = (set: string): boolean => !set.endsWith("-cycles");
const pick = <T>(items: readonly T[]): T => items[Math.floor(Math.random() * items.length)] as T;

function open(name: string): NonNullable<typeof held> {
  if (held) return held;
  const set = new CaseSet(name);
  const moves = hasAuf(name) ? ["R", "U", "F"] : undefined;
  const algorithms = new CaseSolver(set, { moves, costs: "hands", memory: MEMORY });
  return (held = { set, algorithms, scrambler: new Solver(set.puzzle, { memory: MEMORY }) });
}

const names = (set: string): string[] => open(set).set.cases.map(({ name }) => name);

/** Scrambles the case with this name, or else any, from any side. */
function drill(request: { set: string; name: string }): Drill {
  const { set, scrambler } = open(request.set);
  const { puzzle } = set;
  const { name, setup } = pick(set.select(request.name || pick(set.cases).name));
  const auf = (): string => (hasAuf(request.set) ? pick(["", "U", "U2", "U'"]) : "");
  const disguised = puzzle.state(`${auf()} ${setup} ${auf()} ${puzzle.invert(DISGUISE)}`);
  const scramble = `${puzzle.invert(scrambler.solve(disguised).moves)} ${DISGUISE}`;
  return { puzzle: puzzle.name, name, scramble: puzzle.simplify(scramble) };
}

function algorithms(request: { set: string; scramble: string }): Algorithm[] {
  const { set, algorithms } = open(request.set);
  const state = set.puzzle.state(request.scramble);
  return algorithms.solveState(state, { slack: 1, maxSolutions: SHOWN })?.algorithms ?? [];
}

const jobs = { names, drill, algorithms };
export type TrainerJobs = typeof jobs;
serve(jobs);
