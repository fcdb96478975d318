import type { JSX } from "preact";

import { place, pose, route } from "../entry";
import { course, hasStrayed, played } from "../guide";
import { holding, inWords } from "../instructions";
import { coloringOf, isUnfinished } from "../painting";
import { flat, model, position } from "../position";
import { view } from "../scene";
import { stageEndingAt } from "../stages";

interface Lines {
  small: string;
  large?: string;
  move?: string;
}

function solving(): Lines | undefined {
  if (!course.value || isUnfinished.value) return undefined;
  if (hasStrayed.value) {
    return { small: "Step forward to return to it", large: "The model has left the solution" };
  }
  const move = course.value.moves[played.value];
  if (!move) return { small: "That was the last move", large: "Your puzzle is solved" };
  if (flat.value) return { small: flat.value.holding, large: flat.value.inWords(move), move };
  const { colors } = coloringOf(position.value.state);
  const done = stageEndingAt(played.value);
  const small = done
    ? `Done: ${done.name}. Compare with your puzzle`
    : holding(model.value, colors);
  return { small, large: inWords(model.value, colors, move), move };
}

function entering(): Lines {
  if (flat.value) return { small: "The picture shows the last entry that was a real puzzle." };
  if (!pose.value) return { small: "Compare the model with your puzzle. Drag it to look around." };
  const { name, advice } = pose.value;
  const count = `${name.startsWith("Face") ? "" : `, ${place.value + 1}`} of ${route.value.length}`;
  return { small: advice, large: name + count };
}

/** The words under the 3D model. They always take the same room, so that nothing else moves. */
export function Caption(): JSX.Element {
  const lines = view.value === "paint" ? entering() : view.value === "solve" && solving();
  const usual = {
    small: flat.value ? "" : "Drag a layer to turn it, or the background to look around.",
  };
  const { small, large, move }: Lines = lines || usual;
  return (
    <div class="caption" role="status" aria-label="Instruction">
      {large && (
        <p>
          <b>{large}</b> {move && <code>{move}</code>}
        </p>
      )}
      <small>{small}</small>
    </div>
  );
}
