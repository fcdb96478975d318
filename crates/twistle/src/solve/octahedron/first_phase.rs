//! The first phase, as a tree for IDA*: to the states that the four faces of A can solve.
//!
//! There each face of A has its own edges in their order and its own centers, and each center of B
//! matches the corner beside it. A turn of A keeps all that, and one of B parts three such pairs.
//!
//! The pruning table does not see the pairs. A node is also dropped if it has too few of them to be
//! likely to lead to a goal, which is not admissible but finds far more paths in a given time.

use std::array::from_fn;
use std::cell::Cell;

use super::slots::{self, Colors, Part, SLOTS, STEPS, Slots};
use super::table::{self, Coordinate, Coordinates, FARTHEST};
use crate::math::permutation::is_odd;
use crate::search::{Child, Children, Tree};
use crate::simd::{Block, Simd, prefetch};

pub(super) struct FirstPhase<'a> {
    coordinates: &'a Coordinates,
    entries: &'a [u8],
    /// For each step, the sources of a node's two blocks.
    shuffles: [[Block; 2]; STEPS],
    /// For each number of moves left, the most pairs that may be parted.
    most_parted: [u8; DEPTH + 1],
}

/// No first phase is longer.
pub(super) const DEPTH: usize = 20;

#[derive(Clone, Copy)]
pub(super) struct Node {
    /// The edges' colors on A and on B; then the centers of B and the corners.
    blocks: [Block; 2],
    coordinate: Coordinate,
}

pub(super) fn block(lanes: [Slots; 2]) -> Block {
    Block(from_fn(|at| lanes[at / 16].get(at % 16).copied().unwrap_or(0)))
}

impl<'a> FirstPhase<'a> {
    pub fn new(coordinates: &'a Coordinates, entries: &'a [u8]) -> Self {
        let parts = [[Part::Edges; 2], [Part::CentersOfB, Part::Corners]];
        let shuffles =
            from_fn(|step| parts.map(|lanes| block(lanes.map(|it| slots::sources(it, step)))));
        Self {
            coordinates,
            entries,
            shuffles,
            most_parted: from_fn(|left| most_parted(left, FARTHEST.into(), 0.5)),
        }
    }

    /// Returns the node of a state, and a lower bound on its distance that is 0 only at a goal.
    pub fn start(&self, colors: &Colors) -> Option<(u16, Node)> {
        let coordinate = self.coordinates.of(colors.edges[0], colors.centers[0])?;
        let node = Node {
            blocks: [block(colors.edges), block([colors.centers[1], colors.corners])],
            coordinate,
        };
        let distance = table::distance(self.entries[self.coordinates.index(coordinate) as usize]);
        Some((
            distance
                .max(u8::from(
                    parted(&node.blocks[1]) > 0 || !has_edges_in_order(&node.blocks[0].0),
                ))
                .into(),
            node,
        ))
    }
}

/// So many moves from a goal, the number of matched pairs is nearly binomial, as is that of a random
/// node. Their likelihood ratio gives the bound. Beyond `farthest` moves it rises by one a move,
/// so that a search can start from any state.
///
/// The last move is of B, and a `share` of the others are.
pub(super) fn most_parted(left: usize, farthest: usize, share: f64) -> u8 {
    /// The least likelihood ratio. A greater one finds longer paths, and no more of them.
    const ODDS: f64 = 3.0;
    const BY_CHANCE: f64 = 0.25;
    let near = left.clamp(1, farthest);
    let untouched = 0.75 * (1.0 - 0.25 * share).powi(near as i32 - 1);
    let matched = (1.0 - BY_CHANCE) * untouched + BY_CHANCE;
    let (gain, loss) = ((matched / BY_CHANCE).ln(), -(1.0 - untouched).ln());
    let most = (SLOTS as f64 * gain - ODDS.ln()) / (gain + loss);
    (most as usize + left.saturating_sub(near)).min(3 * left) as u8
}

/// Counts the centers of B that do not match the corner beside them.
#[inline(always)]
pub(super) fn parted(pairs: &Block) -> u8 {
    const LOW_BITS: u128 = u128::from_le_bytes([1; 16]) >> (8 * (16 - SLOTS));
    let [centers, corners] = bytemuck::cast::<_, [u128; 2]>(pairs.0).map(u128::from_le);
    let differences = centers ^ corners;
    ((differences | differences >> 1) & LOW_BITS).count_ones() as u8
}

/// Returns the steps that may come next. Of two opposite faces, that of A turns first.
#[inline(always)]
pub(super) fn follows(last: Option<usize>) -> u64 {
    let barred = last.map_or(0, |step| (3 << (step & 14)) | (3 << (step & 6)));
    0xffff & !barred
}

/// Each face of A must have edges of one color.
#[cold]
fn has_edges_in_order(edges: &[u8; 32]) -> bool {
    let colors: [u8; 4] = from_fn(|face| edges[3 * face]);
    let is_in_order = |face: usize| {
        let slots = 3 * face..3 * face + 3;
        is_odd(slots.clone().map(|it| edges[16 + it]))
            == is_odd(slots.map(|it| colors[slots::faces(it).1]))
    };
    !is_odd(colors) && (0..4).all(is_in_order)
}

impl Tree for FirstPhase<'_> {
    type Node = Node;

    #[inline(always)]
    fn follows(&self, last: Option<usize>) -> u64 {
        follows(last)
    }

    #[inline(always)]
    fn steps(&self, _: &Node, left: u8) -> u64 {
        if left == 0 { 0xff00 } else { 0xffff }
    }

    #[inline(always)]
    fn prune<S: Simd>(&self, simd: S, parents: &[Node], left: u8, children: &mut Children) {
        const MOST_PARENTS: usize = 32;
        let most_parted = self.most_parted[usize::from(left)];
        let node =
            |Child { parent, step }| self.child(simd, &parents[usize::from(parent)], step.into());
        children.retain(
            #[inline(always)]
            |Child { parent, step }| {
                parted(&self.child(simd, &parents[usize::from(parent)], step.into()).blocks[1])
                    <= most_parted
            },
        );
        if left > FARTHEST {
            return;
        }
        let indexes = [const { [const { Cell::new(0_u32) }; STEPS] }; MOST_PARENTS];
        let index =
            |Child { parent, step }| &indexes[usize::from(parent)][usize::from(step) % STEPS];
        children.retain(
            #[inline(always)]
            |child| {
                let after = self
                    .coordinates
                    .after(parents[usize::from(child.parent)].coordinate, child.step.into());
                index(child).set(self.coordinates.index(after));
                prefetch(self.entries, index(child).get() as usize);
                true
            },
        );
        children.retain(
            #[inline(always)]
            |child| table::distance(self.entries[index(child).get() as usize]) <= left,
        );
        if left == 0 {
            children.retain(|child| has_edges_in_order(&node(child).blocks[0].0));
        }
    }

    #[inline(always)]
    fn child<S: Simd>(&self, simd: S, node: &Node, step: usize) -> Node {
        let [edges, pairs] = &self.shuffles[step % STEPS];
        let blocks = [
            simd.store(simd.lookup(simd.load(&node.blocks[0]), simd.load(edges))),
            simd.store(simd.lookup(simd.load(&node.blocks[1]), simd.load(pairs))),
        ];
        Node { blocks, coordinate: self.coordinates.after(node.coordinate, step) }
    }
}
