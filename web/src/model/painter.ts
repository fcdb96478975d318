/**
 * Draws a solid on a 2D canvas. A turn cuts it into at most three convex blocks, so drawing those
 * from back to front, without the faces that look away, hides all that should be hidden.
 */

import type { Solid, SolidTurn, Vector } from "twistle";

import { colorOf, PLASTIC } from "../colors";
import type { Arrow } from "./arrows";
import type { Camera } from "./camera";
import { shapeOf, sideOf, type Tile } from "./shape";
import { clockwise, dot, hull, type Point, rotated, stepped } from "./space";

/** How the stickers look. */
export interface Coloring {
  /** The name of each sticker's color. */
  colors: (string | undefined)[];
  /** On a picture cube, the clockwise quarter turns of each face's center. */
  centerTurns: number[];
}

/** What a sticker shows besides its color. */
export interface Mark {
  hasLetter?: boolean;
  isDimmed?: boolean;
  badge?: { text: string; fill: string };
}

export interface Drawing {
  solid: Solid;
  coloring: Coloring;
  markOf?: (sticker: number) => Mark;
  arrows?: Arrow[];
  /** A face to draw a line around. */
  framed?: number;
  /** Layers that are some clockwise degrees from home. */
  pose?: { turn: SolidTurn; degrees: number };
}

type Pen = CanvasRenderingContext2D;

const ACCENT = "#7c72ff";

function polygon(pen: Pen, points: Point[], fill: string, line: string, width: number): void {
  pen.beginPath();
  for (const point of points) pen.lineTo(...point);
  pen.closePath();
  [pen.fillStyle, pen.strokeStyle, pen.lineWidth] = [fill, line, width];
  pen.stroke();
  pen.fill();
}

function write(pen: Pen, text: string, [x, y]: Point, height: number, ink: string): void {
  pen.font = `700 ${height}px system-ui, sans-serif`;
  pen.textAlign = "center";
  pen.fillStyle = ink;
  pen.fillText(text, x, y + 0.36 * height);
}

/** Returns the triangle that points to the top of a center's picture. */
export function pointer({ middle, normal, up, radius }: Tile, quarterTurns: number): Vector[] {
  const corner = (degrees: number): Vector =>
    stepped(middle, rotated(up, clockwise(normal, 90 * quarterTurns + degrees)), 0.6 * radius);
  return [0, 140, 220].map(corner);
}

function drawTile(
  pen: Pen,
  camera: Camera,
  drawing: Drawing,
  tile: Tile,
  placed: (point: Vector) => Vector,
): void {
  const squareness = camera.squareness(placed(tile.normal));
  if (squareness <= 0) return;
  const project = (point: Vector): Point => camera.project(placed(point));
  const { fill, ink, letter } = colorOf(drawing.coloring.colors[tile.index]);
  const { hasLetter, isDimmed, badge } = drawing.markOf?.(tile.index) ?? {};
  // A line is as wide on a slanting face as on any other, so it must shrink with the face.
  const rim = 2 * shapeOf(drawing.solid).rim * camera.scale * Math.min(1, 1.3 * squareness);
  polygon(pen, tile.core.map(project), fill, fill, rim);
  if (isDimmed) polygon(pen, tile.outline.map(project), `${PLASTIC}99`, "#0000", 1);

  const centerTurn = tile.isCenter ? drawing.coloring.centerTurns[tile.face] : undefined;
  const [at, size] = [project(tile.middle), tile.radius * camera.scale * Math.sqrt(squareness)];
  if (badge) {
    pen.beginPath();
    pen.arc(...at, 0.62 * size, 0, 2 * Math.PI);
    [pen.fillStyle, pen.strokeStyle, pen.lineWidth] = [badge.fill, "#fff", 0.16 * size];
    pen.stroke();
    pen.fill();
    const text = (hasLetter ? letter : "") + badge.text;
    write(pen, text, at, size / Math.sqrt(0.3 + text.length), "#fff");
  } else if (centerTurn !== undefined) {
    polygon(pen, pointer(tile, centerTurn).map(project), ink, ink, 1);
  } else if (hasLetter) write(pen, letter, at, 1.2 * size, isDimmed ? "#e4e6ec" : ink);
}

export function paint(pen: Pen, camera: Camera, drawing: Drawing): void {
  const [{ solid, pose, framed }, { tiles, rim }] = [drawing, shapeOf(drawing.solid)];
  pen.lineJoin = "round";
  // The block that is level with the eye is never behind another.
  const height = pose ? dot(camera.eye, pose.turn.axis) : 0;
  const [low, high] = pose?.turn.levels ?? [0, 0];
  for (const side of height > high ? [-1, 0, 1] : height < low ? [1, 0, -1] : [-1, 1, 0]) {
    const block = tiles.filter((tile) => (pose ? sideOf(tile, pose.turn) : 0) === side);
    const swing = pose && side === 0 ? clockwise(pose.turn.axis, pose.degrees) : undefined;
    const placed = (point: Vector): Vector => (swing ? rotated(point, swing) : point);
    const corners = block.flatMap(({ outline }) => outline.map((it) => camera.project(placed(it))));
    polygon(pen, hull(corners), PLASTIC, PLASTIC, rim * camera.scale);
    for (const tile of block) drawTile(pen, camera, drawing, tile, placed);
  }
  if (pose) return;
  const face = solid.faces[framed ?? -1];
  if (face && camera.squareness(face.normal) > 0) {
    const corners = tiles.flatMap((tile) => (tile.face === framed ? tile.outline : []));
    polygon(pen, hull(corners.map((it) => camera.project(it))), "#0000", ACCENT, 4);
  }
  for (const { normal, outline } of drawing.arrows ?? []) {
    if (camera.squareness(normal) < 0.1) continue;
    const points = outline.map((point) => camera.project(point));
    polygon(pen, points, "#111", "#fff", Math.max(3, 0.5 * rim * camera.scale));
  }
}

/** Clears a canvas, gives it the screen's own resolution, and returns a pen that counts in CSS pixels. */
export function freshPen(canvas: HTMLCanvasElement, [width, height]: Point): Pen | null {
  const density = Math.min(devicePixelRatio, 2);
  const pixels = { width: Math.round(density * width), height: Math.round(density * height) };
  if (canvas.width !== pixels.width || canvas.height !== pixels.height)
    Object.assign(canvas, pixels);
  const pen = canvas.getContext("2d");
  pen?.setTransform(density, 0, 0, density, 0, 0);
  pen?.clearRect(0, 0, width, height);
  return pen;
}
