//! Puzzles, and what their moves do.

use serde::Deserialize;
use serde_json::{Value, json};
use twistle::{Alg, CountMetric, Motion, RandomMoves, Reader};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::error::{Result, named, options};
use crate::state::describe;

#[wasm_bindgen]
pub struct Puzzle {
    pub(crate) puzzle: twistle::Puzzle,
    pub(crate) reader: Reader,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct ReaderOptions {
    lowercase: Option<String>,
    niss: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct GivenMotion {
    axis: String,
    layers: [u16; 2],
    quarter_turns: i64,
}

/// Returns a name such as `axial-qtm` as a JavaScript key.
fn camel_case(name: &str) -> String {
    let mut words = name.split('-');
    let first = words.next().unwrap_or_default().to_owned();
    words.fold(first, |key, word| key + &word[..1].to_uppercase() + &word[1..])
}

impl Puzzle {
    pub fn alg(&self, moves: &str) -> Result<Alg> {
        Ok(self.reader.alg(&self.puzzle, moves)?.into_value())
    }
}

#[wasm_bindgen]
impl Puzzle {
    #[wasm_bindgen(constructor)]
    pub fn new(definition: &str, reader: &str) -> Result<Self> {
        let ReaderOptions { lowercase, niss } = options(reader)?;
        let mut reader = Reader::new().niss(niss);
        if let Some(name) = lowercase {
            reader = reader.lowercase(named(&name)?);
        }
        Ok(Self { puzzle: crate::open(definition)?, reader })
    }

    pub fn name(&self) -> String {
        self.puzzle.name().into()
    }

    pub fn orbits(&self) -> String {
        let orbits = self.puzzle.orbits().iter().map(|orbit| {
            let places = Vec::from_iter(orbit.places());
            json!({ "kind": orbit.kind(), "places": places, "orientations": orbit.orientations() })
        });
        Value::from_iter(orbits).to_string()
    }

    pub fn labels(&self) -> String {
        Value::from(self.puzzle.labels()).to_string()
    }

    pub fn transform(&self, moves: &str) -> Result<String> {
        let transform = self.puzzle.transform(&self.alg(moves)?)?;
        let arrays =
            json!({ "permutation": transform.permutation(), "twists": transform.twists() });
        Ok(arrays.to_string())
    }

    pub fn notes(&self, moves: &str) -> Result<String> {
        Ok(describe(self.reader.alg(&self.puzzle, moves)?.notes()).to_string())
    }

    pub fn order(&self, moves: &str, sense: &str) -> Result<String> {
        Ok(self.reader.order(&self.puzzle, moves, named(sense)?)?.value().to_string())
    }

    pub fn explain_order(&self, moves: &str, sense: &str) -> Result<String> {
        let sense = named(sense)?;
        let transform = self.reader.transform(&self.puzzle, moves, sense)?;
        let explanation = self.puzzle.explain_order(transform.value(), sense);
        let cycles = explanation.cycles().iter().map(|cycle| {
            json!({
                "kind": cycle.kind(),
                "pieces": cycle.pieces(),
                "stickers": cycle.stickers(),
                "repeats": cycle.repeats(),
                "text": cycle.to_string(),
            })
        });
        let (order, text) = (explanation.order().to_string(), explanation.to_string());
        Ok(json!({ "order": order, "text": text, "cycles": Value::from_iter(cycles) }).to_string())
    }

    pub fn random_moves(&self, seed: Option<u64>) -> Result<String> {
        let mut scrambles = match seed {
            Some(seed) => RandomMoves::seeded(&self.puzzle, seed)?,
            None => RandomMoves::new(&self.puzzle)?,
        };
        Ok(scrambles.next().expect("scrambles never run out").to_string())
    }

    pub fn expand(&self, moves: &str) -> Result<String> {
        Ok(self.puzzle.expand(&self.alg(moves)?)?.to_string())
    }

    pub fn invert(&self, moves: &str) -> Result<String> {
        Ok(self.puzzle.invert(&self.alg(moves)?)?.to_string())
    }

    pub fn simplify(&self, moves: &str) -> Result<String> {
        Ok(self.puzzle.simplify(&self.alg(moves)?)?.to_string())
    }

    pub fn mirror(&self, moves: &str, slice: &str) -> Result<String> {
        Ok(self.puzzle.mirror(&self.alg(moves)?, named(slice)?)?.to_string())
    }

    pub fn count(&self, moves: &str) -> Result<String> {
        let counts = self.puzzle.count(&self.alg(moves)?)?;
        let entry = |(metric, length): (CountMetric, u64)| (camel_case(metric.name()), length);
        Ok(Value::from_iter(counts.iter().map(entry)).to_string())
    }

    pub fn expanded_length(&self, moves: &str) -> Result<f64> {
        Ok(self.alg(moves)?.length() as f64)
    }

    pub fn motion(&self, single: &str) -> Result<String> {
        let motion = self.puzzle.motion(&self.alg(single)?)?;
        let motion = json!({
            "axis": motion.axis(),
            "layers": [motion.layers().start, motion.layers().end - 1],
            "quarterTurns": motion.quarter_turns(),
        });
        Ok(motion.to_string())
    }

    pub fn move_for(&self, motion: &str) -> Result<String> {
        let GivenMotion { axis, layers: [first, last], quarter_turns } = options(motion)?;
        let layers = first.into()..usize::from(last) + 1;
        Ok(self.puzzle.move_for(&Motion::new(named(&axis)?, layers, quarter_turns))?.to_string())
    }

    pub fn sticker_layers(&self) -> Result<String> {
        let layers = self.puzzle.sticker_layers()?.into_iter();
        Ok(Value::from_iter(layers.map(|[x, y, z]| json!({ "x": x, "y": y, "z": z }))).to_string())
    }
}
