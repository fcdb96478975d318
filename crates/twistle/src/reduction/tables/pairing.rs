//! The distances of the 12!/2 ways in which the wings of one half pair with those of the other.
//!
//! The table is reduced by 8 symmetries, through the partners of the four edges between R and L, as
//! in Chen Shuang's TPR solver.

use std::array::from_fn;

use super::{Distances, Source, Spec};
use crate::math::permutation::{inverse, is_odd};
use crate::math::{ones, ranking};
use crate::pruning::IndexedGraph;
use crate::reduction::moves::Moves;
use crate::reduction::orbit::{GEOMETRY, Orbit, Turn, permuted};
use crate::runtime::Job;
use crate::simd::{Backend, Block, Kernel, Portable, Simd};
use crate::storage::Failure;

const EDGES: usize = 12;
/// The edges whose partners give the class.
const LEADING: usize = 4;
/// The orders of the other eight that have one parity.
const ORDERS: usize = 20_160;
/// Finding the states beyond 10 moves takes three times as long, and tells little.
/// WebAssembly has no cache, and builds the table at every start, so it saves the last level too.
const FARTHEST: u8 = if cfg!(target_family = "wasm") { 9 } else { 10 };

/// For each edge, the one where the partner of its first wing is.
#[derive(Clone, Copy, Default)]
pub(crate) struct Pairing([u8; EDGES]);

/// A move or a symmetry: where each first wing comes from, and where each second one goes.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Action([Block; 2]);

pub(crate) struct PairingTable {
    pub distances: Distances,
    index: Index,
    moves: Vec<Action>,
}

struct Index {
    /// Each also puts the leading edges last.
    symmetries: Vec<Action>,
    /// For the partners of the leading edges, their class times 8 plus the symmetry to it.
    classes: Vec<u16>,
    /// For each class, each edge's rank among those that are no leading edge's partner.
    ranks: Vec<Block>,
    /// For each class, the partners of the leading edges.
    leading: Vec<[u8; LEADING]>,
}

fn block(edges: &[u8]) -> Block {
    Block(from_fn(|at| edges.get(at).copied().unwrap_or(0x80)))
}

fn leading_key(partners: [u8; LEADING]) -> usize {
    partners.iter().fold(0, |key, &edge| EDGES * key + usize::from(edge))
}

impl Pairing {
    /// The halves must each have one wing of each edge.
    pub fn of(wings: &Orbit) -> Self {
        let edge_at = |place: u8| GEOMETRY.edges[usize::from(wings[usize::from(place)])];
        let [first, second] = GEOMETRY.halves.map(|half| half.map(edge_at));
        let places = inverse(&second);
        Self(first.map(|edge| places[usize::from(edge)]))
    }

    #[inline(always)]
    pub fn words(&self) -> [u32; 3] {
        bytemuck::cast(self.0)
    }

    #[inline(always)]
    fn load<S: Simd>(&self, simd: S) -> S::Vector {
        let mut bytes = [0; 32];
        bytes[..EDGES].copy_from_slice(&self.0);
        simd.load(&Block(bytes))
    }
}

impl Action {
    fn new(first_sources: &[u8], second_sources: &[u8]) -> Self {
        Self([block(first_sources), block(&inverse(second_sources))])
    }

    fn of_turn(turn: &Turn) -> Self {
        let source =
            |place: u8| GEOMETRY.edges[usize::from(turn.sources((0, 1))[usize::from(place)])];
        let [first, second] = GEOMETRY.halves.map(|half| half.map(source));
        Self::new(&first, &second)
    }

    #[inline(always)]
    fn apply<S: Simd>(&self, simd: S, pairing: S::Vector) -> S::Vector {
        simd.lookup(simd.load(&self.0[1]), simd.lookup(pairing, simd.load(&self.0[0])))
    }

    fn after(&self, pairing: &Block) -> Block {
        let moved = Portable.store(self.apply(Portable, Portable.load(pairing)));
        block(&moved.0[..EDGES])
    }
}

/// Returns the rotations and reflections that keep the moves, as permutations of the edges.
fn symmetries(moves: &Moves) -> Vec<Action> {
    let geometry = &*GEOMETRY;
    let rotations = geometry.rotations.into_iter();
    let all =
        rotations.clone().chain(rotations.map(|rotation| permuted(&geometry.opposites, &rotation)));
    let on_edges = all.map(|places| {
        let sources =
            geometry.halves[0].map(|it| geometry.edges[usize::from(places[usize::from(it)])]);
        Action::new(&sources, &sources)
    });
    let actions: Vec<_> = moves.turns.iter().map(Action::of_turn).collect();
    let keeps = |symmetry: &Action| {
        actions
            .iter()
            .all(|action| actions.contains(&Action(action.0.map(|it| symmetry.after(&it)))))
    };
    on_edges.filter(keeps).collect()
}

impl Index {
    fn new(moves: &Moves) -> Self {
        let mut symmetries = symmetries(moves);
        let (mut classes, mut ranks, mut leading) =
            (vec![0; EDGES.pow(LEADING as u32)], Vec::new(), Vec::new());
        for key in 0..classes.len() {
            let partners: [u8; LEADING] =
                from_fn(|at| (key / EDGES.pow(3 - at as u32) % EDGES) as u8);
            if (1..LEADING).any(|at| partners[..at].contains(&partners[at])) {
                continue;
            }
            let image = |it: &Action| leading_key(from_fn(|at| it.after(&block(&partners)).0[at]));
            let (least, symmetry) = symmetries.iter().map(image).zip(0..).min().expect("one");
            if least == key {
                classes[key] = 8 * leading.len() as u16;
                let rank = |edge| (0..edge).filter(|it| !partners.contains(it)).count() as u8;
                ranks.push(block(&Vec::from_iter((0..EDGES as u8).map(rank))));
                leading.push(partners);
            }
            classes[key] = classes[least] & !7 | symmetry;
        }
        symmetries.iter_mut().for_each(|it| it.0[0].0[..EDGES].rotate_left(LEADING));
        Self { symmetries, classes, ranks, leading }
    }

