//! Phase 1: every sequence of one length into `<U, D, R2, L2, F2, B2>`, a batch at a time.
//!
//! Where every step costs the same, the sequences come in one order whichever tables prune them, so one
//! thread always gives the same solution. Seeded scrambles rely on that.

use super::moves::Moves;
use super::phase2::{Candidate, Phase2};
use super::premoves::Premove;
use super::search::Search;
use super::table_choice::Tables;
use super::work_units::{MOST_PREMOVES, WorkUnit};
use crate::cube3::Cube3;
use crate::simd::{Kernel, Simd};

/// Children are made until there are this many, so that their reads overlap.
const BATCH: usize = 6 * MOST_PREMOVES;
/// Space for a batch and for the last parent's children. A byte indexes it without a check.
const CAPACITY: usize = 256;

#[derive(Clone, Copy, Default)]
struct Node {
    /// The twist, flip and slice.
    coordinates: [u16; 3],
    parent: u8,
    step: u8,
    left: u8,
    root: u8,
}

/// Nodes that have made the same number of steps.
struct Layer {
    nodes: [Node; CAPACITY],
    /// For each node, the steps worth making.
    next: [u64; CAPACITY],
    cubes: [Cube3; CAPACITY],
    len: usize,
    /// How many of the nodes have had their children made.
    expanded: usize,
}

/// A view of the cube with a premove before it.
#[derive(Clone, Copy, Default)]
struct Root {
    view: u8,
    premove: u8,
    allowed: u64,
}

/// One thread's working memory.
#[derive(Default)]
pub(in crate::solve) struct Stack {
    layers: Vec<Layer>,
    roots: Vec<Root>,
    candidates: Vec<Candidate>,
}

/// The search of one work unit with one of its extensions.
pub(super) struct Phase1<'a> {
    pub search: &'a Search<'a>,
    pub tables: Tables<'a>,
    pub stack: &'a mut Stack,
    /// The length of phase 1 and the premoves together.
    pub depth: u8,
    pub unit: WorkUnit<'a>,
    pub extension: &'a Premove,
    pub nodes: &'a mut u64,
}

impl Kernel for Phase1<'_> {
    /// Whether the search was completed.
    type Output = bool;

    #[inline(always)]
    fn run<S: Simd>(mut self, simd: S) -> bool {
        self.start_at(simd);
        let mut made = 0;
        for batch in 0_u64.. {
            self.probe(made);
            if made == 0 {
                self.bar_first_steps();
            }
            self.make_cubes(simd, made);
            if !self.try_phase2(made) || (batch % 16 == 0 && self.search.is_over()) {
                break;
            }
            while !self.expand(made) {
                let Some(fewer) = made.checked_sub(1) else { return true };
                made = fewer;
            }
            made += 1;
        }
        false
    }
}

