/** The present scene, the ways to change it, undo and redo, and the address that mirrors it. */

import { batch, computed, effect, signal } from "@preact/signals";

import { addressOf, firstLink, onNavigation, pushLink, showLink } from "./address";
import { readLink, type Scene, writeLink } from "./link";

const MOST_UNDOS = 1000;

const opened = readLink(firstLink());
export const scene = signal(opened.scene);
/** What was wrong with the link that was opened. */
export const linkFaults = signal(opened.faults);
/** Counts the user's changes. Each one ends a search, a playback or a run of repeats. */
export const revision = signal(0);
/** Whether the scene is still that of the link. */
export const isAsLinked = signal(true);
export const view = computed(() => scene.value.view);

const past = signal<Scene[]>([]);
const future = signal<Scene[]>([]);
export const canUndo = computed(() => past.value.length > 0);
export const canRedo = computed(() => future.value.length > 0);
let lastRun: unknown;

/** Changes the scene without a step to undo. */
export function replace(change: Partial<Scene>): void {
  scene.value = { ...scene.peek(), ...change };
}

/** Changes the scene. Successive changes of the same `run`, such as typing, are undone as one. */
export function record(change: Partial<Scene>, run?: unknown): void {
  batch(() => {
    if (run === undefined || run !== lastRun) {
      past.value = [...past.peek().slice(1 - MOST_UNDOS), scene.peek()];
    }
    future.value = [];
    lastRun = run;
    replace(change);
  });
}

/** Records a change that the user made. */
export function edit(change: Partial<Scene>, run?: unknown): void {
  batch(() => {
    revision.value++;
    linkFaults.value = [];
    isAsLinked.value = false;
    record(change, run);
  });
}

function travel(from: typeof past, to: typeof past): void {
  const [present, next] = [scene.peek(), from.peek().at(-1)];
  if (!next) return;
  // The view changes only if it would hide what is undone.
  const isInSight = (next.view === "squares") === (present.view === "squares");
  batch(() => {
    revision.value++;
    from.value = from.peek().slice(0, -1);
    to.value = [...to.peek(), present];
    scene.value = isInSight ? { ...next, view: present.view } : next;
    lastRun = undefined;
  });
}

export const undo = (): void => travel(past, future);
export const redo = (): void => travel(future, past);

export const address = (): string => addressOf(writeLink(scene.peek()));

/** The scene that the address stands for. A bad link stays there until something changes. */
let addressed = opened.scene;
effect(() => {
  const [before, now] = [addressed, scene.value];
  addressed = now;
  if (now.view !== before.view) pushLink(writeLink(now));
  else if (now !== before) showLink(writeLink(now));
});

onNavigation((hash, isOtherLink) => {
  const link = readLink(hash);
  batch(() => {
    if (isOtherLink) {
      edit(link.scene);
      linkFaults.value = link.faults;
      isAsLinked.value = true;
    } else {
      // Back and Forward change the view. The puzzle stays as it is in the user's hand.
      replace({ view: link.scene.view });
      showLink(writeLink(scene.peek()));
    }
    addressed = scene.peek();
  });
});
