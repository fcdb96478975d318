//! `twistle cases`: the cases of an algorithm set, their algorithms, and sheets of them.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde::Serialize;
use serde_json::{Value, json};
use twistle::{CaseRecord, CaseSet, CaseSolver, Limits, Options, SetDefinition};

use super::memo::Scheme;
use crate::args::{Common, MoveChoice, parse_count};
use crate::batch::{Answer, Batch, Files};
use crate::console::{self, lock};
use crate::error::{CommandError, Status};
use crate::paths;
use crate::reading::{PuzzleName, StateReading};

/// The algorithms of a case that a terminal or a page shows, unless a number is asked for.
const SHOWN: usize = 5;

#[derive(clap::Args)]
pub struct Args {
    /// f2l, oll, pll, coll, cmll, zbll, 1lll, cll, eg1, eg2, corner-cycles, edge-cycles, wing-cycles,
    /// x-center-cycles, t-center-cycles, or a TOML file that defines a set
    #[arg(required_unless_present = "start")]
    pub set: Option<String>,
    /// Name the case of this state
    #[arg(value_name = "STATE")]
    pub words: Vec<String>,
    #[command(flatten)]
    pub puzzle: PuzzleName,
    /// Define the set by its states: a goal that they meet, sequences as in "<U, R U R'>", or any
    #[arg(long, value_name = "GOAL|<LIST>")]
    pub start: Option<String>,
    /// What that set's algorithms reach [default: solved]
    #[arg(long, value_name = "NAME|MASK", requires = "start")]
    pub goal: Option<String>,
    /// In that set, count turns of U before and after
    #[arg(long, requires = "start")]
    pub no_auf: bool,
    #[command(flatten)]
    pub scheme: Scheme,
    /// Only the case or the subset with this name; it may be given again
    #[arg(long, value_name = "NAME", conflicts_with_all = ["words", "input"])]
    pub case: Vec<String>,
    /// Write a sheet too: HTML with pictures, or a table if the name ends in .csv
    #[arg(long, value_name = "FILE", conflicts_with_all = ["words", "input"])]
    pub sheet: Option<PathBuf>,
    /// Find each case's shortest algorithms, and list them the cheapest first
    #[arg(long)]
    pub solve: bool,
    #[command(flatten)]
    pub choice: MoveChoice,
    /// Rank by hands, or by prices such as "R2=1.5,F=2", or a file of them [default: length]
    #[arg(long, value_name = "LIST|FILE", requires = "solve")]
    pub costs: Option<String>,
    /// List also the algorithms that are up to K moves longer
    #[arg(long, value_name = "K", requires = "solve")]
    pub slack: Option<usize>,
    /// Keep only the cheapest N of each case [default: 100000]
    #[arg(long, value_name = "N", value_parser = parse_count, requires = "solve")]
    pub max_solutions: Option<NonZeroUsize>,
    /// List nothing longer
    #[arg(long, value_name = "N", requires = "solve")]
    pub max_length: Option<usize>,
    /// A budget for listing the set, and one for each case
    #[arg(long, value_name = "DURATION", value_parser = humantime::parse_duration)]
    pub time: Option<Duration>,
    #[command(flatten)]
    pub reading: StateReading,
    #[command(flatten)]
    pub files: Files,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Line {
    Case {
        #[serde(flatten)]
        record: CaseRecord,
        #[serde(skip)]
        shown: usize,
    },
    /// A state that is solved up to AUF.
    Solved { name: &'static str, solved: bool },
}

impl Args {
    /// Returns the set's definition, and the words of the state.
    fn definition(&self) -> Result<(SetDefinition, Vec<String>), CommandError> {
        let (set, mut words) = (self.set.as_deref().unwrap_or_default(), self.words.clone());
        let mut definition = SetDefinition::default();
        if self.start.is_some() {
            words.splice(0..0, self.set.clone());
            (definition.start, definition.goal) = (self.start.clone(), self.goal.clone());
            definition.auf = self.no_auf.then_some(false);
        } else if set.contains(['.', '/', '\\']) {
            let text = paths::read(Some(Path::new(set)), "the set's definition", 16 << 20)?;
            definition =
                SetDefinition::from_toml(&text).map_err(|e| CommandError::from(e).within(set))?;
            if definition.name.is_none() && definition.start.is_some() {
                definition.name = Path::new(set).file_stem().map(|it| it.to_string_lossy().into());
            }
        } else {
            definition.name = Some(set.into());
        }
        definition.buffers = self.scheme.buffers.clone().or(definition.buffers);
        definition.letters = self.scheme.letters.clone().or(definition.letters);
        Ok((definition, words))
    }

    fn options(&self, common: &Common) -> Result<Options, CommandError> {
        let mut options = self.choice.options(common);
        if !self.solve && (options.moves.is_some() || options.metric != Default::default()) {
            return Err(CommandError::usage("--moves and --metric are for --solve"));
        }
        options.costs = self.costs.as_deref().map(super::costs::read).transpose()?;
        options.slack = self.slack;
        options.max_solutions = self.max_solutions.map(NonZeroUsize::get);
        options.max_length = self.max_length;
        options.time = self.time;
        Ok(options)
    }
}

pub fn run(args: &Args, common: &Common) -> Result<Status, CommandError> {
    let ((definition, words), options) = (args.definition()?, args.options(common)?);
    let (limits, reading) = (super::limits(&options), args.reading.clone());
    let puzzle = args.puzzle.puzzle.as_ref().map(|_| args.puzzle.open(common)).transpose()?;
    let set = definition.open(puzzle.as_ref(), common.memory, &limits)?;
    let solver = match args.solve {
        true => Some(CaseSolver::new(
            &set,
            super::caching_solver(set.puzzle(), &options, &reading.reader())?,
        )?),
        false => None,
    };
    let threads = common.threads.or_else(|| std::thread::available_parallelism().ok());
    let threads = solver.as_ref().map_or(threads.map_or(1, NonZeroUsize::get), CaseSolver::threads);
    let shown = options.max_solutions.unwrap_or(SHOWN);
    let journal = json!({
        "command": "cases",
        "puzzle": set.puzzle().definition(),
        "set": definition,
        "solve": args.solve,
        "moves": options.moves,
        "metric": options.metric,
        "costs": options.costs,
        "slack": args.slack,
        "max-solutions": args.max_solutions,
        "max-length": args.max_length,
        "time": args.time.map(|time| time.as_secs_f64()),
        "reading": reading,
    });
    if words.is_empty() && args.files.input.is_none() {
        return list(args, common, Listing { set, solver, limits, threads, shown }, journal);
    }
    if args.sheet.is_some() || !args.case.is_empty() {
        return Err(CommandError::usage("--sheet and --case take no state"));
    }
    let mut expected = args.puzzle.states(set.puzzle(), &reading);
    expected.is_fixed = true;
    Batch::read(expected, &words, &args.files, common, journal)?.run(
        threads,
        move |puzzle, text| {
            let state = reading.state(puzzle, text)?;
            let record = match &solver {
                Some(solver) => solver.solve_state(&state, &limits)?,
                None => set.identify(&state)?.map(|case| set.record(case, &limits)).transpose()?,
            };
            let solved = Line::Solved { name: "solved", solved: true };
            Ok(record.map_or(solved, |record| Line::Case { record, shown }))
        },
    )
}

struct Listing {
    set: CaseSet,
    solver: Option<CaseSolver>,
    limits: Limits,
    threads: usize,
    shown: usize,
}

/// Answers each chosen case, and then writes the sheet.
fn list(
    args: &Args,
    common: &Common,
    listing: Listing,
    journal: Value,
) -> Result<Status, CommandError> {
    let Listing { set, solver, limits, threads, shown } = listing;
    let mut cases = if args.case.is_empty() { set.cases().iter().collect() } else { Vec::new() };
    for name in &args.case {
        cases.extend(set.select(name)?);
    }
    let names: Vec<String> = cases.iter().map(|case| case.name().into()).collect();
    let by_name: HashMap<_, _> = names.iter().cloned().zip(cases.into_iter().cloned()).collect();
    let is_resumed = args.files.resume && args.sheet.is_some();
    if is_resumed && !common.json {
        return Err(CommandError::usage(
            "--sheet reads back what --resume skips, so it needs --json",
        ));
    }
    if let Some(sheet) = &args.sheet {
        paths::check_output(sheet)?;
        // The sheet is written last, and a long search should not be for nothing.
        let folder = sheet.parent().unwrap_or(sheet).join(".");
        let failed = |error| CommandError::io(format!("write {}", sheet.display()), &error);
        folder.metadata().map_err(failed)?;
    }
    let batch =
        Batch::listed(set.puzzle(), names.clone().into_iter(), &args.files, common, journal)?;
    if let (Some(sheet), Some(output)) = (&args.sheet, &args.files.output)
        && same_file::is_same_file(sheet, output).unwrap_or(false)
    {
        return Err(CommandError::usage(format!(
            "{} is both the sheet and the output",
            sheet.display()
        )));
    }
    let records = Arc::new(Mutex::new(HashMap::new()));
    let status = batch.run(threads, {
        let (set, limits) = (set.clone(), limits.clone());
        let records = args.sheet.is_some().then(|| Arc::clone(&records));
        move |_, name| {
            let record = match &solver {
                Some(solver) => solver.solve(&by_name[name], &limits),
                None => set.record(&by_name[name], &limits),
            };
            let record = record.map_err(|error| CommandError::from(error).within(name))?;
            if let Some(records) = &records {
                lock(records).insert(record.name.clone(), record.clone());
            }
            Ok(Line::Case { record, shown })
        }
    })?;
    let Some(sheet) = args.sheet.as_ref().filter(|_| status != Status::INTERRUPTED) else {
        return Ok(status);
    };
    let mut records = std::mem::take(&mut *lock(&records));
    if let Some(output) = args.files.output.as_deref().filter(|_| is_resumed) {
        let text = paths::read(Some(output), "the output", usize::MAX / 2)?;
        let earlier = text.lines().filter_map(|line| serde_json::from_str::<CaseRecord>(line).ok());
        records.extend(earlier.map(|record| (record.name.clone(), record)));
    }
    // A case with no algorithm keeps its picture and its setup.
    let record = |name: &String| match records.get(name) {
        Some(record) => Ok(record.clone()),
        None => set.record(set.select(name)?[0], &super::until_interrupted()),
    };
    let records: Vec<_> = names.iter().map(record).collect::<Result<_, _>>()?;
    match sheet.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("csv")) {
        true => paths::write(sheet, set.sheet_csv(&records))?,
        false => paths::write(sheet, set.sheet_html(&records, shown)?)?,
    }
    console::tell(&format!("note: the sheet is in {}", sheet.display()));
    Ok(status)
}

impl Answer for Line {
    const COLUMNS: &[&str] = &["name", "setup", "probability", "algorithm"];

