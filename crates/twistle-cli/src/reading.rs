//! The options that say how to read puzzles, moves and states.

use std::path::Path;
use std::sync::Mutex;

use clap::Args;
use serde::Serialize;
use twistle::{Alg, Format, Lowercase, Note, Noted, Puzzle, Reader, State};

use crate::args::{Common, named};
use crate::batch::Expected;
use crate::error::CommandError;
use crate::{console, paths};

#[derive(Args)]
pub struct PuzzleName {
    /// A cube of any size, picture-cube, pyraminx, skewb, megaminx, kilominx, fto, square-1, clock,
    /// magic-squares, or a definition file [default: 3x3x3, or the one that an item's event names]
    #[arg(long, short, value_name = "NAME|FILE")]
    pub puzzle: Option<String>,
}

/// How to read moves. Serialized, it is the options that change answers.
#[derive(Args, Clone, Serialize)]
pub struct MoveReading {
    /// What a lower-case face letter means on a cube [default: wide]
    #[arg(long, value_name = "MEANING", value_parser = named::<Lowercase>())]
    lowercase: Option<Lowercase>,
    /// Round brackets hold moves on the inverse, as ^( ) always does
    #[arg(long)]
    niss: bool,
}

/// How to read states. Serialized, it is the options that change answers.
#[derive(Args, Clone, Serialize)]
#[serde(rename_all = "kebab-case")]
pub struct StateReading {
    /// Read states in this format [default: recognized from the text]
    #[arg(long, value_name = "NAME", value_parser = named::<Format>())]
    pub format: Option<Format>,
    /// The order of the faces in a sticker string, such as ULFRBD [default: URFDLB]
    #[arg(long, value_name = "FACES", value_parser = face_order)]
    face_order: Option<String>,
    #[command(flatten)]
    #[serde(flatten)]
    pub moves: MoveReading,
}

impl PuzzleName {
    pub fn open(&self, common: &Common) -> Result<Puzzle, CommandError> {
        let name = self.puzzle.as_deref().unwrap_or("3x3x3");
        let puzzle = match common.memory {
            Some(cap) => Puzzle::open_within(name, cap)?,
            None => Puzzle::open(name)?,
        };
        if puzzle.definition() != puzzle.name() {
            paths::protect(Path::new(name), "the puzzle's definition");
        }
        Ok(puzzle)
    }

    /// Expects sequences of moves on `puzzle`, which this has opened.
    pub fn moves(&self, puzzle: &Puzzle, reading: &MoveReading) -> Expected {
        let (is_fixed, reader) = (self.puzzle.is_some(), reading.reader());
        Expected { puzzle: puzzle.clone(), is_fixed, reader, is_moves_only: true }
    }

    /// Expects states of `puzzle`, in any format that `reading` allows.
    pub fn states(&self, puzzle: &Puzzle, reading: &StateReading) -> Expected {
        let (is_fixed, reader) = (self.puzzle.is_some(), reading.reader());
        Expected { puzzle: puzzle.clone(), is_fixed, reader, is_moves_only: false }
    }
}

impl MoveReading {
    pub fn reader(&self) -> Reader {
        let reader = Reader::new().niss(self.niss);
        match self.lowercase {
            None => reader,
            Some(meaning) => reader.lowercase(meaning),
        }
    }

    /// Reads moves, and tells any note.
    pub fn alg(&self, puzzle: &Puzzle, text: &str) -> Result<Alg, CommandError> {
        let alg = self.reader().alg(puzzle, text)?;
        // A word that is no sequence at all gets its error alone.
        if !alg.notes().is_empty() {
            puzzle.transform(alg.value())?;
        }
        Ok(told(alg))
    }
}

impl StateReading {
    /// Reads moves in this way, and states in any format.
    pub fn of_moves(moves: &MoveReading) -> Self {
        Self { format: None, face_order: None, moves: moves.clone() }
    }

    pub fn reader(&self) -> Reader {
        let mut reader = self.moves.reader();
        if let Some(format) = self.format {
            reader = reader.format(format);
        }
        match &self.face_order {
            Some(faces) => reader.face_order(faces).expect("it was checked as an argument"),
            None => reader,
        }
    }

    /// Reads a state, and tells any note.
    pub fn state(&self, puzzle: &Puzzle, text: &str) -> Result<State, CommandError> {
        Ok(told(self.reader().state(puzzle, text)?))
    }

    /// Returns the moves of a valid state that was given as a scramble.
    pub fn scramble(&self, puzzle: &Puzzle, text: &str) -> Option<Alg> {
        let reader = self.reader();
        (reader.format_of(puzzle, text) == Format::Moves).then(|| {
            // The word `solved` is made of letters, but stands for no moves.
            let alg = reader.alg(puzzle, text).ok().map(Noted::into_value);
            alg.filter(|alg| puzzle.transform(alg).is_ok()).unwrap_or_default()
        })
    }
}

/// Tells the notes, and returns the value.
pub fn told<T>(noted: Noted<T>) -> T {
    tell(noted.notes());
    noted.into_value()
}

/// Writes to standard error the notes that this run has not written yet.
pub fn tell(notes: &[Note]) {
    static TOLD: Mutex<Vec<Note>> = Mutex::new(Vec::new());
    for note in notes {
        let mut told = console::lock(&TOLD);
        if !told.contains(note) {
            told.push(note.clone());
            console::tell(&format!("note: {note}"));
        }
    }
}

fn face_order(faces: &str) -> Result<String, twistle::Error> {
    Reader::new().face_order(faces).map(|_| faces.into())
}
