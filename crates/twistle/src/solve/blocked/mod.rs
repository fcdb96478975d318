//! Any puzzle whose moves can be blocked, such as a bandaged cube.
//!
//! The optimal search knows only legal moves. The fast method goes to the solved shape, and leaves
//! the rest to the general solver, with loops at that shape for its moves.

mod levels;
mod search;

use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use super::any_puzzle::{AnySearches, FastSettings};
use super::dedicated::Dedicated;
use super::{Method, Outcome, Solution, optimal};
use crate::group::{Budget, Refusal, Shapes};
use crate::notation::Node;
use crate::phase::{PhaseGoal, PhaseSettings, PhaseSolver};
use crate::puzzle::{Choice, LegalMoves};
use crate::runtime::{Context, Deadline, Effort, Event, Limits, Reservation, Stopped};
use crate::search::{IdaStar, Task, Wanted};
use crate::storage::TableStore;
use crate::{Distances, Error, Metric};
use levels::Levels;
use search::{Perimeter, PerimeterSearch};

/// How long the optimal search has before the fast method is asked whether there is a solution.
const GLANCE: Duration = Duration::from_secs(1);
/// How long it then has for a state that may be within its reach.
const PATIENCE: Duration = Duration::from_secs(60);
/// It solves any state of a puzzle with no more states than this in minutes.
const MOST_STATES: f64 = 1e13;
/// A scramble of this length may be within its reach on any puzzle.
const SHORT_SCRAMBLE: u64 = 16;

pub(super) struct BlockedSearches {
    moves: LegalMoves,
    /// `None` leaves the choice to each state.
    method: Option<Method>,
    store: TableStore,
    /// Around the solved state.
    perimeter: OnceLock<Arc<Perimeter>>,
    /// An error says why there is no fast method.
    loops: OnceLock<Result<Loops, &'static str>>,
    building: Mutex<()>,
    has_warned: OnceLock<()>,
}

struct Loops {
    shapes: Shapes,
    /// A puzzle without loops needs none.
    solver: Option<AnySearches>,
    _memory: Reservation,
}

impl BlockedSearches {
    pub fn new(moves: LegalMoves, method: Option<Method>, store: &TableStore) -> Self {
        let (perimeter, loops, building, has_warned) = Default::default();
        Self { moves, method, store: store.clone(), perimeter, loops, building, has_warned }
    }

    fn solve_optimally(&self, task: Task, limits: &Limits) -> Outcome {
        optimal::solve(self.solutions(task), task, limits, false)
    }

    fn loops(&self, task: Task) -> Result<&Result<Loops, &'static str>, Stopped> {
        const MOST_BYTES: u64 = 256 << 20;
        let Task { context, deadline, .. } = task;
        let _sole = deadline.lock(&self.building)?;
        if let Some(loops) = self.loops.get() {
            return Ok(loops);
        }
        let bytes = (context.memory.free() / 4).min(MOST_BYTES);
        let budget = Budget { bytes, steps: 4e9, is_stopped: &|| deadline.is_over() };
        let loops = match self.moves.inverses().map(|it| Shapes::new(&self.moves, it, &budget)) {
            None => Err("with blocked moves the fast method takes no one-way or derived ones"),
            Some(Err(Refusal::Stopped)) => return Err(Stopped),
            Some(Err(_)) => {
                Err("this puzzle has too many shapes for the fast method in this memory")
            }
            Some(Ok(shapes)) => {
                let _memory = context.memory.reserve(shapes.bytes);
                let solver = (!shapes.loops.is_empty()).then(|| self.loop_solver(&shapes, context));
                let solver =
                    solver.transpose().map_err(|_| "its loops are too many for the fast method");
                solver.map(|solver| Loops { shapes, solver, _memory })
            }
        };
        Ok(self.loops.get_or_init(|| loops))
    }

    fn loop_solver(&self, shapes: &Shapes, context: &Context) -> Result<AnySearches, Error> {
        let (puzzle, store, metric) = (shapes.loop_puzzle.clone(), self.store.clone(), Metric::Qtm);
        let most_bytes = context.memory.free() / 2;
        let settings =
            PhaseSettings { goal: PhaseGoal::Solved, auf: false, store: store.clone(), most_bytes };
        let choice = Choice { names: None, metric, is_free_to_rotate: true };
        let phase = PhaseSolver::new(&puzzle, &choice, settings, context)?;
        let settings = FastSettings { puzzle, names: None, metric, store };
        Ok(AnySearches::new(phase, Some(Method::Fast), settings))
    }

    /// Returns a solution, a proof that there is none, or `None` if the loops tell neither.
    fn solve_by_loops(&self, loops: &Loops, task: Task) -> Option<Outcome> {
        let shapes = &loops.shapes;
        let ((there, state), (back, target)) =
            match [task.state, task.target].map(|it| shapes.split(it)) {
                [Some(from), Some(to)] => (from, to),
                [None, None] => return None,
                _ => return Some(Outcome::Unreachable),
            };
        let task = Task { state: &state, target: &target, wanted: Wanted::Shortest, ..task };
        let inner = match &loops.solver {
            _ if state == target => Solution::new(Vec::new()),
            None => return Some(Outcome::Unreachable),
            Some(solver) => match solver.solve(task, &Limits::default()).ok()? {
                Outcome::Solved(solution) => solution,
                Outcome::Unreachable => return Some(Outcome::Unreachable),
                _ => return None,
            },
        };
        let mut steps = Vec::from_iter(shapes.undo(there));
        for step in inner.alg.nodes.iter().filter_map(Node::as_move) {
            let word = &shapes.loops[shapes.loop_puzzle.index_of(step)?];
            let word = if step.amount < 0 { shapes.undo(word).collect() } else { word.clone() };
            steps.extend(word.repeat(step.amount.unsigned_abs() as usize));
        }
        let mut path = Vec::new();
        for &step in steps.iter().chain(back) {
            self.moves.push(&mut path, step);
        }
        let solution = Solution::from_turns(vec![self.moves.spell(&path)], path.len(), false);
        Some(Outcome::Solved(Solution { effort: inner.effort, ..solution }))
    }

    fn warn_once(&self, task: Task, message: String) {
        self.has_warned.get_or_init(|| task.context.warn(message));
    }
}

