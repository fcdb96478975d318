//! The small pruning tables of phase 2: the order of the corners, or of the edges of U and D,
//! together with that of the slice, under 16 symmetries.
//!
//! The 24 orders of the slice are the bytes of a vector, so a table is filled a vector at a time.

use std::array::from_fn;
use std::marker::PhantomData;

use super::classes::{Class, Classes, Symmetries};
use crate::cube3::{Coordinate, Cube3, LANE, MoveTable, SliceOrder};
use crate::math::{permutation, ranking};
use crate::simd::{Backend, Block, Kernel, Portable, Simd};

pub(super) const CLASSES: usize = 2768;

/// What the steps and the symmetries do to the order of the slice.
pub(super) struct Slices {
    pub moves: MoveTable,
    /// For each order and each symmetry, the byte of a row for its image. The odd orders have the
    /// second lane.
    bytes: [[u8; 16]; 32],
}

impl Slices {
    pub fn new(steps: &[Cube3], symmetries: &Symmetries) -> Self {
        let mut bytes = [[0; 16]; 32];
        for (bytes, order) in bytes.iter_mut().zip(ranking::permutations::<4>()) {
            let mut cube = Cube3::SOLVED;
            cube.0.0[LANE + 8..][..4].copy_from_slice(&order.map(|piece| piece + 8));
            let lane = LANE as u8 * u8::from(permutation::is_odd(order));
            // Two neighboring ranks differ by one swap.
            *bytes =
                from_fn(|s| lane + SliceOrder.of(&symmetries.apply(Portable, &cube, s)) as u8 / 2);
        }
        Self { moves: MoveTable::new(&SliceOrder, steps), bytes }
    }

    #[inline(always)]
    fn byte(&self, slice: u16, symmetry: usize) -> usize {
        usize::from(self.bytes[usize::from(slice) % 32][symmetry] % 32)
    }

    /// Returns for each byte of a row the byte that a step and then a symmetry take it to.
    fn targets(&self, step: usize, symmetry: usize) -> Block {
        let mut targets = Block([15; 32]);
        for slice in 0..SliceOrder::COUNT as u16 {
            targets.0[self.byte(slice, 0)] =
                self.byte(self.moves.after(slice, step), symmetry) as u8;
        }
        targets
    }
}

/// `C` numbers the orders of eight pieces.
pub(super) struct OrderTable<C> {
    pub classes: Classes,
    /// For each step and each class, the class that its first order goes to.
    moves: Vec<Vec<Class>>,
    /// For each class, the distance with each order of the slice.
    rows: Vec<Block>,
    coordinate: PhantomData<C>,
}

impl<C: Coordinate> OrderTable<C> {
    pub fn new(
        coordinate: C,
        steps: &[Cube3],
        costs: &[u8],
        symmetries: &Symmetries,
        slices: &Slices,
    ) -> Self {
        /// More than any distance, and it leaves room to add a cost.
        const FAR: u8 = 100;
        let (classes, moves) = Backend::chosen().run(Classify { coordinate, steps, symmetries });
        let targets: Vec<_> =
            (0..steps.len()).map(|step| from_fn(|s| slices.targets(step, s))).collect();
        let mut rows = vec![Block([FAR; 32]); CLASSES];
        rows[0].0[0] = 0;
        loop {
            let before = rows.clone();
            for ((moves, targets), &cost) in moves.iter().zip(&targets).zip(costs) {
                Backend::chosen().run(Relax { rows: &mut rows, moves, targets, cost });
            }
            if rows == before {
                return Self { classes, moves, rows, coordinate: PhantomData };
            }
        }
    }

    /// Returns the class that a step leads to from the first order of a class.
    pub fn after(&self, class: usize, step: usize) -> Class {
        self.moves[step][class]
    }

    /// Returns a lower bound on the length of phase 2.
    #[inline(always)]
    pub fn bound(&self, class: Class, slices: &Slices, slice: u16) -> u8 {
        self.rows[class.number()].0[slices.byte(slice, class.symmetry())]
    }
}

