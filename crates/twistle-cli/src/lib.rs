//! The `twistle` command. It converts arguments, results and errors, and holds no puzzle logic.

mod args;
mod batch;
mod commands;
mod console;
mod error;
mod interrupt;
mod paths;
mod reading;

use std::ffi::OsString;

use clap::Parser;

use args::{Cli, Command};
use error::{CommandError, Status};

/// Runs the command and returns its exit code. `args` start with the program's name.
///
/// It is public only for the Python wheel. It takes over Ctrl-C and may end the process.
#[doc(hidden)]
pub fn run(args: &[OsString]) -> i32 {
    let cli = match Cli::try_parse_from(args) {
        Ok(cli) => cli,
        Err(error) if error.use_stderr() && args.iter().any(|arg| arg == "--json") => {
            let text = error.to_string();
            let words = text.split("\n\n").next().unwrap_or_default().split_whitespace();
            let message = words.skip(1).collect::<Vec<_>>().join(" ");
            return CommandError::usage(message).report(true).into();
        }
        // The parser quotes arguments as they are.
        Err(error) if error.use_stderr() && args.iter().any(has_control_characters) => {
            console::tell(error.to_string().trim_end());
            return Status::BAD_INPUT.into();
        }
        Err(error) => error.exit(),
    };
    // Before the first thread, which would take an arena of its own.
    twistle::limit_malloc_arenas();
    interrupt::listen();
    let ending = match &cli.command {
        Command::Solve(args) => commands::solve::run(args, &cli.common),
        Command::Steps(args) => commands::steps::run(args, &cli.common),
        Command::Check(args) => commands::check::run(args, &cli.common),
        Command::Order(args) => commands::order::run(args, &cli.common),
        Command::Convert(args) => commands::convert::run(args, &cli.common),
        Command::Alg(args) => commands::alg::run(args, &cli.common),
        Command::Show(args) => commands::show::run(args, &cli.common),
        Command::Scan(args) => commands::scan::run(args, &cli.common),
        Command::Scramble(args) => commands::scramble::run(args, &cli.common),
        Command::Cases(args) => commands::cases::run(args, &cli.common),
        Command::Memo(args) => commands::memo::run(args, &cli.common),
        Command::Group(args) => commands::group::run(args, &cli.common),
        Command::Distances(args) => commands::distances::run(args, &cli.common),
        Command::Export(args) => commands::export::run(args, &cli.common),
        Command::Msquare(args) => commands::msquare::run(args, &cli.common),
        Command::Tables(action) => commands::tables::run(action, &cli.common),
        Command::Completions { shell } => commands::completions(*shell),
    };
    let status: Status = ending.unwrap_or_else(|error| error.report(cli.common.json));
    console::clear_progress();
    status.into()
}

fn has_control_characters(arg: &OsString) -> bool {
    arg.to_string_lossy().contains(char::is_control)
}
