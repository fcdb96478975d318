//! Finds the scrambles and states in lists, tables and the exports of other programs.
//!
//! ```
//! use twistle::input::{Items, Source};
//!
//! let table = "event,scramble\n333,R U F\npyram,U L' b\n";
//! let items = Items::builder().read(Source::text(table))?.collect::<Result<Vec<_>, _>>()?;
//! assert_eq!((items[0].line, items[0].text.as_str()), (2, "R U F"));
//! assert_eq!(items[1].puzzle.as_ref().map(|puzzle| puzzle.name()), Some("pyraminx"));
//! # Ok::<(), twistle::Error>(())
//! ```
//!
//! An [`Item`] is text for a [`Reader`] to read. Input is streamed, and an item from a pipe is
//! returned without waiting for the next. `docs/files.md` lists the forms that are recognized.

// `detect` decides from the first lines whether they are a `List` or a `Table`. Both peek at all
// the lines of an item before they take any, so a read that would block can be tried again.

mod blocks;
mod cells;
mod column;
mod cstimer;
mod detect;
mod event;
mod export;
mod lines;
mod list;
mod net;
mod note;
mod row;
mod sample;
mod scrambles;
mod source;
mod table;
mod text;
mod validator;

use std::collections::VecDeque;
use std::fmt::Display;
use std::sync::Arc;
use std::task::Poll;

use crate::{ByteSize, Error, ErrorCode, Puzzle, Reader};
pub use column::Column;
use event::Events;
use lines::{Line, Lines, ReadError, Timeout};
use list::List;
pub use note::Note;
use note::Notes;
pub use row::{TableRow, table_line};
pub use source::{Source, encoding_of};
use table::Table;
use validator::Validator;

/// One scramble or state, as it was found. Its text may still be invalid.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Item {
    /// The text, without the number, quotes or other cells around it.
    pub text: String,
    /// The number of its first line, from 1.
    pub line: u64,
    /// Where it is, if the line does not say enough, such as `session 2, solve 5`.
    pub place: Option<String>,
    /// The puzzle to read it for, if the input names one other than the 3x3x3 and
    /// [`ItemsBuilder::puzzle`] was not called.
    pub puzzle: Option<Puzzle>,
    /// Why the text must not be read, such as a row whose moves have spilled into other cells.
    pub error: Option<Error>,
    /// The row of the table that it stands in, if it comes from one and
    /// [`ItemsBuilder::keep_columns`] asks for it.
    pub row: Option<Arc<TableRow>>,
}

/// The items of a [`Source`], in order.
///
/// An `Err` means that the rest of the input cannot be read, and ends the iteration. A single bad
/// item has its [`Item::error`] instead.
pub struct Items {
    input: Input,
    /// `None` until the first lines have been seen.
    layout: Option<Layout>,
    has_items: bool,
    has_ended: bool,
}

/// The settings for [`Items`].
#[derive(Default)]
#[must_use]
pub struct ItemsBuilder {
    puzzle: Option<Puzzle>,
    reader: Reader,
    is_moves_only: bool,
    column: Option<Column>,
    keeps_columns: bool,
    memory: Option<ByteSize>,
    notes: Notes,
}

/// What every layout works on.
struct Input {
    lines: Lines,
    validator: Validator,
    column: Option<Column>,
    keeps_columns: bool,
    events: Events,
    notes: Notes,
    /// The items that have been read and not yet asked for.
    found: VecDeque<Item>,
}

enum Layout {
    List(List),
    Table(Table),
}

impl Item {
    fn new(text: impl Into<String>, line: u64) -> Self {
        Self { text: text.into(), line, place: None, puzzle: None, error: None, row: None }
    }

    fn invalid(line: Line, error: Error) -> Self {
        Self { error: Some(error), ..Self::new(line.text, line.number) }
    }

    /// Returns its place, or else its line, for a message.
    fn location(&self) -> String {
        self.place.clone().unwrap_or_else(|| format!("line {}", self.line))
    }
}

impl ItemsBuilder {
    /// Takes every item to be for this puzzle, with a note if the input names another.
    ///
    /// Until this is said, an item is for the puzzle that its row or session names, or else for
    /// the 3x3x3.
    pub fn puzzle(self, puzzle: &Puzzle) -> Self {
        Self { puzzle: Some(puzzle.clone()), ..self }
    }

    /// Says how the items will be read, which tells them from titles and from other columns.
    pub fn reader(self, reader: Reader) -> Self {
        Self { reader, ..self }
    }

