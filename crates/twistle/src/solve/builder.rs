//! Setting up a [`Solver`].

use bytesize::ByteSize;

use super::after::{self, After};
use super::any_puzzle::{AnySearches, FastSettings, Planned};
use super::big_cube::BigCubeSearches;
use super::costs::{CostSearches, CostSettings};
use super::cube::CubeSearches;
use super::h48::TurnMetric;
use super::steps::{StepSearches, StepSettings};
use super::{Engine, Method, SetSettings, Solver, dedicated, partial, thistlethwaite};
use crate::goal::distinct_orientations;
use crate::notation::Move;
use crate::phase::{PhaseGoal, PhaseSettings, PhaseSolver, PipelineSolver};
use crate::puzzle::{Choice, Face};
use crate::runtime::{self, Context, Event, Limits, Listener, Memory};
use crate::storage::TableStore;
use crate::{
    Alg, Costs, Distances, Error, ErrorCode, Goal, Metric, Pipeline, Puzzle, Switch, TableCache,
    cube3,
};

/// The memory kept back from tables for the program, its input and the seeds of a build.
const RESERVE: u64 = 20 << 20;
/// The memory kept back for each thread's stack and queues.
const RESERVE_A_THREAD: u64 = 3 << 20;
const LEAST_MEMORY: u64 = 32_000_000;

/// The settings of a [`Solver`].
#[must_use]
pub struct SolverBuilder {
    puzzle: Puzzle,
    method: Option<Method>,
    metric: Metric,
    moves: Option<Vec<String>>,
    goal: Option<Goal>,
    neutral: bool,
    after: Option<(Alg, Alg)>,
    auf: bool,
    costs: Option<Costs>,
    phases: Option<Pipeline>,
    steps: Option<String>,
    switch: Option<Switch>,
    threads: Option<usize>,
    memory: Option<ByteSize>,
    cache: Option<TableCache>,
    listener: Listener,
}

impl SolverBuilder {
    pub(super) fn new(puzzle: &Puzzle) -> Self {
        let (puzzle, listener) = (puzzle.clone(), Box::new(drop));
        Self {
            puzzle,
            method: None,
            metric: Metric::Htm,
            moves: None,
            goal: None,
            neutral: false,
            after: None,
            auf: false,
            costs: None,
            phases: None,
            steps: None,
            switch: None,
            threads: None,
            memory: None,
            cache: None,
            listener,
        }
    }

    /// Chooses the method. The default is [`Method::Fast`] for a whole 3x3x3, and otherwise
    /// [`Method::Optimal`]. On a large puzzle with its usual moves and no goal, a state that is far from
    /// its target gets the fast method, and one in doubt gets it after a minute.
    pub fn method(self, method: Method) -> Self {
        Self { method: Some(method), ..self }
    }

    /// Chooses what counts as one move.
    pub fn metric(self, metric: Metric) -> Self {
        Self { metric, ..self }
    }

    /// Allows only these moves and their powers, each counting as one move.
    pub fn moves(self, moves: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { moves: Some(moves.into_iter().map(Into::into).collect()), ..self }
    }

    /// Solves only as far as `goal`.
    pub fn goal(self, goal: Goal) -> Self {
        Self { goal: Some(goal), ..self }
    }

    /// Takes the best over all colors, slots and axes of the goal. A solution then begins with the
    /// rotation that chooses one, which [`Solution::orientation`](crate::Solution::orientation) names.
    pub fn neutral(self, neutral: bool) -> Self {
        Self { neutral, ..self }
    }

    /// Goes on from a partial solution, which is first made on each state and is not part of the
    /// answer. Its moves on the `inverse` act as premoves: the state S becomes I' S N.
    pub fn after(self, normal: Alg, inverse: Alg) -> Self {
        Self { after: Some((normal, inverse)), ..self }
    }

    /// Makes a turn of U before and after a solution free, as in last-layer algorithms. Those
    /// turns are among the solution's moves, but not in its length.
    pub fn auf(self, auf: bool) -> Self {
        Self { auf, ..self }
    }

    /// Has the optimal and the fast method minimize the total cost, and not the length.
    ///
    /// [`Solution::is_optimal`](crate::Solution::is_optimal) then says that none is cheaper.
    pub fn costs(self, costs: Costs) -> Self {
        Self { costs: Some(costs), ..self }
    }

