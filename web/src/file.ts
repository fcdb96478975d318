/** A file of scrambles that the user has opened or pasted. It stays in this browser. */

import { effect, signal } from "@preact/signals";
import { TwistleError } from "twistle";

import { attempt } from "./attempt";
import { SOLVED } from "./commands";
import { puzzle } from "./position";
import { puzzleOf, shownNames, textOf } from "./puzzles";
import { edit, scene } from "./scene";
import type { FileItem } from "./workers/engine";
import { assistant } from "./workers/solvers";

/** More would keep the page waiting. */
export const MAX_BYTES = 16 << 20;

export const content = signal<string | Uint8Array>("");
export const column = signal("");
/** The items, or why the file cannot be read. There is nothing until it has been read. */
export const found = signal<{ items: FileItem[]; notes: string[] } | Error | undefined>(undefined);

effect(() => {
  if (!content.value.length) return void (found.value = undefined);
  let isWanted = true;
  const show = (result: typeof found.value): void => void (isWanted && (found.value = result));
  const name = column.value.trim() || undefined;
  const request = { content: content.value, column: name, puzzle: puzzle.value.name };
  assistant.ask("readFile", request).then(show, show);
  return () => (isWanted = false);
});

/** Returns why the page cannot show an item, if it cannot. */
export function refusal({ text, puzzle, error }: FileItem): string | undefined {
  if (error) return error;
  if (!shownNames().includes(puzzle)) return `it is for ${puzzle}, which this page does not show`;
  const state = attempt(() => puzzleOf(puzzle).state(text));
  return state instanceof TwistleError ? state.message : undefined;
}

/** Shows an item that has no refusal: a scramble as the moves, and any other state as the start. */
export function choose({ text, puzzle }: FileItem): void {
  const { solved } = puzzleOf(puzzle);
  const state = solved.puzzle.state(text);
  const isMoves = attempt(() => solved.apply(text).equals(state)) === true;
  const colors = puzzle === scene.peek().puzzle ? scene.peek().colors : "";
  edit({ ...SOLVED, ...(isMoves ? { moves: text } : { state: textOf(state) }), puzzle, colors });
}
