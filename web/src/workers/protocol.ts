/** The messages between the page and a worker, and the worker's end of them. */

import { init, TwistleError } from "twistle";

/** What a worker can do. A job may report its progress, and returns its answer. */
export type Jobs = Record<string, (request: never, report: (event: unknown) => void) => unknown>;

export type Message = { module: WebAssembly.Module | string } | { job: string; request: unknown };

export type Reply =
  | { kind: "event"; event: unknown }
  | { kind: "answer"; answer: unknown }
  /** After a `failure`, the engine's memory is not to be trusted. */
  | { kind: "refusal" | "failure"; message: string };

const reply = (message: Reply): void => postMessage(message);

/** Loads the module that the first message gives, and answers the others in turn. */
export function serve(jobs: Jobs): void {
  let isLoaded = Promise.resolve(false);
  async function answer(job: string, request: never): Promise<void> {
    if (!(await isLoaded)) {
      const message =
        "this part of twistle could not be loaded; it needs a connection the first time";
      return reply({ kind: "failure", message });
    }
    try {
      const answer = jobs[job]?.(request, (event) => reply({ kind: "event", event }));
      reply({ kind: "answer", answer });
    } catch (error) {
      if (error instanceof TwistleError) return reply({ kind: "refusal", message: error.message });
      const message = `twistle failed, perhaps for lack of memory (${String(error)})`;
      reply({ kind: "failure", message });
    }
  }
  addEventListener("message", ({ data }: MessageEvent<Message>) => {
    if ("job" in data) return void answer(data.job, data.request as never);
    isLoaded = init(data.module).then(Boolean, () => false);
  });
}
