//! Races the general solver and `distances` against twsearch, and `group` against GAP.

mod harness;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use clap::Parser;
use harness::{Program, Result};
use serde_json::Value;
use twistle::Puzzle;

/// Times whole processes, tables included, with 2 GiB and two threads each. Give absolute paths.
#[derive(Parser)]
struct Args {
    /// The twsearch binary; without it twistle runs alone
    #[arg(long)]
    twsearch: Option<PathBuf>,
    /// The twistle binary of the last release, which solves the cases too
    #[arg(long, requires = "cases")]
    release: Option<PathBuf>,
    /// A table with the columns puzzle (a .tws file), moves, scramble and length
    #[arg(long)]
    cases: Option<PathBuf>,
    /// The folder that the table's puzzles are named from [default: the table's]
    #[arg(long)]
    folder: Option<PathBuf>,
    /// A .tws file of the 3x3x3, whose states with R and U are counted
    #[arg(long)]
    cube: Option<PathBuf>,
    /// A .tws file in the old keywords, whose group is worked out
    #[arg(long)]
    group: Option<PathBuf>,
    /// The gap binary
    #[arg(long, requires = "group")]
    gap: Option<PathBuf>,
    /// How often each race is run; the median is taken
    #[arg(long, default_value_t = 3)]
    rounds: usize,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

/// The positions of one puzzle and one choice of moves, with their lengths.
struct Set {
    puzzle: PathBuf,
    moves: String,
    cases: Vec<(String, usize)>,
}

fn main() -> Result<()> {
    let args = Args::parse();
    println!("Processor: {}", harness::processor());
    if let Some(table) = &args.cases {
        race_cases(&sets(table, &args)?, &args)?;
    }
    args.group.iter().try_for_each(|definition| race_group(definition, &args))?;
    if args.cube.is_some() || (args.cases.is_none() && args.group.is_none()) {
        race_distances(&args)?;
    }
    Ok(())
}

fn race_cases(sets: &[Set], args: &Args) -> Result<()> {
    const PEERS: [&str; 2] = ["twsearch", "the release"];
    let mut ratios = [Vec::new(), Vec::new()];
    for set in sets {
        let (mut ours, mut twsearch, mut release) = (Vec::new(), Vec::new(), Vec::new());
        for _ in 0..args.rounds {
            ours.push(set.solve_with_twistle(None)?);
            if let Some(binary) = &args.twsearch {
                twsearch.push(set.solve_with_twsearch(binary)?);
            }
            if let Some(binary) = &args.release {
                release.push(set.solve_with_twistle(Some(binary))?);
            }
        }
        let name = set.puzzle.file_stem().unwrap_or_default().to_string_lossy();
        let peers = [(PEERS[0], twsearch), (PEERS[1], release)];
        let of_set = report(&format!("{name} with {}", set.moves), ours, peers);
        ratios.iter_mut().zip(of_set).for_each(|(all, ratio)| all.extend(ratio));
    }
    for (peer, ratios) in PEERS.iter().zip(ratios).filter(|(_, ratios)| !ratios.is_empty()) {
        let mean = ratios.iter().product::<f64>().powf(1.0 / ratios.len() as f64);
        println!("The lengths agree, and the geometric mean of the ratios to {peer} is {mean:.1}.");
    }
    Ok(())
}

/// Prints the medians, and returns the ratio of each peer's to ours.
fn report<const N: usize>(
    job: &str,
    ours: Vec<f64>,
    peers: [(&str, Vec<f64>); N],
) -> [Option<f64>; N] {
    let median = |mut times: Vec<f64>| {
        times.sort_by(f64::total_cmp);
        times.get(times.len() / 2).copied()
    };
    let Some(ours) = median(ours) else { return [None; N] };
    let mut line = format!("{job}: twistle {ours:.3} s");
    let ratios = peers.map(|(peer, times)| {
        let theirs = median(times)?;
        line += &format!("; {peer} {theirs:.2} s, ratio {:.1}", theirs / ours);
        Some(theirs / ours)
    });
    println!("{line}");
    ratios
}

/// Runs twistle, or another build of it, on an empty cache. Returns its answers and its time.
fn twistle(
    binary: Option<&Path>,
    words: &[&str],
    puzzle: &Path,
    input: &[&str],
) -> Result<(Vec<Value>, f64)> {
    let scratch = tempfile::tempdir()?;
    let mut command = binary.map_or_else(|| harness::twistle(scratch.path()), Command::new);
    command.env("TWISTLE_CACHE", scratch.path());
    command.args(words).args(["--json", "--threads", "2", "--memory", "2GiB", "-p"]).arg(puzzle);
    if !input.is_empty() {
        fs::write(scratch.path().join("input"), input.join("\n"))?;
        command.arg("--input").arg(scratch.path().join("input"));
    }
    let mut program = Program::start(&mut command)?;
    let answers = (0..input.len().max(1)).map(|_| Ok(serde_json::from_str(&program.listen()?)?));
    Ok((answers.collect::<Result<_>>()?, program.finish()?.seconds))
}

fn twsearch(binary: &Path, moves: &str) -> Command {
    let mut command = Command::new(binary);
    command.env("GLIBC_TUNABLES", "glibc.malloc.hugetlb=1");
    command.args(["-M", "2048", "-t", "2", "--nowrite", "--moves", moves]);
    command
}

fn sets(table: &Path, args: &Args) -> Result<Vec<Set>> {
    let folder = args.folder.as_deref().or(table.parent()).ok_or("the table has no folder")?;
    let mut sets = Vec::<Set>::new();
    for row in fs::read_to_string(table)?.lines().skip(1) {
        let [puzzle, moves, scramble, length] = row.split('\t').collect::<Vec<_>>()[..] else {
            return Err(format!("this row has not four columns: {row}").into());
        };
        let (puzzle, case) = (folder.join(puzzle), (scramble.into(), length.parse()?));
        match sets.last_mut().filter(|set| set.puzzle == puzzle && set.moves == moves) {
            Some(set) => set.cases.push(case),
            None => sets.push(Set { puzzle, moves: moves.into(), cases: vec![case] }),
        }
    }
    Ok(sets)
}

impl Set {
    fn check(&self, solver: &str, lengths: Vec<usize>) -> Result<()> {
        match self.cases.iter().map(|case| case.1).eq(lengths.iter().copied()) {
            true => Ok(()),
            false => Err(format!(
                "{solver} gave other lengths on {}: {lengths:?}",
                self.puzzle.display()
            )
            .into()),
        }
    }

