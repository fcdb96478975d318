//! One cube's search: ever longer phase 1 solutions, each followed by a phase 2 that beats the best.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use web_time::Instant;

use super::TwoPhase;
use super::phase1::{Phase1, Stack};
use super::work_units::{WorkUnit, work_units};
use crate::cube3::Cube3;
use crate::notation::Move;
use crate::runtime::{Context, Deadline, Effort, lock};
use crate::search::RootSplit;
use crate::simd::Backend;
use crate::solve::Solution;

pub(super) struct Search<'a> {
    pub solver: &'a TwoPhase,
    context: &'a Context,
    deadline: Deadline<'a>,
    /// The views that differ, each with the cube as it sees it.
    pub views: Vec<(u8, Cube3)>,
    /// A solution this short ends the search, once nothing very short can be left.
    enough: Option<u8>,
    /// For each view, the steps that may not come first, and those that may not come last.
    pub barred: [[u64; 2]; 6],
    /// Only solutions shorter than this are wanted.
    too_long: AtomicU8,
    /// The longest phase 2 that is tried. Long ones cost far more than they find.
    longest_phase2: u8,
    /// The least length of which some solutions may have been skipped for their long phase 2.
    unproved: AtomicU8,
    is_satisfied: AtomicBool,
    best: Mutex<Option<(u8, Vec<u8>)>>,
    nodes: AtomicU64,
}

/// What a search found.
pub(in crate::solve) struct Found {
    pub best: Option<Solution>,
    pub lower_bound: usize,
    pub ending: Ending,
}

#[derive(PartialEq, Eq)]
pub(in crate::solve) enum Ending {
    /// The best solution is short enough, or nothing shorter is left.
    Settled,
    Stopped,
    /// Phase 1 has reached the length at which the caller has a better way.
    TooDeep,
}

impl<'a> Search<'a> {
    /// Looks for solutions of at most `longest` moves.
    pub fn new(
        solver: &'a TwoPhase,
        context: &'a Context,
        deadline: Deadline<'a>,
        cube: &Cube3,
        longest: u8,
        enough: Option<u8>,
    ) -> Self {
        let mut views = Vec::<(u8, Cube3)>::new();
        for (view, number) in solver.views.iter().zip(0..) {
            let seen = view.see(cube);
            let is_same = |&(other, cube): &(u8, Cube3)| {
                cube == seen && solver.views[usize::from(other)].allowed == view.allowed
            };
            if !views.iter().any(is_same) {
                views.push((number, seen));
            }
        }
        Self {
            solver,
            context,
            deadline,
            views,
            enough,
            barred: Default::default(),
            too_long: AtomicU8::new(longest + 1),
            longest_phase2: solver.tuning.longest_phase2,
            unproved: AtomicU8::new(u8::MAX),
            is_satisfied: AtomicBool::new(false),
            best: Mutex::new(None),
            nodes: AtomicU64::new(0),
        }
    }

    /// Takes no solution whose first or last move turns about its entry of `axes`.
    pub fn barring(mut self, axes: [Option<usize>; 2]) -> Self {
        for (barred, view) in self.barred.iter_mut().zip(&self.solver.views) {
            *barred =
                axes.map(|it| it.map_or(0, |axis| view.steps_about(&self.solver.moves, axis)));
            barred.rotate_left(view.is_inverse.into());
        }
        self
    }

    /// Deepens phase 1, up to `deepest`.
    pub fn run(mut self, stack: &mut Stack, deepest: u8) -> Found {
        let (start, mut stalled) = (Instant::now(), Duration::ZERO);
        let (mut depth, mut lower_bound) = (0, 0);
        let ending = loop {
            let too_long = self.too_long.load(Relaxed);
            let is_proved =
                lower_bound >= too_long || self.enough.is_some_and(|enough| lower_bound > enough);
            if is_proved || (depth > self.solver.tuning.optimal_within && self.has_enough()) {
                break Ending::Settled;
            }
            if depth > deepest {
                break Ending::TooDeep;
            }
            if depth >= too_long {
                (depth, self.longest_phase2, self.unproved) =
                    (0, self.longest_phase2 + 2, u8::MAX.into());
            }
            if self.search(depth, Some(lower_bound), stack, &mut stalled) {
                depth += 1;
                lower_bound = lower_bound.max(depth.min(self.unproved.load(Relaxed)));
            } else if depth < self.too_long.load(Relaxed) {
                break if self.is_satisfied.load(Relaxed) {
                    Ending::Settled
                } else {
                    Ending::Stopped
                };
            }
        };
        let (nodes, time) = (self.nodes.load(Relaxed), start.elapsed() - stalled);
        let length = self.too_long.load(Relaxed);
        let best = lock(&self.best).take().map(|(view, steps)| {
            let groups = self.solver.views[usize::from(view)].translate(&self.solver.moves, &steps);
            Solution {
                is_optimal: lower_bound >= length,
                effort: Effort { nodes, reads: nodes, time },
                ..Solution::from_turns(groups, length.into(), self.solver.moves.is_axial)
            }
        });
        Found { best, lower_bound: lower_bound.min(length).into(), ending }
    }

