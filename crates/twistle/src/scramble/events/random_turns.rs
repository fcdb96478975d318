//! The events whose scrambles are random moves, and the turns that orient a cube for blindfold solving.

use crate::Alg;
use crate::math::SeededRng;
use crate::notation::{Layers, Move};

/// Faces `i` and `i + 3` are opposite.
const NAMES: [[&str; 2]; 6] =
    [["U", "Uw"], ["R", "Rw"], ["F", "Fw"], ["D", "Dw"], ["L", "Lw"], ["B", "Bw"]];

fn turn(face: usize, layers: u16, amount: i64) -> Move {
    let step = Move::new(NAMES[face][usize::from(layers > 1)], amount);
    if layers > 2 { Move { layers: Layers::One(layers), ..step } } else { step }
}

/// Returns 60, 80 or 100 turns of outer blocks. None repeats a block within a run about one axis.
///
/// On an even cube only U, R and F turn half of it. So one layer of each axis stays, and no run adds
/// up to a rotation.
pub(super) fn cube(size: usize, rng: &mut SeededRng) -> Alg {
    let (length, blocks) = (20 * size - 40, 3 * (size - 1));
    let (mut moves, mut axis, mut turned) = (Vec::with_capacity(length), 0, 0_u32);
    while moves.len() < length {
        let (block, amount) = num_integer::div_rem(rng.below(3 * blocks), 3);
        if block % 3 != axis {
            (axis, turned) = (block % 3, 0);
        }
        if turned >> block & 1 == 0 {
            turned |= 1 << block;
            moves.push(turn(block % 6, block as u16 / 6 + 1, [1, 2, -1][amount]));
        }
    }
    Alg::from_moves(moves)
}

/// Returns turns of so many `layers` that take the middle of a cube to any of its 24 orientations.
pub(super) fn orientation(layers: u16, rng: &mut SeededRng) -> Vec<Move> {
    let first = [(1, 0), (1, 1), (1, 2), (1, -1), (2, 1), (2, -1)][rng.below(6)];
    let turns = [first, (0, [0, 1, 2, -1][rng.below(4)])].into_iter().filter(|it| it.1 != 0);
    turns.map(|(face, amount)| turn(face, layers, amount)).collect()
}

/// Returns seven lines in Pochmann's notation. The turn of U that ends a line follows its last `D++`.
pub(super) fn megaminx(rng: &mut SeededRng) -> Alg {
    let mut moves = Vec::with_capacity(77);
    for _ in 0..7 {
        let signs = rng.below(1 << 10);
        let amount = |at: usize| if signs >> at & 1 == 1 { 1 } else { -1 };
        moves.extend((0..10).map(|at| Move::new(["R++", "D++"][at % 2], amount(at))));
        moves.push(Move::new("U", amount(9)));
    }
    Alg::from_moves(moves)
}
