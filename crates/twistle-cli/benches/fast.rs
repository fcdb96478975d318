//! Races the fast solver against rob-twophase and min2phase on the same positions.

mod harness;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use clap::Parser;
use harness::{Program, Result};
use twistle::Puzzle;

/// Races `twistle solve` on one thread against its peers. Give absolute paths.
#[derive(Parser)]
struct Args {
    /// rob-twophase's twophase binary, built for the half-turn metric
    #[arg(long)]
    rob_twophase: Option<PathBuf>,
    /// The jar or folder of min2phase's classes; it needs java and javac
    #[arg(long)]
    min2phase: Option<PathBuf>,
    /// The last release's twistle binary, to race too
    #[arg(long)]
    release: Option<PathBuf>,
    /// A file of scrambles, one a line [default: seeded random states]
    #[arg(long)]
    positions: Option<PathBuf>,
    /// How many positions to solve; the race to 19 moves takes the first 30% of them
    #[arg(long, default_value_t = 1000)]
    count: usize,
    /// Keep the tables in this folder. Tables found there are loaded, and not built
    #[arg(long)]
    tables: Option<PathBuf>,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

/// min2phase is a library. This asks it for at most 20 moves, as `twistle solve` does.
const DRIVER: &str = "public class Driver { public static void main(String[] cube) {
    System.out.println(new cs.min2phase.Search().solution(cube[0], 20, Long.MAX_VALUE, 0, 0)); } }";

/// One solver's length and milliseconds on each position.
#[derive(Default)]
struct Results(Vec<(f64, f64)>);

fn main() -> Result<()> {
    let args = Args::parse();
    println!("Processor: {}", harness::processor());
    let cube = Puzzle::cube(3)?;
    let positions = harness::positions(args.positions.as_deref(), args.count)?;
    let stickers = positions.iter().map(|moves| Ok(cube.parse_state(moves)?.to_string()));
    let stickers: Vec<String> = stickers.collect::<Result<_>>()?;
    let scratch = tempfile::tempdir()?;
    let folder = args.tables.as_deref().unwrap_or(scratch.path());

    let build = ["tables", "build", "--method", "fast", "--memory", "1GiB"];
    let built = Program::start(harness::twistle(folder).args(build))?.finish()?;
    println!("twistle: tables ready in {:.1} s, peak memory {}", built.seconds, built.peak);
    let fewer = &stickers[..(3 * stickers.len()).div_ceil(10)];
    for (title, positions, ours, theirs) in [
        ("At most 20 moves", &stickers[..], ["--max-length", "20"], ["-l", "20", "-m", "600000"]),
        ("At most 19 moves", fewer, ["--max-length", "19"], ["-l", "19", "-m", "600000"]),
        ("In 10 ms", &stickers[..], ["--time", "10ms"], ["-l", "-1", "-m", "10"]),
    ] {
        println!("\n{title}, {} positions", positions.len());
        let release =
            args.release.as_ref().map(|path| ("release", harness::twistle_at(path, folder)));
        let start = |(name, mut command): (&'static str, Command)| {
            command.args(["solve", "--preload", "--json", "--threads", "1", "--memory", "1GiB"]);
            Ok((name, Program::start(command.args(ours))?, Results::default()))
        };
        let twistles = [("twistle", harness::twistle(folder))].into_iter().chain(release);
        let twistles = twistles.map(start).collect::<Result<_>>()?;
        let rob = args.rob_twophase.as_ref().map(|path| {
            let mut command = Command::new(path);
            command.current_dir(folder).env("GLIBC_TUNABLES", "glibc.malloc.hugetlb=1");
            Program::start(command.args(["-t", "1"]).args(theirs))
        });
        race(positions, twistles, rob.transpose()?)?;
    }
    start_cold(&stickers[..stickers.len().min(40)], &args)
}

