//! Answers as rows of the input's table, for `--keep-columns`. Items from elsewhere make a table of
//! one column.

use serde::{Serialize, Serializer};
use twistle::input::{TableRow, table_line};

use super::record::Answer;
use super::source::Item;
use crate::error::CommandError;

/// Serialized, a row's cells by their headings, or by their numbers from 1.
pub struct Columns<'a>(pub &'a TableRow);

impl Serialize for Columns<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.columns())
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
    table_line(own.chain(rest), separator)
}
