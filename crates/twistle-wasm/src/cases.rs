//! Algorithm sets, their solver, blindfold memos, and the costs and commutators of sequences.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use serde_json::json;
use twistle::{CaseRecord, Limits, MemoScheme, Reader, SetDefinition};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::error::{Result, options};
use crate::puzzle::Puzzle;
use crate::solver::{LIMITS, LISTENER, Listener, read, report};
use crate::state::State;

#[wasm_bindgen]
pub struct CaseSet(twistle::CaseSet);

#[wasm_bindgen]
impl CaseSet {
    #[wasm_bindgen(constructor)]
    pub fn new(definition: &str, puzzle: Option<String>) -> Result<Self> {
        let puzzle = puzzle.as_deref().map(crate::open).transpose()?;
        Ok(Self(options::<SetDefinition>(definition)?.open(
            puzzle.as_ref(),
            None,
            &Limits::default(),
        )?))
    }

    pub fn describe(&self) -> String {
        let cases = self.0.cases().iter();
        let cases: Vec<_> =
            cases.map(|it| json!({ "name": it.name(), "probability": it.probability() })).collect();
        json!({ "name": self.0.name(), "puzzle": self.0.puzzle().name(), "cases": cases })
            .to_string()
    }

    pub fn select(&self, name: &str) -> Result<Vec<String>> {
        Ok(self.0.select(name)?.iter().map(|case| case.name().into()).collect())
    }

    pub fn identify(&self, state: &State) -> Result<Option<String>> {
        Ok(self.0.identify(&state.state)?.map(|case| case.name().into()))
    }

    pub fn record(&self, name: &str) -> Result<String> {
        Ok(json!(self.0.record(self.0.select(name)?[0], &Limits::default())?).to_string())
    }

    pub fn svg(&self, name: &str) -> Result<String> {
        Ok(self.0.picture(self.0.select(name)?[0])?.to_svg())
    }

    pub fn sheet(&self, records: &str, is_csv: bool, most: u32) -> Result<String> {
        let records: Vec<CaseRecord> = options(records)?;
        Ok(if is_csv {
            self.0.sheet_csv(&records)
        } else {
            self.0.sheet_html(&records, most as usize)?
        })
    }
}

#[wasm_bindgen]
pub struct CaseSolver {
    set: twistle::CaseSet,
    solver: twistle::CaseSolver,
    stop: Arc<AtomicBool>,
}

const SETTINGS: &[(&str, &str)] =
    &[("metric", "metric"), ("moves", "moves"), ("costs", "costs"), ("memory", "memory")];

impl CaseSolver {
    fn listening<T>(
        &self,
        limits: &str,
        listener: Option<Listener>,
        solve: impl FnOnce(&Limits) -> std::result::Result<T, twistle::Error>,
    ) -> Result<T> {
        let limits = read(limits, LIMITS)?.limits().stop_flag(Arc::clone(&self.stop));
        self.stop.store(false, Ordering::Relaxed);
        LISTENER.set(listener);
        let solved = solve(&limits);
        LISTENER.set(None);
        Ok(solved?)
    }
}

#[wasm_bindgen]
impl CaseSolver {
    #[wasm_bindgen(constructor)]
    pub fn new(set: &CaseSet, settings: &str) -> Result<Self> {
        let builder = read(settings, SETTINGS)?.builder(set.0.puzzle(), &Reader::new())?.threads(1);
        let stop = Arc::<AtomicBool>::default();
        let flag = Arc::clone(&stop);
        let solver =
            twistle::CaseSolver::new(&set.0, builder.on_event(move |event| report(event, &flag)))?;
        Ok(Self { set: set.0.clone(), solver, stop })
    }

    pub fn solve(&self, name: &str, limits: &str, listener: Option<Listener>) -> Result<String> {
        let case = self.set.select(name)?[0];
        Ok(json!(self.listening(limits, listener, |it| self.solver.solve(case, it))?).to_string())
    }

    pub fn solve_state(
        &self,
        state: &State,
        limits: &str,
        listener: Option<Listener>,
    ) -> Result<String> {
        let solve = |limits: &Limits| self.solver.solve_state(&state.state, limits);
        Ok(json!(self.listening(limits, listener, solve)?).to_string())
    }
}

#[wasm_bindgen]
pub fn memo(state: &State, buffers: Option<String>, letters: Option<String>) -> Result<String> {
    let scheme = MemoScheme::new(state.state.puzzle(), buffers.as_deref(), letters.as_deref())?;
    Ok(json!(scheme.trace(&state.state)?).to_string())
}

#[wasm_bindgen]
pub fn cost(puzzle: &Puzzle, moves: &str, costs: &str) -> Result<f64> {
    Ok(puzzle.puzzle.cost(&puzzle.alg(moves)?, &costs.parse()?)?)
}

#[wasm_bindgen]
pub fn rank(puzzle: &Puzzle, algs: Vec<String>, costs: &str) -> Result<String> {
    let algs: Vec<_> = algs.iter().map(|moves| puzzle.alg(moves)).collect::<Result<_>>()?;
    Ok(json!(puzzle.puzzle.rank(&algs, &costs.parse()?)?).to_string())
}

#[wasm_bindgen]
pub fn commutator(puzzle: &Puzzle, moves: &str) -> Result<Option<String>> {
    Ok(puzzle.puzzle.commutator(&puzzle.alg(moves)?)?.map(|alg| alg.to_string()))
}
