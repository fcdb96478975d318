//! Solvers. The library's options, events and records get their JavaScript keys here.

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::{Map, Value, json};
use twistle::{Event, NoSolution, Options, SolutionRecord};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::error::{Result, Thrown, options};
use crate::puzzle::Puzzle;
use crate::state::State;

#[wasm_bindgen]
extern "C" {
    pub type Listener;

    /// Is given an event, and returns whether to stop. It never throws, since that would leave
    /// the solver's locks held.
    #[wasm_bindgen(method)]
    fn notify(this: &Listener, event: &str) -> bool;
}

thread_local! {
    /// The listener of the solve in hand. The library wants one that threads can share, and a
    /// JavaScript object is not that.
    pub static LISTENER: RefCell<Option<Listener>> = const { RefCell::new(None) };
}

#[wasm_bindgen]
pub struct Solver {
    solver: twistle::Solver,
    stop: Arc<AtomicBool>,
}

/// The keys that a solver's constructor takes, each with its field of [`Options`].
const SETTINGS: &[(&str, &str)] = &[
    ("method", "method"),
    ("optimal", "optimal"),
    ("metric", "metric"),
    ("moves", "moves"),
    ("goal", "goal"),
    ("neutral", "neutral"),
    ("after", "after"),
    ("steps", "steps"),
    ("switch", "switch"),
    ("auf", "auf"),
    ("costs", "costs"),
    ("phases", "phases"),
    ("memory", "memory"),
];

/// The keys that a solve takes.
pub const LIMITS: &[(&str, &str)] = &[
    ("maxLength", "max_length"),
    ("seconds", "time"),
    ("all", "all"),
    ("slack", "slack"),
    ("maxSolutions", "max_solutions"),
];

#[wasm_bindgen]
impl Solver {
    #[wasm_bindgen(constructor)]
    pub fn new(puzzle: &Puzzle, settings: &str, face_order: Option<String>) -> Result<Self> {
        let mut reader = puzzle.reader.clone();
        if let Some(faces) = face_order {
            reader = reader.face_order(&faces)?;
        }
        let builder = read(settings, SETTINGS)?.builder(&puzzle.puzzle, &reader)?.threads(1);
        let stop = Arc::<AtomicBool>::default();
        let flag = Arc::clone(&stop);
        let solver = builder.on_event(move |event| report(event, &flag)).build()?;
        Ok(Self { solver, stop })
    }

    pub fn solve(
        &self,
        state: &State,
        target: &State,
        limits: &str,
        listener: Option<Listener>,
    ) -> Result<String> {
        let limits = read(limits, LIMITS)?.limits().stop_flag(Arc::clone(&self.stop));
        self.stop.store(false, Ordering::Relaxed);
        LISTENER.set(listener);
        let outcome = self.solver.solve_to(&state.state, &target.state, &limits);
        LISTENER.set(None);
        Ok(describe(self.solver.record_for(&state.state, &target.state, &outcome?)?).to_string())
    }
}

/// Reads options that may have only these `keys`. A null is an absent key.
pub fn read(json: &str, keys: &[(&str, &str)]) -> Result<Options> {
    let mut fields = Map::new();
    for (key, value) in options::<Map<String, Value>>(json)? {
        let Some((_, field)) = keys.iter().find(|(known, _)| *known == key) else {
            let known: Vec<_> = keys.iter().map(|(known, _)| *known).collect();
            let known = known.join(", ");
            let message = format!("bad options: unknown field `{key}`; there are {known}");
            return Err(Thrown::unsupported(message));
        };
        if !value.is_null() {
            fields.insert((*field).into(), value);
        }
    }
    options(&Value::Object(fields).to_string())
}

pub fn report(event: Event, stop: &AtomicBool) {
    LISTENER.with_borrow(|listener| {
        let Some(listener) = listener else { return };
        let event = match event {
            Event::Table { size, fraction, .. } => {
                json!({ "kind": "table", "bytes": size.0, "fraction": fraction })
            }
            Event::Search { lower_bound, fraction, .. } => {
                json!({ "kind": "search", "lowerBound": lower_bound, "fraction": fraction })
            }
            Event::Warning(message) => json!({ "kind": "warning", "message": message }),
            _ => return,
        };
        stop.fetch_or(listener.notify(&event.to_string()), Ordering::Relaxed);
    });
}

fn describe(record: SolutionRecord) -> Value {
    let mut solution = json!({
        "moves": record.solution,
        "length": record.length,
        "metric": record.metric,
        "cost": record.cost,
        "optimal": record.optimal,
        "steps": record.steps.unwrap_or_default(),
        "orientation": record.orientation,
        "turns": record.turns.unwrap_or_default(),
        "solutions": record.solutions.unwrap_or_default(),
        "cutShort": record.complete == Some(false),
        "nodes": record.nodes,
        "seconds": record.seconds,
    });
    if let Some(pipeline) = record.pipeline {
        solution["pipeline"] = json!(pipeline);
    }
    solution
}

impl From<NoSolution> for Thrown {
    fn from(error: NoSolution) -> Self {
        Self(json!({
            "code": error.code,
            "message": error.message,
            "lowerBound": error.lower_bound,
            "best": error.best.map(|best| describe(*best)),
        }))
    }
}