    /// Searches one depth alone. Returns the best solution, and the number of nodes.
    pub fn run_depth(mut self, stack: &mut Stack, depth: u8) -> (Option<Vec<Move>>, u64) {
        // With a large table, many more solutions of phase 1 cost less than one long phase 2.
        if self.solver.tables.current().large.is_some() {
            self.longest_phase2 = 8;
        }
        self.search(depth, None, stack, &mut Duration::default());
        let best = lock(&self.best).take().map(|(view, steps)| {
            self.solver.views[usize::from(view)].translate(&self.solver.moves, &steps).concat()
        });
        (best, self.nodes.load(Relaxed))
    }

    /// Searches the phase 1 solutions of one length, and returns whether all were seen.
    fn search(
        &self,
        depth: u8,
        lower_bound: Option<u8>,
        stack: &mut Stack,
        stalled: &mut Duration,
    ) -> bool {
        let units = work_units(self.solver, depth);
        let is_whole = AtomicBool::new(true);
        let search = |unit: WorkUnit, stack: &mut Stack| {
            let (tables, mut nodes) = (self.solver.tables.current(), 0);
            let whole = unit.extensions.iter().all(|extension| {
                Backend::chosen().run(Phase1 {
                    search: self,
                    tables,
                    stack,
                    depth,
                    unit,
                    extension,
                    nodes: &mut nodes,
                })
            });
            self.nodes.fetch_add(nodes, Relaxed);
            self.solver.tables.count_nodes(nodes);
            is_whole.fetch_and(whole, Relaxed) && whole
        };
        let between = |_| {
            let start = Instant::now();
            // If this is stopped, the next unit notices.
            _ = self.solver.update_tables(self.context, self.deadline);
            *stalled += start.elapsed();
            true
        };
        let split = RootSplit {
            context: self.context,
            units: units.len() as f64,
            // Starting a thread takes as long as a shallow depth does.
            is_parallel: depth > self.solver.tuning.shortest_phase1 + 1,
            progress: lower_bound.map(|bound| (bound.into(), 0.0)),
        };
        split.run(units.into_iter(), stack, search, between);
        is_whole.into_inner()
    }

    fn has_enough(&self) -> bool {
        let best = lock(&self.best);
        best.is_some() && self.enough.is_some_and(|enough| self.too_long.load(Relaxed) <= enough)
    }

    pub fn is_over(&self) -> bool {
        // Whoever asks for the best in some time would rather wait a moment than get nothing.
        let may_end = || {
            self.enough.is_some() || self.deadline.is_interrupted() || lock(&self.best).is_some()
        };
        self.is_satisfied.load(Relaxed) || (self.deadline.is_over() && may_end())
    }

    /// Returns the most moves that may follow a phase 1, or `None` if it is too long itself.
    #[inline(always)]
    pub fn phase2_limit(&self, depth: u8) -> Option<u8> {
        let most = self.too_long.load(Relaxed).checked_sub(depth + 1)?;
        if most > self.longest_phase2 {
            self.unproved.fetch_min(depth + self.longest_phase2 + 1, Relaxed);
        }
        Some(most.min(self.longest_phase2))
    }

    /// Takes a solution, and returns whether to go on.
    pub fn record(&self, view: u8, steps: Vec<u8>, depth: u8, phase2_length: u8) -> bool {
        let barred = self.barred[usize::from(view)];
        let ends = [steps.first(), steps.last()].map(|end| end.map_or(0, |step| 1 << step));
        if ends[0] & barred[0] != 0 || ends[1] & barred[1] != 0 {
            return true;
        }
        let (mut best, length) = (lock(&self.best), depth + phase2_length);
        if self.too_long.fetch_min(length, Relaxed) > length {
            *best = Some((view, steps));
        }
        drop(best);
        let is_satisfied = depth > self.solver.tuning.optimal_within && self.has_enough();
        !self.is_satisfied.fetch_or(is_satisfied, Relaxed) && !is_satisfied
    }
}
