//! The small pruning tables of phase 2: the order of eight pieces together with that of the slice.
//!
//! The 24 orders of the slice are the bits of a word, so the search that fills a table moves all
//! of them at once.

use std::array::from_fn;

use crate::cube3::MoveTable;

pub(super) struct OrderTable {
    pub moves: MoveTable,
    /// For each distance and each order of the eight, the orders of the slice within that distance.
    /// Beyond the last distance all pass.
    within: Vec<Vec<u32>>,
}

impl OrderTable {
    /// The inverse of each step must be a step of the same cost.
    pub fn new(moves: MoveTable, slice: &MoveTable, costs: &[u8]) -> Self {
        /// Once a distance would leave out so few, it prunes too little to repay its time.
        const COVERAGE: f64 = 0.7;
        let of_cost =
            [1, 2].map(|cost| Steps::new(slice, (0..costs.len()).filter(|&it| costs[it] == cost)));
        let mut within = vec![vec![0_u32; moves.count()]];
        within[0][0] = 1;
        let most = (COVERAGE * (moves.count() * slice.count()) as f64) as u32;
        while within[within.len() - 1].iter().map(|set| set.count_ones()).sum::<u32>() < most {
            let mut next = within[within.len() - 1].clone();
            for (steps, distance) in of_cost.iter().zip((0..within.len()).rev()) {
                let nearer = distance.checked_sub(1).map(|it| &within[it][..]);
                steps.expand(&moves, &within[distance], nearer, &mut next);
            }
            within.push(next);
        }
        Self { moves, within }
    }

    /// Returns whether these two orders may be solved within `most` moves.
    #[inline(always)]
    pub fn passes(&self, order: u16, slice: u16, most: u8) -> bool {
        self.within
            .get(usize::from(most))
            .is_none_or(|sets| sets[usize::from(order)] >> slice & 1 == 1)
    }
}

/// The steps of one cost.
struct Steps {
    /// Those that leave the slice alone.
    still: Vec<usize>,
    /// The others, with the images of each byte of a set of the slice's orders.
    moving: Vec<(usize, [[u32; 256]; 3])>,
}

impl Steps {
    fn new(slice: &MoveTable, steps: impl Iterator<Item = usize>) -> Self {
        let (still, moving): (Vec<_>, Vec<_>) = steps.partition(|&step| slice.after(0, step) == 0);
        let images = |step: usize, byte: usize| {
            let mut images = [0; 256];
            for set in 1..256_usize {
                let order = 8 * byte as u16 + set.trailing_zeros() as u16;
                images[set] = images[set & (set - 1)] | 1 << slice.after(order, step);
            }
            images
        };
        let moving = moving.into_iter().map(|step| (step, from_fn(|byte| images(step, byte))));
        Self { still, moving: moving.collect() }
    }

    /// Adds to `next` what the steps make of the `sets` that are not as they were `nearer`.
    // A browser optimizes a function only for its next call, so the loop stays out of the caller.
    #[inline(never)]
    fn expand(&self, moves: &MoveTable, sets: &[u32], nearer: Option<&[u32]>, next: &mut [u32]) {
        if self.still.is_empty() && self.moving.is_empty() {
            return;
        }
        let (mut grown, mut count) = (vec![0; sets.len()], 0);
        for (order, &set) in sets.iter().enumerate() {
            grown[count] = order as u16;
            count += usize::from(set != nearer.map_or(0, |it| it[order]));
        }
        for &order in &grown[..count] {
            let (set, after) = (sets[usize::from(order)], moves.row(order));
            for &step in &self.still {
                next[usize::from(after[step])] |= set;
            }
            let [a, b, c, _] = set.to_le_bytes().map(usize::from);
            for (step, images) in &self.moving {
                next[usize::from(after[*step])] |= images[0][a] | images[1][b] | images[2][c];
            }
        }
    }
}
