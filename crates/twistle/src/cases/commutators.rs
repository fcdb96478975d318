//! 3-cycles as conjugated commutators.
//!
//! Every commutator of one move and a short insertion that cycles just three pieces is filed under
//! its cycle. A case is then solved by any setup that takes its three stickers to a filed cycle.

use std::collections::{HashMap, HashSet};

use crate::group::{Images, Points, inverse};
use crate::puzzle::{Choice, MoveSet};
use crate::runtime::{Deadline, Stopped};
use crate::search::Automaton;
use crate::sequence::{Alphabet, Commutator, Letter};
use crate::{Alg, Error, Metric, Puzzle};

use super::pattern::moved;

/// Insertions, and setups, are as long as leaves at most so many of one length.
const MOST_INSERTIONS: f64 = 20_000.0;
const MOST_SETUPS: f64 = 400_000.0;
/// A big cube has more moves, but needs insertions as long.
const LEAST: usize = 3;
const LONGEST: usize = 9;

pub(super) struct Commutators {
    alphabet: Alphabet,
    automaton: Automaton,
    /// For each step, its moves and where it sends each point.
    steps: Vec<(Vec<Letter>, Images)>,
    /// For points that go each to the next, the operands of the commutators that do so.
    pure: HashMap<[u32; 3], Vec<[Vec<Letter>; 2]>>,
    /// The moves of the shortest of those.
    shortest: usize,
}

impl Commutators {
    pub fn new(
        puzzle: &Puzzle,
        moves: &[String],
        metric: Metric,
        deadline: Deadline,
    ) -> Result<Self, Error> {
        let choice = Choice { names: Some(moves), metric, is_free_to_rotate: false };
        let set = MoveSet::new(puzzle, &choice, MoveSet::MOST_STEPS)?;
        let (points, mut alphabet) = (Points::new(puzzle), Alphabet::default());
        let steps = set.steps.iter().zip(0..).map(|(step, number)| {
            let moves = set.spell(&[number]).concat();
            let letters = moves.iter().map(|it| alphabet.letter(puzzle, it)).collect();
            (letters, points.images(&step.transform))
        });
        let (steps, automaton) = (steps.collect(), Automaton::of_all(&set));
        let mut this = Self { alphabet, automaton, steps, pure: HashMap::new(), shortest: 0 };
        let mut pure = HashMap::<_, Vec<[Vec<Letter>; 2]>>::new();
        let undoings: Vec<_> = this.steps.iter().map(|(_, images)| inverse(images)).collect();
        let identity: Images = (0..points.len() as u32).collect();
        for path in this.lengths(MOST_INSERTIONS).skip(1).flat_map(|length| this.paths(length)) {
            deadline.check().map_err(|stop| super::stopped(stop, deadline))?;
            let there = path.iter().fold(identity.clone(), |at, &it| moved(&this.steps[it].1, &at));
            let back = inverse(&there);
            for ((interchange, turn), undoing) in this.steps.iter().zip(&undoings) {
                let image = |point: u32| {
                    [&there, turn, &back, undoing].iter().fold(point, |at, it| it[at as usize])
                };
                // Three corners have nine points, three edges six, and three wings or centers three.
                let cycled = identity.iter().copied().filter(|&it| image(it) != it).take(10);
                let cycled: Vec<_> = cycled.collect();
                if !matches!(cycled.len(), 3 | 6 | 9) {
                    continue;
                }
                let mut places: Vec<_> = cycled.iter().map(|&it| points.locate(it).0).collect();
                places.dedup();
                let (first, second) = (this.word(&path), interchange.clone());
                let length = 2 * (first.len() + second.len());
                let form = Commutator { setup: Vec::new(), first, second };
                if places.len() != 3 || form.word(&this.alphabet).len() < length {
                    continue;
                }
                for a in cycled {
                    let (b, c) = (image(a), image(image(a)));
                    let Commutator { first, second, .. } = &form;
                    pure.entry([a, b, c]).or_default().push([first.clone(), second.clone()]);
                    pure.entry([a, c, b]).or_default().push([second.clone(), first.clone()]);
                }
            }
        }
        let lengths = pure.values().flatten().map(|[first, second]| first.len() + second.len());
        this.shortest = 2 * lengths.min().unwrap_or(1);
        this.pure = pure;
        Ok(this)
    }

    fn lengths(&self, most: f64) -> impl Iterator<Item = usize> {
        (0..=LONGEST)
            .take_while(move |&length| length <= LEAST || self.automaton.count(length) <= most)
    }

    fn paths(&self, length: usize) -> impl Iterator<Item = Vec<usize>> {
        let steps =
            |edges: Vec<crate::search::Edge>| edges.iter().map(|it| it.step.into()).collect();
        self.automaton.sequences(length).map(steps)
    }

    fn word(&self, path: &[usize]) -> Vec<Letter> {
        let factors: Vec<_> = path.iter().map(|&step| (&self.steps[step].0[..], false)).collect();
        self.alphabet.product(&factors)
    }

    /// Returns the commutators that take each point of `cycle` to the next, with their moves. They
    /// are the shortest found and those up to `slack` moves longer, the shortest first.
    pub fn solve(
        &self,
        cycle: [u32; 3],
        slack: usize,
        deadline: Deadline,
    ) -> Result<Vec<(Alg, Alg)>, Stopped> {
        /// A setup's last move may merge with the commutator.
        const MERGED: usize = 1;
        let (mut found, mut longest) = (Vec::new(), usize::MAX);
        for depth in self.lengths(MOST_SETUPS) {
            if 2 * depth + self.shortest - MERGED > longest {
                break;
            }
            for path in self.paths(depth) {
                deadline.check()?;
                let after =
                    |point| path.iter().fold(point, |at, &it| self.steps[it].1[at as usize]);
                for [first, second] in self.pure.get(&cycle.map(after)).into_iter().flatten() {
                    if 2 * (depth + first.len() + second.len()) - MERGED > longest {
                        continue;
                    }
                    let (setup, first, second) = (self.word(&path), first.clone(), second.clone());
                    let form = Commutator { setup, first, second };
                    let word = form.word(&self.alphabet);
                    longest = longest.min(word.len().saturating_add(slack));
                    found.push((form, word));
                }
            }
        }
        found.sort_by_cached_key(|(_, word)| word.len());
        let mut seen = HashSet::new();
        found.retain(|(_, word)| word.len() <= longest && seen.insert(word.clone()));
        let spell = |(form, word): &(Commutator, Vec<Letter>)| {
            (form.spell(&self.alphabet), self.alphabet.spell(word))
        };
        Ok(found.iter().map(spell).collect())
    }
}
