//! Puzzles, their states, and work on sequences.

use std::hash::{Hash, Hasher};
use std::path::PathBuf;

use pyo3::prelude::*;
use twistle::{Alg, BigUint, Noted, Reader, Transform};

use crate::error::OrRaise;
use crate::options::set;

/// The code and the message of each note.
type Notes = Vec<(&'static str, String)>;
/// A cycle's kind, pieces and repeats.
type Cycle = (String, Vec<String>, u64);

#[pyclass(frozen, eq, hash, module = "twistle._native")]
#[derive(PartialEq)]
pub struct Puzzle(pub twistle::Puzzle);

#[pyclass(frozen, eq, hash, module = "twistle._native")]
#[derive(PartialEq, Hash)]
pub struct State(pub twistle::State);

impl Hash for Puzzle {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.solved().hash(hasher);
    }
}

fn apart<T>(noted: Noted<T>) -> (T, Notes) {
    let notes = noted.notes().iter().map(|note| (note.code(), note.to_string())).collect();
    (noted.into_value(), notes)
}

fn reader(lowercase: Option<&str>, niss: bool) -> PyResult<Reader> {
    let lowercase = lowercase.map(str::parse).transpose().or_raise()?;
    Ok(set(Reader::new().niss(niss), lowercase, Reader::lowercase))
}

pub fn state_reader(
    format: Option<&str>,
    face_order: Option<&str>,
    lowercase: Option<&str>,
    niss: bool,
) -> PyResult<Reader> {
    let format = format.map(str::parse).transpose().or_raise()?;
    let reader = set(reader(lowercase, niss)?, format, Reader::format);
    face_order.into_iter().try_fold(reader, Reader::face_order).or_raise()
}

pub fn transform(puzzle: &twistle::Puzzle, alg: &str) -> PyResult<Transform> {
    puzzle.parse_alg(alg).and_then(|alg| puzzle.transform(&alg)).or_raise()
}

/// As [`transform`], but refuses moves that have no order because a repeat is blocked.
fn repeatable(puzzle: &twistle::Puzzle, alg: &str) -> PyResult<Transform> {
    if !puzzle.has_blocked_moves() {
        return transform(puzzle, alg);
    }
    let reader = Reader::new().format(twistle::Format::Moves);
    reader.transform(puzzle, alg, twistle::Sense::Colors).map(Noted::into_value).or_raise()
}

impl Puzzle {
    fn with<T>(
        &self,
        alg: &str,
        work: impl FnOnce(&twistle::Puzzle, &Alg) -> Result<T, twistle::Error>,
    ) -> PyResult<T> {
        self.0.parse_alg(alg).and_then(|alg| work(&self.0, &alg)).or_raise()
    }
}

#[pymethods]
impl Puzzle {
    #[staticmethod]
    fn open(py: Python, name_or_path: PathBuf) -> PyResult<Self> {
        py.detach(|| twistle::Puzzle::open(name_or_path)).map(Self).or_raise()
    }

    #[staticmethod]
    fn from_definition(py: Python, text: &str) -> PyResult<Self> {
        py.detach(|| twistle::Puzzle::from_definition(text)).map(Self).or_raise()
    }

    fn name(&self) -> &str {
        self.0.name()
    }

    fn definition(&self) -> String {
        self.0.definition()
    }

    fn export(&self, py: Python, format: &str, moves: Option<Vec<String>>) -> PyResult<String> {
        py.detach(|| self.0.export(format.parse()?, moves.as_deref())).or_raise()
    }

    fn is_goal_name(&self, text: &str) -> bool {
        twistle::Goal::named(&self.0, text).is_ok()
    }

    fn solved(&self) -> State {
        State(self.0.solved())
    }

    fn read_state(
        &self,
        text: &str,
        format: Option<&str>,
        face_order: Option<&str>,
        lowercase: Option<&str>,
        niss: bool,
    ) -> PyResult<(State, Notes)> {
        let reader = state_reader(format, face_order, lowercase, niss)?;
        let (state, notes) = apart(reader.state(&self.0, text).or_raise()?);
        Ok((State(state), notes))
    }

