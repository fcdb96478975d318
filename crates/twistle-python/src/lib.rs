//! `twistle._native`, the private half of the Python package. The public classes are in `python/`.
//!
//! Sequences cross as text, and settings as dictionaries. `_native.pyi` has the signatures.

mod arrays;
mod cases;
mod draw;
mod ending;
mod error;
mod fork;
mod group;
mod input;
mod options;
mod pool;
mod puzzle;
mod random;
mod row_moves;
mod scan;
mod scramble;
mod solver;
mod steps;
mod tables;
mod wait;

use std::ffi::OsString;

use pyo3::prelude::*;

/// Runs the `twistle` command and returns its exit code.
#[pyfunction]
fn command(py: Python, args: Vec<OsString>) -> i32 {
    py.detach(|| twistle_cli::run(&args))
}

#[pyfunction]
fn move_list(text: &str) -> Vec<&str> {
    twistle::move_list(text)
}

/// Returns whether an error code says that valid input has no solution.
#[pyfunction]
fn is_unsolved(code: &str) -> bool {
    code.parse().is_ok_and(twistle::ErrorCode::is_unsolved)
}

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        arrays::Rows,
        cases::{CaseSet, CaseSolver, commutator, cost, memo, rank, read_set},
        command,
        draw::Scene,
        fork::{after_fork, before_fork},
        group::Group,
        input::{Items, read_text},
        is_unsolved, move_list,
        options::{parse_size, read_pipeline},
        pool::{Pool, Ticket},
        puzzle::{Puzzle, State},
        random::{RandomMoves, RandomStates, scramble_source},
        row_moves::RowMoves,
        scan::{Photo, Scanner, fit_faces},
        scramble::{Scrambler, scramble_events, scramble_subsets},
        solver::{Events, Solver, distances},
        steps::{check, insert},
        tables::{Table, cached_tables, user_cache},
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
