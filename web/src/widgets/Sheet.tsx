import type { ComponentChildren, JSX } from "preact";
import { TwistleError } from "twistle";

import { board, position, start, target } from "../position";
import { isAsLinked, linkFaults, view } from "../scene";

function LinkFaults(): JSX.Element | null {
  const faults = [...linkFaults.value];
  if (start.value instanceof TwistleError) {
    faults.push(`The link's state is refused, so a solved one stands in: ${start.value.message}.`);
  }
  const mistake = position.value.error ?? board.value.error ?? target.value;
  if (isAsLinked.value && mistake instanceof TwistleError) {
    faults.push(`The link is shown only up to a mistake in it: ${mistake.message}.`);
  }
  return faults.length ? (
    <p class="verdict bad" role="alert">
      {faults.join(" ")}
    </p>
  ) : null;
}

interface Props {
  children: ComponentChildren;
  /** They stay in one place, whatever the panel above them does. */
  controls?: ComponentChildren;
  class?: string;
}

/** A view's panel, which scrolls, and its main controls. */
export function Sheet({ children, controls, class: kind = "" }: Props): JSX.Element {
  return (
    <div class="sheet" role="tabpanel" aria-labelledby={`tab-${view.value}`}>
      <div class={`panel ${kind}`}>
        <LinkFaults />
        {children}
      </div>
      {controls && <div class="controls">{controls}</div>}
    </div>
  );
}
