//! Measures whole algorithm sets, the machine with one gripper, and the model of hands.

mod fit;
mod hands;
#[path = "../harness/mod.rs"]
mod harness;
mod people;

use std::path::{Path, PathBuf};

use clap::Parser;
use harness::{Program, Result};
use twistle::{CaseRecord, TableCache};

/// Solves ZBLL and 1LLL with no cached tables, and random cubes with D, x and y.
#[derive(Parser)]
struct Args {
    /// Run only these: zbll, 1lll, gripper, hands; or fit, which prints prices for the model of hands
    #[arg(long, value_delimiter = ',')]
    only: Vec<String>,
    /// For hands and fit: a folder with pll.tsv, oll.tsv, coll.tsv, cmll.tsv and zbll.tsv, which have
    /// a header, and people's algorithms in their last column
    #[arg(long)]
    algorithms: Option<PathBuf>,
    /// For hands: an algorithm with more face turns than this is not judged
    #[arg(long, default_value_t = 16)]
    longest: usize,
    /// The cubes for the gripper
    #[arg(long, default_value_t = 30)]
    count: usize,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let args = Args::parse();
    let is_wanted = |job: &str| args.only.is_empty() || args.only.iter().any(|it| it == job);
    for set in ["zbll", "1lll"].into_iter().filter(|set| is_wanted(set)) {
        let cache = tempfile::tempdir()?;
        let (records, usage) = solve_set(cache.path(), set)?;
        let lengths = records.iter().filter_map(|it| Some(it.algorithms.as_ref()?[0].length));
        let mean = lengths.sum::<usize>() as f64 / records.len() as f64;
        let (cases, seconds, peak) = (records.len(), usage.seconds, usage.peak);
        println!("{set}: {cases} cases, {mean:.2} moves, {seconds:.1} s, {peak}");
    }
    let cache = tempfile::tempdir()?;
    if is_wanted("gripper") {
        let options = ["--method", "fast", "--moves", "D,x,y", "--time", "1s", "--json"];
        let mut solver = Program::start(harness::twistle(cache.path()).arg("solve").args(options))?;
        let mut actions = 0.0;
        for position in harness::positions(None, args.count)? {
            actions += solver.solve(&position)?["length"].as_f64().ok_or("no length")?;
        }
        solver.finish()?;
        println!("gripper: {:.2} actions", actions / args.count as f64);
    }
    let cache = TableCache::new(cache.path());
    let folder = || args.algorithms.as_deref().ok_or("hands and fit need --algorithms FOLDER");
    if args.only.iter().any(|it| it == "fit") {
        fit::print_prices(folder()?, &cache)?;
    }
    if is_wanted("hands") && (args.algorithms.is_some() || !args.only.is_empty()) {
        for set in hands::HELD_OUT {
            hands::judge(set, folder()?, args.longest, &cache)?;
        }
    }
    Ok(())
}

fn solve_set(cache: &Path, set: &str) -> Result<(Vec<CaseRecord>, harness::Usage)> {
    let mut command = harness::twistle(cache);
    let mut program = Program::start(command.args(["cases", set, "--solve", "--json"]))?;
    let mut records = Vec::new();
    while let Ok(line) = program.listen() {
        records.push(serde_json::from_str(&line)?);
    }
    Ok((records, program.finish()?))
}
