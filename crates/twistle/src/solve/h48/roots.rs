//! The search of one length below the roots, for as long as one table is in use.

use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

use super::canonical::Prefix;
use super::dfs::{Dfs, Ending, ROOTS, Stack};
use super::ranking::RootScore;
use super::table_choice::TableInUse;
use crate::cube3::{Cube3, FaceTurn};
use crate::runtime::{Effort, lock};
use crate::search::{RootSplit, Task, Wanted};
use crate::simd::Backend;

pub(super) struct RootSearch<'a> {
    pub table: &'a TableInUse<'a>,
    pub task: Task<'a>,
    pub accepts: &'a (dyn Fn(&[FaceTurn]) -> bool + Sync),
    /// The cube and its inverse.
    pub cube: &'a [Cube3; 2],
    pub length: usize,
    /// How many solutions are wanted.
    pub count: usize,
    pub roots: &'a [Prefix],
    /// Receives how promising each root looked.
    pub root_scores: &'a [AtomicU32],
    /// The reads that all the roots together are expected to take.
    pub reads: f64,
    /// The share of the roots that is expected to be searched before a solution turns up.
    pub share: f64,
}

#[derive(Default)]
pub(super) struct Found {
    /// The first solutions, in order.
    pub paths: Vec<Vec<FaceTurn>>,
    /// The deadline ended the search, with some roots half searched.
    pub was_stopped: bool,
    /// The roots before this one are exhausted.
    pub done: usize,
    pub effort: Effort,
}

impl RootSearch<'_> {
    /// Searches from root `first` on.
    pub fn run(&self, first: usize, stack: &mut Stack) -> Found {
        /// The reads in a work unit: enough to fill the batches below its roots, and few enough
        /// that the threads end together.
        const UNIT_READS: f64 = 100_000.0;
        let roots = self.roots.len();
        let size = ((UNIT_READS * roots as f64 / self.reads) as usize).clamp(1, ROOTS);
        let units = (first..roots).step_by(size).map(|start| start..roots.min(start + size));
        let split = RootSplit {
            context: self.task.context,
            units: units.len() as f64,
            is_parallel: true,
            progress: Some((self.length, first as f64 / roots as f64)),
        };
        let (found, is_over) = (Mutex::default(), AtomicBool::new(false));
        let started = split.run(
            units,
            stack,
            |unit, stack| self.search(unit, stack, &found, &is_over),
            |done| !self.table.should_be_replaced(self.reads * (1.0 - done) * self.share),
        );
        Found { done: first + started * size, ..std::mem::take(&mut *lock(&found)) }
    }

    /// Searches some roots, and returns whether to start more. Setting `is_over` also ends those
    /// that other threads have started.
    fn search(
        &self,
        unit: Range<usize>,
        stack: &mut Stack,
        found: &Mutex<Found>,
        is_over: &AtomicBool,
    ) -> bool {
        let (mut root_scores, mut effort) = ([RootScore::default(); ROOTS], Effort::default());
        let mut paths = Vec::new();
        let mut on_solution = |path: Vec<FaceTurn>| {
            if (self.accepts)(&path) {
                paths.push(path);
            }
            if paths.len() / 2 > self.count {
                self.keep_first(&mut paths);
            }
            self.task.wanted != Wanted::Shortest || paths.is_empty()
        };
        let words = &self.table.table.words;
        let is_stopped =
            || is_over.load(Relaxed) || words.is_damaged() || self.task.deadline.is_over();
        let ending = if is_stopped() {
            Ending::Stopped
        } else {
            Backend::chosen().run(Dfs {
                stack,
                table: &self.table.table,
                cube: self.cube,
                roots: &self.roots[unit.clone()],
                length: self.length,
                root_scores: &mut root_scores,
                effort: &mut effort,
                on_solution: &mut on_solution,
                is_stopped: &is_stopped,
            })
        };
        self.table.count_reads(effort.reads);
        for (shared, score) in self.root_scores[unit].iter().zip(root_scores) {
            shared.store(score.rank(), Relaxed);
        }
        let mut found = lock(found);
        found.effort += effort;
        if !paths.is_empty() {
            found.paths.append(&mut paths);
            self.keep_first(&mut found.paths);
        }
        if ending == Ending::Exhausted {
            return found.paths.len() < self.count;
        }
        found.was_stopped |= ending == Ending::Stopped && !is_over.load(Relaxed);
        is_over.store(true, Relaxed);
        false
    }

    fn keep_first(&self, paths: &mut Vec<Vec<FaceTurn>>) {
        paths.sort_unstable();
        paths.truncate(self.count);
    }
}
