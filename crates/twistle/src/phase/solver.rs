//! A phase on one puzzle: its moves, its goal, and the pruning tables built so far.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};

use super::goal::{End, PhaseGoal};
use super::goal_states::GoalStates;
use super::tables::{GoalTables, RecentTables};
use crate::group::{Coloring, Points, Prover};
use crate::pruning::{Resources, SECONDS_A_NODE};
use crate::puzzle::{Choice, MoveSet};
use crate::runtime::{Context, Deadline, Reservation, Stopped, lock};
use crate::search::{Auf, SearchMoves, Wanted};
use crate::storage::TableStore;
use crate::{Error, Puzzle, State};

pub(crate) struct PhaseSolver {
    pub(super) puzzle: Puzzle,
    pub(super) moves: SearchMoves,
    pub(super) end: End,
    /// The first does nothing.
    pub(super) aufs: Vec<Auf>,
    /// The rotations that a solution may begin with, by index. The first does nothing.
    pub(super) orientations: Vec<usize>,
    /// Every state that gets as far as a search can be solved, as on a cube with its usual moves.
    pub(super) is_complete: bool,
    pub(super) prover: Prover,
    pub(super) tables: RecentTables,
    /// Those of the last target, which a batch keeps.
    goal_states: Mutex<Option<(State, Arc<GoalStates>)>>,
    store: TableStore,
    most_bytes: u64,
    pub(super) has_warned: AtomicBool,
    _goal_memory: Reservation,
}

/// What a phase is to do, beside the puzzle and the moves.
pub(crate) struct PhaseSettings {
    pub goal: PhaseGoal,
    pub auf: bool,
    pub store: TableStore,
    /// The most that one table may take.
    pub most_bytes: u64,
}

impl PhaseSolver {
    pub fn new(
        puzzle: &Puzzle,
        choice: &Choice,
        settings: PhaseSettings,
        context: &Context,
    ) -> Result<Self, Error> {
        /// What a move takes for each point, with its shuffles both ways, at the very most.
        const BYTES_A_POINT: u64 = 96;
        /// A goal is kept in a few forms.
        const BYTES_A_GOAL_POINT: u64 = 24;
        let PhaseSettings { goal, auf, store, most_bytes } = settings;
        let (points, aufs) = (Points::new(puzzle), Auf::all(puzzle, auf)?);
        let goal_bytes = BYTES_A_GOAL_POINT * (points.len() * aufs.len()) as u64;
        let most_steps = (most_bytes / BYTES_A_POINT / points.len() as u64) as usize;
        let moves = SearchMoves::new(MoveSet::new(puzzle, choice, most_steps)?, points);
        let most_goals = (most_bytes / 8 / goal_bytes).clamp(1, 50_000) as usize;
        let end = End::new(goal, puzzle, &moves, most_goals, most_bytes / 16)?;
        let is_complete = match end {
            End::Target => {
                choice.names.is_none() && puzzle.cube_shape().is_some_and(|it| it.size > 3)
            }
            End::Partial(..) => false,
            End::Subgroup(_) => true,
        };
        let goals = end.outline().map_or(0, |outline| outline.goals.len());
        Ok(Self {
            puzzle: puzzle.clone(),
            moves,
            end,
            aufs,
            orientations: vec![0],
            is_complete,
            prover: Prover::new(most_bytes / 16),
            tables: RecentTables::default(),
            goal_states: Mutex::default(),
            store,
            most_bytes,
            has_warned: false.into(),
            _goal_memory: context.memory.reserve(goal_bytes * goals as u64),
        })
    }

    /// Lets a solution begin with any of these rotations, which count as no moves.
    pub fn in_orientations(self, orientations: Vec<usize>) -> Self {
        Self { orientations, ..self }
    }

    /// Returns whether it ends at each solve's target.
    pub fn has_target(&self) -> bool {
        matches!(self.end, End::Target)
    }

    /// Returns whether a goal test has failed to decide, so that a search may have missed a solution.
    pub fn is_in_doubt(&self) -> bool {
        self.end.is_in_doubt()
    }

    /// Returns a state in the colors that the goal refers to. The same moves solve both.
    pub fn oriented(&self, state: &State) -> State {
        self.end.oriented(state)
    }

    /// Returns whether the end of a solution from an oriented state meets the goal, unless that is
    /// a target.
    pub fn is_met_by(&self, end: &State) -> Option<bool> {
        self.end.is_met_by(end)
    }

    /// Returns some colors as the goal sees them.
    pub(super) fn seen(&self, colors: &[u32]) -> Coloring {
        match self.end.outline() {
            Some(outline) => colors.iter().map(|&color| outline.palette[color as usize]).collect(),
            None => colors.into(),
        }
    }

    /// Returns the colorings of a state, and colorings that surely meet the goal. Also says whether
    /// every solution leads from one of the first to one of the second.
    pub fn colorings(&self, state: &State, target: &State) -> (Vec<Coloring>, Vec<Coloring>, bool) {
        let points = &self.moves.action.points;
        let views = self.end.views(&self.oriented(state), Deadline::default());
        let own = views.iter().map(|view| points.colors(view));
        match self.end.outline() {
            Some(outline) if outline.is_exact => {
                (own.map(|it| self.seen(&it)).collect(), outline.goals.clone(), true)
            }
            Some(_) => {
                let solved =
                    Some(self.puzzle.solved()).filter(|it| self.is_met_by(it) == Some(true));
                (own.collect(), solved.iter().map(|it| points.colors(it)).collect(), false)
            }
            None => {
                let rotated = self.puzzle.rotations().iter().map(|it| target.apply(&it.transform));
                (own.collect(), rotated.map(|it| points.colors(&it)).collect(), true)
            }
        }
    }

