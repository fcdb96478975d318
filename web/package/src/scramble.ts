/** Scrambles for events and for training. */

import * as engine from "../wasm/engine.js";
import { call, integer, json, string } from "./engine.js";
import type { Puzzle } from "./puzzle.js";
import type { Metric } from "./types.js";

/** An event of a competition. */
export interface EventInfo {
  /** The WCA's id, such as `333bf`. */
  id: string;
  name: string;
  /** Its scrambles lead to uniformly random states. The others are random moves. */
  uniform: boolean;
}

/** What to scramble: an event, or a subset, or moves, a depth or both. */
export interface ScramblerOptions {
  /** The id of one of `events()`. */
  event?: string;
  /** Uniform states of one of `subsets()`, such as `ll` or `pll`. */
  subset?: string;
  /** Uniform states of all that these moves make, in these moves. */
  moves?: string[];
  /** States that are exactly so many moves from solved. */
  depth?: number;
  /** The metric of the depth. */
  metric?: Metric;
  /** By default that of the event or the subset, or the 3x3x3. */
  puzzle?: Puzzle;
  /** Gives the same states in every release. The default is the system's secure generator. */
  seed?: number | bigint;
  /** A cap in bytes. */
  memory?: number;
  /** How long one scramble may take. */
  seconds?: number;
}

/** Moves, and the picture of the state that they make. */
export interface Scramble {
  scramble: string;
  /** An SVG element. It is drawn when it is first read. */
  readonly svg: string;
  event: string | undefined;
  /** The state is uniformly random among those that were asked for. */
  uniform: boolean;
}

const DRAW = Symbol("draw");

/** What the scrambles of one run inherit. A proxy passes it on, as it would not a private field. */
interface Drawing {
  [DRAW]: (moves: string) => string;
}

const pictures = new WeakMap<object, string>();

/** One getter serves all scrambles. Making one for each takes as long as a Clock's moves do. */
const PICTURE: PropertyDescriptor = {
  configurable: true,
  enumerable: true,
  get(this: Scramble & Drawing) {
    if (!pictures.has(this)) pictures.set(this, this[DRAW](this.scramble));
    return pictures.get(this);
  },
};

/**
 * An endless run of scrambles. They follow the WCA's rules, but only TNoodle may be used at an
 * official competition.
 *
 * It blocks its thread, which for the first 4x4x4 takes seconds, so a page should use a worker.
 */
export class Scrambler {
  readonly #handle: engine.Scrambler;
  readonly #event: string | undefined;
  readonly #uniform: boolean;
  readonly #seed: bigint | undefined;
  readonly #seconds: number | undefined;
  readonly #drawing: Drawing = { [DRAW]: (moves) => call(() => this.#handle.draw(moves)) };
  #count = 0;

  constructor(options: ScramblerOptions) {
    json({ ...options, puzzle: undefined, seed: undefined }); // It refuses what is not finite.
    const { puzzle, seed, seconds, ...rest } = options;
    const settings = json(rest);
    this.#seed = seed === undefined ? seed : integer(seed, "a seed", 0n);
    this.#seconds = seconds;
    this.#handle = call(() => puzzle?.handle.scrambler(settings) ?? new engine.Scrambler(settings));
    this.#event = this.#handle.event();
    this.#uniform = this.#handle.is_uniform();
  }

  /** Returns the next scramble. */
  next(): Scramble {
    return this.at(this.#count++, this.#seed);
  }

  /** @internal */
  at(number: number, seed: bigint | undefined): Scramble {
    const made = Object.create(this.#drawing) as Scramble;
    made.scramble = call(() => this.#handle.scramble(seed, number, this.#seconds));
    made.event = this.#event;
    made.uniform = this.#uniform;
    return Object.defineProperty(made, "svg", PICTURE);
  }

  /** Returns a page of HTML to print, with these scrambles and their pictures. */
  sheet(scrambles: Iterable<Scramble | string>, title?: string): string {
    const moves = [...scrambles].map((it) => string(typeof it === "object" ? it.scramble : it));
    const heading = title === undefined ? title : string(title);
    return call(() => this.#handle.sheet(JSON.stringify(moves), heading));
  }
}

const scramblers = new Map<string, Scrambler>();

/**
 * Returns a scramble and its picture for an event such as `333` or `sq1`. Tables are kept from one
 * call to the next.
 */
export function scramble(event: string, options?: { seed?: number | bigint }): Scramble {
  let scrambler = scramblers.get(string(event));
  if (!scrambler) scramblers.set(event, (scrambler = new Scrambler({ event })));
  if (options === undefined) return scrambler.next();
  const { seed, ...rest } = options;
  if (typeof options !== "object" || Object.keys(rest).length > 0) {
    throw new TypeError("the only option is { seed }; a Scrambler has more");
  }
  return seed === undefined ? scrambler.next() : scrambler.at(0, integer(seed, "a seed", 0n));
}

/** Returns the events that `scramble` takes. */
export function events(): EventInfo[] {
  return JSON.parse(call(() => engine.scramble_events())) as EventInfo[];
}

/** Returns the names of the subsets that a `Scrambler` takes. */
export function subsets(): string[] {
  return JSON.parse(call(() => engine.scramble_subsets())) as string[];
}
