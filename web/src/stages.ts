/** A solution's named steps, grouped by the goal that they serve. */

import { computed } from "@preact/signals";
import type { Step } from "twistle";

import { course } from "./guide";
import { flat, model, scheme } from "./position";
import { split } from "./words";

export interface Part {
  description: string;
  moves: string[];
  /** How many of the solution's moves come before it. */
  start: number;
}

export interface Stage {
  name: string;
  goal: string;
  /** The stickers that the goal is about, with `?` for the others. */
  mask?: string;
  parts: Part[];
  start: number;
  end: number;
}

/** The library names pieces by the usual colors of their faces. */
function inScheme(text: string): string {
  const usual = model.value.colors;
  return text.replace(new RegExp(`\\b(${usual.join("|")})\\b`, "gi"), (word) => {
    const name = scheme.value[usual.indexOf(word.toLowerCase())] ?? word;
    return /^[A-Z]/.test(word) ? name.charAt(0).toUpperCase() + name.slice(1) : name;
  });
}

function group(steps: Step[]): Stage[] {
  const stages: Stage[] = [];
  let end = 0;
  for (const { name: id, goal, mask, description, moves: text } of steps) {
    const name = id.replace(/-(?=[a-z]{3})/g, " ");
    const part = { description: inScheme(description), moves: split(text), start: end };
    end += part.moves.length;
    const last = stages.at(-1);
    if (last?.name === name) Object.assign(last, { parts: [...last.parts, part], end, mask });
    else stages.push({ name, goal: inScheme(goal), mask, parts: [part], start: part.start, end });
  }
  return stages;
}

/**
 * Whether the steps' moves, one after another, are the solution. They are not if a method works on
 * the inverse, or inserts each step's moves among the earlier ones.
 */
const areStepsInOrder = computed(() => {
  const steps = course.value?.solution.steps.filter((step) => step.moves) ?? [];
  const moves = steps.map((step) => step.moves).join(" ");
  return steps.length > 1 && moves === course.value?.solution.moves;
});

export const stages = computed(() =>
  areStepsInOrder.value && !flat.value ? group(course.value?.solution.steps ?? []) : [],
);

/** Returns the stage that ends after so many moves. */
export const stageEndingAt = (count: number): Stage | undefined =>
  stages.value.find(({ start, end }) => start < end && end === count);
