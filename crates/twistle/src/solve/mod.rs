//! Finding the way from one state to another: the [`Solver`], and a module for each method.

mod after;
mod any_puzzle;
mod beginner;
mod big_cube;
mod blocked;
mod builder;
mod clock;
mod costs;
mod cube;
mod dedicated;
mod fast;
mod for_sets;
mod h48;
mod list;
mod method;
mod neutral;
mod octahedron;
mod optimal;
mod options;
mod outcome;
mod partial;
mod phases;
mod record;
mod solutions;
mod square1;
mod steps;
mod supercube;
mod thistlethwaite;
mod two_phase;
mod two_phase_alone;

use std::fmt;

use web_time::Instant;

use crate::cube3::MODEL;
use crate::notation::Node;
use crate::phase::{PhaseSolver, PipelineSolver};
use crate::runtime::{Context, Limits, Stopped};
use crate::search::{Task, Wanted};
use crate::{Alg, Error, ErrorCode, Metric, Puzzle, State};

use after::After;
use any_puzzle::{AnySearches, Planned};
use big_cube::BigCubeSearches;
pub use builder::SolverBuilder;
use costs::CostSearches;
pub(crate) use costs::without_aufs;
use cube::CubeSearches;
use dedicated::Dedicated;
pub(crate) use for_sets::SetSettings;
pub use method::Method;
pub use neutral::Orientation;
pub(crate) use octahedron::ThreePhases;
pub use options::Options;
pub use outcome::{Outcome, Solution, Step};
use partial::Gap;
pub use record::{NoSolution, SolutionRecord, StepRecord};
pub use solutions::Solutions;
use steps::StepSearches;
pub use two_phase_alone::TwoPhaseSolver;

const ONLY_OPTIMAL_LISTS: &str = "only the optimal method lists solutions";

/// A puzzle, a method and the tables loaded so far.
///
/// Keep one solver for many states: its tables are built on demand, once they pay. Threads may share it.
/// A solve that runs alone uses all the solver's threads, and several at once divide them.
///
/// ```
/// use twistle::{Limits, Method, Puzzle, Solver};
///
/// let cube = Puzzle::cube(3)?;
/// let solver = Solver::builder(&cube).method(Method::Optimal).build()?;
/// let outcome = solver.solve(&cube.parse_state("[R, U] F2")?, &Limits::default())?;
/// assert_eq!(outcome.to_string(), "F2 U R U' R'");
/// # Ok::<(), twistle::Error>(())
/// ```
pub struct Solver {
    puzzle: Puzzle,
    solved: State,
    method: Method,
    metric: Metric,
    /// The search leaves out some moves of the metric.
    is_partial: bool,
    /// A solution may begin with a rotation, after which its goal applies.
    is_neutral: bool,
    after: Option<After>,
    engine: Engine,
    /// With these, the engine only gives a first solution.
    costs: Option<Box<CostSearches>>,
    context: Context,
}

/// The searches and tables of a method.
enum Engine {
    Cube(Box<CubeSearches>),
    BigCube(Box<BigCubeSearches>),
    Any(Box<AnySearches>),
    Phase(Box<PhaseSolver>),
    Pipeline(Box<PipelineSolver>),
    Planned(Box<Planned>),
    Dedicated(Box<dyn Dedicated>),
    Steps(Box<StepSearches>),
    /// The method needs none.
    None,
}

impl Solver {
    /// Starts setting up a solver for `puzzle`.
    pub fn builder(puzzle: &Puzzle) -> SolverBuilder {
        SolverBuilder::new(puzzle)
    }

    /// Returns the method in use. On a large puzzle with none chosen, that is the optimal one, though
    /// it leaves a state beyond its reach to the fast one.
    pub fn method(&self) -> Method {
        self.method
    }

    /// Returns the metric of the lengths. It is the one asked for, but slices among a cube's
    /// [moves](SolverBuilder::moves) make the half-turn metric the slice-turn metric.
    pub fn metric(&self) -> Metric {
        self.metric
    }

    /// Returns the most threads that the solver uses.
    pub fn threads(&self) -> usize {
        self.context.threads.size
    }

