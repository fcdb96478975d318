//! Maps 64 seeds at a time into a row, and finds their columns and scores.
//!
//! The seeds are transposed: a vector holds one place of each. So a sequence moves no bytes, since
//! it only says which vector to read, and a seed costs a few instructions in all.

use std::array::from_fn;

use super::seeds::RowMap;
use super::{Key, Level};
use crate::cube3::{CORNERS, Coset, Cosets, EDGES, LANE};
use crate::simd::{Block, Simd, Wide, prefetch};

const PLACES: usize = CORNERS + EDGES;

/// A byte for each of [`Planes::COSETS`].
type Plane = [Block; 2];

/// For each place, its label in each of some cosets.
#[derive(Clone, Default)]
#[repr(align(64))]
pub(super) struct Planes([Plane; PLACES]);

impl Planes {
    pub const COSETS: usize = 64;
}

/// [`Planes`] of one row in six bytes a coset, so that all the seeds stay in the cache: a corner in
/// each half of four bytes, and then the flips.
#[repr(align(64))]
pub(super) struct PackedPlanes([[u8; Planes::COSETS]; 6]);

impl PackedPlanes {
    pub fn of(cosets: &[Coset]) -> Self {
        let mut planes = [[0; Planes::COSETS]; 6];
        for (index, labels) in cosets.iter().map(Coset::labels).enumerate() {
            for corner in 0..CORNERS {
                planes[corner / 2][index] |= labels[corner] << (corner % 2 * 4);
            }
            for edge in 0..EDGES {
                planes[4 + edge / 8][index] |= (labels[LANE + edge] % 2) << (edge % 8);
            }
        }
        Self(planes)
    }

    /// Unpacks them, given a coset with the row's slices.
    #[inline(always)]
    pub fn unpack(&self, row: &Coset, Planes(planes): &mut Planes) {
        let slices = row.labels();
        for (place, plane) in planes.iter_mut().enumerate() {
            let (packed, shift, mask, slice) = match place.checked_sub(CORNERS) {
                None => (&self.0[place / 2], place % 2 * 4, 15, 0),
                Some(edge) => (&self.0[4 + edge / 8], edge % 8, 1, slices[LANE + edge]),
            };
            let labels: &mut [u8; Planes::COSETS] = bytemuck::cast_mut(plane);
            for (label, packed) in labels.iter_mut().zip(packed) {
                *label = packed >> shift & mask | slice;
            }
        }
    }

    #[inline(always)]
    pub fn prefetch(&self) {
        (0..self.0.len()).for_each(|plane| prefetch(&self.0, plane));
    }
}

/// Returns a lookup table that is the same in both lanes.
fn table(entry: impl Fn(u8) -> u8) -> Block {
    let lane: [u8; LANE] = from_fn(|at| entry(at as u8));
    Block(bytemuck::cast([lane; 2]))
}

/// In a row, an edge is told by its flip. A corner's code is `6 * tetrad + 2 * twist`, which leaves
/// room to add a flip.
fn corner_label(code: u8) -> u8 {
    code / 6 % 2 * 8 + code / 2 % 3
}

/// For each symmetry, for corners and for edges, and for each twist gained: the code of each label.
pub(super) struct Codes(Vec<[[Block; 4]; 2]>);

impl Codes {
    pub fn new() -> Self {
        let of_symmetry = |symmetry| {
            let labels = Cosets::get().out_of_row(symmetry).labels.0;
            let corner = |label: u8, twist: u8| label / 8 * 6 + (label % 8 + twist) % 3 * 2;
            [
                from_fn(|twist| table(|at| corner(labels[usize::from(at)], twist as u8))),
                from_fn(|flip| table(|at| (labels[LANE + usize::from(at)] + flip as u8) % 2)),
            ]
        };
        Self((0..48).map(of_symmetry).collect())
    }

    #[inline(always)]
    pub fn sources(&self, row_map: &RowMap) -> Sources<'_> {
        let codes = &self.0[row_map.class.symmetry()];
        Sources(from_fn(|place| {
            let gap = if place < CORNERS { 0 } else { LANE - CORNERS };
            let (source, twist) = row_map.placement.source(place + gap);
            ((source - gap).min(PLACES - 1), &codes[usize::from(gap > 0)][usize::from(twist % 4)])
        }))
    }
}

/// For each place of a row, the plane of the seeds that it comes from, and the codes of its labels.
pub(super) struct Sources<'a>([(usize, &'a Block); PLACES]);

/// What the codes of one row add to a column and to a score.
pub(super) struct RowTables {
    tetrads: [Block; 4],
    tetrad_ranks: [Block; 2],
    twists: [Block; CORNERS],
    /// For each edge, the two corners beside it, with the points for the sum of their codes.
    pairs: [[(usize, Block); 2]; EDGES],
}

