//! The fast method on any puzzle: from states and moves to the colorings and words of `insertion`,
//! and back.

use std::sync::{Arc, Mutex, OnceLock};

use web_time::Instant;

use super::wording;
use crate::group::{Action, Coloring, Images, Points};
use crate::insertion::{self, Found, Insertions, Lack, Power, Tables};
use crate::notation::Move;
use crate::phase::{Joins, PhaseSolver};
use crate::puzzle::{Choice, MoveSet, usual_moves};
use crate::runtime::{Context, Deadline, Effort, lock};
use crate::search::Task;
use crate::solve::Solution;
use crate::storage::TableStore;
use crate::{Error, ErrorCode, Metric, Phase, Puzzle, State};

pub(in crate::solve) struct FastSettings {
    pub puzzle: Puzzle,
    pub names: Option<Vec<String>>,
    pub metric: Metric,
    pub store: TableStore,
}

pub(super) struct Fast {
    settings: FastSettings,
    /// The phases that a pipeline asks for.
    phases: Vec<Phase>,
    /// All that follows is set up on first use.
    moves: OnceLock<Result<Moves, Error>>,
    /// Those of the last goal, which a batch keeps.
    insertions: Mutex<Option<Arc<Insertions>>>,
    tables: Mutex<Option<Arc<Tables>>>,
}

/// The moves one at a time and with no rotations, whatever the optimal search makes of them.
struct Moves {
    set: MoveSet,
    action: Action,
    images: Vec<Images>,
    powers: Vec<Power>,
    /// In an axial metric, its own steps.
    axial: Option<Joins>,
}

pub(super) enum Ending {
    Searched(Option<Box<Solution>>),
    Unreachable,
    /// No solution was found, and none is ruled out.
    Unknown,
    /// The deadline came before the tables.
    NoTables,
}

impl Moves {
    fn new(
        FastSettings { puzzle, names, metric, .. }: &FastSettings,
        context: &Context,
    ) -> Result<Self, Error> {
        /// A step is kept as a transform and as two permutations.
        const BYTES_A_POINT: u64 = 48;
        /// The shortest word is kept for each power of a base.
        const MOST_PERIOD: i64 = 1 << 20;
        let points = Points::new(puzzle);
        let most = (context.memory.limit / BYTES_A_POINT / points.len() as u64) as usize;
        let set = |metric| {
            MoveSet::new(
                puzzle,
                &Choice { names: names.as_deref(), metric, is_free_to_rotate: false },
                most,
            )
        };
        let single = if metric.counts_quarters() { Metric::Qtm } else { Metric::Htm };
        let axial =
            metric.is_axial().then(|| set(*metric)).transpose()?.map(|it| Joins::new(it, true));
        let set = set(if metric.is_axial() { single } else { *metric })?;
        let power = |step| match set.power(step) {
            (family, exponent, period @ ..=MOST_PERIOD) => {
                Ok(Power { family, exponent: exponent as usize, period: period as usize })
            }
            _ => Err(too_large(puzzle, "the order of a move is too large")),
        };
        let powers = (0..set.steps.len()).map(power).collect::<Result<_, _>>()?;
        let images = set.steps.iter().map(|step| points.images(&step.transform)).collect();
        Ok(Self { action: Action::new(points, set.generators()), set, images, powers, axial })
    }

    /// Returns the moves of a word in groups that are made together, and its length in the metric.
    fn spell(&self, word: &[u16]) -> (Vec<Vec<Move>>, usize) {
        let Some(axial) = &self.axial else { return (self.set.spell(word), word.len()) };
        let mut path = Vec::new();
        for (&step, number) in word.iter().zip((0..=u16::MAX).cycle()) {
            let own = axial.step(&self.set.steps[usize::from(step)].transform);
            axial.append(&mut path, &[own.expect("an axial metric has each single turn")], number);
        }
        (axial.spell(&path), path.len())
    }
}

fn too_large(puzzle: &Puzzle, cause: impl std::fmt::Display) -> Error {
    Error::new(
        ErrorCode::TooLarge,
        format!("the fast method cannot solve {} with these moves: {cause}", puzzle.name()),
    )
}

