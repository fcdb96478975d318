import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect } from "preact/hooks";

import { position } from "../position";
import { textOf } from "../puzzles";
import { sentence } from "../words";
import { assistant } from "../workers/solvers";

/** The library's picture of the puzzle. The code that draws it is not in the first download. */
export function Picture(): JSX.Element {
  const drawn = useSignal<{ svg: string; state: string } | Error | undefined>(undefined);
  const [puzzle, state] = [position.value.state.puzzle.name, textOf(position.value.state)];
  useEffect(() => {
    assistant.ask("draw", { puzzle, state }).then(
      (svg) => (drawn.value = { svg, state }),
      (error: Error) => (drawn.value = error),
    );
  }, [puzzle, state]);
  if (drawn.value instanceof Error) return <p class="hint">{sentence(drawn.value.message)}</p>;
  return (
    <div
      id="model"
      class="flat"
      data-stickers={drawn.value?.state}
      // The library escapes all the text that it writes into a picture.
      dangerouslySetInnerHTML={{ __html: drawn.value?.svg ?? "" }}
    />
  );
}
