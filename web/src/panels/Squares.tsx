import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { TwistleError } from "twistle";

import { orElse } from "../attempt";
import { course, hasStrayed } from "../guide";
import { play } from "../playback";
import { board, boardSequel, magicSquares, target } from "../position";
import { edit, scene } from "../scene";
import { solve } from "../search";
import { Board, labelsOf } from "../widgets/Board";
import { Field } from "../widgets/Field";
import { History } from "../widgets/History";
import { Icon } from "../widgets/Icon";
import { Player, Result } from "../widgets/Player";
import { Progress, SearchButton } from "../widgets/Search";
import { Sheet } from "../widgets/Sheet";
import { Steps } from "../widgets/Steps";

const shuffle = (): void => edit({ target: magicSquares.randomState().toString() });

export function Squares(): JSX.Element {
  const chosen = useSignal<string | undefined>(undefined);
  const error = target.value instanceof TwistleError ? target.value : undefined;
  const goal = orElse(target.value, magicSquares.solved);

  function choose(square: string): void {
    const other = chosen.value;
    chosen.value = other ? undefined : square;
    if (!other || other === square) return;
    const swapped = { [square]: other, [other]: square };
    const labels = labelsOf(goal).map((label) => swapped[label] ?? label);
    edit({ target: labels.join(" ") });
  }

  function start(): void {
    const [state, target] = [board.value.state.toString(), goal.toString()];
    void solve(
      { puzzle: magicSquares.name, method: "optimal", state, target },
      boardSequel(),
      play,
    );
  }

  const isGuiding = course.value && !hasStrayed.value;
  const label = "Take the board to the target";
  const controls = isGuiding ? (
    <Player />
  ) : (
    <SearchButton label={label} onStart={start} isIdle={!!error} />
  );
  return (
    <Sheet controls={controls}>
      <section class="target">
        <div class="heading">
          <h2>
            The target to reach <small>Tap two squares to swap them</small>
          </h2>
          <button onClick={shuffle}>
            <Icon name="shuffle" />
            Random
          </button>
        </div>
        <Board label="Target" state={goal} chosen={chosen.value} onChoose={choose} />
      </section>
      <Field
        label="Or type the target's eight numbers, clockwise from the top left"
        text={scene.value.target}
        error={error}
        onInput={(target) => edit({ target }, "target")}
      />
      <Progress />
      {isGuiding && <Result />}
      {isGuiding && <Steps />}
      <History position={board.value} onReturn={(squares) => edit({ squares })} />
    </Sheet>
  );
}
