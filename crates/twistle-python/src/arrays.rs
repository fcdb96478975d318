//! Batches of states as the bytes of an array, one row a state.

use std::collections::HashMap;
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use pyo3::prelude::*;
use pyo3::types::PyByteArray;
use twistle::{Error, ErrorCode, Format};

use crate::error::{OrRaise, exception};
use crate::options::Options;
use crate::puzzle::{Puzzle, State, transform};
use crate::random::RandomStates;
use crate::row_moves::RowMoves;
use crate::solver::Solver;
use crate::wait::{self, Flag, lock};

const FACES: &[u8] = b"URFDLB";

/// The solutions, their lengths, whether they are optimal, and the error codes.
type Columns = (Vec<String>, Vec<i64>, Vec<bool>, Vec<&'static str>);

/// How one puzzle's states are written as rows. Python checks their shape and range.
#[pyclass(frozen, module = "twistle._native")]
pub struct Rows {
    puzzle: twistle::Puzzle,
    places: usize,
    /// The solved state's labels. A cube has none, since its rows are stickers.
    labels: Vec<String>,
    /// The first place with each label.
    homes: HashMap<String, u16>,
}

fn pieces(text: &str) -> impl Iterator<Item = (&str, u16)> {
    text.split(' ').map(|word| {
        let twisted = word.rsplit_once(':').and_then(|(it, twist)| Some((it, twist.parse().ok()?)));
        twisted.unwrap_or((word, 0))
    })
}

fn until<T>(stop: Flag, items: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
    items.take_while(move |_| !stop.load(Ordering::Relaxed))
}

impl Rows {
    fn width(&self) -> usize {
        if self.is_cube() { self.places } else { 4 * self.places }
    }

    fn push(&self, state: &twistle::State, bytes: &mut Vec<u8>) {
        let text = state.to_string();
        if self.is_cube() {
            let face = |letter| FACES.iter().position(|&it| it == letter).expect("it is a face");
            return bytes.extend(text.bytes().map(|letter| face(letter) as u8));
        }
        let numbers = pieces(&text).flat_map(|(label, twist)| [self.homes[label], twist]);
        bytes.extend(numbers.flat_map(u16::to_ne_bytes));
    }

    fn state(&self, row: &[u8]) -> Result<twistle::State, Error> {
        let word = |place: &[u8]| {
            let [piece, twist] = [0, 2].map(|at| u16::from_ne_bytes([place[at], place[at + 1]]));
            let label = &self.labels[usize::from(piece)];
            if twist == 0 { format!("{label} ") } else { format!("{label}:{twist} ") }
        };
        let text: String = match self.is_cube() {
            true => row.iter().map(|&face| char::from(FACES[usize::from(face)])).collect(),
            false => row.chunks_exact(4).map(word).collect(),
        };
        self.puzzle.parse_state_as(&text, Format::Facelets)
    }

    /// Gives `visit` the state of each row, or raises for the first row that is none.
    fn each(
        &self,
        py: Python,
        rows: &[u8],
        tick: &Py<PyAny>,
        mut visit: impl FnMut(twistle::State) + Send,
    ) -> PyResult<()> {
        let read = |stop| {
            until(stop, rows.chunks_exact(self.width()).enumerate()).try_for_each(|(index, row)| {
                self.state(row).map(&mut visit).map_err(|error| (index, error))
            })
        };
        wait::run(py, tick, read)?
            .map_err(|(index, error)| exception(error.code(), format!("row {index}: {error}")))
    }
}

#[pymethods]
impl Rows {
    #[new]
    fn new(puzzle: &Puzzle) -> PyResult<Self> {
        let puzzle = puzzle.0.clone();
        let solved = puzzle.solved().write(Format::Facelets).or_raise()?;
        if !solved.notes().is_empty() {
            let message = "an array cannot hold the orientations of a picture cube's centers";
            return Err(exception(ErrorCode::Unsupported, message));
        }
        let (places, labels) = match Format::Net.fits(&puzzle) {
            true => (solved.value().len(), Vec::new()),
            false => {
                let labels: Vec<_> = pieces(solved.value()).map(|it| it.0.to_string()).collect();
                (labels.len(), labels)
            }
        };
        let homes = labels.iter().cloned().enumerate().rev().map(|(at, it)| (it, at as u16));
        Ok(Self { puzzle, places, homes: homes.collect(), labels })
    }

    fn is_cube(&self) -> bool {
        self.labels.is_empty()
    }

    fn places(&self) -> usize {
        self.places
    }

    fn write<'py>(&self, py: Python<'py>, states: Vec<Py<State>>) -> Bound<'py, PyByteArray> {
        let mut bytes = Vec::new();
        py.detach(|| states.iter().for_each(|state| self.push(&state.get().0, &mut bytes)));
        PyByteArray::new(py, &bytes)
    }

    fn read(&self, py: Python, rows: &[u8], tick: Py<PyAny>) -> PyResult<Vec<State>> {
        let mut states = Vec::new();
        self.each(py, rows, &tick, |state| states.push(State(state)))?;
        Ok(states)
    }

    /// Returns the quarter turns, and for each the number of its inverse, or their count if it has none.
    fn steps(&self, moves: Option<Vec<String>>) -> PyResult<(Vec<String>, Vec<usize>)> {
        let algs = self.puzzle.quarter_turns(moves.as_deref()).or_raise()?;
        let transforms = algs
            .iter()
            .map(|alg| self.puzzle.transform(alg))
            .collect::<Result<Vec<_>, _>>()
            .or_raise()?;
        let inverse = |transform: &twistle::Transform| {
            let inverse = transform.inverse();
            transforms.iter().position(|it| *it == inverse).unwrap_or(algs.len())
        };
        Ok((
            algs.iter().map(ToString::to_string).collect(),
            transforms.iter().map(inverse).collect(),
        ))
    }

    fn moves(&self, algs: Vec<String>) -> PyResult<RowMoves> {
        if self.puzzle.has_blocked_moves() {
            let message = "a move that some states block cannot be made on whole arrays";
            return Err(crate::error::exception(twistle::ErrorCode::Unsupported, message));
        }
        let transforms =
            algs.iter().map(|alg| transform(&self.puzzle, alg)).collect::<PyResult<Vec<_>>>()?;
        Ok(match self.is_cube() {
            true => RowMoves::of_stickers(&self.puzzle, &transforms),
            false => RowMoves::of_pieces(&self.puzzle, &transforms, &self.labels),
        })
    }

    fn random<'py>(
        &self,
        py: Python<'py>,
        source: &RandomStates,
        count: usize,
        tick: Py<PyAny>,
    ) -> PyResult<Bound<'py, PyByteArray>> {
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(count.saturating_mul(self.width())).map_err(|_| {
            exception(ErrorCode::TooLarge, format!("there is no memory for {count} states"))
        })?;
        wait::run(py, &tick, |stop| {
            let mut states = lock(&source.0);
            until(stop, states.by_ref().take(count)).for_each(|it| self.push(&it, &mut bytes));
        })?;
        Ok(PyByteArray::new(py, &bytes))
    }

    fn solve(
        &self,
        py: Python,
        rows: &[u8],
        solver: &Solver,
        target: &State,
        limits: Options,
        tick: Py<PyAny>,
    ) -> PyResult<Columns> {
        let (next, width) = (AtomicUsize::new(0), self.width());
        let count = rows.len() / width;
        let columns =
            (vec![String::new(); count], vec![-1; count], vec![false; count], vec![""; count]);
        let columns = Mutex::new(columns);
        let work = |stop: Flag| {
            let limits = limits.until(stop.clone());
            let indexes = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            for index in until(stop, indexes).take_while(|&index| index < count) {
                let state = self.state(&rows[index * width..][..width]);
                let outcome = state.and_then(|it| solver.0.solve_to(&it, &target.0, &limits));
                let record = outcome.map(|outcome| solver.0.record(&outcome));
                let mut columns = lock(&columns);
                match record {
                    Ok(Ok(record)) => {
                        columns.0[index] = record.solution;
                        columns.1[index] = record.length as i64;
                        columns.2[index] = record.optimal;
                    }
                    Ok(Err(unsolved)) => columns.3[index] = unsolved.code.as_str(),
                    Err(error) => columns.3[index] = error.code().as_str(),
                }
            }
        };
        wait::run(py, &tick, |stop| {
            thread::scope(|scope| {
                for _ in 1..solver.0.batch_threads(&limits.until(stop.clone())).min(count) {
                    // With fewer threads the rows still get done.
                    _ = thread::Builder::new().spawn_scoped(scope, || work(stop.clone()));
                }
                work(stop.clone());
            });
        })?;
        Ok(std::mem::take(&mut lock(&columns)))
    }
}
