import type { JSX } from "preact";

import {
  algorithms,
  chooseSet,
  chosen,
  drill,
  failure,
  isBusy,
  names,
  nextCase,
  reveal,
  set,
  SETS,
  show,
} from "../training";
import { Sheet } from "../widgets/Sheet";
import { counted, sentence } from "../words";
import type { Drill } from "../workers/trainer";

function Choices(): JSX.Element {
  return (
    <div class="pair">
      <select
        aria-label="Set"
        value={set.value}
        onChange={(event) => chooseSet(event.currentTarget.value)}
      >
        {Object.entries(SETS).map(([name, title]) => (
          <option key={name} value={name}>
            {title}
          </option>
        ))}
      </select>
      <select
        aria-label="Case"
        value={chosen.value}
        disabled={!names.value.length}
        onChange={(event) => (chosen.value = event.currentTarget.value)}
      >
        <option value="">Any case</option>
        {names.value.map((name) => (
          <option key={name}>{name}</option>
        ))}
      </select>
    </div>
  );
}

function Answer({ present }: { present: Drill }): JSX.Element {
  if (!algorithms.value) {
    return (
      <button class="wide" disabled={isBusy.value} onClick={() => void reveal(present)}>
        {isBusy.value ? "Searching…" : "Show algorithms"}
      </button>
    );
  }
  return (
    <section>
      <h2>
        Case {present.name} <small>the easiest for the hands first</small>
      </h2>
      <ul class="cycles" aria-label="Algorithms">
        {algorithms.value.map(({ moves, length, commutator }) => (
          <li key={moves}>
            <button onClick={() => show(present, moves)}>
              <span>
                {commutator ?? moves}
                <small>{counted(length, "move")}</small>
              </span>
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}

export function Train(): JSX.Element {
  const present = drill.value;
  const controls = (
    <button class="wide primary" onClick={() => void nextCase()}>
      {isBusy.value && !present ? "Loading…" : "Scramble a case"}
    </button>
  );
  return (
    <Sheet controls={controls}>
      <Choices />
      {failure.value && (
        <p class="verdict bad" role="alert">
          {sentence(failure.value)}
        </p>
      )}
      {present ? (
        <>
          <section>
            <h2>Scramble</h2>
            <output aria-label="Scramble">{present.scramble}</output>
          </section>
          <Answer present={present} />
        </>
      ) : (
        <p class="hint">
          Pick a set, do the scramble on a solved cube, and solve the case. Then compare your
          algorithm with the shortest ones.
        </p>
      )}
    </Sheet>
  );
}
