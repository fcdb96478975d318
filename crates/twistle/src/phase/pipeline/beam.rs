//! Beam search over phases, with a pool of candidates ranked by total length.
//!
//! A phase is searched from all the candidates by rising total length, until it has a full pool of
//! distinct end states. Each pass doubles the pool, and looks only for solutions shorter than the
//! best. The candidates are taken in a fixed order, so a pass gives the same on any number of
//! threads.

use std::collections::HashSet;
use std::sync::Mutex;

use super::joins::{Joins, Turn};
use crate::State;
use crate::runtime::{Context, Deadline, Effort, Limits, Stopped, lock};
use crate::search::{RootSplit, Task, Wanted};

/// A phase as a pipeline uses it.
pub(crate) trait Stage: Sync {
    /// Adds to `found` up to `count` ways to end the phase from the task's state, as steps of the
    /// pipeline's move set. Returns the next length that may have more, if there is one.
    ///
    /// It is called with rising lengths from 0, and gives the ways of that `length`. A stage with
    /// its own search may give longer ones at once.
    fn search(
        &self,
        task: Task,
        length: usize,
        count: usize,
        found: &mut Vec<Vec<u16>>,
        effort: &mut Effort,
    ) -> Result<Option<usize>, Stopped>;
}

/// The moves of the phases so far, and the state that they leave.
#[derive(Clone)]
pub(crate) struct Candidate {
    pub state: State,
    pub path: Vec<Turn>,
}

/// One solve's passes through some stages.
pub(crate) struct Beam<'a> {
    stages: &'a [&'a dyn Stage],
    joins: &'a Joins,
    target: &'a State,
    context: &'a Context,
    pub effort: Effort,
    /// The last stage that has been reached.
    pub deepest: usize,
}

/// The result of [`Beam::improve`].
pub(crate) struct Improved {
    /// The shortest solution, and which of the start states it is for.
    pub best: Option<(usize, Candidate)>,
    pub was_stopped: bool,
}

/// What a stage found from one candidate.
struct Extension {
    candidate: usize,
    ends: Vec<Candidate>,
    next_length: Option<usize>,
}

