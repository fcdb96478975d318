//! An item's answer or error, put into words.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};
use twox_hash::XxHash3_64;

use super::columns::{self, Columns};
use super::source::Item;
use crate::console::escape;
use crate::error::{CommandError, Status};

/// What a command found for one item. Serialized, it is the rest of the item's JSON object.
pub trait Answer: Serialize {
    /// The headings of its cells in a table.
    const COLUMNS: &[&str] = &["answer"];

    /// Returns a cell for each of the [`Answer::COLUMNS`].
    fn cells(&self) -> Vec<String> {
        vec![self.plain()]
    }

    /// Returns the bare answer, which may have several lines, without a final line break.
    fn plain(&self) -> String;

    /// Returns the answer for a person, with the moves as they were read.
    fn friendly(&self) -> String;

    /// Returns whether the answer is a picture whose escape sequences are its own colors.
    fn is_colored(&self) -> bool {
        false
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Json,
    Plain,
    Friendly,
    /// The item's row, with the answer in new columns.
    Table,
}

/// The output for one item.
#[derive(Serialize, Deserialize)]
pub struct Record {
    /// The item's [`fingerprint`].
    pub item: u64,
    pub status: Status,
    /// Safe to write to a terminal.
    pub text: String,
}

#[derive(Serialize)]
struct Object<'a, A> {
    input: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    place: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    puzzle: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    columns: Option<Columns<'a>>,
    #[serde(flatten)]
    answer: Option<&'a A>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a CommandError>,
}

/// Returns a hash of the item's text and line number. Resume files store it.
pub fn fingerprint(item: &Item) -> u64 {
    XxHash3_64::oneshot_with_seed(item.line.unwrap_or(0), item.text.as_bytes())
}

impl Record {
    pub fn new<A: Answer>(item: &Item, result: &Result<A, CommandError>, style: Style) -> Self {
        let mut text = match (style, result) {
            (Style::Json, _) => {
                let (answer, error) = (result.as_ref().ok(), result.as_ref().err());
                let (line, place) = (item.line, item.place.as_deref());
                let puzzle = item.puzzle.as_ref().map(|puzzle| puzzle.name());
                let columns = item.row.as_deref().map(Columns);
                let object =
                    Object { input: &item.text, line, place, puzzle, columns, answer, error };
                serde_json::to_string(&object).expect("the keys are strings")
            }
            (Style::Table, _) => columns::row(item, result),
            (Style::Plain, Ok(answer)) => answer.plain(),
            (Style::Friendly, Ok(answer)) => answer.friendly(),
            (_, Err(error)) => format!("error: {}{}", location(item), error.message),
        };
        if (matches!(style, Style::Json | Style::Table)
            || !result.as_ref().is_ok_and(A::is_colored))
            && let Cow::Owned(escaped) = escape(&text)
        {
            text = escaped;
        }
        text.push('\n');
        let status = result.as_ref().err().map_or(Status::ANSWERED, |error| error.status);
        Self { item: fingerprint(item), status, text }
    }

    /// Puts the header of the table, if it has one, above its first row.
    pub fn add_header<A: Answer>(&mut self, item: &Item) {
        if let Some(header) = columns::header::<A>(item) {
            self.text.insert_str(0, &escape(&(header + "\n")));
        }
    }

    /// Puts a comment that names the item above its answer.
    pub fn add_heading(&mut self, item: &Item) {
        const MAX_SHOWN: usize = 200;
        let shown = item.text.chars().take(MAX_SHOWN).map(|c| if c.is_control() { ' ' } else { c });
        let ending = if item.text.chars().nth(MAX_SHOWN).is_some() { "..." } else { "" };
        let heading = format!("# {}{}{ending}\n", location(item), String::from_iter(shown));
        self.text.insert_str(0, &escape(&heading));
    }
}

/// Returns where the item was found, as the start of a message.
fn location(item: &Item) -> String {
    match (&item.place, item.line) {
        (Some(place), _) => format!("{place}: "),
        (None, Some(line)) => format!("line {line}: "),
        (None, None) => String::new(),
    }
}
