//! Tests of the public API, against known facts and plain reference models.
#![allow(clippy::unwrap_used)]

mod any_puzzle;
mod big_cubes;
mod blind;
mod blocked;
mod breadth_first;
mod builder;
mod cache;
mod cases;
mod clock;
mod costs;
mod cubers;
mod definitions;
mod draw;
mod events;
mod facelets;
mod fast;
mod formats;
mod general;
mod group;
mod hunting;
mod imports;
mod input;
mod move_sets;
mod notation;
mod optimal;
mod order;
mod phases;
mod pieces;
mod reading;
mod reference;
mod scan;
mod scramble;
mod sequences;
mod square1;
mod steps;
mod stickers;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use twistle::{ByteSize, Limits, Method, Metric, Puzzle, Solution, Solver, SolverBuilder};

const FACES: &[&str] = &["U", "R", "F", "D", "L", "B"];

fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

/// Makes sequences of the given moves, each with any amount.
fn sequence(
    families: &[&str],
    length: std::ops::Range<usize>,
) -> impl Strategy<Value = String> + use<> {
    let moves =
        families.iter().flat_map(|family| ["", "2", "'"].map(|amount| format!("{family}{amount}")));
    let step = prop::sample::select(moves.collect::<Vec<_>>());
    prop::collection::vec(step, length).prop_map(|moves| moves.join(" "))
}

/// Returns seeded random states.
fn random_states(count: usize) -> Vec<twistle::State> {
    twistle::RandomStates::seeded(&cube(3), 1).unwrap().take(count).collect()
}

fn cube_metrics() -> Vec<Metric> {
    Metric::ALL.iter().copied().filter(|&metric| metric != Metric::Slash).collect()
}

fn cube(size: usize) -> Puzzle {
    Puzzle::cube(size).unwrap()
}

/// Starts a solver whose tables are quick to build.
fn small_solver(puzzle: &Puzzle) -> SolverBuilder {
    Solver::builder(puzzle).method(Method::Optimal).memory(ByteSize::mib(52)).threads(2)
}

fn solve(solver: &Solver, puzzle: &Puzzle, state: &str) -> Solution {
    let state = puzzle.parse_state(state).unwrap();
    solver.solve(&state, &Limits::default()).unwrap().solution().unwrap()
}
