//! Reading and writing JSON, for the formats that use it.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::syntax;
use crate::notation::trim;
use crate::{Error, ErrorCode};

pub(super) fn write(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("the keys are strings")
}

pub(crate) fn read<T: DeserializeOwned>(text: &str) -> Result<T, Error> {
    /// The message may quote a whole string of the input.
    const MOST: usize = 200;
    serde_json::from_str(trim(text)).map_err(|error| {
        let message: String =
            error.to_string().chars().filter(|c| !c.is_control()).take(MOST).collect();
        syntax(format!("in the JSON: {message}"))
    })
}

pub(super) fn check_length(name: &str, found: usize, wanted: usize) -> Result<(), Error> {
    if found == wanted {
        return Ok(());
    }
    Err(Error::new(ErrorCode::StickerCount, format!("{name} has {found} entries, not {wanted}")))
}
