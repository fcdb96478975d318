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
mod layout;
mod level;
mod model;
mod parameters;
mod planes;
mod probes;
mod recoloring;
mod row_writer;
mod seeds;
#[cfg(test)]
mod tests;

use crate::storage::Words;
use layout::{Layout, Row};
pub(super) use level::Level;
use level::{Key, levels};
pub(super) use parameters::Parameters;
pub(super) use probes::{Probes, Question};

pub(in crate::solve::h48) struct PruningTable {
    pub parameters: Parameters,
    pub words: Words,
    layout: Layout,
    /// For each distance from 0 to the table's depth.
    pub levels: Vec<Level>,
}

impl PruningTable {
    fn new(parameters: Parameters, layout: Layout, words: Words) -> Self {
        Self { parameters, words, layout, levels: levels(parameters) }
    }
}
