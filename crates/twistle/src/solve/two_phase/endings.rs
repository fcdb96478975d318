//! The last few steps of phase 1, listed for each coset.
//!
//! A node that can reach the subgroup has about one child that can too, so half of all nodes would
//! lie within four steps of the end. One lookup here replaces them.

use super::moves::{CoordinateMoves, Moves};
use crate::cube3::Cube3;
use crate::math::ones;
use crate::simd::{Simd, prefetch};

const LONGEST: usize = 4;
/// Longer lists would not stay in the processor's cache.
const MOST: usize = 32_000;

/// Steps that end a phase 1.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Ending([u8; LONGEST]);

impl Ending {
    const EMPTY: Self = Self([Moves::START; LONGEST]);

    #[inline(always)]
    pub fn steps(self) -> impl DoubleEndedIterator<Item = u8> {
        self.0.into_iter().filter(|&step| step != Moves::START)
    }

    /// Returns whether its first step is one of `firsts`, and all are `allowed`.
    #[inline(always)]
    pub fn fits(self, firsts: u64, allowed: u64) -> bool {
        let is_in = |steps: u64, step: u8| (steps | 1 << Moves::START) >> (step & 63) & 1 == 1;
        self.0.into_iter().fold(is_in(firsts, self.0[0]), |fits, step| fits & is_in(allowed, step))
    }
}

/// The endings of one length, in the order of the hashes of the cosets that they start from.
struct List {
    endings: Vec<(u32, Ending)>,
    /// Where those with each value of the hash's highest bits start.
    starts: Vec<u16>,
    shift: u32,
}

pub(super) struct Endings {
    lists: Vec<List>,
    /// What each step does. The padding of an ending does nothing.
    cubes: [Cube3; 64],
}

/// It is one to one.
#[inline(always)]
fn hash(coordinates: [u16; 3]) -> u32 {
    Moves::coset(coordinates).wrapping_mul(0x9e37_79b1)
}

impl Endings {
    pub fn new(moves: &Moves, tables: &CoordinateMoves) -> Self {
        let mut lengths = vec![vec![([0; 3], Ending::EMPTY)]];
        for _ in
            0..usize::from(moves.longest_within(moves.precedes[usize::from(Moves::START)], MOST).0)
                .min(LONGEST)
        {
            let mut longer = Vec::new();
            for (cost, shorter) in (1..=2).zip(lengths.iter().rev()) {
                for &(coordinates, Ending([a, b, c, _])) in shorter {
                    let steps =
                        ones(moves.precedes[usize::from(a)]).filter(|&it| moves.costs[it] == cost);
                    let after = tables.after(coordinates);
                    longer.extend(
                        steps.map(|it| (after(moves.inverses[it]), Ending([it as u8, a, b, c]))),
                    );
                }
            }
            lengths.push(longer);
        }
        let cubes = std::array::from_fn(|step| moves.cubes.get(step).copied().unwrap_or_default());
        Self { lists: lengths.iter().map(|it| List::new(it)).collect(), cubes }
    }

    /// Returns the greatest length that is listed.
    #[inline(always)]
    pub fn longest(&self) -> u8 {
        self.lists.len() as u8 - 1
    }

    /// Returns a coset's hash, and starts to fetch where its endings of `length` are.
    #[inline(always)]
    pub fn find(&self, coordinates: [u16; 3], length: u8) -> u32 {
        let hash = hash(coordinates);
        if let Some(list) = self.lists.get(usize::from(length)) {
            prefetch(&list.starts, (hash >> list.shift) as usize);
        }
        hash
    }

    #[inline(always)]
    pub fn prefetch(&self, hash: u32, length: u8) {
        prefetch(self.bucket(hash, length), 0);
    }

    #[inline(always)]
    fn bucket(&self, hash: u32, length: u8) -> &[(u32, Ending)] {
        self.lists.get(usize::from(length)).map_or(&[], |list| {
            let at = (hash >> list.shift) as usize;
            &list.endings[list.starts[at].into()..list.starts[at + 1].into()]
        })
    }

    /// Returns the endings of exactly `length` from a coset, or none if that is not listed.
    #[inline(always)]
    pub fn of(&self, hash: u32, length: u8) -> impl Iterator<Item = Ending> {
        self.bucket(hash, length).iter().filter(move |it| it.0 == hash).map(|it| it.1)
    }

    #[inline(always)]
    pub fn apply<S: Simd>(&self, simd: S, cube: &Cube3, ending: Ending) -> Cube3 {
        let mut cube = *cube;
        for step in ending.0 {
            cube = cube.then(simd, &self.cubes[usize::from(step & 63)]);
        }
        cube
    }
}

impl List {
    fn new(endings: &[([u16; 3], Ending)]) -> Self {
        let mut endings: Vec<_> = endings.iter().map(|&(start, it)| (hash(start), it)).collect();
        endings.sort_unstable_by_key(|&(hash, it)| {
            u64::from(hash) << 32 | u64::from(u32::from_be_bytes(it.0))
        });
        let bits = endings.len().max(2).ilog2();
        let (mut starts, shift) = (vec![0; (1 << bits) + 1], 32 - bits);
        endings.iter().for_each(|(hash, _)| starts[(hash >> shift) as usize + 1] += 1);
        (1..starts.len()).for_each(|at| starts[at] += starts[at - 1]);
        Self { endings, starts, shift }
    }
}
