/** Keeps the 3D model in step with the scene. */

import { computed, effect, untracked } from "@preact/signals";
import type { State } from "twistle";

import { cycleColor, PLASTIC } from "../colors";
import { pose } from "../entry";
import { course, hasStrayed, played } from "../guide";
import { chosenCycle, cycles, stopRepeating } from "../order";
import { coloringOf, flagOf, isUnfinished, painting, paintSticker, paintText } from "../painting";
import { pace, pause } from "../playback";
import { flat, model, type Position, position, turn } from "../position";
import { view } from "../scene";
import { hasLetters, prefersStillness } from "../settings";
import { split } from "../words";
import { arrowsOf } from "./arrows";
import { attitudeOf, type Outlook, usualOutlook } from "./camera";
import { listen } from "./gestures";
import type { Mark } from "./painter";
import { arc, best, dot, inverse, rotated, Z } from "./space";
import { type Picture, Stage, type Swing } from "./stage";

const TURN_TIME = 200;
const GUIDED_TURN_TIME = 400;
const GLIDE_TIME = 700;
/** Several moves at once share this time. */
const BURST_TIME = 1000;
const MOST_IN_A_BURST = 30;
/** The greatest angle, in radians, at which a face is still easy to read. */
const MOST_SLANT = 0.9;

const showsPainting = computed(
  () => view.value === "paint" || (view.value === "solve" && isUnfinished.value),
);
const isGuiding = computed(() => view.value === "solve" && !showsPainting.value && !!course.value);

const nextTurn = computed(() => {
  const move = isGuiding.value && !hasStrayed.value && course.value?.moves[played.value];
  return move ? model.value.solid.turn(move) : undefined;
});
const arrows = computed(() => nextTurn.value && arrowsOf(model.value.solid, nextTurn.value));

/** Leans the solid towards the eye if the next move is on its far side, which on a cube none is. */
const outlook = computed((): Outlook => {
  const [{ solid, size }, turn] = [model.value, nextTurn.value];
  const usual = usualOutlook(solid);
  if (view.value === "paint" && pose.value) return { ...pose.value, around: 0.3, above: 0.35 };
  if (size || !turn || !arrows.value?.length) return usual;
  const eye = rotated(Z, inverse(attitudeOf(usual)));
  const face = solid.faces.find(({ normal }) => dot(normal, turn.axis) > 0.999);
  const { normal } = face ?? best(arrows.value, ({ normal }) => dot(normal, eye));
  const angle = Math.acos(dot(normal, eye));
  if (angle < MOST_SLANT) return usual;
  const lean = arc(eye, normal, 1 - MOST_SLANT / angle);
  return { ...usual, front: rotated(usual.front, lean), up: rotated(usual.up, lean) };
});

function marks(): (sticker: number) => Mark {
  const hasLetter = hasLetters();
  if (showsPainting.value) {
    const flag = flagOf.value;
    const badge = (text?: string): Mark["badge"] => (text ? { text, fill: PLASTIC } : undefined);
    return (sticker) => ({ hasLetter, badge: badge(flag(sticker)) });
  }
  const [{ error, state }, chosen] = [position.value, chosenCycle.value];
  const isPlain = view.value !== "moves" || error || !model.value.size;
  if (isPlain || (state.isSolved && chosen === undefined)) return () => ({ hasLetter });
  const badges = new Map<number, Mark["badge"]>();
  cycles.value.forEach(({ stickers }, index) => {
    if (index !== (chosen ?? index)) return;
    const badge = { text: String(index + 1), fill: cycleColor(index) };
    for (const sticker of stickers) badges.set(sticker, badge);
  });
  return (sticker) => {
    const badge = badges.get(sticker);
    return { hasLetter, badge, isDimmed: chosen !== undefined && !badge };
  };
}

const picture = computed((): Picture => {
  const common = { solid: model.value.solid, markOf: marks() };
  if (showsPainting.value) {
    const framed = view.value === "paint" ? pose.value?.face : undefined;
    return { ...common, coloring: painting.value, framed, label: paintText.value };
  }
  const { state } = position.value;
  return { ...common, coloring: coloringOf(state), arrows: arrows.value, label: state.toString() };
});

/**
 * Returns a few moves that lead from one position to the next, whatever caused the change: back
 * to where their moves part and on from there, or all of either's moves, as in a repeat.
 */
function route(before: Position, after: Position): string[] | undefined {
  const { puzzle } = after.state;
  const [old, fresh] = [before.moves ?? [], after.moves ?? []];
  let shared = 0;
  while (shared < old.length && old[shared] === fresh[shared]) shared++;
  const ways = [
    { back: old.slice(shared), on: fresh.slice(shared) },
    { back: [], on: fresh },
    { back: old, on: [] },
  ];
  const most = pace.value ? Infinity : MOST_IN_A_BURST;
  return ways
    .filter(({ back, on }) => back.length + on.length <= most)
    .map(({ back, on }) => [...split(puzzle.invert(back.join(" "))), ...on])
    .find((moves) => before.state.apply(moves.join(" ")).equals(after.state));
}

function swings(before: Position, after: Position): Swing[] | undefined {
  if (before.state.puzzle !== after.state.puzzle || pace.value === 0) return undefined;
  const moves = prefersStillness.value ? undefined : route(before, after);
  const slowest = isGuiding.value ? GUIDED_TURN_TIME : TURN_TIME;
  let state: State = before.state;
  return moves?.map((move) => {
    const turn = model.value.solid.turn(move);
    state = state.apply(move);
    const milliseconds = pace.value ?? Math.min(slowest, BURST_TIME / moves.length);
    return { turn, from: -turn.degrees, coloring: coloringOf(state), milliseconds };
  });
}

export interface Mounted {
  /** Puts the camera back. */
  lookAhead: () => void;
  unmount: () => void;
}

/** Puts the model on `canvas`. */
export function mount(canvas: HTMLCanvasElement): Mounted {
  const stage = new Stage(canvas, picture.peek(), outlook.peek());
  listen(stage, {
    mayTurn() {
      // A stray swipe must not spoil a solution, so there it only looks around.
      if (showsPainting.peek() || isGuiding.peek()) return false;
      pause();
      stopRepeating();
      return true;
    },
    turn,
    tap(sticker) {
      if (view.peek() === "paint") paintSticker(sticker);
    },
  });

  let shown: Position | undefined;
  const stopShowing = effect(() => {
    if (flat.value) return;
    const [before, after] = [shown, showsPainting.value ? undefined : position.value];
    shown = after;
    const way = untracked(() => before && after && swings(before, after));
    stage.show(picture.value, way);
  });

  const lookAhead = (): void =>
    stage.look(outlook.peek(), prefersStillness.peek() ? 0 : GLIDE_TIME);
  let wanted = JSON.stringify(outlook.peek());
  const stopLooking = effect(() => {
    if (flat.value) return;
    // Between two moves that are seen alike, the eye stays where the user has put it.
    const before = wanted;
    wanted = JSON.stringify(outlook.value);
    if (wanted !== before) lookAhead();
  });
  return { lookAhead, unmount: () => [stopShowing, stopLooking].forEach((stop) => stop()) };
}
