//! The lists from which a menu is made.

use serde_json::{Value, json};
use twistle::{Method, Named, Puzzle};
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
pub fn puzzle_names() -> String {
    Value::from(Puzzle::NAMES).to_string()
}

#[wasm_bindgen]
pub fn methods() -> String {
    let describe = |it: &Method| json!({ "name": it.name(), "summary": it.summary() });
    Value::from_iter(Method::ALL.iter().map(describe)).to_string()
}