impl Phase1<'_> {
    #[inline(always)]
    fn start_at<S: Simd>(&mut self, simd: S) {
        let Stack { layers, roots, .. } = self.stack;
        layers.resize_with(layers.len().max(usize::from(self.unit.phase1_length) + 2), || Layer {
            nodes: [Node::default(); CAPACITY],
            next: [0; CAPACITY],
            cubes: [Cube3::SOLVED; CAPACITY],
            len: 0,
            expanded: 0,
        });
        let layer = &mut layers[0];
        roots.clear();
        let (extension, follows) = (self.extension, &self.search.solver.moves.follows);
        for (premove, number) in self.unit.premoves.iter().zip(0..) {
            if let (Some(&last), Some(next)) = (premove.steps().last(), extension.steps().first())
                && follows[usize::from(last)] >> next & 1 == 0
            {
                continue;
            }
            let before = premove.cube.then(simd, &extension.cube);
            for &(view, cube) in &self.search.views {
                let allowed = self.search.solver.views[usize::from(view)].allowed;
                if premove
                    .steps()
                    .iter()
                    .chain(extension.steps())
                    .all(|step| allowed >> step & 1 == 1)
                {
                    let (cube, root) = (before.then(simd, &cube), roots.len() as u8);
                    let (coordinates, left) = (Moves::coordinates(&cube), self.unit.phase1_length);
                    layer.nodes[roots.len()] =
                        Node { coordinates, parent: root, step: Moves::START, left, root };
                    layer.cubes[roots.len()] = cube;
                    roots.push(Root { view, premove: number, allowed });
                }
            }
        }
        layer.len = roots.len();
    }

    /// Makes the next batch of children of a layer, and returns whether there were any.
    #[inline(always)]
    fn expand(&mut self, made: usize) -> bool {
        let (above, below) = self.stack.layers.split_at_mut(made + 1);
        let (parents, children) = (&mut above[made], &mut below[0]);
        let (small, costs) = (self.tables.small, &self.search.solver.moves.costs[..]);
        // One step a round, with no branch on how many a parent has.
        let (mut links, mut count, mut parent) = ([(0, 0); CAPACITY], 0, parents.expanded);
        while count < BATCH && parent < parents.len {
            let next = &mut parents.next[parent % CAPACITY];
            links[count] = (parent as u8, next.trailing_zeros() as u8);
            count += usize::from(*next != 0);
            *next &= next.wrapping_sub(1);
            parent += usize::from(*next == 0);
        }
        (parents.expanded, children.len) = (parent, count);
        let (twists, flips, slices) =
            (small.twist.moves.view(), small.flip.moves.view(), small.slice.view());
        for (child, &(parent, step)) in children.nodes.iter_mut().zip(&links[..count]) {
            let Node { coordinates: [twist, flip, slice], left, root, .. } =
                parents.nodes[usize::from(parent)];
            let index = usize::from(step);
            let coordinates = [twists(twist, index), flips(flip, index), slices(slice, index)];
            *child = Node { coordinates, parent, step, left: left - costs[index], root };
        }
        count > 0
    }

    /// Keeps the nodes that can reach the subgroup in time, and gives them their next steps.
    #[inline(always)]
    fn probe(&mut self, made: usize) {
        let Stack { layers, roots, .. } = self.stack;
        let (Layer { nodes, next, len, expanded, .. }, small) =
            (&mut layers[made], self.tables.small);
        *self.nodes += *len as u64;
        let mut distances = [0; CAPACITY];
        if let Some(large) = self.tables.large {
            let mut table_indexes = [0; CAPACITY];
            for (table_index, node) in table_indexes.iter_mut().zip(&nodes[..*len]) {
                *table_index = large.phase1_index(node.coordinates);
            }
            large.phase1_entries(&table_indexes[..*len], &mut distances, next);
        } else {
            for (distance, node) in distances.iter_mut().zip(&nodes[..*len]) {
                let [twist, flip, slice] = node.coordinates;
                *distance = small
                    .twist
                    .distances
                    .get(slice, twist)
                    .max(small.flip.distances.get(slice, flip));
            }
            if let Some(twist_flip) = self.tables.twist_flip {
                for (distance, node) in distances.iter_mut().zip(&nodes[..*len]) {
                    // The table is larger than the cache, so a node that has failed reads entry 0.
                    let [twist, flip, _] =
                        node.coordinates.map(|it| it * u16::from(*distance <= node.left));
                    *distance = twist_flip.get(twist, flip).max(*distance);
                }
            }
            next[..*len].fill(!0);
        }
        let mut kept = 0;
        for (index, &distance) in distances[..*len].iter().enumerate() {
            let node = nodes[index];
            nodes[kept % CAPACITY] = node;
            next[kept % CAPACITY] = next[index] | 0_u64.wrapping_sub((distance < node.left).into());
            let cannot_return = (distance == 0) & (1..small.round_trip).contains(&node.left);
            kept += usize::from((distance <= node.left) & !cannot_return);
        }
        (*len, *expanded) = (kept, 0);
        let (moves, first_steps) =
            (&self.search.solver.moves, self.unit.first_steps.get(made).copied().unwrap_or(!0));
        for (next, node) in next.iter_mut().zip(&nodes[..kept]) {
            *next &= moves.follows[usize::from(node.step & 63)]
                & moves.fitting[usize::from(node.left.min(3))]
                & roots[usize::from(node.root)].allowed
                & first_steps;
        }
    }

    fn bar_first_steps(&mut self) {
        let Stack { layers, roots, .. } = self.stack;
        let Layer { nodes, next, len, .. } = &mut layers[0];
        for (next, node) in next.iter_mut().zip(&nodes[..*len]) {
            *next &= !self.search.barred[usize::from(roots[usize::from(node.root)].view)][0];
        }
    }

    #[inline(always)]
    fn make_cubes<S: Simd>(&mut self, simd: S, made: usize) {
        let (above, below) = self.stack.layers.split_at_mut(made);
        let (Layer { nodes, cubes, len, .. }, steps) =
            (&mut below[0], &self.search.solver.moves.cubes);
        for (index, node) in nodes[..*len].iter().enumerate() {
            cubes[index] = match above.last() {
                Some(parents) => parents.cubes[usize::from(node.parent)]
                    .then(simd, &steps[usize::from(node.step)]),
                None => cubes[usize::from(node.root)],
            };
        }
    }

    /// Tries phase 2 on the nodes that have ended phase 1. Returns whether to go on.
    #[inline(always)]
    fn try_phase2(&mut self, made: usize) -> bool {
        let Stack { layers, roots, candidates } = self.stack;
        let (search, tables, layer) = (self.search, self.tables, &layers[made]);
        // No step costs more than two.
        if 2 * made < self.unit.phase1_length.into() {
            return true;
        }
        candidates.clear();
        let ended = (0..layer.len).filter(|&index| layer.nodes[index].left == 0);
        candidates.extend(ended.map(Candidate::new));
        if candidates.is_empty() {
            return true;
        }
        let Some(most) = search.phase2_limit(self.depth) else { return false };
        tables.prune(candidates, &layer.cubes, most);
        for candidate in candidates.iter() {
            let Some(most) = search.phase2_limit(self.depth).filter(|_| !search.is_over()) else {
                return false;
            };
            let Node { step, root, .. } = layer.nodes[candidate.index];
            let Root { view, premove, allowed } = roots[usize::from(root)];
            let (moves, ending) =
                (&search.solver.moves, self.unit.premoves[usize::from(premove)].steps());
            let mut phase2 =
                Phase2 { moves, tables, allowed, then: ending.first().copied(), nodes: self.nodes };
            if let Some((mut steps, cost)) = phase2.shortest(candidate.position, step, most) {
                layers[1..=made].iter().rev().fold(candidate.index, |index, layer| {
                    steps.push(layer.nodes[index].step);
                    layer.nodes[index].parent.into()
                });
                steps.reverse();
                steps.extend(ending.iter().chain(self.extension.steps()));
                if !search.record(view, steps, self.depth, cost) {
                    return false;
                }
            }
        }
        true
    }
}
