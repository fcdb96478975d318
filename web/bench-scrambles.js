// Measures scrambles under Node, beside the npm packages cstimer_module and cubing.
//
//   node bench-scrambles.js FOLDER [EVENT...]
//
// FOLDER is where those two are installed. Each package gets a new process for each event. "First"
// runs from the import to the first scramble, and is the median of some processes. "Later" is the
// mean of the scrambles that follow within some seconds.

import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const RUNS = 3;
const LATER_MS = 2000;
const LATER_COUNTS = { least: 5, most: 5000 };

// csTimer's name and length for each event.
const CSTIMER = {
  222: ["222so"],
  333: ["333"],
  444: ["444wca"],
  555: ["555wca", 60],
  666: ["666wca", 80],
  777: ["777wca", 100],
  "333bf": ["333ni"],
  "333fm": ["333fm"],
  "333oh": ["333"],
  "333mbf": ["r3ni", 1],
  "444bf": ["444bld", 40],
  "555bf": ["555bld", 60],
  clock: ["clkwca"],
  minx: ["mgmp", 70],
  pyram: ["pyrso", 10],
  skewb: ["skbso"],
  sq1: ["sqrs"],
  fto: ["ftoso"],
};

const LOADERS = {
  async twistle() {
    const { init, scramble } = await import("twistle");
    await init();
    return (event) => scramble(event).scramble;
  },
  cstimer_module(folder) {
    const cstimer = createRequire(resolve(folder, "any.js"))("cstimer_module");
    return (event) => cstimer.getScramble(...CSTIMER[event]);
  },
  async cubing(folder) {
    const part = (name) =>
      import(
        pathToFileURL(resolve(folder, `node_modules/cubing/dist/lib/cubing/${name}/index.js`))
      );
    const [{ randomScrambleForEvent }, { setSearchDebug }] = await Promise.all([
      part("scramble"),
      part("search"),
    ]);
    // Otherwise it makes the next scramble ahead of time, outside the measurement.
    setSearchDebug({ logPerf: false, scramblePrefetchLevel: "none" });
    return async (event) => (await randomScrambleForEvent(event)).toString();
  },
};

async function measure(name, folder, event) {
  const start = performance.now();
  const next = await LOADERS[name](folder);
  if (!(await next(event))) throw new Error(`${name} gave no scramble for ${event}`);
  const first = performance.now();
  let count = 0;
  const goesOn = () => count < LATER_COUNTS.most && performance.now() - first < LATER_MS;
  for (; count < LATER_COUNTS.least || goesOn(); count++) await next(event);
  return { first: first - start, later: (performance.now() - first) / count };
}

function cells(name, folder, event) {
  const command = [fileURLToPath(import.meta.url), "--one", name, folder, event];
  const run = () => {
    const output = execFileSync(process.execPath, command, { encoding: "utf8", stdio: "pipe" });
    return JSON.parse(output.trim().split("\n").at(-1));
  };
  try {
    const runs = Array.from({ length: RUNS }, run);
    const median = (key) => runs.map((it) => it[key]).sort((a, b) => a - b)[RUNS >> 1];
    return `${median("first").toFixed(0)} | ${Number(median("later").toPrecision(3))}`;
  } catch {
    return "failed | failed";
  }
}

const [folder, ...rest] = process.argv.slice(2);
if (folder === "--one") {
  console.log(JSON.stringify(await measure(...rest)));
  process.exit(0); // The workers of cubing would keep the process alive.
}
if (!folder) throw new Error("give the folder in which cstimer_module and cubing are installed");
const names = Object.keys(LOADERS);
console.log(`| Event, in ms | ${names.map((name) => `${name}, first | later`).join(" | ")} |`);
console.log(`|---${"|---|---".repeat(names.length)}|`);
for (const event of rest.length > 0 ? rest : Object.keys(CSTIMER)) {
  console.log(`| ${event} | ${names.map((name) => cells(name, folder, event)).join(" | ")} |`);
}
