//! A pipeline that ends in phases of insertions, which solve their orbits in the order given.

use super::fast::{Ending, Fast, FastSettings};
use crate::phase::{PhaseSolver, PipelineSolver};
use crate::runtime::{Context, Deadline, Effort, Limits};
use crate::search::Task;
use crate::solve::{Outcome, Solution, phases};
use crate::storage::TableStore;
use crate::{Error, ErrorCode, Metric, Phase, Pipeline, Puzzle, State};

pub(in crate::solve) struct Planned {
    /// The phases before the insertions, which are searches.
    searches: Option<PipelineSolver>,
    /// The moves and the goal of the insertions.
    whole: PhaseSolver,
    fast: Fast,
    is_axial: bool,
}

impl Planned {
    /// `insertions` are the pipeline's last phases, and at least one.
    pub fn new(
        puzzle: &Puzzle,
        (searches, insertions): (Option<Pipeline>, &[Phase]),
        metric: Metric,
        store: &TableStore,
        context: &Context,
    ) -> Result<Self, Error> {
        let searches = searches.map(|it| PipelineSolver::new(puzzle, it, metric, store, context));
        let first = &insertions[0];
        let whole = first.solver(puzzle, metric, (store, context.memory.limit), context)?;
        let (names, store) = (Some(first.move_names()), store.clone());
        let settings = FastSettings { puzzle: puzzle.clone(), names, metric, store };
        let fast = Fast::new(settings).with_phases(insertions.into());
        fast.usual(&whole, context)?;
        Ok(Self { searches: searches.transpose()?, whole, fast, is_axial: metric.is_axial() })
    }

    /// Returns `false` if that is stopped.
    pub fn preload(&self, context: &Context, deadline: Deadline) -> bool {
        // A solve says so if the tables cannot be had.
        self.searches.iter().all(|it| it.preload(context, deadline).is_ok())
            && self.fast.preload(&self.whole, context, deadline).unwrap_or(true)
    }

    /// Says why no moves take `state` to `target`, if there is a plain reason.
    pub fn obstacle(&self, state: &State, target: &State, context: &Context) -> Option<String> {
        self.fast.obstacle(&self.whole, state, target, context)
    }

    /// The searches make one pass, and the insertions get the rest of the time.
    pub fn solve(&self, task: Task, limits: &Limits) -> Result<Outcome, Error> {
        let opening = match &self.searches {
            Some(it) => match phases::solve(it, task, &Limits::default(), self.is_axial)? {
                Outcome::Solved(opening) => opening,
                Outcome::Unreachable => return Err(dead_end()),
                outcome => return Ok(outcome),
            },
            None => Solution::new(Vec::new()),
        };
        let fits = |length| limits.max_length.is_none_or(|most| opening.length + length <= most);
        let is_enough = |length| {
            length == 0 || (fits(length) && (limits.max_length.is_some() || limits.time.is_none()))
        };
        let state = task.state.play(&opening.alg)?;
        let rest = match self.fast.solve(&self.whole, Task { state: &state, ..task }, &is_enough)? {
            Ending::Searched(rest) => rest,
            Ending::NoTables => None,
            Ending::Unreachable if self.searches.is_none() => return Ok(Outcome::Unreachable),
            Ending::Unreachable | Ending::Unknown => return Err(dead_end()),
        };
        let best = rest.map(|rest| joined(opening, *rest));
        Ok(phases::outcome(best, task.deadline.is_over(), task, limits))
    }
}

fn dead_end() -> Error {
    let message = "the moves of these phases find no way to the goal, though others may";
    Error::new(ErrorCode::Unsupported, message)
}

fn joined(mut first: Solution, second: Solution) -> Solution {
    first.alg.nodes.extend(second.alg.nodes);
    first.steps.extend(second.steps);
    first.turns.extend(second.turns);
    let (a, b) = (first.effort, second.effort);
    let effort =
        Effort { nodes: a.nodes + b.nodes, reads: a.reads + b.reads, time: a.time + b.time };
    Solution { length: first.length + second.length, is_optimal: false, effort, ..first }
}
