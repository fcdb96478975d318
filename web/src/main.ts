/** Loads the engine, and then the page, whose modules use it as they start. */

import { h, render } from "preact";

import { loadSmallModule, warmUp } from "./workers/solvers";

try {
  warmUp();
  await loadSmallModule();
  const { App } = await import("./App");
  const root = document.getElementById("app") ?? document.body;
  root.replaceChildren();
  render(h(App, null), root);
} catch (error) {
  const splash = document.getElementById("splash") ?? document.body;
  splash.textContent = `twistle could not start. It needs a browser with WebAssembly SIMD. (${String(error)})`;
}
