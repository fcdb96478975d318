/** The worker that solves, reads files and draws. It keeps its solver's tables between requests. */

import {
  parseItems,
  Puzzle,
  type Solution,
  type SolveEvent,
  Solver,
  type SolverOptions,
} from "twistle";

import { serve } from "./protocol";

export interface SolveRequest {
  puzzle: string;
  options: SolverOptions;
  state: string;
  target?: string;
}

export interface FileRequest {
  content: string | Uint8Array;
  column?: string;
  /** The puzzle of the items, unless the file names another for some of them. */
  puzzle: string;
}

export interface FileItem {
  text: string;
  place: string;
  puzzle: string;
  error?: string;
}

const EVENT_INTERVAL = 100;

/** The page starts another worker for another puzzle or other options. */
let solver: Solver | undefined;

function solve(request: SolveRequest, report: (event: SolveEvent) => void): Solution {
  const { puzzle } = (solver ??= new Solver(new Puzzle(request.puzzle), request.options));
  let last = performance.now();
  return solver.solve(puzzle.state(request.state), {
    target: puzzle.state(request.target ?? ""),
    onEvent(event) {
      if (event.kind === "warning" || performance.now() - last < EVENT_INTERVAL) return;
      last = performance.now();
      report(event);
    },
  });
}

function readFile({ content, column, puzzle }: FileRequest): {
  items: FileItem[];
  notes: string[];
} {
  const forPuzzle = parseItems(content, { column, puzzle: new Puzzle(puzzle) });
  const namesOthers = forPuzzle.notes.some(({ code }) => code === "puzzle");
  const { items, notes } = namesOthers ? parseItems(content, { column }) : forPuzzle;
  return {
    items: items.map(({ text, line, place, puzzle, error }) => ({
      text,
      place: place ?? `line ${line}`,
      puzzle: puzzle.name,
      error: error?.message,
    })),
    notes: notes.map(({ message }) => message),
  };
}

const draw = ({ puzzle, state }: { puzzle: string; state: string }): string =>
  new Puzzle(puzzle).state(state).toSvg();

const jobs = { solve, readFile, draw };
export type EngineJobs = typeof jobs;
serve(jobs);