    /// Solves by a [`Pipeline`] or by one [`Phase`](crate::Phase), which have their own moves and
    /// goals. The method is then [`Method::Fast`], or for one phase [`Method::Optimal`].
    pub fn phases(self, phases: impl Into<Pipeline>) -> Self {
        Self { phases: Some(phases.into()), ..self }
    }

    /// Solves one step of the 3x3x3, or a chain such as `eo[max=5] > dr > htr > finish`.
    ///
    /// Every solution has a [list](crate::Solution::list). With [`Limits::all`] and a bound on the
    /// length, that has every length up to it. Round brackets in a solution hold moves on the
    /// inverse, so it is for [`SolverBuilder::after`]; a chain that solves the cube has none.
    ///
    /// ```
    /// use twistle::{Limits, Puzzle, Solver, Switch};
    ///
    /// let cube = Puzzle::cube(3)?;
    /// let solver = Solver::builder(&cube).steps("eo-fb").switch(Switch::Start).build()?;
    /// let outcome = solver.solve(&cube.parse_state("F R U")?, &Limits::default())?;
    /// assert_eq!(outcome.to_string(), "(F)");
    /// # Ok::<(), twistle::Error>(())
    /// ```
    pub fn steps(self, chain: impl Into<String>) -> Self {
        Self { steps: Some(chain.into()), ..self }
    }

    /// Says where [steps](SolverBuilder::steps) may use the inverse. The default is nowhere.
    pub fn switch(self, switch: Switch) -> Self {
        Self { switch: Some(switch), ..self }
    }

