//! The small module's solver. Its exports must have the names and types of those in `solver.rs`.

use serde_json::{Map, Value, json};
use twistle::{Metric, TwoPhaseSolver};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::error::{Result, Thrown, options};
use crate::puzzle::Puzzle;
use crate::state::State;

#[wasm_bindgen]
pub struct Solver(TwoPhaseSolver);

fn require(is_met: bool) -> Result<()> {
    let message = "the small module solves only the 3x3x3, with no options; twistle.wasm does more";
    if is_met { Ok(()) } else { Err(Thrown::unsupported(message)) }
}

fn is_empty(json: &str) -> Result<bool> {
    Ok(options::<Map<String, Value>>(json)?.values().all(Value::is_null))
}

#[wasm_bindgen]
impl Solver {
    #[wasm_bindgen(constructor)]
    pub fn new(puzzle: &Puzzle, settings: &str, _face_order: Option<String>) -> Result<Self> {
        require(puzzle.puzzle.name() == "3x3x3" && is_empty(settings)?)?;
        Ok(Self(TwoPhaseSolver::default()))
    }

    /// It ends too soon to have events for the listener.
    pub fn solve(
        &self,
        state: &State,
        target: &State,
        limits: &str,
        _listener: Option<Listener>,
    ) -> Result<String> {
        require(target.state.is_solved() && is_empty(limits)?)?;
        let solution = self.0.solve(&state.state)?;
        let record = json!({
            "moves": solution.to_string(),
            "length": solution.length(),
            "metric": Metric::Htm,
            "optimal": solution.is_optimal(),
            "steps": [],
            "turns": [],
            "solutions": [],
            "cutShort": false,
            "nodes": solution.nodes(),
            "seconds": solution.time().as_secs_f64(),
        });
        Ok(record.to_string())
    }
}

#[wasm_bindgen]
extern "C" {
    pub type Listener;
}
