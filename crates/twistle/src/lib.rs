//! An engine for permutation puzzles.
//!
//! It models the Rubik's cube and any puzzle made of permutations, says how many repeats of a
//! sequence bring it back, and finds the shortest way from one state to another.
//!
//! ```
//! use twistle::{Limits, Method, Puzzle, Sense, Solver};
//!
//! let cube = Puzzle::cube(3)?;
//! let transform = cube.transform(&"R U".parse()?)?;
//! assert_eq!(cube.order(&transform, Sense::Colors).to_string(), "105");
//!
//! let solver = Solver::builder(&cube).method(Method::Optimal).build()?;
//! let state = cube.solved().apply(&transform.pow(104));
//! assert_eq!(solver.solve(&state, &Limits::default())?.to_string(), "R U");
//! # Ok::<(), twistle::Error>(())
//! ```
//!
//! | To | See |
//! |---|---|
//! | Get a puzzle | [`Puzzle::cube`], [`Puzzle::open`], [`Puzzle::from_definition`], [`Puzzle::builder`] |
//! | Read moves and states | [`Alg`], [`Puzzle::transform`], [`Puzzle::parse_state`], [`Reader`] |
//! | Read lists, tables and exports | [`input`] |
//! | Read and build arrays of pieces | [`State::pieces`], [`State::from_pieces`], [`Transform::permutation`], [`Transform::from_permutation`] |
//! | Read a cube from photographs | [`scan`] |
//! | Write and draw states | [`State::write`], [`Format`], [`draw`] |
//! | Work on sequences | [`Puzzle::simplify`], [`Puzzle::invert`], [`Puzzle::mirror`], [`Puzzle::count`] |
//! | Count repeats | [`Puzzle::order`], [`Puzzle::explain_order`] |
//! | Scramble | [`Scrambler`], [`Sheet`], [`ScrambleSource`], [`RandomStates`], [`RandomMoves`] |
//! | Solve | [`Solver`], [`Limits`], [`Goal`], [`TableCache`] |
//! | Work as a cuber does | [`SolverBuilder::steps`], [`Check`], [`Insertions`] |
//! | Count time, not moves | [`Costs`], [`SolverBuilder::costs`], [`Puzzle::cost`] |
//! | Find algorithms and memos | [`CaseSet`], [`CaseSolver`], [`MemoScheme`], [`Puzzle::commutator`] |
//! | Write a front end | [`Options`], [`Solver::record`], [`Named`] |
//! | Write a solver | [`Phase`], [`Pipeline`] |
//! | Study a puzzle | [`Group`], [`Distances`], [`Puzzle::export`] |

mod blind;
mod cases;
mod catalog;
mod check;
mod costs;
mod cube3;
mod definition;
pub mod draw;
mod encoding;
mod error;
mod format;
mod goal;
mod group;
pub mod input;
mod insertion;
mod math;
mod names;
mod notation;
mod phase;
mod pruning;
mod puzzle;
mod reduction;
mod runtime;
pub mod scan;
mod scramble;
mod search;
mod sequence;
mod simd;
mod solve;
mod steps;
mod storage;

pub use bytesize::ByteSize;
pub use num_bigint::BigUint;

pub use blind::{Memo, MemoScheme};
pub use cases::{AlgorithmRecord, Case, CaseRecord, CaseSet, CaseSolver, SetDefinition};
pub use check::{Check, CheckedStage, Unsolved};
pub use costs::Costs;
pub use error::{Error, ErrorCode};
pub use format::{ExportFormat, Format, Note, Noted, Reader};
pub use goal::Goal;
pub use group::{Group, GroupBuilder, PieceOrbit, Reach};
pub use names::Named;
pub use notation::{Alg, Lowercase, move_list};
pub use phase::{Distances, Phase, Pipeline};
pub use puzzle::{
    Axis, Cycle, Explanation, Metric, Motion, Orbit as PuzzleOrbit, Puzzle, PuzzleBuilder, Sense,
    State, Transform,
};
#[doc(hidden)]
pub use runtime::limit_malloc_arenas;
pub use runtime::{Event, Limits, TableStage};
pub use scramble::{
    RandomMoves, RandomStates, Scramble, ScrambleEvent, ScrambleOptions, ScrambleSource, Scrambler,
    Sheet,
};
pub use sequence::{CountMetric, Counts, Slice};
#[doc(hidden)]
pub use solve::TwoPhaseSolver;
pub use solve::{
    Method, NoSolution, Options, Orientation, Outcome, Solution, SolutionRecord, Solutions, Solver,
    SolverBuilder, Step, StepRecord,
};
pub use steps::{Insertion, Insertions, Switch};
pub use storage::{CachedTable, TableCache};
