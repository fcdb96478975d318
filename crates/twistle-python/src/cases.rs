//! Algorithm sets, their solver, blindfold memos, and the costs and commutators of sequences.

use std::path::PathBuf;

use pyo3::prelude::*;
use pythonize::{depythonize, pythonize};
use twistle::{ByteSize, CaseRecord, MemoScheme, Reader, SetDefinition, SolverBuilder, TableCache};

use crate::error::OrRaise;
use crate::options::{Options, set};
use crate::puzzle::{Puzzle, State};
use crate::solver::{Events, builder};
use crate::wait;

type Object<'py> = Bound<'py, PyAny>;

#[pyclass(frozen, module = "twistle._native")]
pub struct CaseSet(twistle::CaseSet);

impl CaseSet {
    fn case(&self, name: &str) -> PyResult<&twistle::Case> {
        Ok(self.0.select(name).or_raise()?[0])
    }
}

#[pymethods]
impl CaseSet {
    #[new]
    fn new(
        py: Python,
        definition: &Object,
        puzzle: Option<&Puzzle>,
        memory: Option<u64>,
        tick: Py<PyAny>,
    ) -> PyResult<Self> {
        let (definition, puzzle): (SetDefinition, _) =
            (depythonize(definition)?, puzzle.map(|it| &it.0));
        let open =
            |stop| definition.open(puzzle, memory.map(ByteSize), &Options::default().until(stop));
        wait::run(py, &tick, open)?.map(Self).or_raise()
    }

    fn name(&self) -> &str {
        self.0.name()
    }

    fn puzzle(&self) -> &str {
        self.0.puzzle().name()
    }

    /// Returns the names of all the cases, or of those that a name selects.
    fn names(&self, name: Option<&str>) -> PyResult<Vec<&str>> {
        let cases =
            name.map_or_else(|| Ok(self.0.cases().iter().collect()), |it| self.0.select(it));
        Ok(cases.or_raise()?.into_iter().map(twistle::Case::name).collect())
    }

    fn identify(&self, state: &State) -> PyResult<Option<&str>> {
        Ok(self.0.identify(&state.0).or_raise()?.map(twistle::Case::name))
    }

    fn record<'py>(&self, py: Python<'py>, name: &str, tick: Py<PyAny>) -> PyResult<Object<'py>> {
        let case = self.case(name)?;
        let record = |stop| self.0.record(case, &Options::default().until(stop));
        Ok(pythonize(py, &wait::run(py, &tick, record)?.or_raise()?)?)
    }

    fn svg(&self, name: &str) -> PyResult<String> {
        Ok(self.0.picture(self.case(name)?).or_raise()?.to_svg())
    }

    fn sheet(&self, records: &Object, is_csv: bool, most: usize) -> PyResult<String> {
        let records: Vec<CaseRecord> = depythonize(records)?;
        if is_csv {
            Ok(self.0.sheet_csv(&records))
        } else {
            self.0.sheet_html(&records, most).or_raise()
        }
    }
}

#[pyclass(frozen, module = "twistle._native")]
pub struct CaseSolver {
    set: CaseSet,
    solver: twistle::CaseSolver,
}

#[pymethods]
impl CaseSolver {
    #[new]
    fn new(
        cases: &CaseSet,
        settings: Options,
        cache: Option<PathBuf>,
        events: Py<Events>,
    ) -> PyResult<Self> {
        let builder =
            builder(&Puzzle(cases.0.puzzle().clone()), &settings, &Reader::new(), events)?;
        let builder = set(builder, cache.map(TableCache::new), SolverBuilder::cache);
        let solver = twistle::CaseSolver::new(&cases.0, builder).or_raise()?;
        Ok(Self { set: CaseSet(cases.0.clone()), solver })
    }

    fn solve<'py>(
        &self,
        py: Python<'py>,
        name: &str,
        limits: Options,
        tick: Py<PyAny>,
    ) -> PyResult<Object<'py>> {
        let case = self.set.case(name)?;
        let solve = |stop| self.solver.solve(case, &limits.until(stop));
        Ok(pythonize(py, &wait::run(py, &tick, solve)?.or_raise()?)?)
    }

    fn solve_state<'py>(
        &self,
        py: Python<'py>,
        state: &State,
        limits: Options,
        tick: Py<PyAny>,
    ) -> PyResult<Object<'py>> {
        let solve = |stop| self.solver.solve_state(&state.0, &limits.until(stop));
        Ok(pythonize(py, &wait::run(py, &tick, solve)?.or_raise()?)?)
    }
}

/// Returns the fields of a set's definition in TOML.
#[pyfunction]
pub fn read_set<'py>(py: Python<'py>, text: &str) -> PyResult<Object<'py>> {
    Ok(pythonize(py, &SetDefinition::from_toml(text).or_raise()?)?)
}

/// The letters of each orbit, the parity and the rotation.
type MemoParts = (Vec<(String, String)>, bool, String);

#[pyfunction]
pub fn memo(state: &State, buffers: Option<&str>, letters: Option<&str>) -> PyResult<MemoParts> {
    let scheme = MemoScheme::new(state.0.puzzle(), buffers, letters).or_raise()?;
    let memo = scheme.trace(&state.0).or_raise()?;
    let orbits = memo.orbits().map(|(name, letters)| (name.into(), letters.into())).collect();
    Ok((orbits, memo.has_parity(), memo.rotation().into()))
}

#[pyfunction]
pub fn cost(puzzle: &Puzzle, moves: &str, costs: &str) -> PyResult<f64> {
    puzzle.0.cost(&puzzle.0.parse_alg(moves).or_raise()?, &costs.parse().or_raise()?).or_raise()
}

#[pyfunction]
pub fn rank(
    py: Python,
    puzzle: &Puzzle,
    algs: Vec<String>,
    costs: &str,
) -> PyResult<Vec<(usize, f64)>> {
    let algs: Result<Vec<_>, _> = algs.iter().map(|moves| puzzle.0.parse_alg(moves)).collect();
    py.detach(|| puzzle.0.rank(&algs?, &costs.parse()?)).or_raise()
}

#[pyfunction]
pub fn commutator(py: Python, puzzle: &Puzzle, moves: &str) -> PyResult<Option<String>> {
    let alg = puzzle.0.parse_alg(moves).or_raise()?;
    Ok(py.detach(|| puzzle.0.commutator(&alg)).or_raise()?.map(|it| it.to_string()))
}
