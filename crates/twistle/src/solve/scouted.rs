//! The optimal solver, with the two-phase search as its source of upper bounds.
//!
//! Once all shorter lengths are ruled out, any solution of the next is optimal. From 19 moves on
//! there are dozens, and two phases get a short try at one before the exhaustive search.

use std::sync::OnceLock;
use std::time::Duration;

use super::{
    Effort, Limits, Outcome, Search, Solution, Stopped, Task, Verdict, deepen, fast, optimal,
};
use crate::cube3::{MODEL, TurnMetric};
use crate::puzzle::Face;
use crate::{Metric, TableCache};

const FIRST_SCOUTED: usize = 19;
/// Two phases meet this bound at once, in either metric.
const ANY_LENGTH: usize = 32;
/// The scout gets this part of the time that the search has taken, or of a budget.
const SHARE: u32 = 10;
/// More time for the best known solution seldom makes it shorter.
const MOST_RESERVED: Duration = Duration::from_secs(1);

pub(super) struct Engine {
    pub exhaustive: optimal::Engine,
    metric: Metric,
    /// It keeps to its small tables, and is left out where even those would crowd the large one.
    scout: Option<OnceLock<fast::Engine>>,
}

impl Engine {
    pub fn new(metric: Metric, room: u64, cache: Option<TableCache>) -> Option<Self> {
        let has_scout = room >= 3 * fast::Engine::SMALL_BYTES;
        let room = room - u64::from(has_scout) * fast::Engine::SMALL_BYTES;
        let exhaustive = optimal::Engine::new(TurnMetric::of(metric)?, room, cache);
        Some(Self { exhaustive, metric, scout: has_scout.then(OnceLock::new) })
    }

    pub fn solve(&self, task: Task, limits: &Limits) -> Outcome {
        let may_scout = self.scout.is_some() && *task.state.puzzle() == *MODEL;
        let budget = limits.time.filter(|_| may_scout).unwrap_or_default();
        let reserved = (budget / SHARE).min(MOST_RESERVED);
        let proving = Task { watch: task.watch.shortened(reserved), ..task };
        let search = Scouted {
            search: self.exhaustive.search(proving),
            engine: self,
            task: proving,
            is_scouted: may_scout && self.metric == Metric::Htm && !task.is_listing,
            effort: Effort::default(),
        };
        match deepen(search, proving, limits) {
            Outcome::GaveUp { lower_bound, .. } if !reserved.is_zero() => {
                self.best_known(task, limits, lower_bound, reserved)
            }
            outcome => outcome,
        }
    }

    /// Spends the last `time` of an unfinished search on a solution, which may yet meet its bound.
    fn best_known(
        &self,
        task: Task,
        limits: &Limits,
        lower_bound: usize,
        time: Duration,
    ) -> Outcome {
        let best = match self.scout(task, lower_bound, time) {
            Some(Outcome::Solved(best)) if !task.is_listing => {
                return Outcome::Solved(Solution { is_optimal: true, ..best });
            }
            Some(Outcome::Solved(best) | Outcome::GaveUp { best: Some(best), .. }) => Some(best),
            // A scout that ran out of time before its first solution needs only a moment more.
            _ => self.engine(task).and_then(|scout| {
                let task = Task { watch: limits.untimed(), ..task };
                scout.solve(task, &Limits::default().max_length(ANY_LENGTH)).solution()
            }),
        };
        match task.watch.is_interrupted() {
            true => Outcome::Interrupted { lower_bound },
            false => Outcome::GaveUp { lower_bound, best },
        }
    }

    fn engine(&self, task: Task) -> Option<&fast::Engine> {
        let make = || fast::Engine::new(self.metric, &Face::ALL, fast::Engine::SMALL_BYTES, None);
        let scout = self.scout.as_ref()?.get_or_init(make);
        scout.restock(task.context, task.watch).ok().map(|()| scout)
    }

    /// Looks for a solution of at most `length` moves, for at most `time`.
    fn scout(&self, task: Task, length: usize, time: Duration) -> Option<Outcome> {
        let scout = self.engine(task)?;
        let task = Task { watch: task.watch.within(time), ..task };
        Some(scout.solve(task, &Limits::default().max_length(length).time(time)))
    }
}

struct Scouted<'a, S> {
    search: S,
    engine: &'a Engine,
    task: Task<'a>,
    is_scouted: bool,
    /// That of the scout, when it succeeds.
    effort: Effort,
}

impl<S: Search> Search for Scouted<'_, S> {
    fn try_length(
        &mut self,
        length: usize,
        wanted: usize,
        found: &mut Vec<Solution>,
    ) -> Result<Verdict, Stopped> {
        if self.is_scouted && length >= FIRST_SCOUTED {
            let start = web_time::Instant::now();
            let outcome = self.engine.scout(self.task, length, self.search.effort().time / SHARE);
            self.effort.time += start.elapsed();
            if let Some(Outcome::Solved(solution)) = outcome {
                self.effort += Effort { time: Duration::ZERO, ..solution.effort };
                found.push(solution);
                return Ok(Verdict::Tried);
            }
        }
        self.search.try_length(length, wanted, found)
    }

    fn effort(&self) -> Effort {
        let mut effort = self.search.effort();
        effort += self.effort;
        effort
    }
}
