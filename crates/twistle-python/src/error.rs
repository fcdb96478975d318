//! Errors, as the exceptions of `twistle._errors`.

use pyo3::prelude::*;
use twistle::{Error, ErrorCode};

fn with_details(
    code: ErrorCode,
    message: String,
    span: Option<(usize, usize)>,
    stickers: &[usize],
    correction: Option<&str>,
) -> PyErr {
    let made = Python::attach(|py| {
        let errors = py.import("twistle._errors")?;
        errors
            .call_method1("from_native", (code.as_str(), message, span, stickers, correction))
            .map(PyErr::from_value)
    });
    made.unwrap_or_else(|error| error)
}

pub fn exception(code: ErrorCode, message: impl Into<String>) -> PyErr {
    with_details(code, message.into(), None, &[], None)
}

/// Turns the library's error into an exception.
pub trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T> OrRaise<T> for Result<T, Error> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| {
            let span = error.span().map(|span| (span.start, span.end));
            with_details(
                error.code(),
                error.to_string(),
                span,
                error.stickers(),
                error.correction(),
            )
        })
    }
}