/// Finds the classes, and what the steps do to them.
struct Classify<'a, C> {
    coordinate: C,
    steps: &'a [Cube3],
    symmetries: &'a Symmetries,
}

/// Returns a cube whose corners, and whose edges of U and D, have the order with this rank.
#[inline(always)]
fn with_order(rank: usize) -> Cube3 {
    let (mut cube, order) = (Cube3::SOLVED, ranking::permutation_with_rank(rank as u16));
    cube.0.0[..8].copy_from_slice(&order);
    cube.0.0[LANE..][..8].copy_from_slice(&order);
    cube
}

impl<C: Coordinate> Kernel for Classify<'_, C> {
    type Output = (Classes, Vec<Vec<Class>>);

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Self::Output {
        let Self { coordinate, steps, symmetries } = self;
        let classes = Classes::new(
            C::COUNT,
            symmetries,
            #[inline(always)]
            |rank| {
                let (cube, mut images) = (with_order(rank), [0; 16]);
                for (s, image) in images.iter_mut().enumerate() {
                    *image = coordinate.of(&symmetries.apply(simd, &cube, s));
                }
                images
            },
        );
        let mut moves = vec![vec![Class::default(); CLASSES]; steps.len()];
        for (class, &first) in classes.firsts.iter().enumerate() {
            let cube = with_order(first.into());
            for (moves, step) in moves.iter_mut().zip(steps) {
                moves[class] = classes.of(coordinate.of(&cube.then(simd, step)));
            }
        }
        (classes, moves)
    }
}

/// Lowers each distance to that after one step plus its cost, as Bellman and Ford do.
struct Relax<'a> {
    rows: &'a mut [Block],
    moves: &'a [Class],
    /// For each symmetry, its [`Slices::targets`].
    targets: &'a [Block; 16],
    cost: u8,
}

impl Kernel for Relax<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { rows, moves, targets, cost } = self;
        let is_odd = targets[0].0[0] >= LANE as u8;
        for (class, next) in moves.iter().enumerate() {
            let mut there = simd.load(&rows[next.number()]);
            if is_odd {
                there = simd.swap_lanes(there);
            }
            let there = simd.lookup(there, simd.load(&targets[next.symmetry()]));
            let there = simd.add(there, simd.load(&Block([cost; 32])));
            rows[class] = simd.store(simd.min(there, simd.load(&rows[class])));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Metric;
    use crate::cube3::{CornerOrder, EdgeOrder};
    use crate::solve::two_phase::moves::Moves;

    fn check<C: Coordinate + Copy>(coordinate: C, metric: Metric) {
        let (moves, symmetries) = (Moves::new(metric), Symmetries::new());
        let (steps, costs) = (&moves.cubes[..moves.phase2_steps], &moves.costs);
        let (orders, slices) =
            (MoveTable::new(&coordinate, steps), Slices::new(steps, &symmetries));
        let table = OrderTable::new(coordinate, steps, costs, &symmetries, &slices);
        // Dijkstra's search, with no symmetry.
        let (mut seen, mut queues) = (vec![[false; 24]; C::COUNT], vec![Vec::new(); 32]);
        queues[0].push((0, 0));
        for distance in 0..30 {
            for (order, slice) in std::mem::take(&mut queues[distance]) {
                if !std::mem::replace(&mut seen[usize::from(order)][usize::from(slice)], true) {
                    assert_eq!(
                        table.bound(table.classes.of(order), &slices, slice),
                        distance as u8
                    );
                    for (step, &cost) in costs[..steps.len()].iter().enumerate() {
                        let next = (orders.after(order, step), slices.moves.after(slice, step));
                        queues[distance + usize::from(cost)].push(next);
                    }
                }
            }
        }
        assert!(seen.as_flattened().iter().all(|&it| it));
    }

    #[test]
    fn the_bounds_are_the_distances_that_a_plain_search_finds() {
        check(CornerOrder, Metric::Htm);
        check(EdgeOrder, Metric::Qtm);
    }
}
