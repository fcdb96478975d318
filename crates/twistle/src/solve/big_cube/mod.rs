//! The choice between the optimal search and the reduction, on cubes of four or more layers.

mod finish;

use std::collections::HashSet;
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use super::two_phase::TwoPhase;
use super::{Outcome, Solution, Step, optimal};
use crate::phase::{PhaseGoal, PhaseSettings, PhaseSolver};
use crate::puzzle::{Choice, Face};
use crate::reduction::{self, Reduced, Reduction, Spelled};
use crate::runtime::{Context, Deadline, Limits, lock};
use crate::search::{Task, Wanted};
use crate::storage::TableStore;
use crate::{Alg, Error, Method, Metric, Puzzle};

/// How long the optimal search has for a state that may be within its reach.
const PATIENCE: Duration = Duration::from_secs(60);

pub(super) struct BigCubeSearches {
    reduction: Reduction,
    two_phase: TwoPhase,
    /// The one that was asked for.
    method: Option<Method>,
    puzzle: Puzzle,
    size: usize,
    metric: Metric,
    store: TableStore,
    /// It is set up on first use, which takes a second on the largest cubes.
    optimal: OnceLock<Result<PhaseSolver, Error>>,
    warnings: Mutex<HashSet<&'static str>>,
}

impl BigCubeSearches {
    pub fn new(
        puzzle: &Puzzle,
        method: Option<Method>,
        metric: Metric,
        store: TableStore,
        context: &Context,
    ) -> Self {
        let size = puzzle.cube_shape().expect("it is a cube").size;
        let reduction = Reduction::new(size, metric, store.clone(), TwoPhase::SMALL_BYTES);
        let spare = (context.memory.limit + TwoPhase::SMALL_BYTES)
            .saturating_sub(reduction.least_bytes(context));
        let two_phase = TwoPhase::new(Metric::Htm, &Face::ALL, spare, store.clone());
        Self {
            reduction,
            two_phase,
            method,
            puzzle: puzzle.clone(),
            size,
            metric,
            store,
            optimal: OnceLock::new(),
            warnings: Mutex::default(),
        }
    }

    pub fn optimal(&self, context: &Context) -> Result<&PhaseSolver, Error> {
        let build = || {
            let choice = Choice { names: None, metric: self.metric, is_free_to_rotate: true };
            let (store, most_bytes) = (self.store.clone(), context.memory.limit);
            let settings = PhaseSettings { goal: PhaseGoal::Solved, auf: false, store, most_bytes };
            PhaseSolver::new(&self.puzzle, &choice, settings, context)
        };
        self.optimal.get_or_init(build).as_ref().map_err(Clone::clone)
    }

    /// Estimates the length that the optimal search reaches in some hours.
    fn reach(&self) -> usize {
        let size = self.size as f64;
        let (turns, bits) = (9.0 * (size - 1.0), 78.0 - 4.0 * size.log2());
        let turns = match self.metric {
            Metric::Qtm | Metric::AxialQtm => turns * 2.0 / 3.0,
            Metric::Htm | Metric::Stm | Metric::Axial | Metric::Slash => turns,
        };
        (bits / turns.log2()) as usize
    }

    pub fn solve(&self, task: Task, limits: &Limits) -> Result<Outcome, Error> {
        let is_near = reduction::may_be_near(task.state, task.target);
        let is_bound_in_reach = limits.max_length.is_some_and(|most| most <= self.reach());
        if self.method == Some(Method::Optimal) || task.wanted == Wanted::All {
            if !is_near && !is_bound_in_reach {
                self.warn_once(task, "this state is far beyond the reach of the optimal search; the fast method solves it");
            }
            return self.solve_optimally(task, limits);
        }
        let fits =
            |solution: &Solution| limits.max_length.is_none_or(|most| solution.length <= most);
        let direct = if is_near && task.target.is_solved() {
            reduction::unscramble(task.state, self.metric, task.deadline)
        } else {
            None
        };
        let direct = direct.map(|spelled| self.solution(spelled));
        let is_fast = self.method == Some(Method::Fast);
        if is_bound_in_reach && !(is_fast && direct.as_ref().is_some_and(fits)) {
            return self.solve_optimally(task, limits);
        }
        let mut lower_bound = 0;
        if is_near && let Some((deadline, most)) = self.first_try(task, limits, direct.as_ref()) {
            let bounded = Limits::default().max_length(most);
            match self.solve_optimally(Task { deadline, ..task }, &bounded) {
                Ok(outcome @ (Outcome::Solved(_) | Outcome::Interrupted { .. })) => {
                    return Ok(outcome);
                }
                Ok(
                    Outcome::GaveUp { lower_bound: bound, .. }
                    | Outcome::NoneWithinLength { lower_bound: bound },
                ) => lower_bound = bound,
                // The cube has too many moves for the optimal search, in this memory.
                Ok(Outcome::Unreachable | Outcome::TooLong { .. }) | Err(_) => {}
            }
            if !is_fast && (direct.is_some() || !task.deadline.is_over()) {
                self.warn_once(task, "the optimal method has not finished, so the fast method answers; choose either method to have it alone");
            }
        }
        let (best, was_stopped) = match direct {
            Some(direct) if fits(&direct) && direct.length <= self.surely_shorter() => {
                (Some(direct), false)
            }
            _ => {
                let Reduced { best, was_stopped } = self.reduce(task, limits)?;
                let reduced = best.map(|spelled| self.solution(spelled));
                (reduced.into_iter().chain(direct).min_by_key(|it| it.length), was_stopped)
            }
        };
        Ok(match best {
            Some(best) if fits(&best) => {
                Outcome::Solved(Solution { is_optimal: best.length <= lower_bound, ..best })
            }
            _ if task.deadline.is_interrupted() => Outcome::Interrupted { lower_bound },
            best if was_stopped || limits.time.is_some() => Outcome::GaveUp { lower_bound, best },
            _ => {
                self.warn_once(task, "the fast method finds no solution that short, so the optimal search goes on, perhaps for ever");
                self.solve_optimally(task, limits)?
            }
        })
    }

