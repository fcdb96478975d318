/** The service worker, which keeps the page for use without a connection, and its installation. */

import { signal } from "@preact/signals";

import { isInstalled } from "./address";

/** The page's own work comes before that of keeping it. */
const DELAY = 1500;

export type Keeping = "unknown" | "part" | "fetching" | "all" | "failed";
/** How much of the site is kept. The parts that load on use are otherwise kept once they are used. */
export const keeping = signal<Keeping>("unknown");
/** Opens the browser's own dialog, where it has offered one. */
export const install = signal<(() => void) | undefined>(undefined);

async function tell(wish: "ask" | "keep"): Promise<void> {
  (await navigator.serviceWorker.ready).active?.postMessage(wish);
}

export function keepAll(): void {
  keeping.value = "fetching";
  void tell("keep");
}

function register(): void {
  const { serviceWorker } = navigator;
  serviceWorker.onmessage = ({ data }: MessageEvent<Keeping>) => (keeping.value = data);
  serviceWorker.register("service-worker.js").then(
    () => tell(isInstalled() ? "keep" : "ask"),
    // A browser may deny it, and the page then needs its connection.
    () => undefined,
  );
}

if (import.meta.env.PROD && "serviceWorker" in navigator) {
  setTimeout(register, DELAY);
  addEventListener("appinstalled", keepAll);
  addEventListener("beforeinstallprompt", (event) => {
    install.value = () => {
      install.value = undefined;
      void (event as Event & { prompt(): Promise<unknown> }).prompt();
    };
  });
}
