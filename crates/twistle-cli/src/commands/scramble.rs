//! `twistle scramble`.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use serde::Serialize;
use twistle::{
    Format, Limits, Method, Metric, Puzzle, RandomMoves, RandomStates, Reader, ScrambleEvent,
    ScrambleOptions, ScrambleSource, Sheet, TableCache,
};

use crate::args::{Common, named};
use crate::batch::{Answer, Batch};
use crate::error::{CommandError, Status};
use crate::reading::PuzzleName;
use crate::{console, paths};

#[derive(clap::Args)]
pub struct Args {
    /// How many scrambles
    #[arg(long, short = 'n', default_value_t = 1)]
    pub count: usize,
    /// Give the same scrambles as any other run with this seed [default: the system's randomness]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Scramble by the WCA's rules for this event. Only TNoodle may be used at a competition
    #[arg(long, value_name = "ID", value_parser = named::<ScrambleEvent>())]
    #[arg(conflicts_with_all = ["subset", "moves", "depth", "uniform"])]
    pub event: Option<ScrambleEvent>,
    /// Draw uniform states of a subset: ll, lsll, ell, cross-solved, edges, corners, lse, 2gen, 3gen,
    /// eo, dr, htr, or a set of `cases` such as pll
    #[arg(long, value_name = "NAME", conflicts_with_all = ["moves", "depth"])]
    pub subset: Option<String>,
    /// Draw uniform states of the subgroup of these moves, such as R,U, and use no others
    #[arg(long, value_name = "LIST")]
    pub moves: Option<Vec<String>>,
    /// Give states that are exactly this many moves from solved
    #[arg(long, value_name = "N", conflicts_with = "uniform")]
    pub depth: Option<usize>,
    /// What counts as one move of --depth [default: htm]
    #[arg(long, value_parser = named::<Metric>(), requires = "depth")]
    pub metric: Option<Metric>,
    /// Draw uniformly random states of a large puzzle too, in place of random moves
    #[arg(long)]
    pub uniform: bool,
    /// Give up on a scramble after this long
    #[arg(long, value_name = "DURATION", value_parser = humantime::parse_duration)]
    pub time: Option<Duration>,
    /// Also write the scrambles and their pictures to this HTML file, for printing
    #[arg(long, value_name = "FILE")]
    pub sheet: Option<PathBuf>,
    #[command(flatten)]
    pub puzzle: PuzzleName,
}

#[derive(Serialize)]
struct Scramble {
    scramble: String,
    /// It leads to a uniformly random state.
    uniform: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    event: Option<ScrambleEvent>,
}

type Answerer = dyn Fn(&str) -> Result<Scramble, CommandError> + Send + Sync;

/// Items, and the way from each to its scramble.
struct Job {
    puzzle: Puzzle,
    title: String,
    items: Box<dyn Iterator<Item = String> + Send>,
    answer: Box<Answerer>,
}

