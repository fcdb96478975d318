//! Races the optimal solver against vcube on the same positions.

mod harness;

use std::fs;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Instant;

use clap::Parser;
use harness::{Program, Result, Usage};
use twistle::ByteSize;

/// Races `twistle solve --optimal` against `vc-optimal -c 112`. Give absolute paths.
#[derive(Parser)]
struct Args {
    /// vcube's vc-optimal binary; without it twistle runs alone
    #[arg(long)]
    vcube: Option<PathBuf>,
    /// The last release's twistle binary, to race too
    #[arg(long)]
    release: Option<PathBuf>,
    /// A file of scrambles, one a line [default: seeded random states]
    #[arg(long)]
    positions: Option<PathBuf>,
    /// How many positions to solve
    #[arg(long, default_value_t = 20)]
    count: usize,
    /// How many of them to solve in a process of their own, on an empty cache and on a full one
    #[arg(long, default_value_t = 5)]
    fresh: usize,
    /// twistle's memory cap
    #[arg(long, default_value = "4GiB")]
    memory: String,
    /// Keep the tables of both in this folder. Tables found there are loaded, and not built
    #[arg(long)]
    tables: Option<PathBuf>,
    /// How often twistle solves each position; its times are short, so the mean is taken
    #[arg(long, default_value_t = 3)]
    rounds: u32,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

/// One solver's totals.
#[derive(Default)]
struct Score {
    seconds: f64,
    nodes: f64,
    reads: f64,
}

struct Racer {
    name: &'static str,
    program: Program,
    score: Score,
}

fn main() -> Result<()> {
    let args = Args::parse();
    println!("Processor: {}", harness::processor());
    let positions = harness::positions(args.positions.as_deref(), args.count)?;
    let scratch = tempfile::tempdir()?;
    let folder = args.tables.as_deref().unwrap_or(scratch.path());
    fs::create_dir_all(folder)?;
    let twistle = |words: &[&str]| {
        Program::start(harness::twistle(folder).args(words).args(["--memory", &args.memory]))
    };
    // vcube keeps its table beside its binary, so a copy starts without one.
    let peer = folder.join("vc-optimal");
    let vcube =
        |words: &[&str]| Program::start(Command::new(&peer).args(["-c", "112"]).args(words));

    let built = twistle(&["tables", "build"])?.finish()?;
    report_build("twistle", built);
    let mut rival = None;
    if let Some(path) = &args.vcube {
        fs::copy(path, &peer).map_err(|error| format!("{}: {error}", path.display()))?;
        let theirs = vcube(&["-n"])?.finish()?;
        report_build("vcube", theirs);
        println!("twistle's tables take {:.2} of vcube's time", built.seconds / theirs.seconds);
        rival = Some(Racer::ready("vcube, 1 thread", vcube(&["-w", "1"])?)?);
    }
    let mut release = None;
    if let Some(path) = &args.release {
        let start = |words: &[&str]| {
            let mut command = harness::twistle_at(path, &folder.join("release"));
            Program::start(command.args(words).args(["--memory", &args.memory]))
        };
        let theirs = start(&["tables", "build"])?.finish()?;
        report_build("release", theirs);
        println!(
            "twistle's tables take {:.2} of the release's time",
            built.seconds / theirs.seconds
        );
        let solver = start(&["solve", "--optimal", "--preload", "--json", "--threads", "1"])?;
        release = Some(Racer::ready("release, 1 thread", solver)?);
    }
    let solver =
        |threads| twistle(&["solve", "--optimal", "--preload", "--json", "--threads", threads]);
    let mut ours = [
        Racer::ready("twistle, 1 thread", solver("1")?)?,
        Racer::ready("twistle, 2 threads", solver("2")?)?,
    ];

    // The racers take turns on each position, so that a noisy minute hits them alike.
    println!("\nposition  length  seconds: twistle on 1 thread, on 2, the release and vcube");
    for (index, position) in positions.iter().enumerate() {
        let mut results = Vec::new();
        for racer in ours.iter_mut().chain(&mut release) {
            results.push(racer.solve_as_twistle(position, args.rounds)?);
        }
        results.extend(rival.as_mut().map(|racer| racer.solve_as_vcube(position)).transpose()?);
        if results.iter().any(|result| result.0 != results[0].0) {
            return Err(format!("the lengths differ on {position}: {results:?}").into());
        }
        let times: String = results.iter().map(|result| format!("{:9.3}", result.1)).collect();
        println!("{:8}{:8}{times}", index + 1, results[0].0);
    }

    let [one, two] = ours.each_ref().map(|racer| racer.score.seconds);
    let rivals = [("the release", &release), ("vcube", &rival)];
    let rivals = rivals.map(|(name, racer)| racer.as_ref().map(|it| (name, it.score.seconds)));
    println!("\nThe lengths agree. A cube takes, on average:");
    for racer in ours.into_iter().chain(release).chain(rival) {
        racer.report(positions.len() as f64)?;
    }
    for (name, theirs) in rivals.into_iter().flatten() {
        println!("On one thread twistle is {:.2} times as fast as {name}.", theirs / one);
    }
    println!("Two threads on one cube are {:.2} times as fast as one.", one / two);
    let alone = &positions[..args.fresh.min(positions.len())];
    report_fresh(alone, args.release.as_deref())?;
    report_cached(alone, folder, &args)?;
    report_read_limit(folder)
}

/// Times whole processes that solve one cube each, with no options and no tables at hand.
fn report_fresh(positions: &[String], release: Option<&Path>) -> Result<()> {
    let mut seconds = [0.0; 2];
    for position in positions {
        let scratch = tempfile::tempdir()?;
        let theirs = release.map(|path| harness::twistle_at(path, &scratch.path().join("release")));
        let commands = [harness::twistle(scratch.path())].into_iter().chain(theirs);
        for (total, mut command) in seconds.iter_mut().zip(commands) {
            let usage = Program::start(command.args(["solve", "--optimal", position]))?.finish()?;
            *total += usage.seconds / positions.len() as f64;
        }
    }
    for (name, seconds) in ["twistle", "the release"].iter().zip(seconds).filter(|it| it.1 > 0.0) {
        println!("On an empty cache, {name} takes {seconds:.1} s for one cube.");
    }
    Ok(())
}

/// Times whole processes that solve the first moves of one scramble each, with the tables cached.
fn report_cached(positions: &[String], folder: &Path, args: &Args) -> Result<()> {
    println!("With the tables cached, seconds for one cube: twistle, the release");
    for moves in [6, 14, 16, usize::MAX].into_iter().filter(|_| !positions.is_empty()) {
        let mut seconds = [0.0; 2];
        for position in positions {
            let scramble = Vec::from_iter(position.split_whitespace().take(moves)).join(" ");
            let theirs = args.release.iter();
            let theirs = theirs.map(|path| harness::twistle_at(path, &folder.join("release")));
            let commands = [harness::twistle(folder)].into_iter().chain(theirs);
            for (total, mut command) in seconds.iter_mut().zip(commands) {
                command.args(["solve", "--optimal", "--memory", &args.memory, &scramble]);
                // The first run brings the files into memory.
                Program::start(&mut command)?.finish()?;
                *total += Program::start(&mut command)?.finish()?.seconds / positions.len() as f64;
            }
        }
        let name = if moves == usize::MAX { "all".into() } else { moves.to_string() };
        println!("{name:>4} moves{:9.3}{:9.3}", seconds[0], seconds[1]);
    }
    Ok(())
}

fn report_build(name: &str, usage: Usage) {
    println!(
        "{name}: tables ready in {:.1} s on all cores, peak memory {} MiB",
        usage.seconds,
        usage.peak.as_u64() >> 20
    );
}

impl Racer {
    /// Waits until the program has loaded its table.
    fn ready(name: &'static str, mut program: Program) -> Result<Self> {
        program.ask("R")?;
        Ok(Self { name, program, score: Score::default() })
    }

