import type { JSX } from "preact";

import { install, keepAll, keeping } from "../offline";

const STATES = {
  part: "This page now opens without a connection. The scanner and most solvers are fetched when they are first used.",
  fetching: "Fetching the scanner and the solvers…",
  all: "All of twistle works without a connection.",
  failed: "The scanner and the solvers could not be fetched.",
};

export function Offline(): JSX.Element | null {
  if (keeping.value === "unknown") return null;
  return (
    <section>
      <h2>Offline</h2>
      <p class="hint" aria-live="polite">
        {STATES[keeping.value]}
      </p>
      <div class="pair">
        {keeping.value !== "all" && <button onClick={keepAll}>Fetch it all now</button>}
        {install.value && <button onClick={install.value}>Install</button>}
      </div>
    </section>
  );
}
