/** Fingers, the mouse and the arrow keys on the 3D model. */

import type { SolidTurn } from "twistle";

import { shapeOf, sideOf, type Tile } from "./shape";
import { best, cross, type Point, stepped, unit } from "./space";
import type { Stage } from "./stage";

export interface Hands {
  /** Is asked as a layer is taken hold of. If it says no, the drag looks around. */
  mayTurn(): boolean;
  turn(move: string): void;
  tap(sticker: number): void;
}

interface Grip {
  turn: SolidTurn;
  /** The drag, in pixels, that makes that turn. */
  stride: Point;
}

interface Drag {
  pointer: number;
  origin: Point;
  last: Point;
  tile?: Tile;
  /** Unknown until the pointer has gone far enough to show a direction. */
  grip?: Grip | "background";
}

const SLACK_PIXELS = 7;
/** The drag that makes a turn, in radii of the solid. */
const STRIDE = 0.87;
/** The share of a turn from which a layer goes on when it is let go. */
const COMMITMENT = 0.2;
const ARROWS: Record<string, Point> = {
  ArrowLeft: [0.3, 0],
  ArrowRight: [-0.3, 0],
  ArrowUp: [0, -0.3],
  ArrowDown: [0, 0.3],
};

const minus = (a: Point, b: Point): Point => [a[0] - b[0], a[1] - b[1]];
const along = (a: Point, b: Point): number => (a[0] * b[0] + a[1] * b[1]) / Math.hypot(...b);

/** Of the layers that could carry the sticker off its face, takes the one that follows the drag best. */
function grip(stage: Stage, tile: Tile, drag: Point): Grip | "background" {
  const [{ solid }, camera] = [stage.picture, stage.camera()];
  const grips = solid.turns.flatMap((turn) => {
    const way = cross(tile.normal, turn.axis);
    if (sideOf(tile, turn) !== 0 || Math.hypot(...way) < 0.01) return [];
    const length = Math.sign(turn.degrees) * STRIDE * shapeOf(solid).radius;
    const end = stepped(tile.middle, unit(way), length);
    return [{ turn, stride: minus(camera.project(end), camera.project(tile.middle)) }];
  });
  // A tip turns the same way as the layer under it, and comes later in the list.
  const fit = ({ stride }: Grip): number => Math.abs(along(drag, stride));
  return grips.length ? best(grips.toReversed(), fit) : "background";
}

const turned = ({ origin, last }: Drag, { stride }: Grip): number =>
  along(minus(last, origin), stride) / Math.hypot(...stride);

/** Returns the shortest way to write so many turns, which is nothing if they come full circle. */
function moveOf({ name, degrees }: SolidTurn, turns: number): string {
  const whole = Math.round(360 / Math.abs(degrees));
  const forward = ((turns % whole) + whole) % whole;
  const [amount, prime] = 2 * forward > whole ? [whole - forward, "'"] : [forward, ""];
  return amount ? name + (amount > 1 ? amount : "") + prime : "";
}

export function listen(stage: Stage, hands: Hands): void {
  const { canvas } = stage;
  const pixel = (event: PointerEvent): Point => [event.offsetX, event.offsetY];
  let drag: Drag | undefined;

  canvas.addEventListener("pointerdown", (event) => {
    if (drag || event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    const origin = pixel(event);
    drag = { pointer: event.pointerId, origin, last: origin, tile: stage.pick(origin) };
  });

  canvas.addEventListener("pointermove", (event) => {
    if (drag?.pointer !== event.pointerId) return;
    const step = minus(pixel(event), drag.last);
    if (!drag.grip && Math.hypot(...step) < SLACK_PIXELS) return;
    drag.grip ??= drag.tile && hands.mayTurn() ? grip(stage, drag.tile, step) : "background";
    drag.last = pixel(event);
    const perPixel = 4 / Math.min(canvas.clientWidth, canvas.clientHeight);
    if (drag.grip === "background") stage.orbit(-step[0] * perPixel, step[1] * perPixel);
    else stage.hold(drag.grip.turn, turned(drag, drag.grip) * drag.grip.turn.degrees);
  });

  const end = (event: PointerEvent): void => {
    if (drag?.pointer !== event.pointerId) return;
    const isMeant = event.type === "pointerup";
    if (typeof drag.grip === "object") {
      const share = isMeant ? turned(drag, drag.grip) : 0;
      const least = Math.abs(share) > COMMITMENT ? 1 : 0;
      const turns = Math.sign(share) * Math.max(least, Math.round(Math.abs(share)));
      const move = moveOf(drag.grip.turn, turns);
      if (move) hands.turn(move);
      stage.release(turns * drag.grip.turn.degrees);
    } else if (isMeant && !drag.grip && drag.tile) hands.tap(drag.tile.index);
    drag = undefined;
  };
  canvas.addEventListener("pointerup", end);
  canvas.addEventListener("pointercancel", end);

  canvas.addEventListener("keydown", (event) => {
    const arrow = ARROWS[event.key];
    if (!arrow) return;
    event.preventDefault();
    stage.orbit(...arrow);
  });
}
