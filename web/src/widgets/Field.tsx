import type { JSX } from "preact";
import { useId } from "preact/hooks";
import type { TwistleError } from "twistle";

import { sentence } from "../words";

interface Props {
  label: string;
  text: string;
  error?: TwistleError;
  onInput: (text: string) => void;
}

/** A text field that underlines a mistake. A copy of the text behind it bears the line. */
export function Field({ label, text, error, onInput }: Props): JSX.Element {
  const id = useId();
  const { start, end } = error?.span ?? { start: 0, end: 0 };
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <div class="layers">
        <div aria-hidden="true">
          {text.slice(0, start)}
          {error?.span && <mark>{text.slice(start, end) || " "}</mark>}
          {`${text.slice(end)}\n`}
        </div>
        <textarea
          id={id}
          rows={1}
          value={text}
          spellcheck={false}
          autocapitalize="characters"
          autocomplete="off"
          autocorrect="off"
          aria-invalid={error !== undefined}
          aria-describedby={`${id}-error`}
          onInput={(event) => onInput(event.currentTarget.value)}
        />
      </div>
      <p id={`${id}-error`} class="error" aria-live="polite">
        {error && sentence(error.message)}
      </p>
    </div>
  );
}
