//! Phase 2: solving a cube of `<U, D, R2, L2, F2, B2>` with those moves.

use super::endings::Ending;
use super::moves::Moves;
use super::table_choice::Tables;
use crate::cube3::{Coordinate, CornerOrder, Cube3, EdgeOrder, SliceOrder};
use crate::math::ones;
use crate::simd::prefetch;

/// A cube of the subgroup.
#[derive(Clone, Copy, Default)]
pub(super) struct Position {
    corners: u16,
    edges: u16,
    slice: u16,
    /// Its place in the large table.
    table_index: u32,
}

/// The end of a phase 1.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub cube: Cube3,
    /// The node of the last layer, and the steps from there.
    pub node: u8,
    pub ending: Ending,
    /// The first step of the premove, if there is one.
    pub then: Option<u8>,
    pub position: Position,
}

impl Candidate {
    #[inline(always)]
    pub fn new(cube: Cube3, node: u8, ending: Ending, then: Option<u8>) -> Self {
        Self { cube, node, ending, then, position: Position::default() }
    }
}

/// Keeps the items that pass. Without a branch on the outcome, their reads overlap.
#[inline(always)]
fn keep_if<T: Copy>(items: &mut [T], passes: impl Fn(&T) -> bool) -> &mut [T] {
    let mut kept = 0;
    for index in 0..items.len() {
        let item = items[index];
        items[kept] = item;
        kept += usize::from(passes(&item));
    }
    &mut items[..kept]
}

impl Tables<'_> {
    /// Keeps the candidates that may be solved within `most` moves, and fills in their positions.
    #[inline(always)]
    pub(super) fn prune(&self, candidates: &mut Vec<Candidate>, most: u8) {
        for Candidate { cube, position, .. } in candidates.iter_mut() {
            (position.corners, position.slice) = (CornerOrder.of(cube), SliceOrder.of(cube));
        }
        let mut kept =
            keep_if(candidates, |candidate| self.corners_pass(&candidate.position, most));
        for Candidate { cube, position, .. } in kept.iter_mut() {
            position.edges = EdgeOrder.of(cube);
        }
        if self.full.is_none() {
            kept = keep_if(kept, |candidate| self.edges_pass(&candidate.position, most));
        }
        if let Some(large) = self.full {
            for Candidate { position, .. } in kept.iter_mut() {
                position.table_index = large.phase2_index(position.corners, position.edges);
            }
            kept = keep_if(kept, |candidate| {
                large.phase2_bound(candidate.position.table_index) <= most
            });
        }
        let kept = kept.len();
        candidates.truncate(kept);
    }

    #[inline(always)]
    fn corners_pass(&self, position: &Position, most: u8) -> bool {
        self.small.corners.passes(position.corners, position.slice, most)
    }

    #[inline(always)]
    fn edges_pass(&self, position: &Position, most: u8) -> bool {
        self.small.edges.passes(position.edges, position.slice, most)
            & self.layers.is_none_or(|it| it.bound(position.corners, position.edges) <= most)
    }
}

/// A depth-first search. The solution that it finds does not depend on the tables.
pub(super) struct Phase2<'a> {
    pub moves: &'a Moves,
    pub tables: Tables<'a>,
    pub allowed: u64,
    /// The step that will follow this phase, if there are premoves.
    pub then: Option<u8>,
    pub nodes: &'a mut u64,
}

impl Phase2<'_> {
    /// Returns a shortest way within `most` moves, last step first, with its cost.
    pub fn shortest(&mut self, position: Position, last: u8, most: u8) -> Option<(Vec<u8>, u8)> {
        let steps = self.within(position, last, most)?;
        let cost: u8 = steps.iter().map(|&step| self.moves.costs[usize::from(step)]).sum();
        cost.checked_sub(1)
            .and_then(|less| self.shortest(position, last, less))
            .or(Some((steps, cost)))
    }

    fn within(&mut self, position: Position, last: u8, most: u8) -> Option<Vec<u8>> {
        /// The axial metrics have the most steps in this phase.
        const MOST_STEPS: usize = 21;
        let Position { corners, edges, slice, .. } = position;
        let (Tables { small, full, .. }, moves) = (self.tables, self.moves);
        let follows = moves.follows[usize::from(last)];
        if corners | edges | slice == 0 {
            return self.then.is_none_or(|step| follows >> step & 1 == 1).then(Vec::new);
        }
        let (mut children, mut count) = ([(Position::default(), 0, 0); MOST_STEPS], 0);
        let (corners, edges) = (small.corners.moves.row(corners), small.edges.moves.row(edges));
        for step in ones(
            follows
                & self.allowed
                & moves.affordable[usize::from(most.min(2))]
                & ((1 << moves.phase2_steps) - 1),
        ) {
            let slice = small.slice_order.after(slice, step);
            let mut child =
                Position { corners: corners[step], edges: edges[step], slice, table_index: 0 };
            if let Some(large) = full {
                child.table_index = large.phase2_index(child.corners, child.edges);
            }
            children[count] = (child, step as u8, most - moves.costs[step]);
            count += 1;
        }
        *self.nodes += count as u64;
        // Every read is asked for before any is needed, since each may miss the cache.
        let mut children = keep_if(&mut children[..count], |(child, _, left)| {
            self.tables.corners_pass(child, *left)
                & (full.is_some() || self.tables.edges_pass(child, *left))
        });
        for (child, ..) in children.iter() {
            prefetch(small.corners.moves.row(child.corners), 0);
            prefetch(small.edges.moves.row(child.edges), 0);
        }
        if let Some(large) = full {
            children = keep_if(children, |(child, _, left)| {
                large.phase2_bound(child.table_index) <= *left
            });
        }
        children.iter().find_map(|&(child, step, left)| {
            let mut steps = self.within(child, step, left)?;
            steps.push(step);
            Some(steps)
        })
    }
}
