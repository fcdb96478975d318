import { useSignal } from "@preact/signals";
import type { JSX } from "preact";

import { startPainting } from "../entry";
import { canTurn, flat, model, position, turn } from "../position";
import type { Model } from "../puzzles";
import { camera } from "../scanner/camera";
import { edit, replace, scene } from "../scene";
import { History } from "../widgets/History";
import { Icon } from "../widgets/Icon";
import { Offline } from "../widgets/Offline";
import { Sheet } from "../widgets/Sheet";

const FACES = ["U", "D", "L", "R", "F", "B"];

function kindsOfMove({ solid, size }: Model): Record<string, string[]> {
  if (!size) return { Faces: solid.turns.map(({ name }) => name) };
  return {
    Faces: FACES,
    ...(size > 2 && { Wide: FACES.map((face) => `${face}w`) }),
    ...(size > 3 && { Inner: FACES.map((face) => `2${face}`) }),
    Other: [...(size > 2 ? ["M", "E", "S"] : []), "x", "y", "z"],
  };
}

function powersOf(name: string): string[] {
  const hasDouble = Math.abs(model.value.solid.turn(name).degrees) < 120;
  return [name, `${name}'`, ...(hasDouble ? [`${name}2`] : [])];
}

function scanNow(): void {
  camera.value = "starting";
  replace({ view: "scan" });
}

function Pad(): JSX.Element {
  const kind = useSignal("Faces");
  const kinds = flat.value ? {} : kindsOfMove(model.value);
  const [names, chosen] = [Object.keys(kinds), kind.value in kinds ? kind.value : "Faces"];
  const columns = flat.value?.pad ?? kinds[chosen]?.map(powersOf);
  return (
    <section>
      <div class="heading">
        <h2>Turn</h2>
        <div class="segments" role="group" aria-label="Kind of move" hidden={names.length < 2}>
          {names.map((name) => (
            <button key={name} aria-pressed={name === chosen} onClick={() => (kind.value = name)}>
              {name}
            </button>
          ))}
        </div>
      </div>
      <div class={flat.value ? "pad roomy" : "pad"} role="group" aria-label="Turns">
        {columns?.map((moves) => (
          <div key={moves[0]}>
            {moves.map((move) => (
              <button key={move} aria-disabled={!canTurn(move)} onClick={() => turn(move)}>
                {move}
              </button>
            ))}
          </div>
        ))}
      </div>
    </section>
  );
}

function Keys(): JSX.Element {
  return (
    <section class="keys">
      <h2>Keyboard</h2>
      <dl>
        <dt>
          {FACES.map((face) => (
            <kbd key={face}>{face}</kbd>
          ))}
        </dt>
        <dd>Turn a face; also M E S X Y Z</dd>
        <dt>
          <kbd>Shift</kbd>
        </dt>
        <dd>Turn the other way</dd>
        <dt>
          <kbd>2</kbd> then <kbd>R</kbd>
        </dt>
        <dd>Turn an inner layer</dd>
        <dt>
          <kbd>Ctrl</kbd>
          <kbd>Z</kbd>
        </dt>
        <dd>Undo; with Shift, redo</dd>
        <dt>
          <kbd>←</kbd>
          <kbd>↑</kbd>
          <kbd>↓</kbd>
          <kbd>→</kbd>
        </dt>
        <dd>On the model, look around</dd>
      </dl>
    </section>
  );
}

export function Play(): JSX.Element {
  const controls = (
    <button class="wide primary" onClick={() => replace({ view: "solve" })}>
      Solve this puzzle
    </button>
  );
  return (
    <Sheet controls={controls}>
      <section>
        <h2>Is yours scrambled?</h2>
        <div class="pair">
          {!flat.value && model.value.size && (
            <button onClick={scanNow}>
              <Icon name="camera" />
              Scan it
            </button>
          )}
          <button onClick={startPainting}>
            <Icon name="brush" />
            Paint it
          </button>
        </div>
      </section>
      <Pad />
      <History
        position={position.value}
        repeat={scene.value.repeat}
        onReturn={(moves) => edit({ moves, repeat: 1 })}
      />
      {!flat.value && <Keys />}
      <Offline />
    </Sheet>
  );
}
