//! The view of a cube that the pruning table has, and its number under symmetry.
//!
//! Tell a corner only by its tetrad and an edge only by its slice, and keep every twist and flip.
//! The cubes that then look solved form the subgroup that Tronto calls H48. It contains the half
//! turns, and all 48 symmetries preserve it. A [`Coset`] is what any cube looks like in this view.

use std::array::from_fn;
use std::ops::Range;
use std::sync::LazyLock;

use super::{Cube3, EDGES, LANE, MODEL, Scorer, Symmetry, bytes_of_places};
use crate::puzzle::Face;
use crate::simd::{Block, Portable, Simd};

/// A label for each place: `8 * tetrad + twist` for a corner, and `4 * slice + flip` for an edge.
///
/// There is room to add up three twists before they must be reduced, and the next lookup does
/// that for nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Coset(pub Block);

/// Where a coset's edges stand under symmetry: its row, and a symmetry that leads there.
///
/// A row holds the cosets whose slices are placed in one way, chosen from up to 48 that are
/// images of each other. A coset's number is its row and its column in that row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Class(u16);

impl Class {
    const UNKNOWN: Self = Self(u16::MAX);

    #[inline(always)]
    pub fn row(self) -> usize {
        usize::from(self.0 >> 6)
    }

    #[inline(always)]
    pub fn symmetry(self) -> usize {
        usize::from(self.0 & 63)
    }
}

/// A cube taken apart, ready to be applied to cosets.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Placement {
    sources: Block,
    twists: Block,
}

impl Placement {
    /// Returns the byte that a byte's label comes from, and the twist that it gains.
    #[inline(always)]
    pub fn source(&self, at: usize) -> (usize, u8) {
        (at & LANE | usize::from(self.sources.0[at] & 15), self.twists.0[at])
    }

    #[inline(always)]
    pub fn of<S: Simd>(simd: S, cube: &Cube3) -> Self {
        Self { sources: cube.0, twists: simd.store(simd.shift_nibbles(simd.load(&cube.0))) }
    }
}

impl Coset {
    #[inline(always)]
    pub fn labels(&self) -> [u8; 32] {
        self.0.0
    }

    #[inline(always)]
    pub fn then<S: Simd>(&self, simd: S, next: &Placement) -> Self {
        let moved = simd.lookup(simd.load(&self.0), simd.load(&next.sources));
        Self(simd.store(simd.add(moved, simd.load(&next.twists))))
    }

    #[inline(always)]
    pub fn relabeled<S: Simd>(&self, simd: S, labels: &Block) -> Self {
        Self(simd.store(simd.lookup(simd.load(labels), simd.load(&self.0))))
    }
}

/// A symmetry as it acts on cosets: the labels change, then the places.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Conjugation {
    pub labels: Block,
    pub places: Cube3,
    /// The face that each face comes from.
    pub faces_back: [Face; 6],
    placement: Placement,
}

/// The tables that number cosets. They take 90 kB, so they stay in the processor's cache.
pub(crate) struct Cosets {
    pub solved: Coset,
    /// Padded, here and below, so that a masked index needs no check.
    conjugations: [Conjugation; 64],
    inverses: [u8; 64],
    /// The ranks of the two halves of the edges add up to a number below [`Cosets::RANKS`].
    half_ranks: [[u16; 729]; 2],
    classes: Box<[Class; 1 << 16]>,
    /// The rank of the corners' tetrads times 2187.
    tetrads: [u32; 256],
    /// Turns a label into its twist, with a corner's tetrad or an edge's flip in the top bit.
    digits: Block,
    /// For each row, a coset with its slices.
    pub rows: Vec<Coset>,
    /// The rows that differ only in which slice is which. Where no symmetry keeps that split of the
    /// edges, the same symmetry leads a coset and all its recolorings to their rows.
    pub families: Vec<Range<usize>>,
    pub scorer: Scorer,
}

impl Cosets {
    pub const ROWS: usize = 782;
    /// Two edges beside each other. In every row they are from different slices.
    pub const NAMING_EDGES: [usize; 2] = [0, 1];
    /// The ways to place the edges' slices.
    pub const RANKS: u16 = 34_650;
    pub const COLUMNS: u32 = 70 * 2187 * 2048;
    /// What each corner's twist counts in a column: four digits of the low part, and three of the
    /// high. The last twist follows from the others.
    pub const TWIST_DIGITS: [u8; 8] = [27, 9, 3, 1, 0, 9, 3, 1];

