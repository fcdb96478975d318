/** From where a solid is seen. */

import type { Solid, Vector } from "twistle";

import { shapeOf } from "./shape";
import {
  about,
  chain,
  dot,
  facing,
  flattened,
  inverse,
  type Point,
  rotated,
  type Rotation,
  scaled,
  X,
  Y,
  Z,
} from "./space";

/** How a solid is held, and the angles from which the eye looks at it. */
export interface Outlook {
  front: Vector;
  up: Vector;
  /** Towards the right, and over the top, in radians. */
  around: number;
  above: number;
}

/** From the eye to the middle of the solid, in radii of the solid. */
const DISTANCE = 5;

/** By the number of faces, where those that suit a cube would hide too much. */
const ANGLES: Record<number, Point> = { 4: [0.8, 0.2], 8: [0.15, 0.1], 12: [0.2, 0.55] };

/** Returns the holding that the names of the moves assume. */
export function usualOutlook({ faces }: Solid): Outlook {
  const up = flattened(faces.find(({ name }) => name === "U")?.normal ?? Y, Z);
  const [around, above] = ANGLES[faces.length] ?? [0.62, 0.5];
  return { front: Z, up, around, above };
}

export const attitudeOf = ({ front, up, around, above }: Outlook): Rotation =>
  chain(facing(front, up), about(Y, -around), about(X, above));

/** Shows a solid in perspective, so that it fits a canvas however it is turned. */
export class Camera {
  readonly eye: Vector;
  /** The pixels that one unit takes at the middle of the solid. */
  readonly scale: number;
  private readonly distance: number;

  constructor(
    solid: Solid,
    private readonly attitude: Rotation,
    private readonly extent: Point,
  ) {
    const { radius } = shapeOf(solid);
    this.distance = DISTANCE * radius;
    this.eye = rotated(scaled(Z, this.distance), inverse(attitude));
    this.scale = (0.475 * Math.min(...extent)) / radius;
  }

  project(point: Vector): Point {
    const [x, y, z] = rotated(point, this.attitude);
    const scale = (this.scale * this.distance) / (this.distance - z);
    return [this.extent[0] / 2 + x * scale, this.extent[1] / 2 - y * scale];
  }

  /** Returns how squarely a face is seen: near 1 from straight ahead, and negative if it is hidden. */
  squareness(normal: Vector): number {
    return (dot(normal, this.eye) - 1) / this.distance;
  }
}
