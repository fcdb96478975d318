//! The Clock as eighteen dials of twelve orientations, and which settings of them exist.
//!
//! The nine that face the user come first, row by row. Then come the others, as they are seen
//! after `y2`. A twist is the hour that a dial shows.

use super::State;
use crate::{Error, ErrorCode};

/// The dials of a side.
pub(crate) const DIALS: [&str; 9] = ["UL", "U", "UR", "L", "C", "R", "DL", "D", "DR"];

/// The dials that turn with each of [`PINS`](crate::notation::PINS), row by row.
const TURNED: [u16; 9] = [
    0b011_011_000,
    0b000_011_011,
    0b000_110_110,
    0b110_110_000,
    0b111_111_000,
    0b011_011_011,
    0b000_111_111,
    0b110_110_110,
    0b111_111_111,
];

/// Returns what one of the eighteen moves adds to each dial. Those of the near side come first.
pub(crate) fn hours_of(number: usize) -> [u8; 18] {
    let (mut hours, side, turned) = ([0; 18], number / 9, TURNED[number % 9]);
    for dial in (0..9).filter(|at| turned >> (8 - at) & 1 == 1).map(|at| 9 * side + at) {
        hours[dial] = 1;
        if let Some(other) = behind(dial) {
            hours[other] = 11;
        }
    }
    hours
}

/// Returns the dial behind a corner dial, which turns with it.
pub(crate) fn behind(dial: usize) -> Option<usize> {
    let (side, row, column) = (dial / 9, dial % 9 / 3, dial % 3);
    (row != 1 && column != 1).then_some(9 * (1 - side) + 3 * row + 2 - column)
}

/// Checks that the dials are where they belong on either side, and each corner's two agree.
pub(super) fn check_state(state: &State) -> Result<(), Error> {
    let slots = state.slots();
    let shift = if slots[0].piece < 9 { 0 } else { 9 };
    if let Some(dial) = (0..18).find(|&at| usize::from(slots[at].piece) != (at + shift) % 18) {
        let message = format!("{} cannot be in place {}", state.piece_at(dial), dial + 1);
        return Err(Error::new(ErrorCode::UnknownPiece, message).with_stickers(vec![dial]));
    }
    let hour = |dial: usize| (slots[dial].twist + 11) % 12 + 1;
    for (dial, other) in (0..9).filter_map(|dial| Some((dial, behind(dial)?))) {
        if (hour(dial) + hour(other)) % 12 != 0 {
            let message = format!(
                "the dial at {} shows {}, so the one behind it must show {}, not {}",
                DIALS[dial],
                hour(dial),
                (23 - hour(dial)) % 12 + 1,
                hour(other)
            );
            return Err(
                Error::new(ErrorCode::TwistedCorner, message).with_stickers(vec![dial, other])
            );
        }
    }
    Ok(())
}
