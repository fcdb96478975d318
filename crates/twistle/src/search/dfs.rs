//! Depth-first search below some states, a batch of nodes at a time.
//!
//! Most children are only hashed, never stored. A child's table word is prefetched as soon as its
//! hash is known, and read after a batch of others, so the waits for memory overlap each other and
//! the hashing. Nodes are met in the order of their paths.

use super::symmetry::{ClassHash, ClassHasher, PADDED};
use super::{Automaton, AutomatonState, Edge, Shuffles};
use crate::runtime::{Effort, Stopped};
use crate::simd::{Block, Kernel, Simd, prefetch};

/// The children whose table words are prefetched together.
const PREFETCH_BATCH: usize = 256;

/// A child: a node of the layer above, and a step from it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Link {
    pub parent: u32,
    pub edge: Edge,
}

/// A batch of nodes with the same number of steps left, and their children that passed.
#[derive(Default)]
struct Layer {
    states: Vec<Block>,
    origins: Vec<Link>,
    children: Vec<Link>,
    /// How many of the children have been made into nodes.
    taken: usize,
}

/// One thread's working memory.
#[derive(Default)]
pub(crate) struct Stack {
    /// By the number of steps left.
    layers: Vec<Layer>,
    pub effort: Effort,
}

/// Where the words of a table lie that is indexed by hashes. It borrows none of them.
#[derive(Clone, Copy, Default)]
pub(crate) struct Addresses<'a> {
    /// The empty slice at the table's start.
    pub start: &'a [u64],
    pub words: usize,
}

impl Addresses<'_> {
    #[inline(always)]
    pub fn index(self, hash: u64) -> usize {
        ((u128::from(hash) * self.words as u128) >> 64) as usize
    }

    #[inline(always)]
    pub fn prefetch(self, hash: u64) {
        prefetch(self.start, self.index(hash));
    }
}

/// What a search is for. Implementations must be `#[inline(always)]`.
pub(crate) trait Visitor {
    /// Returns whether children with so many steps left are to be pruned.
    fn prunes(&self, left: usize) -> bool;

    /// Returns the table in which children with so many steps left are looked up.
    fn words(&self, left: usize) -> Addresses<'_>;

    /// Returns whether [`Visitor::may_end_with`] is to be asked.
    fn thins_leaves(&self) -> bool {
        false
    }

    /// Returns whether a path may end with these steps.
    fn may_end_with(&self, _: [u16; 2]) -> bool {
        true
    }

    /// Moves the children that are worth going on with to the front, and returns their number.
    fn prune(&mut self, left: usize, hashes: &[u64], children: &mut [Link]) -> usize;

    /// May drop some children with so many steps `left`, where [`Visitor::prunes`] says no.
    fn thin(&mut self, _left: usize, _children: &mut Vec<Link>) {}

    /// Hears of the nodes that now have so many steps `left`. A [`Link`] names its parent among them.
    fn on_nodes(&mut self, _left: usize, _origins: &[Link]) {}

    /// Takes the path of a node with no steps left, and returns whether to go on.
    fn on_leaf(&mut self, path: Vec<u16>) -> bool;

    fn is_stopped(&self) -> bool;
}

/// The search `depth` steps down from at most [`batch`] seeds.
pub(crate) struct Dfs<'a, V> {
    pub stack: &'a mut Stack,
    pub shuffles: &'a Shuffles,
    /// The hash of symmetry classes, and the fewest steps left at which children are known by it.
    pub classes: Option<(&'a ClassHash, usize)>,
    pub automaton: &'a Automaton,
    pub seeds: &'a [Block],
    pub automaton_states: &'a [AutomatonState],
    pub depth: usize,
    pub visitor: &'a mut V,
}

/// Returns the nodes in a batch: enough for several prefetch batches, and few enough to stay in the cache.
pub(crate) fn batch(shuffles: &Shuffles, automaton: &Automaton) -> usize {
    (1024 / automaton.after(0).len().max(4)).min(1024 / shuffles.width).max(1)
}

