//! The optimal and the fast method where moves have prices, and for machines that rotate the cube.
//!
//! The search by length comes first wherever it is quick. It proves what is unreachable, and its
//! solution bounds the cost.

mod automaton;
mod cheapest;
mod machine;
mod peephole;
mod two_phase;

use std::sync::{Mutex, OnceLock};

use web_time::Instant;

use super::{Engine, Method, Outcome, Solution, Solver};
use crate::costs::{Cost, Prices, as_number};
use crate::cube3::{Cube3, MODEL};
use crate::group::Coloring;
use crate::notation::Move;
use crate::puzzle::{Choice, MoveSet};
use crate::runtime::{Context, Deadline, Limits, Reservation, Stopped, lock};
use crate::search::{Auf, Task, Wanted, is_target};
use crate::{Costs, Error, ErrorCode, Goal, Metric, Puzzle, State};
use cheapest::{Cheapest, Query};
use machine::Machine;
use peephole::Peephole;
use two_phase::{CostTwoPhase, Request};

/// The nodes that the fast method gives the search for the cheapest solution: before two phases,
/// after any other solution, and after a shortest one where no method was chosen.
const GLANCE: u64 = 30_000;
const ATTEMPT: u64 = 2_000_000;
const PATIENCE: u64 = 300_000_000;
/// The nodes of two phases with no time limit.
const TWO_PHASE_NODES: u64 = 15_000_000;

pub(super) struct CostSearches {
    /// With none, each move costs 1 and no cost is reported.
    costs: Option<Costs>,
    moves: Vec<Move>,
    prices: Prices,
    /// `None` leaves the choice to each state.
    method: Option<Method>,
    goal: Option<Goal>,
    aufs: Vec<Auf>,
    cheapest: Cheapest,
    /// For a whole 3x3x3, if the moves can solve it.
    machine: OnceLock<Option<Machine>>,
    two_phase: OnceLock<(CostTwoPhase, Reservation)>,
    building: Mutex<()>,
    peephole: OnceLock<Peephole>,
}

/// What a solver was asked for.
pub(super) struct CostSettings<'a> {
    pub costs: Option<&'a Costs>,
    pub choice: Choice<'a>,
    pub method: Option<Method>,
    pub goal: Option<&'a Goal>,
    pub auf: bool,
    /// There are no phases, and no choice of colors.
    pub is_plain: bool,
}

fn unsupported(message: &str) -> Error {
    Error::new(ErrorCode::Unsupported, message)
}

/// Returns an algorithm's moves without the turns of U at its ends.
pub(crate) fn without_aufs(mut moves: &[Move]) -> &[Move] {
    let is_auf = |step: &Move| step.family == "U" && step.layers.is_unstated();
    if moves.first().is_some_and(is_auf) {
        moves = &moves[1..];
    }
    if moves.last().is_some_and(is_auf) { &moves[..moves.len() - 1] } else { moves }
}

impl CostSearches {
    /// Returns the searches, unless the ordinary ones do the job.
    pub fn new(puzzle: &Puzzle, settings: CostSettings) -> Result<Option<Self>, Error> {
        let CostSettings { costs, choice, method, goal, auf, is_plain } = settings;
        let choice = Choice { is_free_to_rotate: false, ..choice };
        let is_axial = choice.metric.is_axial();
        if costs.is_none() {
            let is_fast =
                method == Some(Method::Fast) && *puzzle == *MODEL && goal.is_none() && is_plain;
            if !is_fast
                || is_axial
                || !choice.moves(puzzle)?.iter().any(|it| puzzle.is_rotation(it))
            {
                return Ok(None);
            }
        } else if !is_plain || !matches!(method, None | Some(Method::Optimal | Method::Fast)) {
            return Err(unsupported(
                "only the optimal and the fast method take costs, with no phases or color neutrality",
            ));
        } else if goal.is_some_and(|goal| goal.generators().is_some()) {
            return Err(unsupported("costs take a goal that is a mask, not a subgroup"));
        } else if is_axial {
            return Err(unsupported(
                "costs take no axial metric; the entry `together` lets opposite faces turn at once",
            ));
        }
        puzzle.check_is_group("a search by cost")?;
        let set = MoveSet::new(puzzle, &choice, MoveSet::MOST_STEPS)?;
        let moves: Vec<_> =
            (0..set.steps.len() as u16).flat_map(|it| set.spell(&[it]).concat()).collect();
        let prices = costs.cloned().unwrap_or_default().prices(puzzle, &moves)?;
        let is_restricted = choice.names.is_some() || goal.is_some() || auf;
        let searches = Self {
            costs: costs.cloned(),
            cheapest: Cheapest::new(puzzle, &prices)?,
            moves,
            prices,
            method: method.or(is_restricted.then_some(Method::Optimal)),
            goal: goal.cloned(),
            aufs: Auf::all(puzzle, auf)?,
            machine: OnceLock::new(),
            two_phase: OnceLock::new(),
            building: Mutex::default(),
            peephole: OnceLock::new(),
        };
        Ok((costs.is_some() || searches.machine(puzzle).is_some()).then_some(searches))
    }

