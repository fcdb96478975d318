/** The scrambles and states in lists, tables and exports. */

import { encoding_of } from "../wasm/engine.js";
import { call, json } from "./engine.js";
import { TwistleError } from "./error.js";
import { Puzzle } from "./puzzle.js";
import type { Note, StateOptions } from "./types.js";

export interface ItemOptions extends StateOptions {
  /** The puzzle of every item. Without it, a row or a session may name its own. */
  puzzle?: Puzzle;
  /** A table's column, or an export's session or event, by name or by number from 1. */
  column?: string | number;
  /** Whether to expect sequences of moves, and not states in any format. */
  movesOnly?: boolean;
  /** Whether an item from a table has its row's `columns`. */
  keepColumns?: boolean;
}

/** A scramble or a state that was found in a file. Its text may still be invalid. */
export interface Item {
  text: string;
  /** The number of its first line, from 1. */
  line: number;
  /** Where it is, if the line does not say enough, such as `session 2, solve 5`. */
  place: string | undefined;
  /** The puzzle that was asked for, or else the one that its event names, or else the 3x3x3. */
  puzzle: Puzzle;
  /** Why the text must not be read, such as a row whose moves have spilled into other cells. */
  error: TwistleError | undefined;
  /** With `keepColumns`, the cells of its row, by their headings or else their numbers from 1. */
  columns?: Map<string, string>;
}

interface Found {
  text: string;
  line: number;
  place: string | null;
  puzzle: string | null;
  error: string | null;
  columns: [string, string][] | null;
}

function decode(bytes: Uint8Array): string {
  if (!(bytes instanceof Uint8Array)) throw new TypeError("expected a string or a Uint8Array");
  const decoder = new TextDecoder(call(() => encoding_of(bytes)));
  // Some releases of Node take Windows-1252 for Latin-1 unless it is streamed.
  return decoder.decode(bytes, { stream: true }) + decoder.decode();
}

/**
 * Finds the items in a file's text or bytes, as the command's `--input` does. The notes tell of
 * lines that were skipped and of guesses. It throws if the file as a whole cannot be read.
 */
export function parseItems(
  file: string | Uint8Array,
  options: ItemOptions = {},
): { items: Item[]; notes: Note[] } {
  const content = typeof file === "string" ? file : decode(file);
  const { puzzle: given, column, ...rest } = options;
  const usual = given ?? new Puzzle();
  if (!(usual instanceof Puzzle)) throw new TypeError("expected a Puzzle");
  const search = json({ ...rest, column: column?.toString() });
  const text = call(() => usual.handle.items(content, usual === given, search));
  const { items, notes } = JSON.parse(text) as { items: Found[]; notes: Note[] };

  const others = new Map<string, Puzzle>();
  function named(name: string): Puzzle {
    const puzzle = others.get(name) ?? new Puzzle(name);
    others.set(name, puzzle);
    return puzzle;
  }
  return {
    items: items.map(({ text, line, place, puzzle, error, columns }) => ({
      text,
      line,
      place: place ?? undefined,
      puzzle: puzzle === null ? usual : named(puzzle),
      error: error === null ? undefined : new TwistleError(error, text),
      ...(columns && { columns: new Map(columns) }),
    })),
    notes,
  };
}
