//! Scrambles for events and for training.

use std::path::PathBuf;
use std::time::Duration;

use pyo3::prelude::*;
use twistle::{
    ErrorCode, Limits, Named, ScrambleEvent, ScrambleOptions, Sheet, SolverBuilder, TableCache,
};

use crate::error::{OrRaise, exception};
use crate::options::set;
use crate::puzzle::Puzzle;
use crate::wait;

#[pyclass(frozen, module = "twistle._native")]
pub struct Scrambler(twistle::Scrambler);

#[pymethods]
impl Scrambler {
    #[new]
    fn new(
        py: Python,
        options: &Bound<PyAny>,
        puzzle: Option<&Puzzle>,
        cache: Option<PathBuf>,
        tick: Py<PyAny>,
    ) -> PyResult<Self> {
        let options: ScrambleOptions = pythonize::depythonize(options)
            .map_err(|error| exception(ErrorCode::Syntax, error.to_string()))?;
        let cached =
            |builder| set(builder, cache.clone().map(TableCache::new), SolverBuilder::cache);
        let open = |stop| {
            options.scrambler(puzzle.map(|it| &it.0), &Limits::default().stop_flag(stop), cached)
        };
        wait::run(py, &tick, open)?.map(Self).or_raise()
    }

    /// Returns the puzzle's definition, the event's id, and whether the states are uniform.
    fn describe(&self) -> (String, Option<&'static str>, bool) {
        (self.0.puzzle().definition(), self.0.event().map(ScrambleEvent::name), self.0.is_uniform())
    }

    /// Without a seed each scramble has fresh randomness, so a forked process repeats none.
    fn scramble(
        &self,
        py: Python,
        seed: Option<u64>,
        number: u64,
        seconds: Option<f64>,
        tick: Py<PyAny>,
    ) -> PyResult<String> {
        let time = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
        let limits = set(Limits::default(), time, Limits::time);
        let made = wait::run(py, &tick, |stop| {
            self.0.scramble_from(seed, number, &limits.stop_flag(stop))
        })?;
        Ok(made.or_raise()?.to_string())
    }

    fn sheet(&self, scrambles: Vec<String>, title: Option<&str>) -> PyResult<String> {
        let (puzzle, mut sheet) = (self.0.puzzle(), Sheet::new(title.unwrap_or(self.0.title())));
        for moves in scrambles {
            puzzle.parse_alg(&moves).and_then(|alg| sheet.add(puzzle, &alg)).or_raise()?;
        }
        Ok(sheet.to_html())
    }
}

/// Returns the id and the name of each event.
#[pyfunction]
pub fn scramble_events() -> Vec<(&'static str, &'static str)> {
    ScrambleEvent::ALL.iter().map(|event| (event.name(), event.summary())).collect()
}

#[pyfunction]
pub fn scramble_subsets() -> Vec<&'static str> {
    ScrambleOptions::subsets().collect()
}
