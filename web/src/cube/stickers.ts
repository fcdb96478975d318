/** How a sticker is drawn. */

import type { Material } from "three";

import { colorOf, cycleColor } from "../colors";
import { surface } from "./surface";

/** What a sticker shows besides its color. */
export interface Mark {
  hasLetter?: boolean;
  isDimmed?: boolean;
  isFaulty?: boolean;
  /** The index of the cycle that its piece is in. */
  cycle?: number;
}

const SIDE = 128;
const materials = new Map<string, Material>();

function paint(pen: CanvasRenderingContext2D, face: string | undefined, mark: Mark): void {
  const write = (text: string, ink: string, at: number, height: number): void => {
    pen.font = `700 ${height}px system-ui, sans-serif`;
    pen.textAlign = "center";
    pen.fillStyle = ink;
    pen.fillText(text, at, at + 0.36 * height);
  };
  const badge = (text: string, fill: string): void => {
    const [at, radius] = mark.hasLetter ? [96, 25] : [64, 31];
    pen.beginPath();
    pen.arc(at, at, radius, 0, 2 * Math.PI);
    [pen.fillStyle, pen.strokeStyle, pen.lineWidth] = [fill, "#fff", 4];
    pen.fill();
    pen.stroke();
    write(text, "#fff", at, radius * (text.length > 1 ? 1 : 1.25));
  };

  const color = colorOf(face);
  const hasBadge = mark.isFaulty === true || mark.cycle !== undefined;
  pen.fillStyle = color.fill;
  pen.fillRect(0, 0, SIDE, SIDE);
  if (mark.isDimmed) {
    pen.fillStyle = "#22252e99";
    pen.fillRect(0, 0, SIDE, SIDE);
  }
  const ink = mark.isDimmed ? "#e4e6ec" : color.ink;
  if (mark.hasLetter) write(color.letter, ink, hasBadge ? 46 : 64, hasBadge ? 56 : 66);
  if (mark.cycle !== undefined) badge(String(mark.cycle + 1), cycleColor(mark.cycle));
  if (mark.isFaulty) badge("!", "#16181f");
}

export function stickerMaterial(face: string | undefined, mark: Mark): Material {
  const key = JSON.stringify([face, mark]);
  let material = materials.get(key);
  if (!material) {
    material = surface(SIDE, (pen) => paint(pen, face, mark));
    materials.set(key, material);
  }
  return material;
}
