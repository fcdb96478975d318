/** The solution that is being followed, and the place in it. Both outlast a reload. */

import { computed, effect, signal } from "@preact/signals";
import { type Solution, type State, TwistleError } from "twistle";

import { attempt } from "./attempt";
import type { Scene } from "./link";
import { board, position, sceneAfter, type Sequel, textWith } from "./position";
import { MAGIC_SQUARES } from "./puzzles";
import { scene, view } from "./scene";
import { recall, remember } from "./storage";
import { split } from "./words";

export interface Guide {
  puzzle: string;
  /** The state that was solved, and the one to reach. */
  start: string;
  target: string;
  sequel: Sequel;
  solution: Solution;
}

/** Magic Squares has a solution of its own, beside that of the puzzle in 3D. */
type Slot = "solid" | "squares";
interface Saved {
  guides: Partial<Record<Slot, Guide>>;
  places: Partial<Record<Slot, number>>;
}

const KEY = "twistle-solutions-1";
// Each tab has its own. A new tab, or an app that starts again, has the latest of any.
const saved = recall<Saved>("sessionStorage", KEY) ?? recall<Saved>("localStorage", KEY);
const guides = signal(saved?.guides ?? {});
const places = signal(saved?.places ?? {});

const slot = computed<Slot>(() => (view.value === "squares" ? "squares" : "solid"));
const present = computed(() => (slot.value === "squares" ? board : position).value.state);

function isFor({ puzzle, target, sequel }: Guide, scene: Scene): boolean {
  const goesOn = (text: string): boolean => text.startsWith(textWith({ ...sequel, after: "" }, []));
  return puzzle === MAGIC_SQUARES
    ? scene.target === target && goesOn(scene.squares)
    : scene.puzzle === puzzle && scene.state === sequel.state && goesOn(scene.moves);
}

/** It is out of sight while another puzzle is shown, and Undo brings it back. */
const guide = computed(() => {
  const guide = guides.value[slot.value];
  return guide && isFor(guide, scene.value) ? guide : undefined;
});

export interface Course extends Guide {
  moves: string[];
  /** The state before each move, and after the last. */
  states: State[];
}

const followed = computed((): Course | undefined => {
  const it = guide.value;
  if (!it) return undefined;
  const course = attempt(() => {
    const { puzzle } = present.peek();
    const moves = split(it.solution.moves);
    let state = puzzle.state(it.start);
    return { ...it, moves, states: [state, ...moves.map((move) => (state = state.apply(move)))] };
  });
  return course instanceof TwistleError ? undefined : course;
});

/** How many of the solution's moves have been made. */
export const played = computed(() => places.value[slot.value] ?? 0);
/** Whether other moves have taken the puzzle away from the solution. */
export const hasStrayed = computed(
  () => followed.value?.states[played.value]?.equals(present.value) === false,
);
/** Moves that come after the end of a solution are the start of something else. */
export const course = computed(() =>
  hasStrayed.value && played.value === followed.value?.moves.length ? undefined : followed.value,
);

export function setPlace(count: number): void {
  places.value = { ...places.peek(), [slot.peek()]: count };
}

export function setGuide(guide: Guide | undefined, isSquares = false): void {
  const slot: Slot = isSquares ? "squares" : "solid";
  guides.value = { ...guides.peek(), [slot]: guide };
  places.value = { ...places.peek(), [slot]: 0 };
}

/** Returns the scene after some of a solution's moves. */
export function sceneAt({ puzzle, sequel }: Guide, moves: string[]): Partial<Scene> {
  return puzzle === MAGIC_SQUARES
    ? { squares: textWith(sequel, moves) }
    : sceneAfter(sequel, moves);
}

// Undo, or a turn by hand, may lead to another place in the solution.
effect(() => {
  if (!hasStrayed.value) return;
  const matches = followed.value?.states.flatMap((it, at) =>
    it.equals(present.value) ? [at] : [],
  );
  const distance = (at: number): number => Math.abs(at - played.peek());
  const [nearest] = matches?.sort((a, b) => distance(a) - distance(b)) ?? [];
  if (nearest !== undefined) setPlace(nearest);
});

effect(() => {
  const now: Saved = { guides: guides.value, places: places.value };
  for (const place of ["sessionStorage", "localStorage"] as const) remember(place, KEY, now);
});
