//! Steps that are made on the solved cube before the scramble, and so end the solution.
//!
//! Two-phase search finds the solutions that end in a long run of phase 2 moves. With premoves, an
//! idea of Chen Shuang's, it also finds those that have the run a few moves before the end. That
//! triples the candidates at each length, so the search ends at a length where more of them succeed.

use std::sync::OnceLock;

use super::moves::Moves;
use crate::cube3::Cube3;
use crate::math::ones;
use crate::simd::Portable;

const LONGEST: usize = 4;
/// Longer lists would not stay in the processor's cache.
const MOST: usize = 25_000;

#[derive(Clone, Copy)]
pub(super) struct Premove {
    pub cube: Cube3,
    steps: [u8; LONGEST],
    len: u8,
}

impl Premove {
    const NONE: Self = Self { cube: Cube3::SOLVED, steps: [0; LONGEST], len: 0 };

    pub fn steps(&self) -> &[u8] {
        &self.steps[..self.len.into()]
    }
}

/// The sequences of each cost, listed when first needed.
#[derive(Default)]
pub(super) struct Premoves {
    starts: [OnceLock<Vec<Premove>>; LONGEST + 1],
    extensions: [OnceLock<Vec<Premove>>; 3],
}

impl Premoves {
    /// Returns premoves and extensions whose products are the premoves of `cost`. The extensions
    /// keep the lists short, and beyond their reach the lists are empty.
    pub fn costing(&self, cost: u8, moves: &Moves) -> (&[Premove], &[Premove]) {
        // Phase 2 could make a first step that stays in its subgroup. The twins of a first step have
        // the same phase 1, and get their turn in phase 2.
        let (all, leaving) = (moves.follows[usize::from(Moves::START)], moves.leaving);
        let mut lists =
            (0..=cost).rev().map(|part| (part, list(&self.starts, part, leaving, moves)));
        let (part, starts) = lists.find(|(_, starts)| !starts.is_empty()).unwrap_or((0, &[]));
        (starts, list(&self.extensions, cost - part, all, moves))
    }
}

/// Returns the sequences of `cost` that start with one of `firsts`, unless they are too many.
fn list<'a>(
    lists: &'a [OnceLock<Vec<Premove>>],
    cost: u8,
    firsts: u64,
    moves: &Moves,
) -> &'a [Premove] {
    let Some(sequences) = lists.get(usize::from(cost)) else { return &[] };
    sequences.get_or_init(|| {
        let mut sequences = Vec::from_iter((cost == 0).then_some(Premove::NONE));
        for last_cost in 1..=cost.min(2) {
            for shorter in list(lists, cost - last_cost, firsts, moves) {
                let next =
                    shorter.steps().last().map_or(firsts, |&last| moves.follows[usize::from(last)]);
                for step in ones(next).filter(|&step| moves.costs[step] == last_cost) {
                    let cube = shorter.cube.then(Portable, &moves.cubes[step]);
                    let mut longer = Premove { cube, len: shorter.len + 1, ..*shorter };
                    longer.steps[usize::from(shorter.len)] = step as u8;
                    sequences.push(longer);
                }
                if sequences.len() > MOST {
                    return Vec::new();
                }
            }
        }
        sequences
    })
}