impl<V: Visitor> Kernel for Dfs<'_, V> {
    type Output = Result<(), Stopped>;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Self::Output {
        let Self { stack: Stack { layers, effort }, shuffles, automaton, depth, visitor, .. } =
            self;
        layers.resize_with(layers.len().max(depth + 1), Layer::default);
        self.seeds.clone_into(&mut layers[depth].states);
        let origin = |&state| Link { parent: 0, edge: Edge { step: 0, state } };
        layers[depth].origins = self.automaton_states.iter().map(origin).collect();
        let classes = self.classes.map(|(tables, least)| (tables.hasher(), least));
        let (batch, mut left) = (batch(shuffles, automaton), depth);
        loop {
            for _ in 0..64 {
                let layer = &mut layers[left];
                layer.children.clear();
                layer.taken = 0;
                if left > 0 {
                    layer.list_children(automaton);
                    if left == 1 && depth > 1 && visitor.thins_leaves() {
                        layer.thin_leaves(visitor);
                    }
                    effort.nodes += layer.children.len() as u64;
                    if visitor.prunes(left - 1) {
                        effort.reads += layer.children.len() as u64;
                        let classes = classes.as_ref().filter(|(_, least)| left > *least);
                        let classes = classes.map(|(hasher, _)| hasher);
                        layer.prune_children(simd, shuffles, classes, visitor, left - 1);
                    } else {
                        visitor.thin(left - 1, &mut layer.children);
                    }
                } else if !(0..layer.origins.len())
                    .all(|at| visitor.on_leaf(path(&layers[..depth], at)))
                {
                    return Ok(());
                }
                while layers[left].taken == layers[left].children.len() {
                    if left == depth {
                        return Ok(());
                    }
                    left += 1;
                }
                let (below, above) = layers.split_at_mut(left);
                left -= 1;
                above[0].descend(simd, shuffles, batch, &mut below[left]);
                visitor.on_nodes(left, &below[left].origins);
            }
            if visitor.is_stopped() {
                return Err(Stopped);
            }
        }
    }
}

/// Follows the links from node `at` of the lowest layer back to its seed.
fn path(layers: &[Layer], mut at: usize) -> Vec<u16> {
    let mut path = Vec::new();
    for layer in layers {
        path.push(layer.origins[at].edge.step);
        at = layer.origins[at].parent as usize;
    }
    path.reverse();
    path
}

impl Layer {
    #[inline(always)]
    fn state(&self, link: Link, width: usize) -> &[Block] {
        &self.states[link.parent as usize * width..][..width]
    }

    #[inline(always)]
    fn list_children(&mut self, automaton: &Automaton) {
        for (origin, parent) in self.origins.iter().zip(0..) {
            let edges = automaton.after(origin.edge.state);
            self.children.extend(edges.iter().map(|&edge| Link { parent, edge }));
        }
    }

    /// Drops the children that would end a path with two steps that the visitor has no use for.
    #[inline(always)]
    fn thin_leaves(&mut self, visitor: &impl Visitor) {
        let (children, mut kept) = (&mut self.children[..], 0);
        for at in 0..children.len() {
            let link = children[at];
            let before = self.origins[link.parent as usize].edge.step;
            children[kept] = link;
            kept += usize::from(visitor.may_end_with([before, link.edge.step]));
        }
        self.children.truncate(kept);
    }

    #[inline(always)]
    fn prune_children<S: Simd>(
        &mut self,
        simd: S,
        shuffles: &Shuffles,
        classes: Option<&ClassHasher>,
        visitor: &mut impl Visitor,
        left: usize,
    ) {
        let (mut hashes, mut kept) = ([0; PREFETCH_BATCH], 0);
        if classes.is_some() {
            self.states.extend([Block::default(); PADDED]);
        }
        for first in (0..self.children.len()).step_by(PREFETCH_BATCH) {
            let range = first..self.children.len().min(first + PREFETCH_BATCH);
            let (links, words) = (&self.children[range.clone()], visitor.words(left));
            if let Some(classes) = classes {
                classes.of_children((&self.states, shuffles.width), links, &mut hashes, words);
            } else {
                for (&link, hash) in links.iter().zip(&mut hashes) {
                    *hash =
                        shuffles.hash_after(simd, self.state(link, shuffles.width), link.edge.step);
                    words.prefetch(*hash);
                }
            }
            let passed = visitor.prune(left, &hashes[..range.len()], &mut self.children[range]);
            self.children.copy_within(first..first + passed, kept);
            kept += passed;
        }
        self.children.truncate(kept);
    }

    /// Makes the next batch of waiting children into the nodes of the layer below.
    #[inline(always)]
    fn descend<S: Simd>(&mut self, simd: S, shuffles: &Shuffles, batch: usize, below: &mut Self) {
        let links = &self.children[self.taken..self.children.len().min(self.taken + batch)];
        links.clone_into(&mut below.origins);
        below.states.clear();
        for &link in links {
            shuffles.push(
                simd,
                self.state(link, shuffles.width),
                link.edge.step,
                &mut below.states,
            );
        }
        self.taken += links.len();
    }
}
