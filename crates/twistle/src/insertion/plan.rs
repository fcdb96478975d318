//! Chooses the phases: which orbits are small, in which order the others are solved, and by what macros.
//!
//! A phase solves some orbits by macros that leave those before it alone. It can always finish if
//! each of its orbits has a 3-cycle of that kind, and takes moves in proportion to the length of that
//! 3-cycle and to the orbit's entropy. The order is a local minimum of that estimate. An orbit that
//! has no 3-cycle in any position counts as small, and comes first.

use std::collections::HashMap;
use std::sync::Mutex;

use super::Insertions;
use super::invariants::LEAST_PIECES;
use super::macros::Scope;
use super::mining::{Mined, mine};
use super::words::Word;
use crate::runtime::{Job, Stopped, lock, share};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Plan {
    /// The orbits that a stabilizer chain solves.
    pub small: Vec<usize>,
    /// The orbits of each phase. If moves displace a small orbit, the first phase has those with the
    /// orbits of the second, and need not finish.
    pub phases: Vec<Vec<usize>>,
    /// For each phase, the words from which all its macros are made by symmetry and conjugation.
    pub seeds: Vec<Vec<Word>>,
}

/// The orbits that a phase keeps, in rising order, and those that it solves.
type Task = (Vec<usize>, Vec<usize>);

struct Planner<'a> {
    solver: &'a Insertions,
    job: &'a Job<'a>,
    small: Vec<usize>,
    effort: f64,
    mined: HashMap<Task, Mined>,
}

/// The length of the commutator of a move and a conjugate. Hardly any 3-cycle that keeps other
/// orbits is shorter, so no other order is tried for it.
const SHORT: usize = 8;
/// Stands for the length of a 3-cycle that has not been found.
const NONE: usize = 1_000_000;

impl Plan {
    /// `effort` scales the work and the memory.
    pub fn find(solver: &Insertions, effort: f64, job: &Job) -> Result<Self, Stopped> {
        let orbits = &solver.pieces.orbits;
        let (mut order, small): (Vec<_>, _) =
            (0..orbits.len()).partition(|&it| orbits[it].pieces() >= LEAST_PIECES);
        let effort = effort * (3.0 / order.len() as f64).clamp(0.2, 1.0);
        let mut planner = Planner { solver, job, small, effort, mined: HashMap::new() };
        let rank = |orbit: &usize| solver.order.iter().position(|it| it == orbit);
        order.sort_by_cached_key(|orbit| rank(orbit).unwrap_or(usize::MAX));
        let given = order.iter().map_while(rank).count();
        if order.len() > given + 1 {
            planner.sort(&mut order[given..])?;
        }
        loop {
            if given == 0 {
                planner.improve(&mut order)?;
            }
            let Some(at) = planner.lengths(&order)?.iter().position(|&it| it == NONE) else {
                break;
            };
            planner.small.push(order.remove(at));
        }
        let mut tasks = planner.tasks(&order);
        if planner.small.iter().any(|&orbit| solver.families_moving(orbit) > 0) {
            tasks.insert(
                0,
                (Vec::new(), planner.small.iter().chain(order.first()).copied().collect()),
            );
        }
        planner.mine(&tasks)?;
        let seeds = tasks.iter().map(|task| planner.mined[task].seeds.clone()).collect();
        Ok(Self { small: planner.small, phases: tasks.into_iter().map(|it| it.1).collect(), seeds })
    }

    /// Returns whether a phase has the small orbits.
    pub fn is_opening(&self, phase: usize) -> bool {
        self.phases[phase].iter().any(|orbit| self.small.contains(orbit))
    }

    /// Returns the orbits that a phase leaves alone.
    pub fn kept(&self, phase: usize) -> Vec<usize> {
        let before = (0..phase).filter(|&it| !self.is_opening(it)).flat_map(|it| &self.phases[it]);
        let small = self.small.iter().filter(|_| !self.is_opening(phase));
        small.chain(before).copied().collect()
    }
}

