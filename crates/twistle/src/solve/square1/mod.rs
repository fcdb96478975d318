//! The Square-1: one search by slashes, narrowed for the fast method and whole for the optimal one.

mod distances;
mod layers;
mod search;
mod tables;

use std::sync::{Arc, Mutex, OnceLock};

use super::dedicated::Dedicated;
use super::{Method, Outcome, Solution, optimal};
use crate::runtime::{Context, Deadline, Effort, Limits, Reservation, Stopped, lock};
use crate::search::{IdaStar, Task};
use crate::storage::{SearchTime, TableCost};
use crate::{Distances, Error, Metric};
use layers::Layers;
use search::{SlashSearch, Walk};
use tables::{Perimeter, ShapeGraph};

/// The fast method is optimal within so many slashes.
const NEAR: u8 = 7;
/// The nodes that the fast method spends on each greater number of slashes before it allows two
/// more. No state needs more than 13, so the last two never fail.
const BUDGETS: [u64; 6] = [500, 2_000, 8_000, 60_000, u64::MAX, u64::MAX];
const SECONDS_A_NODE: f64 = 25e-9;
/// The perimeter of five slashes.
const LARGE: TableCost = TableCost { seconds: 0.3, saving: 0.8 };
const LARGE_BYTES: u64 = 60 << 20;

pub(super) struct Square1 {
    metric: Metric,
    method: Method,
    /// The layers that the tables lead to.
    goal: Layers,
    graph: OnceLock<ShapeGraph>,
    small: OnceLock<Perimeter>,
    large: OnceLock<(Perimeter, Reservation)>,
    building: Mutex<()>,
    /// By the optimal search, on the small perimeter.
    searched: SearchTime,
    /// The solver for the latest target of a task in which neither end is solved.
    other: Mutex<Option<Arc<Self>>>,
}

impl Square1 {
    pub fn new(metric: Metric, method: Method) -> Self {
        let (graph, small, large, building, searched, other) = Default::default();
        let goal = Layers::SOLVED;
        Self { metric, method, goal, graph, small, large, building, searched, other }
    }

    /// Returns a solver with tables that lead to `goal`.
    fn towards(&self, goal: Layers) -> Arc<Self> {
        let mut other = lock(&self.other);
        other.take_if(|it| it.goal != goal);
        let new = || Arc::new(Self { goal, ..Self::new(self.metric, self.method) });
        Arc::clone(other.get_or_insert_with(new))
    }

    fn graph(&self) -> &ShapeGraph {
        self.graph.get_or_init(|| ShapeGraph::new(self.goal))
    }

    fn small(&self) -> &Perimeter {
        let build = || Perimeter::new(self.graph(), self.goal, 4, Deadline::default());
        self.small.get_or_init(|| build().expect("nothing stops it"))
    }

    fn count_nodes(&self, nodes: u64) {
        self.searched.add(nodes as f64 * SECONDS_A_NODE);
    }

    /// Returns the largest perimeter that has paid for itself.
    fn perimeter(&self, Task { context, deadline, .. }: Task) -> &Perimeter {
        if LARGE.pays(self.searched.seconds(), context, deadline)
            && let Ok(_sole) = self.building.try_lock()
            && self.large.get().is_none()
            && context.memory.free() >= LARGE_BYTES
            && let Ok(large) = Perimeter::new(self.graph(), self.goal, 5, deadline)
        {
            _ = self.large.set((large, context.memory.reserve(LARGE_BYTES)));
        }
        self.large.get().map_or_else(|| self.small(), |(large, _)| large)
    }

    /// The task's state or its target must have the layers of the goal.
    fn search<'a>(&'a self, task: Task<'a>) -> SlashSearch<'a> {
        let [state, target] = [task.state, task.target].map(Layers::of);
        let (is_inverted, is_flipped) = (target.0 != self.goal, state.1 != target.1);
        let start = if is_inverted { target.0 } else { state.0 };
        let (solutions, effort) = (Vec::new(), Effort::default());
        SlashSearch { solver: self, task, start, is_flipped, is_inverted, solutions, effort }
    }

