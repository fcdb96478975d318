import type { Solution } from "./types.js";

interface Details {
  code: string;
  message: string;
  characters?: [number, number] | null;
  stickers?: number[];
  correction?: string | null;
  lowerBound?: number | null;
  best?: Solution | null;
}

/** Why an input was refused, or why a solve has no answer. */
export class TwistleError extends Error {
  override readonly name = "TwistleError";
  /** The kind of error, as in the command's JSON, such as `unknown-move`. Messages may change. */
  readonly code: string;
  /** The wrong part of the text, as `text.slice(start, end)` takes it. */
  readonly span: { start: number; end: number } | undefined;
  /** The indexes of the wrong stickers, where they can be told. */
  readonly stickers: number[];
  /** For wrong `stickers`, the same text with the one likely mistake put right. */
  readonly correction: string | undefined;
  /** After a search, the length that no solution falls short of. */
  readonly lowerBound: number | undefined;
  /** After a `timeout`, the best solution found, which is longer than was asked for. */
  readonly best: Solution | undefined;

  /** @internal */
  constructor(json: string, text: string) {
    const details = JSON.parse(json) as Details;
    super(details.message);
    // The library counts characters, of which some take two places in a JavaScript string.
    const place = (characters: number): number => [...text].slice(0, characters).join("").length;
    const [start, end] = details.characters?.map(place) ?? [];
    this.code = details.code;
    this.span = start === undefined || end === undefined ? undefined : { start, end };
    this.stickers = details.stickers ?? [];
    this.correction = details.correction ?? undefined;
    this.lowerBound = details.lowerBound ?? undefined;
    this.best = details.best ?? undefined;
  }
}