impl Fast {
    pub fn new(settings: FastSettings) -> Self {
        Self {
            settings,
            phases: Vec::new(),
            moves: OnceLock::new(),
            insertions: Mutex::default(),
            tables: Mutex::default(),
        }
    }

    pub fn with_phases(self, phases: Vec<Phase>) -> Self {
        Self { phases, ..self }
    }

    fn moves(&self, context: &Context) -> Result<&Moves, Error> {
        self.moves
            .get_or_init(|| Moves::new(&self.settings, context))
            .as_ref()
            .map_err(Clone::clone)
    }

    fn insertions(&self, goal: &[u32], context: &Context) -> Result<Arc<Insertions>, Error> {
        let (Moves { action, images, powers, .. }, mut last) =
            (self.moves(context)?, lock(&self.insertions));
        if let Some(known) = last.as_ref().filter(|it| it.goal() == goal) {
            return Ok(Arc::clone(known));
        }
        let insertions = Insertions::new(images, powers.clone(), &action.generators, goal)
            .ok_or_else(|| {
                too_large(
                    &self.settings.puzzle,
                    format_args!("they displace over {} stickers", Insertions::MOST_POINTS),
                )
            })?;
        let order = self.names(&insertions, &action.points).order()?;
        Ok(Arc::clone(last.insert(Arc::new(insertions.with_order(order)))))
    }

