//! The items of a file or a text.

use std::sync::{Arc, Mutex};

use serde::Deserialize;
use serde_json::json;
use twistle::input::{Items, Source};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::error::{Result, Thrown, options};
use crate::puzzle::Puzzle;

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct Search {
    column: Option<String>,
    #[serde(default)]
    moves_only: bool,
    #[serde(default)]
    keep_columns: bool,
    format: Option<String>,
    face_order: Option<String>,
}

/// The host decodes, since its decoders cost no download.
#[wasm_bindgen]
pub fn encoding_of(bytes: &[u8]) -> Result<String> {
    Ok(twistle::input::encoding_of(bytes)?.into())
}

#[wasm_bindgen]
impl Puzzle {
    /// Unless `is_fixed`, this is the 3x3x3, and an item's event may name another puzzle.
    pub fn items(&self, text: String, is_fixed: bool, search: &str) -> Result<String> {
        let Search { column, moves_only, keep_columns, format, face_order } = options(search)?;
        let notes = Arc::new(Mutex::new(Vec::new()));
        let told = Arc::clone(&notes);
        let mut builder = Items::builder()
            .reader(self.state_reader(format, face_order)?)
            .moves_only(moves_only)
            .keep_columns(keep_columns)
            .on_note(move |note| {
                let note = json!({ "code": note.code(), "message": note.to_string() });
                told.lock().expect("a panic ends the module").push(note);
            });
        if is_fixed {
            builder = builder.puzzle(&self.puzzle);
        }
        if let Some(column) = column {
            let Ok(column) = column.parse();
            builder = builder.column(column);
        }
        let mut items = Vec::new();
        for item in builder.read(Source::text(text))? {
            let item = item?;
            items.push(json!({
                "text": item.text,
                "line": item.line,
                "place": item.place,
                "puzzle": item.puzzle.as_ref().map(twistle::Puzzle::name),
                "columns": item.row.as_ref().map(|row| Vec::from_iter(row.columns())),
                "error": item.error.map(|error| Thrown::from(error).0.to_string()),
            }));
        }
        let notes = notes.lock().expect("a panic ends the module");
        Ok(json!({ "items": items, "notes": *notes }).to_string())
    }
}
