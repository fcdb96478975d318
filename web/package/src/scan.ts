/** Reads a cube of 2 to 7 layers from photographs, camera frames or color readings. */

import { find_face, Photos, scan_readings } from "../wasm/engine.js";
import { call, json } from "./engine.js";
import type { Face, Placement } from "./fit.js";

/** Red, green and blue. */
export type Rgb = [number, number, number];

/** In the pixels of a frame, from its top left. */
export type Point = [number, number];

/** Rows of RGBA or RGB bytes, not mirrored. A canvas's `ImageData` fits. */
export interface Pixels {
  width: number;
  height: number;
  data: Uint8Array | Uint8ClampedArray;
}

/** One face of a cube. Its stickers come row by row, upright as in the frame. */
export interface FoundFace {
  /** The number of layers. */
  size: number;
  /** How much it looks like a face, up to 1. */
  confidence: number;
  readings: Rgb[];
  /** The corners of each sticker, clockwise from the top left. */
  outlines: Point[][];
}

export interface ScanOptions {
  /** The faces come in this order, such as `ULFRBD`, upright as in the net. */
  faceOrder?: string;
  /** The face order is only what is expected, and faces that come otherwise are fitted anyway. */
  refit?: boolean;
}

/** The likeliest legal cube. */
export interface Scan {
  /** As facelets. */
  state: string;
  /** Such as `3x3x3`. */
  puzzle: string;
  /** The name of the color that each letter stands for. */
  colors: Record<Face, string>;
  /** The same colors as they were seen, as `#rrggbb`. */
  palette: Record<Face, string>;
  /** The stickers that could well be another color, as indexes into `state`. */
  doubts: number[];
  /** The other cubes that the faces fit together as, likeliest first. */
  alternatives: string[];
  /** Where each face went, in the order in which they were given. */
  faces: Placement[];
}

function bytes({ data }: Pixels): Uint8Array {
  if (!(data instanceof Uint8Array || data instanceof Uint8ClampedArray)) {
    throw new TypeError("expected pixels whose data is a Uint8Array or a Uint8ClampedArray");
  }
  return new Uint8Array(data.buffer, data.byteOffset, data.length);
}

/** Returns the face that is turned to the camera, if there is one. A known `size` makes it surer. */
export function findFace(frame: Pixels, options: { size?: number } = {}): FoundFace | undefined {
  const found = call(() => find_face(frame.width, frame.height, bytes(frame), json(options)));
  return (JSON.parse(found) as FoundFace | null) ?? undefined;
}

/** Reads the cube in six photographs, one of each face. */
export function scan(photos: Pixels[], options: ScanOptions = {}): Scan {
  const handle = call(() => new Photos());
  try {
    for (const photo of photos) call(() => handle.add(photo.width, photo.height, bytes(photo)));
    return JSON.parse(call(() => handle.scan(json(options)))) as Scan;
  } finally {
    handle.free();
  }
}

/** Reads the cube from the color of each sticker: face after face, each row by row. */
export function scanReadings(readings: Rgb[], options: ScanOptions = {}): Scan {
  return JSON.parse(call(() => scan_readings(json(readings), json(options)))) as Scan;
}