    fn machine(&self, puzzle: &Puzzle) -> Option<&Machine> {
        let is_whole = *puzzle == *MODEL && self.goal.is_none() && self.aufs.len() == 1;
        self.machine.get_or_init(|| is_whole.then(|| Machine::new(&self.prices)).flatten()).as_ref()
    }

    fn is_fast(&self, solver: &Solver) -> bool {
        solver.method == Method::Fast
            || (self.method.is_none() && self.machine(&solver.puzzle).is_some())
    }

    fn two_phase(
        &self,
        machine: &Machine,
        context: &Context,
        deadline: Deadline,
    ) -> Result<&CostTwoPhase, Stopped> {
        let _sole = deadline.lock(&self.building)?;
        if self.two_phase.get().is_none() {
            let is_ample = context.memory.free() >= CostTwoPhase::AMPLE_BYTES;
            let bytes = if is_ample { CostTwoPhase::AMPLE_BYTES } else { CostTwoPhase::BYTES };
            let memory = context.memory.reserve(bytes);
            _ = self.two_phase.set((CostTwoPhase::new(machine, is_ample, deadline)?, memory));
        }
        Ok(&self.two_phase.get().expect("it has been built").0)
    }

    /// Gets the tables of two phases, and says whether that was finished, if those do the job.
    pub fn preload(&self, solver: &Solver, limits: &Limits) -> Option<bool> {
        let machine = self.machine(&solver.puzzle).filter(|_| self.is_fast(solver))?;
        // A solve says so if the tables do not fit.
        let fits = solver.context.memory.limit >= CostTwoPhase::BYTES;
        Some(!fits || self.two_phase(machine, &solver.context, limits.untimed()).is_ok())
    }

