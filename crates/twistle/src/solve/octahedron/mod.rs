//! The face-turning octahedron in two phases, as in Arhan Chaudhary's omelettehedron.
//!
//! The first takes it to the 933,120 states that four faces with no common edge can solve, in about
//! 15 moves. There are two such sets of faces, and both are searched. The second is an ordinary phase.

mod first_phase;
mod slots;
mod table;
mod three_phases;

use std::sync::{Mutex, OnceLock};

use web_time::Instant;

use super::{Solution, Step, optimal};
use crate::phase::PhaseSolver;
use crate::runtime::{Context, Deadline, Effort, Limits, Reservation, Stopped};
use crate::search::{IdaBudget, PathFromStart, PooledIda, StartNodes, Starts, Task};
use crate::storage::{Request, SearchTime, TableCost, TableSpec, TableStore, Words};
use crate::{Alg, Metric, Phase, Puzzle};
use first_phase::{DEPTH, FirstPhase};
use slots::{Colors, FACES};
use table::Coordinates;
pub(crate) use three_phases::ThreePhases;

pub(super) struct Octahedron {
    puzzle: Puzzle,
    store: TableStore,
    searched: SearchTime,
    coordinates: OnceLock<Coordinates>,
    /// Holds `None` if they do not fit the memory.
    tables: OnceLock<Option<Tables>>,
    building: Mutex<()>,
}

struct Tables {
    entries: Words,
    second_phases: [PhaseSolver; 2],
    _memory: Reservation,
}

/// With less time on each thread, the first phase seldom finds a path.
const LEAST_SECONDS: f64 = 1.5;

impl Octahedron {
    /// Returns `None` for another puzzle.
    pub fn new(puzzle: &Puzzle, store: &TableStore) -> Option<Self> {
        let (searched, coordinates, tables, building) = Default::default();
        let is_fto = puzzle.name() == "fto" && Puzzle::named("fto").is_ok_and(|it| it == *puzzle);
        is_fto.then(|| Self {
            puzzle: puzzle.clone(),
            store: store.clone(),
            searched,
            coordinates,
            tables,
            building,
        })
    }

    /// Gets the table if it pays, and returns whether a solve that may last until this deadline
    /// should use it.
    pub fn is_ready(&self, context: &Context, deadline: Deadline) -> bool {
        let seconds = deadline.seconds_left();
        if seconds * (context.threads.size as f64) < LEAST_SECONDS {
            return false;
        }
        if self.tables.get().is_none() {
            self.searched.add(seconds.min(1e6));
            let cost = TableCost::saving_all(self.store.seconds(self.coordinates()));
            if cost.pays(self.searched.seconds(), context, deadline) {
                _ = self.preload(context, deadline);
            }
        }
        self.tables.get().is_some_and(Option::is_some)
    }

    fn coordinates(&self) -> &Coordinates {
        self.coordinates.get_or_init(Coordinates::new)
    }

    /// Gets the table, if it fits the memory.
    pub fn preload(&self, context: &Context, deadline: Deadline) -> Result<(), Stopped> {
        const BYTES_A_SECOND_PHASE: u64 = 16 << 20;
        let _sole = deadline.lock(&self.building)?;
        if self.tables.get().is_some() {
            return Ok(());
        }
        let request = Request { spec: self.coordinates(), context, deadline };
        let bytes = request.spec.id().bytes;
        // Building takes a second copy.
        let fits = context.memory.free() > 2 * (bytes + BYTES_A_SECOND_PHASE);
        let entries = if fits { request.or_warn(self.store.fetch(request))? } else { None };
        let second = |faces: [&str; 4]| {
            let phase = Phase::new("second", faces.join(" "));
            phase
                .solver(&self.puzzle, Metric::Htm, (&self.store, BYTES_A_SECOND_PHASE), context)
                .expect("it has these faces")
        };
        let tables = |entries| Tables {
            entries,
            second_phases: FACES.map(second),
            _memory: context.memory.reserve(bytes),
        };
        _ = self.tables.set(entries.map(tables));
        Ok(())
    }

    /// Returns the shortest solution found when the deadline comes or one `is_enough`. The state must
    /// be solvable.
    pub fn solve(
        &self,
        task: Task,
        limits: &Limits,
        is_enough: &dyn Fn(usize) -> bool,
    ) -> Option<Solution> {
        const MOST_PATHS: usize = 1000;
        let (tables, clock, mut nodes) = (self.tables.get()?.as_ref()?, Instant::now(), 0);
        let tree = FirstPhase::new(self.coordinates(), tables.entries.bytes());
        let [first, second] = [0, 1].map(|first| tree.start(&Colors::of(task.state, first)?));
        let roots = [first?, second?];
        let add =
            |start: usize, nodes: &mut StartNodes<_>| nodes.add(roots[start].0, roots[start].1);
        let mut best: Option<Solution> = None;
        // A bound on the length may be met by the first few paths.
        let mut paths = if limits.max_length.is_some() { 1 } else { MOST_PATHS };
        while paths <= MOST_PATHS
            && !task.deadline.is_over()
            && !best.as_ref().is_some_and(|it| is_enough(it.length))
        {
            let starts = Starts {
                lengths: &[0, 0],
                nodes: &add,
                context: task.context,
                deadline: task.deadline,
            };
            let search = PooledIda {
                tree: &tree,
                starts,
                budget: IdaBudget { nodes: u64::MAX, paths, depth: DEPTH },
            };
            let solutions = search
                .run_until_stopped(&mut nodes)
                .0
                .into_iter()
                .filter_map(|path| self.finish(tables, &path, task));
            best = best.into_iter().chain(solutions).min_by_key(|it| it.length);
            paths *= 4;
        }
        best.map(|best| Solution {
            effort: Effort { nodes, reads: nodes, time: clock.elapsed() },
            ..best
        })
    }

    /// The second phase takes a moment, and is made even after the deadline.
    fn finish(&self, tables: &Tables, path: &PathFromStart, task: Task) -> Option<Solution> {
        let first: Vec<_> =
            path.steps.iter().map(|&step| slots::move_of(step.into(), path.start)).collect();
        let state = task.state.apply(&self.puzzle.transform_of(&first));
        let task = Task { state: &state, deadline: Deadline::default(), ..task };
        let stream = tables.second_phases[path.start].solutions(task);
        let second = optimal::solve(stream, task, &Limits::default(), false).solution()?;
        let faces = FACES[path.start].join(" ");
        let step = |name: &str, description: &str, goal: String, alg| Step {
            name: name.into(),
            description: description.into(),
            goal,
            alg,
        };
        let steps = vec![
            step(
                "four faces",
                "Turn all faces, among 3.4e16 cosets.",
                format!("The moves {faces} can solve the puzzle."),
                Alg::from_moves(first.clone()),
            ),
            step(
                "finish",
                "Turn those four, among 933,120 states.",
                "The puzzle is solved.".into(),
                second.alg.clone(),
            ),
        ];
        let mut solution = Solution::new(first);
        solution.alg.nodes.extend(second.alg.nodes);
        Some(Solution { length: solution.length + second.length, steps, ..solution })
    }
}