    /// Returns how many states of a batch to solve at once. That is one on each thread, except that
    /// the fast method gives a big cube all of them for its [time](Limits::time).
    pub fn batch_threads(&self, limits: &Limits) -> usize {
        let uses_all_time = limits.time.is_some() && limits.max_length.is_none();
        match (self.method, &self.engine) {
            (Method::Fast, Engine::BigCube(_)) if uses_all_time => 1,
            _ => self.threads(),
        }
    }

    /// Finds moves that solve `state`. A cube is solved in any orientation.
    ///
    /// The errors are a state of another puzzle, and a list asked of a method that has none.
    pub fn solve(&self, state: &State, limits: &Limits) -> Result<Outcome, Error> {
        self.solve_to(state, &self.solved, limits)
    }

    /// Finds moves that take `state` to `target`.
    ///
    /// If the turns leave a cube in another orientation than an unsolved target, rotations follow them.
    /// The beginner's method, and a solver with a goal, refuse such a target. If two cubes were read
    /// from the same six symbols, each stands for one color in both.
    pub fn solve_to(
        &self,
        state: &State,
        target: &State,
        limits: &Limits,
    ) -> Result<Outcome, Error> {
        self.puzzle.check_is(state.puzzle(), "state")?;
        self.puzzle.check_is(target.puzzle(), "state")?;
        let moved = self.after.as_ref().map(|after| after.apply(state)).transpose()?;
        let state = moved.as_ref().unwrap_or(state);
        if let Engine::Steps(steps) = &self.engine {
            return steps.solve(state, target, limits, &self.context);
        }
        let recolored = target.in_scheme_of(state);
        let target = recolored.as_ref().unwrap_or(target);
        let refuse = |message| Err(Error::new(ErrorCode::Unsupported, message));
        if self.method == Method::Beginner && !target.is_solved() {
            return refuse("the beginner's method takes no target");
        }
        if self.partial_goal().is_some() && !target.is_solved() {
            return refuse("give either a goal or a target, not both");
        }
        if limits.listing.is_some() && self.method != Method::Optimal {
            return refuse(ONLY_OPTIMAL_LISTS);
        }
        if limits.listing.is_some() && self.is_partial {
            return Err(partial::refusal(Gap::SomeMoves, "list every solution"));
        }
        let _permit = self.context.threads.join();
        let mut outcome = match &self.costs {
            Some(costs) => costs.solve(self, state, target, limits)?,
            None => self.search(state, target, limits)?,
        };
        if let Outcome::Solved(solution)
        | Outcome::TooLong { best: solution }
        | Outcome::GaveUp { best: Some(solution), .. } = &mut outcome
        {
            self.check(state, solution, target);
        }
        match self.gap() {
            Some(gap) => partial::without_proofs(gap, outcome),
            None => Ok(outcome),
        }
    }

    /// Returns why the searches so far may have missed solutions, if they may.
    fn gap(&self) -> Option<Gap> {
        match &self.engine {
            _ if self.is_partial => Some(Gap::SomeMoves),
            Engine::Phase(phase) if phase.is_in_doubt() => Some(Gap::UndecidedGoal),
            _ => None,
        }
    }

