/** The page's end of a worker, which starts when it is first needed. */

import type { Jobs, Message, Reply } from "./protocol";

type EventOf<Job extends Jobs[string]> = Parameters<Job>[1] extends (event: infer E) => void
  ? E
  : never;

export class Remote<J extends Jobs> {
  private worker?: { thread: Worker; isSetUp: Promise<void> };
  /** One for each request that has no answer yet, the oldest first. */
  private listeners: ((reply: Reply) => void)[] = [];

  constructor(
    private readonly spawn: () => Worker,
    private readonly module: () => Promise<WebAssembly.Module> | string,
  ) {}

  /** Returns the job's answer, or rejects with a message for the user. */
  ask<K extends keyof J & string>(
    job: K,
    request: Parameters<J[K]>[0],
    onEvent?: (event: EventOf<J[K]>) => void,
  ): Promise<ReturnType<J[K]>> {
    const { thread, isSetUp } = (this.worker ??= this.start());
    return new Promise((resolve, reject) => {
      this.listeners.push((reply) => {
        if (reply.kind === "event") onEvent?.(reply.event as EventOf<J[K]>);
        else if (reply.kind === "answer") resolve(reply.answer as ReturnType<J[K]>);
        else reject(new Error(reply.message));
      });
      isSetUp.then(() => thread.postMessage({ job, request } satisfies Message), reject);
    });
  }

  /**
   * Ends the worker, which frees its memory. That is also the only way to stop a job: a busy worker
   * reads no messages, and shared memory needs headers that a static host may not send.
   */
  end(message = "stopped"): void {
    const thread = this.worker?.thread;
    if (thread) thread.onmessage = thread.onerror = null;
    thread?.terminate();
    this.worker = undefined;
    for (const listener of this.listeners.splice(0)) listener({ kind: "failure", message });
  }

  private start(): { thread: Worker; isSetUp: Promise<void> } {
    const thread = this.spawn();
    thread.onerror = () => this.end("this part of twistle could not be started");
    thread.onmessage = ({ data }: MessageEvent<Reply>) => {
      if (data.kind === "failure") return this.end(data.message);
      (data.kind === "event" ? this.listeners[0] : this.listeners.shift())?.(data);
    };
    const setUp = (module: WebAssembly.Module | string): void =>
      thread.postMessage({ module } satisfies Message);
    return { thread, isSetUp: Promise.resolve(this.module()).then(setUp) };
  }
}
