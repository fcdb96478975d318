/** The faces that have been captured, and the cube that six of them give. */

import { batch, computed, signal } from "@preact/signals";
import type { Face, FoundFace, Scan } from "twistle";
import scannerModule from "twistle/scanner.wasm?url";

import { SOLVED } from "../commands";
import { alternatives, doubts, paintedScene } from "../painting";
import { puzzle } from "../position";
import { modelOf } from "../puzzles";
import { edit, view } from "../scene";
import { Remote } from "../workers/remote";
import type { ScannerJobs } from "../workers/scanner";

export const scanner = new Remote<ScannerJobs>(
  () => new Worker(new URL("../workers/scanner.ts", import.meta.url), { type: "module" }),
  () => new URL(scannerModule, location.href).href,
);

const NONE = Array.from({ length: 6 }, () => undefined);

export const captured = signal<(FoundFace | undefined)[]>(NONE);
/** The first face that is still wanted, or -1. */
export const wanted = computed(() => captured.value.indexOf(undefined));
/** What went wrong last. */
export const trouble = signal("");

/** The layers of the faces so far, or else of the chosen cube. The 3x3x3 may be there by default. */
export const size = computed(() => {
  const chosen = Number(/^([^3])x/.exec(puzzle.value.name)?.[1]) || undefined;
  return captured.value.find(Boolean)?.size ?? chosen;
});

export function discard(index?: number): void {
  trouble.value = "";
  captured.value = index === undefined ? NONE : captured.peek().with(index, undefined);
}

/** Shows a scanned cube for the user to check. */
export function accept(scan: Scan): void {
  const isPictureCube = puzzle.peek().name === "picture-cube" && scan.puzzle === "3x3x3";
  const name = isPictureCube ? puzzle.peek().name : scan.puzzle;
  const scheme = modelOf(name).solid.faces.map((face) => scan.colors[face.name as Face]);
  const centerTurns = isPictureCube ? scheme.map(() => 0) : [];
  const [first, ...others] = [scan.state, ...scan.alternatives].map((letters) => ({
    colors: [...letters].map((letter) => scan.colors[letter as Face]),
    centerTurns,
  }));
  edit({ ...SOLVED, ...paintedScene(name, first!, scheme), puzzle: name, view: "paint" });
  batch(() => {
    [doubts.value, alternatives.value] = [scan.doubts, others];
    discard();
  });
}

export async function capture(face: FoundFace): Promise<void> {
  if (wanted.peek() < 0) return;
  trouble.value = "";
  const faces = (captured.value = captured.peek().with(wanted.peek(), face));
  if (wanted.peek() >= 0) return;
  try {
    const readings = faces.flatMap((face) => face?.readings ?? []);
    const scan = await scanner.ask("fromReadings", readings);
    if (captured.peek() === faces && view.peek() === "scan") accept(scan);
  } catch (error) {
    trouble.value = `${(error as Error).message}. Tap a face below to take it again`;
  }
}

puzzle.subscribe(() => discard());
