//! `twistle distances`: the number of states at each distance from the solved one, or from a goal.

use std::io::{self, IsTerminal};
use std::time::Duration;

use serde_json::json;
use twistle::{Distances, Reader};

use super::with_commas;
use crate::args::{Common, MoveChoice};
use crate::error::{CommandError, Status};
use crate::reading::PuzzleName;
use crate::{console, interrupt};

/// The farthest states that a terminal shows.
const SHOWN: usize = 5;
const BAR: f64 = 48.0;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    pub puzzle: PuzzleName,
    #[command(flatten)]
    pub choice: MoveChoice,
    /// Count the cases at each distance from this goal, as `solve --goal` takes it
    #[arg(long, value_name = "NAME|MASK|FILE")]
    pub goal: Option<String>,
    /// Count no further than this distance
    #[arg(long, value_name = "N")]
    pub max_length: Option<usize>,
    /// Stop after this long, with the levels that are done
    #[arg(long, value_name = "DURATION", value_parser = humantime::parse_duration)]
    pub time: Option<Duration>,
}

pub fn run(args: &Args, common: &Common) -> Result<Status, CommandError> {
    let mut options = args.choice.options(common);
    options.max_length = args.max_length;
    options.time = args.time;
    let puzzle = args.puzzle.open(common)?;
    options.goal =
        args.goal.as_deref().map(|it| super::solve::goal_text(&puzzle, it)).transpose()?;
    let builder = super::solver(&puzzle, &options, &Reader::new())?;
    let distances = builder.distances(&super::limits(&options))?;
    let (counts, is_complete) = (distances.counts(), distances.is_complete());
    let farthest: Vec<_> = distances.farthest().iter().map(super::in_full).collect();
    console::print(&match io::stdout().is_terminal() {
        _ if common.json => {
            format!(
                "{}\n",
                json!({ "counts": counts, "complete": is_complete, "farthest": farthest })
            )
        }
        true => chart(&distances, &farthest),
        false => counts.iter().enumerate().map(|(at, count)| format!("{at}\t{count}\n")).collect(),
    })?;
    if !is_complete {
        let cause = match args.max_length.is_some_and(|last| counts.len() > last) {
            true => "--max-length was reached",
            false if interrupt::is_set() => "interrupted",
            false if args.time.is_some() => "the next level does not fit in --memory or --time",
            false => "the next level does not fit in --memory",
        };
        console::tell(&format!("note: the table is incomplete: {cause}"));
    }
    Ok(if !is_complete && interrupt::is_set() { Status::INTERRUPTED } else { Status::ANSWERED })
}

fn chart(distances: &Distances, farthest: &[String]) -> String {
    let counts = distances.counts();
    let (total, most): (u64, _) = (counts.iter().sum(), counts.iter().max().copied().unwrap_or(1));
    let total_text = with_commas(&total.to_string());
    let width = total_text.len().max("States".len());
    let mut text = format!("Moves  {:>width$}\n", "States");
    for (distance, &count) in counts.iter().enumerate() {
        let eighths = (8.0 * BAR * count as f64 / most as f64).ceil() as usize;
        let bar = "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8];
        text += &format!("{distance:>5}  {:>width$}  {bar}\n", with_commas(&count.to_string()));
    }
    if !distances.is_complete() {
        return text + &format!("       {total_text:>width$}  so far\n");
    }
    let moves: f64 = counts.iter().enumerate().map(|(at, &count)| at as f64 * count as f64).sum();
    text += &format!("  All  {total_text:>width$}  {:.2} moves on average\n", moves / total as f64);
    if farthest.is_empty() {
        return text;
    }
    let is_all = counts.last().is_some_and(|&count| count <= SHOWN as u64);
    text += if is_all { "The farthest:\n" } else { "Some of the farthest:\n" };
    farthest.iter().take(SHOWN).fold(text, |text, state| text + "  " + state + "\n")
}
