//! The puzzles that the general search cannot serve: the Square-1, the Clock, and any other whose
//! moves can be blocked.

use super::blocked::BlockedSearches;
use super::clock::Clock;
use super::square1::Square1;
use super::{Method, Outcome};
use crate::notation::Special;
use crate::puzzle::{Choice, LegalMoves};
use crate::runtime::{Context, Deadline, Limits};
use crate::search::{IdaStar, Task};
use crate::storage::TableStore;
use crate::{Distances, Error, ErrorCode, Metric, Puzzle};

/// The searches and tables of one such puzzle.
pub(super) trait Dedicated: Send + Sync {
    /// Returns the method that it reports.
    fn method(&self) -> Method;

    fn solve(&self, task: Task, limits: &Limits) -> Result<Outcome, Error>;

    /// Returns the solutions of a task whose target is solved, the shortest first.
    fn solutions<'a>(&'a self, task: Task<'a>) -> IdaStar<'a>;

    /// Builds the tables that every solve needs.
    fn preload(&self) {}

    /// Counts the states up to the `last` distance, unless the general search can.
    fn distances(&self, last: usize, context: &Context, deadline: Deadline) -> Option<Distances>;
}

/// Returns the solver of a job that needs one of these. `is_whole` says that it has no goal and
/// no AUF.
pub(super) fn for_job(
    puzzle: &Puzzle,
    choice: &Choice,
    method: Option<Method>,
    is_whole: bool,
    store: &TableStore,
) -> Result<Option<Box<dyn Dedicated>>, Error> {
    if !is_whole {
        return puzzle.check_is_group("a goal or AUF").map(|()| None);
    }
    let refuse = |message: String| Err(Error::new(ErrorCode::Unsupported, message));
    let is_general = matches!(method, None | Some(Method::Fast | Method::Optimal));
    Ok(Some(match (puzzle.special(), choice.names, choice.metric) {
        _ if !is_general && puzzle.has_blocked_moves() => {
            let name = puzzle.name();
            return refuse(format!(
                "this method cannot solve {name}; the fast or the optimal method can"
            ));
        }
        (Some(Special::Square1), None, metric @ (Metric::Htm | Metric::Slash)) => {
            Box::new(Square1::new(metric, method.unwrap_or(Method::Fast)))
        }
        (Some(Special::Square1), None, metric) => {
            return refuse(format!("the Square-1 has the metrics htm and slash, not {metric}"));
        }
        (Some(Special::Clock), None, Metric::Htm) if is_general => {
            Box::new(Clock::new(puzzle, method.unwrap_or(Method::Optimal)))
        }
        _ if puzzle.has_blocked_moves() => {
            Box::new(BlockedSearches::new(LegalMoves::new(puzzle, choice)?, method, store))
        }
        _ => return Ok(None),
    }))
}