    pub fn solve(
        &self,
        solver: &Solver,
        state: &State,
        target: &State,
        limits: &Limits,
    ) -> Result<Outcome, Error> {
        if limits.listing.is_some() {
            return Err(listing_refusal());
        }
        let context = &solver.context;
        let task =
            || Task { state, target, context, deadline: limits.start(), wanted: Wanted::Shortest };
        let is_fast = self.is_fast(solver);
        if let Some(machine) = self.machine(&solver.puzzle).filter(|_| is_fast) {
            if context.memory.limit < CostTwoPhase::BYTES {
                let message = "the fast method needs a memory cap of 64 MB for costs or rotations";
                return Err(Error::new(ErrorCode::TooLarge, message));
            }
            // The clock starts after the tables, without which there is no answer at all.
            let Ok(tables) = self.two_phase(machine, context, limits.untimed()) else {
                return Ok(Outcome::Interrupted { lower_bound: 0 });
            };
            return Ok(self.solve_cube(machine, tables, task(), limits));
        }
        let (task, mut first_limits) = (task(), limits.clone());
        first_limits.time = limits.time.map(|time| if is_fast { time / 2 } else { time });
        let shortest = match solver.search(state, target, &first_limits)? {
            Outcome::Solved(solution) => solution,
            Outcome::GaveUp { lower_bound, best } => {
                let best = best.map(|best| self.improved(best, task, limits));
                return Ok(Outcome::GaveUp { lower_bound, best });
            }
            outcome => return Ok(outcome),
        };
        let (length, is_shortest) = (shortest.length, shortest.is_optimal);
        let mut best = self.improved(shortest, task, limits);
        let least = self.prices.costs().min().unwrap_or(0);
        let has_pairs = self.prices.actions.len() > self.moves.len();
        let cost = self.cost(task.state.puzzle(), &best);
        if cost == 0 || (is_shortest && !has_pairs && cost <= least * length as Cost) {
            return Ok(Outcome::Solved(Solution { is_optimal: true, ..best }));
        }
        let is_optimal = self.method == Some(Method::Optimal);
        if !(is_optimal && self.list_by_length(solver, &mut best, length, task, limits)?) {
            let most_nodes = match limits.time {
                _ if is_optimal => u64::MAX,
                Some(_) if limits.max_length.is_none() => u64::MAX,
                _ if is_shortest && !is_fast => PATIENCE,
                _ => ATTEMPT,
            };
            best =
                self.cheapest(Some(best), most_nodes, task, limits).expect("there was a solution");
        }
        Ok(match best.is_optimal || !is_optimal {
            true => Outcome::Solved(best),
            false if task.deadline.is_interrupted() => Outcome::Interrupted { lower_bound: length },
            false => Outcome::GaveUp { lower_bound: length, best: Some(best) },
        })
    }

    fn solve_cube(
        &self,
        machine: &Machine,
        tables: &CostTwoPhase,
        task: Task,
        limits: &Limits,
    ) -> Outcome {
        let glance = Task { deadline: task.deadline.halved(), ..task };
        if let Some(near) = self.cheapest(None, GLANCE, glance, limits).filter(|it| it.is_optimal) {
            return Outcome::Solved(near);
        }
        let (best, clock) = (Mutex::new(None), Instant::now());
        let fits =
            |solution: &Solution| limits.max_length.is_none_or(|most| solution.length <= most);
        let on_solution = &|turns: &[u8]| {
            let actions =
                machine.actions(turns).expect("the machine makes the turns of its search");
            let solution = self.solution([&[], &[]], &actions);
            let is_enough = limits.max_length.is_some() && fits(&solution);
            *lock(&best) = Some(solution);
            is_enough
        };
        let most_nodes = match (limits.time, limits.max_length) {
            (Some(_), _) => u64::MAX,
            (None, Some(_)) => PATIENCE,
            (None, None) => TWO_PHASE_NODES,
        };
        let (cube, deadline) = (Cube3::between(task.state, task.target), task.deadline);
        let nodes = tables.search(&Request {
            cube,
            on_solution,
            most_nodes,
            deadline,
            context: task.context,
        });
        let Some(mut best) = lock(&best).take() else {
            return Outcome::Interrupted { lower_bound: 0 };
        };
        (best.effort.nodes, best.effort.reads, best.effort.time) = (nodes, nodes, clock.elapsed());
        match fits(&best) {
            true => Outcome::Solved(best),
            false if deadline.is_interrupted() => Outcome::Interrupted { lower_bound: 0 },
            false if limits.time.is_some() => Outcome::GaveUp { lower_bound: 0, best: Some(best) },
            false => Outcome::TooLong { best },
        }
    }

    /// Returns what a solution costs, without its AUFs.
    fn cost(&self, puzzle: &Puzzle, solution: &Solution) -> Cost {
        let moves = puzzle.flat_moves(&solution.alg).expect("a solution has the puzzle's moves");
        let moves = if self.aufs.len() > 1 { without_aufs(&moves) } else { &moves };
        // A quarter-turn search writes two of its moves as a half turn.
        let steps = moves.iter().flat_map(|step| self.as_steps(puzzle, step)).collect::<Vec<_>>();
        let costs = self.costs.clone().unwrap_or_default();
        costs.of_moves(puzzle, &steps).expect("the costs fit the puzzle")
    }

