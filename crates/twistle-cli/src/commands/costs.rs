//! `--costs`, and `twistle alg rank`.

use std::collections::HashMap;
use std::path::Path;

use serde::Serialize;
use serde_json::Value;
use twistle::input::Items;
use twistle::{Costs, Puzzle};

use super::alg::Args;
use crate::args::Common;
use crate::batch::{Answer, Batch};
use crate::error::{CommandError, Status};
use crate::{console, paths};

/// Reads `hands`, a list, or the file of a list.
pub fn read(text: &str) -> Result<Costs, CommandError> {
    let names_file = Path::new(text).exists() || (!text.contains('=') && text.contains(['.', '/']));
    match text.parse() {
        Ok(costs) if !(text.contains('=') && names_file) => Ok(costs),
        Err(error) if !names_file => Err(CommandError::from(error).within("--costs")),
        _ => {
            let list = paths::read(Some(Path::new(text)), "the costs", 1 << 20)?;
            list.parse().map_err(|error: twistle::Error| CommandError::from(error).within(text))
        }
    }
}

#[derive(Clone, Serialize)]
struct Ranked {
    moves: String,
    cost: f64,
}

/// Writes the sequences the cheapest first, and then the errors.
pub fn rank(
    args: &Args,
    common: &Common,
    (puzzle, costs): (&Puzzle, &Costs),
    options: Value,
) -> Result<Status, CommandError> {
    if args.files.keep_columns {
        let message = "`alg rank` keeps no columns; `alg cost` adds one to sort by";
        return Err(CommandError::usage(message));
    }
    let mut texts = args.words.clone();
    if texts.is_empty() {
        let items = Items::builder().reader(args.reading.reader()).moves_only(true).puzzle(puzzle);
        let items = items.on_note(|note| console::tell(&format!("note: {note}")));
        let items = args.files.column.iter().fold(items, |items, it| items.column(it.clone()));
        let items = common.memory.into_iter().fold(items, |items, cap| items.memory(cap));
        let path = args.files.input.as_deref().filter(|path| path.as_os_str() != "-");
        for item in items.read(paths::open_input(path)?)? {
            let item = item?;
            if let Some(error) = item.error {
                return Err(CommandError::from(error).within(format_args!("line {}", item.line)));
            }
            texts.push(item.text);
        }
    }
    let (mut algs, mut valid, mut failures) = (Vec::new(), Vec::new(), Vec::new());
    for text in texts {
        let alg = args.reading.alg(puzzle, &text);
        match alg.and_then(|alg| Ok(puzzle.expand(&alg).map(|_| alg)?)) {
            Ok(alg) => {
                algs.push(alg);
                valid.push(text);
            }
            Err(error) => {
                failures.push((text.clone(), Err(error.within(format_args!("{text:?}")))))
            }
        }
    }
    let ranked = |(at, cost): (usize, f64)| {
        (valid[at].clone(), Ok(Ranked { moves: algs[at].to_string(), cost }))
    };
    let answers =
        Vec::from_iter(puzzle.rank(&algs, costs)?.into_iter().map(ranked).chain(failures));
    let texts = Vec::from_iter(answers.iter().map(|(text, _)| text.clone()));
    let answers: HashMap<_, _> = answers.into_iter().collect();
    let batch = Batch::listed(puzzle, texts.into_iter(), &args.files, common, options)?;
    batch.run(1, move |_, text| answers[text].clone())
}

impl Answer for Ranked {
    fn plain(&self) -> String {
        format!("{}\t{}", self.moves, self.cost)
    }

    fn friendly(&self) -> String {
        format!("{:>7.2}  {}", self.cost, self.moves)
    }
}
