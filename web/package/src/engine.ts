/** Loading the WebAssembly module, and calling it safely. */

import instantiate, { initSync } from "../wasm/engine.js";
import { TwistleError } from "./error.js";

type Source = WebAssembly.Module | BufferSource | URL | string;

let loading: Promise<WebAssembly.Module> | undefined;
let isLoaded = false;

const isNode = (): boolean => typeof process === "object" && "getBuiltinModule" in process;

async function compileFrom(address: URL | string): Promise<WebAssembly.Module> {
  // Node's fetch reads no files, and an import of its fs module would trouble bundlers.
  if (String(address).startsWith("file:") && isNode()) {
    const files = process.getBuiltinModule("node:fs");
    const compiling = WebAssembly.compile(files.readFileSync(new URL(address)));
    // Node loads its secure generator on first use. It can do so while other threads compile.
    crypto.getRandomValues(new Uint8Array(1));
    return compiling;
  }
  const response = await fetch(address);
  if (!response.ok) throw new Error(`cannot load ${String(address)}: status ${response.status}`);
  // Compiling during the download is only allowed for this very type, which some hosts do not send.
  return response.headers.get("Content-Type") === "application/wasm"
    ? WebAssembly.compileStreaming(response)
    : WebAssembly.compile(await response.arrayBuffer());
}

async function compile(source: Source): Promise<WebAssembly.Module> {
  if (typeof source === "string" || source instanceof URL) return compileFrom(source);
  return source instanceof WebAssembly.Module ? source : WebAssembly.compile(source);
}

async function load(source: Source): Promise<WebAssembly.Module> {
  const module = await compile(source);
  // Browsers may refuse to do this synchronously. The other way makes Node load its HTTP client.
  if (isNode()) initSync({ module });
  else await instantiate({ module_or_path: module });
  isLoaded = true;
  return module;
}

/**
 * Loads the engine, which all else needs. Later calls share the first one's work.
 *
 * @param source The module, its bytes or its address. The default is the package's whole module,
 *   `twistle.wasm`. `small.wasm` holds only a part of it.
 * @returns The compiled module, which can be posted to a worker for its own `init`.
 */
export function init(source?: Source): Promise<WebAssembly.Module> {
  loading ??= load(source ?? new URL("../wasm/engine_bg.wasm", import.meta.url)).catch((error) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

/** Calls the engine. `text` is the argument that an error's span would point into. */
export function call<T>(work: () => T, text = ""): T {
  if (!isLoaded) throw new Error("twistle is not loaded yet: await init() first");
  try {
    return work();
  } catch (thrown) {
    throw typeof thrown === "string" ? new TwistleError(thrown, text) : thrown;
  }
}

/** Refuses what is not a string, which the glue would misread. */
export function string(value: unknown): string {
  if (typeof value !== "string") throw new TypeError(`expected a string, not ${typeof value}`);
  return value;
}

/** Refuses a number that would wrap around on its way into 64 bits. */
export function integer(value: number | bigint, name: string, least: bigint): bigint {
  const isWhole = typeof value === "bigint" || Number.isSafeInteger(value);
  if (isWhole && least <= value && value < least + 2n ** 64n) return BigInt(value);
  throw new RangeError(`${name} cannot be ${value}`);
}

/** Writes options as JSON, in which a number that is not finite would pass for an absent one. */
export function json(options: object): string {
  if (typeof options !== "object") throw new TypeError(`expected options, not ${typeof options}`);
  return JSON.stringify(options, (name, value: unknown) => {
    if (typeof value !== "number" || Number.isFinite(value)) return value;
    throw new RangeError(`${name} cannot be ${value}`);
  });
}
