import * as engine from "../wasm/engine.js";
import { call, json, string } from "./engine.js";
import { handleOf, type Puzzle, State } from "./puzzle.js";

/** To the right, up, and to the front. */
export type Vector = [number, number, number];

export interface SolidFace {
  name: string;
  /** The name of its usual color. */
  color: string;
  normal: Vector;
  /** From its middle to its top edge. */
  up: Vector;
}

export interface SolidSticker {
  /** The index of its face. */
  face: number;
  /** Clockwise from outside. */
  outline: Vector[];
}

/** What one move does in space. */
export interface SolidTurn {
  name: string;
  axis: Vector;
  /** The stickers turn whose middles lie between these distances along the axis. */
  levels: [number, number];
  /** Clockwise as seen from the tip of the axis. */
  degrees: number;
}

/** A cube or another built-in polyhedron in space. Each face is at distance 1 from the middle. */
export class Solid {
  readonly #handle: engine.Solid;
  readonly puzzle: Puzzle;
  readonly faces: SolidFace[];
  /** The places of the stickers, face by face. */
  readonly stickers: SolidSticker[];
  /** A clockwise turn of each single layer. */
  readonly turns: SolidTurn[];

  /** It throws for a puzzle that is no solid. */
  constructor(puzzle: Puzzle) {
    this.puzzle = puzzle;
    this.#handle = call(() => new engine.Solid(puzzle.handle));
    const shape = JSON.parse(this.#handle.shape()) as Pick<Solid, "faces" | "stickers" | "turns">;
    [this.faces, this.stickers, this.turns] = [shape.faces, shape.stickers, shape.turns];
  }

  /** Returns what a single move turns. */
  turn(move: string): SolidTurn {
    const turn = call(() => this.#handle.turn(this.puzzle.handle, string(move)), move);
    return JSON.parse(turn) as SolidTurn;
  }

  /** Returns, for each sticker's place, the face whose color it shows. */
  colors(state: State): number[] {
    return JSON.parse(call(() => this.#handle.colors(handleOf(state)))) as number[];
  }

  /** Returns the clockwise quarter turns of each center of a picture cube, and else nothing. */
  centerTurns(state: State): number[] {
    return JSON.parse(call(() => this.#handle.center_turns(handleOf(state)))) as number[];
  }

  /** Returns the state that has these colors, in any scheme. A picture cube needs `centerTurns`. */
  state(colors: number[], centerTurns: number[] = []): State {
    const read = (): engine.State => this.#handle.state(json(colors), json(centerTurns));
    return new State(this.puzzle, call(read));
  }

  /** Returns the colors after the one likely change that makes them a state, if one is known. */
  correction(colors: number[]): number[] | undefined {
    const text = call(() => this.#handle.correction(json(colors)));
    return (JSON.parse(text) as number[] | null) ?? undefined;
  }
}
