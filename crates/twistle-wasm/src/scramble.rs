//! Scrambles for events and for training.

use std::fmt::Write;
use std::time::Duration;

use serde_json::{Value, json};
use twistle::draw::Scene;
use twistle::{Limits, Named, ScrambleEvent, ScrambleOptions, Sheet};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::error::{Result, Thrown, options};

/// Keeps a long run of scrambles from stalling to build the largest tables.
const MEMORY: u64 = 256_000_000;

#[wasm_bindgen]
pub struct Scrambler(twistle::Scrambler);

pub fn open(settings: &str, puzzle: Option<&twistle::Puzzle>) -> Result<Scrambler> {
    let mut settings: ScrambleOptions = options(settings)?;
    settings.memory.get_or_insert(MEMORY);
    Ok(Scrambler(settings.scrambler(puzzle, &Limits::default(), |builder| builder)?))
}

#[wasm_bindgen]
impl Scrambler {
    #[wasm_bindgen(constructor)]
    pub fn new(settings: &str) -> Result<Self> {
        open(settings, None)
    }

    pub fn event(&self) -> Option<String> {
        self.0.event().map(|event| event.name().into())
    }

    pub fn is_uniform(&self) -> bool {
        self.0.is_uniform()
    }

    /// Without a seed, the scrambler's own randomness is used.
    pub fn scramble(&self, seed: Option<u64>, number: u32, seconds: Option<f64>) -> Result<String> {
        let time = seconds.map(Duration::try_from_secs_f64).transpose();
        let time =
            time.map_err(|error| Thrown::unsupported(format_args!("bad seconds: {error}")))?;
        let limits = time.into_iter().fold(Limits::default(), Limits::time);
        let scramble = match seed {
            Some(_) => self.0.scramble_from(seed, number.into(), &limits),
            None => self.0.scramble(number.into(), &limits),
        };
        // Growing the text would take a good part of the time of a scramble by random moves.
        let mut moves = String::with_capacity(512);
        write!(moves, "{}", scramble?).expect("a string takes any text");
        Ok(moves)
    }

    pub fn draw(&self, moves: &str) -> Result<String> {
        let puzzle = self.0.puzzle();
        Ok(Scene::new(&puzzle.solved().play(&puzzle.parse_alg(moves)?)?).to_svg())
    }

    pub fn sheet(&self, scrambles: &str, title: Option<String>) -> Result<String> {
        let (puzzle, mut sheet) =
            (self.0.puzzle(), Sheet::new(title.as_deref().unwrap_or(self.0.title())));
        for moves in options::<Vec<String>>(scrambles)? {
            sheet.add(puzzle, &puzzle.parse_alg(&moves)?)?;
        }
        Ok(sheet.to_html())
    }
}

#[wasm_bindgen]
pub fn scramble_events() -> String {
    let entry = |event: &ScrambleEvent| json!({ "id": event.name(), "name": event.summary(), "uniform": event.is_uniform() });
    Value::from_iter(ScrambleEvent::ALL.iter().map(entry)).to_string()
}

#[wasm_bindgen]
pub fn scramble_subsets() -> String {
    Value::from_iter(ScrambleOptions::subsets()).to_string()
}
