//! Answers as rows of the input's table, for `--keep-columns`. Items from elsewhere make a table of
//! one column.

use serde::{Serialize, Serializer};
use twistle::input::TableRow;

use super::record::Answer;
use super::source::Item;
use crate::error::CommandError;

/// Serialized, a row's cells by their headings, or by their numbers from 1.
pub struct Columns<'a>(pub &'a TableRow);

impl Serialize for Columns<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let header = self.0.header.as_deref().unwrap_or_default();
        let key = |at: usize| match header.get(at) {
            Some(name) if !name.is_empty() && !header[..at].contains(name) => name.clone(),
            _ => (at + 1).to_string(),
        };
        serializer.collect_map(self.0.cells.iter().enumerate().map(|(at, cell)| (key(at), cell)))
    }
}

pub fn header<A: Answer>(item: &Item) -> Option<String> {
    let added = A::COLUMNS.iter().chain(&["error"]).map(|&name| name.into()).collect();
    match item.row.as_deref() {
        Some(row) => Some(line(row.header.as_deref()?, row.width, added, row.separator)),
        None => Some(line(&["input".into()], 1, added, ',')),
    }
}

pub fn row<A: Answer>(item: &Item, result: &Result<A, CommandError>) -> String {
    let mut added = result.as_ref().map_or(vec![String::new(); A::COLUMNS.len()], A::cells);
    added.push(result.as_ref().err().map_or(String::new(), |error| error.message.clone()));
    match item.row.as_deref() {
        Some(row) => line(&row.cells, row.width, added, row.separator),
        None => line(std::slice::from_ref(&item.text), 1, added, ','),
    }
}

/// Writes the `added` cells after the first `width`, and any beyond those last.
fn line(cells: &[String], width: usize, added: Vec<String>, separator: char) -> String {
    let own = (0..width).map(|at| cells.get(at).map_or("", String::as_str));
    let rest = added.iter().chain(cells.iter().skip(width)).map(String::as_str);
    let cells: Vec<_> = own.chain(rest).map(|text| cell(text, separator)).collect();
    cells.join(&separator.to_string())
}

/// Quotes a cell where it needs that, and keeps a spreadsheet from taking it for a formula.
fn cell(text: &str, separator: char) -> String {
    let is_number = text.replace(',', ".").parse().is_ok_and(f64::is_finite);
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']) && !is_number;
    let text = if is_formula { format!("'{text}") } else { text.into() };
    // A spreadsheet may split at another separator than the table's.
    match text.contains([separator, ',', ';', '\t', '"', '\n']) {
        true => format!("\"{}\"", text.replace('"', "\"\"")),
        false => text,
    }
}