    pub fn get() -> &'static Self {
        static COSETS: LazyLock<Cosets> = LazyLock::new(Cosets::new);
        &COSETS
    }

    #[inline(always)]
    pub fn of<S: Simd>(&self, simd: S, cube: &Cube3) -> Coset {
        self.solved.then(simd, &Placement::of(simd, cube))
    }

    /// Returns `coset` with its twists reduced, so that it can be moved again or compared.
    #[inline(always)]
    pub fn reduced<S: Simd>(&self, simd: S, coset: &Coset) -> Coset {
        coset.relabeled(simd, &self.conjugations[0].labels)
    }

    #[inline(always)]
    pub fn class(&self, coset: &Coset) -> Class {
        self.class_of_rank(self.rank(coset))
    }

    /// Numbers the ways to place the edges' slices.
    #[inline(always)]
    fn rank(&self, Coset(Block(labels)): &Coset) -> u16 {
        self.rank_of_halves(number_slices(&labels[LANE..]), number_slices(&labels[LANE + 6..]))
    }

    /// Ranks the slices of the first six edges and of the last six, each a number in base three.
    #[inline(always)]
    pub fn rank_of_halves(&self, first: usize, second: usize) -> u16 {
        self.half_ranks[0][first].wrapping_add(self.half_ranks[1][second])
    }

    #[inline(always)]
    pub fn class_of_rank(&self, rank: u16) -> Class {
        self.classes[usize::from(rank)]
    }

    /// Returns the image of a coset of this `class` that has the slices of its row.
    #[inline(always)]
    pub fn in_row<S: Simd>(&self, simd: S, coset: &Coset, class: Class) -> Coset {
        self.conjugations[class.symmetry()].apply(simd, coset)
    }

    /// Returns the conjugation that undoes the one of this [`Class::symmetry`].
    #[inline(always)]
    pub fn out_of_row(&self, symmetry: usize) -> &Conjugation {
        &self.conjugations[usize::from(self.inverses[symmetry] & 63)]
    }

    /// Numbers the cosets in a row, without gaps.
    #[inline(always)]
    pub fn column<S: Simd>(&self, simd: S, coset: &Coset) -> u32 {
        // The corners' twists, a byte each, and a bit for each tetrad and flip.
        let digits = simd.lookup(simd.load(&self.digits), simd.load(&coset.0));
        let (twists, bits) = (simd.first_word(digits), simd.bits::<0>(digits));
        // A product adds up the digits of each part in its top byte. The last flip follows from the
        // others.
        let sum = |digits: u32| digits.wrapping_mul(0x1b09_0301) >> 24;
        let twists =
            sum((twists >> 32) as u32 & 0x0303_0300) * 81 + sum(twists as u32 & 0x0303_0303);
        (self.tetrads[(bits & 0xff) as usize] + twists) << 11 | bits >> LANE & 0x7ff
    }

    /// Returns what the tetrads of the first four corners and of the last four add to their rank.
    pub fn tetrad_ranks() -> [[u8; 16]; 2] {
        let earlier = |half: usize| (0..half).map(usize::count_ones);
        let endings = |ones: u32| [1, 4, 6, 4, 1][ones as usize];
        [
            from_fn(|half| earlier(half).map(endings).sum()),
            from_fn(|half| earlier(half).filter(|&ones| ones == half.count_ones()).count() as u8),
        ]
    }

    fn new() -> Self {
        let solved = solved_labels();
        let symmetries = Symmetry::all();
        let mut cosets = Self {
            solved,
            conjugations: from_fn(|at| Conjugation::new(&symmetries[at % 48], &solved)),
            inverses: [0; 64],
            half_ranks: [[0; 729]; 2],
            classes: vec![Class::UNKNOWN; 1 << 16].try_into().expect("the length is right"),
            tetrads: [0; 256],
            digits: Block(from_fn(|at| match at as u8 {
                label @ ..16 => ((label & 8) << 4) | ((label & 7) % 3),
                label => label << 7,
            })),
            rows: Vec::new(),
            families: Vec::new(),
            scorer: Scorer::new(),
        };
        for (index, symmetry) in symmetries.iter().enumerate() {
            let inverse = symmetries.iter().position(|other| other.undoes(symmetry));
            cosets.inverses[index] = inverse.expect("the symmetries form a group") as u8;
        }
        let [low, high] = Self::tetrad_ranks();
        cosets.tetrads = from_fn(|mask| u32::from(low[mask % 16] + high[mask / 16]) * 2187);
        for coset in cosets.rank_slices() {
            cosets.add_family(coset);
        }
        assert_eq!(cosets.rows.len(), Self::ROWS);
        cosets
    }

    /// Fills the two tables of ranks, and returns a coset for each way to place the slices.
    fn rank_slices(&mut self) -> impl Iterator<Item = Coset> + use<> {
        let count = |half: [u8; 6], label| half.iter().filter(|&&other| other == label).count();
        let halves = (0..729_u16).map(|n| from_fn(|at| (n / 3_u16.pow(at as u32) % 3 * 4) as u8));
        let halves: Vec<[u8; 6]> =
            halves.filter(|&half| [0, 4, 8].iter().all(|&label| count(half, label) <= 4)).collect();
        // The second halves, by how many edges of the first two slices they hold.
        let mut endings: [[Vec<[u8; 6]>; 5]; 5] = Default::default();
        for &half in &halves {
            let alike = &mut endings[count(half, 0)][count(half, 4)];
            self.half_ranks[1][number_slices(&half)] = alike.len() as u16;
            alike.push(half);
        }
        let mut all = Vec::new();
        for &half in &halves {
            self.half_ranks[0][number_slices(&half)] = all.len() as u16;
            all.extend(
                endings[4 - count(half, 0)][4 - count(half, 4)].iter().map(|&end| [half, end]),
            );
        }
        let solved = self.solved;
        all.into_iter().map(move |edges| {
            let mut coset = solved;
            coset.0.0[LANE..LANE + EDGES].copy_from_slice(edges.as_flattened());
            coset
        })
    }

    /// Opens rows for `coset` and its recolorings, unless they have rows or it does not suit one.
    fn add_family(&mut self, coset: Coset) {
        let [first, second] = Self::NAMING_EDGES.map(|edge| coset.labels()[LANE + edge]);
        if first == second || self.class(&coset) != Class::UNKNOWN {
            return;
        }
        let start = self.rows.len();
        for slices in Scorer::ALL_COLORS {
            let mut recolored = coset;
            for label in &mut recolored.0.0[LANE..LANE + EDGES] {
                *label = 4 * slices[usize::from(*label / 4)];
            }
            self.classify(recolored);
        }
        self.families.push(start..self.rows.len());
    }

    /// Opens a row for `coset`, unless a symmetric one has.
    fn classify(&mut self, coset: Coset) {
        if self.class(&coset) != Class::UNKNOWN {
            return;
        }
        for symmetry in (0..48).rev() {
            let rank = self.rank(&self.conjugations[symmetry].apply(Portable, &coset));
            let back = self.inverses[symmetry];
            self.classes[usize::from(rank)] =
                Class((self.rows.len() as u16) << 6 | u16::from(back));
        }
        self.rows.push(coset);
    }
}

