//! The steps of cubers on the 3x3x3: chains such as `eo > dr > htr > finish`, whole methods, and
//! insertions.
//!
//! A step is data: turns, and a goal made of aspects of the cube. Each aspect is a coordinate and each
//! pair of them a pruning table. A pool of the shortest candidates goes from step to step.
//!
//! The tables, the canonical sequences and the root split are those that all searches share. The
//! loop over the pool is its own, where a [`Phase`](crate::Phase) has `PooledIda` and `Beam`, because:
//!
//! - A list must be exact and know when it is whole, with filters such as triggers applied before
//!   solutions count toward a limit.
//! - A switch restarts the search on the inverse from every node of an unpruned beginning, and there
//!   are too many of those to list as starts.
//! - One level mixes the variants of a step, each with its own tables and frame.

mod candidate;
mod chain;
mod coordinate;
mod frame;
mod heuristic;
mod insertions;
mod last_layer;
mod methods;
mod passes;
mod pieces;
mod plan;
mod reductions;
mod route;
mod search;
mod stage;
mod subset;
mod trigger;
mod turn;

pub use insertions::{Insertion, Insertions};
pub(crate) use passes::{Routes, StepSolver};
pub(crate) use plan::Plan;
pub(crate) use route::Route;
pub use stage::Switch;
pub(crate) use turn::{TURNS, Turn, to_move};
