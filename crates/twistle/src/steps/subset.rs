//! The 48 HTR subsets of a DR, named as in `4a1 4e`: the bad corners, a letter, the quarter turns
//! that the corners need, and the bad edges.
//!
//! A piece is bad if it is outside its tetrad or slice. `U D` makes every piece bad and needs no
//! quarter turn of the corners, so counts are taken with or without it, whichever is less.

use std::collections::{BTreeSet, VecDeque};
use std::fmt;
use std::sync::LazyLock;

use super::coordinate::Coordinate;
use super::reductions::{DR_MOVES, HTR_MOVES, half_turn_corners};
use super::turn::{self, Turn};
use crate::cube3::Cube3;
use crate::math::ones;
use crate::{Error, ErrorCode, names};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Subset {
    corners: u8,
    /// With four bad corners and at most two quarter turns, `a` if half turns can put them in one
    /// layer and `b` if not. Otherwise `c`.
    letter: char,
    quarter_turns: u8,
    edges: u8,
}

/// The subsets that a step accepts.
pub(super) struct Subsets(BTreeSet<Subset>);

/// The cosets of the corners, and the quarter turns that each needs.
static CORNERS: LazyLock<(Coordinate, Vec<u8>)> = LazyLock::new(|| {
    let coordinate = Coordinate::new(half_turn_corners(), turn::powers(DR_MOVES));
    let mut costs = vec![u8::MAX; coordinate.len()];
    let turned = coordinate.of(&turn::after(&Cube3::SOLVED, &[0, 9])).expect("U D keeps DR");
    let mut queue = VecDeque::from([(0, 0), (turned, 0)]);
    while let Some((value, cost)) = queue.pop_front() {
        if cost < costs[usize::from(value)] {
            costs[usize::from(value)] = cost;
            for turn in ones(turn::powers(DR_MOVES).into()) {
                let next = coordinate.after[usize::from(value)][turn];
                match turn % 3 {
                    1 => queue.push_front((next, cost)),
                    _ => queue.push_back((next, cost + 1)),
                }
            }
        }
    }
    (coordinate, costs)
});

/// The sets of corner places that half turns can take to the top layer.
static LAYERS: LazyLock<BTreeSet<u8>> = LazyLock::new(|| {
    let (mut sets, mut pending) = (BTreeSet::new(), vec![0x0f_u8]);
    while let Some(set) = pending.pop() {
        if sets.insert(set) {
            pending.extend(ones(turn::powers(HTR_MOVES).into()).map(|turn| {
                let origins = turn::cube(turn as Turn).corners();
                (0..8).map(|at| (set >> origins[at].0 & 1) << at).sum::<u8>()
            }));
        }
    }
    sets
});

impl Subset {
    /// Returns the subset of a cube in DR on U/D.
    pub fn of(cube: &Cube3) -> Option<Self> {
        let (coordinate, costs) = &*CORNERS;
        let quarter_turns = costs[usize::from(coordinate.of(cube)?)];
        let tetrad = |corner: u8| (corner + corner / 4) % 2;
        let is_bad = |at: u8| tetrad(cube.corners()[usize::from(at)].0) != tetrad(at);
        let bad: u8 = (0..8).map(|at| u8::from(is_bad(at)) << at).sum();
        let edges =
            (0..8).filter(|&at| usize::from(cube.edges()[at].0) % 2 != at % 2).count() as u8;
        let (corners, edges) = match bad.count_ones() as u8 {
            4 => (4, edges.min(8 - edges)),
            corners @ 5.. => (8 - corners, 8 - edges),
            corners => (corners, edges),
        };
        let letter = match (corners, quarter_turns) {
            (4, ..=2) if LAYERS.contains(&bad) => 'a',
            (4, ..=2) => 'b',
            _ => 'c',
        };
        Some(Self { corners, letter, quarter_turns, edges })
    }

