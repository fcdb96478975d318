/** The camera and the clock. A frame is drawn only when something has changed. */

import {
  MathUtils,
  PerspectiveCamera,
  Raycaster,
  Scene,
  Vector2,
  type Vector3,
  WebGLRenderer,
} from "three";
import type { Puzzle } from "twistle";

import { type Block, Body, type Hit } from "./body";
import type { Mark } from "./stickers";

/** Layers that swing home, showing the stickers as they are after the move. */
export interface Swing {
  block: Block;
  /** Where the layers start, in clockwise quarter turns from home. */
  from: number;
  faces: string;
  milliseconds: number;
}

export interface Picture {
  puzzle: Puzzle;
  size: number;
  faces: string;
  markOf: (sticker: number) => Mark;
}

const USUAL_VIEW = { around: 0.62, above: 0.54 };
const DISTANCE = 4.2;
/** Half of what the narrower side of the canvas spans, at the middle of the cube. */
const REACH = 0.98;
/** How long the swings that are still waiting may hold up a newer one. */
const CATCH_UP = 90;
const SETTLE = 130;

export class Stage {
  private readonly renderer: WebGLRenderer;
  private readonly scene = new Scene();
  private readonly camera = new PerspectiveCamera(30, 1, 2, 7);
  private view = USUAL_VIEW;
  private body?: Body;
  private picture?: Picture;
  private swings: Swing[] = [];
  /** How far the first swing has got, from 0 to 1, and when that was. */
  private progress = 0;
  private clock = 0;
  private held?: { block: Block; quarterTurns: number };
  private frame?: number;

  constructor(readonly canvas: HTMLCanvasElement) {
    this.renderer = new WebGLRenderer({ canvas, antialias: true, alpha: true });
    new ResizeObserver(() => this.resize()).observe(canvas);
    canvas.addEventListener("webglcontextrestored", () => this.redraw());
    this.look();
  }

  /** Shows `picture`, after the swings that lead there. Without any, it is shown at once. */
  show(picture: Picture, swings?: Swing[]): void {
    if (this.body?.puzzle !== picture.puzzle) {
      this.body?.removeFromParent();
      this.scene.add((this.body = new Body(picture.puzzle, picture.size)));
    }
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

  /** Holds a block part of the way through a turn, as a finger does. */
  hold(block: Block, quarterTurns: number): void {
    this.swings = [];
    this.held = { block, quarterTurns };
    this.redraw();
  }

  /** Lets go of the held block, once the picture shows it `made` quarter turns further on. */
  release(made: number): void {
    if (!this.held || !this.picture) return;
    const [{ block, quarterTurns }, { faces }] = [this.held, this.picture];
    [this.held, this.swings] = [undefined, []];
    this.show(this.picture, [{ block, from: quarterTurns - made, faces, milliseconds: SETTLE }]);
  }

  /** Moves the camera round the cube and over it, by angles in radians. */
  orbit(around: number, above: number): void {
    const height = MathUtils.clamp(this.view.above + above, -1.45, 1.45);
    this.look({ around: this.view.around + around, above: height });
  }

  look(view = USUAL_VIEW): void {
    this.view = view;
    this.camera.position.setFromSphericalCoords(DISTANCE, Math.PI / 2 - view.above, view.around);
    this.camera.lookAt(0, 0, 0);
    this.camera.updateMatrixWorld();
    this.redraw();
  }

  /** Returns the sticker at a pixel of the canvas. */
  pick(pixel: Vector2): Hit | undefined {
    const caster = new Raycaster();
    const { x, y } = pixel.clone().divide(this.extent());
    caster.setFromCamera(new Vector2(2 * x - 1, 1 - 2 * y), this.camera);
    return this.body?.pick(caster);
  }

  /** Returns the pixel of the canvas at which a point is seen. */
  project(point: Vector3): Vector2 {
    const { x, y } = point.clone().project(this.camera);
    return new Vector2((1 + x) / 2, (1 - y) / 2).multiply(this.extent());
  }

  private extent(): Vector2 {
    return new Vector2(this.canvas.clientWidth, this.canvas.clientHeight);
  }

  private resize(): void {
    const { width, height } = this.extent();
    if (!width || !height) return;
    this.renderer.setDrawingBufferSize(width, height, Math.min(devicePixelRatio, 2));
    this.camera.aspect = width / height;
    const halfHeight = REACH / Math.min(1, this.camera.aspect);
    this.camera.fov = MathUtils.radToDeg(2 * Math.atan(halfHeight / DISTANCE));
    this.camera.updateProjectionMatrix();
    // Resizing has cleared the canvas, and waiting for a frame would show that.
    this.draw();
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
    if (!this.body || !this.picture) return;
    this.advance();
    const swing = this.swings[0];
    this.body.color((swing ?? this.picture).faces, this.picture.markOf);
    if (swing)
      this.body.pose(swing.block, swing.from * (1 - MathUtils.smoothstep(this.progress, 0, 1)));
    else this.body.pose(this.held?.block, this.held?.quarterTurns);
    this.renderer.render(this.scene, this.camera);
    // Tells scripts and tests what is on the screen, whenever the cube is at rest.
    this.canvas.dataset.stickers = swing || this.held ? "" : this.picture.faces;
    if (swing) this.redraw();
  }
}