    fn solve_as_twistle(&mut self, position: &str, rounds: u32) -> Result<(u64, f64)> {
        let (before, mut length) = (self.score.seconds, 0);
        for _ in 0..rounds {
            let answer = self.program.solve(position)?;
            let share = |key: &str| {
                answer[key].as_f64().map(|n| n / f64::from(rounds)).ok_or("a figure is missing")
            };
            self.score.seconds += share("seconds")?;
            self.score.nodes += share("nodes")?;
            self.score.reads += share("reads")?;
            length = answer["length"].as_u64().ok_or("the length is missing")?;
        }
        Ok((length, self.score.seconds - before))
    }

    fn solve_as_vcube(&mut self, position: &str) -> Result<(u64, f64)> {
        let answer = self.program.ask(position)?;
        let [_, seconds, length, ..] = answer.split_whitespace().collect::<Vec<_>>()[..] else {
            return Err(format!("vcube answered {answer}").into());
        };
        self.score.seconds += seconds.parse::<f64>()?;
        Ok((length.parse()?, seconds.parse()?))
    }

    fn report(self, cubes: f64) -> Result<()> {
        let Score { seconds, nodes, reads } = self.score;
        let peak = self.program.finish()?.peak.as_u64() >> 20;
        print!("  {:<20}{:8.3} s, peak memory {peak} MiB", self.name, seconds / cubes);
        if reads > 0.0 {
            let [nodes, millions] = [nodes, reads].map(|count| count / cubes / 1e6);
            print!(
                ", {nodes:.1} M nodes, {millions:.1} M reads, {:.1} ns a read",
                1e9 * seconds / reads
            );
        }
        println!();
        Ok(())
    }
}

/// Times independent random reads over as much memory as the largest table, on huge pages.
fn report_read_limit(folder: &Path) -> Result<()> {
    const BATCH: usize = 512;
    const BATCHES: u32 = 40_000;
    let tables = twistle::TableCache::new(folder).tables()?;
    let size: ByteSize = tables.last().ok_or("no table was built")?.size();
    let mut memory = memmap2::MmapMut::map_anon(size.as_u64().try_into()?)?;
    #[cfg(target_os = "linux")]
    memory.advise(memmap2::Advice::HugePage)?;
    memory.fill(1);
    let (mut state, mut places, mut best) = (1_u64, [0; BATCH], f64::INFINITY);
    for _ in 0..5 {
        let start = Instant::now();
        for _ in 0..BATCHES {
            for place in &mut places {
                state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
                *place = ((u128::from(state) * memory.len() as u128) >> 64) as usize;
                #[cfg(target_arch = "x86_64")]
                // SAFETY: every x86-64 CPU has SSE, and a prefetch never faults.
                unsafe {
                    use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
                    _mm_prefetch::<_MM_HINT_T0>(memory.as_ptr().wrapping_add(*place).cast());
                }
            }
            black_box(places.iter().fold(0, |sum, &place| sum ^ memory[place]));
        }
        best = best.min(start.elapsed().as_secs_f64());
    }
    let nanoseconds = 1e9 * best / f64::from(BATCHES) / BATCH as f64;
    println!("This machine's limit for independent reads over {size}: {nanoseconds:.1} ns a read.");
    Ok(())
}
