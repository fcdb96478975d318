/** The address bar and the browser's history, which mirror the scene. */

import { recall, remember } from "./storage";

/** Browsers refuse a page that rewrites its address many times a second. */
const INTERVAL = 350;
const [UNWRITTEN, LAST] = ["twistle-unwritten-link", "twistle-last-link"];

/** What the page keeps with an entry of the history. */
interface Entry {
  /** Tells apart the links that were opened in this tab. */
  visit: number;
}

const visitOf = (entry: unknown): number | undefined => (entry as Entry | null)?.visit;
let visit = visitOf(history.state) ?? Math.random();
let waiting: string | undefined;
let timer: number | undefined;

export const isInstalled = (): boolean => matchMedia("(display-mode: standalone)").matches;

export function addressOf(fragment: string): string {
  const url = new URL(location.href);
  url.hash = fragment;
  return url.href;
}

/** Returns the link to open: that of the address, unless a change had yet to get there. */
export function firstLink(): string {
  const unwritten = recall<{ from: string; to: string }>("sessionStorage", UNWRITTEN);
  // An entry that is rewritten during a reload may lose its state.
  const [load] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const isSameVisit = visitOf(history.state) !== undefined || load?.type === "reload";
  if (unwritten?.from === location.hash && isSameVisit) return unwritten.to;
  history.replaceState({ visit }, "");
  // A phone may end an app at any time, and starts it again with a bare address.
  return location.hash || (isInstalled() ? (recall<string>("localStorage", LAST) ?? "") : "");
}

function dropWaiting(): void {
  waiting = undefined;
  remember("sessionStorage", UNWRITTEN, undefined);
}

/** Puts a link in the address at once, or if one has just been put there, in a moment. */
export function showLink(fragment: string): void {
  remember("localStorage", LAST, fragment);
  if (timer !== undefined) {
    waiting = fragment;
    return remember("sessionStorage", UNWRITTEN, { from: location.hash, to: fragment });
  }
  dropWaiting();
  write(fragment);
}

function write(fragment: string): void {
  waiting = undefined;
  history.replaceState({ visit }, "", addressOf(fragment));
  timer = window.setTimeout(() => {
    timer = undefined;
    // The stored link stays, since a reload that has begun still opens the address from before.
    if (waiting !== undefined) write(waiting);
  }, INTERVAL);
}

/** Puts a link in the address as a new entry, so that Back returns to the one before. */
export function pushLink(fragment: string): void {
  remember("localStorage", LAST, fragment);
  dropWaiting();
  history.pushState({ visit }, "", addressOf(fragment));
}

/** Tells of each move through the history, and whether that leads to another opened link. */
export function onNavigation(listener: (hash: string, isOtherLink: boolean) => void): void {
  addEventListener("popstate", ({ state }) => {
    const isOtherLink = visitOf(state) !== visit;
    visit = visitOf(state) ?? Math.random();
    dropWaiting();
    history.replaceState({ visit }, "");
    listener(location.hash, isOtherLink);
  });
}
