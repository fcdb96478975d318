//! One algorithm for each case of OLL, PLL and CMLL, found when the first is needed.
//!
//! Every algorithm of up to ten turns that keeps the first two layers comes from [`halves`]. A case
//! that has none gets the best of two in a row, with what cancels between them. Among the shortest,
//! turns of R, U and F are preferred.

use std::sync::LazyLock;

use super::coordinate::{CORNERS, EDGES, pieces};
use super::halves;
use super::turn::{self, Turn};
use crate::cube3::{Cube3, MODEL};
use crate::math::ranking;
use crate::simd::Portable;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum CaseSet {
    Oll,
    Pll,
    Cmll,
}

/// For each set, each case's name and some algorithm for it.
const NAMES: [&str; 3] = [
    include_str!("../cases/names/oll.tsv"),
    include_str!("../cases/names/pll.tsv"),
    include_str!("../cases/names/cmll.tsv"),
];
/// No turn of U, and each of the three.
const AUFS: [&[Turn]; 4] = [&[], &[0], &[2], &[1]];
/// One of two algorithms in a row has at most so many turns.
const SHORT: usize = 8;

/// For each set and each of its states, the cheapest algorithm that needs no AUF, and its cost.
type Algorithms = [Vec<Option<(usize, Vec<Turn>)>>; 3];

static ALGORITHMS: LazyLock<Algorithms> = LazyLock::new(|| {
    let is_up = |turn: &Turn| *turn < 3;
    let has_auf = |turns: &[Turn]| {
        let undone = Vec::from_iter(turn::inverted(turns));
        turn::ending(turns).iter().chain(turn::ending(&undone)).any(is_up)
    };
    let singles = halves::keeping(first_layers(), 8).into_iter().filter(|turns| !has_auf(turns));
    let singles = Vec::from_iter(singles.map(|turns| (turn::after(&Cube3::SOLVED, &turns), turns)));
    let mut algorithms = CaseSet::ALL.map(|_| vec![None; 24 * 27]);
    let mut scratch = Vec::new();
    let mut offer = |state: &Cube3, parts: [&[Turn]; 3]| {
        // At most four turns cancel, in all but algorithms that are found anyway.
        let least = parts
            .iter()
            .map(|part| part.len())
            .sum::<usize>()
            .saturating_sub(if parts[1].is_empty() { 4 } else { 0 });
        for (set, best) in CaseSet::ALL.into_iter().zip(&mut algorithms) {
            let Some(best) = set.index(state).map(|index| &mut best[index]) else { continue };
            if best.as_ref().is_none_or(|(_, turns): &(usize, Vec<Turn>)| least <= turns.len()) {
                scratch.clear();
                parts
                    .iter()
                    .rev()
                    .flat_map(|part| turn::inverted(part))
                    .for_each(|it| turn::push(&mut scratch, it));
                let cost = cost(&scratch);
                if best.as_ref().is_none_or(|best| cost < best.0) && !has_auf(&scratch) {
                    *best = Some((cost, scratch.clone()));
                }
            }
        }
    };
    offer(&Cube3::SOLVED, [&[]; 3]);
    singles.iter().for_each(|(state, turns)| offer(state, [turns, &[], &[]]));
    for (first, first_turns) in &singles {
        for auf in AUFS {
            let first = turn::after(first, auf);
            let fits = |it: &&(Cube3, Vec<Turn>)| first_turns.len().min(it.1.len()) <= SHORT;
            for (second, second_turns) in singles.iter().filter(fits) {
                offer(&first.then(Portable, second), [first_turns, auf, second_turns]);
            }
        }
    }
    algorithms
});

/// Returns the pieces of the first two layers.
pub(super) fn first_layers() -> u32 {
    (CORNERS | EDGES) & !pieces("URF UFL ULB UBR UR UF UL UB")
}

fn cost(turns: &[Turn]) -> usize {
    /// What a turn of U, R, F, D, L or B costs beside its place in the length.
    const AWKWARDNESS: [usize; 6] = [0, 0, 1, 2, 1, 3];
    turns.iter().map(|&turn| 64 + AWKWARDNESS[usize::from(turn / 3)]).sum()
}

impl CaseSet {
    const ALL: [Self; 3] = [Self::Oll, Self::Pll, Self::Cmll];

    /// Numbers what the set sees of the last layer. PLL sees only an oriented one.
    fn index(self, cube: &Cube3) -> Option<usize> {
        let (corners, edges) = (cube.corners(), cube.edges());
        let twist = corners[..3].iter().fold(0, |rank, it| 3 * rank + usize::from(it.1));
        let flip = || edges[..3].iter().fold(0, |rank, it| 2 * rank + usize::from(it.1));
        let order = |pieces: &[(u8, u8)]| {
            usize::from(ranking::permutation::<4>(std::array::from_fn(|at| pieces[at].0)))
        };
        match self {
            Self::Oll => Some(8 * twist + flip()),
            Self::Pll => (twist == 0 && flip() == 0).then(|| 24 * order(&corners) + order(&edges)),
            Self::Cmll => Some(27 * order(&corners) + twist),
        }
    }

