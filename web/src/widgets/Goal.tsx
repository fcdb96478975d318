import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { State } from "twistle";

import { attitudeOf, Camera, usualOutlook } from "../model/camera";
import { freshPen, paint } from "../model/painter";
import type { Point } from "../model/space";
import { coloringOf } from "../painting";
import { model, scheme } from "../position";
import { hasLetters } from "../settings";

const SIDE = 76;

interface Props {
  state: State;
  /** Has `?` for the stickers to leave blank. */
  mask?: string;
  isFromBelow?: boolean;
}

/** A small picture of the puzzle at the end of a stage. */
export function Goal({ state, mask, isFromBelow }: Props): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const hasLetter = hasLetters();
  useEffect(() => {
    const [{ solid }, whole] = [model.peek(), coloringOf(state)];
    const colors = whole.colors.map((name, at) => (mask?.[at] === "?" ? undefined : name));
    const usual = usualOutlook(solid);
    const outlook = isFromBelow ? { ...usual, above: -usual.above } : usual;
    const extent: Point = [SIDE, SIDE];
    const pen = canvas.current && freshPen(canvas.current, extent);
    const drawing = { solid, coloring: { ...whole, colors }, markOf: () => ({ hasLetter }) };
    if (pen) paint(pen, new Camera(solid, attitudeOf(outlook), extent), drawing);
  }, [state, mask, hasLetter, scheme.value]);
  const label = `The goal, from ${isFromBelow ? "below" : "above"}`;
  return (
    <canvas
      ref={canvas}
      role="img"
      aria-label={label}
      style={{ width: `${SIDE}px`, height: `${SIDE}px` }}
    />
  );
}
