//! One state's search in a phase, a length at a time.
//!
//! Moves are tried in their listed order, so the solutions of a length come in that order whichever
//! table prunes them.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use web_time::Instant;

use super::PhaseSolver;
use super::tables::GoalTables;
use crate::group::{Coloring, Schedule};
use crate::notation::Move;
use crate::pruning::{Cell, ExactSearch, PartTable, PerimeterSearch, SECONDS_A_NODE};
use crate::runtime::{Deadline, Effort, Stopped};
use crate::search::dfs::Stack;
use crate::search::{IdaStar, Path, Search, SolutionFilter, Task, Verdict, Wanted};
use crate::simd::Block;
use crate::{Reach, State};

/// What a solve costs beside its search. It lets many easy solves pay for an exact table.
const SECONDS_A_SOLVE: f64 = 30e-6;
/// What it costs to replay a path and test its end.
const SECONDS_A_GOAL_TEST: f64 = 2e-6;
/// After so many nodes, the user hears that the goal may be out of reach.
const NODES_BEFORE_WARNING: u64 = 20_000_000;

struct PhaseSearch<'a> {
    phase: &'a PhaseSolver,
    task: Task<'a>,
    filter: SolutionFilter<'a>,
    starts: Vec<Start>,
    schedule: Schedule,
    stack: Stack,
    effort: Effort,
}

/// The state after one rotation and one AUF, in one set of colors.
struct Start {
    rotation: usize,
    auf: usize,
    state: State,
    /// Its own colors, and those that the goal sees, renamed after the first goal.
    own: Coloring,
    seen: Coloring,
    packed: Vec<Block>,
    tables: Arc<GoalTables>,
    /// Its cell in the exact table and its distance, once it has been looked up.
    cell: Option<(Cell, usize)>,
    /// Whether a goal can be reached, once that has been looked into.
    reach: Option<Reach>,
}

impl PhaseSolver {
    pub fn solutions<'a>(&'a self, task: Task<'a>) -> IdaStar<'a> {
        let (action, goal_states) = (&self.moves.action, self.goal_states(task.target));
        let start = |rotation: usize, auf: usize, view: &State| {
            let state = view.apply(&self.aufs[auf].transform);
            let own = action.points.colors(&state);
            let (seen, goals) = goal_states.relative_to(action, &self.seen(&own))?;
            let Ok(tables) = self.tables.get(goals, &self.moves, task.context, task.deadline)
            else {
                return Some(Err(Stopped));
            };
            tables.count_search(SECONDS_A_SOLVE);
            let packed = tables.perimeter.packing.pack(&seen);
            let reach = self.is_complete.then_some(Reach::Reachable);
            let mut start =
                Start { rotation, auf, state, own, seen, packed, tables, cell: None, reach };
            start.locate(self);
            Some(Ok(start))
        };
        let mut starts = Vec::new();
        for &rotation in &self.orientations {
            let state = task.state.apply(&self.puzzle.rotations()[rotation].transform);
            // A pipeline orients the state once, before its first phase.
            let views = match task.wanted {
                Wanted::Candidates => self.end.views(&state, task.deadline),
                Wanted::Shortest | Wanted::All => {
                    self.end.views(&self.oriented(&state), task.deadline)
                }
            };
            for auf in 0..self.aufs.len() {
                starts.extend(views.iter().filter_map(|view| start(rotation, auf, view)));
            }
        }
        let Ok(starts) = starts.into_iter().collect() else { return IdaStar::new(Stopped) };
        let filter = SolutionFilter {
            moves: &self.moves.set,
            aufs: &self.aufs,
            is_goal: self.end.test(task.target, task.deadline),
            wanted: task.wanted,
        };
        let (schedule, stack, effort) = (Schedule::start(), Stack::default(), Effort::default());
        IdaStar::new(PhaseSearch { phase: self, task, filter, starts, schedule, stack, effort })
    }

    /// Looks into whether each start can reach its goals, as far as `deadline` allows.
    fn prove(&self, starts: &mut [Start], deadline: Deadline) {
        for start in starts.iter_mut().filter(|start| start.reach.is_none()) {
            let (action, goals) = (&self.moves.action, &start.tables.goals);
            start.reach = self.prover.reach(action, &start.seen, goals, deadline).ok();
        }
    }
}

impl Start {
    fn is_open(&self) -> bool {
        self.reach != Some(Reach::Unreachable)
    }

    /// Looks the state up in the exact table if there is one, which also settles its reach.
    fn locate(&mut self, phase: &PhaseSolver) {
        if let (None, Some(exact)) = (self.cell, self.tables.built_exact()) {
            self.cell = exact.locate(phase, &self.own, &self.seen);
            self.reach =
                Some(if self.cell.is_some() { Reach::Reachable } else { Reach::Unreachable });
        }
    }
}