    /// Caps the threads that search or build. The default is one for each core.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads), ..self }
    }

    /// Caps the solver's memory, building included; it must be at least 32 MB.
    ///
    /// The default is a quarter of what the machine or container has, at most 4 GiB, and at most
    /// half of what is free.
    pub fn memory(self, cap: ByteSize) -> Self {
        Self { memory: Some(cap), ..self }
    }

    /// Keeps tables in `cache` between runs. Without one, the solver writes no files.
    pub fn cache(self, cache: TableCache) -> Self {
        Self { cache: Some(cache), ..self }
    }

    /// Sends progress and warnings to `listener`. It is called often, from any working thread.
    pub fn on_event(self, listener: impl Fn(Event) + Send + Sync + 'static) -> Self {
        Self { listener: Box::new(listener), ..self }
    }

    /// Returns the solver. This is quick: tables are built or loaded once they pay.
    pub fn build(mut self) -> Result<Solver, Error> {
        let steps = StepSearches::new(&StepSettings {
            puzzle: &self.puzzle,
            method: self.method,
            metric: self.metric,
            chain: self.steps.as_deref(),
            switch: self.switch,
            is_neutral: self.neutral,
            has_others: self.moves.is_some()
                || self.goal.is_some()
                || self.auf
                || self.phases.is_some(),
        })?;
        if self.neutral
            && steps.is_none()
            && (self.goal.is_none() || self.method == Some(Method::Fast))
        {
            let message = "color neutrality is for a goal with the optimal method, for steps, and for cfop, roux and zz";
            return Err(Error::new(ErrorCode::Unsupported, message));
        }
        let after = self.after.as_ref().map(|(normal, inverse)| {
            After::new(&self.puzzle, normal, inverse).map_err(|error| error.within(after::PLACE))
        });
        let (after, is_neutral) = (after.transpose()?, self.neutral);
        let context = self.context()?;
        let store = TableStore::new(self.cache.clone());
        let (method, metric, engine) = match (steps, &self.phases) {
            (Some(steps), _) => (steps.method, steps.metric, Engine::Steps(Box::new(steps))),
            (None, Some(pipeline)) => self.engine_of_phases(pipeline, &store, &context)?,
            (None, None) => self.engine_of_method(store, &context)?,
        };
        let settings = CostSettings {
            costs: self.costs.as_ref(),
            choice: self.choice(),
            method: self.method,
            goal: self.goal.as_ref(),
            auf: self.auf,
            is_plain: self.phases.is_none() && !self.neutral,
        };
        let costs = CostSearches::new(&self.puzzle, settings)?.map(Box::new);
        let is_partial = self.phases.is_none() && self.choice().is_partial(&self.puzzle);
        let (solved, puzzle) = (self.puzzle.solved(), self.puzzle);
        Ok(Solver {
            puzzle,
            solved,
            method,
            metric,
            is_partial,
            is_neutral,
            after,
            engine,
            costs,
            context,
        })
    }

    /// Returns the settings of the optimal solver behind a set's, and what that one needs itself.
    /// The moves are `usual` unless some were chosen.
    pub(crate) fn for_set(
        mut self,
        puzzle: &Puzzle,
        usual: Option<Vec<String>>,
    ) -> Result<(Self, SetSettings), Error> {
        puzzle.check_is(&self.puzzle, "solver")?;
        let is_optimal = matches!(self.method, None | Some(Method::Optimal));
        if !is_optimal || self.goal.is_some() || self.phases.is_some() || self.after.is_some() {
            let message = "a set has its own start and goal, and takes the optimal method";
            return Err(Error::new(ErrorCode::Unsupported, message));
        }
        self.moves = self.moves.or(usual);
        let (names, store) = (self.moves.clone(), TableStore::new(self.cache.clone()));
        let settings = SetSettings { names, metric: self.metric, costs: self.costs.take(), store };
        Ok((self.method(Method::Optimal), settings))
    }

    fn engine_of_method(
        &self,
        store: TableStore,
        context: &Context,
    ) -> Result<(Method, Metric, Engine), Error> {
        let is_whole = self.goal.is_none() && !self.auf;
        if let Some(own) =
            dedicated::for_job(&self.puzzle, &self.choice(), self.method, is_whole, &store)?
        {
            return Ok((own.method(), self.metric, Engine::Dedicated(own)));
        }
        let (metric, faces) = (self.choice().counted_in(&self.puzzle)?, self.faces()?);
        if self.is_whole_big_cube()
            && matches!(self.method, None | Some(Method::Fast | Method::Optimal))
        {
            let cube = BigCubeSearches::new(&self.puzzle, self.method, metric, store, context);
            if self.method == Some(Method::Optimal) {
                cube.optimal(context)?;
            }
            return Ok((
                self.method.unwrap_or(Method::Optimal),
                metric,
                Engine::BigCube(Box::new(cube)),
            ));
        }
        let obstacle = |method| self.obstacle(method, faces.len());
        let usual = if obstacle(Method::Fast).is_none() { Method::Fast } else { Method::Optimal };
        let method = self.method.unwrap_or(usual);
        let is_general = match obstacle(method) {
            Some(_) if method == Method::Fast && !self.auf => true,
            Some(obstacle) => return Err(Error::new(ErrorCode::Unsupported, obstacle)),
            None => false,
        };
        let is_whole_cube = faces.len() == 6 && self.goal.is_none() && !self.auf;
        let engine = match method {
            Method::Optimal if !is_whole_cube || TurnMetric::of(metric).is_none() => {
                self.engine_of_any(store, context)?
            }
            Method::Fast if is_general => self.engine_of_any(store, context)?,
            Method::Optimal | Method::Fast => {
                Engine::Cube(Box::new(CubeSearches::new(method, metric, &faces, &store, context)))
            }
            Method::Thistlethwaite => {
                let phases = thistlethwaite::pipeline();
                Engine::Pipeline(Box::new(PipelineSolver::new(
                    &self.puzzle,
                    phases,
                    metric,
                    &store,
                    context,
                )?))
            }
            Method::Cfop | Method::Roux | Method::Zz | Method::Fmc => {
                unreachable!("they are steps")
            }
            Method::Beginner => {
                if self.moves.is_some() {
                    context.warn("the beginner's method also rotates the cube with y, which is not among the moves");
                }
                Engine::None
            }
        };
        Ok((method, metric, engine))
    }

    fn engine_of_any(&self, store: TableStore, context: &Context) -> Result<Engine, Error> {
        let phase = self.phase(store.clone(), context)?;
        let is_whole =
            self.moves.is_none() && self.goal.is_none() && self.puzzle.cube_shape().is_none();
        let method = self.method.or((!is_whole || self.auf).then_some(Method::Optimal));
        let (puzzle, names, metric) = (self.puzzle.clone(), self.moves.clone(), self.metric);
        let settings = FastSettings { puzzle, names, metric, store };
        Ok(Engine::Any(Box::new(AnySearches::new(phase, method, settings))))
    }

    fn engine_of_phases(
        &self,
        pipeline: &Pipeline,
        store: &TableStore,
        context: &Context,
    ) -> Result<(Method, Metric, Engine), Error> {
        let refuse = |message| Err(Error::new(ErrorCode::Unsupported, message));
        if self.moves.is_some() || self.goal.is_some() || self.auf {
            return refuse("phases have their own moves and goals, and no AUF");
        }
        let parts = pipeline.split()?;
        let has_insertions = !parts.1.is_empty();
        let (method, engine) = match (self.method, pipeline.phases()) {
            (None | Some(Method::Fast), _) if has_insertions => {
                let planned = Planned::new(&self.puzzle, parts, self.metric, store, context)?;
                (Method::Fast, Engine::Planned(Box::new(planned)))
            }
            (None | Some(Method::Optimal), [phase]) if !has_insertions => {
                let solver = phase.solver(
                    &self.puzzle,
                    self.metric,
                    (store, context.memory.limit),
                    context,
                )?;
                (Method::Optimal, Engine::Phase(Box::new(solver)))
            }
            (None | Some(Method::Fast), _) => {
                let solver = PipelineSolver::new(
                    &self.puzzle,
                    pipeline.clone(),
                    self.metric,
                    store,
                    context,
                )?;
                (Method::Fast, Engine::Pipeline(Box::new(solver)))
            }
            (Some(_), _) => {
                return refuse(
                    "phases take the fast method; only a single phase is optimal, or lists its solutions",
                );
            }
        };
        let names: Vec<_> = pipeline.phases().iter().flat_map(|phase| phase.move_names()).collect();
        let metric = Choice { names: Some(&names), ..self.choice() }.counted_in(&self.puzzle)?;
        Ok((method, metric, engine))
    }

    /// Counts the states at each distance from the solved one, with these moves and this metric. With a
    /// goal it counts cases: a case is all the states that the goal cannot tell apart.
    ///
    /// It counts all of them if they fit the memory cap, and otherwise as many levels as do. The
    /// limits can end it sooner, and [`Limits::max_length`] is the last distance.
    pub fn distances(mut self, limits: &Limits) -> Result<Distances, Error> {
        let has_steps = self.phases.is_some() || self.steps.is_some();
        if self.auf || self.neutral || self.after.is_some() || has_steps {
            let message = "distances are from the solved state or one goal, with no AUF, partial solution or phases";
            return Err(Error::new(ErrorCode::Unsupported, message));
        }
        if self.costs.is_some() {
            return Err(Error::new(
                ErrorCode::Unsupported,
                "distances count moves, and take no costs",
            ));
        }
        if self.choice().is_partial(&self.puzzle) {
            return Err(partial::refusal(partial::Gap::SomeMoves, "count distances"));
        }
        let context = self.context()?;
        let own = dedicated::for_job(
            &self.puzzle,
            &self.choice(),
            None,
            self.goal.is_none(),
            &TableStore::default(),
        )?;
        let last = limits.max_length.unwrap_or(usize::MAX);
        if let Some(distances) = own.and_then(|it| it.distances(last, &context, limits.start())) {
            return Ok(distances);
        }
        let phase = self.phase(TableStore::default(), &context)?;
        match self.goal {
            Some(_) => phase.goal_distances(last, &context, limits.start()),
            None => Ok(phase.distances(last, &context, limits.start())),
        }
    }

    fn choice(&self) -> Choice<'_> {
        let is_free_to_rotate = self.goal.is_none() && !self.auf;
        Choice { names: self.moves.as_deref(), metric: self.metric, is_free_to_rotate }
    }

    fn phase(&self, store: TableStore, context: &Context) -> Result<PhaseSolver, Error> {
        let goal = self.goal.clone().map_or(PhaseGoal::Solved, PhaseGoal::Partial);
        let settings =
            PhaseSettings { goal, auf: self.auf, store, most_bytes: context.memory.limit };
        let phase = PhaseSolver::new(&self.puzzle, &self.choice(), settings, context)?;
        let Some(goal) = self.goal.as_ref().filter(|_| self.neutral) else { return Ok(phase) };
        // Some moves, or a free face, tell apart orientations that the goal does not.
        let is_plain = self.moves.is_none() && !self.auf;
        let is_symmetry = |rotation: &_| is_plain && goal.is_symmetric(rotation);
        Ok(phase.in_orientations(distinct_orientations(&self.puzzle, is_symmetry)))
    }

    fn is_whole_big_cube(&self) -> bool {
        let is_whole = self.moves.is_none() && self.goal.is_none() && !self.auf;
        is_whole && self.puzzle.cube_shape().is_some_and(|shape| shape.size > 3)
    }

    /// Returns the faces that may turn, if the moves are nothing but a 3x3x3's quarter turns.
    fn faces(&self) -> Result<Vec<Face>, Error> {
        if self.puzzle.cube_shape().is_none_or(|shape| shape.size != 3) {
            return Ok(Vec::new());
        }
        let moves = self.choice().moves(&self.puzzle)?;
        let is_of = |face: Face, step: &Move| {
            step.family == face.name() && step.layers.is_unstated() && step.amount % 2 != 0
        };
        let faces = Face::ALL.into_iter().filter(|&face| moves.iter().any(|it| is_of(face, it)));
        Ok(Some(faces.collect::<Vec<_>>()).filter(|it| it.len() == moves.len()).unwrap_or_default())
    }

    /// Returns why a method cannot do this job, if it cannot. Of the fast method, that asks about the
    /// two-phase search.
    fn obstacle(&self, method: Method, faces: usize) -> Option<String> {
        let is_plain = self.puzzle == *cube3::MODEL;
        let is_fast = method == Method::Fast;
        let is_3x3x3 = self.puzzle.cube_shape().is_some_and(|shape| shape.size == 3);
        let job = match self.metric {
            _ if method == Method::Optimal => return None,
            _ if is_fast && self.auf => "AUF",
            _ if !(is_plain || (is_3x3x3 && is_fast)) => self.puzzle.name(),
            _ if self.goal.is_some() => "a partial goal",
            _ if self.auf => "AUF",
            Metric::Stm => "the slice-turn metric",
            _ if is_plain && is_fast && faces >= 5 => return None,
            _ if faces < 6 => "this choice of moves",
            Metric::Htm => return None,
            _ => "this metric",
        };
        let fast = if self.auf { "" } else { "the fast or " };
        Some(format!("this method cannot solve with {job}; {fast}the optimal method can"))
    }

    /// Returns the budgets of threads and of memory for tables, and hands over the listener.
    fn context(&mut self) -> Result<Context, Error> {
        let cap = self.memory_cap()?;
        let most_threads = ((cap - RESERVE) / 2 / RESERVE_A_THREAD).max(1);
        let threads = self.threads.unwrap_or_else(runtime::cores).clamp(1, most_threads as usize);
        // A large puzzle takes more than the reserve has space for.
        let puzzle_bytes = self.puzzle.memory_needed().saturating_sub(RESERVE * 3 / 4);
        let bytes =
            (cap - RESERVE - threads as u64 * RESERVE_A_THREAD).saturating_sub(puzzle_bytes);
        Ok(Context::new(threads, bytes, std::mem::replace(&mut self.listener, Box::new(drop)))
            .with_cap(self.memory.map_or(cap, |asked| asked.0)))
    }

    fn memory_cap(&self) -> Result<u64, Error> {
        let machine = Memory::measure();
        let share = self.puzzle.share_of_cap(self.memory, LEAST_MEMORY)?;
        let rest = |cap: u64| cap.saturating_sub(share).max(LEAST_MEMORY);
        let Some(asked) = self.memory else { return Ok(rest(machine.default_cap())) };
        if asked.0 < LEAST_MEMORY {
            let (asked, least) = (asked.display().si(), ByteSize(LEAST_MEMORY).display().si());
            let message = format!("a memory cap of {asked} is too small; the solver needs {least}");
            return Err(Error::new(ErrorCode::TooLarge, message));
        }
        // A table of the machine's whole size would get the process killed.
        let most = (machine.limit / 16 * 15).max(LEAST_MEMORY);
        if asked.0 > machine.limit {
            let (limit, most) = (ByteSize(machine.limit), ByteSize(most));
            let message =
                format!("only {limit} of memory is there, so the cap is {most}, not {asked}");
            (self.listener)(Event::Warning(message));
        }
        Ok(rest(asked.0.min(most)))
    }
}
