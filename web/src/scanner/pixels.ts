/** Pixels for the scanner, from anything that a canvas can draw. */

import type { Pixels } from "twistle";

let pen: CanvasRenderingContext2D | null | undefined;

/** Returns the pixels of a picture, shrunk so that no side is longer than `longest`. */
export function pixelsOf(
  picture: CanvasImageSource,
  extent: [number, number],
  longest: number,
): Pixels {
  const scale = Math.min(1, longest / Math.max(...extent));
  const [width = 1, height = 1] = extent.map((side) => Math.max(1, Math.round(scale * side)));
  pen ??= document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  if (!pen) throw new Error("the browser has no memory for the picture");
  if (pen.canvas.width !== width || pen.canvas.height !== height) {
    Object.assign(pen.canvas, { width, height });
  }
  pen.clearRect(0, 0, width, height);
  pen.drawImage(picture, 0, 0, width, height);
  return { width, height, data: pen.getImageData(0, 0, width, height).data };
}
