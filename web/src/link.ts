/** All that the page shows, and its form in an address. docs/page.md defines that form for good. */

import { BLANK, colorOf } from "./colors";
import { FLAT_KINDS } from "./flat/kinds";
import { type Model, modelOf, shownNames } from "./puzzles";

export const VIEWS = ["play", "scan", "paint", "solve", "moves", "train", "squares"] as const;
export type View = (typeof VIEWS)[number];

/** In a painting, the symbol for the color of each face in turn. */
export const SYMBOLS = "URFDLBGHIJKM";

export interface Scene {
  view: View;
  puzzle: string;
  /** The name of each face's color, with spaces between them. Empty is the usual scheme. */
  colors: string;
  /** The puzzle before `moves`, in any of the library's formats. Empty is solved. */
  state: string;
  /** As typed, mistakes included. */
  moves: string;
  /** How often `moves` has been done. */
  repeat: number;
  /**
   * A coloring that is no puzzle yet: a symbol for each sticker, or `?` if it is blank. On a picture
   * cube, a digit for the turn of each center follows. A flat puzzle has the `stickers` format.
   */
  paint: string;
  /** The moves made on the Magic Squares board. */
  squares: string;
  /** The arrangement of Magic Squares to reach. Empty is the start. */
  target: string;
}

export const START: Scene = {
  view: "play",
  puzzle: "3x3x3",
  colors: "",
  state: "",
  moves: "",
  repeat: 1,
  paint: "",
  squares: "",
  target: "",
};

const FIELDS = Object.keys(START) as (keyof Scene)[];
const CUT_OFF = "The link seems to be cut off";
/** So many face letters in a row may be meant as moves. */
const MOST_JOINED_MOVES = 3;

const lengthOf = (stated: URLSearchParams): number =>
  FIELDS.reduce((sum, name) => sum + (stated.get(name)?.length ?? 0), 0);

/** Returns the fragment for a scene, without its `#`. Its length comes first, to show a cut. */
export function writeLink(scene: Scene): string {
  const names = FIELDS.filter((name) => scene[name] !== START[name]);
  const stated = new URLSearchParams(names.map((name) => [name, String(scene[name])]));
  const isBare = names.every((name) => name === "view" || name === "puzzle");
  return isBare ? String(stated) : `length=${lengthOf(stated)}&${String(stated)}`;
}

function isScheme(text: string, faces: number): boolean {
  const names = text.split(" ");
  const known = new Set(names.filter((name) => colorOf(name) !== BLANK));
  return names.length === faces && known.size === names.length;
}

function isPainting(text: string, { solid, hasPictures }: Model): boolean {
  const stickers = `[${SYMBOLS.slice(0, solid.faces.length)}?]{${solid.stickers.length}}`;
  return new RegExp(`^${stickers}${hasPictures ? "[0-3]{6}" : ""}$`).test(text);
}

/** Reads a fragment. A field that makes no sense keeps its default, and adds to `faults`. */
export function readLink(hash: string): { scene: Scene; faults: string[] } {
  const fragment = hash.replace(/^#/, "");
  const stated = new URLSearchParams(fragment);
  const faults: string[] = [];
  const text = (name: keyof Scene): string => stated.get(name) ?? "";
  function field(name: keyof Scene, wanted: string, fits: (text: string) => boolean): string {
    if (text(name) && fits(text(name))) return text(name);
    if (text(name)) {
      faults.push(`The link's ${name} must be ${wanted}, not “${text(name).slice(0, 40)}”.`);
    }
    return String(START[name]);
  }
  const choice = (name: keyof Scene, names: readonly string[]): string =>
    field(name, `one of ${names.join(", ")}`, (text) => names.includes(text));

  const [view, puzzle] = [choice("view", VIEWS) as View, choice("puzzle", shownNames())];
  const model = FLAT_KINDS[puzzle] ? undefined : modelOf(puzzle);
  const [faces, stickers] = [model?.solid.faces.length ?? 0, model?.solid.stickers.length ?? 0];
  const symbols = `${stickers} of the symbols ${SYMBOLS.slice(0, faces)}?`;
  const scene = {
    view,
    puzzle,
    colors: field("colors", `${faces} different colors`, (text) => isScheme(text, faces)),
    state: text("state"),
    moves: text("moves"),
    repeat: Number(field("repeat", "a whole number", (text) => /^\d{1,15}$/.test(text))),
    paint: field("paint", symbols, (text) => !model || isPainting(text, model)),
    squares: text("squares"),
    target: text("target"),
  };

  const { length } = scene.state;
  if (model?.size && /^[URFDLB]+$/.test(scene.state) && length < stickers) {
    // The library would read the start of a cube's stickers as moves.
    const isMoves = length <= MOST_JOINED_MOVES;
    const remedy = isMoves ? "They are read as moves" : "A solved cube stands in";
    faults.push(`${CUT_OFF}: its state has ${length} of ${stickers} stickers. ${remedy}.`);
    if (!isMoves) scene.state = "";
  } else if (isCutOff(fragment, stated)) {
    faults.push(`${CUT_OFF} or changed, so this may not be the puzzle that was meant.`);
  }
  return { scene, faults };
}

function isCutOff(fragment: string, stated: URLSearchParams): boolean {
  const last = fragment.split("&").at(-1) ?? "";
  const promised = Number(stated.get("length"));
  return (
    lengthOf(stated) < promised || (fragment !== "" && !last.includes("=")) || /%.?$/.test(last)
  );
}