    fn solve_with_twistle(&self, binary: Option<&Path>) -> Result<f64> {
        let scrambles: Vec<_> = self.cases.iter().map(|case| &*case.0).collect();
        let words = ["solve", "--optimal", "--moves", &self.moves];
        let (answers, seconds) = twistle(binary, &words, &self.puzzle, &scrambles)?;
        let lengths = answers.iter().filter_map(|answer| answer["length"].as_u64());
        self.check("twistle", lengths.map(|length| length as usize).collect()).map(|()| seconds)
    }

    fn solve_with_twsearch(&self, binary: &Path) -> Result<f64> {
        let file = tempfile::NamedTempFile::new()?;
        let blocks = self.cases.iter().map(|case| format!("ScrambleAlg case\n{}\nEnd\n", case.0));
        fs::write(&file, blocks.collect::<String>())?;
        let mut program =
            Program::start(twsearch(binary, &self.moves).arg(&self.puzzle).arg(file.path()))?;
        let mut lengths = Vec::new();
        let mut is_waiting = false;
        while let Ok(line) = program.listen() {
            // Solutions are indented, and two threads may each print one.
            is_waiting |= line.starts_with("Solving");
            if line.starts_with(' ') && std::mem::take(&mut is_waiting) {
                lengths.push(line.split_whitespace().count());
            }
        }
        let seconds = program.finish()?.seconds;
        self.check("twsearch", lengths).map(|()| seconds)
    }
}

/// twistle counts all 21 levels. twsearch is stopped at distance 18, or at the first that it
/// reaches after half a minute.
fn race_distances(args: &Args) -> Result<()> {
    let cube = args.cube.as_deref().unwrap_or(Path::new("3x3x3"));
    let runs = (0..args.rounds).map(|_| twistle(None, &["distances", "--moves", "R,U"], cube, &[]));
    let (answers, ours): (Vec<_>, Vec<_>) = runs.collect::<Result<Vec<_>>>()?.into_iter().unzip();
    let (table, mut theirs) = (&answers.first().ok_or("no round was run")?[0], Vec::new());
    if table["complete"] != true {
        return Err("twistle's table is incomplete".into());
    }
    let mut reached = 0;
    if let (Some(binary), Some(cube)) = (&args.twsearch, &args.cube) {
        let start = std::time::Instant::now();
        let mut program = Program::start(twsearch(binary, "R,U").arg("-g").arg(cube))?;
        while reached < 18 && start.elapsed().as_secs() < 30 {
            let line = program.listen()?;
            if let ["Dist", distance, "cnt", count, ..] =
                line.split_whitespace().collect::<Vec<_>>()[..]
            {
                reached = distance.parse()?;
                if table["counts"][reached] != count.parse::<u64>()? {
                    return Err(format!("twsearch counts otherwise: {line}").into());
                }
            }
        }
        theirs.push(start.elapsed().as_secs_f64());
        program.kill()?;
    }
    report("Distances with R and U", ours, [(&format!("twsearch to distance {reached}"), theirs)]);
    Ok(())
}

/// GAP's time is that of `Size` alone, and twistle's that of the whole process.
fn race_group(definition: &Path, args: &Args) -> Result<()> {
    let script = tempfile::NamedTempFile::new()?;
    let generators = gap_generators(definition)?.join(",");
    let timed = r#"t := Runtime();; n := Size(G);; Print(String(Runtime() - t), " ", String(n), "\n"); QUIT;"#;
    let unwrapped = r#"SetPrintFormattingStatus("*stdout*", false);"#;
    fs::write(&script, format!("{unwrapped} G := Group({generators});; {timed}"))?;
    let (mut ours, mut theirs) = (Vec::new(), Vec::new());
    for _ in 0..args.rounds {
        let (answers, seconds) = twistle(None, &["group"], definition, &[])?;
        ours.push(seconds);
        let Some(gap) = &args.gap else { continue };
        let mut program = Program::start(Command::new(gap).arg("-q").arg(script.path()))?;
        let line = std::iter::repeat_with(|| program.listen())
            .find(|line| line.as_ref().map_or(true, |line| !line.starts_with('#')));
        let line = line.ok_or("GAP said nothing")??;
        program.finish()?;
        match line.trim().split_once(' ') {
            Some((time, size)) if answers[0]["size"] == size => {
                theirs.push(time.parse::<f64>()? / 1e3)
            }
            _ => return Err(format!("GAP answered {line}").into()),
        }
    }
    report("The size of the group", ours, [("GAP", theirs)]);
    Ok(())
}

/// Returns each move as GAP's permutation of the pieces' sides. Identical pieces must be told
/// apart, so the moves are made on the definition with each of its pieces numbered.
fn gap_generators(definition: &Path) -> Result<Vec<String>> {
    let text = fs::read_to_string(definition)?;
    let named = |keyword| text.lines().filter_map(move |line| line.strip_prefix(keyword));
    let sets: Vec<Vec<_>> = named("Set ").map(|line| line.split_whitespace().collect()).collect();
    let (head, rest) = text.split_once("Solved").ok_or("the definition has no Solved block")?;
    let moves = rest.split_once("End").ok_or("the Solved block has no end")?.1;
    let puzzle = Puzzle::from_definition(&format!("{head}Solved\nEnd{moves}"))?;
    let generator = |name: &str| -> Result<String> {
        let pattern = puzzle.parse_state(name)?.write(twistle::Format::Kpuzzle)?.into_value();
        let (pattern, mut points): (Value, Vec<u64>) =
            (serde_json::from_str(&pattern)?, Vec::new());
        for set in &sets {
            let (first, sides): (_, u64) = (points.len() as u64 + 1, set[2].parse()?);
            let numbers = |key: &str| {
                pattern[set[0]][key].as_array().into_iter().flatten().filter_map(Value::as_u64)
            };
            let least = numbers("pieces").min().unwrap_or(0);
            for (piece, twist) in numbers("pieces").zip(numbers("orientation")) {
                points.extend(
                    (0..sides).map(|side| first + (piece - least) * sides + (side + twist) % sides),
                );
            }
        }
        Ok(format!("PermList({points:?})"))
    };
    named("Move ").map(str::trim).map(generator).collect()
}
