//! The two-phase search with none of the other solvers, for a program that must be small.

use super::two_phase::TwoPhase;
use super::{Outcome, Solution, fast};
use crate::cube3::MODEL;
use crate::puzzle::Face;
use crate::runtime::{Context, Limits};
use crate::search::{Task, Wanted};
use crate::storage::TableStore;
use crate::{Error, Metric, State};

/// Solves the 3x3x3 in at most 20 face turns, on one thread and with the small tables.
///
/// A [`Solver`](super::Solver) chooses its search as it runs, so a linker must keep them all.
pub struct TwoPhaseSolver {
    search: TwoPhase,
    context: Context,
}

impl Default for TwoPhaseSolver {
    fn default() -> Self {
        let bytes = TwoPhase::SMALL_BYTES;
        Self {
            search: TwoPhase::new(Metric::Htm, &Face::ALL, bytes, TableStore::default()),
            context: Context::new(1, bytes, Box::new(drop)),
        }
    }
}

impl TwoPhaseSolver {
    /// Returns a solution, which has been replayed. The only error is a state of another puzzle.
    pub fn solve(&self, state: &State) -> Result<Solution, Error> {
        MODEL.check_is(state.puzzle(), "state")?;
        let (context, limits, target) = (&self.context, Limits::default(), &MODEL.solved());
        let _permit = context.threads.join();
        let is_ready = self.search.update_tables(context, limits.untimed()).is_ok();
        assert!(is_ready, "nothing stops the tables");
        let task =
            Task { state, target, context, deadline: limits.start(), wanted: Wanted::Shortest };
        let Outcome::Solved(solution) = fast::two_phase(&self.search, task, &limits) else {
            unreachable!("every cube is within 20 moves");
        };
        let end = state.apply(&MODEL.transform(&solution.alg)?);
        assert!(end.is_solved(), "the search returned moves that miss the goal");
        Ok(solution)
    }
}
