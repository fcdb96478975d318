import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { SolveEvent } from "twistle";

import { view } from "../scene";
import { type Search, search, stop } from "../search";
import { sentence } from "../words";

const mine = (): Search | undefined =>
  search.value?.view === view.value ? search.value : undefined;

function describe(event?: SolveEvent): string {
  if (event?.kind === "table") return `Building a table of ${Math.ceil(event.bytes / 2 ** 20)} MiB`;
  if (event?.kind !== "search" || event.lowerBound < 2) return "Searching";
  return `Trying ${event.lowerBound} moves; fewer will not do`;
}

function Seconds({ since }: { since: number }): JSX.Element {
  const now = useSignal(performance.now());
  useEffect(() => {
    const timer = setInterval(() => (now.value = performance.now()), 500);
    return () => clearInterval(timer);
  }, []);
  return <span class="count">{Math.floor((now.value - since) / 1000)} s</span>;
}

/** How far this view's search has got, or why it has ended with no solution. */
export function Progress(): JSX.Element {
  const [present, box] = [mine(), useRef<HTMLDivElement>(null)];
  useLayoutEffect(() => box.current?.scrollIntoView({ block: "nearest" }), [present?.stage]);
  if (!present) return <></>;
  if (present.stage === "ended") {
    return (
      <div ref={box} class="verdict" role="alert">
        {sentence(present.message)}
      </div>
    );
  }
  const { event, since } = present;
  return (
    <div ref={box} class="progress">
      <span>{describe(event)}</span>
      <Seconds since={since} />
      <progress aria-label="Progress" value={event && "fraction" in event ? event.fraction : 0} />
    </div>
  );
}

interface Props {
  label: string;
  onStart: () => void;
  isIdle?: boolean;
}

/** The button that starts and stops this view's search. */
export function SearchButton({ label, onStart, isIdle }: Props): JSX.Element {
  const isRunning = mine()?.stage === "running";
  return (
    <button
      class={isRunning ? "wide" : "wide primary"}
      disabled={isIdle}
      onClick={isRunning ? stop : onStart}
    >
      {isRunning ? "Stop" : label}
    </button>
  );
}
