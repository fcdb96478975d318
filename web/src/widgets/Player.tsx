import type { ComponentChildren, JSX } from "preact";

import { course, hasStrayed, played } from "../guide";
import { isPlaying, pause, play, seek, speed, step } from "../playback";
import { counted } from "../words";
import { Icon, IconButton } from "./Icon";

const SPEEDS = [0.25, 0.5, 1, 2, 4];

/** The buttons that go through a solution. */
export function Player(): JSX.Element {
  const [at, length] = [played.value, course.value?.moves.length ?? 0];
  const [isAtStart, isAtEnd] = [0, length].map((end) => at === end && !hasStrayed.value);
  return (
    <>
      <IconButton icon="back" label="Step back" isIdle={isAtStart} onClick={() => step(-1)} />
      <IconButton
        icon={isPlaying.value ? "pause" : "play"}
        label={isPlaying.value ? "Pause" : "Play the solution"}
        isIdle={!length}
        onClick={isPlaying.value ? pause : play}
      />
      <button
        class="wide primary"
        aria-label="Step forward"
        aria-disabled={isAtEnd}
        onClick={() => step(1)}
      >
        Next
        <span class="count">
          {at} / {length}
        </span>
        <Icon name="forward" />
      </button>
    </>
  );
}

/** A solution's length, and the controls that are less often needed. */
export function Result({ children }: { children?: ComponentChildren }): JSX.Element | null {
  if (!course.value) return null;
  const { solution, moves } = course.value;
  const rotations = moves.length - solution.length;
  return (
    <section>
      <div class="heading">
        <h2 class="result">
          {moves.length ? counted(solution.length, "move") : "No moves are needed"}
          {rotations > 0 && <small> and {counted(rotations, "rotation")}</small>}
          {solution.optimal && moves.length > 0 && <small class="proof"> proved shortest</small>}
        </h2>
        {children}
      </div>
      <div class="seeker">
        <IconButton icon="first" label="To the start" onClick={() => seek(0)} />
        <input
          type="range"
          aria-label="Moves made"
          max={moves.length}
          value={played.value}
          onInput={(event) => seek(event.currentTarget.valueAsNumber, "slider")}
        />
        <IconButton icon="last" label="To the end" onClick={() => seek(moves.length)} />
        <select
          aria-label="Speed"
          value={speed.value}
          onChange={(event) => (speed.value = Number(event.currentTarget.value))}
        >
          {SPEEDS.map((factor) => (
            <option key={factor} value={factor}>
              {factor}×
            </option>
          ))}
        </select>
      </div>
    </section>
  );
}
