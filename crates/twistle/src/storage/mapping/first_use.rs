//! Verifies each block of a mapped table when a search first reads it.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use crate::simd::prefetch;
use crate::storage::checksums::{BLOCK_WORDS, Checksums};

/// The addresses of so many blocks are translated side by side.
const BATCH: usize = 256;
/// A block is fetched so many blocks before it is hashed.
const AHEAD: usize = 12;

/// What is known of the blocks of one table.
pub(super) struct Verifier {
    /// A bit for each block that is known to be right.
    verified: Vec<AtomicU64>,
    is_damaged: AtomicBool,
}

/// A table's words, and the checksums that its file has for them.
#[derive(Clone, Copy)]
pub(super) struct Blocks<'a> {
    pub words: &'a [u64],
    pub stored: &'a [u64],
    pub checksums: Checksums,
}

impl Blocks<'_> {
    pub fn is_right(&self, number: usize) -> bool {
        let block = self.words.chunks(BLOCK_WORDS).nth(number).unwrap_or_default();
        self.checksums.of(number, block) == self.stored[number]
    }

    fn prefetch(&self, number: usize) {
        (0..BLOCK_WORDS).step_by(8).for_each(|at| prefetch(self.words, number * BLOCK_WORDS + at));
    }
}

impl Verifier {
    pub fn new(blocks: usize) -> Self {
        let verified = (0..blocks.div_ceil(64)).map(|_| AtomicU64::new(0)).collect();
        Self { verified, is_damaged: false.into() }
    }

    /// Returns whether a block was found to be wrong.
    pub fn is_damaged(&self) -> bool {
        self.is_damaged.load(Relaxed)
    }

    /// Verifies the blocks of the words at `places`, unless that has been done.
    pub fn verify(&self, blocks: Blocks, places: &[u64]) {
        for places in places.chunks(BATCH) {
            let (mut new, mut len) = ([0; BATCH], 0);
            for number in places.iter().map(|&place| place as usize / BLOCK_WORDS) {
                new[len] = number;
                len += (!self.verified[number / 64].load(Relaxed) >> (number % 64) & 1) as usize;
            }
            if !self.verify_blocks(blocks, &new[..len]) {
                return self.is_damaged.store(true, Relaxed);
            }
        }
    }

    /// Returns whether all are right.
    fn verify_blocks(&self, blocks: Blocks, numbers: &[usize]) -> bool {
        for &number in numbers {
            prefetch(blocks.words, number * BLOCK_WORDS);
            prefetch(blocks.stored, number);
        }
        let mut later = numbers.iter();
        later.by_ref().take(AHEAD).for_each(|&number| blocks.prefetch(number));
        for &number in numbers {
            if let Some(&number) = later.next() {
                blocks.prefetch(number);
            }
            if !blocks.is_right(number) {
                return false;
            }
            // If this loses another thread's bit, that block is verified again.
            let bits = &self.verified[number / 64];
            bits.store(bits.load(Relaxed) | 1 << (number % 64), Relaxed);
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn damage_is_found_by_a_read_in_its_block_and_by_no_other() {
        let (checksums, right) = (Checksums { header: 7 }, Vec::from_iter(0..70_001));
        let stored = Vec::from_iter(checksums.of_all(0, &right));
        for damaged in [0, 63, 64, 33_333, 70_000] {
            let mut words = right.clone();
            words[damaged] ^= 1 << 40;
            let blocks = Blocks { words: &words, stored: &stored, checksums };
            let (own, others): (Vec<u64>, Vec<u64>) = right
                .iter()
                .partition(|&&place| place as usize / BLOCK_WORDS == damaged / BLOCK_WORDS);
            let verifier = Verifier::new(stored.len());
            verifier.verify(blocks, &others);
            assert!(!verifier.is_damaged());
            verifier.verify(blocks, &[&others[..300], &own[own.len() / 2..][..1]].concat());
            assert!(verifier.is_damaged());
        }
    }

    #[test]
    fn a_block_is_wrong_in_another_place_or_table_though_its_checksum_came_with_it() {
        let (checksums, words) = (Checksums { header: 7 }, [5; 2 * BLOCK_WORDS]);
        let stored = [checksums.of(0, &words[..BLOCK_WORDS]); 2];
        let blocks = Blocks { words: &words, stored: &stored, checksums };
        assert_eq!([blocks.is_right(0), blocks.is_right(1)], [true, false]);
        assert!(!Blocks { checksums: Checksums { header: 9 }, ..blocks }.is_right(0));
    }
}
