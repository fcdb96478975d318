/** What the scene means, as the library tells it. */

import { computed } from "@preact/signals";
import { Puzzle, type State, TwistleError } from "twistle";

import { attempt, orElse } from "./attempt";
import { FLAT_KINDS } from "./flat/kinds";
import { type Scene, START } from "./link";
import { MAGIC_SQUARES, modelOf, puzzleOf, textOf } from "./puzzles";
import { edit, scene } from "./scene";
import { split } from "./words";

/** Longer sequences still have a state and an order, but no history and no animation. */
const MOST_LISTED = 2000;

export interface Position {
  start: State;
  state: State;
  /** The part of the text before any mistake. */
  valid: string;
  /** Those moves one by one, unless there are too many. */
  moves?: string[];
  error?: TwistleError;
}

/** Does as much of `text` as can be read, so that a half-typed move leaves the rest in sight. */
function follow(start: State, text: string, repeat = 1): Position {
  const state = attempt(() => start.apply(text, repeat));
  if (state instanceof TwistleError) {
    const before = text.slice(0, Math.min(state.span?.start ?? 0, text.length - 1));
    const valid = orElse(
      attempt(() => start.apply(before) && before),
      "",
    );
    return { ...follow(start, valid, repeat), error: state };
  }
  const isListed = start.puzzle.expandedLength(text) <= MOST_LISTED;
  const moves = isListed ? split(start.puzzle.expand(text)) : undefined;
  return { start, state, valid: text, moves };
}

export const part = <K extends keyof Scene>(key: K): { readonly value: Scene[K] } =>
  computed(() => scene.value[key]);
const [name, colorsText] = [part("puzzle"), part("colors")];
const [startText, movesText, repeat] = [part("state"), part("moves"), part("repeat")];
const [squaresText, targetText] = [part("squares"), part("target")];

export const puzzle = computed(() => puzzleOf(name.value));
/** What is particular to the puzzle, if it has no 3D model. */
export const flat = computed(() => FLAT_KINDS[name.value]);
/** While the puzzle is flat this is the usual cube's, and is not shown. */
export const model = computed(() => modelOf(flat.value ? START.puzzle : name.value));
/** The name of each face's color. */
export const scheme = computed(() =>
  colorsText.value ? colorsText.value.split(" ") : model.value.colors,
);
/** Only a link can give a state that the library refuses. */
export const start = computed(() => attempt(() => puzzle.value.state(startText.value)));
export const position = computed(() =>
  follow(orElse(start.value, puzzle.value.solved), movesText.value, repeat.value),
);

export const magicSquares = new Puzzle(MAGIC_SQUARES);
export const board = computed(() => follow(magicSquares.solved, squaresText.value));
export const target = computed(() => attempt(() => magicSquares.state(targetText.value)));

/** Where more moves go in the text of those so far, and the state that the text starts from. */
export interface Sequel {
  state: string;
  before: string;
  after: string;
}

export function textWith({ before, after }: Sequel, moves: string[]): string {
  const text = [before, ...moves, after].filter(Boolean).join(" ");
  return text.replaceAll("\n ", "\n");
}

/** Finds the place for more moves that keeps all that was typed. */
export function sequel(): Sequel {
  const [{ state, moves, repeat }, now] = [scene.peek(), position.peek()];
  const [valid, after] = [now.valid.trimEnd(), moves.slice(now.valid.length).trim()];
  // A comment runs to the end of its line, and the moves after a mistake are not made.
  const ways = [valid, `${valid}\n`].map((text) => (repeat === 1 ? text : `(${text})${repeat}`));
  const probe = flat.peek()?.pad[0]?.[0] ?? model.peek().solid.turns[0]!.name;
  const goesOn = (it: Sequel): boolean =>
    follow(now.start, textWith(it, [probe])).state.equals(now.state.apply(probe));
  const from = start.peek() instanceof TwistleError ? "" : state;
  const found = ways.map((before) => ({ state: from, before, after })).find(goesOn);
  if (found) return found;
  // Text such as a link takes no more moves, so it stays as a comment.
  const comment = moves.trim().replace(/^/gm, "// ");
  return { state: textOf(now.state), before: `${comment}\n`, after: "" };
}

export function boardSequel(): Sequel {
  const { moves, valid } = board.peek();
  return { state: "", before: moves?.join(" ") ?? `${valid}\n`, after: "" };
}

export const sceneAfter = (it: Sequel, moves: string[]): Partial<Scene> => ({
  state: it.state,
  moves: textWith(it, moves),
  repeat: 1,
});

/** Tells whether the puzzle has a move, and its shape allows it. */
export const canTurn = (move: string): boolean =>
  !(attempt(() => position.value.state.apply(move)) instanceof TwistleError);

export function turn(move: string): void {
  if (canTurn(move)) edit(sceneAfter(sequel(), [move]));
}

export function slide(move: string): void {
  edit({ squares: textWith(boardSequel(), [move]) });
}
