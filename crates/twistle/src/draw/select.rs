//! Sets of stickers, as people write them.

use std::ops::Range;

use super::surface::Surface;
use crate::goal::named;
use crate::{Error, ErrorCode, Goal, names};

/// A set of a cube's stickers, by a sticker's face and the faces of its piece.
type Stage = fn(&str, &str) -> bool;

const STAGES: [(&str, Stage); 7] = [
    ("cross", |_, piece| piece.len() == 1 || (piece.len() == 2 && piece.contains('D'))),
    ("f2l", |_, piece| !piece.contains('U')),
    ("ll", |_, piece| piece.contains('U')),
    ("oll", |face, _| face == "U"),
    ("coll", |face, piece| face == "U" || (piece.len() == 3 && piece.contains('U'))),
    ("corners", |_, piece| piece.len() == 3),
    ("edges", |_, piece| piece.len() == 2),
];

impl Surface<'_> {
    /// Returns whether each sticker is in the set `text`. Where that is a symbol for each sticker,
    /// the set is those marked `?` if `is_greyed`, and the others if not.
    pub fn select(&self, text: &str, is_greyed: bool) -> Result<Vec<bool>, Error> {
        let is_separator = |c: char| c.is_whitespace() || c == ',';
        let words = text.split(is_separator).filter(|word| !word.is_empty());
        if text.contains('?') {
            let by_word: Vec<bool> = words.clone().map(|word| word == "?").collect();
            let by_letter: Vec<bool> = words.flat_map(str::chars).map(|c| c == '?').collect();
            let (wanted, found) = (self.paints.len(), by_letter.len());
            let marks = [by_letter, by_word].into_iter().find(|marks| marks.len() == wanted);
            let marks = marks.ok_or_else(|| {
                let message = format!("the puzzle has {wanted} stickers, but the mask has {found}");
                Error::new(ErrorCode::StickerCount, message)
            })?;
            return Ok(marks.into_iter().map(|is_marked| is_marked == is_greyed).collect());
        }
        if text.trim_start().starts_with('<') {
            return Ok(Goal::named(self.puzzle, text)?.stickers(&self.places));
        }
        let mut set = vec![false; self.paints.len()];
        for word in words {
            match STAGES.iter().find(|(name, _)| name.eq_ignore_ascii_case(word)) {
                Some((_, holds)) if self.puzzle.cube_shape().is_some() => {
                    for (stickers, piece) in self.places.iter().zip(&self.puzzle.layout().labels) {
                        stickers.iter().for_each(|&it| set[it] |= holds(self.paints[it].0, piece));
                    }
                }
                _ => match self.run(word) {
                    Some(run) => set[run].fill(true),
                    None => {
                        let goal =
                            Goal::named(self.puzzle, word).map_err(|_| self.unknown(word))?;
                        let shown = goal.stickers(&self.places);
                        set.iter_mut().zip(shown).for_each(|(it, is_shown)| *it |= is_shown);
                    }
                },
            }
        }
        Ok(set)
    }

    /// Reads `U`, `U5`, `U1..3` or `U1..U3`.
    fn run(&self, word: &str) -> Option<Range<usize>> {
        let (name, numbers) =
            word.split_at(word.find(|c: char| c.is_ascii_digit()).unwrap_or(word.len()));
        let (_, stickers) = self.faces.iter().find(|face| face.0 == name)?;
        if numbers.is_empty() {
            return Some(stickers.clone());
        }
        let (first, last) = numbers.split_once("..").unwrap_or((numbers, numbers));
        let last = last.strip_prefix(name).unwrap_or(last);
        let (first, last): (usize, usize) = (first.parse().ok()?, last.parse().ok()?);
        (1 <= first && first <= last && last <= stickers.len())
            .then(|| stickers.start + first - 1..stickers.start + last)
    }

    fn unknown(&self, word: &str) -> Error {
        let (face, count) = (self.faces[0].0, self.faces[0].1.len());
        let goals = STAGES.iter().map(|it| it.0).chain(named::of_3x3x3());
        let near = names::suggestion(word, goals.filter(|_| self.puzzle.cube_shape().is_some()));
        let mut message =
            format!("{word:?} names no stickers{near}; write {face}1 to {face}{count}");
        message += &format!(", or a run such as {face}1..{}", count.min(3));
        if self.has_faces() {
            message += &format!(", on the faces {}", self.face_names());
        }
        if self.puzzle.cube_shape().is_some() {
            message += &format!("; or one of {}", STAGES.map(|(name, _)| name).join(", "));
        }
        Error::new(ErrorCode::Syntax, message + "; or the name of a goal")
    }
}