    /// Returns a move, or the repeats of an allowed move that it stands for.
    fn as_steps(&self, puzzle: &Puzzle, step: &Move) -> Vec<Move> {
        let effect = puzzle.transform_of(std::slice::from_ref(step));
        let singles = || self.moves.iter().zip(&self.prices.actions);
        let repeated = (1..=step.amount.abs().min(1 << 10)).find_map(|times| {
            let (unit, _) = singles().find(|(_, action)| action.transform.pow(times) == effect)?;
            Some(vec![unit.clone(); times as usize])
        });
        repeated.unwrap_or_else(|| vec![step.clone()])
    }

    /// Returns the solution that makes some actions between two AUFs.
    fn solution(&self, aufs: [&[Move]; 2], actions: &[u16]) -> Solution {
        let action = |&action: &u16| self.prices.actions[usize::from(action)].moves.iter().copied();
        let word: Vec<_> = actions.iter().flat_map(action).collect();
        let moves: Vec<_> = word.iter().map(|&step| self.moves[step].clone()).collect();
        let alg = Solution::new([aufs[0], &moves, aufs[1]].concat());
        let cost = self.costs.as_ref().map(|_| as_number(self.prices.cost(&word)));
        Solution { length: moves.len(), cost, ..alg }
    }

    /// Returns a solution of the search by length with its cost, in cheaper moves if it has any.
    fn improved(&self, first: Solution, task: Task, limits: &Limits) -> Solution {
        let puzzle = task.state.puzzle();
        let moves = puzzle.flat_moves(&first.alg).expect("a solution has the puzzle's moves");
        let steps = moves.iter().flat_map(|step| self.as_steps(puzzle, step));
        let effects: Vec<_> = steps.map(|step| puzzle.transform_of(&[step])).collect();
        let peephole =
            self.peephole.get_or_init(|| Peephole::new(&self.prices, &puzzle.transform_of(&[])));
        let cost = self.cost(puzzle, &first);
        let respelled = peephole.actions(&effects).filter(|_| self.aufs.len() == 1);
        let respelled = respelled.map(|actions| self.solution([&[], &[]], &actions));
        let first = Solution { cost: Some(as_number(cost)), is_optimal: false, ..first };
        match respelled.filter(|it| limits.max_length.is_none_or(|most| it.length <= most)) {
            Some(other) if other.cost < first.cost => Solution { effort: first.effort, ..other },
            // This has each move written as it is priced.
            Some(other)
                if (other.cost, other.length) == (first.cost, first.length)
                    && first.steps.is_empty() =>
            {
                Solution { effort: first.effort, ..other }
            }
            _ => first,
        }
    }

