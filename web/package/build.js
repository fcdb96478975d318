// Compiles the library to WebAssembly, and writes the modules and their glue into wasm/.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";

const TARGET = "wasm32-unknown-unknown";
/** The modules that hold a part of the whole one. */
const PARTS = ["small", "scanner", "scrambler"];
const root = resolve(import.meta.dirname, "../..");
const built = resolve(root, process.env.CARGO_TARGET_DIR ?? "target");

async function run(program, ...args) {
  const [status] = await once(spawn(program, args, { cwd: root, stdio: "inherit" }), "exit");
  if (status !== 0) throw new Error(`${program} ${args[0]} failed`);
}

async function build() {
  const question = ["--print", "target-libdir", "--target", TARGET];
  const libraries = execFileSync("rustc", question, { cwd: root, encoding: "utf8" }).trim();
  if (!existsSync(libraries)) await run("rustup", "target", "add", TARGET);

  const library = [
    ...["--locked", "--release", "--package", "twistle-wasm", "--target", TARGET],
    ...["--lib", "--examples"],
    ...["--config", `target.${TARGET}.rustflags = ["-Ctarget-feature=+simd128"]`],
    // Only the library has inner loops. All else is compiled for the size of the download.
    ...["--config", 'profile.release.lto = "fat"'],
    ...["--config", "profile.release.package.twistle.codegen-units = 1"],
    ...["--config", "profile.release.package.twistle.opt-level = 3"],
    ...["--config", 'profile.release.opt-level = "s"'],
    ...["--target-dir", join(built, "web")],
  ];
  const bindgen = [
    ...["--locked", "--quiet", "--manifest-path", "crates/twistle-wasm/bindgen/Cargo.toml"],
    ...["--target-dir", join(built, "bindgen")],
  ];
  // Most of the library's build takes only one core.
  await Promise.all([run("cargo", "build", ...library), run("cargo", "build", ...bindgen)]);
  const [modules, output] = [
    join(built, "web", TARGET, "release"),
    join(import.meta.dirname, "wasm"),
  ];
  const bind = (module, folder) =>
    run("cargo", "run", ...bindgen, "--", join(modules, module), folder);
  await bind("twistle_wasm.wasm", output);
  for (const part of PARTS) {
    const folder = join(built, "web", part);
    await bind(`examples/${part}.wasm`, folder);
    checkGlue(part, folder, output);
    copyFileSync(join(folder, "engine_bg.wasm"), join(output, `${part}.wasm`));
  }
}

/** A part runs under the whole module's glue, which must give it the same imports as its own. */
function checkGlue(part, ...folders) {
  const [own, whole] = folders.map((folder) => readFileSync(join(folder, "engine.js"), "utf8"));
  const imports = own.match(/^( +)__wb\w+: function[^]*?^\1\}.*,$/gm) ?? [];
  const lacking = imports.filter((text) => !whole.includes(text));
  if (!imports.length || lacking.length) {
    throw new Error(`the whole module's glue does not fit ${part}.wasm:\n${lacking.join("\n")}`);
  }
}

try {
  await build();
} catch (error) {
  console.error(
    `${error.message}\nThe build needs Rust (https://rustup.rs) and its ${TARGET} target.`,
  );
  process.exitCode = 1;
}
