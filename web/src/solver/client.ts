/** The page's end of the worker. */

import type { Reply, Request, Setup } from "./worker";

let setup: Setup | undefined;
let worker: Worker | undefined;
let listener: ((reply: Reply) => void) | undefined;

/** Phones end a tab that takes much memory, and only some browsers tell how much there is. */
function memoryCap(): number {
  const { deviceMemory = 4 } = navigator as { deviceMemory?: number };
  const isModest = deviceMemory < 4 || matchMedia("(pointer: coarse)").matches;
  return (isModest ? 152 : 352) * 2 ** 20;
}

function hear(reply: Reply): void {
  const tell = listener;
  // After a failure the engine's memory is not to be trusted.
  if (reply.kind === "error") discard();
  if (reply.kind === "solution") listener = undefined;
  tell?.(reply);
}

function running(): Worker {
  if (worker) return worker;
  worker = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }: MessageEvent<Reply>) => hear(data);
  worker.onerror = () => hear({ kind: "error", message: "the solver could not be started" });
  if (setup) worker.postMessage(setup);
  return worker;
}

function discard(): void {
  if (worker) worker.onmessage = worker.onerror = null;
  worker?.terminate();
  worker = listener = undefined;
}

/** Starts the worker while the engine loads, and sets it on its tables before the page is drawn. */
export async function warmUp(engine: Promise<WebAssembly.Module>): Promise<void> {
  running();
  setup = { engine: await engine, memory: memoryCap() };
  worker?.postMessage(setup);
}

/**
 * Ends the solve in hand, if any. A searching worker reads no messages, and shared memory needs
 * headers that a static host may not send, so the worker itself is ended, which frees its tables.
 */
export function cancelSolve(): void {
  if (listener) discard();
}

export function solveInWorker(request: Request, onReply: (reply: Reply) => void): void {
  cancelSolve();
  listener = onReply;
  running().postMessage(request);
}
