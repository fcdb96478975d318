import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { SolveEvent } from "twistle";

import { job, stop } from "../playback";
import { view } from "../scene";
import { sentence } from "../words";
import { Player } from "./Player";

function describe(event?: SolveEvent): string {
  if (event?.kind === "table") return `Building a table of ${Math.ceil(event.bytes / 2 ** 20)} MiB`;
  if (event?.kind !== "search" || event.lowerBound < 2) return "Searching";
  return `Trying ${event.lowerBound} moves; fewer will not do`;
}

interface Props {
  label: string;
  onStart: () => void;
  isIdle?: boolean;
}

/** The button that starts and stops this view's search, then its progress or its solution. */
export function Search({ label, onStart, isIdle }: Props): JSX.Element {
  const mine = job.value?.view === view.value ? job.value : undefined;
  const isSearching = mine?.stage === "searching";
  const button = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    // On a small screen the answer would otherwise arrive out of sight.
    if (mine) button.current?.scrollIntoView({ block: "start" });
  }, [mine?.stage]);
  return (
    <>
      <button
        ref={button}
        class={mine && mine.stage !== "ended" ? "wide" : "wide primary"}
        disabled={isIdle}
        onClick={isSearching ? stop : onStart}
      >
        {isSearching ? "Stop" : label}
      </button>
      {isSearching && (
        <div class="progress">
          <span>{describe(mine.event)}</span>
          <span class="count">{Math.floor((performance.now() - mine.since) / 1000)} s</span>
          <progress
            aria-label="Progress"
            value={mine.event && "fraction" in mine.event ? mine.event.fraction : 0}
          />
        </div>
      )}
      <p class={mine?.stage === "ended" ? "verdict" : "unseen"} aria-live="polite">
        {mine?.stage === "ended" && sentence(mine.message)}
        {mine?.stage === "solved" && `Found a solution of length ${mine.playback.solution.length}.`}
      </p>
      {mine?.stage === "solved" && <Player playback={mine.playback} />}
    </>
  );
}
