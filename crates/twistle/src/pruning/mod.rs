//! Pruning tables for any puzzle. Each gives an admissible heuristic: it never overestimates the
//! distance to the goal.
//!
//! | Table | Knows | Suits |
//! |---|---|---|
//! | [`Perimeter`] | The states near the goal, by their hashes | Any goal that is a coloring |
//! | [`GroupTable`] | The exact distance of each element | A small group with distinct pieces |
//! | [`CoordinateTable`] | The exact distance of each pair of coordinates | Partial goals and subgroups |
//! | [`Parts`] | The exact distance of a few pieces | Puzzles whose pieces travel slowly, beside a perimeter |

mod bfs;
mod coordinates;
mod exact;
mod group_table;
mod indexed_bfs;
mod parts;
mod perimeter;
mod state_set;

use crate::runtime::{Context, Deadline};
use crate::search::SearchMoves;
use crate::storage::TableStore;
pub(crate) use bfs::{Edge, Graph, HINT_BITS};
pub(crate) use coordinates::{CoordinatePair, CoordinateTable, Cosets, Layout};
pub(crate) use exact::{ExactSearch, ExactTable};
pub(crate) use group_table::{GroupGraph, GroupTable};
pub(crate) use indexed_bfs::IndexedGraph;
pub(crate) use parts::{PartTable, Parts};
pub(crate) use perimeter::{Perimeter, PerimeterSearch};
pub(crate) use state_set::StateSet;

pub(crate) use crate::group::Cell;

/// Roughly what a state costs one thread, to put in a perimeter table or to look up.
pub(crate) const SECONDS_A_NODE: f64 = 15e-9;

/// What the building of a table draws on.
#[derive(Clone, Copy)]
pub(crate) struct Resources<'a> {
    pub moves: &'a SearchMoves,
    pub store: &'a TableStore,
    pub context: &'a Context,
    pub deadline: Deadline<'a>,
    /// Evicts unused tables until so many bytes are free, if it can. Returns the bytes that a new
    /// table may take.
    pub free_bytes: &'a (dyn Fn(u64) -> u64 + Sync),
}
