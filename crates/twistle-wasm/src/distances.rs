//! Distance tables.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::error::Result;
use crate::puzzle::Puzzle;
use crate::solver::{LISTENER, Listener, read, report};
use crate::state::State;

const OPTIONS: &[(&str, &str)] = &[
    ("metric", "metric"),
    ("moves", "moves"),
    ("goal", "goal"),
    ("memory", "memory"),
    ("maxLength", "max_length"),
    ("seconds", "time"),
];

#[wasm_bindgen]
pub struct Distances(twistle::Distances);

#[wasm_bindgen]
impl Distances {
    #[wasm_bindgen(constructor)]
    pub fn new(puzzle: &Puzzle, options: &str, listener: Option<Listener>) -> Result<Self> {
        let (options, stop) = (read(options, OPTIONS)?, Arc::<AtomicBool>::default());
        let limits = options.limits().stop_flag(Arc::clone(&stop));
        let builder = options.builder(&puzzle.puzzle, &puzzle.reader)?.threads(1);
        LISTENER.set(listener);
        let table = builder.on_event(move |event| report(event, &stop)).distances(&limits);
        LISTENER.set(None);
        Ok(Self(table?))
    }

    pub fn describe(&self) -> String {
        json!({ "counts": self.0.counts(), "complete": self.0.is_complete() }).to_string()
    }

    pub fn farthest(&self) -> Vec<State> {
        self.0.farthest().iter().cloned().map(State::from).collect()
    }
}
