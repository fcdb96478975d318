//! Times the optimal solver at several memory caps, and plots the times.

mod harness;

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use clap::Parser;
use harness::{Program, Result};

/// Times `twistle solve --optimal` on all cores, as its memory doubles. Give absolute paths.
#[derive(Parser)]
struct Args {
    /// A file of scrambles, one a line [default: seeded random states]
    #[arg(long)]
    positions: Option<PathBuf>,
    /// How many positions to solve
    #[arg(long, default_value_t = 50)]
    count: usize,
    /// The memory caps, in GiB. The machine must hold them all at once
    #[arg(long, value_delimiter = ',', default_value = "1,2,4,8")]
    caps: Vec<u32>,
    /// Keep the tables in this folder. Tables found there are loaded, and not built
    #[arg(long)]
    tables: Option<PathBuf>,
    /// Write the plot to this SVG file
    #[arg(long)]
    plot: Option<PathBuf>,
    /// Passed by `cargo bench`
    #[arg(long, hide = true)]
    bench: bool,
}

/// The mean of the solves with one cap.
struct Point {
    cap: f64,
    seconds: f64,
    reads: f64,
}

fn main() -> Result<()> {
    let args = Args::parse();
    println!("Processor: {}", harness::processor());
    let positions = harness::positions(args.positions.as_deref(), args.count)?;
    let scratch = tempfile::tempdir()?;
    let folder = args.tables.as_deref().unwrap_or(scratch.path());
    let points = measure(folder, &args.caps, &positions)?;
    println!("GiB  seconds  M reads  gain");
    for (point, last) in points.iter().zip(points.first().into_iter().chain(&points)) {
        let (Point { cap, seconds, reads }, gain) = (point, last.seconds / point.seconds);
        println!("{cap:3}{seconds:9.3}{:9.1}{gain:6.2}", reads / 1e6);
    }
    if let Some(path) = &args.plot {
        fs::write(path, plot(&points)?)?;
    }
    Ok(())
}

/// The caps take turns on each position, so that a noisy minute hits them alike.
fn measure(folder: &Path, caps: &[u32], positions: &[String]) -> Result<Vec<Point>> {
    let twistle = |words: &[&str], cap: u32| {
        Program::start(
            harness::twistle(folder).args(words).args(["--memory", &format!("{cap}GiB")]),
        )
    };
    for &cap in caps {
        twistle(&["tables", "build"], cap)?.finish()?;
    }
    let mut racers = Vec::new();
    for &cap in caps {
        let mut solver = twistle(&["solve", "--optimal", "--preload", "--json"], cap)?;
        solver.solve("R")?;
        racers.push((solver, Point { cap: cap.into(), seconds: 0.0, reads: 0.0 }));
    }
    for position in positions {
        let mut lengths = Vec::new();
        for (solver, point) in &mut racers {
            let answer = solver.solve(position)?;
            let figure = |key: &str| answer[key].as_f64().ok_or("a figure is missing");
            point.seconds += figure("seconds")? / positions.len() as f64;
            point.reads += figure("reads")? / positions.len() as f64;
            lengths.push(figure("length")?);
        }
        if lengths.iter().any(|&length| length != lengths[0]) {
            return Err(format!("the lengths differ on {position}: {lengths:?}").into());
        }
    }
    racers.into_iter().map(|(solver, point)| solver.finish().map(|_| point)).collect()
}

/// Draws the times on logarithmic axes, with the line that a halving at each doubling would give.
fn plot(points: &[Point]) -> Result<String> {
    let [first, .., last] = points else { return Err("a plot needs two caps".into()) };
    let ideal = first.seconds * first.cap / last.cap;
    let times = || points.iter().map(|point| point.seconds).chain([ideal]);
    let (most, least) = (times().fold(0.0, f64::max), times().fold(f64::INFINITY, f64::min));
    let x = |cap: f64| 60.0 + 440.0 * (cap / first.cap).log(last.cap / first.cap);
    let y = |seconds: f64| 60.0 + 220.0 * (seconds / most).log(least / most);
    let place = |cap, seconds| format!("{:.1},{:.1} ", x(cap), y(seconds));
    let line: String = points.iter().map(|point| place(point.cap, point.seconds)).collect();
    let halving = place(first.cap, first.seconds) + &place(last.cap, ideal);
    let mut svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 580 340" width="580" font-family="sans-serif" font-size="14" text-anchor="middle">
<rect width="580" height="340" fill="#fff"/>
<text x="290" y="24" font-weight="bold">Time for a random cube, by memory cap (logarithmic axes)</text>
<polyline points="{halving}" stroke="#888" stroke-dasharray="6 5"/>
<text x="150" y="250" fill="#666">dashed: half at each doubling</text>
<polyline points="{line}" fill="none" stroke="#1763c4" stroke-width="2.5"/>
<path d="M30 300H550" stroke="#888"/>
"##
    );
    for &Point { cap, seconds, .. } in points {
        let (x, y) = (x(cap), y(seconds));
        writeln!(svg, r##"<circle cx="{x:.1}" cy="{y:.1}" r="4.5" fill="#1763c4"/>"##)?;
        writeln!(svg, r#"<text x="{:.1}" y="{:.1}">{seconds:.2} s</text>"#, x + 26.0, y - 10.0)?;
        writeln!(svg, r#"<text x="{x:.1}" y="322">{cap} GiB</text>"#)?;
    }
    Ok(svg + "</svg>\n")
}
