/** Stepping through a solution, and playing it. */

import { batch, signal } from "@preact/signals";

import { course, hasStrayed, played, sceneAt, setPlace } from "./guide";
import { record, revision, view } from "./scene";
import { stageEndingAt } from "./stages";

/** Long enough to see a move's arrow, and to make the move. */
const MOVE_TIME = 1400;
const SLIDE_TIME = 500;
const SLOWEST_TURN = 600;

export const isPlaying = signal(false);
export const speed = signal(1);
/** The milliseconds that a turn takes while something plays by itself. */
export const pace = signal<number | undefined>(undefined);
let timer: number | undefined;

export function pause(): void {
  clearTimeout(timer);
  if (isPlaying.peek()) pace.value = undefined;
  isPlaying.value = false;
}

function show(count: number, run?: unknown): void {
  const present = course.peek();
  if (!present || count < 0 || count > present.moves.length) return;
  batch(() => {
    setPlace(count);
    record(sceneAt(present, present.moves.slice(0, count)), run);
  });
}

export function seek(count: number, run?: unknown): void {
  pause();
  show(count, run);
}

/** A puzzle that has left the solution first returns to its place there. */
export function step(moves: 1 | -1): void {
  seek(played.peek() + (hasStrayed.peek() ? 0 : moves));
}

/** Plays to the end of the stage, so that the user can compare the puzzle with its goal. */
export function play(): void {
  const length = course.peek()?.moves.length ?? 0;
  if (!length) return;
  if (played.peek() === length || hasStrayed.peek()) seek(played.peek() % length);
  const next = (): void => {
    const time = (view.peek() === "squares" ? SLIDE_TIME : MOVE_TIME) / speed.peek();
    pace.value = Math.min(0.4 * time, SLOWEST_TURN);
    show(played.peek() + 1);
    if (played.peek() === length || stageEndingAt(played.peek())) pause();
    else timer = window.setTimeout(next, time);
  };
  isPlaying.value = true;
  next();
}

for (const cause of [revision, view]) cause.subscribe(pause);
