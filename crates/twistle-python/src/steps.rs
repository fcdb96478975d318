//! Checks of solutions, and insertions for skeletons.

use std::path::PathBuf;

use pyo3::prelude::*;
use pythonize::pythonize;
use twistle::{ByteSize, Check, Insertions, Solver, SolverBuilder, TableCache};

use crate::error::OrRaise;
use crate::options::{Options, set};
use crate::puzzle::State;
use crate::wait;

/// Returns the fields of a check. `options` have the caps, and the time for each stage.
#[pyfunction]
pub fn check<'py>(
    py: Python<'py>,
    scramble: &State,
    solution: &str,
    options: Options,
    cache: Option<PathBuf>,
    tick: Py<PyAny>,
) -> PyResult<Bound<'py, PyAny>> {
    let puzzle = scramble.0.puzzle();
    let builder = || {
        let builder = set(Solver::builder(puzzle), options.0.threads, SolverBuilder::threads);
        let builder = set(builder, options.0.memory.map(ByteSize), SolverBuilder::memory);
        set(builder, cache.clone().map(TableCache::new), SolverBuilder::cache)
    };
    let work = |stop| {
        let mut check = Check::new(&scramble.0, &puzzle.parse_alg(solution)?)?;
        check.find_optimal(builder, &options.until(stop)).map(|()| check)
    };
    Ok(pythonize(py, &wait::run(py, &tick, work)?.or_raise()?)?)
}

/// Returns the fields of the best insertions.
#[pyfunction]
pub fn insert<'py>(
    py: Python<'py>,
    scramble: &State,
    skeleton: &str,
    limits: Options,
    tick: Py<PyAny>,
) -> PyResult<Bound<'py, PyAny>> {
    let skeleton = scramble.0.puzzle().parse_alg(skeleton).or_raise()?;
    let find = |stop| Insertions::find(&scramble.0, &skeleton, &limits.until(stop));
    Ok(pythonize(py, &wait::run(py, &tick, find)?.or_raise()?)?)
}
