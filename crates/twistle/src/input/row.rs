//! Whole rows of a table, and the one rule for writing cells.

use std::sync::Arc;

/// A whole row of a table, so that an answer can keep the other columns.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TableRow {
    /// Trimmed, and without their quotes. A row may have more or fewer than the table's width.
    pub cells: Vec<String>,
    /// The table's header, if it has one.
    pub header: Option<Arc<[String]>>,
    /// The number of the table's columns.
    pub width: usize,
    /// The character between cells.
    pub separator: char,
}

impl TableRow {
    /// Returns each cell after a key of its own: its heading, or else its number from 1.
    pub fn columns(&self) -> impl Iterator<Item = (String, &str)> {
        let header = self.header.as_deref().unwrap_or_default();
        let is_number = |name: &str| name.parse().is_ok_and(|it: usize| it <= self.cells.len());
        let key = move |at: usize| match header.get(at) {
            Some(name) if !(name.is_empty() || header[..at].contains(name) || is_number(name)) => {
                name.clone()
            }
            _ => (at + 1).to_string(),
        };
        self.cells.iter().enumerate().map(move |(at, cell)| (key(at), cell.as_str()))
    }
}

/// Writes cells as a line of a table, without the line break. A cell that a spreadsheet would take
/// for a formula gets an apostrophe, so that it stays text.
///
/// ```
/// let line = twistle::input::table_line(["[R, U]", "=A1", "-1.5"], ',');
/// assert_eq!(line, "\"[R, U]\",'=A1,-1.5");
/// ```
pub fn table_line(cells: impl IntoIterator<Item = impl AsRef<str>>, separator: char) -> String {
    let cells: Vec<_> = cells.into_iter().map(|text| cell(text.as_ref(), separator)).collect();
    cells.join(&separator.to_string())
}

fn cell(text: &str, separator: char) -> String {
    let is_number = text.replace(',', ".").parse().is_ok_and(f64::is_finite);
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']) && !is_number;
    let guard = if is_formula { "'" } else { "" };
    // A spreadsheet may split at another separator than the table's.
    match text.contains([separator, ',', ';', '\t', '"', '\r', '\n']) {
        true => format!("\"{guard}{}\"", text.replace('"', "\"\"")),
        false => format!("{guard}{text}"),
    }
}
