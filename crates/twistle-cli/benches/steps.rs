//! Lists EO, DR and HTR solutions beside nissy, and measures cubers' methods and x-crosses.

mod harness;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use clap::Parser;
use harness::{Program, Result};
use serde_json::Value;

/// Measures `twistle steps`, `solve --method` and `solve --goal xcross --neutral`. Give absolute paths.
#[derive(Parser)]
struct Args {
    /// nissy-classic, which lists the same solutions. It keeps its tables where NISSYDATA says
    #[arg(long)]
    nissy: Option<PathBuf>,
    /// The scrambles for each list
    #[arg(long, default_value_t = 20)]
    count: usize,
    /// The scrambles for each method, at a second each
    #[arg(long, default_value_t = 20)]
    solves: usize,
    /// The scrambles for the x-cross
    #[arg(long, default_value_t = 1000)]
    crosses: usize,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

/// The chain that prepares a scramble, the step, nissy's name for it, the switch and the bound.
const LISTS: [(&str, &str, &str, &str, usize); 6] = [
    ("", "eo-fb", "eofb", "none", 7),
    ("", "eo-fb", "eofb", "any", 6),
    ("eo-fb", "dr-ud-eo-fb", "drud-eofb", "none", 10),
    ("eo-fb", "dr-ud-eo-fb", "drud-eofb", "start", 10),
    ("eo-fb > dr-ud", "htr-ud", "htr-drud", "none", 11),
    ("eo-fb > dr-ud", "htr-ud", "htr-drud", "start", 11),
];

fn main() -> Result<()> {
    let (args, cache) = (Args::parse(), tempfile::tempdir()?);
    let scrambles = harness::positions(None, args.count.max(args.solves).max(args.crosses))?;
    for list in LISTS.into_iter().filter(|_| args.count > 0) {
        compare(list, &scrambles[..args.count], args.nissy.as_deref(), cache.path())?;
    }
    for method in ["cfop", "roux", "zz", "fmc"].into_iter().filter(|_| args.solves > 0) {
        let mut command = harness::twistle(cache.path());
        let mut program = Program::start(command.args([
            "solve",
            "--json",
            "--preload",
            "--time",
            "1s",
            "--method",
            method,
        ]))?;
        let answers = scrambles[..args.solves]
            .iter()
            .map(|it| program.solve(it))
            .collect::<Result<Vec<_>>>()?;
        println!(
            "{method}: {:.2} moves on average, in {}",
            mean_length(&answers),
            program.finish()?.peak
        );
    }
    if args.crosses > 0 {
        let mut command = harness::twistle(cache.path());
        let (answers, seconds) = answers(
            command.args(["solve", "--goal", "xcross", "--neutral"]),
            &scrambles[..args.crosses],
        )?;
        let (count, mean) = (answers.len(), mean_length(&answers));
        println!(
            "the best x-cross of any color: {count} in {seconds:.2} s with tables, {mean:.2} moves on average"
        );
    }
    Ok(())
}

/// Times one list on one thread, from the start of each program to its end.
fn compare(
    (before, step, theirs, switch, most): (&str, &str, &str, &str, usize),
    scrambles: &[String],
    nissy: Option<&Path>,
    cache: &Path,
) -> Result<()> {
    let mut scrambles = scrambles.to_vec();
    if !before.is_empty() {
        let (prepared, _) = answers(harness::twistle(cache).args(["steps", before]), &scrambles)?;
        for (scramble, answer) in scrambles.iter_mut().zip(prepared) {
            *scramble += &format!(" {}", answer["solution"].as_str().ok_or("no solution")?);
        }
    }
    let mut command = harness::twistle(cache);
    command.args([
        "steps",
        step,
        "--all",
        "--threads",
        "1",
        "--switch",
        switch,
        "--max-length",
        &most.to_string(),
    ]);
    let (listed, seconds) = answers(command.args(["--max-solutions", "10000000"]), &scrambles)?;
    let counts =
        Vec::from_iter(listed.iter().map(|it| it["solutions"].as_array().map_or(0, Vec::len)));
    print!(
        "{step}, switch {switch}, to {most} moves: {} solutions in {seconds:.3} s",
        counts.iter().sum::<usize>()
    );
    if let Some(nissy) = nissy {
        let flag =
            [("start", "-L"), ("any", "-N")].iter().find(|it| it.0 == switch).map_or("", |it| it.1);
        let ask = |it: &String| format!("solve {theirs} -t 1 -M {most} {flag} {it}");
        let questions = Vec::from_iter(scrambles.iter().map(ask));
        // The first run builds its tables.
        run(Command::new(nissy).arg("-b"), &questions[..1])?;
        let (output, their_seconds) = run(Command::new(nissy).arg("-b"), &questions)?;
        // It repeats each question above its answer.
        let count =
            |answer: &str| answer.lines().skip(1).filter(|line| !line.starts_with(">>>")).count();
        let their_counts = Vec::from_iter(output.split(">>> Executing").skip(1).map(count));
        if their_counts != counts {
            return Err(
                format!("the counts differ: {counts:?} here, {their_counts:?} from nissy").into()
            );
        }
        print!(
            "; nissy lists as many in {their_seconds:.3} s, {:.1} times as long",
            their_seconds / seconds
        );
    }
    println!();
    Ok(())
}

/// Returns a program's output for some lines, and its seconds.
fn run(command: &mut Command, lines: &[String]) -> Result<(String, f64)> {
    let start = Instant::now();
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
    let mut input = child.stdin.take().ok_or("no pipe")?;
    let output = std::thread::scope(|scope| {
        scope.spawn(move || input.write_all((lines.join("\n") + "\n").as_bytes()));
        child.wait_with_output()
    })?;
    Ok((String::from_utf8(output.stdout)?, start.elapsed().as_secs_f64()))
}

fn answers(command: &mut Command, scrambles: &[String]) -> Result<(Vec<Value>, f64)> {
    let (output, seconds) = run(command.arg("--json"), scrambles)?;
    Ok((output.lines().map(serde_json::from_str).collect::<serde_json::Result<_>>()?, seconds))
}

fn mean_length(answers: &[Value]) -> f64 {
    answers.iter().filter_map(|it| it["length"].as_f64()).sum::<f64>() / answers.len() as f64
}
