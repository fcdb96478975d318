//! Kociemba's two-phase algorithm for the 3x3x3, over three axes and the inverse.
//!
//! Phase 1 reaches `<U, D, R2, L2, F2, B2>`, and phase 2 solves within it. Phase 1 grows longer until
//! the sum is short enough. Once it is as long as the best solution, that one is optimal.

mod classes;
mod endings;
mod large_tables;
mod layer_table;
mod moves;
mod order_table;
mod perimeter;
mod phase1;
mod phase2;
mod premoves;
mod search;
mod small_tables;
mod table_choice;
mod work_units;

use std::sync::Mutex;

use crate::cube3::Cube3;
use crate::notation::Move;
use crate::puzzle::Face;
use crate::runtime::{Context, Deadline, Limits, Stopped, lock};
use crate::search::Task;
use crate::storage::TableStore;
use crate::{Error, Metric};
use large_tables::Form;
use moves::{Moves, View};
pub(super) use phase1::Stack;
use premoves::Premoves;
use search::Search;
pub(super) use search::{Ending, Found};
use table_choice::{NO_MEMORY, TableChoice};

/// No cube needs this many moves in any metric, and it leaves a byte room for sums.
const LONGEST: usize = 100;

/// The lengths that suit a metric and a number of faces.
#[derive(Clone, Copy)]
struct Tuning {
    /// The default for the longest solution.
    bound: u8,
    /// The longest phase 2 worth trying.
    longest_phase2: u8,
    /// A cube this near solved gets an optimal solution. Ruling those out costs next to nothing.
    optimal_within: u8,
    /// The shortest phase 1 that follows premoves. Few cubes have a shorter one.
    shortest_phase1: u8,
}

impl Tuning {
    fn new(metric: Metric, faces: usize) -> Self {
        // Each pair is for six faces and for five.
        let (bounds, longest_phase2s, optimal_within, shortest_phase1) = match metric {
            Metric::Htm | Metric::Stm | Metric::Slash => ([20, 23], [12, 13], 8, 8),
            Metric::Qtm => ([28, 32], [18, 20], 8, 9),
            Metric::Axial => ([17, 20], [9, 11], 6, 6),
            Metric::AxialQtm => ([23, 27], [14, 17], 6, 7),
        };
        Self {
            bound: bounds[6 - faces],
            longest_phase2: longest_phase2s[6 - faces],
            optimal_within,
            shortest_phase1,
        }
    }
}

/// The solutions of one cube whose phase 1 has one length.
pub(super) struct OneDepth<'a> {
    pub cube: Cube3,
    pub depth: usize,
    /// No longer solution is wanted.
    pub longest: usize,
    pub context: &'a Context,
    pub deadline: Deadline<'a>,
}

pub(super) struct TwoPhase {
    tuning: Tuning,
    moves: Moves,
    views: Vec<View>,
    premoves: Premoves,
    tables: TableChoice,
    spare_stacks: Mutex<Vec<Stack>>,
}

impl TwoPhase {
    /// The memory for all tables but the large ones, and for the premoves.
    pub const SMALL_BYTES: u64 = 14 << 20;

    /// Returns the most memory that a solver of the 3x3x3 takes if it may have `bytes`.
    pub fn peak_bytes(bytes: u64) -> u64 {
        if Form::within(bytes) == Some(Form::Full) {
            Form::Full.peak_bytes()
        } else {
            Self::SMALL_BYTES
        }
    }

    pub fn new(metric: Metric, faces: &[Face], bytes: u64, store: TableStore) -> Self {
        let moves = Moves::new(metric);
        Self {
            tuning: Tuning::new(metric, faces.len()),
            views: moves.views(faces),
            moves,
            premoves: Premoves::default(),
            tables: TableChoice::new(metric, Form::within(bytes), store),
            spare_stacks: Mutex::default(),
        }
    }

    /// Returns the length that ends a search within `limits`, unless only the time does.
    pub fn sufficient_length(&self, limits: &Limits) -> Option<u8> {
        let asked = limits.max_length.map(|most| most.min(LONGEST) as u8);
        if limits.time.is_some() { asked } else { asked.or(Some(self.tuning.bound)) }
    }

    /// Searches with a phase 1 of at most `deepest` moves. [`TwoPhase::update_tables`] comes first.
    pub fn search(&self, task: Task, limits: &Limits, deepest: u8) -> Found {
        let enough = self.sufficient_length(limits);
        let mut longest = enough.unwrap_or(self.tuning.bound);
        if limits.time.is_some() {
            // Against the clock, first get some solution to show for it.
            longest = longest.max(self.tuning.bound + 4);
        }
        let cube = Cube3::between(task.state, task.target);
        let mut stack = lock(&self.spare_stacks).pop().unwrap_or_default();
        let search = Search::new(self, task.context, task.deadline, &cube, longest, enough);
        let found = search.barring(limits.barred_axes).run(&mut stack, deepest);
        lock(&self.spare_stacks).push(stack);
        found
    }

    /// Returns the shortest of some solutions, and the nodes that were searched.
    /// [`TwoPhase::update_tables`] comes first.
    pub fn search_depth(&self, job: OneDepth, stack: &mut Stack) -> (Option<Vec<Move>>, u64) {
        let OneDepth { cube, depth, longest, context, deadline } = job;
        Search::new(self, context, deadline, &cube, longest as u8, Some(0))
            .run_depth(stack, depth as u8)
    }

    /// Gets the small tables, and the larger ones that the searches so far have paid for.
    pub fn update_tables(&self, context: &Context, deadline: Deadline) -> Result<(), Stopped> {
        self.tables.update(&self.moves, context, deadline)
    }

    /// Gets the largest tables that fit, now.
    pub fn preload(&self, context: &Context, deadline: Deadline) -> Result<(), Stopped> {
        if !self.tables.preload(&self.moves, context, deadline)? {
            context.warn(format!("{NO_MEMORY}; going on with the small ones"));
        }
        Ok(())
    }

    /// As [`TwoPhase::preload`], with no warning if the large tables do not fit.
    pub fn preload_what_fits(&self, context: &Context, deadline: Deadline) -> Result<(), Stopped> {
        self.tables.preload(&self.moves, context, deadline).map(drop)
    }

    /// Makes sure that the cache has the large tables. Returns `false` if the work is stopped.
    pub fn fill_cache(&self, context: &Context, deadline: Deadline) -> Result<bool, Error> {
        self.tables.fill_cache(&self.moves, context, deadline)
    }
}
