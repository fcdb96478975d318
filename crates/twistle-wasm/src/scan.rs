//! The scanner. The host decodes images, and gives their pixels as RGBA.

use serde::Deserialize;
use serde_json::json;
use twistle::scan::{Photo, Scanner, parse_readings};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::error::{Result, options};

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct Settings {
    face_order: Option<String>,
    #[serde(default)]
    refit: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Search {
    size: Option<usize>,
}

fn scanner(settings: &str) -> Result<Scanner> {
    let Settings { face_order, refit } = options(settings)?;
    let scanner = Scanner::new().refit(refit);
    Ok(match face_order {
        Some(faces) => scanner.face_order(&faces)?,
        None => scanner,
    })
}

#[wasm_bindgen]
pub fn find_face(width: usize, height: usize, pixels: &[u8], search: &str) -> Result<String> {
    let Search { size } = options(search)?;
    Ok(json!(Photo::from_pixels(width, height, pixels)?.find_face(size)).to_string())
}

#[wasm_bindgen]
pub fn scan_readings(readings: &str, settings: &str) -> Result<String> {
    Ok(json!(scanner(settings)?.readings(&parse_readings(readings)?)?).to_string())
}

/// Photographs cross one at a time, so that only one is in memory at its full size.
#[wasm_bindgen]
#[derive(Default)]
pub struct Photos(Vec<Photo>);

#[wasm_bindgen]
impl Photos {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn add(&mut self, width: usize, height: usize, pixels: &[u8]) -> Result<()> {
        self.0.push(Photo::from_pixels(width, height, pixels)?);
        Ok(())
    }

    pub fn scan(&self, settings: &str) -> Result<String> {
        Ok(json!(scanner(settings)?.photos(&self.0)?).to_string())
    }
}
