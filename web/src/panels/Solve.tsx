import { signal } from "@preact/signals";
import type { JSX } from "preact";
import { type Method, methods } from "twistle";

import { diagnose } from "../diagnosis";
import { course, setGuide } from "../guide";
import { blanks, fault, isUnfinished } from "../painting";
import { flat, model, position, sequel } from "../position";
import { textOf, titleOf } from "../puzzles";
import { edit, replace } from "../scene";
import { solve } from "../search";
import { Player, Result } from "../widgets/Player";
import { Progress, SearchButton } from "../widgets/Search";
import { Sheet } from "../widgets/Sheet";
import { Steps } from "../widgets/Steps";
import { counted } from "../words";

/** The methods that come first, in plainer words than the library's. */
const PROMISES: Partial<Record<Method, string>> = {
  fast: "20 moves or fewer, at once",
  beginner: "Layer by layer, explained",
  optimal: "Fewest moves, in minutes",
};
/** A puzzle with no more stickers than this gets its fewest moves in a moment. */
const FEW_STICKERS = 36;

const chosen = signal<Method>("fast");

function methodFor(): Method | undefined {
  if (flat.value) return undefined;
  const { puzzle, solid } = model.value;
  if (puzzle.name === "3x3x3") return chosen.value;
  return solid.stickers.length <= FEW_STICKERS ? "optimal" : "fast";
}

function Methods(): JSX.Element | null {
  if (flat.value) return null;
  if (model.value.puzzle.name !== "3x3x3") {
    const promise =
      methodFor() === "optimal"
        ? "This puzzle is solved in the fewest moves."
        : "This puzzle gets a short solution. Finding it may take a minute.";
    return <p class="hint">{promise}</p>;
  }
  const order = [...Object.keys(PROMISES), ...methods().map(({ name }) => name)];
  const all = methods().sort((a, b) => order.indexOf(a.name) - order.indexOf(b.name));
  return (
    <div class="methods" role="radiogroup" aria-label="Method">
      {all.map(({ name, summary }) => (
        <label key={name}>
          <input
            type="radio"
            name="method"
            class="unseen"
            checked={chosen.value === name}
            onChange={() => (chosen.value = name)}
          />
          <b>{/^(cfop|zz|fmc)$/.test(name) ? name.toUpperCase() : titleOf(name)}</b>
          <small>{PROMISES[name] ?? summary}</small>
        </label>
      ))}
    </div>
  );
}

function start(): void {
  const { state } = position.value;
  void solve({ puzzle: state.puzzle.name, method: methodFor(), state: textOf(state) }, sequel());
}

function Unfinished(): JSX.Element {
  const controls = (
    <button class="wide primary" onClick={() => replace({ view: "paint" })}>
      Back to the colors
    </button>
  );
  return (
    <Sheet controls={controls}>
      <p class="verdict bad">
        {fault.value
          ? diagnose(fault.value)
          : `Your puzzle lacks ${counted(blanks.value, "color")}.`}
      </p>
      <button onClick={() => edit({ paint: "" })}>Discard these colors</button>
    </Sheet>
  );
}

export function Solve(): JSX.Element {
  if (isUnfinished.value) return <Unfinished />;
  if (course.value) {
    return (
      <Sheet key="solution" controls={<Player />}>
        <Result>
          <button onClick={() => setGuide(undefined)}>Solve anew</button>
        </Result>
        <Steps />
      </Sheet>
    );
  }
  return (
    <Sheet key="search" controls={<SearchButton label="Find a solution" onStart={start} />}>
      {position.value.error && (
        <p class="verdict bad">The typed moves have a mistake. This is the puzzle up to there.</p>
      )}
      <Progress />
      <Methods />
    </Sheet>
  );
}