impl<'a> Beam<'a> {
    pub fn new(
        stages: &'a [&'a dyn Stage],
        joins: &'a Joins,
        target: &'a State,
        context: &'a Context,
    ) -> Self {
        Self { stages, joins, target, context, effort: Effort::default(), deepest: 0 }
    }

    /// Makes passes from each of `starts` with ever larger pools, for as long as `limits` ask for.
    /// The first has a pool of `width` and ends at `first_deadline`. Only solutions that `is_valid`
    /// count.
    pub fn improve(
        &mut self,
        starts: &[State],
        mut width: usize,
        limits: &Limits,
        [first_deadline, deadline]: [Deadline; 2],
        is_valid: impl Fn(usize, &Candidate) -> bool,
    ) -> Improved {
        /// If a pool of this size leads to no solution at all, the phases do not fit together.
        const MOST_WITHOUT_SOLUTION: usize = 4096;
        /// The memory that a pool may take even if the tables have left none.
        const LEAST_BYTES: u64 = 1 << 20;
        // A pool, the next with its extensions, and the set of their states.
        let bytes_a_candidate = 5 * (size_of_val(starts[0].slots()) as u64 + 400);
        let most_width =
            || (self.context.memory.free().max(LEAST_BYTES) / bytes_a_candidate).max(1) as usize;
        let mut best: Option<(usize, Candidate)> = None;
        width = width.clamp(1, most_width());
        loop {
            let _memory = self.context.memory.reserve(width as u64 * bytes_a_candidate);
            let mut is_exhaustive = true;
            for (side, start) in starts.iter().enumerate() {
                let (bound, deadline) = match &best {
                    Some((_, best)) => (best.path.len(), deadline),
                    None => (usize::MAX, first_deadline),
                };
                let Ok((end, was_full)) = self.pass(start, width, bound, deadline) else {
                    return Improved { best, was_stopped: true };
                };
                is_exhaustive &= !was_full;
                if let Some(end) = end.filter(|end| is_valid(side, end)) {
                    best = Some((side, end));
                }
            }
            drop(_memory);
            let is_done = match (&best, limits.max_length) {
                (None, _) => width >= MOST_WITHOUT_SOLUTION,
                (Some((_, best)), Some(most)) => best.path.len() <= most,
                (Some(_), None) => limits.time.is_none(),
            };
            if is_done || is_exhaustive || 2 * width > most_width() {
                return Improved { best, was_stopped: false };
            }
            width *= 2;
        }
    }

    /// Returns the shortest solution below `bound` that a pool of `width` leads to, and whether a
    /// larger pool would have held more.
    fn pass(
        &mut self,
        start: &State,
        width: usize,
        bound: usize,
        deadline: Deadline,
    ) -> Result<(Option<Candidate>, bool), Stopped> {
        let mut pool = vec![Candidate { state: start.clone(), path: Vec::new() }];
        let mut was_full = false;
        for stage in 0..self.stages.len() {
            if pool.is_empty() {
                break;
            }
            self.deepest = self.deepest.max(stage);
            let is_last = stage + 1 == self.stages.len();
            pool = self.extend(stage, &pool, if is_last { 1 } else { width }, bound, deadline)?;
            was_full |= !is_last && pool.len() == width;
        }
        Ok((pool.pop(), was_full))
    }

    /// Returns the `width` shortest distinct ends of a stage below `bound`, the shortest first.
    fn extend(
        &mut self,
        stage: usize,
        pool: &[Candidate],
        width: usize,
        mut bound: usize,
        deadline: Deadline,
    ) -> Result<Vec<Candidate>, Stopped> {
        // For each candidate that may have more ends, the next total length to try.
        let mut totals: Vec<_> = pool.iter().map(|it| Some(it.path.len())).collect();
        let mut ends = Vec::<Candidate>::new();
        while let Some(total) = totals.iter().flatten().copied().min()
            && total < bound
        {
            let lacking = width - ends.partition_point(|end| end.path.len() <= total);
            if lacking == 0 {
                break;
            }
            // Of one total, the longest candidates need the shortest searches.
            let due: Vec<_> =
                (0..pool.len()).rev().filter(|&at| totals[at] == Some(total)).collect();
            let mut found = 0;
            for extension in self.search(stage, pool, &due, total, lacking, deadline)? {
                let Extension { candidate, ends: more, next_length } = extension;
                totals[candidate] = next_length.map(|length| pool[candidate].path.len() + length);
                found += more.iter().filter(|end| end.path.len() <= total).count();
                ends.extend(more.into_iter().filter(|end| end.path.len() < bound));
                if found >= lacking {
                    break;
                }
            }
            keep_shortest(&mut ends, width);
            if let Some(shortest) = ends.first() {
                // Where the ends do not even double with each move, there are no more to be had.
                bound = bound.min(shortest.path.len() + 3 + width.ilog2() as usize);
            }
        }
        Ok(ends)
    }

    /// Searches from the `due` candidates in order, until `count` ends of `total` moves are found.
    fn search(
        &mut self,
        stage: usize,
        pool: &[Candidate],
        due: &[usize],
        total: usize,
        count: usize,
        deadline: Deadline,
    ) -> Result<Vec<Extension>, Stopped> {
        let Self { stages, joins, target, context, .. } = *self;
        let shared = Mutex::new((Ok(Vec::new()), Effort::default(), 0));
        let search = |&candidate: &usize, (): &mut ()| {
            let Candidate { state, path } = &pool[candidate];
            let task = Task { state, target, context, deadline, wanted: Wanted::Candidates };
            let (mut found, mut effort) = (Vec::new(), Effort::default());
            let next = deadline.check().and_then(|()| {
                stages[stage].search(task, total - path.len(), count, &mut found, &mut effort)
            });
            let end = |steps: &Vec<u16>| {
                let mut end = pool[candidate].clone();
                joins.append(&mut end.path, steps, stage as u16);
                end.state =
                    steps.iter().fold(end.state, |it, &step| it.apply(joins.transform(step)));
                end
            };
            let ends: Vec<_> = found.iter().map(end).collect();
            let (extensions, spent, short) = &mut *lock(&shared);
            *spent += effort;
            *short += ends.iter().filter(|end| end.path.len() <= total).count();
            match (next, &mut *extensions) {
                (Ok(next_length), Ok(all)) => all.push(Extension { candidate, ends, next_length }),
                _ => *extensions = Err(Stopped),
            }
            extensions.is_ok() && *short < count
        };
        // Starting a thread takes as long as a few searches under an exact table.
        let is_parallel = due.len() > 8;
        let split = RootSplit { context, units: due.len() as f64, is_parallel, progress: None };
        split.run(due.iter(), &mut (), search, |_| true);
        let (extensions, effort, _) =
            std::mem::replace(&mut *lock(&shared), (Err(Stopped), Effort::default(), 0));
        self.effort += effort;
        let mut extensions = extensions?;
        extensions.sort_unstable_by_key(|it| std::cmp::Reverse(it.candidate));
        Ok(extensions)
    }
}

/// Keeps the `width` shortest candidates with distinct states, the shortest first.
fn keep_shortest(candidates: &mut Vec<Candidate>, width: usize) {
    candidates.sort_by_cached_key(|candidate| candidate.path.len());
    let mut seen = HashSet::new();
    let is_first: Vec<_> = candidates.iter().map(|it| seen.insert(it.state.slots())).collect();
    let mut is_first = is_first.into_iter();
    candidates.retain(|_| is_first.next() == Some(true));
    candidates.truncate(width);
}
