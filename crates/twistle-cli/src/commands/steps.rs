//! `twistle steps`.

use std::num::NonZeroUsize;
use std::time::Duration;

use serde::Serialize;
use serde_json::json;
use twistle::{Options, SolutionRecord, Switch};

use crate::args::{Common, named, parse_count};
use crate::batch::{Answer, Batch, Files, PerPuzzle};
use crate::console;
use crate::error::{CommandError, Status};
use crate::reading::{PuzzleName, StateReading};

pub const HELP: &str = "\
Steps: eo, dr, htr, fr, frls, leave-slice and finish, each but the last also on one axis, as in eo-fb; \
or goals such as cross, xcross, eoline, first-block and cross+FR+DFR.

Options of one step, in square brackets: max=N, min=N, keep=N (candidates), switch=WHEN; and for dr, \
triggers=LIST, rzp=N, subsets=LIST and direct.

Examples:
  twistle steps eo --all --max-length 4 --switch any \"R' U' F D2 L2 F R2 U2 F R' U' F\"
  twistle steps \"eo[max=5] > dr[triggers=R,RU2R] > htr > finish\" --switch start --explain \"...\"
  twistle steps htr --after \"B (U F)\" \"...\"";

#[derive(clap::Args)]
pub struct Args {
    /// A step, or a chain such as "eo > dr > htr > finish"
    pub steps: String,
    /// A scramble, or a state in any format
    #[arg(value_name = "STATE")]
    pub words: Vec<String>,
    /// Where moves may be made on the inverse (NISS) [default: none]
    #[arg(long, value_name = "WHEN", value_parser = named::<Switch>())]
    pub switch: Option<Switch>,
    /// Go on from this partial solution; its round brackets hold moves on the inverse
    #[arg(long, value_name = "MOVES", allow_hyphen_values = true)]
    pub after: Option<String>,
    /// Try all colors, slots and axes
    #[arg(long)]
    pub neutral: bool,
    /// List every shortest solution, or with a bound on the length every one within it
    #[arg(long)]
    pub all: bool,
    /// List also the solutions that are up to K moves longer than the shortest
    #[arg(long, value_name = "K")]
    pub slack: Option<usize>,
    /// List the N shortest solutions, or at most N with --all [default: 100000]
    #[arg(long, value_name = "N", value_parser = parse_count)]
    pub max_solutions: Option<NonZeroUsize>,
    /// Accept nothing longer, in all steps together
    #[arg(long, value_name = "N")]
    pub max_length: Option<usize>,
    /// A budget for each item, such as 5s; a chain uses it to keep improving
    #[arg(long, value_name = "DURATION", value_parser = humantime::parse_duration)]
    pub time: Option<Duration>,
    /// Show the first solution step by step, as a terminal always does
    #[arg(long)]
    pub explain: bool,
    #[command(flatten)]
    pub reading: StateReading,
    #[command(flatten)]
    pub files: Files,
}

#[derive(Serialize)]
struct Listed {
    #[serde(flatten)]
    record: SolutionRecord,
    #[serde(skip)]
    explain: bool,
}

impl Args {
    fn options(&self, common: &Common) -> Options {
        let mut options = common.options();
        options.steps = Some(self.steps.clone());
        options.switch = self.switch;
        options.after = self.after.clone();
        options.neutral = self.neutral;
        options.all = self.all;
        options.max_solutions = self.max_solutions.map(NonZeroUsize::get);
        let has_any_length = self.max_solutions.is_some() && !self.all;
        options.slack = self.slack.or(has_any_length.then_some(usize::MAX));
        options.max_length = self.max_length;
        options.time = self.time;
        options
    }
}

pub fn run(args: &Args, common: &Common) -> Result<Status, CommandError> {
    let (name, reading, options) =
        (PuzzleName { puzzle: None }, args.reading.clone(), args.options(common));
    let (puzzle, limits, is_listing) =
        (name.open(common)?, super::limits(&options), options.is_listing());
    let journal = json!({
        "command": "steps",
        "steps": args.steps,
        "switch": args.switch,
        "after": args.after,
        "neutral": args.neutral,
        "all": is_listing,
        "slack": options.slack,
        "max-solutions": args.max_solutions,
        "max-length": args.max_length,
        "time": args.time.map(|time| time.as_secs_f64()),
        "explain": args.explain,
        "reading": reading,
    });
    let reader = reading.reader();
    let solvers =
        PerPuzzle::new(move |puzzle| Ok(super::solver(puzzle, &options, &reader)?.build()?));
    let threads = solvers.with(&puzzle, |solver| Ok(solver.threads()))?;
    let batch =
        Batch::read(name.states(&puzzle, &reading), &args.words, &args.files, common, journal)?;
    let (explain, asked) = (args.explain, args.max_solutions.filter(|_| !args.all));
    batch.with_headings(is_listing || explain).run(threads, move |puzzle, text| {
        let state = reading.state(puzzle, text)?;
        let record =
            solvers.with(puzzle, |solver| Ok(solver.record(&solver.solve(&state, &limits)?)?))?;
        let count = record.solutions.as_ref().map_or(0, Vec::len);
        if record.complete == Some(false) && asked.is_none_or(|asked| count < asked.get()) {
            console::tell(&format!(
                "note: there may be more than these {count} solutions; --max-solutions, --time, \
                 --memory or the candidates that a step keeps ended the list"
            ));
        }
        Ok(Listed { record, explain })
    })
}

impl Listed {
    fn solutions(&self) -> &[String] {
        self.record.solutions.as_deref().unwrap_or_default()
    }

    /// Returns the first solution as competitors write it, a step a line, each begun with a line break.
    fn explanation(&self) -> String {
        let steps = self.record.steps.as_deref().unwrap_or_default();
        let width = steps.iter().map(|step| step.moves.len()).max().unwrap_or(0);
        let (mut text, mut total) = (String::new(), 0);
        for step in steps {
            let length =
                step.moves.split_whitespace().filter(|it| !it.starts_with(['x', 'y', 'z'])).count();
            total += length;
            text += &format!(
                "\n  {:width$}  // {} ({length}/{total}): {}",
                step.moves, step.name, step.description
            );
        }
        text
    }
}

impl Answer for Listed {
    const COLUMNS: &[&str] = &["solution", "length"];

    fn cells(&self) -> Vec<String> {
        vec![self.solutions().join("\n"), self.record.length.to_string()]
    }

    fn plain(&self) -> String {
        self.solutions().join("\n") + &if self.explain { self.explanation() } else { String::new() }
    }

    fn friendly(&self) -> String {
        let proof = if self.record.optimal { ", optimal" } else { "" };
        match (self.solutions(), self.record.length) {
            (_, 0) => "Solution: no moves are needed".into(),
            ([one], 1) => format!("Solution: {one}  (1 move{proof}){}", self.explanation()),
            ([one], length) => {
                format!("Solution: {one}  ({length} moves{proof}){}", self.explanation())
            }
            (all, length) => {
                format!("{} solutions, from {length} moves:\n{}", all.len(), self.plain())
            }
        }
    }
}
