//! The inner loop: depth-first search below some roots, a batch of nodes at a time.
//!
//! A search that waits for each read is many times slower, so the children of a batch pass through
//! the table in stages. Each stage first asks for all its words, then looks at them.
//!
//! The first stage probes the children's inverses. The inverse of `x R` is `R' x⁻¹`, and a leading
//! half turn does not change a coset. So `x R` and `x R'` share one read, and all the half turns
//! share the parent's own. The second stage probes the children that are left.

use super::canonical::{AutomatonState, Prefix, Transition};
use super::links::{BATCH, Link, Queue, Turns};
use super::ranking::RootScore;
use super::table::{Level, Probes, PruningTable, Question};
use crate::cube3::{Coset, Cosets, Cube3, FaceTurn, Pairs, Placement};
use crate::runtime::Effort;
use crate::simd::{Backend, Kernel, Simd};

/// The most roots that one search starts from.
pub(super) const ROOTS: usize = 256;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Node {
    coset: Coset,
    inverse: Cube3,
}

#[derive(Clone, Copy, Default)]
struct Origin {
    link: Link,
    state: AutomatonState,
    root: u8,
}

/// A batch of nodes with the same number of moves left, and their children that passed.
struct Layer {
    nodes: [Node; BATCH],
    origins: [Origin; BATCH],
    len: usize,
    children: Queue,
    /// The children not yet made into nodes.
    waiting: std::ops::Range<usize>,
}

/// One thread's working memory.
#[derive(Default)]
pub(super) struct Stack {
    /// By the number of moves left.
    layers: Vec<Box<Layer>>,
    scratch: Option<Box<Scratch>>,
}

/// The probes in flight.
struct Scratch {
    probes: Probes,
    links: Queue,
}

/// The search for a solution of `length` moves that starts with one of at most [`ROOTS`] `roots`.
pub(super) struct Dfs<'a> {
    pub stack: &'a mut Stack,
    pub table: &'a PruningTable,
    /// The cube and its inverse.
    pub cube: &'a [Cube3; 2],
    pub roots: &'a [Prefix],
    pub length: usize,
    /// For each root, how promising its tree looked.
    pub root_scores: &'a mut [RootScore; ROOTS],
    pub effort: &'a mut Effort,
    /// Takes a solution, and returns whether to go on.
    pub on_solution: &'a mut dyn FnMut(Vec<FaceTurn>) -> bool,
    pub is_stopped: &'a dyn Fn() -> bool,
}

#[derive(PartialEq)]
pub(super) enum Ending {
    Satisfied,
    Exhausted,
    Stopped,
}

impl Kernel for Dfs<'_> {
    type Output = Ending;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> Ending {
        let Self { stack: Stack { layers, scratch }, table, roots, effort, root_scores, .. } = self;
        let expander = Expander {
            simd,
            table,
            cosets: Cosets::get(),
            turns: Turns::of(table.parameters.metric),
        };
        let top = self.length - roots[0].len();
        while layers.len() <= top {
            layers.push(Layer::new());
        }
        let scratch = scratch.get_or_insert_with(Scratch::new);
        expander.start_at(&mut layers[top], self.cube, roots);
        effort.nodes += roots.len() as u64;
        let mut left = top;
        for batch in 1_u32.. {
            let layer = &mut *layers[left];
            layer.waiting = 0..0;
            if left > 0 {
                layer.waiting.end = expander.expand(layer, scratch, left - 1, effort);
            } else if !layers[0]
                .solved()
                .all(|at| (self.on_solution)(path(&layers[..=top], at, roots)))
            {
                return Ending::Satisfied;
            }
            if batch.is_multiple_of(64) && (self.is_stopped)() {
                return Ending::Stopped;
            }
            while layers[left].waiting.is_empty() {
                if left == top {
                    return Ending::Exhausted;
                }
                left += 1;
            }
            let (below, above) = layers.split_at_mut(left);
            left -= 1;
            let layer = &mut *below[left];
            expander.descend(&mut above[0], layer);
            layer.score_roots(root_scores, table.levels.len().checked_sub(left));
            if left + 1 == top && left >= table.levels.len() {
                layer.count_pairs(root_scores);
            }
            effort.nodes += layer.len as u64;
            expander.cross_check(layer, scratch, left, effort);
        }
        Ending::Stopped
    }
}

