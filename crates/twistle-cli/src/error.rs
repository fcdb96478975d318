//! Errors as the command reports them, and exit codes.

use std::fmt::Display;
use std::io::{self, IsTerminal};
use std::ops::Range;

use serde::{Deserialize, Serialize};
use twistle::{ErrorCode, NoSolution};

use crate::console;

/// An exit code. A batch ends with the highest that occurred.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Status(u8);

impl Status {
    pub const ANSWERED: Self = Self(0);
    pub const NO_ANSWER: Self = Self(1);
    pub const BAD_INPUT: Self = Self(2);
    pub const IO: Self = Self(3);
    pub const INTERRUPTED: Self = Self(130);
}

impl From<ErrorCode> for Status {
    fn from(code: ErrorCode) -> Self {
        match code {
            ErrorCode::Io => Self::IO,
            ErrorCode::Interrupted => Self::INTERRUPTED,
            _ if code.is_unsolved() => Self::NO_ANSWER,
            _ => Self::BAD_INPUT,
        }
    }
}

impl From<Status> for i32 {
    fn from(status: Status) -> Self {
        status.0.into()
    }
}

/// Why an item, or the whole run, has no answer. Serialized, it is the JSON error object.
#[derive(Clone, Debug, Serialize)]
pub struct CommandError {
    pub code: &'static str,
    pub message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub span: Option<Box<Range<usize>>>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub stickers: Box<[usize]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub correction: Option<Box<str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub lower_bound: Option<usize>,
    /// The shortest solution found in the time, which is longer than was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub best: Option<Box<str>>,
    #[serde(skip)]
    pub status: Status,
}

impl CommandError {
    const CLOSED_PIPE: &str = "closed-pipe";

    pub fn new(status: Status, code: &'static str, message: impl Display) -> Self {
        let message = message.to_string();
        Self {
            code,
            message,
            span: None,
            stickers: Box::default(),
            correction: None,
            lower_bound: None,
            best: None,
            status,
        }
    }

    pub fn usage(message: impl Display) -> Self {
        Self::new(Status::BAD_INPUT, ErrorCode::Syntax.as_str(), message)
    }

    pub fn interrupted(message: impl Display) -> Self {
        Self::new(Status::INTERRUPTED, ErrorCode::Interrupted.as_str(), message)
    }

    /// Says that `what` failed. A closed pipe is no error.
    pub fn io(what: impl Display, error: &io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::new(Status::ANSWERED, Self::CLOSED_PIPE, ""),
            _ => Self::new(Status::IO, ErrorCode::Io.as_str(), format!("cannot {what}: {error}")),
        }
    }

    /// Says that the error lies in `place`, and not in the item.
    pub fn within(self, place: impl Display) -> Self {
        Self { message: format!("{place}: {}", self.message), span: None, ..self }
    }

    /// Reports an error that ends the run.
    pub fn report(self, json: bool) -> Status {
        if self.code == Self::CLOSED_PIPE {
            return self.status;
        }
        let is_shown = json
            && console::print(&format!("{}\n", serde_json::json!({ "error": self }))).is_ok()
            && io::stdout().is_terminal();
        if !is_shown {
            console::tell(&self.describe(""));
        }
        self.status
    }

    /// Returns the message for a person, with the wrong part of `input` underlined.
    pub fn describe(&self, input: &str) -> String {
        const CONTEXT: usize = 36;
        if self.status == Status::INTERRUPTED {
            return self.message.clone();
        }
        let Some(span) = self.span.as_ref().filter(|_| !input.is_empty()) else {
            return format!("error: {}", self.message);
        };
        let first = span.start.saturating_sub(CONTEXT);
        let shown = input.chars().skip(first).take(2 * CONTEXT);
        let shown: String = shown.map(|c| if c.is_control() { ' ' } else { c }).collect();
        let (indent, marks) = (" ".repeat(span.start - first), "^".repeat(span.len().min(CONTEXT)));
        format!("error: {}\n  {shown}\n  {indent}{marks}", self.message)
    }
}

impl From<twistle::Error> for CommandError {
    fn from(error: twistle::Error) -> Self {
        let code = error.code();
        let (span, stickers) = (error.span().map(Box::new), error.stickers().into());
        let correction = error.correction().map(Into::into);
        Self { span, stickers, correction, ..Self::new(code.into(), code.as_str(), error) }
    }
}

impl From<NoSolution> for CommandError {
    fn from(error: NoSolution) -> Self {
        let NoSolution { code, message, lower_bound, best, .. } = error;
        let best = best.map(|best| best.solution.into());
        Self { lower_bound, best, ..Self::new(code.into(), code.as_str(), message) }
    }
}
