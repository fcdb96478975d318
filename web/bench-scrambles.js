// Measures scrambles under Node, beside the npm packages cstimer_module and cubing.
//
//   node bench-scrambles.js FOLDER [EVENT...]
//
// FOLDER is where those two are installed. Each package gets new processes for each event, in turn.
// "First" runs from the import to the first scramble, and is the median of as many processes as fit
// a budget. "Later" is the mean of the scrambles that follow in the first process, so it includes
// any tables that are built meanwhile. Where that run is short, it is the median of all the processes.
// No package draws a picture.

import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

const FIRST = { ms: 1000, most: 9 };
const LATER = { ms: 1500, least: 3, most: 50_000 };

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
    await init(new URL(import.meta.resolve("twistle/scrambler.wasm")));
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

async function measure(name, folder, event, goesOn) {
  const start = performance.now();
  const next = await LOADERS[name](folder);
  if (!(await next(event))) throw new Error(`${name} gave no scramble for ${event}`);
  const first = performance.now();
  if (!goesOn) return { first: first - start };
  let count = 0;
  const hasTime = () => count < LATER.most && performance.now() - first < LATER.ms;
  for (; count < LATER.least || hasTime(); count++) await next(event);
  return { first: first - start, later: (performance.now() - first) / count };
}

/** Returns the two times of each package, in the order of `LOADERS`. */
function compare(folder, event) {
  const packages = Object.keys(LOADERS).map((name) => ({ name, firsts: [], laters: [], spent: 0 }));
  for (let round = 0; round < FIRST.most; round++) {
    for (const it of packages.filter(({ spent }) => spent < FIRST.ms)) {
      const goesOn = round === 0 || it.laters[0] * LATER.most < LATER.ms;
      const job = ["--one", it.name, folder, event, goesOn ? "later" : ""];
      const output = execFileSync(process.execPath, [fileURLToPath(import.meta.url), ...job]);
      const { first, later } = JSON.parse(String(output).trim().split("\n").at(-1));
      it.firsts.push(first);
      it.spent += first;
      if (goesOn) it.laters.push(later);
    }
  }
  return packages.map(({ firsts, laters }) => ({ first: median(firsts), later: median(laters) }));
}

function median(values) {
  const [sorted, middle] = [values.toSorted((a, b) => a - b), (values.length - 1) / 2];
  return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}

const [folder, ...rest] = process.argv.slice(2);
if (folder === "--one") {
  console.log(JSON.stringify(await measure(...rest)));
  process.exit(0); // The workers of cubing would keep the process alive.
}
if (!folder) throw new Error("give the folder in which cstimer_module and cubing are installed");
const unknown = rest.find((event) => !Object.hasOwn(CSTIMER, event));
if (unknown) throw new Error(`there is no event ${unknown}`);

const [keys, names, behind] = [["first", "later"], Object.keys(LOADERS), []];
const heads = keys.flatMap((key) => names.map((name) => `${name}, ${key}`));
console.log(`| Event, in ms | ${heads.join(" | ")} |\n|---${"|---".repeat(heads.length)}|`);
for (const event of rest.length > 0 ? rest : Object.keys(CSTIMER)) {
  const times = compare(folder, event);
  const cells = keys.flatMap((key) => times.map((it) => Number(it[key].toPrecision(3))));
  console.log(`| ${event} | ${cells.join(" | ")} |`);
  const isBehind = (key) => times.slice(1).some((peer) => peer[key] <= times[0][key]);
  behind.push(...keys.filter(isBehind).map((key) => `${event} (${key})`));
}
console.log(`\ntwistle is not the fastest on: ${behind.join(", ") || "none"}`);
