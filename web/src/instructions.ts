/** Moves and holdings in words, for someone who knows no notation. */

import type { Motion, Vector } from "twistle";

import { usualOutlook } from "./model/camera";
import { shapeOf, sideOf } from "./model/shape";
import { best, cross, dot } from "./model/space";
import type { Model } from "./puzzles";

type Colors = (string | undefined)[];

const NUMBERS = ["", "one", "two", "three", "four", "five", "six"];
const ORDINALS = ["", "first", "second", "third", "fourth", "fifth", "sixth"];
/** For each axis: its two ends, and where a clockwise and a counterclockwise turn go. */
const CUBE_WORDS = {
  x: { ends: ["right", "left"], ways: ["up", "down"] },
  y: { ends: ["top", "bottom"], ways: ["to the left", "to the right"] },
  z: { ends: ["front", "back"], ways: ["so its top goes right", "so its top goes left"] },
};

function cubeLayers({ axis, layers: [first, last] }: Motion, size: number): string {
  const [before, after, count] = [first, size - 1 - last, last - first + 1];
  const [end, depth] = [CUBE_WORDS[axis].ends[before <= after ? 0 : 1], Math.min(before, after)];
  if (count === size) return "the whole cube";
  if (depth === 0) return count === 1 ? `the ${end} face` : `the ${NUMBERS[count]} ${end} layers`;
  if (count > 1) return `layers ${depth + 1} to ${depth + count} from the ${end}`;
  return before === after ? "the middle layer" : `the ${ORDINALS[depth + 1]} layer from the ${end}`;
}

function cubeMove(motion: Motion, size: number): string {
  const quarters = (motion.quarterTurns + 4) % 4;
  const way = CUBE_WORDS[motion.axis].ways[quarters === 1 ? 0 : 1];
  return `Turn ${cubeLayers(motion, size)} ${quarters === 2 ? "half way round" : way}`;
}

/** Returns a direction such as `top back left`, as the puzzle is usually held. */
function whereabouts({ solid }: Model, direction: Vector): string {
  const { front, up } = usualOutlook(solid);
  const sides = [
    [up, "top", "bottom"],
    [front, "front", "back"],
    [cross(up, front), "right", "left"],
  ] as const;
  const words = sides.map(([axis, ahead, behind]) => {
    const share = dot(direction, axis);
    return Math.abs(share) < 0.25 ? "" : share > 0 ? ahead : behind;
  });
  return words.filter(Boolean).join(" ");
}

function centerColor({ solid }: Model, colors: Colors, face: number): string | undefined {
  const center = shapeOf(solid).tiles.find((tile) => tile.isCenter && tile.face === face);
  return center && colors[center.index];
}

function solidMove(model: Model, colors: Colors, move: string): string {
  const [{ solid }, turn] = [model, model.solid.turn(move)];
  const moving = shapeOf(solid).tiles.filter((tile) => sideOf(tile, turn) === 0).length;
  const face = solid.faces.findIndex(({ normal }) => dot(normal, turn.axis) > 0.999);
  const name = centerColor(model, colors, face) ?? whereabouts(model, turn.axis);
  const part = face >= 0 ? "face" : moving > 3 ? "corner with its layer" : "tip";
  const what = moving === solid.stickers.length ? "the whole puzzle" : `the ${name} ${part}`;
  const degrees = ((turn.degrees + 540) % 360) - 180;
  const way = degrees > 0 ? "clockwise" : "counterclockwise";
  return `Turn ${what} ${way}${Math.abs(degrees) > 130 ? ", twice" : ""}`;
}

/** Says a move on a puzzle whose stickers have these colors. */
export function inWords(model: Model, colors: Colors, move: string): string {
  const { puzzle, size } = model;
  return size ? cubeMove(puzzle.motion(move), size) : solidMove(model, colors, move);
}

/** Says how to hold a puzzle: by its centers, or if it has none, by a corner. */
export function holding(model: Model, colors: Colors): string {
  const { solid, size } = model;
  const faces = ["U", "F"].map((letter) => solid.faces.findIndex(({ name }) => name === letter));
  const [top, front] = faces.map((face) => centerColor(model, colors, face));
  if (top && front) return `Hold the ${top} center on top, ${front} in front`;
  if (!size) return "Hold the puzzle as in the picture";
  const [above, ahead] = faces.map((face) => {
    const tiles = shapeOf(solid).tiles.filter((tile) => tile.face === face);
    return colors[best(tiles, ({ middle }) => dot(middle, [1, 1, 1])).index];
  });
  return `Nearest top right corner: ${above} up, ${ahead} in front`;
}
