import type { JSX } from "preact";

interface Props {
  label: string;
  moves: string[];
  /** How many moves come before these. */
  offset?: number;
  /** How many moves have been made in all. */
  made: number;
  /** Is told the number of moves that lead to the chosen position. */
  onChoose: (count: number) => void;
  /** Whether a move stands for the position before it, as in a solution, or that after it. */
  marksNext?: boolean;
}

/** Moves in a row, each of which leads to its position. */
export function Chips(props: Props): JSX.Element {
  const { label, moves, offset = 0, made, onChoose, marksNext } = props;
  return (
    <ol class="chips" aria-label={label}>
      {moves.map((move, index) => {
        const count = offset + index + (marksNext ? 0 : 1);
        return (
          <li key={count}>
            <button
              class={offset + index < made ? "made" : undefined}
              aria-current={count === made ? "step" : undefined}
              onClick={() => onChoose(count)}
            >
              {move}
            </button>
          </li>
        );
      })}
    </ol>
  );
}
