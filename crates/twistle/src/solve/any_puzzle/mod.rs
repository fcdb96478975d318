//! The choice between the optimal search and insertions, on any puzzle and with any moves.

mod fast;
mod planned;
mod wording;

use std::collections::HashSet;
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use super::octahedron::Octahedron;
use super::{Outcome, Solution, optimal};
use crate::phase::PhaseSolver;
use crate::runtime::{Context, Deadline, Limits, Stopped, lock};
use crate::search::{Task, Wanted};
use crate::{Error, Method, State};
use fast::Fast;
pub(super) use fast::FastSettings;
pub(super) use planned::Planned;

/// How long the optimal search has for a state that may be within its reach.
const PATIENCE: Duration = Duration::from_secs(60);
/// How long it has for any other. That finds the short scrambles that look random.
const GLANCE: Duration = Duration::from_millis(200);
/// Under a time limit, the optimal search gets this part of it where it is not likely to answer.
const SHARE: u32 = 10;
/// The optimal search solves any state of a puzzle with this binary logarithm of states in minutes.
const SMALL_BITS: f64 = 60.0;
/// It goes through the states within so many bits of the goal in about a minute.
const REACH_BITS: f64 = 50.0;
/// That estimate may be short by so many moves.
const DOUBT: u64 = 2;

pub(super) struct AnySearches {
    pub optimal: PhaseSolver,
    fast: Fast,
    /// Where it applies, it gets most of a time limit.
    octahedron: Option<Octahedron>,
    /// `None` leaves the choice to each state.
    method: Option<Method>,
    is_axial: bool,
    /// Whether the arrangements of the pieces are too many for the optimal search.
    has_many_states: OnceLock<bool>,
    warnings: Mutex<HashSet<&'static str>>,
}

impl AnySearches {
    pub fn new(optimal: PhaseSolver, method: Option<Method>, settings: FastSettings) -> Self {
        let is_whole = settings.names.is_none() && optimal.has_target();
        let octahedron =
            is_whole.then(|| Octahedron::new(&settings.puzzle, &settings.store)).flatten();
        let (is_axial, fast) = (settings.metric.is_axial(), Fast::new(settings));
        Self {
            optimal,
            fast,
            octahedron,
            method,
            is_axial,
            has_many_states: OnceLock::new(),
            warnings: Mutex::default(),
        }
    }

    pub fn solve(&self, task: Task, limits: &Limits) -> Result<Outcome, Error> {
        let is_fast = self.method == Some(Method::Fast);
        if !is_fast && !self.has_many_states(task.context) {
            return Ok(self.solve_optimally(task, limits));
        }
        let is_bound_in_reach = limits.max_length.is_some_and(|most| most <= self.reach());
        if is_bound_in_reach {
            return Ok(self.solve_optimally(task, limits));
        }
        let is_near = !self.has_many_states(task.context)
            || task.state.scramble_length().is_some_and(|it| it <= self.reach() as u64 + DOUBT)
            || self.fast.may_be_near(&self.optimal, task, self.reach());
        if self.method == Some(Method::Optimal) || task.wanted == Wanted::All {
            if !is_near && self.has_large_group(task.deadline) {
                self.warn_once(task, "this state is far beyond the reach of the optimal search; the fast method solves it");
            }
            return Ok(self.solve_optimally(task, limits));
        }
        let share = limits.time.map_or(Duration::MAX, |time| time / SHARE);
        let deadline = match (is_fast, is_near) {
            (true, true) => task.deadline.within((PATIENCE / 60).min(share)),
            (true, false) => task.deadline.within((GLANCE / 10).min(share)),
            (false, true) => task.deadline.shortened(limits.fallback_time()).within(PATIENCE),
            (false, false) => task.deadline.within(GLANCE.min(share)),
        };
        let lower_bound = match self.solve_optimally(Task { deadline, ..task }, limits) {
            Outcome::GaveUp { lower_bound, .. } => lower_bound,
            outcome => return Ok(outcome),
        };
        if !is_fast && !self.has_large_group(task.deadline) {
            return Ok(self.solve_optimally(task, limits));
        }
        if !is_fast && is_near {
            self.warn_once(task, "the optimal method has not finished, so the fast method answers; choose either method to have it alone");
        }
        self.solve_fast(task, limits, lower_bound)
    }

