/** Changes to the whole puzzle. */

import type { State } from "twistle";

import { flat, model, puzzle as present } from "./position";
import { MAGIC_SQUARES, textOf } from "./puzzles";
import { edit, replace, view } from "./scene";

export const SOLVED = { state: "", moves: "", repeat: 1, paint: "" };

export const reset = (): void => edit(SOLVED);
export const startFrom = (state: State): void => edit({ ...SOLVED, state: textOf(state) });

export function choosePuzzle(puzzle: string): void {
  if (puzzle === MAGIC_SQUARES) return replace({ view: "squares" });
  const shown = view.peek() === "squares" ? "play" : view.peek();
  if (puzzle === present.peek().name) replace({ view: shown });
  else edit({ ...SOLVED, puzzle, colors: "", view: shown });
}

/** A uniformly random state of a large puzzle would keep the page waiting, so those get random moves. */
export function scramble(): void {
  const puzzle = present.peek();
  const isLarge = !flat.peek() && model.peek().solid.stickers.length > 54;
  startFrom(isLarge ? puzzle.solved.apply(puzzle.randomMoves()) : puzzle.randomState());
}
