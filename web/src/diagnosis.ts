/** What is wrong with a painting, in the words of someone who knows no notation. */

import type { TwistleError } from "twistle";

import { route } from "./entry";
import type { Coloring } from "./model/painter";
import { painting, palette } from "./painting";
import { flat, model } from "./position";
import { listed, sentence } from "./words";

const REBUILT = "If all the colors are right, the puzzle was put together wrongly.";
const FAULTS: Record<string, { brief: string; cause: string }> = {
  "color-count": { brief: "Wrong count of colors", cause: "" },
  "unknown-piece": {
    brief: "A piece has impossible colors",
    cause: "No piece of a real puzzle has these colors in this order.",
  },
  "duplicate-piece": {
    brief: "A piece is there twice",
    cause: "The same piece is there more than once.",
  },
  "twisted-corner": {
    brief: "A corner is twisted",
    cause: `A corner is twisted, which no turn can undo. ${REBUILT}`,
  },
  "flipped-edge": {
    brief: "An edge is flipped",
    cause: `An edge is flipped, which no turn can undo. ${REBUILT}`,
  },
  parity: {
    brief: "Two pieces are swapped",
    cause: `Two pieces are swapped, which no turn can undo. ${REBUILT}`,
  },
};

export const tally = (name: string): number =>
  painting.value.colors.filter((other) => other === name).length;

function miscount(): string {
  const { each } = model.value;
  const odd = palette.value.filter(({ name }) => tally(name) !== each);
  const counts = listed(odd.map(({ name }) => `${tally(name)} ${name}`));
  return `There must be ${each} stickers of each color, but there are ${counts}.`;
}

const isOfCenters = ({ message }: TwistleError): boolean =>
  model.value.hasPictures && message.includes("center");

export const briefly = (fault: TwistleError): string =>
  (isOfCenters(fault) ? "A center is wrong" : FAULTS[fault.code]?.brief) ?? "Cannot be solved";

export function diagnose(fault: TwistleError): string {
  if (flat.value) return sentence(fault.message);
  const known = isOfCenters(fault) ? undefined : FAULTS[fault.code]?.cause;
  const cause = fault.code === "color-count" ? miscount() : (known ?? sentence(fault.message));
  return fault.stickers.length ? `${cause} Check the marked stickers.` : cause;
}

/** Says how a correction differs from the painting. */
export function describeCorrection({ colors }: Coloring): { offer: string; action: string } {
  const [before, { each }] = [painting.value.colors, model.value];
  const changed = colors.flatMap((name, sticker) => (name === before[sticker] ? [] : [sticker]));
  const poses = route.value.filter(({ face }) =>
    changed.some((it) => Math.floor(it / each) === face),
  );
  const names = poses.map(({ name }) => name.toLowerCase().replace(/^(?!face)(.*)/, "the $1 face"));
  const [first = 0, second] = changed;
  if (second === undefined) {
    const offer = `On ${listed(names)}, one ${before[first]} sticker seems to be ${colors[first]}.`;
    return { offer, action: "Change it" };
  }
  if (changed.length === 2) {
    const pair = `${before[first]} and ${before[second]}`;
    return { offer: `On ${listed(names)}, ${pair} seem to be swapped.`, action: "Swap them" };
  }
  const [verb, them] = names.length > 1 ? ["seem", "them"] : ["seems", "it"];
  const onFace = (all: Coloring["colors"], face: number): string =>
    String(all.slice(face * each, (face + 1) * each).sort());
  const areInPlace = poses.every(({ face }) => onFace(before, face) === onFace(colors, face));
  const how = areInPlace ? "turned" : "in the wrong order";
  const offer = sentence(`${listed(names)} ${verb} to have been entered ${how}`);
  return { offer, action: areInPlace ? `Turn ${them} back` : "Put them in order" };
}
