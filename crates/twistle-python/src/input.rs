//! The items of a file or a text.

use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver};
use std::task::Poll;
use std::thread;
use std::time::Duration;

use pyo3::prelude::*;
use twistle::input::{self, Note, Source};

use crate::error::OrRaise;
use crate::puzzle::{Puzzle, state_reader};
use crate::wait::lock;

/// The text, the line, the place, the name of another puzzle, an error, and the row's columns.
type Item = (String, u64, Option<String>, Option<String>, Option<Failure>, Option<Columns>);
/// A code and a message.
type Failure = (&'static str, String);
type Columns = Vec<(String, String)>;
/// The format, the face order, the meaning of lower case, and NISS.
type Reading = (Option<String>, Option<String>, Option<String>, bool);

/// How often to look at a pipe that has nothing yet, and to ask Python for signals.
const TICK: Duration = Duration::from_millis(5);

#[pyclass(frozen, module = "twistle._native")]
pub struct Items {
    items: Mutex<input::Items>,
    notes: Mutex<Receiver<Note>>,
}

#[pymethods]
impl Items {
    /// `source` is a file's bytes, or its path.
    #[new]
    fn new(
        py: Python,
        source: &Bound<PyAny>,
        puzzle: Option<&Puzzle>,
        column: Option<&str>,
        is_moves_only: bool,
        reading: Reading,
        keeps_columns: bool,
    ) -> PyResult<Self> {
        let (format, faces, lowercase, niss) = reading;
        let reader = state_reader(format.as_deref(), faces.as_deref(), lowercase.as_deref(), niss)?;
        let (sender, notes) = mpsc::channel();
        let mut builder = input::Items::builder()
            .reader(reader)
            .moves_only(is_moves_only)
            .keep_columns(keeps_columns)
            .on_note(move |note| _ = sender.send(note));
        if let Some(puzzle) = puzzle {
            builder = builder.puzzle(&puzzle.0);
        }
        if let Some(column) = column {
            builder = builder.column(column.parse()?);
        }
        let source = match source.extract::<&[u8]>() {
            Ok(bytes) => Source::bytes(bytes),
            Err(_) => {
                let path: PathBuf = source.extract()?;
                py.detach(|| Source::open(path)).or_raise()?
            }
        };
        Ok(Self { items: builder.read(source).or_raise()?.into(), notes: notes.into() })
    }

    fn next(&self, py: Python) -> PyResult<Option<Item>> {
        let item = loop {
            let poll = lock(&self.items).try_next();
            if let Poll::Ready(item) = poll {
                break item.transpose().or_raise()?;
            }
            py.detach(|| thread::sleep(TICK));
            py.check_signals()?;
        };
        Ok(item.map(|input::Item { text, line, place, puzzle, error, row, .. }| {
            let error = error.map(|error| (error.code().as_str(), error.to_string()));
            let columns = row.map(|row| row.columns().map(|(key, it)| (key, it.into())).collect());
            (text, line, place, puzzle.map(|puzzle| puzzle.name().into()), error, columns)
        }))
    }

    /// Returns the code and the message of each note since the last call.
    fn notes(&self) -> Vec<(&'static str, String)> {
        lock(&self.notes).try_iter().map(|note| (note.code(), note.to_string())).collect()
    }
}

/// Returns the text of a file of at most `max_length` bytes.
#[pyfunction]
pub fn read_text(py: Python, path: PathBuf, max_length: usize) -> PyResult<String> {
    py.detach(|| Source::open(path)?.read_to_string(max_length)).or_raise()
}
