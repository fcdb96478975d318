/** The colors that the user enters, and the library's verdict on them. */

import { computed, signal } from "@preact/signals";
import { fitFaces, type State, TwistleError } from "twistle";

import { attempt } from "./attempt";
import { BLANK, COLORS } from "./colors";
import { SOLVED } from "./commands";
import { type Scene, SYMBOLS } from "./link";
import type { Coloring } from "./model/painter";
import { flat, model, part, position, puzzle, scheme } from "./position";
import { type Model, modelOf, textOf } from "./puzzles";
import { edit, revision, scene } from "./scene";

/** Symbols for a cube's colors that say nothing of its scheme. */
const NEUTRAL = "abcdef";

const paint = part("paint");
const isUntouched = computed(() => !scene.value.state && !scene.value.moves);

/** The puzzle's colors, in an order that does not depend on its faces. */
export const palette = computed(() => COLORS.filter(({ name }) => scheme.value.includes(name)));
export const chosenColor = signal("");
/** The name of the color that a tap paints. That of `BLANK` erases. */
export const brush = computed(() => {
  const isThere = [BLANK, ...palette.value].some(({ name }) => name === chosenColor.value);
  return isThere ? chosenColor.value : (palette.value[0] ?? BLANK).name;
});
/** The stickers that the scanner was not sure of, and that the user has not looked at since. */
export const doubts = signal<number[]>([]);
/** The other cubes that the scanned faces fit together as. */
export const alternatives = signal<Coloring[]>([]);

export function coloringOf(state: State): Coloring {
  const { solid } = model.value;
  const colors = solid.colors(state).map((face) => scheme.value[face]);
  return { colors, centerTurns: solid.centerTurns(state) };
}

function blank({ solid, hasPictures }: Model): Coloring {
  const centerTurns = hasPictures ? solid.faces.map(() => 0) : [];
  return { colors: solid.stickers.map(() => undefined), centerTurns };
}

export const painting = computed((): Coloring => {
  if (flat.value) return { colors: [], centerTurns: [] };
  if (!paint.value)
    return isUntouched.value ? blank(model.value) : coloringOf(position.value.state);
  const [symbols, { length }] = [[...paint.value], model.value.solid.stickers];
  return {
    colors: symbols.slice(0, length).map((symbol) => scheme.value[SYMBOLS.indexOf(symbol)]),
    centerTurns: symbols.slice(length).map(Number),
  };
});

const numbered = ({ colors }: Coloring, scheme: string[]): number[] =>
  colors.map((name) => scheme.indexOf(name ?? ""));

function write(coloring: Coloring, scheme: string[]): string {
  const symbols = numbered(coloring, scheme).map((face) => SYMBOLS[face] ?? "?");
  return [...symbols, ...coloring.centerTurns].join("");
}

export const paintText = computed(() => write(painting.value, scheme.value));
export const blanks = computed(() => painting.value.colors.filter((name) => !name).length);
/** Whether some colors have been entered, which are not a real puzzle yet. */
export const isUnfinished = computed(() => /[A-Z]/.test(paint.value));

function read({ solid }: Model, coloring: Coloring, scheme: string[]): Verdict {
  const colors = numbered(coloring, scheme);
  return colors.includes(-1) ? undefined : attempt(() => solid.state(colors, coloring.centerTurns));
}

/** The painted puzzle, or why it is none, or nothing while some stickers are blank. */
type Verdict = State | TwistleError | undefined;
export const verdict = computed((): Verdict => {
  if (!flat.value) return read(model.value, painting.value, scheme.value);
  return attempt(() => puzzle.value.state(paint.value, { format: "stickers" }));
});
export const fault = computed(() =>
  verdict.value instanceof TwistleError ? verdict.value : undefined,
);

/** The painting after the one likely change that makes it a real puzzle, if there is one. */
export const correction = computed((): Coloring | undefined => {
  if (!fault.value) return undefined;
  const [{ solid, size }, colors] = [model.value, numbered(painting.value, scheme.value)];
  const turned = size ? fitFaces(colors.map((face) => NEUTRAL[face]).join(""))[0] : undefined;
  const fixed = turned
    ? [...turned.stickers].map((symbol) => NEUTRAL.indexOf(symbol))
    : solid.correction(colors);
  if (String(fixed) === String(colors)) return undefined;
  return fixed && { ...painting.value, colors: fixed.map((face) => scheme.value[face]) };
});

/** Gives `!` for a sticker that is at fault, and `?` for one in doubt. */
export const flagOf = computed(() => {
  const [faulty, doubtful] = [new Set(fault.value?.stickers), new Set(doubts.value)];
  return (sticker: number) => (faulty.has(sticker) ? "!" : doubtful.has(sticker) ? "?" : undefined);
});

const schemeText = ({ colors }: Model, scheme: string[]): string =>
  String(scheme) === String(colors) ? "" : scheme.join(" ");

/** Returns the scene with these colors. A real puzzle becomes the state, and gives the scheme. */
export function paintedScene(name: string, coloring: Coloring, scheme: string[]): Partial<Scene> {
  const model = modelOf(name);
  const state = read(model, coloring, scheme);
  if (!state || state instanceof TwistleError) {
    return { paint: write(coloring, scheme), colors: schemeText(model, scheme) };
  }
  const faces = model.solid.colors(state);
  const found = scheme.map((_, face) => coloring.colors[faces.indexOf(face)] ?? "");
  return { ...SOLVED, state: textOf(state), colors: schemeText(model, found) };
}

export function repaint(coloring: Coloring): void {
  const kept = doubts.peek();
  edit(paintedScene(scene.peek().puzzle, coloring, scheme.peek()));
  doubts.value = kept;
}

/** Shows the next cube that the scanned faces fit together as. The last leads back to the first. */
export function showAlternative(): void {
  const [next, ...others] = [...alternatives.peek(), painting.peek()];
  doubts.value = [];
  repaint(next);
  alternatives.value = others;
}

export function clear(): void {
  doubts.value = [];
  repaint(blank(model.peek()));
}

/** On a picture cube, painting a center in the color that it has turns its picture. */
export function paintSticker(sticker: number, name = brush.peek()): void {
  const [{ colors, centerTurns }, { each }] = [painting.peek(), model.peek()];
  const face = Math.floor(sticker / each);
  const turns = sticker % each === (each - 1) / 2 ? centerTurns[face] : undefined;
  doubts.value = doubts.peek().filter((other) => other !== sticker);
  if ((colors[sticker] ?? BLANK.name) !== name) {
    repaint({ colors: colors.with(sticker, name), centerTurns });
  } else if (turns !== undefined) {
    repaint({ colors, centerTurns: centerTurns.with(face, (turns + 1) % 4) });
  }
}

/** Puts another color in the place of one of the puzzle's, wherever that is. */
export function replaceColor(old: string, fresh: string): void {
  const names = scheme.peek().map((name) => (name === old ? fresh : name));
  edit({ colors: schemeText(model.peek(), names) });
}

// What a scan has said is about its own cube, and no other.
revision.subscribe(() => ([doubts.value, alternatives.value] = [[], []]));
