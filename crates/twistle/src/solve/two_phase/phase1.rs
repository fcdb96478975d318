//! Phase 1: every sequence of one length into `<U, D, R2, L2, F2, B2>`, a batch at a time.
//!
//! Where every step costs the same, the sequences come in one order whichever tables prune them, so one
//! thread always gives the same solution. Seeded scrambles rely on that.

use super::large_tables::LargeTables;
use super::moves::Moves;
use super::perimeter::{Key, Perimeter};
use super::phase2::{Candidate, Phase2, Position};
use super::premoves::Premove;
use super::search::Search;
use super::small_tables::SmallTables;
use super::table_choice::Tables;
use super::work_units::{MOST_PREMOVES, WorkUnit};
use crate::cube3::Cube3;
use crate::math::ones;
use crate::simd::{Kernel, SET_BITS, Simd};

/// Children are made until there are this many, so that their reads overlap.
const BATCH: usize = 6 * MOST_PREMOVES;
/// Space for a batch and for the last parent's children. A byte indexes it without a check.
const CAPACITY: usize = 256;

#[derive(Clone, Copy, Default)]
struct Node {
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
    /// The premove's first step, which stands for its twins too.
    first: Option<u8>,
    allowed: u64,
}

/// One thread's working memory.
#[derive(Default)]
pub(in crate::solve) struct Stack {
    layers: Vec<Layer>,
    roots: Vec<Root>,
    candidates: Vec<Candidate>,
    positions: Vec<Position>,
    waiting: Vec<Position>,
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
            self.probe(simd, made);
            if made == 0 {
                self.bar_first_steps();
            }
            if !self.try_phase2(simd, made) || (batch % 16 == 0 && self.search.is_over()) {
                break;
            }
            while !self.expand(simd, made) {
                let Some(fewer) = made.checked_sub(1) else { return true };
                made = fewer;
            }
            made += 1;
        }
        false
    }
}