impl Dedicated for BlockedSearches {
    fn method(&self) -> Method {
        self.method.unwrap_or(Method::Optimal)
    }

    fn solve(&self, task: Task, limits: &Limits) -> Result<Outcome, Error> {
        let glance = Task { deadline: task.deadline.halved().within(GLANCE), ..task };
        let first = Limits::default().max_length(limits.max_length.unwrap_or(usize::MAX));
        let lower_bound =
            match self.solve_optimally(Task { wanted: Wanted::Shortest, ..glance }, &first) {
                Outcome::GaveUp { lower_bound, .. } => lower_bound,
                Outcome::Solved(_) if task.wanted == Wanted::All => {
                    return Ok(self.solve_optimally(task, limits));
                }
                outcome => return Ok(outcome),
            };
        let (best, is_small) = match self.loops(task) {
            Ok(Ok(loops)) => match self.solve_by_loops(loops, task) {
                Some(Outcome::Unreachable) => return Ok(Outcome::Unreachable),
                found => {
                    (found.and_then(Outcome::solution), loops.shapes.magnitude() <= MOST_STATES)
                }
            },
            Ok(Err(reason)) if self.method != Some(Method::Optimal) => {
                self.warn_once(
                    task,
                    format!("{reason}, so the optimal search goes on, perhaps for ever"),
                );
                (None, false)
            }
            Ok(Err(_)) | Err(Stopped) => (None, false),
        };
        let is_near = task.state.scramble_length().is_some_and(|it| it <= SHORT_SCRAMBLE);
        let fits =
            best.as_ref().is_some_and(|it| limits.max_length.is_none_or(|most| it.length <= most));
        let is_enough = fits && self.method != Some(Method::Optimal);
        let deadline = match (self.method, limits.time) {
            _ if !is_enough => task.deadline,
            (None, _) if is_small => task.deadline,
            (None, _) if is_near => task.deadline.within(PATIENCE),
            (_, Some(_)) if limits.max_length.is_none() => task.deadline,
            _ => task.deadline.within(Duration::ZERO),
        };
        if !is_enough && best.is_some() && !is_small && !is_near && limits.max_length.is_none() {
            let message = "this state may be far beyond the reach of the optimal search; the fast method solves it";
            self.warn_once(task, message.into());
        }
        Ok(match (self.solve_optimally(Task { deadline, ..task }, limits), best) {
            (Outcome::GaveUp { lower_bound: bound, .. }, Some(best)) if is_enough => {
                if self.method.is_none() && is_near {
                    let message = "the optimal method has not finished, so the fast method answers; choose either method to have it alone";
                    self.warn_once(task, message.into());
                }
                Outcome::Solved(Solution {
                    is_optimal: best.length <= lower_bound.max(bound),
                    ..best
                })
            }
            (Outcome::GaveUp { lower_bound: bound, .. }, best) => {
                Outcome::GaveUp { lower_bound: lower_bound.max(bound), best }
            }
            (outcome, _) => outcome,
        })
    }

    fn solutions<'a>(&'a self, task: Task<'a>) -> IdaStar<'a> {
        let around = || Arc::new(Perimeter::new(self.moves.cells(task.target), task.context));
        let perimeter = match task.target.is_solved() {
            true => Arc::clone(self.perimeter.get_or_init(around)),
            false => around(),
        };
        IdaStar::new(PerimeterSearch {
            moves: &self.moves,
            perimeter,
            task,
            effort: Effort::default(),
        })
    }

    fn distances(&self, last: usize, context: &Context, deadline: Deadline) -> Option<Distances> {
        let mut levels = Levels::new(self.moves.cells(&self.moves.puzzle.solved()), false, context);
        let mut counts = Vec::new();
        while counts.len() == levels.radius() && counts.len() <= last {
            let states = levels.frontier().len() as u64;
            context.notify(Event::Distance { distance: counts.len(), states });
            counts.push(states);
            // A small last level is tried, to see whether it is the end.
            if counts.len() <= last || states <= 1 << 12 {
                _ = levels.grow(&self.moves, context, deadline);
            }
        }
        let farthest = levels.frontier().map(|number| self.moves.state(levels.state(number)));
        Some(Distances::new(counts, levels.is_complete, farthest))
    }
}
