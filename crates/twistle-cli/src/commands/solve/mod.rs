//! `twistle solve`.

mod answer;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::json;
use twistle::{Goal, Method, Options, Pipeline, Puzzle};

use crate::args::{Common, MoveChoice, named, parse_count};
use crate::batch::{Batch, Files, PerPuzzle};
use crate::error::{CommandError, Status};
use crate::reading::{PuzzleName, StateReading};
use crate::{console, paths};
use answer::Solved;

#[derive(clap::Args)]
pub struct Args {
    /// A scramble, stickers (faces URFDLB), a state in any other format, or `solved`
    #[arg(value_name = "STATE")]
    pub words: Vec<String>,
    #[command(flatten)]
    pub puzzle: PuzzleName,
    /// Find a shortest solution; short for --method optimal
    #[arg(long)]
    pub optimal: bool,
    /// How to solve [default: fast where it can do the job, else optimal]
    #[arg(long, value_parser = named::<Method>())]
    pub method: Option<Method>,
    #[command(flatten)]
    pub choice: MoveChoice,
    /// Reach this state, not the solved one
    #[arg(long, value_name = "STATE")]
    pub target: Option<String>,
    /// Reach only cross, xcross, f2l, oll, eoline, first-block, eo-fb, dr-ud, htr and the like;
    /// pieces, as in cross+FR+DFR; a subgroup, as in "<U,R>"; or a mask (or its file) with ? for
    /// stickers that do not matter
    #[arg(long, value_name = "NAME|MASK|FILE", conflicts_with = "target")]
    pub goal: Option<String>,
    /// Take the best over all colors, slots and axes; the solution begins with the rotation
    #[arg(long)]
    pub neutral: bool,
    /// Go on from this partial solution; its round brackets hold moves on the inverse
    #[arg(long, value_name = "MOVES", allow_hyphen_values = true)]
    pub after: Option<String>,
    /// Solve by the phases in this TOML file, each with its own moves and goal
    #[arg(long, value_name = "FILE", conflicts_with_all = ["moves", "goal", "auf"])]
    pub phases: Option<PathBuf>,
    /// Do not count a turn of U before and after (AUF)
    #[arg(long)]
    pub auf: bool,
    /// Minimize the total of prices such as "R2=1.5,U>R=2", of a file of them, or of hands
    #[arg(long, value_name = "LIST|FILE")]
    pub costs: Option<String>,
    /// List every optimal solution
    #[arg(long)]
    pub all: bool,
    /// List also the solutions that are up to K moves longer
    #[arg(long, value_name = "K")]
    pub slack: Option<usize>,
    /// List only the first N solutions [default: 100000]
    #[arg(long, value_name = "N", value_parser = parse_count)]
    pub max_solutions: Option<NonZeroUsize>,
    /// Accept nothing longer; the fast method stops at the first solution within it
    #[arg(long, value_name = "N")]
    pub max_length: Option<usize>,
    /// A budget for each item, such as 10ms or 5s; the fast method uses it to keep improving
    #[arg(long, value_name = "DURATION", value_parser = humantime::parse_duration)]
    pub time: Option<Duration>,
    /// Load or build the tables first and none later, so that no answer stalls
    #[arg(long)]
    pub preload: bool,
    /// Show the steps of a method that has them, as a terminal always does
    #[arg(long)]
    pub explain: bool,
    #[command(flatten)]
    pub reading: StateReading,
    #[command(flatten)]
    pub files: Files,
}

impl Args {
    fn options(&self, puzzle: &Puzzle, common: &Common) -> Result<Options, CommandError> {
        let mut options = self.choice.options(common);
        options.method = self.method;
        options.optimal = self.optimal;
        options.goal = self.goal.as_deref().map(|goal| goal_text(puzzle, goal)).transpose()?;
        options.phases = self.phases.as_deref().map(read_phases).transpose()?;
        options.neutral = self.neutral;
        options.after = self.after.clone();
        options.auf = self.auf;
        options.costs = self.costs.as_deref().map(super::costs::read).transpose()?;
        options.max_length = self.max_length;
        options.time = self.time;
        options.all = self.all;
        options.slack = self.slack;
        options.max_solutions = self.max_solutions.map(NonZeroUsize::get);
        Ok(options)
    }
}