pub fn run(args: &Args, common: &Common) -> Result<Status, CommandError> {
    if let Some(path) = &args.sheet {
        check_sheet(path, args.count)?;
    }
    let is_plain = args.event.is_none()
        && args.subset.is_none()
        && args.moves.is_none()
        && args.depth.is_none();
    let job = if is_plain { of_puzzle(args, common)? } else { of_options(args, common)? };
    let Job { puzzle, title, items, answer } = job;
    let threads =
        common.threads.or(thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
    let Some(path) = &args.sheet else {
        let batch = Batch::generated(&puzzle, items.take(args.count), common)?;
        return batch.run(threads, move |_, item| answer(item));
    };
    paths::check_output(path)?;
    let (items, made) =
        (Vec::from_iter(items.take(args.count)), Arc::new(Mutex::new(BTreeMap::new())));
    let (batch, shared) =
        (Batch::generated(&puzzle, items.clone().into_iter(), common)?, Arc::clone(&made));
    let status = batch.run(threads, move |_, item| {
        let answer = answer(item)?;
        console::lock(&shared).insert(item.to_owned(), answer.scramble.clone());
        Ok(answer)
    })?;
    if status == Status::ANSWERED {
        let (made, mut sheet) = (console::lock(&made), Sheet::new(&title));
        for scramble in items.iter().filter_map(|item| made.get(item)) {
            sheet.add(&puzzle, &puzzle.parse_alg(scramble)?)?;
        }
        paths::write(path, sheet.to_html())?;
    }
    Ok(status)
}

fn check_sheet(path: &Path, count: usize) -> Result<(), CommandError> {
    let is_html =
        |ending: &std::ffi::OsStr| ["html", "htm"].iter().any(|it| ending.eq_ignore_ascii_case(it));
    if !path.extension().is_none_or(is_html) {
        return Err(CommandError::usage(
            "--sheet writes HTML, so name a .html file; a browser prints it to PDF",
        ));
    }
    if count > Sheet::MOST_SCRAMBLES {
        return Err(CommandError::usage(format!(
            "a sheet may have at most {} scrambles",
            Sheet::MOST_SCRAMBLES
        )));
    }
    Ok(())
}

fn limits(args: &Args) -> Limits {
    args.time.into_iter().fold(super::until_interrupted(), Limits::time)
}

/// Each item is the number of its scramble.
fn of_options(args: &Args, common: &Common) -> Result<Job, CommandError> {
    let mut options = ScrambleOptions::default();
    (options.event, options.subset) = (args.event, args.subset.clone());
    options.moves = args.moves.as_ref().map(|lists| {
        lists.iter().flat_map(|list| twistle::move_list(list)).map(String::from).collect()
    });
    (options.depth, options.metric) = (args.depth, args.metric);
    (options.seed, options.memory) = (args.seed, common.memory.map(|cap| cap.0));
    let puzzle = args.puzzle.puzzle.is_some().then(|| args.puzzle.open(common)).transpose()?;
    let scrambler = options.scrambler(puzzle.as_ref(), &super::until_interrupted(), |builder| {
        TableCache::for_user()
            .into_iter()
            .fold(builder.on_event(console::show), |it, cache| it.cache(cache))
    })?;
    let (puzzle, title, limits) =
        (scrambler.puzzle().clone(), scrambler.title().into(), limits(args));
    let answer = move |item: &str| {
        let made = scrambler.scramble(item.parse::<u64>().expect("it is a number") - 1, &limits)?;
        Ok(Scramble { scramble: made.to_string(), uniform: made.is_uniform(), event: made.event() })
    };
    let items = Box::new((1_u64..).map(|number| number.to_string()));
    Ok(Job { puzzle, title, items, answer: Box::new(answer) })
}

fn of_puzzle(args: &Args, common: &Common) -> Result<Job, CommandError> {
    let puzzle = args.puzzle.open(common)?;
    let source = if args.uniform { ScrambleSource::uniform } else { ScrambleSource::new };
    match source(&puzzle, args.seed, common.memory, &super::until_interrupted())? {
        ScrambleSource::States(states) => of_states(states, puzzle, args, common),
        ScrambleSource::Moves(scrambles) => Ok(of_moves(scrambles, puzzle)),
    }
}

fn of_states(
    states: RandomStates,
    puzzle: Puzzle,
    args: &Args,
    common: &Common,
) -> Result<Job, CommandError> {
    // With one thread for each state, a seed gives the same moves too, and not only the same states.
    let mut options = common.options();
    options.threads = Some(1);
    options.method = (!states.are_quick_to_solve()).then_some(Method::Fast);
    let solver = super::caching_solver(&puzzle, &options, &Reader::new())?.build()?;
    let solved = puzzle.solved();
    // Without a bound on the length, the fast method would use all the time.
    let limits = args.time.iter().fold(limits(args), |limits, _| limits.max_length(usize::MAX));
    let answer = move |text: &str| {
        let format = if text.starts_with('{') { Format::Kpuzzle } else { Format::Facelets };
        let outcome =
            solver.solve_to(&solved, &solved.puzzle().parse_state_as(text, format)?, &limits)?;
        Ok(Scramble { scramble: solver.record(&outcome)?.solution, uniform: true, event: None })
    };
    let items = Box::new(states.map(|state| super::in_full(&state)));
    Ok(Job { title: puzzle.name().into(), puzzle, items, answer: Box::new(answer) })
}

fn of_moves(scrambles: RandomMoves, puzzle: Puzzle) -> Job {
    console::tell(&format!(
        "note: a random state of {} is too far to solve optimally, so these are random moves, which are not \
         uniform; --uniform gives uniform ones by the fast method",
        puzzle.name()
    ));
    let answer = |text: &str| Ok(Scramble { scramble: text.into(), uniform: false, event: None });
    let items = Box::new(scrambles.map(|alg| alg.to_string()));
    Job { title: puzzle.name().into(), puzzle, items, answer: Box::new(answer) }
}

impl Answer for Scramble {
    fn plain(&self) -> String {
        self.scramble.clone()
    }

    fn friendly(&self) -> String {
        self.plain()
    }
}