impl Layer {
    /// Keeps the nodes that are near enough, each with the steps that may keep it so.
    #[inline(always)]
    fn prune<S: Simd>(&mut self, simd: S, small: &SmallTables, large: &LargeTables) {
        let (mut table_indexes, mut distances) = ([0; CAPACITY], [0; CAPACITY]);
        for (table_index, cube) in table_indexes.iter_mut().zip(&self.cubes[..self.len]) {
            *table_index = large.phase1_index(simd, &small.symmetries, cube);
        }
        large.phase1_entries(&table_indexes[..self.len], &mut distances, &mut self.next);
        let mut kept = 0;
        for (index, &distance) in distances[..self.len].iter().enumerate() {
            let (node, to) = (self.nodes[index], kept % CAPACITY);
            (self.nodes[to], self.cubes[to]) = (node, self.cubes[index]);
            self.next[to] = self.next[index] | 0_u64.wrapping_sub((distance < node.left).into());
            kept += usize::from(distance <= node.left);
        }
        self.len = kept;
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
                    let left = self.unit.phase1_length;
                    layer.nodes[roots.len()] =
                        Node { parent: root, step: Moves::START, left, root };
                    layer.cubes[roots.len()] = cube;
                    roots.push(Root {
                        view,
                        premove: number,
                        first: premove.steps().first().copied(),
                        allowed,
                    });
                }
            }
        }
        layer.len = roots.len();
    }

    /// Makes the next batch of children of a layer, and returns whether there were any.
    #[inline(always)]
    fn expand<S: Simd>(&mut self, simd: S, made: usize) -> bool {
        let (above, below) = self.stack.layers.split_at_mut(made + 1);
        let (parents, children) = (&mut above[made], &mut below[0]);
        let Moves { cubes: steps, costs, .. } = &self.search.solver.moves;
        // Eight steps a round, with no branch on how many a parent has.
        let (mut links, mut count, mut parent) = ([[0; 2]; CAPACITY + 8], 0, parents.expanded);
        let bytes = costs.len().div_ceil(8).min(8);
        while count < BATCH && parent < parents.len {
            for (byte, &steps) in
                parents.next[parent % CAPACITY].to_le_bytes()[..bytes].iter().enumerate()
            {
                let steps_of_byte =
                    SET_BITS[usize::from(steps)].map(|bit| [parent as u8, 8 * byte as u8 + bit]);
                links[count % CAPACITY..][..8].copy_from_slice(&steps_of_byte);
                count += steps.count_ones() as usize;
            }
            parent += 1;
        }
        (parents.expanded, children.len) = (parent, count);
        for ((child, cube), &[parent, step]) in
            children.nodes.iter_mut().zip(&mut children.cubes).zip(&links[..count])
        {
            let Node { left, root, .. } = parents.nodes[usize::from(parent)];
            *cube = parents.cubes[usize::from(parent)].then(simd, &steps[usize::from(step)]);
            *child = Node { parent, step, left: left - costs[usize::from(step)], root };
        }
        count > 0
    }

    /// Keeps the nodes that can reach the subgroup in time, and gives them their next steps.
    #[inline(always)]
    fn probe<S: Simd>(&mut self, simd: S, made: usize) {
        let Stack { layers, roots, .. } = self.stack;
        let (layer, Tables { small, large, .. }) = (&mut layers[made], self.tables);
        *self.nodes += layer.len as u64;
        let listed = small.endings.longest();
        if layer.nodes[..layer.len].iter().all(|node| node.left <= listed) {
            layer.expanded = layer.len;
            return;
        }
        match large {
            Some(large) => layer.prune(simd, small, large),
            None => layer.next[..layer.len].fill(!0),
        }
        let (moves, first_steps) =
            (&self.search.solver.moves, self.unit.first_steps.get(made).copied().unwrap_or(!0));
        layer.expanded = 0;
        for (next, node) in layer.next.iter_mut().zip(&layer.nodes[..layer.len]) {
            *next &= moves.follows[usize::from(node.step & 63)]
                & 0_u64.wrapping_sub((node.left > listed).into())
                & roots[usize::from(node.root)].allowed
                & first_steps;
        }
        if large.is_none() {
            self.look_ahead(simd, made);
        }
    }

    /// Drops the next steps that lead to no part of the perimeter. Hardly any child passes, so this
    /// costs far less than making them.
    #[inline(always)]
    fn look_ahead<S: Simd>(&mut self, simd: S, made: usize) {
        let (layer, moves) = (&mut self.stack.layers[made], &self.search.solver.moves);
        let (phase1, perimeter) = (&self.tables.small.phase1, self.tables.perimeter);
        let mut probes = [(Key::default(), 0, 0); Perimeter::BATCH + 64];
        let mut nodes = layer.nodes[..layer.len].iter().zip(0..=u8::MAX);
        while nodes.len() > 0 {
            let mut count = 0;
            while count < Perimeter::BATCH
                && let Some((node, index)) = nodes.next()
            {
                // The steps that cost too little to reach the perimeter stay.
                let beyond = usize::from(node.left.saturating_sub(perimeter.depth + 1).min(2));
                let (after, next) = (
                    phase1.after(Moves::coordinates(simd, &layer.cubes[usize::from(index)])),
                    &mut layer.next[usize::from(index)],
                );
                for step in ones(*next & !moves.affordable[beyond]) {
                    let key = perimeter.fetch(after(step), node.left - moves.costs[step]);
                    probes[count] = (key, index, step as u8);
                    count += 1;
                }
                *next &= moves.affordable[beyond];
            }
            *self.nodes += count as u64;
            for &(key, index, step) in &probes[..count] {
                if perimeter.contains(key) {
                    layer.next[usize::from(index)] |= 1 << step;
                }
            }
        }
    }

    fn bar_first_steps(&mut self) {
        let Stack { layers, roots, .. } = self.stack;
        let Layer { nodes, next, len, .. } = &mut layers[0];
        for (next, node) in next.iter_mut().zip(&nodes[..*len]) {
            *next &= !self.search.barred[usize::from(roots[usize::from(node.root)].view)][0];
        }
    }

    /// Tries phase 2 on the nodes that have ended phase 1. Returns whether to go on.
    #[inline(always)]
    fn try_phase2<S: Simd>(&mut self, simd: S, made: usize) -> bool {
        let Stack { layers, roots, candidates, positions, waiting } = self.stack;
        let (search, tables, layer) = (self.search, self.tables, &layers[made]);
        let endings = &tables.small.endings;
        if layer.nodes[..layer.len].iter().all(|node| node.left > endings.longest()) {
            return true;
        }
        candidates.clear();
        positions.clear();
        let moves = &search.solver.moves;
        // Each loop asks for what the next one reads.
        let mut hashes = [0; CAPACITY];
        let nodes = || layer.nodes[..layer.len].iter().zip(&layer.cubes);
        for ((node, cube), hash) in nodes().zip(&mut hashes) {
            *hash = endings.find(Moves::coordinates(simd, cube), node.left);
        }
        for ((node, _), &hash) in nodes().zip(&hashes) {
            endings.prefetch(hash, node.left);
        }
        for (((node, cube), &hash), index) in nodes().zip(&hashes).zip(0..=u8::MAX) {
            let Root { first, allowed, .. } = roots[usize::from(node.root)];
            let firsts = moves.follows[usize::from(node.step & 63)];
            for ending in endings.of(hash, node.left).filter(|it| it.fits(firsts, allowed)) {
                let cube = endings.apply(simd, cube, ending);
                let Some(first) = first else {
                    positions.push(Position::new(cube, candidates.len()));
                    candidates.push(Candidate { node: index, ending, then: None });
                    continue;
                };
                for (twin, before) in &moves.twins[usize::from(first)] {
                    if allowed >> twin & 1 == 1 {
                        positions.push(Position::new(before.then(simd, &cube), candidates.len()));
                        candidates.push(Candidate { node: index, ending, then: Some(*twin) });
                    }
                }
            }
        }
        if candidates.is_empty() {
            return true;
        }
        let Some(most) = search.phase2_limit(self.depth) else { return false };
        positions.iter_mut().for_each(|position| position.left = most);
        let kept = tables.prune(simd, positions);
        for position in &positions[..kept] {
            let candidate = candidates[position.candidate as usize];
            let Some(most) = search.phase2_limit(self.depth).filter(|_| !search.is_over()) else {
                return false;
            };
            let Node { step, root, .. } = layer.nodes[usize::from(candidate.node)];
            let last = candidate.ending.steps().next_back().unwrap_or(step);
            let Root { view, premove, allowed, .. } = roots[usize::from(root)];
            let mut phase2 = Phase2 {
                moves,
                tables,
                allowed,
                last,
                then: candidate.then,
                waiting,
                nodes: self.nodes,
            };
            if let Some((second, cost)) = phase2.shortest(simd, position, most) {
                let mut steps: Vec<_> = candidate.ending.steps().rev().collect();
                layers[1..=made].iter().rev().fold(usize::from(candidate.node), |index, layer| {
                    steps.push(layer.nodes[index].step);
                    layer.nodes[index].parent.into()
                });
                steps.reverse();
                steps.extend(second.into_iter().chain(candidate.then));
                steps.extend(self.unit.premoves[usize::from(premove)].steps().iter().skip(1));
                steps.extend(self.extension.steps());
                if !search.record(view, steps, self.depth, cost) {
                    return false;
                }
            }
        }
        true
    }
}
