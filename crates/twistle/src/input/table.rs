//! Input that has its items in one column of a table.

use std::sync::Arc;

use super::cells::{Row, Splitter};
use super::lines::ReadError;
use super::sample::Sample;
use super::text::{self, Heading};
use super::{Column, Input, Item, TableRow, column, event, scrambles, syntax};
use crate::Error;

pub struct Table {
    splitter: Splitter,
    /// The table's shape, with no cells, if its columns are kept.
    blank: Option<TableRow>,
    header: Option<Row>,
    column: usize,
    /// The column that names each row's event or puzzle.
    event_column: Option<usize>,
    width: usize,
}

impl Table {
    /// Chooses the column, and takes the lines above the first row.
    pub fn new(mut sample: Sample, input: &mut Input) -> Result<Self, Error> {
        let (column, is_guess) = column::choose(&sample, input.column.as_ref())?;
        let is_row = |row: &Row| {
            let cell = row.cell(column);
            row.filled().count() > 1 || text::resembles_item(cell) || input.validator.is_item(cell)
        };
        let first = sample.header.or(sample.rows.iter().position(is_row)).unwrap_or(0);
        let blank = input.keeps_columns.then(|| TableRow {
            cells: Vec::new(),
            header: sample.header().map(|header| header.cells.clone().into()),
            width: sample.width(),
            separator: sample.splitter.separator.into(),
        });
        for row in &sample.rows[..first] {
            let line = &input.lines.ahead()[row.start];
            if row.filled().any(|cell| cell.len() > 3 && text::resembles_item(cell)) {
                let error = Some(syntax("it stands above the table"));
                let row = whole(blank.as_ref(), row);
                input.found.push_back(Item { error, row, ..Item::new(&line.text, line.number) });
            } else {
                input.notes.skipped(line, "a title");
            }
        }
        if let Some(header) =
            sample.header().filter(|it| text::heading(it.cell(column)) < Heading::Likely)
            && !matches!(input.column, Some(Column::Name(_)))
        {
            input.notes.skipped(&input.lines.ahead()[header.start], "a header");
        }
        if is_guess {
            let label = column::label(sample.header(), column);
            input.notes.tell("column", format!("reading column {label}; --column picks another"));
        }
        let width = sample.width();
        let start = sample.rows.get(first).map_or(0, |row| row.start);
        let header = sample.header.map(|index| sample.rows.swap_remove(index));
        input.lines.skip(header.as_ref().map_or(start, |header| header.end));
        let event_column = header.as_ref().and_then(event::column).filter(|&it| it != column);
        Ok(Self { splitter: sample.splitter, blank, header, column, event_column, width })
    }

    /// Takes the next row.
    pub fn read(&mut self, input: &mut Input) -> Result<(), ReadError> {
        let text = input.lines.ahead()[0].text.trim();
        let is_comment = text::is_comment(text);
        if text::is_blank(text) {
            input.lines.skip(1);
            return Ok(());
        }
        let row = self.splitter.row(&mut input.lines, 0, self.width)?;
        let (first, text) = (&input.lines.ahead()[0], row.cell(self.column));
        // Tables that were joined repeat their header.
        let is_header = self.header.as_ref().is_some_and(|header| header.cells == row.cells);
        if is_comment && self.column > 0 && !is_header && input.validator.is_item(text) {
            input.notes.skipped(first, "a comment");
        }
        if !is_comment && !is_header && row.filled().next().is_some() {
            let error = self.problem(&row, input).map(syntax);
            let whole = whole(self.blank.as_ref(), &row);
            let item = Item { error, row: whole, ..Item::new(text, first.number) };
            let event = self.event_column.map(|column| row.cell(column));
            scrambles::add_cell(input, item, event.filter(|event| !event.is_empty()));
        }
        input.lines.skip(if is_comment { 1 } else { row.end });
        Ok(())
    }

    /// Says what is wrong with a row, whatever its item is.
    fn problem(&self, row: &Row, input: &Input) -> Option<String> {
        if row.cell(self.column).is_empty() {
            return Some(format!(
                "column {} is empty",
                column::label(self.header.as_ref(), self.column)
            ));
        }
        // Unquoted, `R, U, F` spills into the next cells, and its first cell would pass for all.
        let count = row.cells.iter().rposition(|cell| !cell.is_empty())? + 1;
        let neighbors = [self.column.wrapping_sub(1), self.column + 1].map(|it| row.cell(it));
        let has_spilled = row.cells.len() > self.width
            && (count > self.width || self.column + 1 < self.width)
            && neighbors.into_iter().any(|cell| input.validator.is_item(cell));
        has_spilled.then(|| {
            let (count, width) = (row.cells.len(), self.width);
            let separator = char::from(self.splitter.separator);
            format!(
                "the row has {count} cells, not {width}; quote the cell that holds {separator:?}"
            )
        })
    }
}

fn whole(blank: Option<&TableRow>, row: &Row) -> Option<Arc<TableRow>> {
    blank.map(|blank| Arc::new(TableRow { cells: row.cells.clone(), ..blank.clone() }))
}
