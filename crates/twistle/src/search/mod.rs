//! Search on any puzzle: canonical sequences, batched depth-first search, the parallel root split,
//! IDA* as a stream, and beam search. It knows no pruning table; those are passed in.

mod automaton;
mod beam;
pub(crate) mod dfs;
mod filter;
mod ida;
mod moves;
mod packing;
mod pooled_ida;
mod split;
mod starts;
pub(crate) mod symmetry;
#[cfg(test)]
mod tests;

pub(crate) use automaton::{Automaton, AutomatonState, Edge};
pub(crate) use beam::{BeamSearch, BeamSize, Entries, Scores, Space};
pub(crate) use filter::{Auf, GoalTest, SolutionFilter, is_target};
pub(crate) use ida::{IdaStar, Path, Search, Task, Verdict, Wanted};
pub(crate) use moves::SearchMoves;
pub(crate) use packing::{Packing, Shuffles, hash};
pub(crate) use pooled_ida::{Child, Children, IdaBudget, PooledIda, Tree};
pub(crate) use split::RootSplit;
pub(crate) use starts::{MOST_STEPS, PathFromStart, StartNodes, Starts};
