//! One module for each command.

pub mod alg;
pub mod cases;
pub mod check;
pub mod convert;
mod costs;
pub mod distances;
pub mod export;
pub mod group;
pub mod insert;
pub mod memo;
pub mod msquare;
pub mod order;
pub mod scan;
pub mod scramble;
pub mod show;
pub mod solve;
pub mod steps;
pub mod tables;

use clap::CommandFactory;
use twistle::{Alg, Format, Limits, Options, Puzzle, Reader, SolverBuilder, State, TableCache};

use crate::args::Cli;
use crate::error::{CommandError, Status};
use crate::{console, interrupt};

pub fn completions(shell: clap_complete::Shell) -> Result<Status, CommandError> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "twistle", &mut script);
    console::print(&String::from_utf8_lossy(&script))?;
    Ok(Status::ANSWERED)
}

/// Starts a solver that reports to the console.
fn solver(
    puzzle: &Puzzle,
    options: &Options,
    reader: &Reader,
) -> Result<SolverBuilder, CommandError> {
    options
        .chosen_method()
        .map_err(|error| CommandError::usage(format!("{error}; drop --method")))?;
    if let Some(goal) = &options.goal {
        let goal = twistle::Goal::parse(puzzle, goal, reader);
        goal.map_err(|error| CommandError::from(error).within("--goal"))?;
    }
    Ok(options.builder(puzzle, reader)?.on_event(console::show))
}

/// Starts a solver as [`solver`] does, with the user's cache if there is one.
fn caching_solver(
    puzzle: &Puzzle,
    options: &Options,
    reader: &Reader,
) -> Result<SolverBuilder, CommandError> {
    let mut builder = solver(puzzle, options, reader)?;
    match TableCache::for_user() {
        Ok(cache) => builder = builder.cache(cache),
        Err(error) => console::tell(&format!("warning: {error}; solving from memory")),
    }
    Ok(builder)
}

/// Returns the limits of work that only Ctrl-C ends.
fn until_interrupted() -> Limits {
    limits(&Options::default())
}

/// Returns the limits that the options set, and that Ctrl-C ends.
fn limits(options: &Options) -> Limits {
    options.limits().stop_flag(interrupt::flag().clone())
}

/// Returns a state's stickers or labels, or its pattern if those would leave something out.
fn in_full(state: &State) -> String {
    let whole = |format| state.write(format).ok().filter(|text| text.notes().is_empty());
    let text = whole(Format::Facelets).or_else(|| whole(Format::Kpuzzle));
    text.map_or_else(|| state.to_string(), |text| text.into_value())
}

/// Returns digits in groups of three.
fn with_commas(digits: &str) -> String {
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    groups.collect::<Vec<_>>().join(",")
}

/// Returns moves as they were read, cut to a length that a person would look at.
fn as_read(alg: &Alg) -> String {
    const MOST: usize = 200;
    let text = alg.to_string();
    match text.char_indices().nth(MOST) {
        _ if alg.is_empty() => "(no moves)".into(),
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text,
    }
}
