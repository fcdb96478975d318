//! The command line and its help.

use std::ffi::OsStr;
use std::marker::PhantomData;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand};
use twistle::{ByteSize, Method, Metric, Named, Options};

use crate::commands::{
    alg, cases, check, convert, distances, export, group, memo, order, scan, scramble, show, solve,
    steps,
};

const QUOTING: &str = "\
A shell eats primes: unquoted, RUR'U' arrives as RURU. Put moves in double quotes, write Ri for R', \
or give no argument and type at the prompt.";

/// An engine for permutation puzzles: short and shortest solutions, scrambles, and orders.
#[derive(Parser)]
#[command(name = "twistle", version, max_term_width = 100, after_help = format!("\
Examples:
  twistle order \"R U R' U'\" --explain
  twistle solve UUFUUFUUFRRRRRRRRRFFDFFDFFDDDBDDBDDBLLLLLLLLLUBBUBBUBB
  twistle scramble | twistle solve --method beginner --explain
  twistle solve --optimal \"F2 U' L R' F2 L' R U' F2\"
  twistle solve --moves R,U --all --auf --goal oll \"R U2 R' U' R U' R'\"
  twistle solve --optimal --input scrambles.txt --output solutions.txt

{QUOTING}"))]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Subcommand)]
pub enum Command {
    /// Find moves that solve a state, or that reach a target
    #[command(after_help = QUOTING)]
    Solve(solve::Args),
    /// Solve one step of the 3x3x3 or a chain, such as EO, DR and HTR
    #[command(after_help = steps::HELP)]
    Steps(steps::Args),
    /// Say whether a solution solves its scramble, and split it into stages
    #[command(after_help = QUOTING)]
    Check(check::Args),
    /// Say how many repeats of a sequence bring the puzzle back
    #[command(after_help = QUOTING)]
    Order(order::Args),
    /// Write a state in another format
    #[command(after_help = QUOTING)]
    Convert(convert::Args),
    /// Expand, invert, simplify, mirror, count or price a sequence, or find insertions
    #[command(after_help = QUOTING)]
    Alg(alg::Args),
    /// Draw a state in the terminal, or as SVG or PNG
    #[command(after_help = QUOTING)]
    Show(show::Args),
    /// Read a cube from six photographs, or from a color reading of each sticker
    Scan(scan::Args),
    /// Print scrambles for uniformly random states
    Scramble(scramble::Args),
    /// List the cases of an algorithm set, name that of a state, or find their algorithms
    #[command(after_help = QUOTING)]
    Cases(cases::Args),
    /// Trace a cube as blindfold letters
    #[command(after_help = QUOTING)]
    Memo(memo::Args),
    /// Give the size and orbits of the group that some moves generate, and whether it has a state
    Group(group::Args),
    /// Count the states at each distance from solved
    Distances(distances::Args),
    /// Write a puzzle's moves as permutations, for CayleyPy or GAP
    Export(export::Args),
    /// Answer the IOI 1996 Magic Squares task, in the contest's format
    Msquare(Msquare),
    /// List, build, check or remove cached pruning tables, which are otherwise built on demand
    #[command(subcommand)]
    Tables(Tables),
    /// Print completions for a shell
    Completions {
        /// The shell to complete in
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
#[command(next_help_heading = "General options")]
pub struct Common {
    /// Write one JSON object a line
    #[arg(long, global = true)]
    pub json: bool,
    /// Use at most this many threads [default: one a core]
    #[arg(long, global = true, value_name = "N", value_parser = parse_count)]
    pub threads: Option<NonZeroUsize>,
    /// Use at most this much memory, such as 512MB or 4GiB [default: a quarter, at most 4GiB]
    #[arg(long, global = true, value_name = "SIZE", value_parser = parse_size)]
    pub memory: Option<ByteSize>,
}

/// The moves of a search, and how they count.
#[derive(Args)]
pub struct MoveChoice {
    /// Use only these moves and their powers, such as R,U,F
    #[arg(long, value_name = "LIST")]
    pub moves: Option<Vec<String>>,
    /// What counts as one move
    #[arg(long, default_value = "htm", value_parser = named::<Metric>())]
    pub metric: Metric,
}

impl Common {
    /// Returns the options of a search that keeps to the caps.
    pub fn options(&self) -> Options {
        let mut options = Options::default();
        options.threads = self.threads.map(NonZeroUsize::get);
        options.memory = self.memory.map(|size| size.as_u64());
        options
    }
}

impl MoveChoice {
    /// Returns [`Common::options`] with these moves and this metric.
    pub fn options(&self, common: &Common) -> Options {
        let mut options = common.options();
        options.metric = self.metric;
        options.moves = self.moves.as_ref().map(|lists| {
            lists.iter().flat_map(|list| twistle::move_list(list)).map(String::from).collect()
        });
        options
    }
}

#[derive(Args)]
pub struct Msquare {
    /// The eight numbers of the target, or a file that holds them [default: piped input, else
    /// msquare.in, which is answered in msquare.out]
    #[arg(value_name = "NUMBERS|FILE")]
    pub words: Vec<PathBuf>,
}

#[derive(Subcommand)]
pub enum Tables {
    /// List the cached tables
    List,
    /// Build the largest tables within --memory
    Build {
        /// The method to build for
        #[arg(long, default_value = "optimal", value_parser = named::<Method>())]
        method: Method,
        /// The metric to build for
        #[arg(long, default_value = "htm", value_parser = named::<Metric>())]
        metric: Metric,
        /// The cube to build for; the fast method has tables for every size
        #[arg(long, short, value_name = "NAME", default_value = "3x3x3")]
        puzzle: String,
    },
    /// Read every table and verify its checksum
    Check,
    /// Delete every table
    Remove,
}

/// Returns a parser of the library's names for `T`. It lists them in the help and in completions.
pub fn named<T: Named>() -> NameParser<T> {
    NameParser(PhantomData)
}

#[derive(Clone)]
pub struct NameParser<T>(PhantomData<T>);

impl<T: Named> NameParser<T> {
    fn values() -> impl Iterator<Item = PossibleValue> {
        T::ALL.iter().map(|value| PossibleValue::new(value.name()).help(value.summary()))
    }
}

impl<T: Named> TypedValueParser for NameParser<T> {
    type Value = T;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        text: &OsStr,
    ) -> Result<T, clap::Error> {
        text.to_string_lossy().parse().or_else(|_| {
            // Clap's own error lists the names and suggests the nearest.
            let parser = PossibleValuesParser::new(Self::values());
            parser.try_map(|name| name.parse::<T>()).parse_ref(command, arg, text)
        })
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(Self::values()))
    }
}

pub fn parse_count(text: &str) -> Result<NonZeroUsize, &'static str> {
    text.parse().map_err(|_| "write a whole number, 1 or more")
}

fn parse_size(text: &str) -> Result<ByteSize, &'static str> {
    text.parse().map_err(|_| "write a size such as 512MB, 4GB or 2GiB")
}
