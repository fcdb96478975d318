import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { TwistleError } from "twistle";

import { attempt } from "../attempt";
import { startFrom } from "../commands";
import { describeCorrection, diagnose } from "../diagnosis";
import { firstInDoubt, paintAnew, place, pose, route } from "../entry";
import { Entry } from "../flat/Entry";
import {
  alternatives,
  blanks,
  correction,
  doubts,
  fault,
  repaint,
  showAlternative,
} from "../painting";
import { flat, model, puzzle } from "../position";
import { canUndo, replace, undo } from "../scene";
import { Face, Thumbnail } from "../widgets/Face";
import { Field } from "../widgets/Field";
import { IconButton } from "../widgets/Icon";
import { OtherColors, Palette } from "../widgets/Palette";
import { Sheet } from "../widgets/Sheet";
import { counted } from "../words";

const advance = (): void => void place.value++;

function Verdict(): JSX.Element {
  if (blanks.value) {
    return <p class="verdict">{counted(blanks.value, "sticker")} to go. Tap a face to paint it.</p>;
  }
  const fixed = correction.value;
  if (fixed) {
    const { offer, action } = describeCorrection(fixed);
    return (
      <div class="verdict bad">
        <p>This puzzle cannot be solved as it is. {offer}</p>
        <button onClick={() => repaint(fixed)}>{action}</button>
      </div>
    );
  }
  if (fault.value) return <p class="verdict bad">{diagnose(fault.value)}</p>;
  if (alternatives.value.length) {
    return (
      <div class="verdict">
        <p>These faces fit together in more than one way. Does the model match your cube?</p>
        <button onClick={showAlternative}>No, show another way</button>
      </div>
    );
  }
  if (!doubts.value.length) return <p class="verdict good">This is a real puzzle.</p>;
  return (
    <div class="verdict">
      <p>
        The scan is not sure of {counted(doubts.value.length, "sticker")}, marked “?”. Paint any
        that is wrong.
      </p>
      <button onClick={() => (place.value = firstInDoubt.value)}>Look at them</button>
    </div>
  );
}

function Paste(): JSX.Element {
  const text = useSignal("");
  const read = attempt(() => puzzle.value.state(text.value));
  function onInput(typed: string): void {
    text.value = typed;
    const state = attempt(() => puzzle.value.state(typed));
    if (typed.trim() && !(state instanceof TwistleError)) startFrom(state);
  }
  return (
    <Field
      label="Or paste stickers or a scramble"
      text={text.value}
      error={read instanceof TwistleError ? read : undefined}
      onInput={onInput}
    />
  );
}

function Check(): JSX.Element {
  return (
    <>
      <div aria-live="polite">
        <Verdict />
      </div>
      <div class="thumbnails">
        {route.value.map((pose, index) => (
          <button key={index} onClick={() => (place.value = index)}>
            <Thumbnail pose={pose} />
            <small>{pose.name}</small>
          </button>
        ))}
      </div>
    </>
  );
}

function Onward(): JSX.Element {
  if (pose.value) {
    const isLast = place.value === route.value.length - 1;
    return (
      <button class="wide primary" onClick={advance}>
        {isLast ? "Check the puzzle" : "Next face"}
      </button>
    );
  }
  return (
    <button
      class="wide primary"
      disabled={blanks.value > 0 || !!fault.value}
      onClick={() => replace({ view: "solve" })}
    >
      Solve this puzzle
    </button>
  );
}

export function Paint(): JSX.Element {
  if (flat.value) return <Entry kind={flat.value} />;
  const controls = (
    <>
      {pose.value && <Palette />}
      <IconButton icon="undo" label="Undo a color" isIdle={!canUndo.value} onClick={undo} />
      <IconButton
        icon="back"
        label="Previous face"
        isIdle={place.value === 0}
        onClick={() => (place.value = Math.max(0, place.value - 1))}
      />
      <Onward />
    </>
  );
  return (
    <Sheet key={!pose.value} class={pose.value && "easel"} controls={controls}>
      {pose.value ? <Face pose={pose.value} onDone={advance} /> : <Check />}
      {pose.value && model.value.hasPictures && (
        <p class="hint">
          Tap a center again until its arrow points to the edge of its picture that belongs at the
          top.
        </p>
      )}
      <OtherColors />
      <Paste />
      <button onClick={paintAnew}>Clear all colors</button>
    </Sheet>
  );
}
