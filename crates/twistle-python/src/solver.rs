//! Solvers and their events.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use pyo3::prelude::*;
use twistle::{Event, Reader, SolverBuilder, TableCache};

use crate::ending::Ending;
use crate::error::OrRaise;
use crate::fork::Running;
use crate::options::{Options, set};
use crate::puzzle::{Puzzle, State};
use crate::wait::{self, lock};

/// A solver's progress and warnings. Its threads leave them here, so that they never wait for the interpreter.
#[pyclass(frozen, module = "twistle._native")]
#[derive(Default)]
pub struct Events {
    latest: Mutex<Option<Progress>>,
    warnings: Mutex<Vec<String>>,
}

/// The stage, the fraction done, the depth, and a table's size.
type Progress = (&'static str, Option<f64>, Option<usize>, Option<u64>);

#[pymethods]
impl Events {
    #[new]
    fn new() -> Self {
        Self::default()
    }

    fn latest(&self) -> Option<Progress> {
        *lock(&self.latest)
    }

    fn forget(&self) {
        *lock(&self.latest) = None;
    }

    fn take_warnings(&self) -> Vec<String> {
        std::mem::take(&mut lock(&self.warnings))
    }
}

impl Events {
    fn record(&self, event: Event) {
        let progress = match event {
            Event::Warning(message) => return lock(&self.warnings).push(message),
            Event::Table { stage, size, fraction, .. } => {
                (stage.name(), Some(fraction), None, Some(size.as_u64()))
            }
            Event::Search { lower_bound, fraction, .. } => {
                ("searching", Some(fraction), Some(lower_bound), None)
            }
            Event::Distance { distance, .. } => ("counting", None, Some(distance), None),
            _ => return,
        };
        *lock(&self.latest) = Some(progress);
    }
}

pub fn builder(
    puzzle: &Puzzle,
    settings: &Options,
    reader: &Reader,
    events: Py<Events>,
) -> PyResult<SolverBuilder> {
    let builder = settings.0.builder(&puzzle.0, reader).or_raise()?;
    Ok(builder.on_event(move |event| events.get().record(event)))
}

#[pyclass(frozen, module = "twistle._native")]
pub struct Solver(pub Arc<twistle::Solver>);

#[pymethods]
impl Solver {
    #[new]
    fn new(
        py: Python,
        puzzle: &Puzzle,
        settings: Options,
        face_order: Option<&str>,
        cache: Option<PathBuf>,
        events: Py<Events>,
    ) -> PyResult<Self> {
        let mut reader = Reader::new();
        if let Some(faces) = face_order {
            reader = reader.face_order(faces).or_raise()?;
        }
        let builder = builder(puzzle, &settings, &reader, events)?;
        let builder = set(builder, cache.map(TableCache::new), SolverBuilder::cache);
        let running = Running::start();
        let build = move || {
            let _running = running;
            builder.build()
        };
        Ok(Self(Arc::new(py.detach(build).or_raise()?)))
    }

    fn method(&self) -> &'static str {
        self.0.method().name()
    }

    fn metric(&self) -> &'static str {
        self.0.metric().name()
    }

    fn threads(&self) -> usize {
        self.0.threads()
    }

    fn solve(
        &self,
        py: Python,
        state: &State,
        target: &State,
        limits: Options,
        tick: Py<PyAny>,
    ) -> PyResult<Ending> {
        let solve = |stop| self.0.solve_to(&state.0, &target.0, &limits.until(stop));
        let outcome = wait::run(py, &tick, solve)?.or_raise()?;
        Ok(Ending(self.0.record_for(&state.0, &target.0, &outcome)))
    }

    fn scramble_for(
        &self,
        py: Python,
        state: &State,
        limits: Options,
        tick: Py<PyAny>,
    ) -> PyResult<String> {
        let solve = |stop| self.0.scramble_for(&state.0, &limits.until(stop));
        Ok(wait::run(py, &tick, solve)?.or_raise()?.to_string())
    }

    fn preload(&self, py: Python, limits: Options, tick: Py<PyAny>) -> PyResult<()> {
        wait::run(py, &tick, |stop| _ = self.0.preload(&limits.until(stop)))
    }

    fn build_tables(&self, py: Python, tick: Py<PyAny>) -> PyResult<()> {
        let build = |stop| self.0.build_tables(&Options::default().until(stop));
        wait::run(py, &tick, build)?.map(drop).or_raise()
    }
}

/// Returns the counts, whether they are complete, and the farthest states.
#[pyfunction]
pub fn distances(
    py: Python,
    puzzle: &Puzzle,
    settings: Options,
    limits: Options,
    events: Py<Events>,
    tick: Py<PyAny>,
) -> PyResult<(Vec<u64>, bool, Vec<State>)> {
    let builder = builder(puzzle, &settings, &Reader::new(), events)?;
    let table = wait::run(py, &tick, |stop| builder.distances(&limits.until(stop)))?.or_raise()?;
    let farthest = table.farthest().iter().cloned().map(State).collect();
    Ok((table.counts().into(), table.is_complete(), farthest))
}
