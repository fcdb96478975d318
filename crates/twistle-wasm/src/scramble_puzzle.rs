//! Scrambles of a puzzle that the caller has opened.

use wasm_bindgen::prelude::wasm_bindgen;

use crate::error::Result;
use crate::puzzle::Puzzle;
use crate::scramble::{Scrambler, open};

#[wasm_bindgen]
impl Puzzle {
    pub fn scrambler(&self, settings: &str) -> Result<Scrambler> {
        open(settings, Some(&self.puzzle))
    }
}
