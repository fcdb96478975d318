/** The built-in puzzles that the page shows. */

import { Puzzle, puzzleNames, Solid, type State } from "twistle";

import { attempt, orElse } from "./attempt";
import { FLAT_KINDS } from "./flat/kinds";

export interface Model {
  puzzle: Puzzle;
  solid: Solid;
  /** The layers of a cube. Any other solid has none. */
  size?: number;
  /** The usual color of each face. */
  colors: string[];
  /** The stickers on a face. */
  each: number;
  /** Whether the centers bear pictures, whose turns show. */
  hasPictures: boolean;
}

export const MAGIC_SQUARES = "magic-squares";
const TITLES: Record<string, string> = { fto: "FTO", [MAGIC_SQUARES]: "Magic Squares" };

const puzzles = new Map<string, Puzzle>();
const models = new Map<string, Model>();

/** Magic Squares is not among these, since it has a view of its own. */
export const shownNames = (): string[] => puzzleNames().filter((name) => name !== MAGIC_SQUARES);

export function puzzleOf(name: string): Puzzle {
  const puzzle = puzzles.get(name) ?? new Puzzle(name);
  puzzles.set(name, puzzle);
  return puzzle;
}

export function titleOf(name: string): string {
  const words = name.replace(/(\d)x/g, "$1×").replace(/-(?=\D)/, " ");
  return TITLES[name] ?? words.charAt(0).toUpperCase() + words.slice(1);
}

function load(name: string): Model {
  const puzzle = puzzleOf(name);
  const solid = new Solid(puzzle);
  const each = solid.stickers.length / solid.faces.length;
  return {
    puzzle,
    solid,
    size: orElse(
      attempt(() => puzzle.motion("x") && Math.sqrt(each)),
      undefined,
    ),
    colors: solid.faces.map((face) => face.color),
    each,
    hasPictures: solid.centerTurns(puzzle.solved).length > 0,
  };
}

/** Takes the name of a puzzle that is not flat. */
export function modelOf(name: string): Model {
  const model = models.get(name) ?? load(name);
  models.set(name, model);
  return model;
}

/** Returns text from which the library reads this very state. */
export function textOf(state: State): string {
  const { text, notes } = state.write(FLAT_KINDS[state.puzzle.name] ? "stickers" : "facelets");
  return notes.length ? state.write("kpuzzle").text : text;
}