    /// Returns the cheapest solution that is found within so many nodes, or else the known one.
    fn cheapest(
        &self,
        known: Option<Solution>,
        most_nodes: u64,
        task: Task,
        limits: &Limits,
    ) -> Option<Solution> {
        const MOST_GOALS: usize = 2000;
        let (puzzle, points, clock) =
            (task.state.puzzle(), &self.cheapest.action.points, Instant::now());
        let (views, goals, palette, is_goal) = match &self.goal {
            Some(goal) => {
                let outline = goal.outline(points, MOST_GOALS);
                let is_goal: Box<dyn Fn(&State) -> bool + Sync> = Box::new(|end| goal.accepts(end));
                (
                    goal.views(&goal.as_held(task.state)).collect(),
                    outline.goals,
                    outline.palette,
                    is_goal,
                )
            }
            None => {
                let held = puzzle.rotations().iter().map(|it| task.target.apply(&it.transform));
                let goals = held.map(|target| points.colors(&target)).collect();
                (
                    vec![task.state.clone()],
                    goals,
                    (0..points.len() as u32).collect(),
                    is_target(task.target),
                )
            }
        };
        let through = |outer: &[u32], inner: &[u32]| -> Coloring {
            inner.iter().map(|&at| outer[at as usize]).collect()
        };
        let starts = self
            .aufs
            .iter()
            .flat_map(|auf| views.iter().map(move |it| (auf, it.apply(&auf.transform))));
        let starts: Vec<(&Auf, State)> = starts.collect();
        let seen: Vec<_> =
            starts.iter().map(|(_, start)| through(&palette, &points.colors(start))).collect();
        let turns: Vec<_> = self.aufs.iter().map(|auf| points.images(&auf.transform)).collect();
        let goals: Vec<_> =
            goals.iter().flat_map(|goal| turns.iter().map(|it| through(goal, it))).collect();
        let closing = |start: usize, actions: &[u16]| {
            let step = |state: State, &it: &u16| {
                state.apply(&self.prices.actions[usize::from(it)].transform)
            };
            let end = actions.iter().fold(starts[start].1.clone(), step);
            self.aufs.iter().find(|auf| is_goal(&end.apply(&auf.transform)))
        };
        let answer = self.cheapest.search(&Query {
            starts: &seen,
            goals: &goals,
            accepts: &|start, actions| closing(start, actions).is_some(),
            most_cost: known
                .as_ref()
                .map_or(Cost::MAX / 2, |it| self.cost(puzzle, it).saturating_sub(1)),
            most_moves: limits.max_length.unwrap_or(usize::MAX),
            most_nodes,
            context: task.context,
            deadline: task.deadline,
        });
        let mut effort = known.as_ref().map(|it| it.effort).unwrap_or_default();
        effort += crate::runtime::Effort {
            nodes: answer.nodes,
            reads: answer.nodes,
            time: clock.elapsed(),
        };
        let found = answer.best.map(|(_, _, start, actions)| {
            let closing = closing(start, &actions).expect("the path is accepted");
            self.solution([&starts[start].0.moves, &closing.moves], &actions)
        });
        found.or(known).map(|best| Solution { is_optimal: answer.is_proved, effort, ..best })
    }

    /// Where prices differ little, tries every solution of the 3x3x3 that is short enough to be
    /// cheaper. The H48 search lists them far deeper than a perimeter reaches. Returns whether it
    /// has done the job, or been stopped.
    fn list_by_length(
        &self,
        solver: &Solver,
        best: &mut Solution,
        shortest: usize,
        task: Task,
        limits: &Limits,
    ) -> Result<bool, Error> {
        const LEAST_LENGTH: usize = 11;
        const MOST_LONGER: usize = 5;
        let (puzzle, least) = (&solver.puzzle, self.prices.costs().min().unwrap_or(1).max(1));
        let longest = |best: &Solution| ((self.cost(puzzle, best) - 1) / least) as usize;
        let is_plain = matches!(solver.engine, Engine::Cube(_))
            && solver.metric == Metric::Htm
            && limits.max_length.is_none()
            && (self.prices.transitions.len(), self.prices.actions.len()) == (1, 18);
        if !is_plain || shortest < LEAST_LENGTH || longest(best) > shortest + MOST_LONGER {
            return Ok(false);
        }
        let Some(machine) = self.machine(puzzle) else { return Ok(false) };
        let mut length = shortest;
        while length <= longest(best) {
            let mut listing = limits.clone().max_length(length).slack(length);
            listing.time = limits.time.and_then(|_| {
                std::time::Duration::try_from_secs_f64(task.deadline.seconds_left()).ok()
            });
            let Some(list) = solver.search(task.state, task.target, &listing)?.solution() else {
                return Ok(true);
            };
            best.effort += list.effort;
            for alg in list.list.iter() {
                let actions = machine.actions(&machine::turns_of(&puzzle.flat_moves(&alg)?));
                let other = self.solution([&[], &[]], &actions.expect("it turns every face"));
                if other.cost < best.cost {
                    *best = Solution { effort: best.effort, ..other };
                }
            }
            if list.is_cut_short {
                return Ok(task.deadline.is_over());
            }
            length += 1;
        }
        best.is_optimal = true;
        Ok(true)
    }
}

pub(super) fn listing_refusal() -> Error {
    unsupported("costs give one solution and no list; list without them, and rank the list by cost")
}
