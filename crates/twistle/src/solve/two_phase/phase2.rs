//! Phase 2: solving a cube of `<U, D, R2, L2, F2, B2>` with those moves.

use super::moves::Moves;
use super::pair_table::PairTable;
use super::table_choice::Tables;
use crate::cube3::{Coordinate, CornerLayers, CornerOrder, Cube3, EdgeOrder, SliceOrder};
use crate::math::ones;

/// A cube of the subgroup.
#[derive(Clone, Copy, Default)]
pub(super) struct Position {
    corners: u16,
    edges: u16,
    slice: u16,
    /// Which corners are in U. It is kept only if its table is there.
    layers: u16,
}

/// The end of a phase 1.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    /// Which of the cubes it is.
    pub index: usize,
    pub position: Position,
    /// Its place in the large table.
    table_index: u32,
}

impl Candidate {
    pub fn new(index: usize) -> Self {
        Self { index, position: Position::default(), table_index: 0 }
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

/// Keeps the steps that pass, as [`keep_if`] does.
#[inline(always)]
fn steps_if(steps: u64, passes: impl Fn(usize) -> bool) -> u64 {
    ones(steps).fold(0, |kept, step| kept | u64::from(passes(step)) << step)
}

impl Tables<'_> {
    /// Keeps the candidates that may be solved within `most` moves, and fills in their positions.
    #[inline(always)]
    pub(super) fn prune(&self, candidates: &mut Vec<Candidate>, cubes: &[Cube3], most: u8) {
        for Candidate { index, position, .. } in candidates.iter_mut() {
            (position.corners, position.slice) =
                (CornerOrder.of(&cubes[*index]), SliceOrder.of(&cubes[*index]));
        }
        let mut kept =
            keep_if(candidates, |candidate| self.corners_pass(&candidate.position, most));
        for Candidate { index, position, .. } in kept.iter_mut() {
            position.edges = EdgeOrder.of(&cubes[*index]);
        }
        kept = keep_if(kept, |candidate| self.edges_pass(&candidate.position, most));
        if let Some(layers) = self.layers {
            for Candidate { index, position, .. } in kept.iter_mut() {
                position.layers = CornerLayers.of(&cubes[*index]);
            }
            kept = keep_if(kept, |Candidate { position, .. }| {
                layers.distances.get(position.layers, position.edges) <= most
            });
        }
        if let Some(large) = self.full {
            for Candidate { position, table_index, .. } in kept.iter_mut() {
                *table_index = large.phase2_index(position.corners, position.edges);
            }
            kept = keep_if(kept, |candidate| large.phase2_bound(candidate.table_index) <= most);
        }
        let kept = kept.len();
        candidates.truncate(kept);
    }

    #[inline(always)]
    fn corners_pass(&self, position: &Position, most: u8) -> bool {
        self.small.corners.distances.get(position.slice, position.corners) <= most
    }

    #[inline(always)]
    fn edges_pass(&self, position: &Position, most: u8) -> bool {
        self.small.edges.distances.get(position.slice, position.edges) <= most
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
        let (Tables { small, layers, full, .. }, moves) = (self.tables, self.moves);
        let follows = moves.follows[usize::from(last)];
        if position.corners | position.edges | position.slice == 0 {
            return self.then.is_none_or(|step| follows >> step & 1 == 1).then(Vec::new);
        }
        let corners = small.corners.moves.row(position.corners);
        let edges = small.edges.moves.row(position.edges);
        let slices = small.slice_order.row(position.slice);
        let left = |step: usize| most - moves.costs[step];
        let mut steps = follows & self.allowed & ((1 << moves.phase2_steps) - 1);
        // No step costs more than two.
        if most < 2 {
            steps = steps_if(steps, |step| moves.costs[step] <= most);
        }
        *self.nodes += u64::from(steps.count_ones());
        let passing = |steps, table: &PairTable, rows: &[u16], columns: &[u16]| {
            steps_if(steps, |step| table.get(rows[step], columns[step]) <= left(step))
        };
        steps = passing(steps, &small.corners.distances, slices, corners);
        if let Some(table) = layers {
            steps = passing(steps, &table.distances, table.moves.row(position.layers), edges);
        }
        steps = passing(steps, &small.edges.distances, slices, edges);
        if let Some(large) = full {
            steps = steps_if(steps, |step| {
                large.phase2_bound(large.phase2_index(corners[step], edges[step])) <= left(step)
            });
        }
        ones(steps).find_map(|step| {
            let child = Position {
                corners: corners[step],
                edges: edges[step],
                slice: slices[step],
                layers: layers.map_or(0, |it| it.moves.after(position.layers, step)),
            };
            let mut path = self.within(child, step as u8, left(step))?;
            path.push(step as u8);
            Some(path)
        })
    }
}
