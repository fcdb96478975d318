//! Puzzles read from definition files, and states in the words of those files.

mod cayleypy;
mod cycles;
mod gap;
mod json;
mod kpuzzle;
mod moves;
mod pattern;
mod rows;
#[cfg(test)]
mod tests;
mod text;
mod toml_form;
mod toml_value;
mod tws;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use bytesize::ByteSize;

use crate::puzzle::{Mechanism, MemoryCap, Numbering, Origin, memory_needed};
use crate::{Error, ErrorCode, Puzzle, State, catalog};
use json::Json;
use pattern::Wanted;
pub(crate) use pattern::write_pattern;
use text::Text;
pub(crate) use toml_value::typographic;

const MAX_BYTES: usize = 16 << 20;
/// The memory for each byte of a definition, as it is read, decoded, tidied and split into rows.
const TEXT_COPIES: u64 = 6;

/// A puzzle as a reader made it, and the numbering of its source if that has one.
type Parsed = (Puzzle, Option<Vec<Numbering>>);

impl Puzzle {
    /// Returns the built-in puzzle of this name, or else reads the definition file at this path.
    ///
    /// The file may be in UTF-8, UTF-16 or Windows-1252.
    /// One that is missing or unreadable is an
    /// [`ErrorCode::Io`], unless it looks like a mistyped name: a bare word that is no file.
    pub fn open(name_or_path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::open_path(name_or_path.as_ref(), None)
    }

    /// As [`Puzzle::open`], but refuses a large puzzle that a program could not make and use within
    /// `cap`. The error, an [`ErrorCode::TooLarge`], says how much it needs.
    pub fn open_within(name_or_path: impl AsRef<Path>, cap: ByteSize) -> Result<Self, Error> {
        Self::open_path(name_or_path.as_ref(), Some(cap))
    }

    fn open_path(path: &Path, memory: Option<ByteSize>) -> Result<Self, Error> {
        if let Some(name) = path.to_str().filter(|name| !name.contains(['/', '\\', '.'])) {
            let named = Self::named_within(name, memory);
            let name_wins = named.as_ref().is_ok_and(|it| it.special().is_none())
                && catalog::puzzle_of_event(name).is_none();
            if name_wins || !path.is_file() {
                return named;
            }
        }
        let length = path.metadata().map_or(0, |file| file.len());
        if length <= MAX_BYTES as u64 {
            reading_cap(memory, TEXT_COPIES * length)
                .map_err(|error| error.within(path.display()))?;
        }
        let bytes = read_file(path).map_err(|error| {
            Error::new(ErrorCode::Io, format!("cannot read {}: {error}", path.display()))
        })?;
        check_size(bytes.len())
            .and_then(|()| Self::from_text(&crate::encoding::decode(&bytes), memory))
            .map_err(|error| error.within(path.display()))
    }

    /// Reads a definition: twsearch's `.tws`, KPuzzle JSON, CayleyPy's JSON, generators for GAP,
    /// twistle's TOML, or just the name of a built-in puzzle.
    ///
    /// The form is recognized from the text, and no file is touched.
    ///
    /// ```
    /// let text = "Name ring\nSet P 3 1\nSolved\nP\n1 2 3\nEnd\nMove A\nP\n2 3 1\nEnd\n";
    /// let ring = twistle::Puzzle::from_definition(text)?;
    /// assert_eq!(ring.parse_state("A")?.to_string(), "2 3 1");
    /// # Ok::<(), twistle::Error>(())
    /// ```
    pub fn from_definition(definition: &str) -> Result<Self, Error> {
        Self::from_text(definition, None)
    }

    fn from_text(definition: &str, memory: Option<ByteSize>) -> Result<Self, Error> {
        check_size(definition.len())?;
        let whole = text::tidy(definition);
        let cap = reading_cap(memory, memory_to_parse(&whole))?;
        let text = Text { whole: &whole, code: ErrorCode::Definition, memory: &cap };
        let (puzzle, numberings) = match tws::first_word(&whole) {
            None => return Err(Error::new(ErrorCode::Definition, "the definition is empty")),
            Some(word) if word.starts_with('{') => {
                let root = Json::parse(text)?.object()?;
                match cayleypy::is_definition(&root) {
                    true => cayleypy::read(root)?,
                    false => kpuzzle::read(text, root)?,
                }
            }
            Some(_) if gap::starts_program(first_line(&whole)) => gap::read(text)?,
            Some(_) if is_toml(first_line(&whole)) => toml_form::read(text)?,
            Some(word) if word == whole.trim() && word.len() < 40 => {
                return Self::named_within(word, memory);
            }
            Some(_) => tws::read(text)?,
        };
        Ok(puzzle.with_origin(Origin::Text(whole, numberings)))
    }

