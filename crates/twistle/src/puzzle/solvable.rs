//! The invariants of a cube: total corner twist, total edge flip and permutation parity.
//!
//! Every move keeps them, and every [`State`](super::State) of a built-in cube satisfies them. The
//! solvers rely on that, so each way to build a state checks them.

use super::{CubeShape, Orbit, OrientedPiece};
use crate::notation::Special;
use crate::{Error, ErrorCode, Puzzle, State};

const CORNERS: u8 = 3;
const EDGES: u8 = 2;
const CENTERS: u8 = 4;

/// Returns the corners, middle edges and fixed centers, and then the orbits that have no invariant.
pub(crate) fn split_orbits(puzzle: &Puzzle) -> (&[Orbit], &[Orbit]) {
    let orbits = &puzzle.layout().orbits;
    orbits.split_at(orbits.partition_point(|orbit| orbit.orientations > 1))
}

fn orbit_with(puzzle: &Puzzle, orientations: u8) -> Option<&Orbit> {
    split_orbits(puzzle).0.iter().find(|orbit| orbit.orientations == orientations)
}

/// Returns whether `puzzle` is a cube whose centers show their orientation.
pub(crate) fn is_picture(puzzle: &Puzzle) -> bool {
    let centers = puzzle.cube_shape().and_then(|_| orbit_with(puzzle, CENTERS));
    centers.is_some_and(|centers| puzzle.classes()[centers.places.start].orientations > 1)
}

pub(crate) fn unknown_centers() -> Error {
    let message = "this does not show the orientations of a picture cube's centers; give a \
                   scramble, or a KPuzzle pattern that has them";
    Error::new(ErrorCode::Ambiguous, message)
}

/// Returns the index of the rotation that puts the fixed centers, if any, where `slots` has them.
pub(crate) fn rotation_index(puzzle: &Puzzle, slots: &[OrientedPiece]) -> Option<usize> {
    let Some(centers) = orbit_with(puzzle, CENTERS) else { return Some(0) };
    puzzle.rotations().iter().position(|rotation| {
        centers.places.clone().all(|at| rotation.transform.slots[at].piece == slots[at].piece)
    })
}

/// Refuses a state of a puzzle other than a cube that cannot be put together, or that its
/// definition forbids.
pub(crate) fn check_listed(state: &State) -> Result<(), Error> {
    match state.puzzle().special() {
        Some(Special::Square1) => return super::square1::check_state(state),
        Some(Special::Clock) => return super::clock::check_state(state),
        None => {}
    }
    let Some(place) = state.puzzle().blocking().and_then(|it| it.misplaced(state)) else {
        return Ok(());
    };
    let message = format!("place {} may not hold {}", place + 1, state.piece_at(place));
    Err(Error::new(ErrorCode::Blocked, message).with_stickers(vec![place]))
}

/// Checks every invariant of a built-in cube, or else as [`check_listed`] does.
pub(super) fn check_state(state: &State) -> Result<(), Error> {
    let puzzle = state.puzzle();
    let Some(shape) = puzzle.cube_shape() else { return check_listed(state) };
    let Some(rotation) = rotation_index(puzzle, state.slots()) else {
        let message = "no orientation of a cube has the centers in this order";
        return Err(Error::new(ErrorCode::UnknownPiece, message));
    };
    check(puzzle, shape, state.slots(), rotation)?;
    if is_picture(puzzle) { check_picture(puzzle, state.slots()) } else { Ok(()) }
}

/// Checks the twists, the flips and the parity.
pub(crate) fn check(
    puzzle: &Puzzle,
    shape: &CubeShape,
    slots: &[OrientedPiece],
    rotation: usize,
) -> Result<(), Error> {
    let [corners, edges, centers] = [CORNERS, EDGES, CENTERS].map(|n| orbit_with(puzzle, n));
    let (labels, solved) = (&puzzle.layout().labels, &puzzle.rotations()[rotation].transform.slots);
    // On a scrambled cube any piece may be the wrong one.
    let unsolved = |orbit: &Orbit| orbit.places.clone().filter(|&at| slots[at] != solved[at]);
    for orbit in corners.into_iter().chain(edges) {
        let total = total_twist(&slots[orbit.places.clone()]) % orbit.orientations;
        let (code, what) = match (orbit.orientations, total) {
            (_, 0) => continue,
            (EDGES, _) => (ErrorCode::FlippedEdge, "flipped"),
            (_, 1) => (ErrorCode::TwistedCorner, "twisted clockwise"),
            _ => (ErrorCode::TwistedCorner, "twisted counterclockwise"),
        };
        let (offending, stickers) = match unsolved(orbit).collect::<Vec<_>>()[..] {
            [at] => (format!("the {} at {}", orbit.noun, labels[at]), shape.stickers[at].clone()),
            _ => (format!("one {}", orbit.noun), vec![]),
        };
        let message = format!("{offending} is {what}, which no turn can undo");
        return Err(Error::new(code, message).with_stickers(stickers));
    }
    let (Some(corners), Some(edges), Some(centers)) = (corners, edges, centers) else {
        return Ok(());
    };
    // A face turn is odd on corners and edges; a middle slice is odd on edges and centers.
    let [a, b, c] = [corners, edges, centers].map(|orbit| is_odd(&slots[orbit.places.clone()]));
    if a ^ b == c {
        return Ok(());
    }
    let (offending, stickers) = match unsolved(corners).chain(unsolved(edges)).collect::<Vec<_>>()[..]
    {
        [a, b] => (
            format!("the pieces at {} and {}", labels[a], labels[b]),
            [&shape.stickers[a][..], &shape.stickers[b]].concat(),
        ),
        _ => ("two pieces".into(), vec![]),
    };
    let message = format!("{offending} are swapped (wrong parity), which no turn can undo");
    Err(Error::new(ErrorCode::Parity, message).with_stickers(stickers))
}

/// Checks the supercube invariant: a quarter turn is odd on the corners, and turns one center.
pub(crate) fn check_picture(puzzle: &Puzzle, slots: &[OrientedPiece]) -> Result<(), Error> {
    let (Some(corners), Some(centers), Some(rotation)) =
        (orbit_with(puzzle, CORNERS), orbit_with(puzzle, CENTERS), rotation_index(puzzle, slots))
    else {
        return Ok(());
    };
    let balance = |slots: &[OrientedPiece]| {
        is_odd(&slots[corners.places.clone()])
            ^ (total_twist(&slots[centers.places.clone()]) % 2 == 1)
    };
    if balance(slots) == balance(&puzzle.rotations()[rotation].transform.slots) {
        return Ok(());
    }
    Err(Error::new(ErrorCode::Parity, "one center is a quarter turn off, which no turn can undo"))
}

fn total_twist(slots: &[OrientedPiece]) -> u8 {
    slots.iter().map(|slot| slot.twist).sum()
}

pub(crate) fn is_odd(slots: &[OrientedPiece]) -> bool {
    crate::math::permutation::is_odd(slots.iter().map(|slot| slot.piece))
}

/// Returns for each place the number of places before it that hold a higher piece.
pub(crate) fn inversions(slots: &[OrientedPiece]) -> impl DoubleEndedIterator<Item = usize> {
    let higher = |at: usize| slots[..at].iter().filter(|it| it.piece > slots[at].piece).count();
    (0..slots.len()).map(higher)
}