    fn all() -> impl Iterator<Item = Self> {
        const OF_CORNERS: [(u8, char, u8); 12] = [
            (0, 'c', 0),
            (4, 'a', 1),
            (4, 'a', 2),
            (4, 'b', 2),
            (0, 'c', 3),
            (2, 'c', 3),
            (4, 'c', 3),
            (0, 'c', 4),
            (2, 'c', 4),
            (4, 'c', 4),
            (2, 'c', 5),
            (4, 'c', 5),
        ];
        OF_CORNERS.into_iter().flat_map(|(corners, letter, quarter_turns)| {
            let counts = (0..=if corners == 4 { 4 } else { 8 }).step_by(2);
            counts.map(move |edges| Self { corners, letter, quarter_turns, edges })
        })
    }

    fn corner_name(self) -> String {
        format!("{}{}{}", self.corners, self.letter, self.quarter_turns)
    }

    /// Returns whether `text` is its name, that of its corners, or its quarter turns.
    fn is_named(self, text: &str) -> bool {
        let mut corners = vec![self.corner_name()];
        if (self.corners, self.letter) == (4, 'c') {
            // The inverse exchanges these letters, so both name the one subset.
            corners.extend(["a", "b"].map(|letter| self.corner_name().replace('c', letter)));
        }
        text == self.quarter_turns.to_string()
            || corners.iter().any(|name| text == name || text == format!("{name}{}e", self.edges))
    }
}

impl fmt::Display for Subset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}e", self.corner_name(), self.edges)
    }
}

impl Subsets {
    pub fn parse(texts: &[&str]) -> Result<Self, Error> {
        let mut subsets = BTreeSet::new();
        for text in texts {
            let key = text.to_lowercase().replace(' ', "");
            if !Subset::all().any(|subset| subset.is_named(&key)) {
                let mut known: Vec<_> = Subset::all().map(Subset::corner_name).collect();
                known.dedup();
                let near = names::suggestion(text, known.iter().map(String::as_str));
                let message = format!(
                    "there is no HTR subset {text:?}{near}; there are {}, each also with its bad \
                     edges, as in 4a1 4e",
                    known.join(", ")
                );
                return Err(Error::new(ErrorCode::Syntax, message));
            }
            subsets.extend(Subset::all().filter(|subset| subset.is_named(&key)));
        }
        Ok(Self(subsets))
    }

    pub fn contains(&self, cube: &Cube3) -> bool {
        Subset::of(cube).is_some_and(|subset| self.0.contains(&subset))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cube3::MODEL;
    use crate::math::SeededRng;

    #[test]
    fn short_sequences_have_their_usual_subsets() {
        let known = [
            ("", "0c0 0e"),
            ("U", "4a1 4e"),
            ("U R2 U", "4b2 2e"),
            ("U R2 U2 F2 U", "4a2 4e"),
            ("U R2 U R2 U", "2c3 2e"),
            ("U L2 U F2 U", "2c3 4e"),
            ("U R2 F2 R2 U", "0c0 2e"),
        ];
        for (moves, name) in known {
            let cube = Cube3::of_transform(&MODEL.transform(&moves.parse().unwrap()).unwrap());
            assert_eq!(Subset::of(&cube).unwrap().to_string(), name, "{moves}");
        }
    }

    #[test]
    fn domino_states_fall_into_48_subsets_that_the_inverse_keeps() {
        let (turns, mut rng) =
            (Vec::from_iter(ones(turn::powers(DR_MOVES).into())), SeededRng::seeded(1));
        let (mut cube, mut seen) = (Cube3::SOLVED, BTreeSet::new());
        for _ in 0..200_000 {
            cube = turn::after(&cube, &[turns[rng.below(turns.len())] as Turn]);
            assert_eq!(Subset::of(&cube), Subset::of(&cube.inverse()));
            seen.extend(Subset::of(&cube));
        }
        assert_eq!((seen.len(), seen), (48, Subset::all().collect()));
    }
}
