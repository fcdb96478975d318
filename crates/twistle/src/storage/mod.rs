//! Where pruning tables live: their memory, their files, the cache, and when one is built.

mod cache;
mod checksums;
mod file;
#[cfg_attr(
    not(all(target_os = "linux", target_env = "gnu", target_endian = "little")),
    path = "no_mapping.rs"
)]
mod mapping;
mod memory;
mod policy;
mod store;

use std::{fmt, io};

use crate::runtime::{Job, Stopped};
pub use cache::{CachedTable, TableCache};
/// The hash by which a test pins the content of a table.
#[cfg(test)]
pub(crate) use checksums::hash as content_hash;
pub(crate) use file::Verification;
pub(crate) use memory::Words;
pub(crate) use policy::{SearchTime, TableCost};
pub(crate) use store::{Request, TableStore};

/// A family of tables with one format.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TableKind {
    H48,
    TwoPhase,
    Perimeter,
    Distance,
    Reduction,
    Macros,
    Octahedron,
}

/// Tells apart the tables of one kind.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TableKey {
    /// A metric, or a phase.
    Name(&'static str),
    /// A hash of the moves and the goal.
    Hash(u64),
}

/// A table's identity. It is displayed without the size, as in `optimal-htm`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TableId {
    pub kind: TableKind,
    pub key: TableKey,
    pub bytes: u64,
}

/// How to build one table, and how to take it apart for a file.
pub(crate) trait TableSpec: Copy + Sync {
    type Table;

    /// Smaller tables are built about as fast as they are written and read.
    const LEAST_CACHED: u64;

    fn id(self) -> TableId;

    /// Estimates the time that one thread takes to build it.
    fn build_seconds(self) -> f64;

    fn build(self, job: &Job) -> Result<Self::Table, Failure>;

    /// Returns the few numbers that give the table's shape, and its words.
    fn parts(table: &Self::Table) -> (Vec<u64>, &[u64]);

    /// Undoes [`TableSpec::parts`], or returns `None` if the shape makes no sense.
    fn assemble(self, shape: &[u64], words: Words) -> Option<Self::Table>;
}

impl TableKind {
    const ALL: [Self; 7] = [
        Self::H48,
        Self::TwoPhase,
        Self::Perimeter,
        Self::Distance,
        Self::Reduction,
        Self::Macros,
        Self::Octahedron,
    ];

    /// Returns the first word of its files' names.
    fn prefix(self) -> &'static str {
        match self {
            Self::H48 => "optimal-",
            Self::TwoPhase => "fast-",
            Self::Perimeter => "general-",
            Self::Distance => "phase-",
            Self::Reduction => "cube-",
            Self::Macros => "macros-",
            Self::Octahedron => "fto-",
        }
    }

    /// Raise a kind's version with any change to the content of its tables. A test of each kind
    /// pins the version together with a hash of the bytes.
    pub fn version(self) -> u64 {
        match self {
            Self::H48 => 3,
            Self::TwoPhase => 1,
            Self::Perimeter => 2,
            Self::Distance => 1,
            Self::Reduction => 1,
            Self::Macros => 1,
            Self::Octahedron => 1,
        }
    }
}

impl TableId {
    /// Returns the largest table size within `bytes`. Sizes have four significant bits, or five
    /// from 1 GiB on, so that caps which differ a little share a cached table.
    pub fn size_within(bytes: u64) -> u64 {
        let step = 1 << bytes.max(8).ilog2().saturating_sub(if bytes < 1 << 30 { 3 } else { 4 });
        bytes / step * step
    }

    /// Estimates the time that one thread takes to load the table.
    pub fn load_seconds(self) -> f64 {
        1e-9 * self.bytes as f64
    }

    /// Estimates the time that one thread takes to map the table from memory.
    pub fn map_seconds(self) -> f64 {
        0.002 * self.load_seconds()
    }

    /// The same to verify all of it where it is mapped.
    pub fn verify_seconds(self) -> f64 {
        0.06 * self.load_seconds()
    }

    /// Returns the largest table size that fits in `bytes` when it is mapped with its checksums.
    /// Those of its last 256 MiB fit the memory that is kept for building a table.
    pub fn mapped_size_within(bytes: u64) -> u64 {
        Self::size_within(bytes - checksums::Checksums::bytes(bytes >> 28 << 28))
    }
}

impl fmt::Display for TableId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.key {
            TableKey::Name(name) => write!(f, "{}{name}", self.kind.prefix()),
            TableKey::Hash(hash) => write!(f, "{}{hash:016x}", self.kind.prefix()),
        }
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

impl From<Stopped> for Failure {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}