    /// No solution is shorter than `lower_bound`.
    fn solve_fast(
        &self,
        task: Task,
        limits: &Limits,
        lower_bound: usize,
    ) -> Result<Outcome, Error> {
        /// Insertions seldom solve the octahedron in fewer moves.
        const MOST_INSERTED: usize = 32;
        let fits = |length: usize| limits.max_length.is_none_or(|most| length <= most);
        let is_enough = |length| {
            length <= lower_bound
                || (fits(length) && (limits.max_length.is_some() || limits.time.is_none()))
        };
        let is_patient =
            limits.time.is_some() || limits.max_length.is_some_and(|most| most < MOST_INSERTED);
        let octahedron = self.octahedron.as_ref().filter(|it| {
            is_patient && task.target.is_solved() && it.is_ready(task.context, task.deadline)
        });
        let best = match self
            .fast
            .solve(&self.optimal, task, &|length| octahedron.is_some() || is_enough(length))
        {
            Ok(fast::Ending::Searched(Some(first))) if !is_enough(first.length) => {
                let second =
                    octahedron.and_then(|it| it.solve(task, limits, &is_enough)).map(Box::new);
                second.into_iter().chain([first]).min_by_key(|it| it.length)
            }
            Ok(fast::Ending::Searched(best)) => best,
            Ok(fast::Ending::Unreachable) => return Ok(Outcome::Unreachable),
            Ok(fast::Ending::NoTables) => {
                if !task.deadline.is_interrupted() {
                    self.warn_once(task, "the time ran out while tables were being built; preloading them first avoids that");
                }
                None
            }
            Err(error) if self.method == Some(Method::Fast) => return Err(error),
            Ok(fast::Ending::Unknown) | Err(_) => {
                self.warn_once(task, "the fast method finds no solution, so the optimal search goes on, perhaps for ever");
                return Ok(self.solve_optimally(task, limits));
            }
        };
        Ok(match best {
            Some(best) if fits(best.length) => {
                Outcome::Solved(Solution { is_optimal: best.length <= lower_bound, ..*best })
            }
            _ if task.deadline.is_interrupted() => Outcome::Interrupted { lower_bound },
            best if limits.time.is_some() => {
                Outcome::GaveUp { lower_bound, best: best.map(|it| *it) }
            }
            _ => {
                self.warn_once(task, "the fast method finds no solution that short, so the optimal search goes on, perhaps for ever");
                self.solve_optimally(task, limits)
            }
        })
    }

    fn solve_optimally(&self, task: Task, limits: &Limits) -> Outcome {
        optimal::solve(self.optimal.solutions(task), task, limits, self.is_axial)
    }

    /// Estimates the length that the optimal search reaches in a minute.
    fn reach(&self) -> usize {
        (REACH_BITS / (self.optimal.steps() as f64 * 0.8).max(1.5).log2()) as usize
    }

    fn has_many_states(&self, context: &Context) -> bool {
        *self
            .has_many_states
            .get_or_init(|| self.fast.most_bits(&self.optimal, context) > SMALL_BITS)
    }

    /// Returns whether the moves make many of the arrangements. Those of a Mathieu group do not.
    fn has_large_group(&self, deadline: Deadline) -> bool {
        self.optimal
            .group_size(deadline.within(5 * GLANCE))
            .is_none_or(|size| size.log2() > SMALL_BITS)
    }

    /// Says why no moves take `state` to `target`, if there is a plain reason.
    pub fn obstacle(&self, state: &State, target: &State, context: &Context) -> Option<String> {
        self.fast.obstacle(&self.optimal, state, target, context)
    }

    /// Gets the tables of the fast method. Returns `false` if that is stopped.
    pub fn preload_fast(&self, context: &Context, deadline: Deadline) -> Result<bool, Error> {
        Ok(self.fast.preload(&self.optimal, context, deadline)?
            && self.octahedron.iter().all(|it| it.preload(context, deadline).is_ok()))
    }

    /// Gets the tables of each method that may be used.
    pub fn preload(&self, context: &Context, deadline: Deadline) -> Result<(), Stopped> {
        let is_fast = self.method == Some(Method::Fast);
        let has_many_states = self.has_many_states(context);
        // A solve says so if the tables cannot be had.
        if self.method != Some(Method::Optimal)
            && has_many_states
            && matches!(self.preload_fast(context, deadline), Ok(false))
        {
            return Err(Stopped);
        }
        if is_fast && has_many_states { Ok(()) } else { self.optimal.preload(context, deadline) }
    }

    fn warn_once(&self, task: Task, message: &'static str) {
        if lock(&self.warnings).insert(message) {
            task.context.warn(message);
        }
    }
}
