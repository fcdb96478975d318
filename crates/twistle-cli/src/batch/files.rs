//! The options that name a batch's files.

use std::path::PathBuf;

use clap::Args;
use twistle::input::Column;

/// Where items come from and where their answers go.
#[derive(Args, Default)]
#[command(next_help_heading = "Files")]
pub struct Files {
    /// Read the items from this list, table, or timer's or scrambler's export; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "words")]
    pub input: Option<PathBuf>,
    /// The column of a table that holds the items, from 1, or an export's session or event; 0 is
    /// the whole line [default: found by header or content]
    #[arg(long, value_name = "NAME|NUMBER", conflicts_with = "words")]
    pub column: Option<Column>,
    /// Answer a table with a table: each row keeps its columns, and gains those of the answer
    #[arg(long, conflicts_with = "words")]
    pub keep_columns: bool,
    /// Write the answers to this file as they come
    #[arg(long, short, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Go on after the last whole answer in the output file
    #[arg(long, requires = "output")]
    pub resume: bool,
}
