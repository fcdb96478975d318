//! The steps of cubers on the 3x3x3: chains such as `eo > dr > htr > finish`, whole methods, and
//! insertions.
//!
//! A step is data: turns, and a goal made of aspects of the cube. Each aspect is a coordinate and each
//! pair of them a pruning table. A pool of the shortest candidates goes from step to step. Unlike a
//! [`Phase`](crate::Phase), a step may have several variants, and moves on the inverse.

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
mod reductions;
mod search;
mod stage;
mod subset;
mod trigger;
mod turn;

pub use insertions::{Insertion, Insertions};
pub(crate) use passes::{Plan, Route, Routes, StepSolver};
pub use stage::Switch;
pub(crate) use turn::{TURNS, Turn, to_move};
