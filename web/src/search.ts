/** The search for a solution, which belongs to the view that asked for it. */

import { batch, signal } from "@preact/signals";
import type { SolveEvent } from "twistle";

import { sceneAt, setGuide } from "./guide";
import type { View } from "./link";
import type { Sequel } from "./position";
import { replace, revision, scene, view } from "./scene";
import { cancelSolve, type Problem, solveInWorker } from "./workers/solvers";

export type Search = { view: View } & (
  { stage: "running"; since: number; event?: SolveEvent } | { stage: "ended"; message: string }
);

export const search = signal<Search | undefined>(undefined);
/** Tells the search in hand from those that were given up. */
let serial = 0;

function forget(): void {
  serial++;
  cancelSolve();
  search.value = undefined;
}

export async function solve(problem: Problem, sequel: Sequel, then?: () => void): Promise<void> {
  forget();
  const [mine, asked] = [serial, { view: view.peek(), since: performance.now() }];
  const isSquares = asked.view === "squares";
  const report = (event?: SolveEvent): void => {
    search.value = { ...asked, stage: "running", event };
  };
  setGuide(undefined, isSquares);
  report();
  try {
    const solution = await solveInWorker(problem, report);
    if (mine !== serial) return;
    const { puzzle, state } = problem;
    const guide = { puzzle, start: state, target: scene.peek().target, sequel, solution };
    batch(() => {
      search.value = undefined;
      replace(sceneAt(guide, []));
      setGuide(guide, isSquares);
    });
    if (view.peek() === asked.view) then?.();
  } catch (error) {
    const { message } = error as Error;
    if (mine === serial) search.value = { view: asked.view, stage: "ended", message };
  }
}

export function stop(): void {
  const present = search.peek();
  if (present?.stage !== "running") return;
  forget();
  const bound = present.event?.kind === "search" ? present.event.lowerBound : 0;
  const proved = bound > 1 ? ` It takes at least ${bound} moves.` : "";
  search.value = { view: present.view, stage: "ended", message: `Stopped.${proved}` };
}

revision.subscribe(forget);
