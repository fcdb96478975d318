//! Optimal solutions of the 3x3x3: IDA* (Korf, 1997) over Tronto's H48 coordinate.
//!
//! The pruning table is a Bloom filter, which never rules out a cube wrongly. So the heuristic is
//! admissible, and the first solution is optimal.

mod canonical;
mod dfs;
mod links;
mod ranking;
mod roots;
mod self_symmetries;
mod table;
mod table_choice;

use std::cmp::Reverse;
use std::sync::Mutex;
use std::sync::atomic::AtomicU32;

use web_time::Instant;

use crate::cube3::{self, Cube3, FaceTurn, MODEL};
use crate::notation::Move;
use crate::runtime::{Effort, Stopped, lock};
use crate::search::{Auf, IdaStar, Path, Search, SolutionFilter, Task, Verdict, Wanted, is_target};
use crate::storage::TableStore;
use canonical::Prefix;
pub(super) use canonical::TurnMetric;
use dfs::Stack;
use roots::RootSearch;
use self_symmetries::SelfSymmetries;
use table::Parameters;
use table_choice::TableChoice;

/// For each metric, the tree is split after this many moves: into 43,254 or 105,046 branches.
const ROOT_LENGTHS: [usize; 2] = [4, 5];

pub(super) struct H48 {
    pub tables: TableChoice,
    no_auf: Vec<Auf>,
    /// Making one takes longer than an easy solve.
    spare_stacks: Mutex<Vec<Stack>>,
}

impl H48 {
    /// Its table takes at most `bytes`.
    pub fn new(metric: TurnMetric, bytes: u64, store: TableStore) -> Self {
        let no_auf = Auf::all(&MODEL, false).expect("no turn is needed");
        Self {
            tables: TableChoice::new(metric, bytes, store),
            no_auf,
            spare_stacks: Mutex::default(),
        }
    }

    pub fn solutions<'a>(&'a self, task: Task<'a>) -> IdaStar<'a> {
        let cube = Cube3::between(task.state, task.target);
        let filter = SolutionFilter {
            moves: cube3::face_turns(self.tables.metric.metric()),
            aufs: &self.no_auf,
            is_goal: is_target(task.target),
            wanted: task.wanted,
        };
        IdaStar::new(CubeSearch {
            tables: &self.tables,
            task,
            filter,
            cube: [cube, cube.inverse()],
            symmetries: SelfSymmetries::default(),
            stack: lock(&self.spare_stacks).pop().unwrap_or_default(),
            spare_stacks: &self.spare_stacks,
            roots: vec![Prefix::default()],
            last_length: 0,
            work: 0.0,
            effort: Effort::default(),
        })
    }
}

struct CubeSearch<'a> {
    tables: &'a TableChoice,
    task: Task<'a>,
    /// It also rejects what leaves a picture cube's centers twisted.
    filter: SolutionFilter<'a>,
    /// The cube and its inverse.
    cube: [Cube3; 2],
    /// The symmetries whose images of the roots are left out.
    symmetries: SelfSymmetries,
    stack: Stack,
    spare_stacks: &'a Mutex<Vec<Stack>>,
    /// The branches that the threads share out, the most promising first.
    roots: Vec<Prefix>,
    last_length: usize,
    /// The reads of the last length, over the [`Parameters::search_cost`] of the tables they were in.
    work: f64,
    effort: Effort,
}

impl Drop for CubeSearch<'_> {
    fn drop(&mut self) {
        lock(self.spare_stacks).push(std::mem::take(&mut self.stack));
    }
}

impl Search for CubeSearch<'_> {
    fn try_length(
        &mut self,
        length: usize,
        count: usize,
        found: &mut Vec<Path>,
    ) -> Result<Verdict, Stopped> {
        let metric = self.tables.metric;
        if std::mem::replace(&mut self.last_length, length) < length {
            self.work *= metric.branching();
        }
        // Each quarter turn changes the parity of the corners.
        if metric == TurnMetric::Quarter && self.cube[0].is_odd() != (length % 2 == 1) {
            return Ok(Verdict::Tried);
        }
        let mut paths = Vec::new();
        let ending = self.search_roots(length, count, &mut paths);
        if self.task.wanted == Wanted::All {
            let images: Vec<_> =
                paths.iter().flat_map(|path| self.symmetries.images(path)).collect();
            paths.extend(images);
            paths.sort_unstable();
            paths.dedup();
        }
        // An image may be at the goal early in the order of its canonical form.
        let paths = paths.iter().map(|path| steps(metric, path));
        let paths = paths.filter(|path| self.filter.accepts(self.task.state, path)).take(count);
        found.extend(paths.map(|steps| Path { steps, start: 0 }));
        ending.map(|()| Verdict::Tried)
    }

    fn turns(&self, path: &Path) -> Vec<Vec<Move>> {
        self.filter.turns(0, self.task.state, &path.steps)
    }

    fn effort(&self) -> Effort {
        self.effort
    }
}

