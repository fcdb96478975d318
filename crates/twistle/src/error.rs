//! The public error type. Each operation has its own error enum, which converts to it.

use std::fmt;
use std::ops::Range;

use crate::names::named;

/// Why an input was refused or a file could not be used.
///
/// The message names the cause and the place, and may be reworded in any release. Programs
/// should look at [`Error::code`].
///
/// ```
/// let cube = twistle::Puzzle::cube(3)?;
/// let error = cube.parse_state("R U Q").unwrap_err();
/// assert_eq!(error.code().as_str(), "unknown-move");
/// assert_eq!(error.span(), Some(4..5));
/// # Ok::<(), twistle::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    code: ErrorCode,
    message: String,
    span: Option<Range<usize>>,
    stickers: Vec<usize>,
    correction: Option<Box<str>>,
}

impl Error {
    pub(crate) fn new(code: ErrorCode, message: impl fmt::Display) -> Self {
        Self {
            code,
            message: message.to_string(),
            span: None,
            stickers: Vec::new(),
            correction: None,
        }
    }

    /// Points the error at characters of the input, in the message too.
    pub(crate) fn at(self, span: Range<usize>) -> Self {
        let message = format!("character {}: {}", span.start + 1, self.message);
        Self { message, span: Some(span), ..self }
    }

    /// Prefixes the place of the error, such as a file or a line. The span no longer applies.
    pub(crate) fn within(self, place: impl fmt::Display) -> Self {
        Self { message: format!("{place}: {}", self.message), span: None, ..self }
    }

    /// Appends a hint. It must be one that works: tests follow each.
    pub(crate) fn advising(self, advice: impl fmt::Display) -> Self {
        Self { message: format!("{}; {advice}", self.message), ..self }
    }

    pub(crate) fn with_stickers(self, stickers: Vec<usize>) -> Self {
        Self { stickers, ..self }
    }

    pub(crate) fn with_correction(self, text: String) -> Self {
        Self { correction: Some(text.into()), ..self }
    }

    /// Returns the kind of error.
    pub fn code(&self) -> ErrorCode {
        self.code
    }

    /// Returns the offending part of the input, counted in characters (not bytes) from 0.
    pub fn span(&self) -> Option<Range<usize>> {
        self.span.clone()
    }

    /// Returns the indexes of the offending stickers, from 0, where they are known.
    pub fn stickers(&self) -> &[usize] {
        &self.stickers
    }

    /// Returns invalid [stickers](crate::Format::Stickers) with the one change that the message
    /// suggests, such as a face turned. A cube's have none.
    pub fn correction(&self) -> Option<&str> {
        self.correction.as_deref()
    }
}

/// The kinds of [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorCode {
    /// The text follows no notation.
    Syntax,
    /// The puzzle has no such move.
    UnknownMove,
    /// The text has two meanings.
    Ambiguous,
    /// There are too few or too many stickers or labels.
    StickerCount,
    /// A color occurs too seldom or too often.
    ColorCount,
    /// The puzzle has no such piece.
    UnknownPiece,
    /// A piece occurs too often.
    DuplicatePiece,
    /// The corner twists do not cancel.
    TwistedCorner,
    /// The edge flips do not cancel.
    FlippedEdge,
    /// Two pieces are swapped.
    Parity,
    /// The puzzle is unknown, wrongly defined, or not the one expected.
    Definition,
    /// The settings do not go together, such as a method and a metric that it lacks.
    Unsupported,
    /// A stated limit is exceeded.
    TooLarge,
    /// A file could not be read or written.
    Io,
    /// No sequence of the moves reaches the state.
    Unreachable,
    /// No sequence that reaches the state is as short as was asked.
    NoneWithinLength,
    /// The time for a search ran out.
    Timeout,
    /// The stop flag was set during a search.
    Interrupted,
    /// The method's solution is longer than was asked for, and another method's may not be.
    TooLong,
    /// The puzzle's shape forbids a move, or its definition forbids a state.
    Blocked,
    /// A photograph shows no face of the cube.
    NoCube,
    /// A scan has one face twice.
    DuplicateFace,
}

impl ErrorCode {
    /// Returns the name that the command's JSON uses, such as `unknown-move`.
    pub fn as_str(self) -> &'static str {
        self.name()
    }

    /// Returns whether the input was valid, but a search ended with no solution for it.
    pub fn is_unsolved(self) -> bool {
        matches!(self, Self::Unreachable | Self::NoneWithinLength | Self::TooLong | Self::Timeout)
    }
}

named!(ErrorCode, "error code", {
    Syntax = "syntax",
    UnknownMove = "unknown-move",
    Ambiguous = "ambiguous",
    StickerCount = "sticker-count",
    ColorCount = "color-count",
    UnknownPiece = "unknown-piece",
    DuplicatePiece = "duplicate-piece",
    TwistedCorner = "twisted-corner",
    FlippedEdge = "flipped-edge",
    Parity = "parity",
    Definition = "definition",
    Unsupported = "unsupported",
    TooLarge = "too-large",
    Io = "io",
    Unreachable = "unreachable",
    NoneWithinLength = "none-within-length",
    TooLong = "too-long",
    Timeout = "timeout",
    Interrupted = "interrupted",
    Blocked = "blocked",
    NoCube = "no-cube",
    DuplicateFace = "duplicate-face",
});