impl Planner<'_> {
    /// Puts first the orbits that have the shortest 3-cycles when nothing is kept. Those that few
    /// moves displace leave more moves to the later phases.
    fn sort(&self, order: &mut [usize]) -> Result<(), Stopped> {
        let (Insertions { pieces, steps, .. }, lengths) = (self.solver, Mutex::new(HashMap::new()));
        share(self.job.threads, order.iter(), |&orbit| {
            let scope = Scope::new(pieces, steps, &[], &[orbit]);
            let mined = mine(&scope, Some(orbit), self.effort / 8.0, self.job.deadline)?;
            lock(&lengths).insert(orbit, mined.three_cycle.unwrap_or(NONE));
            Ok(())
        })?;
        let lengths = lock(&lengths);
        order.sort_by_cached_key(|orbit| {
            let families = self.solver.families_moving(*orbit);
            (lengths[orbit].div_ceil(SHORT / 2), families, -self.solver.bits(&[*orbit]) as i64)
        });
        Ok(())
    }

    /// Moves orbits with long 3-cycles forward, where that lowers the estimate.
    fn improve(&mut self, order: &mut Vec<usize>) -> Result<(), Stopped> {
        const MOST_TRIALS: usize = 4;
        let mut tried = Vec::new();
        let mut lengths = self.lengths(order)?;
        while tried.len() < MOST_TRIALS || lengths.contains(&NONE) {
            // The last few pieces of an orbit cost more than their entropy says.
            let cost = |order: &[usize], lengths: &[usize], at: usize| {
                lengths[at] as f64 * (self.solver.bits(&order[at..=at]) + 25.0)
            };
            let is_open =
                |&at: &usize| lengths[at] > SHORT && !tried.contains(&order[..=at].to_vec());
            let dearest = |a: &usize, b: &usize| {
                cost(order, &lengths, *a).total_cmp(&cost(order, &lengths, *b))
            };
            let Some(at) = (1..order.len()).filter(is_open).max_by(dearest) else { break };
            tried.push(order[..=at].to_vec());
            let mut other = order.clone();
            other[if lengths[at] == NONE { 0 } else { at - 1 }..=at].rotate_right(1);
            let theirs = self.lengths(&other)?;
            let total = |order: &[usize], lengths: &[usize]| -> f64 {
                (0..order.len()).map(|at| cost(order, lengths, at)).sum()
            };
            if total(&other, &theirs) < total(order, &lengths) {
                (*order, lengths) = (other, theirs);
            }
        }
        Ok(())
    }

    fn tasks(&self, order: &[usize]) -> Vec<Task> {
        let task = |at: usize| {
            let mut kept = [&self.small[..], &order[..at]].concat();
            kept.sort_unstable();
            (kept, vec![order[at]])
        };
        (0..order.len()).map(task).collect()
    }

    /// Returns the length of the shortest 3-cycle in each phase.
    fn lengths(&mut self, order: &[usize]) -> Result<Vec<usize>, Stopped> {
        let tasks = self.tasks(order);
        self.mine(&tasks)?;
        Ok(tasks.iter().map(|task| self.mined[task].three_cycle.unwrap_or(NONE)).collect())
    }

    fn mine(&mut self, tasks: &[Task]) -> Result<(), Stopped> {
        let Insertions { pieces, steps, .. } = self.solver;
        let missing: Vec<_> = tasks.iter().filter(|task| !self.mined.contains_key(task)).collect();
        let mined = Mutex::new(&mut self.mined);
        // The last phases take longest.
        share(self.job.threads, missing.into_iter().rev(), |task| {
            let needed = Some(task.1[0]).filter(|orbit| !self.small.contains(orbit));
            let found = mine(
                &Scope::new(pieces, steps, &task.0, &task.1),
                needed,
                self.effort,
                self.job.deadline,
            )?;
            let mut mined = lock(&mined);
            mined.insert(task.clone(), found);
            // How many more are needed is not known.
            self.job.report(mined.len() as u64, (mined.len() + tasks.len()) as u64)
        })
    }
}
