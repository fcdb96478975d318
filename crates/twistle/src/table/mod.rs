//! Pruning tables: their formats, how they are filled, and where their bytes live.

mod bloom;
mod cache;
mod census;
mod distances;
mod file;
mod fill;
mod filter;
mod marker;
mod memory;
mod pair;
mod plan;
mod probe;
mod seeds;
#[cfg(test)]
mod tests;

use std::io;

pub(crate) use bloom::{Bloom, Inlet, Marks};
pub use cache::{CachedTable, TableCache};
pub(crate) use census::Census;
pub(crate) use distances::{Edge, Grid, HINT_BITS, ones};
pub(crate) use filter::{Filter, Level, Spot};
pub(crate) use memory::Words;
pub(crate) use pair::PairTable;
pub(crate) use plan::Plan;
pub(crate) use probe::Burst;

/// A table's identity in the cache.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Name {
    /// The method and the metric, such as `optimal-htm`.
    pub kind: &'static str,
    /// Tells apart the many tables of one kind.
    pub key: Option<u64>,
    pub bytes: u64,
}

/// How to make one table that is worth caching, and how to take it apart for a file.
pub(crate) trait Recipe: Copy + Sync {
    type Table;

    fn name(self) -> Name;

    /// Estimates the time that one thread takes to build it.
    fn build_seconds(self) -> f64;

    fn build(self, job: &Job) -> Result<Self::Table, Failure>;

    /// Returns the few numbers that give the table's shape, and its words.
    fn parts(table: &Self::Table) -> (Vec<u64>, &[u64]);

    /// Undoes [`Recipe::parts`], or returns `None` if the shape makes no sense.
    fn assemble(self, shape: &[u64], words: Words) -> Option<Self::Table>;
}

impl Name {
    pub fn full_kind(self) -> String {
        self.key.map_or_else(|| self.kind.into(), |key| format!("{}-{key:016x}", self.kind))
    }

    /// Estimates the time that one thread takes to load the table.
    pub fn load_seconds(self) -> f64 {
        1e-9 * self.bytes as f64
    }
}

/// Long work on a table: who does it, who hears of it, and what ends it.
pub(crate) struct Job<'a> {
    pub threads: usize,
    /// Told the fraction done.
    pub progress: &'a (dyn Fn(f64) + Sync),
    pub is_stopped: &'a (dyn Fn() -> bool + Sync),
}

impl Job<'static> {
    /// Work that is too short to report or to stop.
    pub const QUICK: Self = Self { threads: 1, progress: &|_| {}, is_stopped: &|| false };
}

impl Job<'_> {
    pub fn check(&self) -> Result<(), Failure> {
        if (self.is_stopped)() { Err(Failure::Stopped) } else { Ok(()) }
    }

    pub fn report(&self, done: u64, total: u64) -> Result<(), Failure> {
        (self.progress)(done as f64 / total as f64);
        self.check()
    }
}

/// Why a table was not built, read or written.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    #[error("the work was stopped")]
    Stopped,
    #[error("{0}")]
    NoMemory(io::Error),
    #[error("{0}")]
    Damaged(&'static str),
    #[error("{0}")]
    Io(#[from] io::Error),
}