impl Search for PhaseSearch<'_> {
    fn try_length(
        &mut self,
        length: usize,
        count: usize,
        found: &mut Vec<Path>,
    ) -> Result<Verdict, Stopped> {
        let Self { phase, task, starts, .. } = self;
        if starts.iter().all(|start| phase.prover.is_instant(&start.tables.goals)) {
            phase.prove(starts, task.deadline);
        } else {
            self.schedule.attempt(length, task.deadline, |share| phase.prove(starts, share));
        }
        for start in starts.iter_mut().filter(|it| it.tables.perimeter.rules_out(&it.packed)) {
            start.reach = Some(Reach::Unreachable);
        }
        let has_sequences = phase.moves.automaton(task.wanted).count(length) > 0.0;
        if !has_sequences || !starts.iter().any(Start::is_open) {
            return Ok(Verdict::Exhausted);
        }
        let (mut paths, mut ending) = (Vec::new(), Ok(()));
        for start in 0..self.starts.len() {
            let mut more = Vec::new();
            ending = self.search(start, length, count, &mut more);
            paths.extend(more.into_iter().map(|steps| Path { steps, start }));
            if ending.is_err() || (!paths.is_empty() && self.task.wanted == Wanted::Shortest) {
                break;
            }
        }
        // The same moves may do after several AUFs, and count once.
        paths.sort_unstable();
        let rotation = |path: &Path| self.starts[path.start].rotation;
        paths.dedup_by(|later, first| {
            later.steps == first.steps && rotation(later) == rotation(first)
        });
        if paths.is_empty() && (ending.is_err() || self.effort.nodes > NODES_BEFORE_WARNING) {
            self.warn_if_endless();
        }
        found.extend(paths.into_iter().take(count));
        ending.map(|()| Verdict::Tried)
    }

    fn turns(&self, path: &Path) -> Vec<Vec<Move>> {
        let Start { rotation, auf, state, .. } = &self.starts[path.start];
        let mut turns = self.filter.turns(*auf, state, &path.steps);
        if *rotation > 0 {
            turns.insert(0, self.phase.puzzle.rotations()[*rotation].moves.clone());
        }
        turns
    }

    fn lower_bound(&self) -> usize {
        let open = self.starts.iter().filter(|start| start.is_open());
        open.map(|start| start.cell.map_or(0, |(_, distance)| distance)).min().unwrap_or(0)
    }

    fn is_unreachable(&mut self) -> bool {
        self.phase.prove(&mut self.starts, self.task.deadline);
        !self.starts.iter().any(Start::is_open)
    }

    fn effort(&self) -> Effort {
        self.effort
    }
}

impl PhaseSearch<'_> {
    /// Adds the first `count` paths of `length` steps from one start.
    fn search(
        &mut self,
        number: usize,
        length: usize,
        count: usize,
        found: &mut Vec<Vec<u16>>,
    ) -> Result<(), Stopped> {
        /// This length may not be the last, and then a filter would be needed anyway.
        const FORESIGHT: f64 = 1.25;
        let Self { phase, task, ref filter, ref mut effort, ref mut starts, .. } = *self;
        let Task { context, deadline, .. } = task;
        let open = starts[number..].iter().filter(|start| start.is_open()).count();
        let (start, automaton) = (&mut starts[number], phase.moves.automaton(task.wanted));
        deadline.check()?;
        let tables = Arc::clone(&start.tables);
        if start.is_open() {
            phase.with_resources(context, deadline, |it| tables.exact(0.0, phase, it).map(drop))?;
            start.locate(phase);
        }
        if !start.is_open() {
            return Ok(());
        }
        let goal_tests = AtomicU64::new(0);
        let accepts = &|path: &[u16]| {
            goal_tests.fetch_add(1, Relaxed);
            filter.accepts(&start.state, path)
        };
        if let (Some((cell, _)), Some(exact)) = (start.cell, tables.built_exact()) {
            let search =
                ExactSearch { table: exact.table(), automaton, start: cell, length, deadline };
            let clock = Instant::now();
            let ending = search.run(effort, |path| {
                if accepts(path) {
                    found.push(path.into());
                }
                found.len() < count
            });
            effort.time += clock.elapsed();
            return ending.and_then(|()| check_was_whole(found, count, deadline));
        }
        let nodes_ahead = |filters: usize| match (length + 1).checked_sub(filters) {
            Some(unpruned @ 2..) => {
                FORESIGHT * open as f64 * automaton.count(unpruned) * tables.parts.passing(filters)
            }
            _ => 0.0,
        };
        let perimeter = &tables.perimeter;
        phase.with_resources(context, deadline, |it| {
            tables.update_parts(it)?;
            perimeter.update(nodes_ahead, it)
        })?;
        let locate = |part: Arc<PartTable>| {
            part.table.cell(&start.own, &start.seen).map(|cell| (part, cell))
        };
        let parts: Vec<_> =
            tables.parts.tables(perimeter.depth()).into_iter().filter_map(locate).collect();
        let (nodes, clock) = (effort.nodes, Instant::now());
        let search = PerimeterSearch {
            perimeter,
            task,
            automaton,
            start: &start.packed,
            parts: &parts,
            length,
            count,
            accepts,
        };
        let ending = search.run(&mut self.stack, found, effort);
        effort.time += clock.elapsed();
        let testing = goal_tests.into_inner() as f64 * SECONDS_A_GOAL_TEST;
        tables.count_search((effort.nodes - nodes) as f64 * SECONDS_A_NODE + testing);
        ending.and_then(|()| check_was_whole(found, count, deadline))
    }

    /// Says once for each solver that a search may never end.
    fn warn_if_endless(&self) {
        let open = || self.starts.iter().filter(|start| start.is_open());
        let is_exact = self.phase.end.outline().is_none_or(|outline| outline.is_exact);
        let is_sure = is_exact && open().any(|start| start.reach == Some(Reach::Reachable));
        let is_pending = open().any(|start| start.reach.is_none());
        if !is_sure
            && !is_pending
            && open().count() > 0
            && !self.phase.has_warned.swap(true, Relaxed)
        {
            self.task.context.warn(
                "it is unknown whether these moves can reach the goal, so the search may never end",
            );
        }
    }
}

/// A goal test that the deadline cuts short says no, so a length that ends after the deadline has
/// not been ruled out.
fn check_was_whole(found: &[Vec<u16>], count: usize, deadline: Deadline) -> Result<(), Stopped> {
    if found.len() < count { deadline.check() } else { Ok(()) }
}