fn steps(metric: TurnMetric, path: &[FaceTurn]) -> Vec<u16> {
    path.iter().map(|&turn| metric.position(turn)).collect()
}

impl CubeSearch<'_> {
    /// Searches the roots until `count` solutions are found.
    fn search_roots(
        &mut self,
        length: usize,
        count: usize,
        paths: &mut Vec<Vec<FaceTurn>>,
    ) -> Result<(), Stopped> {
        /// A tree of fewer reads is not worth splitting.
        const SMALL: f64 = 300_000.0;
        let (task, metric, share) = (self.task, self.tables.metric, self.share(length));
        let mut work = std::mem::take(&mut self.work);
        let (mut done, mut root_scores) = (0, Vec::new());
        while done < self.roots.len() && paths.len() < count {
            let rest = 1.0 - done as f64 / self.roots.len() as f64;
            let ahead = |parameters: &Parameters| work * parameters.search_cost() * rest * share;
            let table = self.tables.table(ahead, task.context, task.deadline)?;
            let (cost, start) = (table.table.parameters.search_cost(), Instant::now());
            if self.roots.len() == 1
                && work * cost > SMALL
                && length > ROOT_LENGTHS[metric as usize]
            {
                work *= self.split();
            }
            root_scores.resize_with(self.roots.len(), AtomicU32::default);
            let search = RootSearch {
                table: &table,
                task,
                accepts: &|path| self.filter.accepts(task.state, &steps(metric, path)),
                cube: &self.cube,
                length,
                count: count - paths.len(),
                roots: &self.roots,
                root_scores: &root_scores,
                reads: work * cost,
                share,
            };
            let found = search.run(done, &mut self.stack);
            self.effort += Effort { time: start.elapsed(), ..found.effort };
            self.work += found.effort.reads as f64 / cost;
            if !table.table.words.is_sound() {
                continue;
            }
            paths.extend(found.paths);
            if found.was_stopped {
                return Err(Stopped);
            }
            done = found.done;
        }
        // A list is found in its order, so that one cut short is always the same.
        if task.wanted == Wanted::Shortest && paths.is_empty() {
            self.rank_roots(root_scores);
        }
        Ok(())
    }

    fn is_plain(&self) -> bool {
        *self.task.state.puzzle() == *MODEL
    }

    /// Estimates the part of a length that is searched before a solution turns up. A random cube
    /// has a few of 18 face turns or 20 quarter turns, and dozens of one more.
    fn share(&self, length: usize) -> f64 {
        match (self.tables.metric, length) {
            _ if self.task.wanted != Wanted::Shortest || !self.is_plain() => 1.0,
            (TurnMetric::Half, ..18) | (TurnMetric::Quarter, ..20) => 1.0,
            (TurnMetric::Quarter, 20) => 0.4,
            (TurnMetric::Half, 18) | (TurnMetric::Quarter, 21) => 0.08,
            _ => 0.01,
        }
    }

    /// Splits the tree, and returns the part of it that its symmetries leave to search.
    fn split(&mut self) -> f64 {
        let metric = self.tables.metric;
        if self.is_plain() {
            self.symmetries = SelfSymmetries::of(&self.cube[0]);
        }
        self.roots = metric.prefixes(ROOT_LENGTHS[metric as usize]);
        let all = self.roots.len();
        self.roots.retain(|&root| self.symmetries.is_representative(root));
        self.roots.len() as f64 / all as f64
    }

    fn rank_roots(&mut self, root_scores: Vec<AtomicU32>) {
        let start = Instant::now();
        let scores = root_scores.into_iter().map(AtomicU32::into_inner);
        let mut ranked: Vec<_> = scores.zip(self.roots.drain(..)).collect();
        ranked.sort_by_cached_key(|&(score, _)| Reverse(score));
        self.roots.extend(ranked.into_iter().map(|(_, root)| root));
        self.effort.time += start.elapsed();
    }
}
