//! `twistle alg insert`.

use twistle::{ByteSize, ErrorCode, Insertion, Insertions};

use super::alg::Args;
use crate::args::Common;
use crate::console;
use crate::error::{CommandError, Status};
use crate::reading::StateReading;

/// What the algorithms and the beam take.
const LEAST_MEMORY: ByteSize = ByteSize::mb(50);

pub fn run(args: &Args, common: &Common) -> Result<Status, CommandError> {
    let [scramble, skeleton] = &args.words[..] else {
        return Err(CommandError::usage(
            "`alg insert` takes a scramble and a skeleton, each in double quotes",
        ));
    };
    if args.files.output.is_some() {
        return Err(CommandError::usage("`alg insert` has one answer, and no --output"));
    }
    if common.memory.is_some_and(|cap| cap < LEAST_MEMORY) {
        let message = format!("insertions need {} of memory", LEAST_MEMORY.display().si());
        return Err(CommandError::new(Status::BAD_INPUT, ErrorCode::TooLarge.as_str(), message));
    }
    let (puzzle, reading) = (args.puzzle.open(common)?, StateReading::of_moves(&args.reading));
    let (scramble, skeleton) = super::check::read(&puzzle, &reading, scramble, skeleton)?;
    let mut options = common.options();
    options.time = args.time;
    let found = Insertions::find(&scramble, &skeleton, &super::limits(&options))?;
    let mut text = format!("Skeleton: {}\n", found.skeleton);
    for (number, Insertion { marked, cancelled, .. }) in (1..).zip(&found.insertions) {
        text += &format!("Insert {number}: {marked}  (cancels {cancelled})\n");
    }
    let plural = if found.length == 1 { "" } else { "s" };
    text += &format!("Solution: {}  ({} move{plural})\n", found.solution, found.length);
    console::print(&match common.json {
        true => serde_json::to_string(&found).expect("the keys are strings") + "\n",
        false => text,
    })?;
    Ok(Status::ANSWERED)
}
