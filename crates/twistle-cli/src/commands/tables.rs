//! `twistle tables`.

use serde_json::json;
use twistle::{CachedTable, Puzzle, Reader, TableCache};

use crate::args::{Common, Tables};
use crate::console;
use crate::error::{CommandError, Status};

pub fn run(action: &Tables, common: &Common) -> Result<Status, CommandError> {
    let cache = TableCache::for_user()?;
    if let Tables::Build { method, metric, puzzle } = action {
        let mut options = common.options();
        options.method = Some(*method);
        options.metric = *metric;
        let builder = super::solver(&Puzzle::open(puzzle)?, &options, &Reader::new())?;
        if !builder.cache(cache.clone()).build()?.build_tables(&super::limits(&options))? {
            return Err(CommandError::interrupted("interrupted"));
        }
    }
    let tables = cache.tables()?;
    if tables.is_empty() {
        console::tell(&format!("note: there are no tables in {}", cache.folder().display()));
    }
    let mut status = Status::ANSWERED;
    for table in tables {
        let state = match action {
            Tables::Remove => table.remove().map(|()| "removed")?,
            _ if !table.is_current() => "stale",
            Tables::List | Tables::Build { .. } => "cached",
            Tables::Check => table.check().map(|()| "ok").unwrap_or_else(|error| {
                console::tell(&format!("error: {error}; a solver that needs it builds it again"));
                status = Status::IO;
                "damaged"
            }),
        };
        console::print(&describe(&table, state, common.json))?;
    }
    Ok(status)
}

fn describe(table: &CachedTable, state: &str, json: bool) -> String {
    let (size, path) = (table.size(), table.path().display().to_string());
    match json {
        true => format!("{}\n", json!({ "path": path, "bytes": size.as_u64(), "status": state })),
        false => format!("{state:<8}{:>10}  {path}\n", size.to_string()),
    }
}
