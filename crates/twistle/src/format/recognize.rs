//! Format detection: formats with a distinctive syntax first, then stickers, then moves.

use std::borrow::Cow;

use super::symbols::{size_of_cube, stickers, verbatim, with_color_initials};
use super::{Format, bitboard, cycles, facelets, labels, net, nissy, reid};
use crate::notation::{self, Literal, MAX_BYTES, trim, without_label};
use crate::puzzle::CubeShape;
use crate::{Puzzle, definition};

impl Puzzle {
    /// Returns the format in which [`Puzzle::parse_state`] reads `text`.
    ///
    /// [`Format::Rank`], [`Format::Packed`], [`Format::Coordinates`] and [`Format::Speffz`] are
    /// never recognized.
    pub fn recognize(&self, text: &str) -> Format {
        let text = trim(text);
        if text.len() > MAX_BYTES || notation::is_link(text) {
            return Format::Moves;
        }
        let text = unwrapped(self, text);
        let text = trim(&text);
        let Some(shape) = self.cube_shape() else {
            return match () {
                () if definition::read_state(self, text).is_some() => Format::Kpuzzle,
                () if super::stickers::resembles(self, text) => Format::Stickers,
                () if labels::resembles(self, text) => Format::Facelets,
                () => Format::Moves,
            };
        };
        let has_key = |key: &str| text.starts_with(['{', '[']) && text.contains(key);
        match () {
            () if has_key("\"pieces\"") => Format::Kpuzzle,
            () if has_key("\"cp\"") || has_key("\"ep\"") => Format::Cubies,
            () if has_key("\"color\"") => Format::Geometry,
            () if super::stickers::resembles(self, text) => Format::Stickers,
            () if cycles::resembles(text) => Format::Cycles,
            () if nissy::resembles(text) => Format::Nissy,
            () if reid::resembles(text) => Format::Reid,
            () if bitboard::resembles(text) => Format::Bitboard,
            () if !facelets::resembles(self, shape, text) => Format::Moves,
            () if net::resembles(shape.size, text) => Format::Net,
            () => Format::Facelets,
        }
    }
}

/// Returns a state without its label, and a cube's also without comments, quotes and the short
/// names of colors.
pub(super) fn unwrapped<'a>(puzzle: &Puzzle, text: &'a str) -> Cow<'a, str> {
    let mut text = without_label(text);
    let Some(shape) = puzzle.cube_shape() else { return text };
    if let Cow::Owned(bare) = uncommented(shape, &text) {
        text = bare.into();
    }
    if let Some(literal) = Literal::parse(&text)
        && verbatim(shape.size, &text).is_none()
    {
        text = literal.text.into();
    }
    with_color_initials(&text).map_or(text, Cow::Owned)
}

/// Returns a cube's state without comments. Left in, one would make stickers look like moves.
fn uncommented<'a>(shape: &CubeShape, text: &'a str) -> Cow<'a, str> {
    let start_in = |text: &str| {
        let mut slashes = text.match_indices('/').map(|(at, _)| at);
        slashes.find(|&at| text[at + 1..].starts_with(['/', '*']))
    };
    // Slashes may also be separators, or stickers.
    let is_whole =
        || size_of_cube(&stickers(text)).is_some() || verbatim(shape.size, text).is_some();
    if start_in(text).is_none() || is_whole() {
        return text.into();
    }
    let (mut kept, mut rest) = (String::new(), text);
    while let Some(start) = start_in(rest) {
        let comment = &rest[start + 2..];
        let after = match rest[start..].starts_with("//") {
            true => comment.trim_start_matches(|c| c != '\n' && c != '\r'),
            false => match comment.split_once("*/") {
                Some((_, after)) => after,
                None => break,
            },
        };
        kept.extend([&rest[..start], " "]);
        rest = after;
    }
    (kept + rest).into()
}
