//! Solves random states of the Square-1, beside Chen Shuang's sq12phase.

mod harness;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use clap::Parser;
use harness::{Program, Result};
use twistle::{Limits, Method, Metric, Puzzle, RandomStates, Solver, State};

/// Measures the fast and the optimal method on one thread, once their tables are built.
#[derive(Parser)]
struct Args {
    /// The absolute path of a checkout of cs0x7f/sq12phase, which is compiled with javac
    #[arg(long)]
    sq12phase: Option<PathBuf>,
    /// How many states the fast method solves
    #[arg(long, default_value_t = 2000)]
    count: usize,
    /// How many of them the optimal method solves
    #[arg(long, default_value_t = 200)]
    optimal: usize,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

/// Reads scrambles, and writes for each the seconds that it took and its solution.
const DRIVER: &str = r#"package cs.sq12phase;
public class Driver { public static void main(String[] args) {
    // The tables print their progress.
    var answers = System.out;
    System.setOut(System.err);
    var search = new Search();
    for (var lines = new java.util.Scanner(System.in); lines.hasNextLine(); ) {
        var cube = new FullCube();
        for (String word : lines.nextLine().split(" ")) {
            if (word.equals("/")) { cube.doMove(0); continue; }
            String[] pair = word.substring(1, word.length() - 1).split(",");
            int top = Math.floorMod(Integer.parseInt(pair[0]), 12);
            int bottom = Math.floorMod(Integer.parseInt(pair[1]), 12);
            if (top != 0) cube.doMove(top);
            if (bottom != 0) cube.doMove(-bottom);
        }
        long start = System.nanoTime();
        String solution = search.solution(cube);
        answers.println((System.nanoTime() - start) / 1e9 + " " + solution);
    } } }"#;

fn main() -> Result<()> {
    let (args, puzzle) = (Args::parse(), Puzzle::named("square-1")?);
    let states = Vec::from_iter(RandomStates::seeded(&puzzle, 1)?.take(args.count.max(1)));
    println!("| Solver | States | Mean length | Mean time |\n|---|---|---|---|");
    let fast = measure(&states, Method::Fast, Metric::Slash)?;
    if let Some(checkout) = &args.sq12phase {
        let seconds = peer(checkout, &states)?;
        println!("| twistle's speed over sq12phase's | | | {:.1} times |", seconds / fast);
    }
    let few = &states[..args.optimal.clamp(1, states.len())];
    for metric in [Metric::Slash, Metric::Htm] {
        measure(few, Method::Optimal, metric)?;
    }
    Ok(())
}

/// Returns the mean seconds. The first tenth of the states also build the tables, untimed.
fn measure(states: &[State], method: Method, metric: Metric) -> Result<f64> {
    let solver =
        Solver::builder(states[0].puzzle()).method(method).metric(metric).threads(1).build()?;
    let solve = |state| {
        Result::Ok(solver.solve(state, &Limits::default())?.solution().ok_or("unsolved")?.length())
    };
    states[..states.len().div_ceil(10)].iter().map(solve).sum::<Result<usize>>()?;
    let start = Instant::now();
    let length = states.iter().map(solve).sum::<Result<usize>>()?;
    Ok(report(
        &format!("twistle, {method}, {metric}"),
        states.len(),
        length,
        start.elapsed().as_secs_f64(),
    ))
}

/// As [`measure`]. The untimed states warm up Java's compiler.
fn peer(checkout: &Path, states: &[State]) -> Result<f64> {
    let classes = tempfile::tempdir()?;
    let driver = classes.path().join("Driver.java");
    fs::write(&driver, DRIVER)?;
    let sources =
        ["FullCube", "Search", "Shape", "Square"].map(|it| checkout.join(format!("{it}.java")));
    Program::start(Command::new("javac").arg("-d").arg(classes.path()).args(sources).arg(driver))?
        .finish()?;
    let mut java = Program::start(
        Command::new("java").arg("-cp").arg(classes.path()).arg("cs.sq12phase.Driver"),
    )?;
    let puzzle = states[0].puzzle();
    let scrambler = Solver::builder(puzzle).build()?;
    let (warm_up, mut slashes, mut seconds) = (states.len().div_ceil(10), 0, 0.0);
    for (number, state) in states[..warm_up].iter().chain(states).enumerate() {
        let answer = java.ask(&scrambler.scramble_for(state, &Limits::default())?.to_string())?;
        let (time, solution) = answer.split_once(' ').ok_or("sq12phase gave no solution")?;
        if !state.play(&puzzle.parse_alg(solution)?)?.is_solved() {
            return Err(format!("sq12phase's {solution} does not solve {state}").into());
        }
        if number >= warm_up {
            slashes += solution.matches('/').count();
            seconds += time.parse::<f64>()?;
        }
    }
    java.finish()?;
    Ok(report("sq12phase, slash", states.len(), slashes, seconds))
}

fn report(name: &str, count: usize, length: usize, seconds: f64) -> f64 {
    let [length, seconds] = [length as f64, seconds].map(|sum| sum / count as f64);
    println!("| {name} | {count} | {length:.2} | {:.3} ms |", 1e3 * seconds);
    seconds
}
