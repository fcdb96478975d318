import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";

import { defineConfig, type HtmlTagDescriptor, type Plugin, transformWithOxc } from "vite";

/** The modules with the scanner and the large solvers, which load only when they are used. */
const isOnDemand = (name: string): boolean => name.endsWith(".wasm") && !name.includes("small");

/** Lets the browser enforce that nothing comes from another host, and that no link runs a script. */
const contentPolicy: Plugin = {
  name: "content-policy",
  // The development server injects styles, which the policy would refuse.
  apply: "build",
  transformIndexHtml: () => [
    {
      tag: "meta",
      attrs: {
        "http-equiv": "Content-Security-Policy",
        content: "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; base-uri 'none'",
      },
    },
  ],
};

/** Starts the first downloads with the page's own. Each would otherwise wait for the script before it. */
const preloads: Plugin = {
  name: "preloads",
  transformIndexHtml(html, { bundle = {} }) {
    const link = (name: string, attrs: object): HtmlTagDescriptor[] => [
      { tag: "link", attrs: { ...attrs, crossorigin: true, href: `./${name}` }, injectTo: "head" },
    ];
    return Object.values(bundle).flatMap(({ fileName, type }) => {
      if (isOnDemand(fileName)) return [];
      if (fileName.endsWith(".wasm")) return link(fileName, { rel: "preload", as: "fetch" });
      const isLate = type === "chunk" && !html.includes(fileName);
      return isLate ? link(fileName, { rel: "modulepreload", fetchpriority: "low" }) : [];
    });
  },
};

/** Writes the service worker, with a list of the site's files and a hash of them all. */
const serviceWorker: Plugin = {
  name: "service-worker",
  enforce: "post",
  async generateBundle(_, bundle) {
    const [hash, fixed] = [createHash("sha256"), readdirSync("public")];
    for (const file of Object.values(bundle)) hash.update("code" in file ? file.code : file.source);
    for (const name of fixed) hash.update(readFileSync(`public/${name}`));
    const files = [...Object.keys(bundle), ...fixed].map((name) =>
      name.replace("index.html", "./"),
    );
    const site = {
      version: hash.digest("hex").slice(0, 16),
      first: files.filter((name) => !isOnDemand(name)),
      later: files.filter(isOnDemand),
    };
    const path = "src/service-worker.ts";
    const { code } = await transformWithOxc(readFileSync(path, "utf8"), path);
    // Not every browser runs a service worker that is a module.
    const source = `const SITE = ${JSON.stringify(site)};\n${code.replace("export {};", "")}`;
    this.emitFile({ type: "asset", fileName: "service-worker.js", source });
  },
};

export default defineConfig({
  // Relative addresses let the site live in any folder of any host.
  base: "./",
  plugins: [contentPolicy, preloads, serviceWorker],
  worker: { format: "es" },
});
