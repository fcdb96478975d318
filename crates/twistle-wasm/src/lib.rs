//! The WebAssembly half of the JavaScript package. Only `web/package` calls it.
//!
//! Puzzles, states and solvers cross as handles. Options, results and errors cross as JSON, to
//! which the TypeScript half gives types.
//!
//! This is the root of the whole module, which `init()` loads by default. `small.rs`, `scanner.rs`
//! and `scrambler.rs` are the roots of smaller ones, which share some of these files and run under the
//! same JavaScript glue. The linker drops all of the library that a module's files do not call.
//!
//! # Adding a binding
//!
//! 1. Write it in a new file, with its own `#[wasm_bindgen] impl Puzzle` or free functions, and
//!    name that file here only. Whatever is added to a file that `small.rs` names grows the page's
//!    first download, which a test limits.
//! 2. Give it types in a new file of `web/package/src`, and export it from `index.ts`. Bundlers
//!    drop the functions and classes that a program does not use, but never a method.
//! 3. Test it in `web/package/test`, and describe it in `docs/javascript.md`.

mod cases;
mod catalog;
mod distances;
mod error;
mod fit;
mod group;
mod input;
mod picture;
mod puzzle;
mod scan;
mod scramble;
mod scramble_puzzle;
mod solid;
mod solver;
mod state;
mod steps;

fn open(definition: &str) -> Result<twistle::Puzzle, twistle::Error> {
    twistle::Puzzle::from_definition(definition)
}
