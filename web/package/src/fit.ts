/** Fits together a cube's faces, of which some were entered turned. */

import { fit_faces } from "../wasm/engine.js";
import { call, string } from "./engine.js";

export type Face = "U" | "R" | "F" | "D" | "L" | "B";

/** Where one of the given faces lies on the cube. */
export interface Placement {
  face: Face;
  /** The clockwise quarter turns that make it upright as in the net. */
  turns: number;
}

/** A legal cube that is made by turning or exchanging whole faces. */
export interface FittedFaces {
  /** In the order of facelets, in the symbols that were given. */
  stickers: string;
  /** Where each of the faces URFDLB went. */
  faces: Placement[];
}

/**
 * Returns the legal cubes that turning or exchanging whole faces makes of these stickers, with the
 * least change first. There are none if a sticker is wrong. Any six symbols will do.
 */
export function fitFaces(stickers: string): FittedFaces[] {
  return JSON.parse(call(() => fit_faces(string(stickers)))) as FittedFaces[];
}
