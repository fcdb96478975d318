import { defineConfig, type HtmlTagDescriptor, type Plugin } from "vite";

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

/** Starts all downloads with the page's own. Each would otherwise wait for the script before it. */
const preloads: Plugin = {
  name: "preloads",
  transformIndexHtml(html, { bundle = {} }) {
    const link = (name: string, attrs: object): HtmlTagDescriptor[] => [
      { tag: "link", attrs: { ...attrs, crossorigin: true, href: `./${name}` }, injectTo: "head" },
    ];
    return Object.values(bundle).flatMap(({ fileName, type }) => {
      if (fileName.endsWith(".wasm")) return link(fileName, { rel: "preload", as: "fetch" });
      const isLate = type === "chunk" && !html.includes(fileName);
      return isLate ? link(fileName, { rel: "modulepreload", fetchpriority: "low" }) : [];
    });
  },
};

export default defineConfig({
  // Relative addresses let the site live in any folder of any host.
  base: "./",
  plugins: [contentPolicy, preloads],
  worker: { format: "es" },
  build: { chunkSizeWarningLimit: 700 },
});
