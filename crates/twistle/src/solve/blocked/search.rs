//! Perimeter search (Dillenburg and Nelson, 1994) over legal moves.
//!
//! The perimeter holds the exact distances near the target. It gains a level once the depth-first
//! search has made as many moves as that would, so the two meet near the middle.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, RwLock};

use web_time::Instant;

use super::levels::Levels;
use crate::notation::Move;
use crate::puzzle::{Cell, LegalMoves};
use crate::runtime::{Context, Effort, Stopped};
use crate::search::{Path, Search, Task, Verdict};

pub(super) struct Perimeter {
    levels: RwLock<Levels>,
    /// The nodes of all the searches that have used it.
    searched: AtomicU64,
}

impl Perimeter {
    pub fn new(target: Vec<Cell>, context: &Context) -> Self {
        Self { levels: Levels::new(target, true, context).into(), searched: 0.into() }
    }
}

pub(super) struct PerimeterSearch<'a> {
    pub moves: &'a LegalMoves,
    pub perimeter: Arc<Perimeter>,
    pub task: Task<'a>,
    pub effort: Effort,
}

impl PerimeterSearch<'_> {
    fn grow(&self, length: usize) -> Result<(), Stopped> {
        const FREE_NODES: u64 = 10_000;
        let Task { context, deadline, .. } = self.task;
        let pays = |levels: &Levels| {
            let cost = (levels.frontier().len() * self.moves.len()) as u64;
            !(levels.is_complete || levels.is_full)
                && levels.radius() < length
                && cost <= FREE_NODES + 2 * self.perimeter.searched.load(Relaxed)
        };
        while pays(&*deadline.wait_for(|| self.perimeter.levels.try_read().ok())?) {
            let mut levels = deadline.wait_for(|| self.perimeter.levels.try_write().ok())?;
            if pays(&levels) {
                levels.grow(self.moves, context, deadline)?;
            }
        }
        Ok(())
    }

    /// Returns the nodes that it made, too.
    fn descend(
        &self,
        levels: &Levels,
        length: usize,
        count: usize,
        found: &mut Vec<Path>,
    ) -> (Result<(), Stopped>, u64) {
        let (start, target) = (self.moves.cells(self.task.state), levels.state(0));
        let is_hopeful = |cells: &[Cell], left: usize| match left {
            0 => cells == target,
            _ if cells == target => false,
            _ if left > levels.radius() && !levels.is_complete => true,
            _ => levels.distance(cells).is_some_and(|distance| distance <= left),
        };
        if !is_hopeful(&start, length) {
            return (Ok(()), 1);
        } else if length == 0 {
            found.push(Path { steps: Vec::new(), start: 0 });
            return (Ok(()), 1);
        }
        let (width, mut states) = (start.len(), start.repeat(length + 1));
        let (mut counters, mut nodes) = (self.moves.counters(), 0_u64);
        let (mut path, mut untried) = (Vec::new(), vec![self.moves.follows(None).iter()]);
        while let Some(steps) = untried.last_mut().filter(|_| found.len() < count) {
            let Some(&step) = steps.next() else {
                untried.pop();
                path.pop();
                continue;
            };
            nodes += 1;
            if nodes % 4096 == 0 && self.task.deadline.is_over() {
                return (Err(Stopped), nodes);
            }
            let (from, to) = states[path.len() * width..][..2 * width].split_at_mut(width);
            let left = length - path.len() - 1;
            if !self.moves.make(step, from, to, &mut counters) || !is_hopeful(to, left) {
                continue;
            }
            if left == 0 {
                found.push(Path { steps: [&path[..], &[step]].concat(), start: 0 });
            } else {
                path.push(step);
                untried.push(self.moves.follows(Some(step)).iter());
            }
        }
        (Ok(()), nodes)
    }
}

impl Search for PerimeterSearch<'_> {
    fn try_length(
        &mut self,
        length: usize,
        count: usize,
        found: &mut Vec<Path>,
    ) -> Result<Verdict, Stopped> {
        if length > 0 {
            self.task.deadline.check()?;
        }
        self.grow(length)?;
        let levels = self.task.deadline.wait_for(|| self.perimeter.levels.try_read().ok())?;
        if levels.is_complete && levels.distance(&self.moves.cells(self.task.state)).is_none() {
            return Ok(Verdict::Exhausted);
        }
        let clock = Instant::now();
        let (ending, nodes) = self.descend(&levels, length, count, found);
        self.perimeter.searched.fetch_add(nodes, Relaxed);
        self.effort += Effort { nodes, reads: nodes, time: clock.elapsed() };
        ending.map(|()| Verdict::Tried)
    }

    fn turns(&self, path: &Path) -> Vec<Vec<Move>> {
        vec![self.moves.spell(&path.steps)]
    }

    fn effort(&self) -> Effort {
        self.effort
    }
}
