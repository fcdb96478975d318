//! The group that a puzzle's moves generate.

use twistle::Group;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::error::{Result, named, options};
use crate::puzzle::Puzzle;

#[wasm_bindgen]
impl Puzzle {
    pub fn group_size(&self, moves: &str) -> Result<String> {
        let mut builder = Group::builder(&self.puzzle);
        if let Some(moves) = options::<Option<Vec<String>>>(moves)? {
            builder = builder.moves(moves);
        }
        Ok(builder.build()?.expect("it has no stop flag").size().to_string())
    }

    pub fn export_moves(&self, format: &str, moves: &str) -> Result<String> {
        let moves = options::<Option<Vec<String>>>(moves)?;
        Ok(self.puzzle.export(named(format)?, moves.as_deref())?)
    }
}
