//! One step from a pool of candidates: IDA* from all of them at once, by rising total length.
//!
//! A solution is a canonical sequence that reaches the goal with its last turn and no sooner. With a
//! switch it has normal moves and then moves on the inverse, and its last normal turn must be one
//! that could lead into the goal. Work units count in order, so any number of threads give the same.

mod dfs;

use std::ops::Range;
use std::sync::{Arc, Mutex};

use super::candidate::Candidate;
use super::heuristic::{Heuristic, Node, Tables, WIDTH};
use super::stage::{Kind, MOST_MOVES, Stage, Switch, Way};
use super::turn::TURNS;
use crate::Error;
use crate::runtime::{Context, Deadline, lock};
use crate::search::RootSplit;

/// Which solutions of a step are wanted.
#[derive(Clone, Copy)]
pub(super) struct Wanted {
    pub count: usize,
    /// The greatest total length.
    pub last: usize,
    /// How much longer than the shortest they may be.
    pub slack: usize,
    /// They are shown, so of those that differ only in the direction of a last turn one is enough.
    pub are_final: bool,
    pub are_listed: bool,
}

pub(super) struct StepSearch<'a> {
    pub stage: &'a Stage,
    pub switch: Switch,
    /// By rising total.
    pub pool: &'a [Candidate],
    pub wanted: Wanted,
    pub tables: &'a Tables,
    pub context: &'a Context,
    pub deadline: Deadline<'a>,
}

#[derive(Default)]
pub(super) struct Extended {
    /// By rising total.
    pub candidates: Vec<Candidate>,
    /// There may be more within the lengths that are wanted.
    pub is_cut: bool,
    /// Some candidate was ready for the step.
    pub was_ready: bool,
    /// Every total below this was searched to its end.
    pub searched: usize,
    pub nodes: u64,
}

/// A candidate on one side, in the frame of one variant.
struct Start {
    node: Node,
    candidate: u32,
    variant: u8,
    is_inverse: bool,
    /// A lower bound on the step's moves, which is 0 only at the goal.
    bound: u8,
}

/// Some starts, and the first turns that are tried from them.
struct WorkUnit {
    starts: Range<usize>,
    first_turns: u32,
}

/// The heuristic of each variant that is in use.
type Heuristics = Vec<Option<Arc<Heuristic>>>;

