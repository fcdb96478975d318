//! Checks of solutions, and insertions for skeletons.

use serde::Deserialize;
use serde_json::json;
use twistle::{ByteSize, Check, Insertions, Limits, Options, Solver};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::error::{Result, options};
use crate::puzzle::Puzzle;
use crate::state::State;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Budget {
    seconds: Option<f64>,
    memory: Option<u64>,
}

impl Budget {
    fn limits(&self) -> Result<Limits> {
        Ok(options::<Options>(&json!({ "time": self.seconds }).to_string())?.limits())
    }
}

#[wasm_bindgen]
impl Puzzle {
    pub fn check(&self, scramble: &State, solution: &str, budget: &str) -> Result<String> {
        let budget: Budget = options(budget)?;
        let mut check = Check::new(&scramble.state, &self.alg(solution)?)?;
        let builder = || match (Solver::builder(&self.puzzle).threads(1), budget.memory) {
            (builder, Some(cap)) => builder.memory(ByteSize(cap)),
            (builder, None) => builder,
        };
        check.find_optimal(builder, &budget.limits()?)?;
        Ok(json!(check).to_string())
    }

    pub fn insert(&self, scramble: &State, skeleton: &str, budget: &str) -> Result<String> {
        let limits = options::<Budget>(budget)?.limits()?;
        Ok(json!(Insertions::find(&scramble.state, &self.alg(skeleton)?, &limits)?).to_string())
    }
}
