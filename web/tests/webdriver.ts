/** Drives WebKitGTK, which Playwright cannot, by the few commands of WebDriver that the tests need. */

import { spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, createServer } from "node:net";

import { expect } from "@playwright/test";

async function freePort(): Promise<number> {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

export async function startWebKit(program: string) {
  const port = await freePort();
  // It has no headless mode, so it gets a display of its own, and a process group to end them all.
  const driver = spawn("xvfb-run", ["-a", program, `--port=${port}`], {
    detached: true,
    stdio: "ignore",
  });
  const stop = () => process.kill(-driver.pid!);
  let base = `http://127.0.0.1:${port}/session`;

  async function send<T>(path: string, body: object = {}): Promise<T> {
    const response = await fetch(base + path, { method: "POST", body: JSON.stringify(body) });
    const { value } = (await response.json()) as { value: T };
    if (!response.ok) throw new Error(`${path}: ${JSON.stringify(value)}`);
    return value;
  }

  try {
    await expect(() => fetch(base)).toPass({ timeout: 60_000 });
    const capabilities = { alwaysMatch: { timeouts: { implicit: 40_000 } } };
    base += `/${(await send<{ sessionId: string }>("", { capabilities })).sessionId}`;
    await send("/window/rect", { width: 375, height: 740 });
  } catch (error) {
    stop();
    throw error;
  }

  const run = <A extends unknown[], T>(script: (...args: A) => T, ...args: A) =>
    send<T>("/execute/sync", { script: `return (${String(script)})(...arguments)`, args });
  return {
    run,
    stop,
    open: (url: string) => send("/url", { url }),
    reload: () => send("/refresh"),
    text: (selector: string) => run((it) => document.querySelector(it)?.textContent, selector),
    /** Clicks the control that has this name. */
    async click(name: string) {
      const value = `//*[self::button or self::b][normalize-space()="${name}" or @aria-label="${name}"]`;
      const element = await send<object>("/element", { using: "xpath", value });
      await send(`/element/${Object.values(element)[0]}/click`);
    },
    /** Drags up from a point of the model, given from its middle in pixels. */
    async dragUp(y: number, pixels: number) {
      const origin = await send<object>("/element", { using: "css selector", value: "#model" });
      const move = (y: number) => ({ type: "pointerMove", origin, x: 0, y });
      const [down, up] = ["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 }));
      const actions = [move(y), down, move(y - pixels / 2), move(y - pixels), up];
      await send("/actions", { actions: [{ type: "pointer", id: "mouse", actions }] });
    },
  };
}
