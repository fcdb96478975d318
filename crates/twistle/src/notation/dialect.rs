//! The parser's options: the puzzle's move names, the meaning of lower case, and NISS.

use super::{Names, Special};
use crate::names::named;

/// What a lower-case face letter, such as `r`, means on a cube.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Lowercase {
    /// `Rw`, the outer two layers, as in most lists of algorithms.
    #[default]
    Wide,
    /// `R`: case does not matter.
    Face,
    /// `2R`, the second layer alone, as in older guides to the 4x4x4.
    Slice,
}

named!(Lowercase, "meaning of lower case", {
    Wide = "wide": "r is Rw",
    Face = "face": "r is R",
    Slice = "slice": "r is 2R",
});

#[derive(Clone, Copy)]
pub(crate) struct Dialect<'a> {
    /// The puzzle's name, which a link must not contradict.
    pub puzzle: &'a str,
    pub vocabulary: Vocabulary<'a>,
    pub lowercase: Lowercase,
    /// Round brackets hold moves on the inverse.
    pub niss: bool,
    pub special: Option<Special>,
}

/// Which names the moves have.
#[derive(Clone, Copy)]
pub(crate) enum Vocabulary<'a> {
    /// Each letter is a move of a cube of this size.
    Cube(usize),
    Listed(&'a Names),
}

impl<'a> Dialect<'a> {
    pub fn new(puzzle: &'a str, vocabulary: Vocabulary<'a>) -> Self {
        Self { puzzle, vocabulary, lowercase: Lowercase::Wide, niss: false, special: None }
    }
}
