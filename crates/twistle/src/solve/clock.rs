//! Shortest solutions of the Clock, by linear algebra modulo 12.
//!
//! The eighteen moves commute, and fourteen of them make every state in just one way. So a state has
//! one solution for each setting of the other four: 20,736 in all, which are simply compared.

use web_time::Instant;

use super::dedicated::Dedicated;
use super::{Method, Outcome, optimal};
use crate::notation::{Move, PINS, dial_name, twelfths};
use crate::puzzle::Mechanism;
use crate::runtime::{Context, Deadline, Effort, Limits, Stopped};
use crate::search::{IdaStar, Path, Search, Task, Verdict};
use crate::{Distances, Error, Puzzle, State};

/// There are as many moves as dials.
const MOVES: usize = 18;
/// The corner moves of the far side, which a scramble does without.
const FREE: std::ops::Range<usize> = 9..13;

/// An amount for each move, or an hour for each dial.
type Hours = [u8; MOVES];

pub(super) struct Clock {
    method: Method,
    /// Takes the dials' hours to the amounts that make them. Those of [`FREE`] moves must be zero.
    inverse: [Hours; MOVES],
    /// For each free move, amounts that include it once and change nothing.
    kernel: [Hours; 4],
}

fn add(a: Hours, b: Hours) -> Hours {
    std::array::from_fn(|at| (a[at] + b[at]).min((a[at] + b[at]).wrapping_sub(12)))
}

fn times(hours: Hours, factor: u8) -> Hours {
    hours.map(|hour| hour * factor % 12)
}

impl Clock {
    pub fn new(puzzle: &Puzzle, method: Method) -> Self {
        let Mechanism::Listed { generators, .. } = puzzle.mechanism() else {
            unreachable!("the Clock lists its moves")
        };
        // Gauss-Jordan elimination. Each row is a dial's equation, and how it was combined.
        let mut rows: [[Hours; 2]; MOVES] = std::array::from_fn(|dial| {
            let equation = std::array::from_fn(|at| generators[at].transform.slots[dial].twist);
            [equation, std::array::from_fn(|at| u8::from(at == dial))]
        });
        for column in (0..MOVES).filter(|at| !FREE.contains(at)) {
            let mut unused = (0..MOVES).filter(|row| *row >= column || FREE.contains(row));
            let pivot = unused.find(|&row| matches!(rows[row][0][column], 1 | 5 | 7 | 11));
            rows.swap(column, pivot.expect("the fourteen moves are a basis"));
            // Each unit modulo 12 is its own inverse.
            let pivot = rows[column].map(|half| times(half, rows[column][0][column]));
            for row in &mut rows {
                let factor = (12 - row[0][column]) % 12;
                *row = [0, 1].map(|half| add(row[half], times(pivot[half], factor)));
            }
            rows[column] = pivot;
        }
        let kernel = std::array::from_fn(|at| {
            let mut amounts = rows.map(|[equation, _]| (12 - equation[FREE.start + at]) % 12);
            amounts[FREE.start + at] = 1;
            amounts
        });
        Self { method, inverse: rows.map(|[_, combination]| combination), kernel }
    }

    /// Returns the amounts of the basis that lead from `state` to `target`, with either side up.
    fn amounts(&self, state: &State, target: &State) -> Option<Hours> {
        let (state, target) = (state.slots(), target.slots());
        let shift = if state[0].piece == target[0].piece { 0 } else { 9 };
        let hours: Hours = std::array::from_fn(|at| {
            (12 + target[(at + shift) % MOVES].twist - state[at].twist) % 12
        });
        let amounts = self.inverse.map(|row| {
            let terms = std::iter::zip(row, hours).map(|(a, b)| u16::from(a) * u16::from(b));
            (terms.sum::<u16>() % 12) as u8
        });
        amounts[FREE].iter().all(|&it| it == 0).then_some(amounts)
    }
}

impl Dedicated for Clock {
    fn method(&self) -> Method {
        self.method
    }

    fn solve(&self, task: Task, limits: &Limits) -> Result<Outcome, Error> {
        Ok(optimal::solve(self.solutions(task), task, limits, false))
    }

    fn solutions<'a>(&'a self, task: Task<'a>) -> IdaStar<'a> {
        let clock = Instant::now();
        let mut all = Vec::from_iter(self.amounts(task.state, task.target));
        for kernel in self.kernel {
            for at in 0..11 * all.len() {
                all.push(add(all[at], kernel));
            }
        }
        let length = |amounts: &Hours| amounts.iter().map(|&it| u8::from(it != 0)).sum();
        let lengths = all.iter().map(length).collect();
        let effort = Effort { nodes: all.len() as u64, reads: 0, time: clock.elapsed() };
        IdaStar::new(AllSolutions { all, lengths, effort })
    }

    fn distances(&self, _: usize, _: &Context, _: Deadline) -> Option<Distances> {
        None
    }
}

struct AllSolutions {
    all: Vec<Hours>,
    lengths: Vec<u8>,
    effort: Effort,
}

impl Search for AllSolutions {
    /// A step is twelve times a move, plus its amount.
    fn try_length(
        &mut self,
        length: usize,
        count: usize,
        found: &mut Vec<Path>,
    ) -> Result<Verdict, Stopped> {
        if self.all.is_empty() || length > MOVES {
            return Ok(Verdict::Exhausted);
        }
        let path = |at: usize| {
            let turned = (0..).zip(self.all[at]).filter(|&(_, amount)| amount != 0);
            Path {
                steps: turned.map(|(at, amount)| 12 * at + u16::from(amount)).collect(),
                start: 0,
            }
        };
        let mut paths = Vec::from_iter(memchr::memchr_iter(length as u8, &self.lengths).map(path));
        paths.sort_unstable();
        found.extend(paths.into_iter().take(count));
        Ok(Verdict::Tried)
    }

    fn turns(&self, path: &Path) -> Vec<Vec<Move>> {
        let turn = |&step: &u16| {
            Move::new(dial_name(PINS[usize::from(step / 12 % 9)], false), twelfths(step.into()))
        };
        let (front, back) = path.steps.split_at(path.steps.partition_point(|&step| step / 12 < 9));
        let flip = (!back.is_empty()).then(|| Move::new("y2", 1));
        vec![front.iter().map(turn).chain(flip).chain(back.iter().map(turn)).collect()]
    }

    fn effort(&self) -> Effort {
        self.effort
    }
}
