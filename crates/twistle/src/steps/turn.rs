//! The turns of steps: the 18 face turns, then those of `M` and `r`. A set of them is a bit mask.
//!
//! `M` and `r` move centers, which a [`Cube3`] here keeps in the spare bytes after its corners.

use std::array::from_fn;
use std::sync::LazyLock;

use crate::Metric;
use crate::cube3::{Cube3, MODEL, Symmetry};
use crate::notation::Move;
use crate::puzzle::{Choice, MoveSet};
use crate::simd::Portable;

pub(crate) type Turn = u8;

pub(crate) const TURNS: usize = 24;
pub(super) const FACE_TURNS: u32 = (1 << 18) - 1;
/// The byte of the first center, and that of the first edge.
pub(super) const FIRST_CENTER: usize = 8;
pub(super) const FIRST_EDGE: usize = 16;

const LAYERS: [&str; 8] = ["U", "R", "F", "D", "L", "B", "M", "r"];
const AXES: [u8; 8] = [0, 1, 2, 0, 1, 2, 1, 1];

/// For each turn, those that may follow it in a canonical sequence.
static FOLLOWS: LazyLock<[u32; TURNS]> = LazyLock::new(|| {
    let names = LAYERS.map(String::from);
    let choice = Choice { names: Some(&names), metric: Metric::Stm, is_free_to_rotate: false };
    let moves = MoveSet::new(&MODEL, &choice, MoveSet::MOST_STEPS).expect("a cube's own moves");
    let steps: [u16; TURNS] = from_fn(|turn| {
        let transform = MODEL.transform_of(&[to_move(turn as Turn)]);
        moves.steps.iter().position(|it| it.transform == transform).expect("it is a step") as u16
    });
    steps.map(|last| {
        (0..TURNS).map(|next| u32::from(moves.is_canonical(&[last, steps[next]])) << next).sum()
    })
});

static CUBES: LazyLock<[Cube3; TURNS]> = LazyLock::new(|| {
    from_fn(|turn| {
        let transform = MODEL.transform_of(&[to_move(turn as Turn)]);
        let mut cube = Cube3::of_transform(&transform);
        for (byte, slot) in cube.0.0[FIRST_CENTER..].iter_mut().zip(&transform.slots[20..]) {
            *byte = slot.piece as u8 - 20 + FIRST_CENTER as u8;
        }
        cube
    })
});

pub(super) fn cube(turn: Turn) -> &'static Cube3 {
    &CUBES[usize::from(turn)]
}

pub(crate) fn to_move(turn: Turn) -> Move {
    Move::new(LAYERS[usize::from(turn / 3)], [1, 2, -1][usize::from(turn % 3)])
}

/// Returns the face turn that a move is, if it is one.
pub(super) fn of_move(step: &Move) -> Option<Turn> {
    let face = LAYERS[..6].iter().position(|&it| step.family == it && step.layers.is_unstated())?;
    Some(3 * face as u8 + (step.amount.rem_euclid(4) as u8).checked_sub(1)?)
}

pub(super) fn inverse(turn: Turn) -> Turn {
    turn / 3 * 3 + 2 - turn % 3
}

pub(super) fn inverted(turns: &[Turn]) -> impl Iterator<Item = Turn> {
    turns.iter().rev().map(|&turn| inverse(turn))
}

pub(super) fn commute(first: Turn, second: Turn) -> bool {
    AXES[usize::from(first / 3)] == AXES[usize::from(second / 3)]
}

pub(super) fn follows(last: Turn) -> u32 {
    FOLLOWS[usize::from(last)]
}

/// Returns the three turns of this one's layer.
pub(super) fn layer(turn: Turn) -> u32 {
    7 << (turn / 3 * 3)
}

/// Returns the powers of some moves, such as `U D R2`.
pub(super) fn powers(moves: &str) -> u32 {
    let of_word = |word: &str| {
        let layer = LAYERS.iter().position(|&it| word.starts_with(it)).expect("a layer's name");
        (if word.ends_with('2') { 2 } else { 7 }) << (3 * layer)
    };
    moves.split(' ').map(of_word).fold(0, |all, turns| all | turns)
}

/// Returns the last turn, and the one before it if the two commute.
pub(super) fn ending(turns: &[Turn]) -> &[Turn] {
    match turns {
        [.., first, second] if commute(*first, *second) => &turns[turns.len() - 2..],
        _ => &turns[turns.len().saturating_sub(1)..],
    }
}

pub(super) fn after(start: &Cube3, turns: &[Turn]) -> Cube3 {
    turns.iter().fold(*start, |state, &turn| state.then(Portable, cube(turn)))
}

/// Returns the images of face turns under a symmetry.
pub(super) fn images(turns: &[Turn], symmetry: &Symmetry) -> Vec<Turn> {
    let image = |&turn: &Turn| {
        let image = 3 * symmetry.faces[usize::from(turn / 3)] as Turn + turn % 3;
        if symmetry.is_mirror { inverse(image) } else { image }
    };
    turns.iter().map(image).collect()
}

/// Returns the turn of the same face that a new last turn commutes back to.
pub(super) fn partner(turns: &[Turn], turn: Turn) -> Option<usize> {
    let mut commuting = (0..turns.len()).rev().take_while(|&at| commute(turns[at], turn));
    commuting.find(|&at| turns[at] / 3 == turn / 3)
}

/// Appends a face turn, or merges it with its [`partner`].
pub(super) fn push(turns: &mut Vec<Turn>, turn: Turn) {
    match partner(turns, turn) {
        None => turns.push(turn),
        Some(at) => match (turns[at] % 3 + turn % 3 + 2) % 4 {
            0 => _ = turns.remove(at),
            quarters => turns[at] = turn / 3 * 3 + quarters - 1,
        },
    }
}

/// Returns face turns with all that can be merged and cancelled.
pub(super) fn simplified(turns: impl IntoIterator<Item = Turn>) -> Vec<Turn> {
    let mut simple = Vec::new();
    turns.into_iter().for_each(|turn| push(&mut simple, turn));
    simple
}
