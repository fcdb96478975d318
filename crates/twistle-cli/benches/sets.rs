//! Measures whole algorithm sets, the machine with one gripper, and the model of hands.

mod harness;

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use clap::Parser;
use harness::{Program, Result};
use twistle::{Alg, CaseRecord, CaseSet, Costs};

/// Solves ZBLL and 1LLL with no cached tables, and random cubes with D, x and y.
#[derive(Parser)]
struct Args {
    /// Run only these: zbll, 1lll, gripper, hands
    #[arg(long, value_delimiter = ',')]
    only: Vec<String>,
    /// A folder with coll.tsv, cmll.tsv, oll.tsv and pll.tsv, which have people's algorithms in
    /// their last column. The model of hands is judged by them
    #[arg(long)]
    algorithms: Option<PathBuf>,
    /// The rivals of an algorithm are no longer than it, and at most so much above optimal
    #[arg(long, default_value_t = 2)]
    slack: usize,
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
        let (records, usage) = solve_set(cache.path(), set, &[])?;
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
    if let Some(folder) = args.algorithms.as_deref().filter(|_| is_wanted("hands")) {
        for set in ["coll", "cmll", "oll", "pll"] {
            judge_hands(cache.path(), set, &folder.join(format!("{set}.tsv")), args.slack)?;
        }
    }
    Ok(())
}

fn solve_set(
    cache: &Path,
    set: &str,
    options: &[&str],
) -> Result<(Vec<CaseRecord>, harness::Usage)> {
    let mut command = harness::twistle(cache);
    let mut program =
        Program::start(command.args(["cases", set, "--solve", "--json"]).args(options))?;
    let mut records = Vec::new();
    while let Ok(line) = program.listen() {
        records.push(serde_json::from_str(&line)?);
    }
    Ok((records, program.finish()?))
}

/// Counts the cases for which one of people's algorithms is in the cheapest tenth of its rivals.
fn judge_hands(cache: &Path, name: &str, file: &Path, slack: usize) -> Result<()> {
    let (set, mut known) = (CaseSet::named(name)?, HashMap::<_, Vec<_>>::new());
    let cube = set.puzzle();
    for line in fs::read_to_string(file)?.lines().skip(1) {
        let alg: Alg = line.rsplit('\t').next().unwrap_or_default().parse()?;
        let text = cube.expand(&alg)?.to_string();
        let mut moves: Vec<_> = text.split(' ').collect();
        // A rotation about U, like an AUF, is made while the case is recognized.
        let is_free = |step: &&str| step.starts_with(['U', 'y']) && !step.contains('w');
        while moves.last().is_some_and(is_free) {
            moves.pop();
        }
        let core: Alg =
            moves[moves.iter().take_while(|it| is_free(it)).count()..].join(" ").parse()?;
        let state = cube.solved().apply(&cube.transform(&alg)?.inverse());
        if let Ok(Some(case)) = set.identify(&state) {
            let scores = (cube.count(&core)?.htm() as usize, cube.cost(&core, &Costs::hands())?);
            known.entry(case.name()).or_default().push(scores);
        }
    }
    let (records, _) =
        solve_set(cache, name, &["--costs", "hands", "--slack", &slack.to_string()])?;
    let is_met = |record: &&CaseRecord| {
        known.get(record.name.as_str()).into_iter().flatten().any(|&(length, cost)| {
            let rivals = record.algorithms.iter().flatten().filter(|it| it.length <= length);
            let cheaper = rivals.clone().filter(|it| it.cost < cost).count();
            cheaper < rivals.count().div_ceil(10).max(1)
        })
    };
    let met = records.iter().filter(is_met).count();
    println!("hands, {name}: {met} of the {} cases with a known algorithm", known.len());
    Ok(())
}
