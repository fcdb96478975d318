//! The Clock. The fourteen moves of a scramble make each state in just one way.

use std::array::from_fn;
use std::sync::LazyLock;

use crate::Alg;
use crate::math::SeededRng;
use crate::notation::{Move, twelfths};
use crate::puzzle::clock::hours_of;

/// The families of the moves of a side.
const FAMILIES: [&str; 9] = ["UR+", "DR+", "DL+", "UL+", "U+", "R+", "D+", "L+", "ALL+"];
/// A scramble does without the corner moves of the far side.
const USED: [usize; 14] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 13, 14, 15, 16, 17];

/// One for each of [`USED`].
type Amounts = [usize; 14];

pub(super) fn scramble(rng: &mut SeededRng) -> Alg {
    let amounts = loop {
        let amounts = from_fn(|_| rng.below(12));
        if !is_within_one_move(&amounts) {
            break amounts;
        }
    };
    let mut moves = Vec::with_capacity(USED.len() + 1);
    for (number, amount) in std::iter::zip(USED, amounts) {
        moves.push(Move::new(FAMILIES[number % 9], twelfths(amount as i64)));
        if number == 8 {
            moves.push(Move::new("y2", 1));
        }
    }
    Alg::from_moves(moves)
}

fn is_within_one_move(amounts: &Amounts) -> bool {
    // Each move turns the middle dial of its own side, and not that of the other.
    let middles = [&amounts[..9], &amounts[9..]].map(|side| side.iter().sum::<usize>() % 12);
    let ([0, amount] | [amount, 0]) = middles else { return false };
    static HOURS: LazyLock<[[u8; 18]; 18]> = LazyLock::new(|| from_fn(hours_of));
    let shown = |dial: usize| {
        USED.iter()
            .zip(amounts)
            .map(|(&at, amount)| amount * usize::from(HOURS[at][dial]))
            .sum::<usize>()
    };
    let hours: [usize; 18] = from_fn(|dial| shown(dial) % 12);
    HOURS.iter().any(|steps| {
        steps.iter().zip(hours).all(|(&step, hour)| amount * usize::from(step) % 12 == hour)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_move_is_near_and_two_are_not() {
        let of = |turns: &[(usize, usize)]| {
            let mut amounts = Amounts::default();
            turns.iter().for_each(|&(at, amount)| amounts[at] = amount);
            is_within_one_move(&amounts)
        };
        for first in 0..14 {
            assert!((0..12).all(|amount| of(&[(first, amount)])));
            assert!((0..first).all(|second| !of(&[(first, 1), (second, 11)])));
        }
        // The far side's UR is its U + R - ALL, with one corner put back from the near side.
        let far = [(9, 1), (10, 1), (13, 11)];
        let with_near = |code: usize| {
            let near = (0..9).map(|at| (at, [0, 1, 11][code / 3_usize.pow(at as u32) % 3]));
            of(&Vec::from_iter(near.chain(far)))
        };
        assert_eq!((0..3_usize.pow(9)).filter(|&code| with_near(code)).count(), 1);
    }
}
