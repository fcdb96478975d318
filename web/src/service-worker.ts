/** Keeps the site's files, so that it opens without a connection. The build lists them. */

import type { Keeping } from "./offline";

interface Site {
  version: string;
  /** What the page needs to start. */
  first: string[];
  /** What it loads on use. */
  later: string[];
}

/** The part of a service worker's scope that is used here. Its own types clash with a window's. */
interface Scope {
  registration: { scope: string };
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
}

interface WorkerEvent {
  request: Request;
  data: unknown;
  source: { postMessage(message: Keeping): void };
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

declare const SITE: Site;

const worker = self as unknown as Scope;
const { version, first, later } = SITE;
const { scope } = worker.registration;
/** Several copies of the site may share a host, and so its caches. */
const FAMILY = `twistle ${scope} `;
const addressOf = (file: string): string => new URL(file, scope).href;
const known = new Set([...first, ...later].map(addressOf));

const store = (): Promise<Cache> => caches.open(FAMILY + version);
const kept = async (address: string): Promise<Response | undefined> =>
  (await store()).match(address, { ignoreVary: true });

async function keep(files: string[]): Promise<void> {
  for (const address of files.map(addressOf)) {
    if (!(await kept(address)))
      await (await store()).add(new Request(address, { cache: "no-cache" }));
  }
}

async function olderCaches(): Promise<string[]> {
  const names = await caches.keys();
  return names.filter((name) => name.startsWith(FAMILY) && name !== FAMILY + version);
}

/** A new release keeps as much as the one before it did. */
async function install(): Promise<void> {
  await keep(first);
  for (const name of await olderCaches()) {
    const requests = await (await caches.open(name)).keys();
    if (requests.filter(({ url }) => url.endsWith(".wasm")).length > 1) await keep(later);
  }
  await worker.skipWaiting();
}

async function activate(): Promise<void> {
  for (const name of await olderCaches()) await caches.delete(name);
  await worker.clients.claim();
}

async function respond(request: Request): Promise<Response> {
  const found = await kept(request.url);
  if (found) return found;
  const response = await fetch(request);
  // A full disk must not cost the user the file.
  if (response.ok) await (await store()).put(request.url, response.clone()).catch(() => undefined);
  return response;
}

/** The host has only the newest release's files, so the page itself comes from there if it can. */
async function openPage(request: Request): Promise<Response> {
  const PATIENCE = 3000;
  const fresh = fetch(request);
  const late = new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE));
  const response = await Promise.race([fresh.catch(() => undefined), late]);
  return response ?? (await kept(scope)) ?? fresh;
}

async function keeping(wish: unknown): Promise<Keeping> {
  try {
    if (wish === "keep") await keep(later);
    const responses = await Promise.all(later.map(addressOf).map(kept));
    return responses.every(Boolean) ? "all" : "part";
  } catch {
    return "failed";
  }
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", (event) =>
  event.waitUntil(keeping(event.data).then((state) => event.source.postMessage(state))),
);
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const isPage = [scope, addressOf("index.html")].includes(request.url.replace(/[?#].*/, ""));
  if (request.mode === "navigate" && isPage) event.respondWith(openPage(request));
  else if (known.has(request.url)) event.respondWith(respond(request));
});
