//! Races `twistle order` against twsearch's `-o`, and shows that memory does not grow with the input.

mod harness;

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use clap::Parser;
use harness::{Program, Result, Usage};

/// Times `twistle order` on random scrambles of 20 moves. Give absolute paths.
#[derive(Parser)]
struct Args {
    /// The twsearch binary
    #[arg(long, requires = "definition")]
    twsearch: Option<PathBuf>,
    /// twsearch's definition of the 3x3x3, with corners and edges only
    #[arg(long)]
    definition: Option<PathBuf>,
    /// How many scrambles to race on; ten times as many are then written to a temporary file
    #[arg(long, default_value_t = 1_000_000)]
    count: usize,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let args = Args::parse();
    let scratch = tempfile::tempdir()?;
    let path = scratch.path().join("scrambles.txt");
    let twistle = |more: &[&str]| {
        let mut command = harness::twistle(scratch.path());
        command.args(["order", "--input"]).arg(&path).args(more);
        command
    };
    let mut racers =
        vec![("twistle", twistle(&[])), ("twistle, 1 thread", twistle(&["--threads", "1"]))];
    write_scrambles(&path, args.count)?;
    if let Some((binary, definition)) = args.twsearch.zip(args.definition) {
        // twsearch reads its sequences from standard input only.
        let mut twsearch = Command::new("sh");
        twsearch.args(["-c", r#"exec "$0" -o "$1" < "$2""#]).args([&binary, &definition, &path]);
        check_orders(&mut racers[0].1, &mut twsearch, args.count)?;
        racers.push(("twsearch -o", twsearch));
    }
    let times = race(&mut racers, args.count, 5)?;
    if let [all, one, theirs] = times[..] {
        println!(
            "  twistle is {:.1} times as fast, and {:.1} on one thread",
            theirs / all,
            theirs / one
        );
    }
    write_scrambles(&path, 10 * args.count)?;
    race(&mut racers[..1], 10 * args.count, 1).map(drop)
}

/// Writes as it goes, because a child's peak memory starts from its parent's.
fn write_scrambles(path: &Path, count: usize) -> Result<()> {
    let (mut file, mut state) = (BufWriter::new(File::create(path)?), 1_u64);
    let mut random_below = |limit: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % limit
    };
    let mut face = 0;
    for left in (0..20 * count).rev() {
        face = (face + 1 + random_below(5)) % 6;
        let (suffix, gap) =
            (["", "2", "'"][random_below(3)], if left % 20 == 0 { "\n" } else { " " });
        write!(file, "{}{suffix}{gap}", &"URFDLB"[face..=face])?;
    }
    Ok(file.flush()?)
}

fn check_orders(twistle: &mut Command, twsearch: &mut Command, count: usize) -> Result<()> {
    let (mut ours, mut theirs) = (Program::start(twistle)?, Program::start(twsearch)?);
    for number in 1..=count {
        // twsearch first tells about the puzzle, and then writes each order with its sequence.
        let mut line = theirs.listen()?;
        while !line.starts_with(|c: char| c.is_ascii_digit()) {
            line = theirs.listen()?;
        }
        let order = ours.listen()?;
        if line.split_whitespace().next() != Some(order.trim()) {
            let (order, line) = (order.trim(), line.trim());
            return Err(format!("line {number}: twistle says {order}, and twsearch {line}").into());
        }
    }
    ours.finish()?;
    theirs.finish()?;
    println!("All {count} orders agree.");
    Ok(())
}

/// The programs take turns, so that a noisy minute hits them alike. Returns their median times.
fn race(racers: &mut [(&str, Command)], count: usize, rounds: usize) -> Result<Vec<f64>> {
    println!("\n{count} scrambles, whole process, median of {rounds} runs");
    let mut usages = vec![Vec::<Usage>::new(); racers.len()];
    for _ in 0..rounds {
        for ((_, command), usages) in racers.iter_mut().zip(&mut usages) {
            usages.push(Program::start(command)?.finish()?);
        }
    }
    let report = |((name, _), mut usages): (&(&str, Command), Vec<Usage>)| {
        usages.sort_by_cached_key(|usage| usage.peak);
        let peak = usages[rounds / 2].peak;
        usages.sort_by(|a, b| a.seconds.total_cmp(&b.seconds));
        let seconds = usages[rounds / 2].seconds;
        println!("  {name:20}{seconds:.3} s, peak memory {peak}");
        seconds
    };
    Ok(racers.iter().zip(usages).map(report).collect())
}