/// Follows the links from node `index` of the last layer back to its root.
fn path(layers: &[Box<Layer>], mut index: usize, roots: &[Prefix]) -> Vec<FaceTurn> {
    let mut turns = Vec::new();
    for layer in &layers[..layers.len() - 1] {
        let link = layer.origins[index].link;
        turns.push(Transition(link.number() as u8).turn());
        index = link.parent();
    }
    roots[index].turns().chain(turns.into_iter().rev()).collect()
}

impl Layer {
    fn new() -> Box<Self> {
        let (nodes, origins) = ([Node::default(); BATCH], [Origin::default(); BATCH]);
        Box::new(Self { nodes, origins, len: 0, children: Link::QUEUE, waiting: 0..0 })
    }

    /// Counts the nodes for their roots, if this is one of the layers of a [`RootScore`].
    #[inline(always)]
    fn score_roots(&self, root_scores: &mut [RootScore; ROOTS], layer: Option<usize>) {
        let Some(layer) = layer.filter(|&layer| layer < RootScore::LAYERS) else { return };
        for origin in &self.origins[..self.len] {
            root_scores[usize::from(origin.root)].add_node(layer);
        }
    }

    #[inline(always)]
    fn count_pairs(&self, root_scores: &mut [RootScore; ROOTS]) {
        let pairs = Pairs::get();
        for (node, origin) in self.nodes.iter().zip(&self.origins[..self.len]) {
            root_scores[usize::from(origin.root)].add_child(pairs.count(&node.inverse));
        }
    }

    fn solved(&self) -> impl Iterator<Item = usize> {
        (0..self.len).filter(|&at| self.nodes[at].inverse == Cube3::SOLVED)
    }
}

impl Scratch {
    fn new() -> Box<Self> {
        Box::new(Self { probes: Probes::new(Backend::chosen()), links: Link::QUEUE })
    }
}

#[derive(Clone, Copy)]
struct Expander<'a, S> {
    simd: S,
    table: &'a PruningTable,
    cosets: &'a Cosets,
    turns: &'a Turns,
}

