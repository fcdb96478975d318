/** The 3D model's camera and clock. A frame is drawn only when something has changed. */

import type { SolidTurn } from "twistle";

import { attitudeOf, Camera, type Outlook } from "./camera";
import { type Coloring, type Drawing, freshPen, paint } from "./painter";
import { shapeOf, type Tile } from "./shape";
import { between, type Point, type Rotation, winding } from "./space";

/** Layers that swing home, showing the stickers as they are after the move. */
export interface Swing {
  turn: SolidTurn;
  /** Where the layers start, in clockwise degrees from home. */
  from: number;
  coloring: Coloring;
  milliseconds: number;
}

/** A drawing, and the text that tells scripts and tests of it. */
export type Picture = Drawing & { label: string };

/** How long the swings that are still waiting may hold up a newer one. */
const CATCH_UP = 90;
const SETTLE = 130;

const eased = (share: number): number => share * share * (3 - 2 * share);

export class Stage {
  private swings: Swing[] = [];
  /** How far the first swing has got, from 0 to 1, and when that was. */
  private progress = 0;
  private clock = 0;
  private held?: Drawing["pose"];
  private glide?: { from: Rotation; since: number; milliseconds: number };
  private frame?: number;

  constructor(
    readonly canvas: HTMLCanvasElement,
    public picture: Picture,
    private outlook: Outlook,
  ) {
    new ResizeObserver(() => this.draw()).observe(canvas);
  }

  /** Shows `picture`, after the swings that lead there. Without any, it is shown at once. */
  show(picture: Picture, swings?: Swing[]): void {
    if (!swings) this.swings = [];
    if (!this.swings.length) [this.progress, this.clock] = [0, performance.now()];
    if (swings?.length) {
      for (const late of this.swings) {
        late.milliseconds = Math.min(late.milliseconds, CATCH_UP / this.swings.length);
      }
      this.swings.push(...swings);
    }
    this.picture = picture;
    this.redraw();
  }

  /** Holds some layers part of the way through a turn, as a finger does. */
  hold(turn: SolidTurn, degrees: number): void {
    this.swings = [];
    this.held = { turn, degrees };
    this.redraw();
  }

  /** Lets go of the held layers, once the picture shows them `made` degrees further on. */
  release(made: number): void {
    if (!this.held) return;
    const [{ turn, degrees }, { coloring }] = [this.held, this.picture];
    [this.held, this.swings] = [undefined, []];
    this.show(this.picture, [{ turn, from: degrees - made, coloring, milliseconds: SETTLE }]);
  }

  /** Moves the eye round the solid and over it, by angles in radians. */
  orbit(around: number, above: number): void {
    const height = Math.max(-1.45, Math.min(this.outlook.above + above, 1.45));
    this.look({ ...this.outlook, around: this.outlook.around + around, above: height });
  }

  look(outlook: Outlook, milliseconds = 0): void {
    const glide = { from: this.attitude(), since: performance.now(), milliseconds };
    [this.glide, this.outlook] = [milliseconds ? glide : undefined, outlook];
    this.redraw();
  }

  camera(): Camera {
    return new Camera(this.picture.solid, this.attitude(), this.extent());
  }

  /** Returns the sticker at a pixel of the canvas. */
  pick(pixel: Point): Tile | undefined {
    const camera = this.camera();
    // The outline of a hidden sticker runs counterclockwise, so no pixel is inside it.
    return shapeOf(this.picture.solid).tiles.find(({ outline }) => {
      const points = outline.map((point) => camera.project(point));
      return points.every((point, at) => winding(points.at(at - 1)!, point, pixel) >= 0);
    });
  }

  private extent(): Point {
    return [this.canvas.clientWidth, this.canvas.clientHeight];
  }

  private attitude(): Rotation {
    const goal = attitudeOf(this.outlook);
    const share = this.glide ? (performance.now() - this.glide.since) / this.glide.milliseconds : 1;
    if (share >= 1) this.glide = undefined;
    return this.glide ? between(this.glide.from, goal, eased(share)) : goal;
  }

  private redraw(): void {
    this.frame ??= requestAnimationFrame(() => this.draw());
  }

  /** Lets time pass. A slow frame skips ahead, so that turns take as long on any machine. */
  private advance(): void {
    let passed = performance.now() - this.clock;
    this.clock += passed;
    for (let swing; (swing = this.swings[0]); this.swings.shift()) {
      const left = (1 - this.progress) * swing.milliseconds;
      if (passed < left) {
        this.progress += passed / swing.milliseconds;
        return;
      }
      [passed, this.progress] = [passed - left, 0];
    }
  }

  private draw(): void {
    if (this.frame !== undefined) cancelAnimationFrame(this.frame);
    this.frame = undefined;
    this.advance();
    const swing = this.swings[0];
    const degrees = (swing?.from ?? 0) * (1 - eased(this.progress));
    const pose = swing ? { turn: swing.turn, degrees } : this.held;
    const pen = freshPen(this.canvas, this.extent());
    const coloring = (swing ?? this.picture).coloring;
    if (pen) paint(pen, this.camera(), { ...this.picture, coloring, pose });
    this.canvas.dataset.stickers = pose || this.glide ? "" : this.picture.label;
    if (swing || this.glide) this.redraw();
  }
}
