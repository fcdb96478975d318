//! `twistle memo`: a cube as blindfold letters.

use serde::Serialize;
use serde_json::json;
use twistle::{Memo, MemoScheme};

use crate::args::Common;
use crate::batch::{Answer, Batch, Files, PerPuzzle};
use crate::error::{CommandError, Status};
use crate::reading::{PuzzleName, StateReading};

#[derive(clap::Args)]
pub struct Args {
    /// A scramble, stickers (faces URFDLB), or a state in any other format
    #[arg(value_name = "STATE")]
    pub words: Vec<String>,
    #[command(flatten)]
    pub puzzle: PuzzleName,
    #[command(flatten)]
    pub scheme: Scheme,
    #[command(flatten)]
    pub reading: StateReading,
    #[command(flatten)]
    pub files: Files,
}

/// A blindfold solver's buffers and letters.
#[derive(clap::Args, Clone)]
pub struct Scheme {
    /// The buffers, each a sticker with its face first [default: UFR,UF,UFr,Ufr,Uf]
    #[arg(long, visible_alias = "buffer", value_name = "LIST")]
    pub buffers: Option<String>,
    /// 24 letters in the order of Speffz, or 24 for corners, a comma and 24 for edges [default: speffz]
    #[arg(long, value_name = "LETTERS")]
    pub letters: Option<String>,
}

#[derive(Serialize)]
struct Traced(Memo);

pub fn run(args: &Args, common: &Common) -> Result<Status, CommandError> {
    let (puzzle, reading) = (args.puzzle.open(common)?, args.reading.clone());
    let Scheme { buffers, letters } = args.scheme.clone();
    let options = json!({
        "command": "memo",
        "puzzle": puzzle.name(),
        "buffers": buffers,
        "letters": letters,
        "reading": reading,
    });
    let schemes = PerPuzzle::new(move |puzzle| {
        Ok(MemoScheme::new(puzzle, buffers.as_deref(), letters.as_deref())?)
    });
    schemes.with(&puzzle, |_| Ok(()))?;
    let expected = args.puzzle.states(&puzzle, &reading);
    let batch = Batch::read(expected, &args.words, &args.files, common, options)?;
    batch.run_quick(common, move |puzzle, text| {
        let state = reading.state(puzzle, text)?;
        schemes.with(puzzle, |scheme| Ok(Traced(scheme.trace(&state)?)))
    })
}

impl Traced {
    /// Returns the rotation if there is one, the letters of each orbit, and the parity.
    fn parts(&self) -> impl Iterator<Item = (&str, &str)> {
        let rotation = Some(("rotation", self.0.rotation())).filter(|(_, moves)| !moves.is_empty());
        let parity = ("parity", if self.0.has_parity() { "yes" } else { "no" });
        rotation.into_iter().chain(self.0.orbits()).chain([parity])
    }
}

impl Answer for Traced {
    const COLUMNS: &[&str] = &["rotation", "corners", "edges", "others", "parity"];

    fn cells(&self) -> Vec<String> {
        let others = self.parts().filter(|(name, _)| !Self::COLUMNS.contains(name));
        let others: Vec<_> = others.map(|(name, text)| format!("{name}: {text}")).collect();
        let cell = |column: &&str| match self.parts().find(|(name, _)| name == column) {
            None if *column == "others" => others.join("; "),
            part => part.map_or("", |(_, text)| text).into(),
        };
        Self::COLUMNS.iter().map(cell).collect()
    }

    fn plain(&self) -> String {
        let parts: Vec<_> = self.parts().map(|(name, text)| format!("{name}: {text}")).collect();
        parts.join("\t")
    }

    fn friendly(&self) -> String {
        let width = self.parts().map(|(name, _)| name.len() + 1).max().unwrap_or(0);
        let line = |(name, text): (&str, &str)| {
            let label = format!("{}{}:", name[..1].to_uppercase(), &name[1..]);
            format!("{label:width$} {}", if text.is_empty() { "(solved)" } else { text })
        };
        self.parts().map(line).collect::<Vec<_>>().join("\n")
    }
}