    /// Returns text from which [`Puzzle::from_definition`] makes this puzzle again: the name of a
    /// built-in puzzle, or else a whole definition.
    ///
    /// ```
    /// use twistle::Puzzle;
    ///
    /// let cube = Puzzle::named("444")?;
    /// assert_eq!(cube.definition(), "4x4x4");
    /// assert_eq!(Puzzle::from_definition(&cube.definition())?, cube);
    /// # Ok::<(), twistle::Error>(())
    /// ```
    pub fn definition(&self) -> String {
        match (self.origin(), self.mechanism()) {
            (Origin::Text(text, _), _) => text.clone(),
            (Origin::Builder, Mechanism::Listed { names, generators }) => {
                toml_form::write(self, names, generators)
            }
            _ => self.name().into(),
        }
    }
}

/// Returns the first line that is neither blank nor a comment.
fn first_line(text: &str) -> &str {
    let mut lines = text.lines().map(str::trim);
    lines.find(|line| !line.is_empty() && !line.starts_with('#')).unwrap_or_default()
}

/// TOML starts with a heading or with `key =`.
fn is_toml(line: &str) -> bool {
    line.starts_with('[') || line.split_once('=').is_some_and(|it| !it.0.trim().contains(' '))
}

/// Returns an upper estimate of the memory that the text and its parser take.
fn memory_to_parse(text: &str) -> u64 {
    // Measured: a TOML value takes about 290 bytes in the parser's tree.
    let value_bytes = if is_toml(first_line(text)) { 320 } else { 80 };
    let values = text.bytes().filter(|byte| matches!(byte, b',' | b'=' | b'\n')).count();
    TEXT_COPIES * text.len() as u64 + value_bytes * values as u64
}

/// Returns what is left for a puzzle whose definition takes `bytes` to read.
fn reading_cap(memory: Option<ByteSize>, bytes: u64) -> Result<MemoryCap, Error> {
    /// A small puzzle adds little to the program itself, and is read under any cap.
    const LEAST_CAP: ByteSize = ByteSize::mb(12);
    let cap = MemoryCap::or_all(memory.map(|cap| cap.max(LEAST_CAP))).beside(bytes);
    cap.check("reading the definition", memory_needed(0, 0)).map(|()| cap)
}

/// Reads a file, but no more of it than shows that it is too large.
fn read_file(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn check_size(bytes: usize) -> Result<(), Error> {
    let message = || format!("a definition is limited to {} MiB", MAX_BYTES >> 20);
    if bytes > MAX_BYTES { Err(Error::new(ErrorCode::TooLarge, message())) } else { Ok(()) }
}

/// Reads one block of a twsearch scramble file, or a KPuzzle pattern. Returns `None` if the text
/// is neither. Whether the moves can reach the state is not checked.
pub(crate) fn read_state(puzzle: &Puzzle, text: &str) -> Option<Result<State, Error>> {
    let text = Text {
        whole: text.trim_start_matches('\u{FEFF}'),
        code: ErrorCode::Syntax,
        memory: &MemoryCap::NONE,
    };
    match kpuzzle::read_pattern(text) {
        Some(block) => Some(block.and_then(|block| pattern::state(puzzle, &block))),
        None => tws::read_scramble(puzzle, text),
    }
}

/// Reads a KPuzzle pattern in which `"?"` is any piece or orientation, and returns what it wants
/// in each place. Returns `None` if the text is no pattern. A built-in cube has its own reader.
pub(crate) fn read_mask(puzzle: &Puzzle, text: &str) -> Option<Result<Vec<Wanted>, Error>> {
    let text = Text {
        whole: text.trim_start_matches('\u{FEFF}'),
        code: ErrorCode::Syntax,
        memory: &MemoryCap::NONE,
    };
    Some(kpuzzle::read_pattern(text)?.and_then(|block| pattern::mask(puzzle, &block)))
}
