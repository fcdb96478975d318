/** The order in which faces are entered, and how the puzzle is held for each. */

import { computed, signal } from "@preact/signals";
import type { Solid, Vector } from "twistle";

import { usualOutlook } from "./model/camera";
import { arc, cross, dot, flattened, rotated } from "./model/space";
import { clear, doubts, isUnfinished, painting } from "./painting";
import { flat, model, puzzle } from "./position";
import { replace, view } from "./scene";

export interface Pose {
  face: number;
  front: Vector;
  up: Vector;
  /** What the face is called. */
  name: string;
  /** How to get here from the pose before. */
  advice: string;
}

const FIRST = "Hold any face towards you. Tap a color, then its stickers.";
const LEFT = "Turn the whole cube left, so that its right side faces you.";
const CUBE_ROUTE = [
  ["F", "Front", FIRST],
  ["R", "Right", LEFT],
  ["B", "Back", `${LEFT.slice(0, -1)} again.`],
  ["L", "Left", "Turn it left once more, to the last of the four sides."],
  ["U", "Top", "Turn it left, back to the first face. Then tip its top towards you."],
  ["D", "Bottom", "Tip it the same way twice more, so that the bottom faces you."],
] as const;
const COMPASS = [
  "right",
  "top right",
  "top",
  "top left",
  "left",
  "bottom left",
  "bottom",
  "bottom right",
];

/** Returns all the faces in an order in which each touches the one before. */
function tour(solid: Solid, path: number[]): number[] | undefined {
  if (path.length === solid.faces.length) return path;
  const last = solid.faces[path.at(-1)!]!;
  const nearness = solid.faces.map((face) => (face === last ? -1 : dot(face.normal, last.normal)));
  for (const [next, near] of nearness.entries()) {
    const isOpen = near > Math.max(...nearness) - 1e-6 && !path.includes(next);
    const whole = isOpen && tour(solid, [...path, next]);
    if (whole) return whole;
  }
  return undefined;
}

/** Rolls the solid from each face to the next, over the edge between them. */
function rolling(solid: Solid, first: number): Pose[] {
  const poses: Pose[] = [];
  for (const face of tour(solid, [first]) ?? []) {
    const [before, front] = [poses.at(-1), solid.faces[face]!.normal];
    const name = `Face ${poses.length + 1}`;
    if (!before) {
      poses.push({
        face,
        front,
        up: flattened(usualOutlook(solid).up, front),
        name,
        advice: FIRST,
      });
      continue;
    }
    const angle = Math.atan2(dot(front, before.up), dot(front, cross(before.up, before.front)));
    const side = COMPASS.at(Math.round(angle / (Math.PI / 4)));
    const advice = `Roll the whole puzzle, so that the face at its ${side} edge faces you.`;
    poses.push({ face, front, up: rotated(before.up, arc(before.front, front)), name, advice });
  }
  return poses;
}

export const route = computed((): Pose[] => {
  const { solid } = model.value;
  const indexOf = (letter: string): number => solid.faces.findIndex(({ name }) => name === letter);
  if (solid.faces.length !== CUBE_ROUTE.length) return rolling(solid, indexOf("F"));
  return CUBE_ROUTE.map(([letter, name, advice]) => {
    const { normal, up } = solid.faces[indexOf(letter)]!;
    return { face: indexOf(letter), front: normal, up, name, advice };
  });
});

/** The place in the route. After the last face comes the check of the whole puzzle. */
export const place = signal(0);
export const pose = computed(() => route.value[place.value]);

function resume(): void {
  const [{ colors }, { each }] = [painting.peek(), model.peek()];
  const isDone = ({ face }: Pose): boolean =>
    colors.slice(face * each, (face + 1) * each).every(Boolean);
  const first = route.peek().findIndex((pose) => !isDone(pose));
  place.value = first < 0 ? route.peek().length : first;
}

export function paintAnew(): void {
  clear();
  replace({ view: "paint" });
  place.value = 0;
}

/** Goes on with an unfinished painting, or else begins one. */
export function startPainting(): void {
  if (flat.peek() || isUnfinished.peek()) replace({ view: "paint" });
  else paintAnew();
}

/** The place in the route of the first face that has a sticker in doubt, or -1. */
export const firstInDoubt = computed(() => {
  const faces = doubts.value.map((sticker) => Math.floor(sticker / model.value.each));
  return route.value.findIndex(({ face }) => faces.includes(face));
});

for (const cause of [puzzle, view]) cause.subscribe(resume);
