/** The arrows that show a move before it is made. */

import type { Solid, SolidTurn, Vector } from "twistle";

import { shapeOf, sideOf, type Tile } from "./shape";
import { best, cross, dot, scaled, stepped, unit } from "./space";

export interface Arrow {
  normal: Vector;
  /** Its outline on the face. */
  outline: Vector[];
}

/** Returns the levels of the middles of the single layers that a turn takes. */
function middles(solid: Solid, turn: SolidTurn): number[] {
  const { tiles } = shapeOf(solid);
  const moving = tiles.filter((tile) => sideOf(tile, turn) === 0);
  const levels = moving.flatMap(({ outline }) => outline.map((it) => dot(it, turn.axis)));
  const [low, high] = [Math.max(Math.min(...levels), turn.levels[0]), Math.max(...levels)];
  const cuts = solid.turns.flatMap(({ axis, levels }) => {
    const sign = dot(axis, turn.axis);
    return Math.abs(sign) > 0.999 ? levels.map((level) => sign * level) : [];
  });
  const inner = cuts.filter((level) => low + 0.01 < level && level < high - 0.01);
  const bounds = [low, ...inner, high].sort((a, b) => a - b);
  const layers = bounds.slice(1).map((top, at) => [bounds[at]!, top] as const);
  return layers.flatMap(([bottom, top]) => (top - bottom > 0.01 ? [(bottom + top) / 2] : []));
}

/** Returns the points at which the edges of some tiles cross a plane. */
function crossings(tiles: Tile[], axis: Vector, level: number): Vector[] {
  return tiles.flatMap(({ outline }) =>
    outline.flatMap((from, at) => {
      const to = outline[(at + 1) % outline.length]!;
      const [a, b] = [dot(from, axis) - level, dot(to, axis) - level];
      return a * b < 0 ? [stepped(from, stepped(to, from, -1), a / (a - b))] : [];
    }),
  );
}

/** Returns the outline of an arrow along a line, with a head for each step of the turn. */
function outline(
  [from, to]: [Vector, Vector],
  normal: Vector,
  most: number,
  heads: number,
): Vector[] {
  const span = stepped(to, from, -1);
  const [along, length] = [unit(span), Math.hypot(...span)];
  const width = Math.min(most, length / 6);
  const tip = 0.92 * length;
  const side = [[0.08 * length, 0.36 * width]];
  for (let head = heads; head > 0; head--) {
    const base = tip - (1.5 + (head - 1)) * width;
    side.push([base, 0.36 * width], [base, width]);
  }
  const points = [...side, [tip, 0], ...side.toReversed().map(([x, y]) => [x!, -y!])];
  return points.map(([x, y]) => stepped(stepped(from, along, x!), cross(normal, along), y!));
}

/** Returns an arrow for each layer of a turn on each face that the layer crosses. */
export function arrowsOf(solid: Solid, turn: SolidTurn): Arrow[] {
  const { tiles } = shapeOf(solid);
  const heads = Math.abs(turn.degrees) > 130 && Math.abs(turn.degrees) < 230 ? 2 : 1;
  const width = 0.8 * best(tiles, (tile) => -tile.radius).radius;
  return middles(solid, turn).flatMap((level) =>
    solid.faces.flatMap(({ normal }, face) => {
      const onFace = tiles.filter((tile) => tile.face === face);
      const points = crossings(onFace, turn.axis, level);
      if (!points.length) return [];
      const way = scaled(cross(normal, turn.axis), turn.degrees);
      const [from, to] = [-1, 1].map((sign) => best(points, (it) => sign * dot(it, way)));
      return [{ normal, outline: outline([from!, to!], normal, width, heads) }];
    }),
  );
}
