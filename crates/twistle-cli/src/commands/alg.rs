//! `twistle alg`.

use clap::ValueEnum;
use serde::{Serialize, Serializer};
use serde_json::json;
use twistle::{Alg, CountMetric, Counts, Slice};

use crate::args::{Common, named};
use crate::batch::{Answer, Batch, Files};
use crate::error::{CommandError, Status};
use crate::reading::{MoveReading, PuzzleName};

#[derive(clap::Args)]
pub struct Args {
    /// What to do
    #[arg(ignore_case = true)]
    pub operation: Operation,
    /// The sequence; for insert, a scramble and then a skeleton
    #[arg(value_name = "MOVES")]
    pub words: Vec<String>,
    #[command(flatten)]
    pub puzzle: PuzzleName,
    /// For mirror: the slice that the mirror lies in [default: M]
    #[arg(long, value_name = "SLICE", value_parser = named::<Slice>())]
    pub across: Option<Slice>,
    /// For count: what counts as one move [default: htm]
    #[arg(long, value_parser = named::<CountMetric>())]
    pub metric: Option<CountMetric>,
    /// For insert: stop after this long, with the best so far
    #[arg(long, value_name = "DURATION", value_parser = humantime::parse_duration)]
    pub time: Option<std::time::Duration>,
    /// For cost and rank: hands, prices such as "R2=1.5,U>R=2", or a file of them [default: hands]
    #[arg(long, value_name = "LIST|FILE")]
    pub costs: Option<String>,
    #[command(flatten)]
    pub reading: MoveReading,
    #[command(flatten)]
    pub files: Files,
}

#[derive(Clone, Copy, PartialEq, ValueEnum, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Operation {
    /// Write out repeats and commutators
    Expand,
    /// Give the moves that undo it
    Invert,
    /// Merge and cancel moves, also across those that commute
    Simplify,
    /// Give its mirror image
    Mirror,
    /// Count its moves
    Count,
    /// Give what it costs hands or a machine
    Cost,
    /// Sort sequences, one an argument or a line, the cheapest first
    Rank,
    /// Write it as [A: [B, C]]
    Commutator,
    /// Complete a fewest-moves skeleton with the insertions that cancel most
    Insert,
}

#[derive(Serialize)]
struct Worked {
    #[serde(flatten)]
    result: Product,
    /// The input, if a person will see it.
    #[serde(skip)]
    given: Option<Alg>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Product {
    Moves {
        moves: String,
    },
    Cost {
        cost: f64,
    },
    Length {
        length: u64,
        metric: CountMetric,
        #[serde(serialize_with = "every_metric")]
        counts: Counts,
    },
}

pub fn run(args: &Args, common: &Common) -> Result<Status, CommandError> {
    let Args { operation, across, metric, .. } = *args;
    if across.is_some() && operation != Operation::Mirror {
        return Err(CommandError::usage("--across is for `alg mirror`"));
    }
    if metric.is_some() && operation != Operation::Count {
        return Err(CommandError::usage("--metric is for `alg count`"));
    }
    if operation == Operation::Insert {
        return super::insert::run(args, common);
    }
    if args.time.is_some() {
        return Err(CommandError::usage("--time is for `alg insert`"));
    }
    let (puzzle, reading) = (args.puzzle.open(common)?, args.reading.clone());
    let takes_costs = matches!(operation, Operation::Cost | Operation::Rank);
    if args.costs.is_some() && !takes_costs {
        return Err(CommandError::usage("--costs is for `alg cost` and `alg rank`"));
    }
    let costs = super::costs::read(args.costs.as_deref().unwrap_or("hands"))?;
    if takes_costs {
        costs.check(&puzzle)?;
    }
    let options = json!({
        "command": "alg",
        "operation": operation,
        "puzzle": puzzle.name(),
        "across": across,
        "metric": metric,
        "costs": takes_costs.then_some(&costs),
        "reading": reading,
    });
    if operation == Operation::Rank {
        return super::costs::rank(args, common, (&puzzle, &costs), options);
    }
    let expected = args.puzzle.moves(&puzzle, &reading);
    let batch = Batch::read(expected, &args.words, &args.files, common, options)?;
    let (slice, metric) = (across.unwrap_or_default(), metric.unwrap_or_default());
    let is_friendly = batch.is_friendly();
    batch.run_quick(common, move |puzzle, text| {
        let alg = reading.alg(puzzle, text)?;
        let moves = |alg: Alg| Product::Moves { moves: alg.to_string() };
        let result = match operation {
            Operation::Expand => moves(puzzle.expand(&alg)?),
            Operation::Invert => moves(puzzle.invert(&alg)?),
            Operation::Simplify => moves(puzzle.simplify(&alg)?),
            Operation::Mirror => moves(puzzle.mirror(&alg, slice)?),
            Operation::Insert => unreachable!("it is no batch"),
            Operation::Cost | Operation::Rank => Product::Cost { cost: puzzle.cost(&alg, &costs)? },
            Operation::Commutator => moves(puzzle.commutator(&alg)?.ok_or_else(|| {
                let message = "no commutator is found whose moves cancel to these";
                CommandError::new(Status::NO_ANSWER, "no-commutator", message)
            })?),
            Operation::Count => {
                let counts = puzzle.count(&alg)?;
                Product::Length { length: counts.get(metric), metric, counts }
            }
        };
        Ok(Worked { result, given: is_friendly.then_some(alg) })
    })
}

fn every_metric<S: Serializer>(counts: &Counts, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(counts.iter())
}

impl Answer for Worked {
    fn plain(&self) -> String {
        match &self.result {
            Product::Moves { moves } => moves.clone(),
            Product::Cost { cost } => cost.to_string(),
            Product::Length { length, .. } => length.to_string(),
        }
    }

    fn friendly(&self) -> String {
        let result = match &self.result {
            Product::Moves { moves } if moves.is_empty() => "(no moves)".into(),
            Product::Moves { moves } => moves.clone(),
            Product::Cost { cost } => format!("costs {cost}"),
            Product::Length { counts, .. } => {
                let counts = counts.iter().map(|(name, count)| format!("{count} {name}"));
                counts.collect::<Vec<_>>().join(", ")
            }
        };
        let given = self.given.as_ref().map(super::as_read).unwrap_or_default();
        format!("Read as: {given}\nResult:  {result}")
    }
}
