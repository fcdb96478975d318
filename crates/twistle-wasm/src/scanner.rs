//! The scanner's module, which a page fetches when the camera or a photograph is used.

#[expect(dead_code, reason = "the scanner has no choices to read by name")]
mod error;
mod scan;
