/**
 * The meshes of one cube, a unit wide. No mesh ever changes place for good: a turn is shown by
 * giving the stickers their new colors and swinging the layers in from where they were.
 */

import {
  Box3,
  type BufferGeometry,
  Group,
  Matrix4,
  Mesh,
  type Raycaster,
  Shape,
  ShapeGeometry,
  Vector3,
} from "three";
import { RoundedBoxGeometry } from "three/addons/geometries/RoundedBoxGeometry.js";
import type { Axis, Motion, Puzzle } from "twistle";

import { type Mark, stickerMaterial } from "./stickers";
import { surface } from "./surface";

export const AXES: Record<Axis, Vector3> = {
  x: new Vector3(1, 0, 0),
  y: new Vector3(0, 1, 0),
  z: new Vector3(0, 0, 1),
};

/** The way that each face looks, in the order of the stickers: U R F D L B. */
const NORMALS = [1, -1].flatMap((sign) =>
  [AXES.y, AXES.x, AXES.z].map((axis) => axis.clone().multiplyScalar(sign)),
);

export type Layers = Record<Axis, number>;
export type Block = Pick<Motion, "axis" | "layers">;

interface Part {
  layers: Layers;
  home: Matrix4;
  mesh: Mesh;
}

export interface Hit {
  sticker: number;
  layers: Layers;
  point: Vector3;
  normal: Vector3;
}

function stickerShape(): BufferGeometry {
  const [half, radius] = [0.425, 0.11];
  const shape = new Shape();
  for (let corner = 0; corner < 4; corner++) {
    const angle = (corner * Math.PI) / 2;
    const reach = (half - radius) * Math.SQRT2;
    const [x, y] = [Math.cos(angle + Math.PI / 4), Math.sin(angle + Math.PI / 4)];
    shape.absarc(0.5 + reach * x, 0.5 + reach * y, radius, angle, angle + Math.PI / 2);
  }
  // A shape's coordinates are also its texture's, so it is centered only afterwards.
  return new ShapeGeometry(shape, 4).translate(-0.5, -0.5, 0.501);
}

const STICKER = stickerShape();
const PIECE = new RoundedBoxGeometry(0.995, 0.995, 0.995, 1, 0.05);
const BOUNDS = new Box3().setFromCenterAndSize(new Vector3(), new Vector3(1, 1, 1));
const PLASTIC = surface(1, (pen) => {
  pen.fillStyle = "#23262f";
  pen.fillRect(0, 0, 1, 1);
});

function part(layers: Layers, home: Matrix4, mesh: Mesh): Part {
  mesh.matrixAutoUpdate = false;
  return { layers, home, mesh };
}

export class Body extends Group {
  private readonly parts: Part[] = [];
  private readonly stickers: (Part & { normal: Vector3 })[];

  constructor(
    readonly puzzle: Puzzle,
    readonly size: number,
  ) {
    super();
    const place = ({ x, y, z }: Layers): Matrix4 => {
      const center = new Vector3(x, y, z).negate().addScalar((size - 1) / 2);
      return new Matrix4().makeTranslation(center);
    };
    for (let index = 0; index < size ** 3; index++) {
      const digit = (power: number): number => Math.floor(index / size ** power) % size;
      const layers = { x: digit(0), y: digit(1), z: digit(2) };
      this.parts.push(part(layers, place(layers), new Mesh(PIECE, PLASTIC)));
    }
    this.stickers = puzzle.stickerLayers().map((layers, index) => {
      const normal = NORMALS[Math.floor(index / size ** 2)] ?? AXES.y;
      const up = normal.y ? new Vector3(0, 0, -normal.y) : AXES.y;
      const home = place(layers).multiply(new Matrix4().lookAt(normal, new Vector3(), up));
      return { ...part(layers, home, new Mesh(STICKER)), normal };
    });
    this.parts.push(...this.stickers);
    this.add(...this.parts.map(({ mesh }) => mesh));
    this.scale.setScalar(1 / size);
  }

  color(faces: string, markOf: (sticker: number) => Mark): void {
    this.stickers.forEach(({ mesh }, index) => {
      mesh.material = stickerMaterial(faces[index], markOf(index));
    });
  }

  /** Puts every part at home, but for a block that is some clockwise quarter turns from it. */
  pose(block?: Block, quarterTurns = 0): void {
    const { axis, layers } = block ?? { axis: "x", layers: [0, 0] };
    const swing = new Matrix4().makeRotationAxis(AXES[axis], (-quarterTurns * Math.PI) / 2);
    for (const { mesh, home, layers: at } of this.parts) {
      mesh.matrix.copy(home);
      if (layers[0] <= at[axis] && at[axis] <= layers[1]) mesh.matrix.premultiply(swing);
    }
  }

  /** Returns the sticker under a ray. The gaps between stickers count as the nearest one. */
  pick({ ray }: Raycaster): Hit | undefined {
    const point = ray.intersectBox(BOUNDS, new Vector3());
    if (!point) return undefined;
    const scaled = point.clone().multiplyScalar(this.size);
    const distances = this.stickers.map(({ home }) =>
      new Vector3(0, 0, 0.5).applyMatrix4(home).distanceTo(scaled),
    );
    const sticker = distances.indexOf(Math.min(...distances));
    const nearest = this.stickers[sticker];
    return nearest && { sticker, layers: nearest.layers, normal: nearest.normal, point };
  }
}
