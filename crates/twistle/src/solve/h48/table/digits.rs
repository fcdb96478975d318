//! From the transposed pieces of 64 cosets to their keys. A vector holds one place of each coset.

use std::array::from_fn;

use super::{Key, Level};
use crate::cube3::{CORNERS, Cosets, LANE};
use crate::simd::{Block, Simd, Wide};

pub(super) const COSETS: usize = 64;

/// A byte for each of [`COSETS`].
pub(super) type Plane = [Block; 2];

#[inline(always)]
pub(super) fn bytes(plane: &Plane) -> &[u8; COSETS] {
    bytemuck::cast_ref(plane)
}

/// Returns a lookup table that is the same in both lanes.
pub(super) fn table(entry: impl Fn(u8) -> u8) -> Block {
    let lane: [u8; LANE] = from_fn(|at| entry(at as u8));
    Block(bytemuck::cast([lane; 2]))
}

/// In a row, an edge is told by its flip. A corner's code is `6 * tetrad + 2 * twist`, which leaves
/// room to add a flip.
pub(super) fn corner_code(label: u8) -> u8 {
    label / 8 * 6 + label % 8 % 3 * 2
}

pub(super) fn corner_label(code: u8) -> u8 {
    code / 6 % 2 * 8 + code / 2 % 3
}

/// What the corners' codes add to a column.
pub(super) struct CornerTables {
    tetrads: [Block; 4],
    tetrad_ranks: [Block; 2],
    twists: [Block; CORNERS],
}

impl CornerTables {
    /// They count each code as `recolored` makes it.
    pub fn new(recolored: impl Fn(u8) -> u8) -> Self {
        let label = |code| corner_label(recolored(code));
        Self {
            tetrads: from_fn(|bit| table(|code| (label(code) / 8) << bit)),
            tetrad_ranks: Cosets::tetrad_ranks()
                .map(|ranks| table(|half| ranks[usize::from(half)])),
            twists: Cosets::TWIST_DIGITS.map(|digit| table(|code| label(code) % 8 * digit)),
        }
    }

    /// Fills in the tetrads and the twists, from block `part` on.
    #[inline(always)]
    pub fn add_up<W: Wide>(
        &self,
        wide: W,
        codes: &[W::Vector; CORNERS],
        digits: &mut Digits,
        part: usize,
    ) {
        let zero = wide.load_blocks(&Plane::default());
        let mut rank = zero;
        for half in 0..2 {
            let (mut tetrads, mut twists) = (zero, zero);
            for at in 0..4 {
                let code = codes[4 * half + at];
                tetrads = wide.add_blocks(tetrads, wide.look_up_in(&self.tetrads[at], code));
                twists =
                    wide.add_blocks(twists, wide.look_up_in(&self.twists[4 * half + at], code));
            }
            rank = wide.add_blocks(rank, wide.look_up_in(&self.tetrad_ranks[half], tetrads));
            wide.store_blocks(twists, &mut digits.twists[half][part..]);
        }
        wide.store_blocks(rank, &mut digits.tetrads[part..]);
    }
}

/// The parts of some cosets' columns, and their scores.
#[derive(Default)]
#[repr(align(64))]
pub(super) struct Digits {
    tetrads: Plane,
    twists: [Plane; 2],
    /// Of the first eight edges, and of the rest.
    pub flips: [Plane; 2],
    pub scores: Plane,
}

impl Digits {
    /// Returns the cosets' keys, and a bit for each whose weight is not zero.
    #[inline(always)]
    pub fn keys<S: Simd>(&self, simd: S, level: &Level) -> ([u32; COSETS], u64) {
        let (mut keys, mut weights) = ([0; _], [0; COSETS]);
        for (weight, &score) in weights.iter_mut().zip(bytes(&self.scores)) {
            *weight = level.weighting.weight(score);
        }
        for (at, key) in keys.iter_mut().enumerate() {
            let [low, high] = [0, 1].map(|part| u16::from(bytes(&self.twists[part])[at]));
            let flips = u16::from_le_bytes([0, 1].map(|part| bytes(&self.flips[part])[at]));
            let unweighted =
                Key::new(bytes(&self.tetrads)[at], 81 * high + low, flips ^ level.salt);
            *key = unweighted.weighted(weights[at]).0;
        }
        (keys, nonzero(simd, &weights))
    }
}

/// Returns a bit for each byte that is from 1 to 128.
#[inline(always)]
pub(super) fn nonzero<S: Simd>(simd: S, bytes: &[u8; COSETS]) -> u64 {
    let mut bits = 0;
    for (part, &bytes) in bytes.as_chunks().0.iter().enumerate() {
        let carried = simd.add(simd.load(&Block(bytes)), simd.load(&Block([0x7f; 32])));
        bits |= u64::from(simd.bits::<0>(carried)) << (32 * part);
    }
    bits
}