impl RowTables {
    pub fn new(row: usize) -> Self {
        let Cosets { scorer, rows, .. } = Cosets::get();
        let pairs = |at: usize| {
            let corners = scorer.corners_beside(at);
            corners.map(|corner| {
                let points = |sum: u8| {
                    let edge = (at, rows[row].labels()[at] + sum % 2);
                    let alone = if corner == corners[0] { scorer.of_edge(edge) } else { 0 };
                    alone + scorer.of_pair(edge, (corner, corner_label(sum)))
                };
                (corner, table(points))
            })
        };
        Self {
            tetrads: from_fn(|bit| table(|code| (corner_label(code) / 8) << bit)),
            tetrad_ranks: Cosets::tetrad_ranks()
                .map(|ranks| table(|half| ranks[usize::from(half)])),
            twists: Cosets::TWIST_DIGITS.map(|digit| table(|code| corner_label(code) % 8 * digit)),
            pairs: from_fn(|edge| pairs(LANE + edge)),
        }
    }

    /// Returns the parts of the columns, and the scores, of what `sources` make of `seeds`.
    #[inline(always)]
    pub fn digits<W: Wide>(&self, wide: W, seeds: &Planes, sources: &Sources) -> Digits {
        let mut digits = Digits::default();
        for part in (0..2).step_by(W::BLOCKS) {
            let zero = wide.load_blocks(&Plane::default());
            let (mut tetrads, mut twists, mut flips) = ([zero; 2], [zero; 2], [zero; 2]);
            let (mut corners, mut scores) = ([zero; CORNERS], zero);
            for (at, code) in corners.iter_mut().enumerate() {
                let (source, codes) = sources.0[at];
                *code = wide.look_up_in(codes, wide.load_blocks(&seeds.0[source][part..]));
                let (tetrad, twist) = (&mut tetrads[at / 4], &mut twists[at / 4]);
                *tetrad = wide.add_blocks(*tetrad, wide.look_up_in(&self.tetrads[at % 4], *code));
                *twist = wide.add_blocks(*twist, wide.look_up_in(&self.twists[at], *code));
            }
            // Two loops, so that each is unrolled and keeps its sum in a register.
            for (sum, edges) in flips.iter_mut().zip([0..8, 8..EDGES]) {
                for edge in edges.rev() {
                    let (source, codes) = sources.0[CORNERS + edge];
                    let flip = wide.look_up_in(codes, wide.load_blocks(&seeds.0[source][part..]));
                    *sum = wide.add_blocks(wide.add_blocks(*sum, *sum), flip);
                    for (corner, points) in &self.pairs[edge] {
                        let codes = wide.add_blocks(corners[corner % CORNERS], flip);
                        scores = wide.add_blocks(scores, wide.look_up_in(points, codes));
                    }
                }
            }
            let low = wide.look_up_in(&self.tetrad_ranks[0], tetrads[0]);
            let high = wide.look_up_in(&self.tetrad_ranks[1], tetrads[1]);
            wide.store_blocks(wide.add_blocks(low, high), &mut digits.tetrads[part..]);
            wide.store_blocks(scores, &mut digits.scores[part..]);
            for half in 0..2 {
                wide.store_blocks(twists[half], &mut digits.twists[half][part..]);
                wide.store_blocks(flips[half], &mut digits.flips[half][part..]);
            }
        }
        digits
    }
}

/// The parts of some cosets' columns, and their scores.
#[derive(Default)]
pub(super) struct Digits {
    tetrads: Plane,
    twists: [Plane; 2],
    flips: [Plane; 2],
    scores: Plane,
}

impl Digits {
    /// Returns the cosets' keys, and a bit for each whose weight is not zero.
    #[inline(always)]
    pub fn keys<S: Simd>(&self, simd: S, level: &Level) -> ([u32; Planes::COSETS], u64) {
        #[inline(always)]
        fn bytes(plane: &Plane) -> &[u8; Planes::COSETS] {
            bytemuck::cast_ref(plane)
        }
        let (mut keys, mut weights) = ([0; _], [0; Planes::COSETS]);
        for (weight, &score) in weights.iter_mut().zip(bytes(&self.scores)) {
            *weight = level.weighting.weight(score) as u8;
        }
        for (at, key) in keys.iter_mut().enumerate() {
            let flips = [bytes(&self.flips[0])[at], bytes(&self.flips[1])[at] % 8];
            let twists = [bytes(&self.twists[0])[at], bytes(&self.twists[1])[at]];
            let column = Cosets::column_of_parts(bytes(&self.tetrads)[at], twists, flips);
            *key = Key::new(column, level.salt).weighted(weights[at].into()).0;
        }
        let mut weighted = 0;
        for (part, &weights) in weights.as_chunks().0.iter().enumerate() {
            let carried = simd.add(simd.load(&Block(weights)), simd.load(&Block([0x7f; 32])));
            weighted |= u64::from(simd.bits::<0>(carried)) << (32 * part);
        }
        (keys, weighted)
    }
}