    /// Returns the fast method's solution, which takes too little time to be stopped. Its tables are
    /// always the same, so a state always gets the same moves. Only another goal than the solved
    /// one may get none.
    fn solve_fast(&self, task: Task) -> Option<Solution> {
        let mut search = self.search(Task { deadline: Deadline::default(), ..task });
        let (perimeter, mut is_optimal) = (self.small(), true);
        for slashes in (u8::from(search.is_flipped)..).step_by(2) {
            let budget = slashes.checked_sub(NEAR + 1).map(|at| BUDGETS[usize::from(at)]);
            // Solutions are so sparse around most shapes that the last budgets would take seconds.
            if budget == Some(u64::MAX) && self.goal != Layers::SOLVED {
                break;
            }
            let most_nodes = search.effort.nodes.saturating_add(budget.unwrap_or(u64::MAX));
            let widths = if budget.is_some() { 0 } else { perimeter.radius }..=perimeter.radius;
            // Near the goal it is cheap to compare all solutions by their pairs.
            let count = if budget.is_some() { 1 } else { usize::MAX };
            for width in widths {
                let walk = Walk { slashes, width, idle_ends: None, count, most_nodes };
                search
                    .run(walk, perimeter)
                    .unwrap_or_else(|Stopped| unreachable!("it has no deadline"));
                let turning = |pairs: &&Vec<_>| pairs.iter().filter(|&&it| it != [0, 0]).count();
                if let Some(pairs) = search.solutions.iter().min_by_key(turning) {
                    let solution = Solution::from_turns(
                        vec![search.moves(pairs)],
                        search.length(pairs),
                        false,
                    );
                    is_optimal &= budget.is_none() || self.metric == Metric::Slash;
                    return Some(Solution { is_optimal, effort: search.effort, ..solution });
                }
            }
            is_optimal &= search.effort.nodes < most_nodes;
        }
        None
    }

    /// Goes from one unsolved state to another by way of the solved one.
    fn solve_through(&self, task: Task) -> Result<Solution, Error> {
        let (puzzle, solved) = (task.state.puzzle(), task.state.puzzle().solved());
        let [mut solution, second] =
            [Task { target: &solved, ..task }, Task { state: &solved, ..task }]
                .map(|half| self.solve_fast(half).expect("every state has a solution"));
        solution.alg.nodes.extend(second.alg.nodes);
        solution.effort += second.effort;
        let alg = puzzle.simplify(&solution.alg)?;
        let counts = puzzle.count(&alg)?;
        let length = if self.metric == Metric::Slash { counts.slash() } else { counts.htm() };
        Ok(Solution { alg, length: length as usize, is_optimal: false, ..solution })
    }
}

impl Dedicated for Square1 {
    fn method(&self) -> Method {
        self.method
    }

    fn solve(&self, task: Task, limits: &Limits) -> Result<Outcome, Error> {
        let [(state, _), (target, _)] = [task.state, task.target].map(Layers::of);
        let other = (state != self.goal && target != self.goal).then(|| self.towards(target));
        let solver = other.as_deref().unwrap_or(self);
        let optimal = |limits: &Limits| optimal::solve(solver.solutions(task), task, limits, false);
        let fast = || solver.solve_fast(task).map_or_else(|| self.solve_through(task), Ok);
        if self.method == Method::Optimal {
            return Ok(match optimal(limits) {
                Outcome::GaveUp { lower_bound, .. } if limits.listing.is_none() => {
                    Outcome::GaveUp { lower_bound, best: Some(fast()?) }
                }
                outcome => outcome,
            });
        }
        let best = fast()?;
        let fits = limits.max_length.is_none_or(|most| best.length <= most);
        if fits && (best.is_optimal || limits.time.is_none() || limits.max_length.is_some()) {
            return Ok(Outcome::Solved(best));
        }
        let most = limits.max_length.unwrap_or_else(|| best.length - 1);
        Ok(match optimal(&limits.clone().max_length(most)) {
            Outcome::NoneWithinLength { .. } if fits => {
                Outcome::Solved(Solution { is_optimal: true, ..best })
            }
            Outcome::GaveUp { .. } | Outcome::Interrupted { .. } if fits => Outcome::Solved(best),
            Outcome::GaveUp { lower_bound, .. } => {
                Outcome::GaveUp { lower_bound, best: Some(best) }
            }
            outcome => outcome,
        })
    }

    fn solutions<'a>(&'a self, task: Task<'a>) -> IdaStar<'a> {
        IdaStar::new(self.search(task))
    }

    fn preload(&self) {
        self.small();
    }

    fn distances(&self, last: usize, context: &Context, deadline: Deadline) -> Option<Distances> {
        Some(Distances::new(distances::count(self.metric, last, context, deadline), false, []))
    }
}
