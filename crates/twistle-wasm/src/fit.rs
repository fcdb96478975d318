//! Fits together a cube's painted faces.

use wasm_bindgen::prelude::wasm_bindgen;

use crate::error::Result;

#[wasm_bindgen]
pub fn fit_faces(stickers: &str) -> Result<String> {
    Ok(serde_json::json!(twistle::scan::fit_faces(stickers)?).to_string())
}