/// The solvers take turns of 50 positions, so that a noisy minute hits them alike.
fn race(
    positions: &[String],
    mut twistles: Vec<(&str, Program, Results)>,
    mut rob: Option<Program>,
) -> Result<()> {
    let mut theirs = Results::default();
    for (_, twistle, _) in &mut twistles {
        twistle.solve("R")?;
    }
    if let Some(rob) = &mut rob {
        while rob.listen()?.trim() != "Ready!" {}
    }
    for turn in positions.chunks(50) {
        for (_, twistle, ours) in &mut twistles {
            for position in turn {
                let answer = twistle.solve(position)?;
                let figure = |key: &str| answer[key].as_f64().ok_or("a figure is missing");
                ours.0.push((figure("length")?, 1e3 * figure("seconds")?));
            }
        }
        for position in turn {
            let Some(rob) = &mut rob else { break };
            let milliseconds =
                rob.ask(&format!("solve {position}"))?.trim().trim_end_matches("ms").parse()?;
            // It prints no solution when it finds none in the time.
            let solution = rob.listen()?;
            if solution.trim() != "Ready!" {
                theirs.0.push((solution.split_whitespace().count() as f64 - 1.0, milliseconds));
                rob.listen()?;
            }
        }
    }
    let mut means = Vec::new();
    for (name, twistle, mut results) in twistles {
        twistle.finish()?;
        means.push((name, results.report(name)));
    }
    if let Some(rob) = rob {
        rob.kill()?;
        means.push(("rob-twophase", theirs.report("rob-twophase")));
    }
    let (_, (length, time)) = means[0];
    for (name, (their_length, their_time)) in &means[1..] {
        let (ratio, shorter) = (their_time / time, their_length - length);
        println!("  twistle is {ratio:.1} times as fast as {name}, and {shorter:.2} moves shorter");
    }
    Ok(())
}

/// Times whole processes that solve one cube each, with no tables at hand.
fn start_cold(positions: &[String], args: &Args) -> Result<()> {
    println!("\nOne cube, whole process, empty cache, {} positions", positions.len());
    let scratch = tempfile::tempdir()?;
    let mut twistle = harness::twistle(scratch.path());
    twistle.args(["solve", "--threads", "1"]);
    let mut racers = vec![("twistle", twistle, Results::default(), 0)];
    if let Some(path) = &args.release {
        let mut release = harness::twistle_at(path, scratch.path());
        release.args(["solve", "--threads", "1"]);
        racers.push(("release", release, Results::default(), 0));
    }
    if let Some(classes) = args.min2phase.as_deref() {
        let (source, path) =
            (scratch.path().join("Driver.java"), std::env::join_paths([classes, scratch.path()])?);
        fs::write(&source, DRIVER)?;
        Program::start(Command::new("javac").arg("-cp").arg(&path).arg(source))?.finish()?;
        let mut java = Command::new("java");
        java.arg("-cp").arg(&path).arg("Driver");
        racers.push(("min2phase", java, Results::default(), 0));
    }
    for position in positions {
        for (_, base, results, peak) in &mut racers {
            let mut command = Command::new(base.get_program());
            command.args(base.get_args()).arg(position).env("TWISTLE_CACHE", scratch.path());
            let mut program = Program::start(&mut command)?;
            let length = program.listen()?.split_whitespace().count();
            let usage = program.finish()?;
            results.0.push((length as f64, 1e3 * usage.seconds));
            *peak = usage.peak.as_u64().max(*peak);
        }
    }
    for (name, _, mut results, peak) in racers {
        results.report(name);
        println!("  {:14}peak memory {} MB", "", peak / 1_000_000);
    }
    Ok(())
}

impl Results {
    /// Prints the figures, and returns the mean length and time.
    fn report(&mut self, name: &str) -> (f64, f64) {
        self.0.sort_by(|a, b| a.1.total_cmp(&b.1));
        let count = self.0.len();
        let (length, time) =
            self.0.iter().fold((0.0, 0.0), |sums, result| (sums.0 + result.0, sums.1 + result.1));
        let (length, time) = (length / count as f64, time / count as f64);
        let [median, slow, slowest] =
            [count / 2, count * 99 / 100, count - 1].map(|rank| self.0[rank].1);
        println!(
            "  {name:14}{count} solved, {length:.2} moves; ms: mean {time:.3}, median {median:.3}, \
             99th percentile {slow:.3}, slowest {slowest:.3}"
        );
        (length, time)
    }
}
