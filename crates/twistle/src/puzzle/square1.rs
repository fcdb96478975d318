//! The Square-1 as two rings of twelve wedges, and which arrangements of them exist.
//!
//! Each layer is numbered clockwise as seen from its own side, from the front end of the cut. A
//! corner is two identical wedges, which are bandaged. The equator is one piece that a slash flips.

use super::{OrientedPiece, Puzzle, State};
use crate::math::SeededRng;
use crate::{Error, ErrorCode};

/// The piece of each wedge when solved. A corner's sides are named clockwise.
pub(crate) const WEDGES: [&str; 24] = [
    "UFL", "UFL", "UL", "ULB", "ULB", "UB", "UBR", "UBR", "UR", "URF", "URF", "UF", //
    "DF", "DFR", "DFR", "DR", "DRB", "DRB", "DB", "DBL", "DBL", "DL", "DLF", "DLF",
];

/// The place of the equator.
pub(crate) const EQUATOR: usize = 24;

/// The faces and their colors on the WCA's scramble sheets.
pub(crate) const FACES: [(char, &str); 6] =
    [('U', "yellow"), ('R', "green"), ('F', "red"), ('D', "white"), ('L', "blue"), ('B', "orange")];

/// Returns the state with these pieces, each named by its first wedge when solved.
pub(crate) fn state(puzzle: &Puzzle, wedges: [u16; 24], is_flipped: bool) -> State {
    let equator = OrientedPiece { piece: EQUATOR as u16, twist: is_flipped.into() };
    let wedges = wedges.into_iter().map(|piece| OrientedPiece { piece, twist: 0 });
    State::new(puzzle, wedges.chain([equator]).collect())
}

/// Returns a uniformly random state of those in which a slash is legal.
pub(crate) fn random_state(puzzle: &Puzzle, rng: &mut SeededRng) -> State {
    let pieces = puzzle.classes()[..EQUATOR].iter().map(|class| class.representative);
    let pieces: Vec<u16> = pieces.collect();
    let mut pieces: Vec<&[u16]> = pieces.chunk_by(|a, b| a == b).collect();
    loop {
        for last in (1..pieces.len()).rev() {
            pieces.swap(rng.below(last + 1), last);
        }
        let wedges: [u16; 24] = pieces.concat().try_into().expect("there are 24 wedges");
        if [6, 12, 18].iter().all(|&cut| wedges[cut - 1] != wedges[cut]) {
            return state(puzzle, wedges, rng.below(2) == 1);
        }
    }
}

/// Returns the place that is `steps` clockwise from `place` in its layer.
pub(crate) fn around(place: usize, steps: usize) -> usize {
    place / 12 * 12 + (place + steps) % 12
}

/// Checks that the two wedges of each corner are side by side.
pub(super) fn check_state(state: &State) -> Result<(), Error> {
    let piece = |place: usize| usize::from(state.slots()[place].piece);
    let is_torn = |&place: &usize| {
        WEDGES[piece(place)].len() == 3
            && [1, 11].iter().all(|&steps| piece(around(place, steps)) != piece(place))
    };
    let Some(place) = (0..24).find(is_torn) else { return Ok(()) };
    let message = format!("the two halves of the corner {} are apart", WEDGES[piece(place)]);
    Err(Error::new(ErrorCode::UnknownPiece, message).with_stickers(vec![place]))
}
