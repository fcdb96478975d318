/** What the painter needs to know of a solid, worked out once. */

import type { Solid, SolidTurn, Vector } from "twistle";

import { cross, dot, middle, stepped, unit } from "./space";

export interface Tile {
  index: number;
  face: number;
  normal: Vector;
  up: Vector;
  middle: Vector;
  outline: Vector[];
  /** The outline of the colored part, without the rim that rounds its corners. */
  core: Vector[];
  /** From the middle to the nearest edge. */
  radius: number;
  isCenter: boolean;
}

export interface Shape {
  tiles: Tile[];
  /** From the middle of the solid to a corner. */
  radius: number;
  /** The width of a sticker's rim. */
  rim: number;
}

const shapes = new WeakMap<Solid, Shape>();

/** Returns, for each edge of a clockwise outline, the unit vector that points inwards. */
const inwards = (outline: Vector[], normal: Vector): Vector[] =>
  outline.map((from, at) => {
    const edge = stepped(outline[(at + 1) % outline.length]!, from, -1);
    return unit(cross(edge, normal));
  });

function inset(outline: Vector[], normal: Vector, distance: number): Vector[] {
  const sides = inwards(outline, normal);
  return outline.map((corner, at) => {
    const [a, b] = [sides.at(at - 1)!, sides[at]!];
    return stepped(corner, stepped(a, b, 1), distance / (1 + dot(a, b)));
  });
}

function measure({ faces, stickers }: Solid): Shape {
  const tiles = stickers.map(({ face, outline }, index) => {
    const [{ normal, up }, center] = [faces[face]!, middle(outline)];
    const sides = inwards(outline, normal);
    const radius = Math.min(...outline.map((it, at) => dot(stepped(center, it, -1), sides[at]!)));
    const isCenter = Math.hypot(...center) < 1 + 1e-9;
    return { index, face, normal, up, middle: center, outline, radius, isCenter };
  });
  const rim = 0.16 * Math.min(...tiles.map((tile) => tile.radius));
  return {
    tiles: tiles.map((tile) => ({ ...tile, core: inset(tile.outline, tile.normal, 1.8 * rim) })),
    radius: Math.max(...stickers.flatMap(({ outline }) => outline.map((it) => Math.hypot(...it)))),
    rim,
  };
}

export function shapeOf(solid: Solid): Shape {
  const shape = shapes.get(solid) ?? measure(solid);
  shapes.set(solid, shape);
  return shape;
}

/** Returns -1, 0 or 1 for a tile that lies below, in or above the layers of a turn. */
export function sideOf({ middle }: Tile, { axis, levels }: SolidTurn): number {
  const level = dot(middle, axis);
  return level < levels[0] ? -1 : Number(level > levels[1]);
}