/// Reads the slices of six edges as a number in base three, the first edge lowest.
#[inline(always)]
fn number_slices(labels: &[u8]) -> usize {
    labels[..6].iter().rfold(0, |number, label| 3 * number + usize::from(label / 4))
}

pub(super) fn solved_labels() -> Coset {
    let mut labels = Block::default();
    for (at, name) in bytes_of_places().zip(&MODEL.layout().labels) {
        let faces = Face::in_label(name).into_iter();
        labels.0[at] = match at < LANE {
            true => 8 * (faces.filter(|&face| face >= Face::D).count() as u8 % 2),
            // A slice is named by the axis that its edges do not face.
            false => 4 * (3 - faces.map(Face::axis).sum::<usize>() as u8),
        };
    }
    Coset(labels)
}

impl Conjugation {
    #[inline(always)]
    fn apply<S: Simd>(&self, simd: S, coset: &Coset) -> Coset {
        coset.relabeled(simd, &self.labels).then(simd, &self.placement)
    }

    /// A piece `p` with twist `t` at place `i` becomes the image of `p` at the image of `i`, with
    /// twist `±t + offset[i] - offset[p]`. Pieces with the same label have the same offset.
    fn new(symmetry: &Symmetry, solved: &Coset) -> Self {
        let mut labels = Block::default();
        let mut places = Cube3::SOLVED;
        for at in bytes_of_places() {
            let (lane, offset) = (at & LANE, symmetry.offset[at]);
            let to = lane | usize::from(symmetry.image[at]);
            places.0.0[to] = offset << 4 | (at % LANE) as u8;
            let (orientations, room) = if lane == 0 { (3, 8) } else { (2, 4) };
            for twist in 0..room {
                let signed = if symmetry.is_mirror { (orientations - 1) * twist } else { twist };
                labels.0[lane | usize::from(solved.0.0[at] + twist)] =
                    solved.0.0[to] + (signed + orientations - offset) % orientations;
            }
        }
        let mut faces_back = Face::ALL;
        faces_back.sort_by_cached_key(|&face| symmetry.faces[face as usize]);
        Self { labels, places, faces_back, placement: Placement::of(Portable, &places) }
    }
}
