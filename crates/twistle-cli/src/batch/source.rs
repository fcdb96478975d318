//! Where a command's items come from: its arguments, a file, a pipe or the prompt.

use std::io::{self, IsTerminal};
use std::path::Path;
use std::sync::Arc;
use std::task::Poll;

use twistle::input::{self, Items, TableRow};
use twistle::{ByteSize, Puzzle, Reader};

use super::{Files, prompt};
use crate::error::CommandError;
use crate::{console, interrupt, paths};

/// What a command expects its items to be.
pub struct Expected {
    pub puzzle: Puzzle,
    /// The puzzle holds even for an item whose event is for another.
    pub is_fixed: bool,
    pub reader: Reader,
    pub is_moves_only: bool,
}

/// One thing to answer.
pub struct Item {
    pub text: String,
    /// The number of its first line, from 1, if it came from one.
    pub line: Option<u64>,
    /// Which of its line's items it is, if there are several.
    pub place: Option<String>,
    /// The puzzle that its event names, if that is not the expected one.
    pub puzzle: Option<Puzzle>,
    /// Why it could not even be read.
    pub error: Option<Box<CommandError>>,
    /// Its row, if it came from a table whose columns are kept.
    pub row: Option<Arc<TableRow>>,
}

pub enum Source {
    Arguments(Option<String>),
    /// Items that the command makes up.
    Generated(Box<dyn Iterator<Item = String> + Send>),
    Typed(Box<Items>),
    /// A file or a pipe, and an error that waits for the items before it to be answered.
    Text(Box<Items>, Option<twistle::Error>),
}

impl From<String> for Item {
    fn from(text: String) -> Self {
        Self { text, line: None, place: None, puzzle: None, error: None, row: None }
    }
}

impl From<input::Item> for Item {
    fn from(item: input::Item) -> Self {
        let input::Item { text, line, place, puzzle, error, row, .. } = item;
        let error = error.map(|error| Box::new(error.into()));
        Self { text, line: Some(line), place, puzzle, error, row }
    }
}

impl Source {
    pub fn open(
        expected: Expected,
        words: &[String],
        files: &Files,
        cap: Option<ByteSize>,
    ) -> Result<Self, CommandError> {
        if let [word] = words
            && word.contains('.')
            && Path::new(word).is_file()
        {
            console::tell(&format!("note: to read the file {word}, put --input before it"));
        }
        if !words.is_empty() {
            return Ok(Self::Arguments(Some(words.join(" "))));
        }
        let mut builder = Items::builder()
            .reader(expected.reader)
            .moves_only(expected.is_moves_only)
            .keep_columns(files.keep_columns)
            .on_note(|note| console::tell(&format!("note: {note}")));
        if expected.is_fixed {
            builder = builder.puzzle(&expected.puzzle);
        }
        if let Some(column) = &files.column {
            builder = builder.column(column.clone());
        }
        if let Some(cap) = cap {
            builder = builder.memory(cap);
        }
        let path = files.input.as_deref().filter(|path| path.as_os_str() != "-");
        if path.is_none() && io::stdin().is_terminal() {
            return Ok(Self::Typed(builder.read(prompt::open(expected.is_moves_only))?.into()));
        }
        Ok(Self::Text(builder.read(paths::open_input(path)?)?.into(), None))
    }

    /// Returns whether items come many at a time, and not from a person who waits for each answer.
    pub fn is_batch(&self) -> bool {
        matches!(self, Self::Generated(_) | Self::Text(..))
    }

    /// Waits for the next item.
    pub fn next(&mut self) -> Result<Option<Item>, CommandError> {
        let found = match self {
            Self::Arguments(text) => return Ok(text.take().map(Item::from)),
            Self::Generated(items) => return Ok(items.next().map(Item::from)),
            Self::Text(items, failure) => failure.take().map(Err).or_else(|| items.next()),
            Self::Typed(items) => {
                let found = items.next();
                if interrupt::is_set() {
                    return Err(CommandError::interrupted("interrupted"));
                }
                found
            }
        };
        Ok(found.transpose()?.map(Item::from))
    }

    /// Returns the next item if that takes no waiting.
    pub fn try_next(&mut self) -> Option<Item> {
        let Self::Text(items, failure) = self else { return None };
        let Poll::Ready(Some(found)) = items.try_next() else { return None };
        found.map(Item::from).map_err(|error| *failure = Some(error)).ok()
    }
}
