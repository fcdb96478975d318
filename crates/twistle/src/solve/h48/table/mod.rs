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

use crate::cube3::{Class, Cosets};
use crate::storage::Words;
pub(super) use level::Level;
use level::{Key, levels};
pub(super) use parameters::Parameters;
pub(super) use probes::Probes;

pub(in crate::solve::h48) struct PruningTable {
    pub parameters: Parameters,
    words: Words,
    /// Padded, so that a masked index needs no check.
    rows: Box<[Row; 1024]>,
    /// For each distance from 0 to the table's depth.
    pub levels: Vec<Level>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Row {
    pub first_bit: u64,
    pub words: u32,
}

impl Row {
    /// Returns the place of a key's bit in the table.
    #[inline(always)]
    pub fn bit(self, key: Key) -> u64 {
        self.first_bit + ((u64::from(key.hash()) * u64::from(self.words)) >> 26)
    }
}

impl PruningTable {
    /// Lays rows of the given numbers of words over `words`, which they must fill.
    fn new(parameters: Parameters, row_words: &[u64], words: Words) -> Self {
        let mut rows = Box::new([Row::default(); 1024]);
        let mut first_bit = 0;
        for (row, words) in rows.iter_mut().zip(row_words) {
            *row = Row { first_bit, words: *words as u32 };
            first_bit += 64 * words;
        }
        assert_eq!(first_bit, 64 * words.len() as u64);
        Self { parameters, words, rows, levels: levels(parameters) }
    }

    #[inline(always)]
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    #[inline(always)]
    fn row(&self, class: Class) -> Row {
        self.rows[class.row()]
    }

    fn row_words(&self) -> impl Iterator<Item = u64> {
        self.rows[..Cosets::ROWS].iter().map(|row| row.words.into())
    }
}
