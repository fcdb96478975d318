/** The order of the typed moves, its cycles, and the run of repeats that shows it. */

import { batch, computed, signal } from "@preact/signals";

import { attempt, orElse } from "./attempt";
import { position, puzzle } from "./position";
import { pace } from "./playback";
import { record, revision, scene, view } from "./scene";
import { prefersStillness } from "./settings";

const valid = computed(() => position.value.valid);
/** From a scramble, the start is sure to be back only when identical pieces are home too. */
export const sense = computed(() => (position.value.start.isSolved ? "colors" : "pieces"));
/** It is an error if the puzzle's shape blocks a repeat. */
export const explanation = computed(() =>
  attempt(() => puzzle.value.explainOrder(valid.value, sense.value)),
);
const known = computed(() => orElse(explanation.value, { order: 1n, cycles: [] }));
/** Leaves out the cycles that nobody can see, such as a plain center that spins. */
export const cycles = computed(() => known.value.cycles.filter((cycle) => cycle.repeats > 1));
/** The one cycle to highlight, or none for all. */
export const chosenCycle = signal<number | undefined>(undefined);

export const period = computed(() => Number(known.value.order));

export const isRepeating = signal(false);
let timer: number | undefined;

export function stopRepeating(): void {
  clearTimeout(timer);
  if (isRepeating.peek()) pace.value = undefined;
  isRepeating.value = false;
}

/** Plays the moves again and again, ever faster, since some orders run into the millions. */
export function repeatUntilSolved(): void {
  const FLICKER = 60;
  const [total, length] = [period.peek(), position.peek().moves?.length ?? Infinity];
  const run = Symbol();
  const next = (done: number, round: number): void => {
    const each = Math.min(240, 3000 / length) * 0.82 ** round;
    const isShown = each >= 25 && !prefersStillness.peek();
    const stride = isShown ? 1 : Math.ceil(1.08 ** round / 6);
    const repeat = Math.min(done + stride, total);
    batch(() => {
      pace.value = isShown ? each : 0;
      record({ repeat }, run);
    });
    const wait = isShown ? each * length + FLICKER : FLICKER;
    timer = window.setTimeout(repeat < total ? () => next(repeat, round + 1) : stopRepeating, wait);
  };
  isRepeating.value = true;
  next(scene.peek().repeat % total, 0);
}

for (const cause of [revision, view]) {
  cause.subscribe(() => {
    stopRepeating();
    chosenCycle.value = undefined;
  });
}
