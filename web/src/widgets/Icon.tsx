import type { JSX } from "preact";

const OUTLINES = {
  undo: "M9 14 4 9l5-5M4 9h10a6 6 0 0 1 0 12h-3",
  redo: "m15 14 5-5-5-5M20 9H10a6 6 0 0 0 0 12h3",
  eye: "M2 12s4-7 10-7 10 7 10 7-4 7-10 7S2 12 2 12Zm7 0a3 3 0 1 0 6 0 3 3 0 1 0-6 0",
  link: "M9 7H7a5 5 0 0 0 0 10h2M15 7h2a5 5 0 0 1 0 10h-2M8 12h8",
  moon: "M20 14.5A8.5 8.5 0 1 1 9.5 4 7 7 0 0 0 20 14.5Z",
  letters:
    "M6 3h12a3 3 0 0 1 3 3v12a3 3 0 0 1-3 3H6a3 3 0 0 1-3-3V6a3 3 0 0 1 3-3Zm2 14 4-10 4 10m-6.5-3h5",
  shuffle: "M3 7h3c6 0 6 10 12 10h3m-3-3 3 3-3 3M3 17h3c6 0 6-10 12-10h3m-3-3 3 3-3 3",
  reset: "M4 4v5h5M4.5 9A8 8 0 1 1 4.3 14",
  play: "M8 5v14l11-7Z",
  pause: "M8 5v14M16 5v14",
  back: "m15 6-6 6 6 6",
  forward: "m9 6 6 6-6 6",
  camera: "M4 8h3l2-3h6l2 3h3v11H4Zm5 5a3 3 0 1 0 6 0 3 3 0 1 0-6 0",
  brush: "m20 4-9 9M4 20c4 0 7-1 7-4a3 3 0 0 0-6 0c0 2 0 3-1 4Z",
  eraser: "M20 20H8l-4-4L15 5l6 6-9 9M9 11l6 6",
  first: "m18 6-6 6 6 6M7 6v12",
  last: "m6 6 6 6-6 6M17 6v12",
};

export type IconName = keyof typeof OUTLINES;

export function Icon({ name }: { name: IconName }): JSX.Element {
  return (
    <svg class={`icon ${name}`} viewBox="0 0 24 24" aria-hidden="true">
      <path d={OUTLINES[name]} />
    </svg>
  );
}

interface Props {
  icon: IconName;
  label: string;
  onClick: () => void;
  /** It stays in reach of the keyboard, so that the focus is not lost at the end of a list. */
  isIdle?: boolean;
  isPressed?: boolean;
}

export function IconButton({ icon, label, onClick, ...mode }: Props): JSX.Element {
  return (
    <button
      class="round"
      aria-label={label}
      title={label}
      aria-pressed={mode.isPressed}
      aria-disabled={mode.isIdle}
      onClick={onClick}
    >
      <Icon name={icon} />
    </button>
  );
}
