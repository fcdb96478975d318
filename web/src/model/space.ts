/** Vectors and rotations. x points right, y up and z to the front. */

import type { Vector } from "twistle";

export type Point = [number, number];
/** A unit quaternion: its vector part, and its scalar part. */
export type Rotation = readonly [Vector, number];

export const X: Vector = [1, 0, 0];
export const Y: Vector = [0, 1, 0];
export const Z: Vector = [0, 0, 1];
export const ORIGIN: Vector = [0, 0, 0];

export const dot = (a: Vector, b: Vector): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const cross = ([a, b, c]: Vector, [x, y, z]: Vector): Vector => [
  b * z - c * y,
  c * x - a * z,
  a * y - b * x,
];
/** Returns `from` plus `times` times `step`. */
export const stepped = (from: Vector, step: Vector, times: number): Vector => [
  from[0] + times * step[0],
  from[1] + times * step[1],
  from[2] + times * step[2],
];
export const scaled = (vector: Vector, factor: number): Vector => stepped(ORIGIN, vector, factor);
export const unit = (vector: Vector): Vector => scaled(vector, 1 / Math.hypot(...vector));
export const middle = (points: Vector[]): Vector =>
  points.reduce((sum, point) => stepped(sum, point, 1 / points.length), ORIGIN);
/** Returns the unit vector nearest to `vector` that is square to `normal`. */
export const flattened = (vector: Vector, normal: Vector): Vector =>
  unit(stepped(vector, normal, -dot(vector, normal)));

/** Returns the item with the highest score. There must be some. */
export const best = <T>(items: T[], score: (item: T) => number): T =>
  items.reduce((best, item) => (score(item) > score(best) ? item : best));

/** Returns a counterclockwise rotation, as seen from the tip of the unit vector `axis`. */
export const about = (axis: Vector, radians: number): Rotation => [
  scaled(axis, Math.sin(radians / 2)),
  Math.cos(radians / 2),
];

export const clockwise = (axis: Vector, degrees: number): Rotation =>
  about(axis, (-degrees * Math.PI) / 180);

export const inverse = ([v, w]: Rotation): Rotation => [scaled(v, -1), w];

/** Returns the rotation that does these in turn. */
export const chain = (...rotations: Rotation[]): Rotation =>
  rotations.reduce(([u, s], [v, t]) => [
    stepped(stepped(cross(v, u), u, t), v, s),
    s * t - dot(u, v),
  ]);

export function rotated(point: Vector, [v, w]: Rotation): Vector {
  const twice = scaled(cross(v, point), 2);
  return stepped(stepped(point, twice, w), cross(v, twice), 1);
}

/** Returns a share of the shortest rotation between two unit vectors that are not in line. */
export const arc = (from: Vector, to: Vector, share = 1): Rotation =>
  about(unit(cross(from, to)), share * Math.acos(dot(from, to)));

/** Returns the rotation that takes `front` to z and `up` to y. */
export function facing(front: Vector, up: Vector): Rotation {
  const [x, y, z] = front;
  const ahead = chain(about(Y, -Math.atan2(x, z)), about(X, Math.atan2(y, Math.hypot(x, z))));
  const [right, above] = rotated(up, ahead);
  return chain(ahead, about(Z, Math.atan2(right, above)));
}

/** Returns a rotation that lies a share of the way from one to another. */
export function between([u, s]: Rotation, [v, t]: Rotation, share: number): Rotation {
  const weight = dot(u, v) + s * t < 0 ? -share : share;
  const [vector, scalar] = [stepped(scaled(u, 1 - share), v, weight), s * (1 - share) + t * weight];
  const length = Math.hypot(...vector, scalar);
  return [scaled(vector, 1 / length), scalar / length];
}

/** Returns twice the signed area of a triangle, which is positive if it is clockwise on a screen. */
export const winding = (a: Point, b: Point, c: Point): number =>
  (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);

/** Returns the convex hull of some points, by Andrew's monotone chain. */
export function hull(points: Point[]): Point[] {
  const half = (sorted: Point[]): Point[] => {
    const kept: Point[] = [];
    for (const point of sorted) {
      while (kept.length > 1 && winding(kept.at(-2)!, kept.at(-1)!, point) <= 0) kept.pop();
      kept.push(point);
    }
    return kept.slice(0, -1);
  };
  const sorted = points.toSorted((a, b) => a[0] - b[0] || a[1] - b[1]);
  return [...half(sorted), ...half(sorted.toReversed())];
}