    fn names<'a>(&'a self, solver: &'a Insertions, points: &'a Points) -> wording::Names<'a> {
        wording::Names { puzzle: &self.settings.puzzle, points, solver, phases: &self.phases }
    }

    /// Returns `None` if the deadline comes first.
    fn tables(
        &self,
        solver: &Insertions,
        phase: &PhaseSolver,
        context: &Context,
        deadline: Deadline,
    ) -> Result<Option<Arc<Tables>>, Error> {
        let Ok(mut last) = deadline.lock(&self.tables) else { return Ok(None) };
        if let Some(known) = last.as_ref().filter(|it| it.serve(solver, context)) {
            return Ok(Some(Arc::clone(known)));
        }
        *last = None;
        phase.free(Tables::wanted_bytes(context), context);
        let puzzle = &self.settings.puzzle;
        match Tables::fetch(solver, &self.settings.store, context, deadline) {
            Ok(tables) => Ok(Some(Arc::clone(last.insert(Arc::new(tables))))),
            Err(Lack::Stopped) => Ok(None),
            Err(Lack::TooLarge) => Err(too_large(
                puzzle,
                "it finds no 3-cycles, and the group is too large to do without",
            )),
            Err(Lack::Memory) => {
                Err(too_large(puzzle, "its stabilizer chain does not fit the memory cap"))
            }
        }
    }

    /// Returns the colors of the state and of a goal, in each way that has the right colors in each
    /// orbit. Also says whether every solution is for one of those.
    fn problems(
        &self,
        phase: &PhaseSolver,
        state: &State,
        target: &State,
        context: &Context,
    ) -> Result<(Vec<[Coloring; 2]>, bool), Error> {
        const MOST: usize = 240;
        let action = &self.moves(context)?.action;
        let (starts, goals, is_whole) = phase.colorings(state, target);
        let tallies: Vec<_> = starts.iter().map(|start| action.tally(start)).collect();
        let fitting = |goal: Coloring| {
            let (tally, starts) = (action.tally(&goal), starts.iter().zip(&tallies));
            starts
                .filter(move |it| *it.1 == tally)
                .map(move |(start, _)| [start.clone(), goal.clone()])
        };
        let problems: Vec<_> = goals.into_iter().flat_map(fitting).take(MOST).collect();
        let is_whole = is_whole && problems.len() < MOST;
        Ok((problems, is_whole))
    }

    /// Returns the solver for the solved state, if there is one.
    pub fn usual(
        &self,
        phase: &PhaseSolver,
        context: &Context,
    ) -> Result<Option<Arc<Insertions>>, Error> {
        let solved = self.settings.puzzle.solved();
        let goal = phase.colorings(&solved, &solved).1.into_iter().next();
        goal.map(|goal| self.insertions(&goal, context)).transpose()
    }

    /// Returns an upper bound on the binary logarithm of the number of states.
    pub fn most_bits(&self, phase: &PhaseSolver, context: &Context) -> f64 {
        self.usual(phase, context).ok().flatten().map_or(f64::INFINITY, |it| it.most_bits())
    }

    /// Returns whether the state may lie within `reach` moves, or no more can be said.
    pub fn may_be_near(&self, phase: &PhaseSolver, task: Task, reach: usize) -> bool {
        let Ok((problems, _)) = self.problems(phase, task.state, task.target, task.context) else {
            return true;
        };
        let is_near = |[start, goal]: &[Coloring; 2]| {
            task.deadline.is_over()
                || self
                    .insertions(goal, task.context)
                    .map_or(true, |it| it.may_be_near(start, reach))
        };
        // Of many orientations to end in, the likeliest are the present one and that with most right.
        let wrong =
            |[start, goal]: &&[Coloring; 2]| start.iter().zip(goal).filter(|(a, b)| a != b).count();
        let Some(nearest) = problems.iter().min_by_key(wrong) else { return true };
        is_near(nearest) || (*nearest != problems[0] && is_near(&problems[0]))
    }

    pub fn obstacle(
        &self,
        phase: &PhaseSolver,
        state: &State,
        target: &State,
        context: &Context,
    ) -> Option<String> {
        let (problems, _) = self.problems(phase, state, target, context).ok()?;
        let [start, goal] = problems.into_iter().next().or_else(|| {
            let (starts, goals, _) = phase.colorings(state, target);
            let wrong =
                |goal: &Coloring| goal.iter().zip(&starts[0]).filter(|(a, b)| a != b).count();
            Some([starts.first()?.clone(), goals.into_iter().min_by_key(wrong)?])
        })?;
        let obstacle = self.insertions(&goal, context).ok()?.obstacle(&start)?;
        Some(wording::obstacle(
            &obstacle,
            &self.settings.puzzle,
            &self.moves(context).ok()?.action.points,
        ))
    }

    /// Returns `false` if the deadline comes first.
    pub fn preload(
        &self,
        phase: &PhaseSolver,
        context: &Context,
        deadline: Deadline,
    ) -> Result<bool, Error> {
        let Some(solver) = self.usual(phase, context)? else { return Ok(true) };
        Ok(self.tables(&solver, phase, context, deadline)?.is_some())
    }

    /// Searches until a length `is_enough`, or the time or the memory is used up.
    pub fn solve(
        &self,
        phase: &PhaseSolver,
        task: Task,
        is_enough: &dyn Fn(usize) -> bool,
    ) -> Result<Ending, Error> {
        let Task { state, target, context, deadline, .. } = task;
        let (problems, mut is_proved) = self.problems(phase, state, target, context)?;
        for [start, goal] in problems {
            let solver = self.insertions(&goal, context)?;
            if solver.obstacle(&start).is_some() {
                continue;
            }
            let Some(tables) = self.tables(&solver, phase, context, deadline)? else {
                return Ok(Ending::NoTables);
            };
            let (clock, mut nodes) = (Instant::now(), 0);
            let found =
                match solver.solve(&tables, &start, is_enough, (context, deadline), &mut nodes) {
                    insertion::Ending::Searched(found) => found,
                    insertion::Ending::Unreachable => continue,
                    insertion::Ending::Unknown => {
                        is_proved = false;
                        continue;
                    }
                };
            let moves = self.moves(context)?;
            let solution = |Found { word, lengths }| {
                let (turns, length) = moves.spell(&word);
                let solution = Solution::from_turns(turns, length, moves.axial.is_some());
                let names = self.names(&solver, &moves.action.points);
                let steps = names.steps(&tables, &lengths, solution.alg.clone());
                let own = self.settings.names.clone();
                let pipeline = names
                    .pipeline(&tables, &own.unwrap_or_else(|| usual_moves(&self.settings.puzzle)))
                    .filter(|_| phase.has_target() && self.phases.is_empty());
                Box::new(Solution {
                    steps,
                    pipeline,
                    effort: Effort { nodes, reads: 0, time: clock.elapsed() },
                    ..solution
                })
            };
            return Ok(Ending::Searched(found.map(solution)));
        }
        Ok(if is_proved { Ending::Unreachable } else { Ending::Unknown })
    }
}
