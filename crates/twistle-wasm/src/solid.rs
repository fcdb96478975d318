//! Puzzles in space.

use serde_json::json;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::error::{Result, options};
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

    pub fn state(&self, colors: &str, center_turns: &str) -> Result<State> {
        let (colors, turns): (Vec<usize>, Vec<u8>) = (options(colors)?, options(center_turns)?);
        Ok(self.0.state(&colors, &turns)?.into())
    }

    pub fn correction(&self, colors: &str) -> Result<String> {
        Ok(json!(self.0.correction(&options::<Vec<usize>>(colors)?)).to_string())
    }
}
