import type { JSX } from "preact";
import { TwistleError } from "twistle";

import { cycleColor } from "../colors";
import {
  chosenCycle,
  cycles,
  explanation,
  isRepeating,
  period,
  repeatUntilSolved,
  sense,
  stopRepeating,
} from "../order";
import { flat, model, position } from "../position";
import { edit, scene } from "../scene";
import { Field } from "../widgets/Field";
import { FileItems } from "../widgets/FileItems";
import { Sheet } from "../widgets/Sheet";
import { counted, sentence } from "../words";

const EXAMPLES = ["R U", "R U R' U'", "[R U R', L]"];
/** No sequence of face turns has a greater order on the 3x3x3. */
const LONGEST_ORDER = "R U2 D' B D'";
const SENSES = {
  colors: "the repeats until the colors are back",
  pieces: "the repeats until every piece is back, even those that look alike",
};

function Repeats(): JSX.Element {
  const [{ repeat }, total, { start }] = [scene.value, period.value, position.value];
  const [goal, arrival] = start.isSolved ? ["solved", "Solved"] : ["back", "Back"];
  return (
    <>
      <button
        class={isRepeating.value ? "wide" : "wide primary"}
        disabled={total === 1 || total >= 1e15}
        onClick={isRepeating.value ? stopRepeating : repeatUntilSolved}
      >
        {isRepeating.value ? "Stop" : `Repeat until ${goal}`}
      </button>
      {repeat !== 1 && (
        <div class="progress">
          <span>
            {repeat === total && !isRepeating.value
              ? `${arrival} after ${counted(total, "repeat")}`
              : `Repeat ${repeat.toLocaleString("en")} of ${total.toLocaleString("en")}`}
          </span>
          <progress aria-label="Repeats" value={repeat} max={total} />
        </div>
      )}
    </>
  );
}

function Cycles({ summary }: { summary?: string }): JSX.Element {
  return (
    <section>
      <h2>
        Cycles <small>choose one to see it alone</small>
      </h2>
      <ul class="cycles" aria-label="Cycles">
        {cycles.value.map(({ text, pieces }, index) => (
          <li key={index}>
            <button
              aria-pressed={chosenCycle.value === index}
              onClick={() => (chosenCycle.value = chosenCycle.value === index ? undefined : index)}
            >
              <b style={{ background: cycleColor(index) }}>{index + 1}</b>
              <span>
                {text.replace(/ (?=repeats?$)/, "\u00a0")}
                <small>{pieces.join(" → ")}</small>
              </span>
            </button>
          </li>
        ))}
      </ul>
      <p class="hint">{summary}</p>
    </section>
  );
}

function Order(): JSX.Element {
  const found = explanation.value;
  if (found instanceof TwistleError) return <p class="verdict">{sentence(found.message)}</p>;
  return (
    <>
      <div class="order">
        <output aria-label="Order">{found.order.toLocaleString("en")}</output>
        <p>
          <b>Order</b>
          {SENSES[sense.value]}
        </p>
      </div>
      <Repeats />
      {cycles.value.length > 0 && <Cycles summary={found.text.split("\n").at(-1)} />}
    </>
  );
}

export function Moves(): JSX.Element {
  const [{ moves }, { error }] = [scene.value, position.value];
  return (
    <Sheet>
      <Field
        label="Type or paste moves"
        text={moves}
        error={error}
        onInput={(moves) => edit({ moves, repeat: 1 }, "typing")}
      />
      <FileItems />
      {position.value.state.notes.some(({ code }) => code === "all-lowercase") && (
        <p class="verdict">Lower-case letters turn two layers. For face turns, use capitals.</p>
      )}
      {!moves.trim() && !flat.value && (
        <section>
          <p class="hint">
            Any sequence brings the puzzle back if you repeat it often enough. That number is its
            order. Try one:
          </p>
          <div class="chips">
            {[...EXAMPLES, ...(model.value.size ? [LONGEST_ORDER] : [])].map((moves) => (
              <button key={moves} onClick={() => edit({ moves, repeat: 1 })}>
                {moves}
              </button>
            ))}
          </div>
        </section>
      )}
      {moves.trim() && !error && <Order />}
    </Sheet>
  );
}
