//! States, to and from text.

use serde::Deserialize;
use serde_json::{Value, json};
use twistle::{Note, RandomStates, Reader};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::error::{Result, options};
use crate::puzzle::Puzzle;

#[wasm_bindgen]
pub struct State {
    pub(crate) state: twistle::State,
    /// Those on the text that gave it.
    notes: Vec<Note>,
}

impl From<twistle::State> for State {
    fn from(state: twistle::State) -> Self {
        Self { state, notes: Vec::new() }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct Reading {
    format: Option<String>,
    face_order: Option<String>,
}

impl Puzzle {
    pub fn state_reader(&self, format: Option<String>, faces: Option<String>) -> Result<Reader> {
        let mut reader = self.reader.clone();
        if let Some(name) = format {
            reader = reader.format(name.parse()?);
        }
        if let Some(faces) = faces {
            reader = reader.face_order(&faces)?;
        }
        Ok(reader)
    }
}

#[wasm_bindgen]
impl Puzzle {
    pub fn state(&self, text: &str, reading: &str) -> Result<State> {
        let Reading { format, face_order } = options(reading)?;
        let read = self.state_reader(format, face_order)?.state(&self.puzzle, text)?;
        Ok(State { notes: read.notes().into(), state: read.into_value() })
    }

    pub fn state_from_pieces(&self, pieces: &str, twists: &str) -> Result<State> {
        let (pieces, twists): (Vec<usize>, Vec<u8>) = (options(pieces)?, options(twists)?);
        Ok(twistle::State::from_pieces(&self.puzzle, &pieces, &twists)?.into())
    }

    pub fn random_state(&self, seed: Option<u64>) -> Result<State> {
        let mut states = match seed {
            Some(seed) => RandomStates::seeded(&self.puzzle, seed)?,
            None => RandomStates::new(&self.puzzle)?,
        };
        Ok(states.next().expect("random states never run out").into())
    }

    pub fn apply(&self, before: &State, moves: &str, repeats: i64) -> Result<State> {
        let read = self.reader.alg(&self.puzzle, moves)?;
        let state = before.state.play_repeated(read.value(), repeats)?;
        Ok(State { state, notes: read.notes().into() })
    }
}

#[wasm_bindgen]
impl State {
    pub fn is_solved(&self) -> bool {
        self.state.is_solved()
    }

    pub fn pieces(&self) -> String {
        Value::from(self.state.pieces()).to_string()
    }

    pub fn twists(&self) -> String {
        Value::from(self.state.twists()).to_string()
    }

    pub fn equals(&self, other: &Self) -> bool {
        self.state == other.state
    }

    pub fn notes(&self) -> String {
        describe(&self.notes).to_string()
    }

    pub fn facelets(&self) -> String {
        self.state.to_string()
    }

    pub fn write(&self, format: &str) -> Result<String> {
        let written = self.state.write(format.parse()?)?;
        Ok(json!({ "text": written.value(), "notes": describe(written.notes()) }).to_string())
    }
}

pub fn describe(notes: &[Note]) -> Value {
    notes.iter().map(|note| json!({ "code": note.code(), "message": note.to_string() })).collect()
}