pub fn run(args: &Args, common: &Common) -> Result<Status, CommandError> {
    let (puzzle, reading) = (args.puzzle.open(common)?, args.reading.clone());
    let options = args.options(&puzzle, common)?;
    let jobs = {
        let (reading, options, target) = (reading.clone(), options.clone(), args.target.clone());
        PerPuzzle::new(move |puzzle| {
            let target = reading.state(puzzle, target.as_deref().unwrap_or_default());
            let target = target.map_err(|error| error.within("--target"))?;
            Ok((super::caching_solver(puzzle, &options, &reading.reader())?.build()?, target))
        })
    };
    let limits = super::limits(&options);
    let (method, metric, threads) = jobs.with(&puzzle, |(solver, _)| {
        Ok((solver.method(), solver.metric(), solver.batch_threads(&limits)))
    })?;
    // A stored format: `--resume` compares it with that of an earlier release.
    let mut journal = json!({
        "command": "solve",
        "puzzle": puzzle.definition(),
        "method": method,
        "metric": metric,
        "moves": args.choice.moves,
        "explain": args.explain,
        "target": args.target,
        "goal": options.goal,
        "neutral": args.neutral,
        "after": args.after,
        "auf": args.auf,
        "costs": options.costs,
        "all": options.is_listing(),
        "slack": args.slack,
        "max-solutions": args.max_solutions,
        "reading": reading,
        "max-length": args.max_length,
        "time": args.time.map(|time| time.as_secs_f64()),
    });
    if let Some(phases) = &options.phases {
        journal["phases"] = json!(phases);
    }
    let batch = Batch::read(
        args.puzzle.states(&puzzle, &reading),
        &args.words,
        &args.files,
        common,
        journal,
    )?;
    if args.preload {
        // If this is interrupted the batch notices, and keeps what an earlier run left.
        jobs.with(&puzzle, |(solver, _)| {
            solver.preload(&limits);
            Ok(())
        })?;
        console::clear_progress();
    }
    let is_friendly = batch.is_friendly();
    let explain = args.explain;
    batch.with_headings(options.is_listing()).run(threads, move |puzzle, text| {
        let state = reading.state(puzzle, text)?;
        let record = jobs.with(puzzle, |(solver, target)| {
            Ok(solver.record_for(&state, target, &solver.solve_to(&state, target, &limits)?)?)
        })?;
        if let (Some(list), Some(false)) = (&record.solutions, record.complete) {
            let count = list.len();
            let cause = cause_of_cut(count, &options);
            console::tell(&format!("note: the list is cut short after {count}, by {cause}"));
        }
        let shows_scramble = is_friendly && state != puzzle.solved();
        let scramble = shows_scramble.then(|| reading.scramble(puzzle, text)).flatten();
        Ok(Solved { record, explain, scramble })
    })
}

fn read_phases(path: &Path) -> Result<Pipeline, CommandError> {
    let text = paths::read(Some(path), "the phases", 1 << 20)?;
    Pipeline::from_toml(&text).map_err(|error| CommandError::from(error).within(path.display()))
}

/// Returns the text of `--goal`, or of the file that it names.
pub(super) fn goal_text(puzzle: &Puzzle, goal: &str) -> Result<String, CommandError> {
    let path = Path::new(goal);
    let looks_like_file = path.extension().is_some() && !goal.contains(['?', '{']);
    if Goal::named(puzzle, goal).is_ok() || !(path.exists() || looks_like_file) {
        return Ok(goal.into());
    }
    let text = paths::read(Some(path), "the goal", 16 << 20)?;
    let lines = text.lines().filter(|line| !line.trim_start().starts_with('#'));
    Ok(lines.collect::<Vec<_>>().join("\n"))
}

/// Returns the option that ended a list after `count` solutions.
fn cause_of_cut(count: usize, options: &Options) -> &'static str {
    /// The library's limit, where `--max-solutions` gives none.
    const DEFAULT_MAX_SOLUTIONS: usize = 100_000;
    if count >= options.max_solutions.unwrap_or(DEFAULT_MAX_SOLUTIONS) {
        "--max-solutions"
    } else if options.time.is_some() {
        "--time or --memory, and its last length may have gaps"
    } else {
        "--memory"
    }
}