    /// Says whether the items are sequences of moves, and not states in any format.
    pub fn moves_only(self, is_moves_only: bool) -> Self {
        Self { is_moves_only, ..self }
    }

    /// Picks a table's column, or an export's session or event.
    pub fn column(self, column: Column) -> Self {
        Self { column: Some(column), ..self }
    }

    /// Says whether an item from a table has its whole [row](Item::row).
    pub fn keep_columns(self, keeps_columns: bool) -> Self {
        Self { keeps_columns, ..self }
    }

    /// Refuses the items whose moves would not fit in this much memory once they are parsed.
    pub fn memory(self, cap: ByteSize) -> Self {
        Self { memory: Some(cap), ..self }
    }

    /// Calls `listener` with each note on how the input is read. Without one, notes are dropped.
    pub fn on_note(self, listener: impl Fn(Note) + Send + 'static) -> Self {
        Self { notes: Notes::new(listener), ..self }
    }

    /// Starts to read. A file that is not text, or whose column is in doubt, is refused here. A
    /// stream is not waited for, so its first item has that error.
    pub fn read(self, source: Source) -> Result<Items, Error> {
        let (is_file, is_typed) = (source.is_file(), source.is_typed());
        let is_fixed = self.puzzle.is_some();
        let puzzle = self.puzzle.map_or_else(|| Puzzle::cube(3), Ok)?;
        // A person types no titles and no tables.
        let layout = (is_typed && self.column.is_none()).then(|| Layout::List(List::default()));
        let input = Input {
            lines: Lines::new(source, self.memory),
            validator: Validator::new(&puzzle, self.reader, self.is_moves_only),
            column: self.column,
            keeps_columns: self.keeps_columns,
            events: Events::new(puzzle, is_fixed),
            notes: self.notes,
            found: VecDeque::new(),
        };
        let mut items = Items { input, layout, has_items: false, has_ended: false };
        if is_file && let Err(ReadError::Failed(error)) = items.fill() {
            return Err(*error);
        }
        Ok(items)
    }
}

impl Items {
    /// Returns the default settings.
    pub fn builder() -> ItemsBuilder {
        ItemsBuilder::default()
    }

    /// Does as [`Iterator::next`] does, unless that would wait for a stream or a person.
    pub fn try_next(&mut self) -> Poll<Option<Result<Item, Error>>> {
        self.input.lines.may_block = false;
        self.poll()
    }

    fn poll(&mut self) -> Poll<Option<Result<Item, Error>>> {
        match self.fill() {
            Ok(()) => {
                let Input { found, events, validator, notes, .. } = &mut self.input;
                let mut item = found.pop_front();
                if let Some(item) = &mut item {
                    events.assign_by_stickers(item, validator, notes);
                }
                Poll::Ready(item.map(Ok))
            }
            Err(ReadError::WouldBlock) => Poll::Pending,
            Err(ReadError::Failed(error)) => {
                self.has_ended = true;
                Poll::Ready(Some(Err(*error)))
            }
        }
    }

    /// Reads until an item has been found or the input has ended.
    fn fill(&mut self) -> Result<(), ReadError> {
        while self.input.found.is_empty() && !self.has_ended {
            if !self.advance()? {
                self.end();
            }
        }
        self.has_items = true;
        Ok(())
    }

    fn end(&mut self) {
        self.has_ended = true;
        let source = self.input.lines.source();
        if !self.has_items && !source.is_typed() {
            self.input.notes.tell("no-items", format!("{} holds no items", source.name()));
        }
    }

    /// Reads on by a line or an item, and returns whether there may be more.
    fn advance(&mut self) -> Result<bool, ReadError> {
        let input = &mut self.input;
        let Some(line) = input.lines.peek(0, Timeout::Never)? else { return Ok(false) };
        match &mut self.layout {
            None => self.layout = Some(detect::layout(input)?),
            Some(_) if line.is_truncated => {
                let error = input.lines.too_long("line");
                input.found.push_back(Item::invalid(input.lines.take(), error));
            }
            Some(Layout::List(list)) => list.read(input)?,
            Some(Layout::Table(table)) => table.read(input)?,
        }
        Ok(true)
    }
}

impl Iterator for Items {
    type Item = Result<Item, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        self.input.lines.may_block = true;
        match self.poll() {
            Poll::Ready(item) => item,
            Poll::Pending => unreachable!("a read that may block is never pending"),
        }
    }
}

fn syntax(message: impl Display) -> Error {
    Error::new(ErrorCode::Syntax, message)
}
