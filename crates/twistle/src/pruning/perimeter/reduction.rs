//! Filters of symmetry classes, and the sequences that suffice to fill them.
//!
//! Among all the shortest sequences for all the states of a class, one is the first. Each of its
//! prefixes is then the first for its own class, or a symmetry would give an earlier sequence. So
//! the filling starts only from the first state of each class.

use crate::pruning::Resources;
use crate::pruning::state_set::StateSet;
use crate::runtime::{Job, Reservation, Stopped};
use crate::search::symmetry::{ClassHash, Symmetries};
use crate::search::{Packing, SearchMoves, Shuffles};
use crate::simd::{Block, Portable};
use crate::storage::TableCost;

/// The symmetries of a perimeter, with their hashes.
pub(super) struct Reduction {
    symmetries: Symmetries,
    pub forward: ClassHash,
    pub backward: ClassHash,
    /// Tells its cached filters from those of states, and of other symmetries.
    pub fingerprint: u64,
    _memory: Reservation,
}

/// Where a state counts as equivalent to its inverse, a sequence counts as equivalent to its
/// reversal. The first sequence of a class then opens no later than any image of its reversal, which
/// about half of all sequences do. The opening is the number of the state after two steps.
pub(super) struct Reversals<'a> {
    near: &'a StateSet,
    forward: &'a Shuffles,
    steps: usize,
    /// For each pair of last steps, the least opening of an image of the reversal.
    closings: Vec<u32>,
}

impl Reduction {
    pub fn cost(moves: &SearchMoves) -> TableCost {
        TableCost::saving_all(Symmetries::seconds(moves))
    }

    /// Returns `None` if there is no symmetry, or the hashes would be too large.
    pub fn new(
        packing: &Packing,
        near: &StateSet,
        resources: Resources,
    ) -> Result<Option<Self>, Stopped> {
        /// Rows that are far from fitting the processor's cache cost more than they save.
        const MOST_BYTES: u64 = 4 << 20;
        let Resources { moves, context, deadline, free_bytes, .. } = resources;
        let goals: Vec<_> = near.level(0).map(|number| near.state(number)).collect();
        let Some(symmetries) = Symmetries::find(packing, moves, &goals, deadline)? else {
            return Ok(None);
        };
        let most_bytes = MOST_BYTES.min(free_bytes(0) / 8);
        let hashes = ClassHash::both_ways(&symmetries, packing, moves, most_bytes);
        Ok(hashes.map(|[forward, backward]| Self {
            _memory: context.memory.reserve(forward.bytes() + backward.bytes()),
            fingerprint: forward.fingerprint(),
            symmetries,
            forward,
            backward,
        }))
    }

    /// Returns the states in most classes.
    pub fn order(&self) -> usize {
        self.symmetries.order()
    }

    /// Returns the numbers of the frontier's states that come before all their images.
    pub fn representatives(&self, near: &StateSet, job: &Job) -> Result<Vec<u32>, Stopped> {
        let (frontier, mut firsts) = (near.frontier(), Vec::new());
        let mut is_image = vec![false; frontier.len()];
        for number in frontier.clone() {
            if number.is_multiple_of(1024) {
                job.check()?;
            }
            if !is_image[number - frontier.start] {
                firsts.push(number as u32);
                self.symmetries.for_each_image(near.state(number), |image| {
                    is_image[number_in(near, image) - frontier.start] = true;
                });
            }
        }
        Ok(firsts)
    }

    /// Returns the test for reversals, if inverses are equivalent and `near` has the openings.
    pub fn reversals<'a>(
        &self,
        near: &'a StateSet,
        forward: &'a Shuffles,
    ) -> Option<Reversals<'a>> {
        if !self.symmetries.has_inversion || near.radius() < 2 {
            return None;
        }
        let steps = forward.len();
        let closing = |pair: usize| {
            let undone = after(forward, near.state(0), pair % steps);
            let mut least = usize::MAX;
            self.symmetries.for_each_image(&after(forward, &undone, pair / steps), |image| {
                least = least.min(number_in(near, image));
            });
            least as u32
        };
        Some(Reversals {
            near,
            forward,
            steps,
            closings: (0..steps * steps).map(closing).collect(),
        })
    }
}

impl Reversals<'_> {
    /// Returns the opening of the first sequence for a state of the frontier.
    pub fn opening(&self, mut number: usize) -> u32 {
        let Self { near, forward, steps, .. } = *self;
        for _ in 2..near.radius() {
            let neighbor = |step| near.number(&after(forward, near.state(number), step));
            number = (0..steps).filter_map(neighbor).min().expect("it has a parent");
        }
        number as u32
    }

    #[inline(always)]
    pub fn closing(&self, [before, last]: [u16; 2]) -> u32 {
        self.closings[usize::from(before) * self.steps + usize::from(last)]
    }
}

fn after(shuffles: &Shuffles, state: &[Block], step: usize) -> Vec<Block> {
    let mut child = Vec::new();
    shuffles.push(Portable, state, step as u16, &mut child);
    child
}

fn number_in(near: &StateSet, image: &[Block]) -> usize {
    near.number(image).expect("a symmetry keeps the distance")
}