    /// Returns the sequence in the spelling that needs no settings to be read.
    fn read_alg(
        &self,
        text: &str,
        lowercase: Option<&str>,
        niss: bool,
    ) -> PyResult<(String, Notes)> {
        let (alg, notes) = apart(reader(lowercase, niss)?.alg(&self.0, text).or_raise()?);
        self.0.transform(&alg).or_raise()?;
        Ok((alg.to_string(), notes))
    }

    fn order(&self, alg: &str, sense: &str) -> PyResult<BigUint> {
        Ok(self.0.order(&repeatable(&self.0, alg)?, sense.parse().or_raise()?))
    }

    /// Returns the order of moves or of a state.
    fn read_order(&self, text: &str, sense: &str) -> PyResult<(BigUint, Notes)> {
        Reader::new().order(&self.0, text, sense.parse().or_raise()?).map(apart).or_raise()
    }

    /// Returns the kind, the first place, the end and the orientations of each orbit.
    fn orbits(&self) -> Vec<(&str, usize, usize, u8)> {
        let orbits = self.0.orbits().iter();
        orbits
            .map(|it| (it.kind(), it.places().start, it.places().end, it.orientations()))
            .collect()
    }

    fn labels(&self) -> Vec<String> {
        self.0.labels().into()
    }

    fn state_from_pieces(&self, pieces: Vec<usize>, twists: Vec<u8>) -> PyResult<State> {
        twistle::State::from_pieces(&self.0, &pieces, &twists).map(State).or_raise()
    }

    /// Returns the permutation, and the twists as bytes.
    fn arrays(&self, alg: &str) -> PyResult<(Vec<usize>, Vec<u8>)> {
        let transform = transform(&self.0, alg)?;
        Ok((transform.permutation(), transform.twists()))
    }

    fn explain(&self, alg: &str, sense: &str) -> PyResult<(BigUint, String, Vec<Cycle>)> {
        let why = self.0.explain_order(&repeatable(&self.0, alg)?, sense.parse().or_raise()?);
        let cycles =
            why.cycles().iter().map(|it| (it.kind().into(), it.pieces().into(), it.repeats()));
        Ok((why.order().clone(), why.to_string(), cycles.collect()))
    }

    fn expand(&self, alg: &str) -> PyResult<String> {
        Ok(self.with(alg, twistle::Puzzle::expand)?.to_string())
    }

    fn invert(&self, alg: &str) -> PyResult<String> {
        Ok(self.with(alg, twistle::Puzzle::invert)?.to_string())
    }

    fn simplify(&self, alg: &str) -> PyResult<String> {
        Ok(self.with(alg, twistle::Puzzle::simplify)?.to_string())
    }

    fn mirror(&self, alg: &str, across: &str) -> PyResult<String> {
        let slice = across.parse().or_raise()?;
        Ok(self.with(alg, |puzzle, alg| puzzle.mirror(alg, slice))?.to_string())
    }

    fn count(&self, alg: &str, metric: &str) -> PyResult<u64> {
        let metric = metric.parse().or_raise()?;
        Ok(self.with(alg, twistle::Puzzle::count)?.get(metric))
    }

    fn length(&self, alg: &str) -> PyResult<u64> {
        self.with(alg, |_, alg| Ok(alg.length()))
    }
}

#[pymethods]
impl State {
    fn apply(&self, alg: &str) -> PyResult<Self> {
        self.0.puzzle().parse_alg(alg).and_then(|alg| self.0.play(&alg)).map(Self).or_raise()
    }

    fn legal_moves(&self) -> Vec<String> {
        self.0.legal_moves().iter().map(ToString::to_string).collect()
    }

    fn pieces(&self) -> Vec<usize> {
        self.0.pieces()
    }

    fn twists(&self) -> Vec<u8> {
        self.0.twists()
    }

    fn is_solved(&self) -> bool {
        self.0.is_solved()
    }

    fn write(&self, format: &str) -> PyResult<(String, Notes)> {
        format.parse().and_then(|format| self.0.write(format)).map(apart).or_raise()
    }
}
