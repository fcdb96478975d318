import type { JSX } from "preact";
import { TwistleError } from "twistle";

import { attempt } from "../attempt";
import { startFrom } from "../commands";
import { fault } from "../painting";
import { position, puzzle } from "../position";
import { edit, replace, scene } from "../scene";
import { Sheet } from "../widgets/Sheet";
import { sentence } from "../words";
import type { Kind } from "./kinds";

type Groups = [label: string, words: string[]][];

const parse = (text: string): Groups =>
  [...text.matchAll(/(\w) =([^=]*?)(?= \w =|$)/g)].map(([, label = "", words = ""]) => [
    label,
    words.split(" ").filter(Boolean),
  ]);

function enter(groups: Groups): void {
  const paint = groups.map(([label, words]) => `${label} = ${words.join(" ")}`).join("  ");
  const state = attempt(() => puzzle.value.state(paint, { format: "stickers" }));
  if (state instanceof TwistleError) edit({ paint });
  else startFrom(state);
}

/** Takes a flat puzzle's state as a choice for each word of its `stickers` format. */
export function Entry({ kind }: { kind: Kind }): JSX.Element {
  const typed = parse(scene.value.paint).filter(([label]) => label in kind.groups);
  const groups = typed.length ? typed : parse(position.value.state.write("stickers").text);
  const solved = parse(puzzle.value.solved.write("stickers").text);
  const pieces = solved.flatMap(([label, words]) => (kind.groups[label]?.choices ? [] : words));
  const controls = (
    <button
      class="wide primary"
      disabled={!!fault.value}
      onClick={() => replace({ view: "solve" })}
    >
      Solve this puzzle
    </button>
  );
  return (
    <Sheet controls={controls}>
      <p class="hint">{kind.reading}</p>
      {groups.map(([label, words], group) => {
        const { title, choices = ["", ...pieces], slots, columns } = kind.groups[label]!;
        const row = Array.from({ length: slots }, (_, slot) => words[slot] ?? "");
        return (
          <section key={label}>
            <h2>{title}</h2>
            <div class="choices" style={{ "--columns": columns }}>
              {row.map((word, slot) => (
                <select
                  key={slot}
                  aria-label={`${title} ${slot + 1}`}
                  value={word}
                  onChange={({ currentTarget: { value } }) =>
                    enter(groups.with(group, [label, row.with(slot, value).filter(Boolean)]))
                  }
                >
                  {choices.map((choice) => (
                    <option key={choice} value={choice}>
                      {choice || "no more pieces"}
                    </option>
                  ))}
                </select>
              ))}
            </div>
          </section>
        );
      })}
      {fault.value && <p class="verdict bad">{sentence(fault.value.message)}</p>}
    </Sheet>
  );
}
