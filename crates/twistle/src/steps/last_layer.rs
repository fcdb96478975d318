//! OLL, PLL and CMLL as cases: an AUF, and then the one algorithm of the case.
//!
//! The algorithms are those in turns of R, U and F that name the library's sets of cases.

use std::sync::LazyLock;

use super::turn::{self, Turn};
use crate::Alg;
use crate::cube3::Cube3;
use crate::math::ranking;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum CaseSet {
    Oll,
    Pll,
    Cmll,
}

/// A case's name, and the turns that solve one of its states.
type Solved = (Option<&'static str>, Vec<Turn>);

/// For each set, lines of a name and an algorithm.
const ALGORITHMS: [&str; 3] = [
    include_str!("../cases/names/oll.tsv"),
    include_str!("../cases/names/pll.tsv"),
    include_str!("../cases/names/cmll.tsv"),
];
/// No turn of U, and each of the three.
const AUFS: [&[Turn]; 4] = [&[], &[0], &[2], &[1]];
/// The most states that a set tells apart.
const STATES: usize = 24 * 27;

static SOLUTIONS: LazyLock<[Vec<Option<Solved>>; 3]> =
    LazyLock::new(|| CaseSet::ALL.map(CaseSet::solutions));

fn parse(text: &str) -> Vec<Turn> {
    let alg: Alg = text.parse().expect("an algorithm is moves");
    let turns = alg.nodes.iter().map(|node| turn::of_move(node.as_move()?));
    turns.collect::<Option<_>>().expect("an algorithm is face turns")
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

    /// Gives each state the algorithm of its case, with the fewest AUFs. Only PLL has one after it.
    fn solutions(self) -> Vec<Option<Solved>> {
        let lines = ALGORITHMS[self as usize].lines().filter_map(|line| line.split_once('\t'));
        let cases = lines.map(|(name, text)| (Some(name), parse(text)));
        let mut solutions = vec![None; STATES];
        for (name, algorithm) in cases.chain([(None, Vec::new())]) {
            for (before, after) in AUFS.into_iter().flat_map(|before| AUFS.map(|it| (before, it))) {
                let whole = [before, &algorithm, after].concat();
                let state = turn::after(&Cube3::SOLVED, &whole).inverse();
                let kept = if self == Self::Pll { whole.len() } else { whole.len() - after.len() };
                let turns = turn::simplified(whole[..kept].iter().copied());
                let best = &mut solutions[self.index(&state).expect("it is a case of the set")];
                if best.as_ref().is_none_or(|(_, best): &Solved| turns.len() < best.len()) {
                    *best = Some((name, turns));
                }
            }
        }
        solutions
    }

    /// Returns the usual name of a cube's case, unless it is solved, and the turns that solve it.
    pub fn solve(self, cube: &Cube3) -> &'static Solved {
        let solved = self.index(cube).and_then(|index| SOLUTIONS[self as usize][index].as_ref());
        solved.expect("each case has an algorithm")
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
    use crate::simd::Portable;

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
    fn each_state_is_solved_as_one_of_the_known_number_of_cases() {
        let permuting = ["R2 U R U R' U' R' U' R' U R'", "R U R' U' R' F R2 U' R' U' R U R' F'"];
        let orienting = ["R U R' U R U2 R'", "F R U R' U' F'", permuting[1]];
        for (set, algs, count, cases) in [
            (CaseSet::Oll, &orienting[..], 216, 57),
            (CaseSet::Pll, &permuting[..], 288, 21),
            (CaseSet::Cmll, &orienting[..], 648, 42),
        ] {
            let (states, mut distinct) = (states(set, algs), BTreeSet::new());
            for state in &states {
                let (name, turns) = set.solve(state);
                let end = turn::after(state, turns);
                assert!(match set {
                    CaseSet::Oll => CaseSet::Pll.index(&end).is_some(),
                    CaseSet::Pll => end == Cube3::SOLVED,
                    CaseSet::Cmll => AUFS
                        .iter()
                        .any(|it| turn::after(&end, it).corners() == Cube3::SOLVED.corners()),
                });
                distinct.insert(name);
            }
            assert_eq!((states.len(), distinct.len()), (count, cases + 1));
        }
    }
}