    fn cells(&self) -> Vec<String> {
        let Self::Case { record, .. } = self else {
            return ["solved", "", "", ""].map(String::from).into();
        };
        let CaseRecord { name, setup, probability, algorithms, .. } = record;
        let cheapest = algorithms.iter().flatten().next();
        let moves = cheapest.map_or("", |it| it.commutator.as_ref().unwrap_or(&it.moves));
        vec![name.clone(), setup.clone(), probability.to_string(), moves.into()]
    }

    fn plain(&self) -> String {
        let Self::Case { record, .. } = self else { return "solved".into() };
        let CaseRecord { name, setup, probability, algorithms, .. } = record;
        let algorithms =
            algorithms.iter().flatten().map(|it| it.commutator.as_ref().unwrap_or(&it.moves));
        algorithms
            .fold(format!("{name}\t{setup}\t{probability}"), |line, moves| line + "\t" + moves)
    }

    fn friendly(&self) -> String {
        let Self::Case { record, shown } = self else { return "Solved, up to AUF".into() };
        let odds = format!("1 in {}", (10.0 / record.probability).round() / 10.0);
        let mut text = format!("{:<10}  {odds:<10}  Setup: {}", record.name, record.setup);
        let algorithms = record.algorithms.as_deref().unwrap_or_default();
        for algorithm in algorithms.iter().take(*shown) {
            let (length, cost) = (algorithm.length, algorithm.cost);
            let cost = if cost == length as f64 { String::new() } else { format!(", cost {cost}") };
            let moves = algorithm.commutator.as_ref().unwrap_or(&algorithm.moves);
            text += &format!("\n    {moves}  ({length} moves{cost})");
        }
        if algorithms.len() > *shown {
            text += &format!("\n    and {} more", algorithms.len() - shown);
        }
        text
    }
}
