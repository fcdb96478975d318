import type { JSX } from "preact";

import { BLANK, COLORS } from "../colors";
import { tally } from "../diagnosis";
import { brush, chosenColor, palette, replaceColor } from "../painting";
import { model } from "../position";
import { swatch } from "./Face";
import { IconButton } from "./Icon";

export function Palette(): JSX.Element {
  const { each } = model.value;
  return (
    <div class="palette" role="group" aria-label="Colors">
      {palette.value.map((color) => (
        <button
          key={color.name}
          style={swatch(color)}
          aria-label={color.name}
          aria-pressed={brush.value === color.name}
          onClick={() => (chosenColor.value = color.name)}
        >
          <b>{color.letter}</b>
          <small>
            {tally(color.name)}/{each}
          </small>
        </button>
      ))}
      <IconButton
        icon="eraser"
        label="Eraser"
        isPressed={brush.value === BLANK.name}
        onClick={() => (chosenColor.value = BLANK.name)}
      />
    </div>
  );
}

/** Lets each of the palette's colors give way to one that it lacks. */
export function OtherColors(): JSX.Element {
  const spare = COLORS.filter((color) => !palette.value.includes(color));
  return (
    <details>
      <summary>My puzzle has other colors</summary>
      <p class="hint">The colors may lie in any order. Change only those that your puzzle lacks.</p>
      <div class="choices">
        {palette.value.map((color) => (
          <select
            key={color.name}
            aria-label={`In place of ${color.name}`}
            value={color.name}
            onChange={(event) => replaceColor(color.name, event.currentTarget.value)}
          >
            {[color, ...spare].map(({ name }) => (
              <option key={name}>{name}</option>
            ))}
          </select>
        ))}
      </div>
    </details>
  );
}
