//! `twistle check`.

use std::io::{self, IsTerminal};
use std::path::Path;
use std::time::Duration;

use twistle::{Alg, Check, CheckedStage, Puzzle, Solver, State, TableCache, Unsolved};

use crate::args::Common;
use crate::error::{CommandError, Status};
use crate::reading::{PuzzleName, StateReading};
use crate::{console, paths};

#[derive(clap::Args)]
pub struct Args {
    /// The scramble, or a state in any format
    pub scramble: String,
    /// The solution, which may have lines and comments; - or none reads standard input
    pub solution: Option<String>,
    #[command(flatten)]
    pub puzzle: PuzzleName,
    /// The time for the optimal length of each stage; 0s searches for none
    #[arg(long, value_name = "DURATION", default_value = "500ms", value_parser = humantime::parse_duration)]
    pub time: Duration,
    #[command(flatten)]
    pub reading: StateReading,
}

pub fn run(args: &Args, common: &Common) -> Result<Status, CommandError> {
    let puzzle = args.puzzle.open(common)?;
    let solution = match args.solution.as_deref() {
        None if io::stdin().is_terminal() => {
            return Err(CommandError::usage(
                "give a scramble and a solution, each in double quotes",
            ));
        }
        None | Some("-") => paths::read(None::<&Path>, "the solution", 16 << 20)?,
        Some(text) => text.into(),
    };
    let (scramble, solution) = read(&puzzle, &args.reading, &args.scramble, &solution)?;
    let mut check = Check::new(&scramble, &solution)
        .map_err(|it| CommandError::from(it).within("the solution"))?;
    let mut options = common.options();
    options.time = Some(args.time);
    let builder = || {
        let mut builder = Solver::builder(&puzzle).on_event(console::show);
        if let Some(threads) = options.threads {
            builder = builder.threads(threads);
        }
        if let Some(cap) = common.memory {
            builder = builder.memory(cap);
        }
        match TableCache::for_user() {
            Ok(cache) => builder.cache(cache),
            Err(_) => builder,
        }
    };
    check.find_optimal(builder, &super::limits(&options))?;
    console::print(&match common.json {
        true => serde_json::to_string(&check).expect("the keys are strings") + "\n",
        false => report(&check),
    })?;
    Ok(if check.solved { Status::ANSWERED } else { Status::NO_ANSWER })
}

/// Reads a scramble, in which round brackets only group, and moves for it.
pub(super) fn read(
    puzzle: &Puzzle,
    reading: &StateReading,
    scramble: &str,
    moves: &str,
) -> Result<(State, Alg), CommandError> {
    let state = reading.reader().niss(false).state(puzzle, scramble);
    let state = state.map_err(|error| CommandError::from(error).within("the scramble"))?;
    let alg = reading.moves.alg(puzzle, moves).map_err(|error| error.within("the solution"))?;
    Ok((crate::reading::told(state), alg))
}

fn report(check: &Check) -> String {
    let mut text = String::from(if check.solved { "Solved" } else { "Not solved" });
    let counts = ["htm", "qtm", "stm", "etm", "slash"]
        .map(|name| Some(format!("{} {name}", check.counts.get(name)?)));
    text += &format!(": {}\n", Vec::from_iter(counts.into_iter().flatten()).join(", "));
    for kind in &check.unsolved {
        text += &format!("Left: {}\n", left(kind));
    }
    if let Some(method) = check.method {
        text += &format!("Method: {method}\n");
    }
    if !check.stages.is_empty() {
        text += "  Stage         Length  Optimal  Moves\n";
    }
    for CheckedStage { name, moves, length, optimal, lower_bound, .. } in &check.stages {
        let bound = lower_bound.filter(|&it| it > 0).map(|least| format!(">= {least}"));
        let best = optimal.map(|it| it.to_string()).or(bound).unwrap_or_default();
        text += &format!("  {name:<12}  {length:>6}  {best:>7}  {moves}\n");
    }
    text
}

fn left(Unsolved { kind, misplaced, twisted, .. }: &Unsolved) -> String {
    const MOST_NAMED: usize = 24;
    let part = |places: &[String], how: &str| {
        let plural = if places.len() == 1 || kind.ends_with('s') { "" } else { "s" };
        let names = if places.len() <= MOST_NAMED {
            format!(" ({})", places.join(" "))
        } else {
            String::new()
        };
        (!places.is_empty()).then(|| format!("{} {how}{kind}{plural}{names}", places.len()))
    };
    let turned = if kind == "edge" { "flipped " } else { "twisted " };
    Vec::from_iter([part(misplaced, ""), part(twisted, turned)].into_iter().flatten()).join(", ")
}