    /// Returns the algorithm of a cube's case, with the AUFs that it needs. Only PLL has one after.
    pub fn solve(self, cube: &Cube3) -> Vec<Turn> {
        self.case(cube).1.concat()
    }

    /// Returns the usual name of a cube's case, unless it is solved.
    pub fn name(self, cube: &Cube3) -> Option<&'static str> {
        let mut lines = NAMES[self as usize].lines().filter_map(|line| line.split_once('\t'));
        let is_its = |algorithm: &str| {
            let transform = MODEL.transform(&algorithm.parse().expect("it is moves"));
            let state = Cube3::of_transform(&transform.expect("it is a cube's").inverse());
            self.case(&state).0 == self.case(cube).0
        };
        lines.find(|(_, algorithm)| is_its(algorithm)).map(|(name, _)| name)
    }

    /// Returns the index that stands for a cube's case, and its AUF, algorithm and AUF.
    fn case(self, cube: &Cube3) -> (usize, [&'static [Turn]; 3]) {
        let algorithms = &ALGORITHMS[self as usize];
        let closings = if self == Self::Oll { &AUFS[..1] } else { &AUFS };
        let ways = closings.iter().flat_map(|&after| {
            let turned = turn::after(&Cube3::SOLVED, after).then(Portable, cube);
            AUFS.into_iter().filter_map(move |before| {
                let index = self.index(&turn::after(&turned, before))?;
                let (cost, turns) = algorithms[index].as_ref()?;
                let after = if self == Self::Pll { after } else { &[] };
                Some(((cost, index, before.len() + after.len()), [before, turns, after]))
            })
        });
        let (rank, parts) = ways.min_by_key(|(rank, _)| *rank).expect("each case has an algorithm");
        (rank.1, parts)
    }

    pub fn preload() {
        LazyLock::force(&ALGORITHMS);
    }
}

/// Returns whether a turn of U at most is left to make.
pub(super) fn is_skipped(cube: &Cube3) -> bool {
    AUFS.iter().any(|auf| turn::after(cube, auf) == Cube3::SOLVED)
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeSet, HashSet};

    use super::*;
    use crate::cube3::MODEL;

    /// Returns the states that some algorithms and U reach, one for each that the set tells apart.
    fn states(set: CaseSet, algs: &[&str]) -> Vec<Cube3> {
        let cube =
            |alg: &&str| Cube3::of_transform(&MODEL.transform(&alg.parse().unwrap()).unwrap());
        let generators: Vec<_> = algs.iter().chain(&["U"]).map(cube).collect();
        let (mut states, mut seen) =
            (vec![Cube3::SOLVED], HashSet::from([set.index(&Cube3::SOLVED)]));
        let mut next = 0;
        while let Some(&state) = states.get(next) {
            let moved = generators.iter().map(|it| state.then(Portable, it));
            states.extend(moved.filter(|it| seen.insert(set.index(it))));
            next += 1;
        }
        states
    }

    #[test]
    fn each_case_has_one_algorithm_that_solves_it() {
        let permuting = ["R2 U R U R' U' R' U' R' U R'", "R U R' U' R' F R2 U' R' U' R U R' F'"];
        let orienting = ["R U R' U R U2 R'", "F R U R' U' F'", permuting[1]];
        for (set, algs, count, cases) in [
            (CaseSet::Oll, &orienting[..], 216, 57),
            (CaseSet::Pll, &permuting[..], 288, 21),
            (CaseSet::Cmll, &orienting[..], 648, 42),
        ] {
            let (states, mut distinct) = (states(set, algs), BTreeSet::new());
            for state in &states {
                let mut turns = set.solve(state);
                let end = turn::after(state, &turns);
                assert!(match set {
                    CaseSet::Oll => CaseSet::Pll.index(&end).is_some(),
                    CaseSet::Pll => end == Cube3::SOLVED,
                    CaseSet::Cmll => AUFS
                        .iter()
                        .any(|it| turn::after(&end, it).corners() == Cube3::SOLVED.corners()),
                });
                assert_eq!(set.name(state).is_none(), turns.iter().all(|&it| it < 3));
                assert!(turns.len() <= 19, "{turns:?}");
                turns.pop_if(|it| *it < 3);
                distinct.insert(Vec::from_iter(turns.into_iter().skip_while(|&it| it < 3)));
            }
            assert_eq!((states.len(), distinct.len()), (count, cases + 1));
        }
    }
}
