//! Sequences as reduced words of a graph product: turns of one family merge, past those that they
//! commute with. It is [`Puzzle::simplify`] on small numbers, for searches that cancel millions.

use crate::notation::Move;
use crate::{Alg, Puzzle, Transform};

/// A family of moves, and an amount from 1 up to its order.
pub(crate) type Letter = (usize, i64);

/// The families of some moves.
#[derive(Default)]
pub(crate) struct Alphabet {
    families: Vec<Family>,
}

struct Family {
    unit: Move,
    transform: Transform,
    order: i64,
    /// For each family up to this one, whether the two commute.
    commutes: Vec<bool>,
}

impl Alphabet {
    /// Larger orders are never reached by merging.
    const LARGEST_ORDER: i64 = 1 << 62;

    /// Returns the letter of a move that the puzzle has, and adds its family if that is new.
    pub fn letter(&mut self, puzzle: &Puzzle, step: &Move) -> Letter {
        let unit = Move { amount: 1, span: 0..0, ..step.clone() };
        let transform = puzzle.transform_of(std::slice::from_ref(&unit));
        let known = self.families.iter().position(|family| family.transform == transform);
        let family = known.unwrap_or(self.families.len());
        if known.is_none() {
            let others = self.families.iter().map(|other| &other.transform).chain([&transform]);
            let commutes = others.map(|it| it.then(&transform) == transform.then(it)).collect();
            let order = i64::try_from(transform.order()).unwrap_or(i64::MAX);
            let order = order.min(Self::LARGEST_ORDER);
            self.families.push(Family { unit, transform, order, commutes });
        }
        (family, step.amount.rem_euclid(self.order(family)))
    }

    pub fn order(&self, family: usize) -> i64 {
        self.families[family].order
    }

    pub fn commute(&self, a: usize, b: usize) -> bool {
        self.families[a.max(b)].commutes[a.min(b)]
    }

    /// Appends a letter to a reduced word, and keeps it reduced.
    pub fn push(&self, word: &mut Vec<Letter>, (family, amount): Letter) {
        let met = word.iter().rposition(|it| it.0 == family || !self.commute(it.0, family));
        match met.filter(|&at| word[at].0 == family) {
            Some(at) => {
                word[at].1 += amount;
                if word[at].1 >= self.order(family) {
                    word[at].1 -= self.order(family);
                }
                if word[at].1 == 0 {
                    word.remove(at);
                }
            }
            None if amount != 0 => word.push((family, amount)),
            None => {}
        }
    }

    /// Returns the reduced product of some words, of which those marked `true` are inverted.
    pub fn product(&self, factors: &[(&[Letter], bool)]) -> Vec<Letter> {
        let mut word = Vec::with_capacity(factors.iter().map(|factor| factor.0.len()).sum());
        for &(factor, is_inverted) in factors {
            if is_inverted {
                for &(family, amount) in factor.iter().rev() {
                    self.push(&mut word, (family, self.order(family) - amount));
                }
            } else {
                factor.iter().for_each(|&letter| self.push(&mut word, letter));
            }
        }
        word
    }

    /// Writes a word with the shortest amounts.
    pub fn spell(&self, word: &[Letter]) -> Alg {
        Alg::from_moves(word.iter().map(|&(family, amount)| {
            let Family { unit, order, .. } = &self.families[family];
            Move {
                amount: if amount > order / 2 { amount - order } else { amount },
                ..unit.clone()
            }
        }))
    }
}