    #[inline(always)]
    fn of<S: Simd>(&self, simd: S, pairing: S::Vector) -> u32 {
        let both = self.classes[leading_key((simd.first_word(pairing) as u32).to_le_bytes())];
        self.in_class(simd, pairing, usize::from(both / 8), usize::from(both % 8))
    }

    #[inline(always)]
    fn in_class<S: Simd>(&self, simd: S, pairing: S::Vector, class: usize, symmetry: usize) -> u32 {
        let image = self.symmetries[symmetry].apply(simd, pairing);
        let order = simd.first_word(simd.lookup(simd.load(&self.ranks[class]), image));
        (class * ORDERS) as u32 + u32::from(ranking::permutation(order.to_le_bytes()) / 2)
    }
}

/// Finds the neighbors of some entries.
struct Neighbors<'a> {
    index: &'a Index,
    moves: &'a [Action],
    /// The orders of eight edges, by rank.
    orders: &'a [[u8; 8]],
    /// For each class, the edges that are no leading edge's partner, whether it is odd with those
    /// in order, and the other symmetries that keep it.
    classes: &'a [(Vec<u8>, bool, Vec<usize>)],
    states: &'a [u32],
    next: &'a mut Vec<u32>,
}

impl Kernel for Neighbors<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { index, classes, next, .. } = self;
        for &state in self.states {
            let (class, rank) = (state as usize / ORDERS, 2 * (state as usize % ORDERS));
            let (others, is_class_odd, _) = &classes[class];
            let order = self.orders[rank + usize::from(is_odd(self.orders[rank]) != *is_class_odd)];
            let mut pairing = block(&index.leading[class]);
            pairing.0[LEADING..EDGES].copy_from_slice(&order.map(|it| others[usize::from(it)]));
            for action in self.moves {
                let moved = action.apply(simd, simd.load(&pairing));
                let entry = index.of(simd, moved);
                next.push(entry);
                // A class that a symmetry keeps has several entries for one state.
                let class = entry as usize / ORDERS;
                if !classes[class].2.is_empty() {
                    let key = leading_key((simd.first_word(moved) as u32).to_le_bytes());
                    let mut first = index.symmetries[usize::from(index.classes[key] % 8)];
                    first.0[0].0[..EDGES].rotate_right(LEADING);
                    let image = first.apply(simd, moved);
                    for &symmetry in &classes[class].2 {
                        next.push(index.in_class(simd, image, class, symmetry));
                    }
                }
            }
        }
    }
}

impl PairingTable {
    /// The table is for `all_moves`, which a symmetry must keep. The search has `moves`.
    pub fn fetch(all_moves: &Moves, moves: &Moves, source: Source) -> Result<Self, Failure> {
        let (index, moves) =
            (Index::new(all_moves), Vec::from_iter(moves.turns.iter().map(Action::of_turn)));
        let states = index.leading.len() * ORDERS;
        let fill = &|entries: &mut [u8], job: &Job| {
            let (orders, symmetries) = (&ranking::permutations::<8>(), symmetries(all_moves));
            let class = |leading: &[u8; LEADING]| {
                let others: Vec<_> = (0..EDGES as u8).filter(|it| !leading.contains(it)).collect();
                let keeps =
                    |&it: &usize| symmetries[it].after(&block(leading)).0[..LEADING] == *leading;
                let is_odd = is_odd(leading.iter().chain(&others));
                (others, is_odd, (1..symmetries.len()).filter(keeps).collect())
            };
            let (index, moves, classes) =
                (&index, &moves[..], &Vec::from_iter(index.leading.iter().map(class)));
            let neighbors = |states: &[u32], next: &mut Vec<u32>| {
                Backend::chosen().run(Neighbors { index, moves, orders, classes, states, next });
            };
            let solved =
                index.of(Portable, Portable.load(&block(&from_fn::<_, EDGES, _>(|it| it as u8))));
            IndexedGraph { states, neighbors }.search(&[solved], FARTHEST, entries, job)
        };
        let spec = Spec { name: "pairing", entries: states, fill };
        Ok(Self { distances: Distances::fetch(spec, true, source)?, index, moves })
    }

    #[inline(always)]
    pub fn after<S: Simd>(&self, simd: S, pairing: &Pairing, step: usize) -> Pairing {
        let Block(bytes) = simd.store(self.moves[step].apply(simd, pairing.load(simd)));
        Pairing(*bytes.first_chunk().expect("a block is longer"))
    }

    #[inline(always)]
    pub fn index<S: Simd>(&self, simd: S, pairing: &Pairing) -> u32 {
        self.index.of(simd, pairing.load(simd))
    }

    /// Sets the entry after each of some steps, and starts to fetch it.
    #[inline(always)]
    pub fn locate_children<S: Simd>(
        &self,
        simd: S,
        pairing: &Pairing,
        steps: u64,
        entries: &mut [u32],
    ) {
        let pairing = pairing.load(simd);
        for step in ones(steps) {
            entries[step] = self
                .distances
                .prefetched(self.index.of(simd, self.moves[step].apply(simd, pairing)));
        }
    }
}
