/** Photographs that the user has chosen. They stay in this browser. */

import { signal } from "@preact/signals";
import type { Pixels } from "twistle";

import { view } from "../scene";
import { accept, capture, captured, scanner, size, trouble } from "./faces";
import { pixelsOf } from "./pixels";

const MAX_BYTES = 64 << 20;
const LONGEST_SIDE = 1280;

export const isReading = signal(false);

async function decode(file: File): Promise<Pixels> {
  if (file.size > MAX_BYTES) throw new Error(`${file.name} is over ${MAX_BYTES >> 20} MiB`);
  const bitmap = await createImageBitmap(file).catch(() => {
    throw new Error(`the browser cannot read ${file.name} as a picture`);
  });
  try {
    return pixelsOf(bitmap, [bitmap.width, bitmap.height], LONGEST_SIDE);
  } finally {
    bitmap.close();
  }
}

async function read(files: File[]): Promise<void> {
  const lacking = captured.peek().filter((face) => !face).length;
  if (files.length === captured.peek().length) {
    const photos = [];
    for (const file of files) photos.push(await decode(file));
    const scan = await scanner.ask("fromPhotos", photos);
    if (view.peek() === "scan") accept(scan);
    return;
  }
  if (files.length > lacking) {
    throw new Error(
      `that is ${files.length} photographs, and the cube lacks ${lacking} of its faces`,
    );
  }
  for (const file of files) {
    const face = await scanner.ask("findFace", { frame: await decode(file), size: size.peek() });
    if (!face) throw new Error(`no face of a cube was found in ${file.name}`);
    await capture(face);
  }
}

/** Takes six photographs as a whole cube, and fewer as its next faces. */
export async function readPhotos(files: File[]): Promise<void> {
  [isReading.value, trouble.value] = [true, ""];
  await read(files).catch((error: Error) => (trouble.value = error.message));
  isReading.value = false;
}
