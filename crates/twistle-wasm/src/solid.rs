//! Puzzles in space.

use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::error::Result;
use crate::puzzle::Puzzle;
use crate::state::State;

#[wasm_bindgen]
pub struct Solid(twistle::draw::Solid);

#[wasm_bindgen]
impl Solid {
    #[wasm_bindgen(constructor)]
    pub fn new(puzzle: &Puzzle) -> Result<Self> {
        Ok(Self(twistle::draw::Solid::of(&puzzle.puzzle)?))
    }

    pub fn shape(&self) -> String {
        json!(self.0).to_string()
    }

    pub fn turn(&self, puzzle: &Puzzle, single: &str) -> Result<String> {
        Ok(json!(self.0.turn(&puzzle.alg(single)?)?).to_string())
    }

    pub fn colors(&self, state: &State) -> Result<String> {
        Ok(json!(self.0.colors(&state.state)?).to_string())
    }

    pub fn center_turns(&self, state: &State) -> Result<String> {
        Ok(json!(self.0.center_turns(&state.state)?).to_string())
    }
}
