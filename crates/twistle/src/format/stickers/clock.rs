//! The Clock by the hours of its dials, row by row: `F = 12 3 ...  B = 12 9 ...`.
//!
//! The side that faces the user comes first. The other is as it is seen after `y2`.

use super::labelled_words;
use crate::format::{brief, syntax};
use crate::puzzle::OrientedPiece;
use crate::{Error, ErrorCode, Puzzle, State};

const LABELS: [&str; 2] = ["F", "B"];

pub(super) fn write(state: &State) -> String {
    let side = |dials: &[OrientedPiece]| {
        let hours = dials.iter().map(|dial| ((dial.twist + 11) % 12 + 1).to_string());
        format!("{} = {}", LABELS[usize::from(dials[0].piece / 9)], Vec::from_iter(hours).join(" "))
    };
    Vec::from_iter(state.slots().chunks(9).map(side)).join("  ")
}

/// Returns whether `text` is nothing but numbers, which are the hours of F and then of B.
pub(super) fn is_bare(text: &str) -> bool {
    crate::format::words(text).all(|word| word.parse::<u8>().is_ok())
}

pub(super) fn read(puzzle: &Puzzle, text: &str) -> Result<State, Error> {
    let sides = if is_bare(text) {
        let words = || crate::format::words(text);
        [(0, words().take(9).collect()), (1, words().skip(9).collect())]
    } else {
        labelled_words(text, LABELS)?
    };
    let mut slots = Vec::new();
    for (side, (_, words)) in sides.iter().enumerate() {
        let label = LABELS[side];
        if words.len() != 9 {
            let message = format!("{label} has 9 dials, but there are {} hours", words.len());
            return Err(Error::new(ErrorCode::StickerCount, message));
        }
        for (dial, word) in words.iter().enumerate() {
            let hour = word.parse::<u8>().ok().filter(|&hour| hour <= 12).ok_or_else(|| {
                syntax(format!(
                    "{label}, dial {}: {} is no hour from 1 to 12",
                    dial + 1,
                    brief(word)
                ))
            })?;
            slots.push(OrientedPiece { piece: (9 * side + dial) as u16, twist: hour % 12 });
        }
    }
    slots.rotate_left(9 * sides[0].0);
    Ok(State::new(puzzle, slots.into()))
}
