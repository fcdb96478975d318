import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { TwistleError } from "twistle";

import { reset, scramble } from "./commands";
import { briefly } from "./diagnosis";
import { Picture } from "./flat/Picture";
import { mount, type Mounted } from "./model";
import { blanks, fault, isUnfinished } from "./painting";
import { board, flat, position, slide, target } from "./position";
import { canRedo, canUndo, edit, redo, undo, view } from "./scene";
import { Board } from "./widgets/Board";
import { Caption } from "./widgets/Caption";
import { IconButton } from "./widgets/Icon";
import { counted } from "./words";

const SLIDES = { A: "Swap the rows", B: "Shift right", C: "Turn the middle" };

function Undoing(): JSX.Element {
  return (
    <div class="tools left">
      <IconButton icon="undo" label="Undo" isIdle={!canUndo.value} onClick={undo} />
      <IconButton icon="redo" label="Redo" isIdle={!canRedo.value} onClick={redo} />
    </div>
  );
}

function Badge({ text, tone = "" }: { text: string | false; tone?: string }): JSX.Element {
  return (
    <p class={`tag badge ${tone}`} role="status" aria-label="Position">
      {text}
    </p>
  );
}

function Status(): JSX.Element {
  if (!isUnfinished.value && (view.value !== "paint" || !blanks.value)) {
    return <Badge text={position.value.state.isSolved && "Solved"} />;
  }
  if (fault.value) return <Badge text={briefly(fault.value)} tone="bad" />;
  return <Badge text={`${counted(blanks.value, "sticker")} to enter`} tone="plain" />;
}

function Tools({ children }: { children?: ComponentChildren }): JSX.Element {
  return (
    <div class="tools right">
      <IconButton icon="shuffle" label="Scramble" onClick={scramble} />
      <IconButton icon="reset" label="Reset the puzzle" onClick={reset} />
      {children}
    </div>
  );
}

function Model(): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const mounted = useRef<Mounted | undefined>(undefined);
  useLayoutEffect(() => (mounted.current = mount(canvas.current!)).unmount, []);
  return (
    <>
      <canvas
        id="model"
        ref={canvas}
        tabIndex={0}
        role="img"
        aria-label="The puzzle in 3D. Letter keys turn it, and arrow keys look around."
      />
      <Tools>
        <IconButton
          icon="eye"
          label="Look from the front"
          onClick={() => mounted.current?.lookAhead()}
        />
      </Tools>
    </>
  );
}

/** Other views only hide it, so that the model keeps the angle from which it is seen. */
export function ModelShowcase(): JSX.Element {
  return (
    <section class="showcase" aria-label="Model" hidden={["squares", "scan"].includes(view.value)}>
      <div class="exhibit">
        {flat.value && <Picture />}
        {flat.value ? <Tools /> : <Model />}
        <Undoing />
      </div>
      <Status />
      <Caption />
    </section>
  );
}

export function BoardShowcase(): JSX.Element {
  const [{ state }, goal] = [board.value, target.value];
  const isThere = !(goal instanceof TwistleError) && state.equals(goal);
  return (
    <section class="showcase" aria-label="Magic Squares">
      <div class="exhibit">
        <div class="squares">
          <div class="heading">
            <h2>Your board</h2>
            <Badge text={isThere && "On target"} />
          </div>
          <Board label="Your board" state={state} />
        </div>
        <Undoing />
        <div class="tools right">
          <IconButton icon="reset" label="Reset the board" onClick={() => edit({ squares: "" })} />
        </div>
      </div>
      <div class="slides">
        {Object.entries(SLIDES).map(([move, effect]) => (
          <button key={move} onClick={() => slide(move)}>
            <b>{move}</b> <small>{effect}</small>
          </button>
        ))}
      </div>
    </section>
  );
}
