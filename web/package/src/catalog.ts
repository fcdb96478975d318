/** The lists from which a menu is made. */

import * as engine from "../wasm/engine.js";
import { call } from "./engine.js";
import type { Method } from "./types.js";

export interface MethodInfo {
  name: Method;
  summary: string;
}

/** Returns the names of the built-in puzzles. Cubes come in more sizes than are listed. */
export function puzzleNames(): string[] {
  return JSON.parse(call(engine.puzzle_names)) as string[];
}

export function methods(): MethodInfo[] {
  return JSON.parse(call(engine.methods)) as MethodInfo[];
}
