//! Maps 64 seeds at a time into a row, and finds their columns and scores.
//!
//! The seeds are transposed: a vector holds one place of each. So a sequence moves no bytes, since
//! it only says which vector to read, and a seed costs a few instructions in all.

use std::array::from_fn;
use std::sync::LazyLock;

use super::digits::{self, CornerTables, Digits, Plane, corner_code, corner_label, table};
use super::recoloring::Recolorings;
use super::seeds::RowMap;
use crate::cube3::{CORNERS, Coset, Cosets, EDGES, LANE, Scorer};
use crate::simd::{Block, Wide, prefetch};

const PLACES: usize = CORNERS + EDGES;

/// For each place, its label in each of some cosets.
#[derive(Clone, Default)]
#[repr(align(64))]
pub(super) struct Planes([Plane; PLACES]);

impl Planes {
    pub const COSETS: usize = digits::COSETS;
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
        let planes: &mut [[u8; Planes::COSETS]; PLACES] = bytemuck::cast_mut(planes);
        let (corners, edges) = planes.split_at_mut(CORNERS);
        for ([low, high], &packed) in corners.as_chunks_mut().0.iter_mut().zip(&self.0) {
            for at in 0..Planes::COSETS {
                (low[at], high[at]) = (packed[at] & 15, packed[at] >> 4);
            }
        }
        let slices = &row.0.0[LANE..];
        for ((edges, slices), mut flips) in
            edges.chunks_mut(8).zip(slices.chunks(8)).zip([self.0[4], self.0[5]])
        {
            for (labels, &slice) in edges.iter_mut().zip(slices) {
                for (label, flips) in labels.iter_mut().zip(&mut flips) {
                    (*label, *flips) = (*flips & 1 | slice, *flips >> 1);
                }
            }
        }
    }

    #[inline(always)]
    pub fn prefetch(&self) {
        (0..self.0.len()).for_each(|plane| prefetch(&self.0, plane));
    }
}

/// For each symmetry, for corners and for edges, and for each twist gained: the code of each label.
pub(super) struct Codes(Vec<[[Block; 4]; 2]>);

impl Codes {
    pub fn new() -> Self {
        let of_symmetry = |symmetry| {
            let labels = Cosets::get().out_of_row(symmetry).labels.0;
            [
                from_fn(|twist| table(|at| corner_code(labels[usize::from(at)] + twist as u8))),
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

/// For an edge, the two corners beside it, with the points for the sum of their codes.
type Pairs = [(usize, Block); 2];

/// What the [`RowTables`] are made of.
struct AllRowTables {
    /// For each choice of a recoloring.
    corners: [CornerTables; Recolorings::CHOICES],
    /// For each edge and each slice that it may be from.
    pairs: [[Pairs; 3]; EDGES],
}

impl AllRowTables {
    fn get() -> &'static Self {
        static TABLES: LazyLock<AllRowTables> = LazyLock::new(AllRowTables::new);
        &TABLES
    }

    fn new() -> Self {
        let scorer = &Cosets::get().scorer;
        let pairs = |at: usize, slice: u8| {
            let (axis, corners) = (scorer.axis(at), scorer.corners_beside(at));
            corners.map(|corner| {
                let points = |sum: u8| {
                    let edge = scorer.colors(at, 4 * slice + sum % 2);
                    let alone = if corner == corners[0] { Scorer::of_edge(axis, edge) } else { 0 };
                    alone + Scorer::of_pair(axis, edge, scorer.colors(corner, corner_label(sum)))
                };
                (corner, table(points))
            })
        };
        let pairs = from_fn(|edge| from_fn(|slice| pairs(LANE + edge, slice as u8)));
        let recolorings = Recolorings::new();
        let corners = from_fn(|choice| CornerTables::new(|code| recolorings.of_code(code, choice)));
        Self { corners, pairs }
    }
}

/// What the codes of one row add to a column and to a score.
pub(super) struct RowTables {
    corners: &'static CornerTables,
    pairs: [Pairs; EDGES],
}

impl RowTables {
    pub fn new(row: usize) -> Self {
        let (AllRowTables { corners, pairs }, labels) =
            (AllRowTables::get(), Cosets::get().rows[row].labels());
        Self {
            corners: &corners[Recolorings::choice_of(row)],
            pairs: from_fn(|edge| pairs[edge][usize::from(labels[LANE + edge] / 4)]),
        }
    }

    /// Returns the parts of the columns, and the scores, of what `sources` make of `seeds`.
    #[inline(always)]
    pub fn digits<W: Wide>(&self, wide: W, seeds: &Planes, sources: &Sources) -> Digits {
        let mut digits = Digits::default();
        for part in (0..2).step_by(W::BLOCKS) {
            let zero = wide.load_blocks(&Plane::default());
            let (mut corners, mut flips, mut scores) = ([zero; CORNERS], [zero; 2], zero);
            for (at, code) in corners.iter_mut().enumerate() {
                let (source, codes) = sources.0[at];
                *code = wide.look_up_in(codes, wide.load_blocks(&seeds.0[source][part..]));
            }
            self.corners.add_up(wide, &corners, &mut digits, part);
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
            wide.store_blocks(scores, &mut digits.scores[part..]);
            for (&flips, plane) in flips.iter().zip(&mut digits.flips) {
                wide.store_blocks(flips, &mut plane[part..]);
            }
        }
        digits
    }
}
