//! Algorithms of up to ten face turns, by meeting in the middle.
//!
//! If two sequences A and B leave the same pieces in some places, then B' A keeps those places.

use super::super::turn::{self, FACE_TURNS, Turn};
use crate::cube3::Cube3;
use crate::math::ones;
use crate::simd::Portable;

const HALF: usize = 5;
/// The number of canonical sequences of up to five face turns.
const SEQUENCES: usize = 621_649;

/// A sequence, and what it leaves in the places that are to be kept.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[repr(C, packed(4))]
struct Half {
    key: u64,
    /// Five bits for each turn, the last one lowest, under a leading 1.
    turns: u32,
}

impl Half {
    fn unpacked(self) -> (Vec<Turn>, Cube3) {
        let (packed, length) = (self.turns, self.turns.ilog2() / 5);
        let turns = Vec::from_iter((0..length).rev().map(|at| (packed >> (5 * at) & 31) as Turn));
        let cube = turn::after(&Cube3::SOLVED, &turns);
        (turns, cube)
    }
}

/// Returns each sequence of up to ten turns that keeps the up to twelve pieces of `kept`, and moves at
/// most `most_moved` others.
pub(super) fn keeping(kept: u32, most_moved: usize) -> Vec<Vec<Turn>> {
    let mut halves = Vec::with_capacity(SEQUENCES);
    list(&Vec::from_iter(ones(kept.into())), &Cube3::SOLVED, 1, FACE_TURNS, &mut halves);
    halves.sort_unstable();
    let mut found = Vec::new();
    for alike in halves.chunk_by(|a, b| { a.key } == { b.key }).filter(|alike| alike.len() > 1) {
        let alike: Vec<_> = alike.iter().map(|half| half.unpacked()).collect();
        for (second, after_second) in alike.iter().filter(|(turns, _)| !turns.is_empty()) {
            // They are in order of length, and the first half is as long or one shorter.
            let start = alike.partition_point(|(turns, _)| turns.len() + 1 < second.len());
            for (first, after_first) in
                alike[start..].iter().take_while(|it| it.0.len() <= second.len())
            {
                let moved =
                    std::iter::zip(after_first.0.0, after_second.0.0).filter(|(a, b)| a != b);
                if (1..=most_moved).contains(&moved.count())
                    && first.first().is_none_or(|&it| turn::follows(it) >> second[0] & 1 == 1)
                {
                    let turns =
                        turn::simplified(turn::inverted(first).chain(second.iter().copied()));
                    if turns.len() == first.len() + second.len() {
                        found.push(turns);
                    }
                }
            }
        }
    }
    found
}

fn list(places: &[usize], cube: &Cube3, turns: u32, next: u32, halves: &mut Vec<Half>) {
    // A corner has three bits and two of twist, and an edge four and one.
    let bits = |at: usize| {
        if at < turn::FIRST_EDGE { cube.0.0[at] & 7 | cube.0.0[at] >> 4 << 3 } else { cube.0.0[at] }
    };
    halves.push(Half {
        key: places.iter().fold(0, |key, &at| key << 5 | u64::from(bits(at))),
        turns,
    });
    if turns < 1 << (5 * HALF) {
        for turn in ones(next.into()).map(|turn| turn as Turn) {
            let (cube, next) =
                (cube.then(Portable, turn::cube(turn)), turn::follows(turn) & FACE_TURNS);
            list(places, &cube, turns << 5 | u32::from(turn), next, halves);
        }
    }
}