    /// Returns the deadline and the greatest length for an optimal search before the reduction, if
    /// one may succeed. A `direct` solution may be known.
    fn first_try<'a>(
        &self,
        task: Task<'a>,
        limits: &Limits,
        direct: Option<&Solution>,
    ) -> Option<(Deadline<'a>, usize)> {
        /// On larger cubes no scramble within reach escapes the direct search.
        const LARGEST_IN_DOUBT: usize = 7;
        let (deadline, has_target) = (task.deadline.within(PATIENCE), !task.target.is_solved());
        match (self.method, direct) {
            (Some(_), _) => {
                has_target.then(|| (task.deadline.halved().within(PATIENCE / 60), self.reach()))
            }
            (None, Some(direct)) => {
                (direct.length <= self.reach() + 4).then_some((deadline, direct.length))
            }
            (None, None) => {
                let deadline = task.deadline.shortened(limits.fallback_time()).within(PATIENCE);
                (has_target || self.size <= LARGEST_IN_DOUBT)
                    .then_some((deadline, limits.max_length.unwrap_or(usize::MAX)))
            }
        }
    }

    /// Returns a length that a reduction is not likely to beat.
    fn surely_shorter(&self) -> usize {
        self.reach().max(5 * (self.size - 3).pow(2)) + 4
    }

    fn solve_optimally(&self, task: Task, limits: &Limits) -> Result<Outcome, Error> {
        let stream = self.optimal(task.context)?.solutions(task);
        Ok(optimal::solve(stream, task, limits, self.metric.is_axial()))
    }

    fn reduce(&self, task: Task, limits: &Limits) -> Result<Reduced, Error> {
        if let Some(Ok(optimal)) = self.optimal.get() {
            optimal.free(self.reduction.wanted_bytes(), task.context);
        }
        let Task { context, deadline, .. } = task;
        if !self.reduction.fetch_tables(context, deadline)?
            || self.two_phase.update_tables(context, deadline).is_err()
        {
            if !deadline.is_interrupted() {
                self.warn_once(task, "the time ran out while tables were being built; preloading them first avoids that");
            }
            return Ok(Reduced { best: None, was_stopped: true });
        }
        Ok(self
            .reduction
            .solve(task, limits, &|finish, nodes| finish::run(&self.two_phase, finish, nodes)))
    }

    fn solution(&self, Spelled { turns, length, steps, effort }: Spelled) -> Solution {
        let steps = steps.into_iter().map(|(title, moves)| Step {
            name: title.name.into(),
            goal: title.goal.into(),
            description: title.description.into(),
            alg: Alg::from_moves(moves),
        });
        Solution {
            steps: steps.collect(),
            effort,
            ..Solution::from_turns(turns, length, self.metric.is_axial())
        }
    }

    /// Gets all the tables of the fast method. Returns `false` if that is stopped.
    pub fn preload_fast(&self, context: &Context, deadline: Deadline) -> Result<bool, Error> {
        Ok(self.reduction.fetch_tables(context, deadline)?
            && self.two_phase.preload_what_fits(context, deadline).is_ok())
    }

    /// Gets the tables of each method that may be used. Returns `false` if that is stopped.
    pub fn preload(&self, context: &Context, deadline: Deadline) -> bool {
        // A solve says so if the tables do not fit.
        let has_reduction = self.method == Some(Method::Optimal)
            || self.preload_fast(context, deadline).unwrap_or(true);
        let has_optimal =
            || self.optimal(context).map_or(true, |it| it.preload(context, deadline).is_ok());
        has_reduction && (self.method == Some(Method::Fast) || has_optimal())
    }

    fn warn_once(&self, task: Task, message: &'static str) {
        if lock(&self.warnings).insert(message) {
            task.context.warn(message);
        }
    }
}