impl StepSearch<'_> {
    pub fn run(&self) -> Result<Extended, Error> {
        let (mut found, mut starts, mut opened) = (Extended::default(), Vec::new(), 0);
        let mut heuristics = vec![None; self.stage.variants.len()];
        let (Some(first), Some(longest)) = (self.pool.first(), self.pool.last()) else {
            return Ok(found);
        };
        let mut last = self.wanted.last.min(usize::from(longest.total) + self.most_moves());
        let (mut total, mut last_nodes) = (usize::from(first.total), 0);
        while total <= last && !found.is_cut {
            found.searched = total;
            while self.pool.get(opened).is_some_and(|it| usize::from(it.total) <= total) {
                self.open(opened, &mut heuristics, &mut starts, &mut found)?;
                opened += 1;
                if opened % 1024 == 0 && self.deadline.is_over() {
                    return Ok(Extended { is_cut: true, ..found });
                }
            }
            let before = found.nodes;
            self.search_total(total, (&starts, &heuristics), last_nodes, &mut found);
            last_nodes = found.nodes - before;
            if let Some(shortest) = found.candidates.first() {
                last = last.min(usize::from(shortest.total).saturating_add(self.wanted.slack));
            }
            total += 1;
        }
        if !found.is_cut {
            found.searched = total;
        }
        Ok(found)
    }

    fn most_moves(&self) -> usize {
        self.stage.most.unwrap_or(MOST_MOVES).min(MOST_MOVES)
    }

    /// Adds the starts of one candidate.
    fn open(
        &self,
        index: usize,
        heuristics: &mut Heuristics,
        starts: &mut Vec<Start>,
        found: &mut Extended,
    ) -> Result<(), Error> {
        let (candidate, mut is_ready) = (&self.pool[index], false);
        for is_fallback in [false, true] {
            if is_ready {
                break;
            }
            for (number, variant) in self.stage.variants.iter().enumerate() {
                let Way::Search(subgoal) = &variant.way else { continue };
                if variant.is_fallback != is_fallback || !variant.follows(candidate.tag) {
                    continue;
                }
                let heuristic = match &mut heuristics[number] {
                    Some(heuristic) => heuristic,
                    unset => unset.insert(self.tables.get(subgoal, self.context)?),
                };
                let cube = variant.frame.view(&candidate.cube);
                let Some(normal) = heuristic.locate(&cube) else { continue };
                is_ready = true;
                let subsets = self.stage.subsets.as_ref().filter(|_| self.stage.kind == Kind::Htr);
                if subsets.is_some_and(|subsets| !subsets.contains(&cube)) {
                    continue;
                }
                let mut add = |(node, bound), is_inverse| {
                    let (candidate, variant) = (index as u32, number as u8);
                    starts.push(Start { node, candidate, variant, is_inverse, bound });
                };
                add(normal, false);
                if self.switch != Switch::None && normal.1 > 0 {
                    add(heuristic.locate(&cube.inverse()).expect("a group has its inverses"), true);
                }
            }
        }
        found.was_ready |= is_ready;
        Ok(())
    }

    fn search_total(
        &self,
        total: usize,
        (starts, heuristics): (&[Start], &Heuristics),
        last_nodes: u64,
        found: &mut Extended,
    ) {
        /// Starting a thread takes as long as so many nodes of the total before.
        const LEAST_SHARED: u64 = 20_000;
        /// Fewer starts are split by their first turn.
        const FEW: usize = 16;
        let is_parallel = last_nodes >= LEAST_SHARED;
        let units: Vec<_> = if starts.len() < FEW {
            let split = |at| {
                (0..TURNS).map(move |turn| WorkUnit { starts: at..at + 1, first_turns: 1 << turn })
            };
            (0..starts.len()).flat_map(split).collect()
        } else {
            let each = (starts.len() / 64).clamp(1, 256);
            let unit = |at| WorkUnit { starts: at..starts.len().min(at + each), first_turns: !0 };
            (0..starts.len()).step_by(each).map(unit).collect()
        };
        // One more than is wanted shows that there are more.
        let room = (self.wanted.count - found.candidates.len()).saturating_add(1);
        let shared = Mutex::new((Vec::new(), 0));
        let search = |(number, unit): (usize, &WorkUnit), _: &mut ()| {
            let mut more = Extended::default();
            for start in &starts[unit.starts.clone()] {
                let heuristic = heuristics[usize::from(start.variant)].as_deref();
                let job = (start, heuristic.expect("it was opened"), total, unit.first_turns);
                match job.1.coordinates.len() {
                    ..=2 => self.search_start::<2>(job, room, &mut more),
                    3..=6 => self.search_start::<6>(job, room, &mut more),
                    _ => self.search_start::<WIDTH>(job, room, &mut more),
                }
                if more.is_cut {
                    break;
                }
            }
            let (all, count) = &mut *lock(&shared);
            *count += more.candidates.len();
            all.push((number, more));
            *count < room && !self.deadline.is_over()
        };
        let split = RootSplit {
            context: self.context,
            units: units.len() as f64,
            is_parallel,
            progress: None,
        };
        let started = split.run(units.iter().enumerate(), &mut (), search, |_| true);
        let mut all = std::mem::take(&mut lock(&shared).0);
        all.sort_unstable_by_key(|(number, _)| *number);
        found.is_cut = started < units.len();
        for (_, more) in all {
            found.nodes += more.nodes;
            found.is_cut |= more.is_cut;
            found.candidates.extend(more.candidates);
            if found.candidates.len() > self.wanted.count {
                found.candidates.truncate(self.wanted.count);
                found.is_cut = true;
                break;
            }
        }
    }
}
