import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";

import { choosePuzzle } from "./commands";
import { onKey } from "./keys";
import { type View, VIEWS } from "./link";
import { Moves } from "./panels/Moves";
import { Paint } from "./panels/Paint";
import { Play } from "./panels/Play";
import { Scan } from "./panels/Scan";
import { Solve } from "./panels/Solve";
import { Squares } from "./panels/Squares";
import { Train } from "./panels/Train";
import { puzzle } from "./position";
import { MAGIC_SQUARES, shownNames, titleOf } from "./puzzles";
import { address, replace, view } from "./scene";
import { hasLetters, isDark, toggleLetters, toggleTheme } from "./settings";
import { BoardShowcase, ModelShowcase } from "./Showcase";
import { IconButton } from "./widgets/Icon";
import { Viewfinder } from "./widgets/Viewfinder";

const PANELS: Record<View, () => JSX.Element> = {
  play: Play,
  scan: Scan,
  paint: Paint,
  solve: Solve,
  moves: Moves,
  train: Train,
  squares: Squares,
};

function Share(): JSX.Element {
  const isCopied = useSignal(false);
  async function share(): Promise<void> {
    try {
      await navigator.clipboard.writeText(address());
      isCopied.value = true;
      setTimeout(() => (isCopied.value = false), 1500);
    } catch {
      // Only secure origins have a clipboard.
      prompt("Copy this link", address());
    }
  }
  return (
    <>
      <IconButton icon="link" label="Copy link" onClick={() => void share()} />
      <p class="tag toast" aria-live="polite">
        {isCopied.value && "Link copied"}
      </p>
    </>
  );
}

function PuzzleMenu(): JSX.Element {
  return (
    <select
      aria-label="Puzzle"
      value={view.value === "squares" ? MAGIC_SQUARES : puzzle.value.name}
      onChange={(event) => choosePuzzle(event.currentTarget.value)}
    >
      {[...shownNames(), MAGIC_SQUARES].map((name) => (
        <option key={name} value={name}>
          {titleOf(name)}
        </option>
      ))}
    </select>
  );
}

function Tabs(): JSX.Element {
  function onKeyDown(event: KeyboardEvent): void {
    const step = { ArrowLeft: VIEWS.length - 1, ArrowRight: 1 }[event.key];
    if (!step) return;
    const next = VIEWS[(VIEWS.indexOf(view.value) + step) % VIEWS.length];
    replace({ view: next });
    document.getElementById(`tab-${next}`)?.focus();
  }
  return (
    <div class="tabs" role="tablist" onKeyDown={onKeyDown}>
      {VIEWS.map((name) => (
        <button
          key={name}
          id={`tab-${name}`}
          role="tab"
          aria-selected={name === view.value}
          tabIndex={name === view.value ? 0 : -1}
          onClick={() => replace({ view: name })}
        >
          {name}
        </button>
      ))}
    </div>
  );
}

export function App(): JSX.Element {
  useLayoutEffect(() => addEventListener("keydown", onKey), []);
  const Panel = PANELS[view.value];
  return (
    <>
      <header>
        <img src="icon.svg" alt="" width={28} height={28} />
        <h1>twistle</h1>
        <PuzzleMenu />
        <IconButton
          icon="letters"
          label="Letters on stickers"
          isPressed={hasLetters()}
          onClick={toggleLetters}
        />
        <IconButton icon="moon" label="Dark theme" isPressed={isDark()} onClick={toggleTheme} />
        <Share />
      </header>
      <main data-view={view.value}>
        <ModelShowcase />
        {view.value === "squares" && <BoardShowcase />}
        {view.value === "scan" && <Viewfinder />}
        <Tabs />
        <Panel />
      </main>
    </>
  );
}
