//! Errors, in the form from which the TypeScript half makes a `TwistleError`.

use std::fmt::Display;

use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use twistle::{Error, ErrorCode, Named};
use wasm_bindgen::JsValue;

pub type Result<T> = std::result::Result<T, Thrown>;

/// It is thrown as a string of JSON.
pub struct Thrown(pub Value);

impl Thrown {
    pub fn unsupported(message: impl Display) -> Self {
        Self(json!({ "code": ErrorCode::Unsupported.as_str(), "message": message.to_string() }))
    }
}

impl From<Error> for Thrown {
    fn from(error: Error) -> Self {
        Self(json!({
            "code": error.code().as_str(),
            "message": error.to_string(),
            "characters": error.span().map(|span| [span.start, span.end]),
            "stickers": error.stickers(),
            "correction": error.correction(),
        }))
    }
}

impl From<Thrown> for JsValue {
    fn from(thrown: Thrown) -> Self {
        thrown.0.to_string().into()
    }
}

/// Makes a broken invariant say what it is. A bare trap says only "unreachable".
#[wasm_bindgen::prelude::wasm_bindgen(start)]
fn report_panics() {
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
}

/// Reads an object that the caller gave.
pub fn options<T: DeserializeOwned>(json: &str) -> Result<T> {
    // Going through a value keeps places in JSON that the caller never saw out of the message.
    let read = serde_json::from_str::<Value>(json).and_then(serde_json::from_value);
    read.map_err(|error| Thrown::unsupported(format_args!("bad options: {error}")))
}

/// Reads the name of a choice, such as a metric. A wrong one is a bad option, like any other.
pub fn named<T: Named>(name: &str) -> Result<T> {
    name.parse().map_err(Thrown::unsupported)
}
