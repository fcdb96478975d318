//! Phase 2: solving a cube of `<U, D, R2, L2, F2, B2>` with those moves.
//!
//! It moves and ranks whole cubes. Move tables would be several times as large as the pruning
//! tables, and each step would wait for them to come into the cache.

use super::classes::Class;
use super::endings::Ending;
use super::moves::Moves;
use super::table_choice::Tables;
use crate::cube3::{Coordinate, CornerOrder, Cube3, EdgeOrder, SliceOrder};
use crate::math::ones;
use crate::simd::Simd;

/// The end of a phase 1.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    /// The node of the last layer, and the steps from there.
    pub node: u8,
    pub ending: Ending,
    /// The first step of the premove, if there is one.
    pub then: Option<u8>,
}

/// A cube of the subgroup.
#[derive(Clone, Copy, Default)]
pub(super) struct Position {
    cube: Cube3,
    slice: u16,
    /// The moves that it may take.
    pub left: u8,
    /// The steps made so far, and the last of them.
    made: u8,
    step: u8,
    /// That of the corners.
    class: Class,
    /// Its place in the large table.
    table_index: u32,
    /// The number of its [`Candidate`].
    pub candidate: u32,
}

impl Position {
    #[inline(always)]
    pub fn new(cube: Cube3, candidate: usize) -> Self {
        Self { cube, slice: SliceOrder.of(&cube), candidate: candidate as u32, ..Self::default() }
    }
}

/// Keeps the items that pass. Without a branch on the outcome, their reads overlap.
#[inline(always)]
fn keep_if(items: &mut [Position], passes: impl Fn(&Position) -> bool) -> &mut [Position] {
    let mut kept = 0;
    for index in 0..items.len() {
        let has_passed = passes(&items[index]);
        items[kept] = items[index];
        kept += usize::from(has_passed);
    }
    &mut items[..kept]
}

impl Tables<'_> {
    /// Keeps the positions that may be solved in time, and returns their number.
    #[inline(always)]
    pub(super) fn prune<S: Simd>(&self, simd: S, positions: &mut [Position]) -> usize {
        let small = self.small;
        for position in positions.iter_mut() {
            position.class = small.corners.classes.of(CornerOrder.of(&position.cube));
        }
        let kept = keep_if(
            positions,
            #[inline(always)]
            |it| small.corners.bound(it.class, &small.slices, it.slice) <= it.left,
        );
        let Some(large) = self.full else {
            return keep_if(
                kept,
                #[inline(always)]
                |it| {
                    let class = small.edges.classes.of(EdgeOrder.of(&it.cube));
                    let by_layers = self.layers.map_or(0, |layers| layers.bound(&it.cube, class));
                    small.edges.bound(class, &small.slices, it.slice).max(by_layers) <= it.left
                },
            )
            .len();
        };
        for Position { cube, class, table_index, .. } in kept.iter_mut() {
            let image = small.symmetries.apply(simd, cube, class.symmetry());
            *table_index = large.phase2_index(class.number(), EdgeOrder.of(&image));
        }
        keep_if(kept, |it| large.phase2_bound(it.table_index) <= it.left).len()
    }
}

/// A depth-first search. The solution that it finds does not depend on the tables.
pub(super) struct Phase2<'a> {
    pub moves: &'a Moves,
    pub tables: Tables<'a>,
    pub allowed: u64,
    /// The steps that come before this phase, and after it if there are premoves.
    pub last: u8,
    pub then: Option<u8>,
    /// Room for the positions that wait, the next one last.
    pub waiting: &'a mut Vec<Position>,
    pub nodes: &'a mut u64,
}

impl Phase2<'_> {
    /// Returns the first of the shortest ways within `most` moves, with its cost.
    #[inline(always)]
    pub fn shortest<S: Simd>(
        &mut self,
        simd: S,
        start: &Position,
        mut most: u8,
    ) -> Option<(Vec<u8>, u8)> {
        /// No solution is longer.
        const LONGEST: usize = 128;
        /// The axial metrics have the most steps in this phase.
        const MOST_STEPS: usize = 21;
        let Self { moves, tables, .. } = *self;
        let allowed = self.allowed & ((1 << moves.phase2_steps) - 1);
        let (mut path, mut best) = ([0; LONGEST], None);
        let mut children = [Position::default(); MOST_STEPS];
        self.waiting.clear();
        self.waiting.push(Position { left: most, step: self.last, ..*start });
        while let Some(Position { cube, slice, left, made, step, .. }) = self.waiting.pop() {
            path[usize::from(made) % LONGEST] = step;
            let follows = moves.follows[usize::from(step % 64)];
            if cube == Cube3::SOLVED {
                if self.then.is_none_or(|step| follows >> step & 1 == 1) {
                    best = Some((path[1..=made.into()].to_vec(), most - left));
                    // Only a shorter way is wanted now.
                    self.waiting.retain_mut(|it| {
                        it.left.checked_sub(left + 1).map(|less| it.left = less).is_some()
                    });
                    most = most.saturating_sub(left + 1);
                }
                continue;
            }
            let mut count = 0;
            for step in ones(follows & allowed & moves.affordable[usize::from(left.min(2))]) {
                let child = &mut children[count];
                child.cube = cube.then(simd, &moves.cubes[step]);
                child.slice = tables.small.slices.moves.after(slice, step);
                (child.left, child.made, child.step) =
                    (left - moves.costs[step], made + 1, step as u8);
                count += 1;
            }
            *self.nodes += count as u64;
            let kept = tables.prune(simd, &mut children[..count]);
            children[..kept].iter().rev().for_each(|&child| self.waiting.push(child));
        }
        best
    }
}