    /// Returns the solutions of `state` as they are found, the shortest first. Only the optimal
    /// method has them, which is that of a single [`Phase`](crate::Phase).
    ///
    /// They are those that [`Limits::all`] lists, and end at [`Limits::max_length`]. The time counts
    /// from this call.
    pub fn solutions<'a>(
        &'a self,
        state: &'a State,
        limits: &'a Limits,
    ) -> Result<Solutions<'a>, Error> {
        self.puzzle.check_is(state.puzzle(), "state")?;
        if self.is_partial {
            return Err(partial::refusal(Gap::SomeMoves, "list every solution"));
        }
        if self.after.is_some() || matches!(self.engine, Engine::Steps(_)) {
            let message =
                "a stream of solutions takes no steps or partial solution; ask for a list";
            return Err(Error::new(ErrorCode::Unsupported, message));
        }
        if self.costs.is_some() {
            return Err(costs::listing_refusal());
        }
        let (target, context, deadline) = (&self.solved, &self.context, limits.start());
        let task = Task { state, target, context, deadline, wanted: Wanted::All };
        let stream = match (self.method, &self.engine) {
            (Method::Optimal, Engine::Cube(cube)) => cube.h48().solutions(task),
            (Method::Optimal, Engine::BigCube(cube)) => cube.optimal(context)?.solutions(task),
            (Method::Optimal, Engine::Any(any)) => any.optimal.solutions(task),
            (Method::Optimal, Engine::Phase(phase)) => phase.solutions(task),
            (Method::Optimal, Engine::Dedicated(own)) => own.solutions(task),
            _ => return Err(Error::new(ErrorCode::Unsupported, ONLY_OPTIMAL_LISTS)),
        };
        Ok(Solutions {
            solver: self,
            state: state.clone(),
            stream,
            deadline,
            last: Some(limits.max_length.unwrap_or(usize::MAX)),
            shortest: None,
            waiting: Vec::new(),
            given: 0,
        })
    }

    /// Returns the first and the last phase, if solves end at a goal and not at a target.
    fn partial_goal(&self) -> Option<[&PhaseSolver; 2]> {
        let phases = match &self.engine {
            Engine::Any(any) => [&any.optimal; 2],
            Engine::Phase(phase) => [&**phase; 2],
            Engine::Pipeline(pipeline) => [pipeline.first(), pipeline.last()],
            Engine::Cube(_)
            | Engine::BigCube(_)
            | Engine::Planned(_)
            | Engine::Dedicated(_)
            | Engine::Steps(_)
            | Engine::None => {
                return None;
            }
        };
        (!phases[1].has_target()).then_some(phases)
    }

    /// Replays a solution, as written, on the general model, and adds the rotations that a target
    /// needs.
    fn check(&self, state: &State, solution: &mut Solution, target: &State) {
        const MISS: &str = "the search returned moves that miss the goal";
        let after = |state: &State, alg: &Alg| state.play(alg).expect(MISS);
        let rotations = |alg: &Alg| {
            if let Some([first, last]) = self.partial_goal() {
                let rotations = self.puzzle.rotations();
                let mut rotations =
                    rotations[..if self.is_neutral { rotations.len() } else { 1 }].iter();
                let is_met = rotations.any(|it| {
                    let start = first.oriented(&state.apply(&it.transform));
                    last.is_met_by(&after(&start.apply(&it.transform.inverse()), alg)) == Some(true)
                });
                assert!(is_met, "{MISS}");
                return Vec::new();
            }
            let (end, mut rotations) = (after(state, alg), self.puzzle.rotations().iter());
            let rotation = rotations.find(|it| end.apply(&it.transform) == *target).expect(MISS);
            if rotation.moves.is_empty() || target.is_solved() {
                return Vec::new();
            }
            rotation.moves.iter().cloned().map(Node::Move).collect()
        };
        solution.orientation =
            self.is_neutral.then(|| Orientation::of(state, &solution.alg).into());
        let ending = rotations(&solution.alg);
        if let Some(step) = solution.steps.last_mut() {
            step.alg.nodes.extend(ending.iter().cloned());
        }
        solution.alg.nodes.extend(ending);
        let completed = |mut alg: Alg| {
            alg.nodes.extend(rotations(&alg));
            alg
        };
        solution.list = solution.list.iter().map(completed).collect();
    }

    fn search(&self, state: &State, target: &State, limits: &Limits) -> Result<Outcome, Error> {
        let (context, is_axial) = (&self.context, self.metric.is_axial());
        let wanted = if limits.listing.is_some() { Wanted::All } else { Wanted::Shortest };
        // The clock starts after the tables that earlier solves have paid for.
        let task = || Task { state, target, context, deadline: limits.start(), wanted };
        let outcome = match (self.method, &self.engine) {
            (Method::Optimal, Engine::Cube(cube)) => {
                let updated = cube.h48().tables.update(context, limits.untimed());
                updated.map(|()| optimal::solve_cube(cube, task(), limits))
            }
            (_, Engine::Cube(cube)) if self.puzzle == *MODEL => {
                let updated = cube.two_phase().update_tables(context, limits.untimed());
                updated.map(|()| fast::solve(cube, task(), limits))
            }
            (_, Engine::Cube(cube)) => supercube::solve(cube, task(), limits),
            (_, Engine::BigCube(cube)) => Ok(cube.solve(task(), limits)?),
            (_, Engine::Any(any)) => Ok(any.solve(task(), limits)?),
            (_, Engine::Planned(planned)) => Ok(planned.solve(task(), limits)?),
            (_, Engine::Steps(_)) => unreachable!("steps replay their own solutions"),
            (_, Engine::Dedicated(own)) => Ok(own.solve(task(), limits)?),
            (_, Engine::Phase(phase)) => {
                let task = task();
                Ok(optimal::solve(phase.solutions(task), task, limits, is_axial))
            }
            (Method::Thistlethwaite, Engine::Pipeline(pipeline)) => {
                Ok(thistlethwaite::solve(pipeline, task(), limits)?)
            }
            (_, Engine::Pipeline(pipeline)) => {
                Ok(phases::solve(pipeline, task(), limits, is_axial)?)
            }
            (_, Engine::None) => {
                let clock = Instant::now();
                let mut solution = beginner::solve(state, target);
                solution.effort.time = clock.elapsed();
                Ok(Outcome::of_unproved(solution, limits.max_length))
            }
        };
        Ok(outcome.unwrap_or_else(|Stopped| Outcome::Interrupted { lower_bound: 0 }))
    }

    /// Gets the tables for solves within `limits` now, and none after that, so that no solve stalls.
    ///
    /// The optimal method loads the largest cached table that fits the memory cap, or builds the
    /// one for a single cube. The fast method loads or builds its large tables, if they fit. Other
    /// puzzles, jobs and phases get what a few seconds build.
    ///
    /// Returns `false` if the stop flag ended it early.
    pub fn preload(&self, limits: &Limits) -> bool {
        if let Some(is_done) = self.costs.as_ref().and_then(|costs| costs.preload(self, limits)) {
            return is_done;
        }
        let (context, deadline) = (&self.context, limits.untimed());
        let preloaded = match (self.method, &self.engine) {
            (Method::Optimal, Engine::Cube(cube)) => cube.h48().tables.preload(context, deadline),
            (_, Engine::Cube(cube)) => fast::preload(cube, context, limits),
            (_, Engine::BigCube(cube)) => return cube.preload(context, deadline),
            (_, Engine::Any(any)) => any.preload(context, deadline),
            (_, Engine::Phase(phase)) => phase.preload(context, deadline),
            (_, Engine::Planned(planned)) => return planned.preload(context, deadline),
            (_, Engine::Pipeline(pipeline)) => pipeline.preload(context, deadline),
            (_, Engine::Dedicated(own)) => {
                own.preload();
                Ok(())
            }
            (_, Engine::Steps(steps)) => steps.preload(context, deadline),
            (_, Engine::None) => Ok(()),
        };
        preloaded.is_ok()
    }

    /// Makes sure that the cache holds the largest tables that fit the memory cap, and the smaller
    /// ones that suit a single cube. Only the optimal method for the 3x3x3 and the fast method
    /// have any.
    ///
    /// Returns `false` if the stop flag ended it early, and an error if there is nothing to store or
    /// it cannot be stored.
    pub fn build_tables(&self, limits: &Limits) -> Result<bool, Error> {
        let (context, deadline) = (&self.context, limits.untimed());
        match (self.method, &self.engine) {
            (Method::Optimal, Engine::Cube(cube)) => {
                cube.h48().tables.fill_cache(context, deadline)
            }
            (_, Engine::Cube(cube)) => cube.two_phase().fill_cache(context, deadline),
            (Method::Fast, Engine::BigCube(cube)) => cube.preload_fast(context, deadline),
            (Method::Fast, Engine::Any(any)) => any.preload_fast(context, deadline),
            _ => Err(Error::new(ErrorCode::Unsupported, "this method has no tables to cache")),
        }
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Solver").field("puzzle", &self.puzzle).finish_non_exhaustive()
    }
}
