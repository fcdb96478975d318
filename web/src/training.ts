/** The trainer: a set, a scrambled case of it, and that case's algorithms. */

import { batch, signal } from "@preact/signals";
import type { Algorithm } from "twistle";
import wholeModule from "twistle/twistle.wasm?url";

import { SOLVED } from "./commands";
import { edit } from "./scene";
import { Remote } from "./workers/remote";
import type { Drill, TrainerJobs } from "./workers/trainer";

export const SETS = {
  pll: "PLL",
  oll: "OLL",
  f2l: "F2L",
  coll: "COLL",
  cmll: "CMLL",
  zbll: "ZBLL",
  cll: "CLL (2x2x2)",
  eg1: "EG-1 (2x2x2)",
  eg2: "EG-2 (2x2x2)",
  "corner-cycles": "Corner 3-cycles",
  "edge-cycles": "Edge 3-cycles",
};

export const set = signal("pll");
/** The names of the set's cases, once one has been scrambled. */
export const names = signal<string[]>([]);
/** The case to drill. Empty is any. */
export const chosen = signal("");
export const drill = signal<Drill | undefined>(undefined);
export const algorithms = signal<Algorithm[] | undefined>(undefined);
export const isBusy = signal(false);
export const failure = signal("");

/** It downloads the whole module when it is first asked for anything. */
const worker = new Remote<TrainerJobs>(
  () => new Worker(new URL("./workers/trainer.ts", import.meta.url), { type: "module" }),
  () => new URL(wholeModule, location.href).href,
);
/** Counts the requests, so that the end of one that was dropped changes nothing. */
let latest = 0;

async function ask(work: () => Promise<void>): Promise<void> {
  if (isBusy.peek()) worker.end();
  const own = ++latest;
  [isBusy.value, failure.value] = [true, ""];
  try {
    await work();
  } catch (error) {
    if (own === latest) failure.value = error instanceof Error ? error.message : String(error);
  }
  if (own === latest) isBusy.value = false;
}

export function chooseSet(name: string): void {
  latest++;
  worker.end();
  batch(() => {
    [set.value, names.value, chosen.value] = [name, [], ""];
    [drill.value, algorithms.value] = [undefined, undefined];
    [isBusy.value, failure.value] = [false, ""];
  });
}

/** Shows the scrambled case on the model, after `moves`. */
export function show({ puzzle, scramble }: Drill, moves = ""): void {
  edit({ ...SOLVED, puzzle, colors: "", moves: `${scramble} ${moves}`.trim() });
}

export const nextCase = (): Promise<void> =>
  ask(async () => {
    names.value = await worker.ask("names", set.peek());
    const next = await worker.ask("drill", { set: set.peek(), name: chosen.peek() });
    [drill.value, algorithms.value] = [next, undefined];
    show(next);
  });

export const reveal = ({ scramble }: Drill): Promise<void> =>
  ask(async () => {
    algorithms.value = await worker.ask("algorithms", { set: set.peek(), scramble });
  });
