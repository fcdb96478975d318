//! The search of one length, pruned by the perimeter's filters.

use std::sync::{Arc, Mutex};

use super::bloom::Bloom;
use super::{Filters, Perimeter};
use crate::pruning::{Cell, ExactTable, PartTable};
use crate::runtime::{Effort, Stopped, lock};
use crate::search::dfs::{Addresses, Dfs, Link, Stack, Visitor};
use crate::search::{Automaton, Edge, RootSplit, Task};
use crate::simd::{Backend, Block, Portable};

/// The search for the first `count` paths of `length` steps that `accepts` lets through.
pub(crate) struct PerimeterSearch<'a> {
    pub perimeter: &'a Perimeter,
    pub task: Task<'a>,
    pub automaton: &'a Automaton,
    pub start: &'a [Block],
    /// Tables of parts, each with the start's cell in it.
    pub parts: &'a [(Arc<PartTable>, Cell)],
    pub length: usize,
    pub count: usize,
    pub accepts: &'a (dyn Fn(&[u16]) -> bool + Sync),
}

#[derive(Default)]
struct Found {
    paths: Vec<Vec<u16>>,
    effort: Effort,
    was_stopped: bool,
}

impl PerimeterSearch<'_> {
    /// Adds the paths to `paths`, those from before a stop too.
    pub fn run(
        &self,
        stack: &mut Stack,
        paths: &mut Vec<Vec<u16>>,
        effort: &mut Effort,
    ) -> Result<(), Stopped> {
        /// The nodes under one root: about a millisecond of work.
        const UNIT_NODES: f64 = 60_000.0;
        let Self { automaton, length, .. } = *self;
        let filters = lock(&self.perimeter.filters).clone();
        let unpruned = (length + 1).saturating_sub(filters.by_depth.len()).min(length);
        // Where tables of parts leave few nodes, a root takes more steps.
        let passing: f64 =
            self.parts.iter().map(|(part, _)| part.passing(filters.by_depth.len())).product();
        let unit = UNIT_NODES / passing.max(1.0 / 256.0);
        let below = (2..=unpruned).take_while(|&steps| automaton.count(steps) <= unit).count();
        let root_length = unpruned.saturating_sub(below + 1);
        let split = RootSplit {
            context: self.task.context,
            units: automaton.count(root_length),
            is_parallel: true,
            progress: self.task.progress(length),
        };
        let found = Mutex::default();
        let search =
            |root: Vec<Edge>, stack: &mut Stack| self.search(&root, &filters, stack, &found);
        split.run(automaton.sequences(root_length), stack, search, |_| true);
        let mut found = lock(&found);
        *effort += found.effort;
        found.paths.sort_unstable();
        paths.extend(found.paths.drain(..).take(self.count));
        if found.was_stopped { Err(Stopped) } else { Ok(()) }
    }

    /// Searches below one root, and returns whether to start more.
    fn search(
        &self,
        root: &[Edge],
        filters: &Filters,
        stack: &mut Stack,
        found: &Mutex<Found>,
    ) -> bool {
        let (shuffles, depth) = (&self.perimeter.forward, self.length - root.len());
        let mut cells = Vec::new();
        for (part, start) in self.parts {
            let cell =
                root.iter().fold(*start, |cell, edge| part.table.after(cell, edge.step.into()));
            if part.table.distance(cell).is_none_or(|distance| distance > depth) {
                let is_stopped = self.task.deadline.is_over();
                lock(found).was_stopped |= is_stopped;
                return !is_stopped;
            }
            cells.push([vec![Vec::new(); depth], vec![vec![cell]]].concat());
        }
        let mut seed = self.start.to_vec();
        for edge in root {
            shuffles.push(Portable, &std::mem::take(&mut seed), edge.step, &mut seed);
        }
        let visitor = &mut Pruner {
            search: self,
            filters: &filters.by_depth,
            root,
            cells,
            reached: Vec::new(),
            paths: Vec::new(),
        };
        let dfs = Dfs {
            stack,
            shuffles,
            classes: self.perimeter.reduction().map(|it| (&it.forward, filters.unreduced)),
            automaton: self.automaton,
            seeds: &seed,
            automaton_states: &[root.last().map_or(0, |edge| edge.state)],
            depth,
            visitor,
        };
        let ending = self.task.deadline.check().and_then(|()| Backend::chosen().run(dfs));
        let mut found = lock(found);
        found.effort += std::mem::take(&mut stack.effort);
        found.paths.append(&mut visitor.paths);
        found.was_stopped |= ending.is_err();
        ending.is_ok() && found.paths.len() < self.count
    }
}

struct Pruner<'a> {
    search: &'a PerimeterSearch<'a>,
    filters: &'a [Arc<Bloom>],
    root: &'a [Edge],
    /// For each part and each number of steps left, the cells of the nodes.
    cells: Vec<Vec<Vec<Cell>>>,
    /// Room for the cells of some children.
    reached: Vec<Cell>,
    paths: Vec<Vec<u16>>,
}

#[inline(always)]
fn after(part: &PartTable, parents: &[Cell], link: Link) -> Cell {
    part.table.after(parents[link.parent as usize], link.edge.step.into())
}

impl Visitor for Pruner<'_> {
    #[inline(always)]
    fn prunes(&self, left: usize) -> bool {
        left < self.filters.len()
    }

    #[inline(always)]
    fn words(&self, left: usize) -> Addresses<'_> {
        self.filters[left].addresses()
    }

    #[inline(always)]
    fn prune(&mut self, left: usize, hashes: &[u64], children: &mut [Link]) -> usize {
        self.filters[left].prune(hashes, children)
    }

    #[inline(always)]
    fn thin(&mut self, left: usize, children: &mut Vec<Link>) {
        let parts = self.search.parts.iter().zip(&self.cells);
        for ((part, _), cells) in parts.filter(|((part, _), _)| part.prunes(left)) {
            // In two short loops with no branch on the outcome, the reads overlap.
            self.reached.clear();
            self.reached.extend(children.iter().map(|&link| after(part, &cells[left + 1], link)));
            let mut kept = 0;
            for (at, &cell) in self.reached.iter().enumerate() {
                children[kept] = children[at];
                kept += usize::from(part.table.distance(cell).unwrap_or(usize::MAX) <= left);
            }
            children.truncate(kept);
        }
    }

    #[inline(always)]
    fn on_nodes(&mut self, left: usize, origins: &[Link]) {
        if left > self.filters.len() {
            for ((part, _), cells) in self.search.parts.iter().zip(&mut self.cells) {
                let (below, above) = cells.split_at_mut(left + 1);
                below[left].clear();
                below[left].extend(origins.iter().map(|&link| after(part, &above[0], link)));
            }
        }
    }

    #[inline(always)]
    fn on_leaf(&mut self, rest: Vec<u16>) -> bool {
        let path: Vec<_> = self.root.iter().map(|edge| edge.step).chain(rest).collect();
        if (self.search.accepts)(&path) {
            self.paths.push(path);
        }
        self.paths.len() < self.search.count
    }

    #[inline(always)]
    fn is_stopped(&self) -> bool {
        self.search.task.deadline.is_over()
    }
}