    /// Returns the number of steps.
    pub fn steps(&self) -> usize {
        self.moves.len()
    }

    /// Returns roughly how many elements the group of the moves has, if that is soon worked out.
    pub fn group_size(&self, deadline: Deadline) -> Option<f64> {
        Some(self.prover.chain(&self.moves.action, deadline).ok()??.magnitude())
    }

    pub(super) fn goal_states(&self, target: &State) -> Arc<GoalStates> {
        let mut last = lock(&self.goal_states);
        if let Some((known, goals)) = last.as_ref()
            && known == target
        {
            return Arc::clone(goals);
        }
        let points = &self.moves.action.points;
        let rotations = self.puzzle.rotations().iter();
        let goals = match self.end.outline() {
            Some(outline) => outline.goals.clone(),
            None => rotations.map(|it| points.colors(&target.apply(&it.transform))).collect(),
        };
        let aufs: Vec<_> = self.aufs.iter().map(|auf| points.images(&auf.transform)).collect();
        let before_aufs = goals.iter().flat_map(|goal: &Coloring| {
            aufs.iter().map(|auf| auf.iter().map(|&to| goal[to as usize]).collect())
        });
        let goals = Arc::new(GoalStates::new(&self.moves.action, before_aufs));
        *last = Some((target.clone(), Arc::clone(&goals)));
        goals
    }

    /// Calls `build` with what the building of a table draws on.
    pub(super) fn with_resources<T>(
        &self,
        context: &Context,
        deadline: Deadline,
        build: impl FnOnce(Resources) -> T,
    ) -> T {
        let free_bytes = &|wanted| self.tables.evict(wanted, context).min(self.most_bytes);
        build(Resources { moves: &self.moves, store: &self.store, context, deadline, free_bytes })
    }

    /// Drops unused tables until so many bytes are free, if it can.
    pub fn free(&self, bytes: u64, context: &Context) {
        self.tables.evict(bytes, context);
    }

    /// Gets the tables of the solved state that are cached or take a few seconds, and none later.
    pub fn preload(&self, context: &Context, deadline: Deadline) -> Result<(), Stopped> {
        const NODES: f64 = 2e8;
        let Some(tables) = self.solved_tables(context, deadline)? else { return Ok(()) };
        self.moves.automaton(Wanted::Shortest);
        if !self.is_complete {
            self.prover.chain(&self.moves.action, deadline)?;
        }
        self.with_resources(context, deadline, |resources| {
            if tables.exact(NODES * SECONDS_A_NODE, self, resources)?.is_none() {
                // A slowly growing puzzle has thousands of cheap filters.
                let nodes = |filters| if filters < 64 { NODES } else { 0.0 };
                tables.perimeter.update(nodes, resources)?;
            }
            tables.freeze();
            Ok(())
        })
    }

    pub(super) fn solved_tables(
        &self,
        context: &Context,
        deadline: Deadline,
    ) -> Result<Option<Arc<GoalTables>>, Stopped> {
        let (action, solved) = (&self.moves.action, self.puzzle.solved());
        let start = self.end.outline().and_then(|outline| outline.goals.first().cloned());
        let start = start.unwrap_or_else(|| self.seen(&action.points.colors(&solved)));
        let goal_states = self.goal_states(&solved);
        let Some((_, goals)) = goal_states.relative_to(action, &start) else { return Ok(None) };
        self.tables.get(goals, &self.moves, context, deadline).map(Some)
    }

    /// Returns the counts by distance in the exact table, and for a table of coordinates its summary.
    #[cfg(test)]
    pub fn exact_table_facts(&self, context: &Context) -> (Vec<u64>, Option<(usize, u64)>) {
        self.preload(context, Deadline::default()).unwrap();
        self.solved_tables(context, Deadline::default()).unwrap().unwrap().facts()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cube3::MODEL;
    use crate::{Metric, Phase};

    fn facts(phase: Phase) -> (Vec<u64>, usize) {
        let context = Context::new(2, 1 << 30, Box::new(drop));
        let solver = phase.solver(&MODEL, Metric::Htm, (&TableStore::default(), 1 << 30), &context);
        let (counts, summary) = solver.unwrap().exact_table_facts(&context);
        (counts, summary.unwrap().0)
    }

    #[test]
    fn the_cross_has_its_known_distances() {
        let (counts, _) = facts(Phase::new("cross", "U R F D L B").goal("cross"));
        assert_eq!(counts, [1, 15, 158, 1394, 9809, 46_381, 97_254, 34_966, 102]);
    }

    /// The counts are those that Michael Reid posted to Cube-Lovers on 24 May 1992.
    #[test]
    fn the_way_into_three_faces_has_its_published_distances() {
        let (counts, _) = facts(Phase::new("first", "U R F D L B").into_subgroup("U R F"));
        assert_eq!(counts, [1, 9, 90, 852, 7169, 44_182, 131_636, 68_940, 561]);
    }

    /// The first counts are from a breadth-first search of twists, flips and slices, without symmetry.
    #[test]
    fn a_table_reduced_by_a_mirror_has_every_coset() {
        let (counts, symmetries) = facts(Phase::new("second", "U R F").into_subgroup("U R2 F2"));
        assert_eq!((counts.iter().sum::<u64>(), symmetries), (729 * 256 * 84, 2));
        assert_eq!(counts[..7], [1, 2, 12, 72, 420, 2426, 13_971]);
    }
}
