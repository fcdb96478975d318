//! The pruning table: a weighted Bloom filter (Bruck, Gao and Jiang, 2006) that answers "may this
//! coset be within `n` turns of solved?"
//!
//! It has no false negatives, which is all that a proof needs. A coset hashes to one bit of its
//! row, and sets a pattern of bits in the word around that bit. The nearer it is to solved, the more
//! bits it sets, so one read answers for the three greatest distances. Cosets nearer still are so
//! few that each of those distances gets a word of its own, at another hash.
//!
//! The number of bits also falls with the coset's score. Near cosets mostly score high and so take
//! few bits, while those that a search asks about mostly score low and must match many.

mod addresses;
mod digits;
mod fill;
mod level;
mod model;
mod parameters;
mod planes;
mod probes;
mod row_writer;
mod seeds;
#[cfg(test)]
mod tests;

use crate::storage::Words;
pub(super) use level::Level;
use level::{Key, levels};
pub(super) use parameters::Parameters;
pub(super) use probes::{Probes, Question};

pub(in crate::solve::h48) struct PruningTable {
    pub parameters: Parameters,
    pub words: Words,
    /// For each row, the bits of a [`Row`].
    rows: Vec<u64>,
    /// For each distance from 0 to the table's depth.
    pub levels: Vec<Level>,
}

/// A row's first word, and in the lowest [`Row::LENGTH_BITS`] its number of words.
#[derive(Clone, Copy, Debug)]
pub(super) struct Row(u64);

impl Row {
    const LENGTH_BITS: u32 = 30;

    #[inline(always)]
    fn new(first_word: u64, words: u64) -> Self {
        Self(first_word << Self::LENGTH_BITS | words)
    }

    #[inline(always)]
    fn words(self) -> u64 {
        self.0 % (1 << Self::LENGTH_BITS)
    }

    /// Returns the place of a key's bit in the table.
    #[inline(always)]
    pub fn bit(self, key: Key) -> u64 {
        64 * (self.0 >> Self::LENGTH_BITS) + ((u64::from(key.hash()) * self.words()) >> 26)
    }
}

impl PruningTable {
    /// Lays rows of the given numbers of words over `words`, which they must fill.
    fn new(parameters: Parameters, row_words: &[u64], words: Words) -> Self {
        let (mut rows, mut first_word) = (Vec::new(), 0);
        for &words in row_words {
            rows.push(Row::new(first_word, words).0);
            first_word += words;
        }
        assert_eq!(first_word, words.len() as u64);
        Self { parameters, words, rows, levels: levels(parameters) }
    }

    fn row_words(&self) -> impl Iterator<Item = u64> {
        self.rows.iter().map(|&row| Row(row).words())
    }
}
