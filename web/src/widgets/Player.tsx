import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Step } from "twistle";

import { isPlaying, pause, play, type Playback, played, seek, speed } from "../playback";
import { counted, split } from "../words";
import { Chips } from "./Chips";
import { IconButton } from "./Icon";

const SPEEDS = [0.25, 0.5, 1, 2, 4];

function Controls({ length }: { length: number }): JSX.Element {
  const at = played.value;
  const [isAtStart, isAtEnd] = [at === 0, at === length];
  return (
    <div class="controls">
      <IconButton icon="first" label="To the start" isIdle={isAtStart} onClick={() => seek(0)} />
      <IconButton icon="back" label="Step back" isIdle={isAtStart} onClick={() => seek(at - 1)} />
      <IconButton
        isPrimary
        icon={isPlaying.value ? "pause" : "play"}
        label={isPlaying.value ? "Pause" : "Play the solution"}
        onClick={isPlaying.value ? pause : play}
      />
      <IconButton
        icon="forward"
        label="Step forward"
        isIdle={isAtEnd}
        onClick={() => seek(at + 1)}
      />
      <IconButton icon="last" label="To the end" isIdle={isAtEnd} onClick={() => seek(length)} />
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
      <input
        type="range"
        aria-label="Moves made"
        max={length}
        value={at}
        onInput={(event) => seek(event.currentTarget.valueAsNumber)}
      />
      <span class="count">
        {at} / {length}
      </span>
    </div>
  );
}

function Steps({ steps }: { steps: Step[] }): JSX.Element {
  const list = useRef<HTMLOListElement>(null);
  const at = played.value;
  useEffect(() => {
    list.current?.querySelector(".present")?.scrollIntoView({ block: "nearest" });
  }, [at]);
  let end = 0;
  return (
    <ol class="steps" ref={list}>
      {steps.map((step, index) => {
        const [offset, moves] = [end, split(step.moves)];
        end += moves.length;
        // The step in hand is the one that holds the last move, or else the first move.
        const isPresent = offset < Math.max(at, 1) && Math.max(at, 1) <= end;
        return (
          <li key={index} class={isPresent ? "present" : undefined}>
            {step.name !== steps[index - 1]?.name && (
              <>
                <h3>{step.name}</h3>
                <p class="hint">{step.goal}</p>
              </>
            )}
            <div class="step">
              <p>{step.description}</p>
              <Chips label={step.name} moves={moves} offset={offset} made={at} onChoose={seek} />
            </div>
          </li>
        );
      })}
    </ol>
  );
}

export function Player({ playback: { solution, moves } }: { playback: Playback }): JSX.Element {
  if (!moves.length) return <p class="verdict good">No moves are needed.</p>;
  const rotations = moves.length - solution.length;
  return (
    <>
      <div class="player">
        <h2 class="result">
          {counted(solution.length, "move")}
          {rotations > 0 && <small>and {counted(rotations, "rotation")}</small>}
          {solution.optimal && <small class="tag">proved shortest</small>}
        </h2>
        <Controls length={moves.length} />
      </div>
      {solution.steps.length ? (
        <Steps steps={solution.steps} />
      ) : (
        <Chips label="Solution" moves={moves} made={played.value} onChoose={seek} />
      )}
    </>
  );
}
