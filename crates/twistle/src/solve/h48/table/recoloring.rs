//! Recolors the corners, so that the cosets which are recolorings of each other have the same.
//!
//! A recoloring permutes the three pairs of opposite colors. In a row, the two
//! [`Cosets::NAMING_EDGES`] are from different slices. The recoloring that is used makes those the
//! first slice and the second.

use std::array::from_fn;

use super::digits::{corner_code, corner_label, table};
use crate::cube3::{CORNERS, Cosets, LANE};
use crate::simd::{Block, Wide};

/// Every recoloring is a product of some of these swaps of two axes' colors.
const SWAPS: [[usize; 2]; 3] = [[0, 1], [1, 2], [0, 1]];

fn swapped(axis: u8, [a, b]: [usize; 2]) -> u8 {
    let mut axes = [0, 1, 2];
    axes.swap(a, b);
    axes[usize::from(axis)]
}

pub(super) struct Recolorings {
    /// For each swap, what becomes of a [`corner_code`].
    swaps: [Block; 3],
    /// For each swap, whether a choice takes it. A choice is three times the first naming edge's
    /// slice, plus the second's.
    is_taken: [Block; 3],
}

impl Recolorings {
    pub const CHOICES: usize = 9;

    pub fn new() -> Self {
        let colors = |code: u8| Cosets::get().scorer.colors(0, corner_label(code));
        let code_after = |code: u8, swap| {
            let wanted = colors(code).map(|axis| swapped(axis, swap));
            let mut codes = (0..16).map(corner_code);
            codes.find(|&code| colors(code) == wanted).expect("a corner may show any colors")
        };
        let swaps_of = |choice: u8| {
            let image = |swaps: u8, slice: u8| {
                (0..3).filter(|at| swaps >> at & 1 == 1).map(|at| SWAPS[at]).fold(slice, swapped)
            };
            let slices = [choice / 3 % 3, choice % 3];
            (0..8).find(|&swaps| slices.map(|slice| image(swaps, slice)) == [0, 1]).unwrap_or(0)
        };
        Self {
            swaps: SWAPS.map(|swap| table(|code| code_after(code, swap))),
            is_taken: from_fn(|at| table(|choice| (swaps_of(choice) >> at & 1) << 7)),
        }
    }

    pub fn choice_of(row: usize) -> usize {
        let labels = Cosets::get().rows[row].labels();
        let [first, second] = Cosets::NAMING_EDGES.map(|edge| usize::from(labels[LANE + edge] / 4));
        3 * first + second
    }

    /// Recolors one [`corner_code`].
    pub fn of_code(&self, code: u8, choice: usize) -> u8 {
        let taken = self.swaps.iter().zip(&self.is_taken).filter(|(_, it)| it.0[choice] != 0);
        taken.fold(code, |code, (swap, _)| swap.0[usize::from(code)])
    }

    /// Recolors the transposed corners of many cosets, each by its own choice.
    #[inline(always)]
    pub fn apply<W: Wide>(&self, wide: W, codes: &mut [W::Vector; CORNERS], choices: W::Vector) {
        for (swap, is_taken) in self.swaps.iter().zip(&self.is_taken) {
            let mask = wide.look_up_in(is_taken, choices);
            for code in &mut *codes {
                *code = wide.select_blocks(mask, wide.look_up_in(swap, *code), *code);
            }
        }
    }
}