impl<'a, S: Simd> Expander<'a, S> {
    #[inline(always)]
    fn question(self, level: &'a Level) -> Question<'a> {
        Question { table: self.table, level, asks_slack: false }
    }

    #[inline(always)]
    fn child(self, parent: &Node, turn: usize) -> Node {
        let coset = parent.coset.then(self.simd, &self.turns.placements[turn]);
        let inverse = self.turns.inverses[turn].then(self.simd, &parent.inverse);
        Node { coset: self.cosets.reduced(self.simd, &coset), inverse }
    }

    #[inline(always)]
    fn start_at(self, layer: &mut Layer, [cube, inverse]: &[Cube3; 2], roots: &[Prefix]) {
        let start = Node { coset: self.cosets.of(self.simd, cube), inverse: *inverse };
        for (index, root) in roots.iter().enumerate() {
            let mut node = start;
            for turn in root.turns() {
                node = self.child(&node, turn.0.into());
            }
            layer.nodes[index] = node;
            layer.origins[index] =
                Origin { link: Link::ROOT, state: root.state(), root: index as u8 };
        }
        layer.len = roots.len();
    }

    /// Makes the next batch of waiting children into the nodes of the layer below.
    #[inline(always)]
    fn descend(self, above: &mut Layer, below: &mut Layer) {
        below.len = above.waiting.len().min(BATCH);
        let links = &above.children[above.waiting.start..][..below.len];
        above.waiting.start += below.len;
        for ((&link, node), origin) in links.iter().zip(&mut below.nodes).zip(&mut below.origins) {
            *node = self.child(&above.nodes[link.parent()], link.number());
            let root = above.origins[link.parent()].root;
            *origin = Origin { link, state: self.turns.states[link.number()], root };
        }
    }

    /// Lists the children that may be within `left` moves of solved, and returns their number.
    #[inline(always)]
    fn expand(
        self,
        layer: &mut Layer,
        scratch: &mut Scratch,
        left: usize,
        effort: &mut Effort,
    ) -> usize {
        let mut probes = 0;
        for (index, origin) in layer.origins[..layer.len].iter().enumerate() {
            let lists = &self.turns.probes[usize::from(origin.state.0 & 15)];
            let list = &lists[usize::from(origin.link.has_slack())];
            probes = list.append(&mut scratch.links, probes, index, false);
        }
        let Some(level) = self.table.levels.get(left) else {
            return self.all_children(layer, scratch, probes, left, effort);
        };
        let children = self.prune_by_inverse(layer, scratch, probes, level);
        let kept = self.prune(layer, &mut scratch.probes, children, level);
        effort.reads += (probes + children) as u64;
        // Those that are kept are counted when they become nodes.
        effort.nodes += (probes + children - kept) as u64;
        kept
    }

    /// Lists the children of all the probes, since the table knows no distance as great as `left`.
    /// If it knows one less, a probe tells the slack of several children, and spares most a read.
    #[inline(always)]
    fn all_children(
        self,
        layer: &mut Layer,
        scratch: &mut Scratch,
        probes: usize,
        left: usize,
        effort: &mut Effort,
    ) -> usize {
        let mut children = 0;
        for links in scratch.links[..probes].chunks(Probes::LEN) {
            let mut slacks = [true; Probes::LEN];
            if let Some(level) = self.table.levels.get(left - 1) {
                self.probe_inverses(layer, links, &mut scratch.probes, self.question(level));
                slacks.fill(false);
                scratch.probes.for_each_passed(|at, _| slacks[at] = true);
                effort.reads += links.len() as u64;
            }
            for (probe, slack) in links.iter().zip(slacks) {
                let list = &self.turns.children[probe.number()];
                children = list.append(&mut layer.children, children, probe.parent(), slack);
            }
        }
        children
    }

    #[inline(always)]
    fn probe_inverses(
        self,
        layer: &Layer,
        links: &[Link],
        probes: &mut Probes,
        question: Question,
    ) {
        probes.look_up(
            question,
            links,
            #[inline(always)]
            |probe| {
                let inverse = Placement::of(self.simd, &layer.nodes[probe.parent()].inverse);
                self.turns.premoves[probe.number()].then(self.simd, &inverse)
            },
        );
    }

    /// Drops nodes by probing them behind other turns: if `x` is within `n` moves of solved, then
    /// `g x` is within `n + |g|`.
    ///
    /// Many pretty patterns look nearly solved to the table, and stay so under half turns. Behind
    /// a quarter turn or two they look scrambled, and their trees shrink a hundredfold.
    #[inline(always)]
    fn cross_check(
        self,
        layer: &mut Layer,
        scratch: &mut Scratch,
        left: usize,
        effort: &mut Effort,
    ) {
        /// Another round follows while at least one node in so many is dropped.
        const WORTHWHILE: usize = 30;
        let extra = usize::from(self.table.parameters.depth).saturating_sub(left).min(2);
        let Some(level) = self.table.levels.get(left + extra) else { return };
        for premove in &self.turns.extra_lookups[extra] {
            let before = layer.len;
            scratch.probes.look_up(
                self.question(level),
                &layer.nodes[..before],
                #[inline(always)]
                |node| premove.then(self.simd, &Placement::of(self.simd, &node.inverse)),
            );
            let mut kept = 0;
            scratch.probes.for_each_passed(|at, _| {
                (layer.nodes[kept], layer.origins[kept]) = (layer.nodes[at], layer.origins[at]);
                kept += 1;
            });
            layer.len = kept;
            effort.reads += before as u64;
            if kept == 0 || WORTHWHILE * (before - kept) < before {
                break;
            }
        }
    }

    /// Makes the probes in `scratch`, and lists the children whose inverses pass.
    #[inline(always)]
    fn prune_by_inverse(
        self,
        layer: &mut Layer,
        scratch: &mut Scratch,
        probes: usize,
        level: &Level,
    ) -> usize {
        let mut children = 0;
        for links in scratch.links[..probes].chunks(Probes::LEN) {
            let question = Question { asks_slack: true, ..self.question(level) };
            self.probe_inverses(layer, links, &mut scratch.probes, question);
            scratch.probes.for_each_passed(
                #[inline(always)]
                |at, slack| {
                    let list = &self.turns.children[links[at].number()];
                    children =
                        list.append(&mut layer.children, children, links[at].parent(), slack);
                },
            );
        }
        children
    }

    /// Keeps the children that pass themselves.
    #[inline(always)]
    fn prune(
        self,
        layer: &mut Layer,
        probes: &mut Probes,
        children: usize,
        level: &Level,
    ) -> usize {
        let mut kept = 0;
        for start in (0..children).step_by(Probes::LEN) {
            let links = &layer.children[start..children.min(start + Probes::LEN)];
            probes.look_up(
                self.question(level),
                links,
                #[inline(always)]
                |child| {
                    layer.nodes[child.parent()]
                        .coset
                        .then(self.simd, &self.turns.placements[child.number()])
                },
            );
            probes.for_each_passed(|at, _| {
                layer.children[kept] = layer.children[start + at];
                kept += 1;
            });
        }
        kept
    }
}
