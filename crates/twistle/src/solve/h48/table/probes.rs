//! Looks up many cosets at once.
//!
//! From a coset to its word is a chain of some eighty cycles, and the processor overlaps only two
//! or three chains that long. Cut into short loops, the work takes half the time. The scores are
//! not needed for the addresses, so they are worked out while the words are fetched.

use super::{Key, Level, PruningTable};
use crate::cube3::{Class, Coset, Cosets};
use crate::simd::{Simd, prefetch};

const LEN: usize = 256;

/// Cosets to be looked up, and room for the steps between.
pub(in crate::solve::h48) struct Probes {
    pub cosets: [Coset; LEN],
    ranks: [u16; LEN],
    classes: [Class; LEN],
    twists: [u64; LEN],
    bits: [u32; LEN],
    tetrads: [u32; LEN],
    keys: [Key; LEN],
    /// Each key's bit in the table.
    places: [u64; LEN],
    scores: [u8; LEN],
    /// Which of the cosets passed, and how many.
    passed: [u8; LEN],
    len: usize,
}

impl Probes {
    pub const LEN: usize = LEN;

    pub fn new() -> Self {
        Self {
            cosets: [Coset::default(); LEN],
            ranks: [0; LEN],
            classes: [Class::default(); LEN],
            twists: [0; LEN],
            bits: [0; LEN],
            tetrads: [0; LEN],
            keys: [Key(0); LEN],
            places: [0; LEN],
            scores: [0; LEN],
            passed: [0; LEN],
            len: 0,
        }
    }

    /// Finds which of the first `len` cosets may be within the distance of `level`.
    #[inline(always)]
    pub fn look_up<S: Simd>(&mut self, simd: S, table: &PruningTable, level: &Level, len: usize) {
        let (cosets, words, len) = (Cosets::get(), table.words(), len.min(LEN));
        let (slices, scorer) = (cosets.slice_ranks(simd), cosets.scorer.load(simd));
        for k in 0..len {
            self.ranks[k] = slices.of(&self.cosets[k]);
        }
        for k in 0..len {
            self.classes[k] = cosets.class_of_rank(self.ranks[k]);
        }
        for k in 0..len {
            let in_row = cosets.in_row(simd, &self.cosets[k], self.classes[k]);
            (self.twists[k], self.bits[k]) = cosets.digits(simd, &in_row);
        }
        for k in 0..len {
            self.tetrads[k] = cosets.tetrads(self.bits[k]);
        }
        // The compiler turns this loop into vector instructions, and so the one for the weights.
        let (salt, weighting) = (level.salt, level.weighting);
        for k in 0..len.next_multiple_of(32) {
            let column = Cosets::column_of_digits(self.tetrads[k], self.twists[k], self.bits[k]);
            self.keys[k] = Key::new(column, salt);
        }
        for k in 0..len {
            self.places[k] = table.row(self.classes[k]).bit(self.keys[k]);
        }
        for k in 0..len {
            prefetch(words, (self.places[k] / 64) as usize);
            self.scores[k] = scorer.score(&self.cosets[k]);
        }
        for k in 0..len.next_multiple_of(32) {
            self.keys[k] = self.keys[k].weighted(weighting.weight(self.scores[k]));
        }
        // A third may pass, so a branch would often be mispredicted.
        let mut passed = 0;
        for k in 0..len {
            self.passed[passed % LEN] = k as u8;
            passed += usize::from(self.keys[k].is_marked(words, self.places[k]));
        }
        self.len = passed;
    }

    /// Returns the positions of the cosets that passed, in order.
    #[inline(always)]
    pub fn passed(&self) -> impl ExactSizeIterator<Item = usize> {
        self.passed[..self.len].iter().map(|&k| k.into())
    }

    /// Returns whether a coset that passed may be nearer than the distance of `level`.
    #[inline(always)]
    pub fn has_slack(&self, words: &[u64], level: &Level, k: usize) -> bool {
        let key = Key(self.keys[k].hash()).weighted(level.nearer_weight(self.scores[k]));
        key.is_marked(words, self.places[k])
    }
}
