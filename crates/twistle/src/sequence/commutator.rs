//! Writing a sequence as a conjugated commutator.
//!
//! A cyclically reduced commutator is a rotation of `X Y Z X' Y' Z'` (Wicks, 1962), which is
//! `[X Y, Z X']`. So the setup and the two operands are prefixes, each of what the one before leaves.
//! A prefix may end within a move, where two have merged.

use super::words::{Alphabet, Letter};
use crate::notation::{Group, Operator};
use crate::{Alg, Error, ErrorCode, Puzzle};

/// The search takes the fourth power of the length.
const MOST_MOVES: usize = 48;
/// Of a move with a larger order, only the smallest amounts either way are split off.
const MOST_AMOUNTS: i64 = 6;

/// `[setup: [first, second]]`.
pub(crate) struct Commutator {
    pub setup: Vec<Letter>,
    pub first: Vec<Letter>,
    pub second: Vec<Letter>,
}

impl Commutator {
    /// Returns its moves, merged and cancelled.
    pub fn word(&self, alphabet: &Alphabet) -> Vec<Letter> {
        let Self { setup, first, second } = self;
        alphabet.product(&[
            (setup, false),
            (first, false),
            (second, false),
            (first, true),
            (second, true),
            (setup, true),
        ])
    }

    pub fn spell(&self, alphabet: &Alphabet) -> Alg {
        let bracket = |first: &[Letter], operator, second| Alg {
            nodes: vec![Group::new(alphabet.spell(first), Some((operator, second)), 1).into()],
        };
        let pure = bracket(&self.first, Operator::Commutator, alphabet.spell(&self.second));
        if self.setup.is_empty() { pure } else { bracket(&self.setup, Operator::Conjugate, pure) }
    }

    /// Appends one operand to the other for as long as that cancels moves: `[B, C]` is `[B, C B]`.
    fn shortened(mut self, alphabet: &Alphabet) -> Self {
        let shorter = |word: &[Letter], other: &[Letter]| {
            let products = [false, true].map(|it| alphabet.product(&[(word, false), (other, it)]));
            products.into_iter().find(|product| product.len() < word.len())
        };
        loop {
            if let Some(second) = shorter(&self.second, &self.first) {
                self.second = second;
            } else if let Some(first) = shorter(&self.first, &self.second) {
                self.first = first;
            } else {
                return self;
            }
        }
    }

    /// Returns a key that is least for the fewest moves written, and then for a short interchange.
    fn size(&self) -> (usize, usize, usize) {
        let (setup, first, second) = (self.setup.len(), self.first.len(), self.second.len());
        (setup + first + second, first.min(second), setup)
    }
}

impl Puzzle {
    /// Returns `alg` as `[B, C]` or `[A: [B, C]]` with few moves written, if a form is found
    /// whose moves merge and cancel to the same sequence.
    ///
    /// The errors are those of [`Puzzle::expand`], and a sequence of over 48 moves.
    ///
    /// ```
    /// let cube = twistle::Puzzle::cube(3)?;
    /// let written = cube.commutator(&"R' F R' B2 R F' R' B2 R2".parse()?)?;
    /// assert_eq!(written.map(|it| it.to_string()), Some("[R2: [R F R', B2]]".into()));
    /// assert!(cube.commutator(&"R U".parse()?)?.is_none());
    /// # Ok::<(), twistle::Error>(())
    /// ```
    pub fn commutator(&self, alg: &Alg) -> Result<Option<Alg>, Error> {
        let moves = self.flat_moves(&self.simplify(alg)?)?;
        if moves.len() > MOST_MOVES {
            let message = format!(
                "a commutator is looked for in at most {MOST_MOVES} moves, and this has {}",
                moves.len()
            );
            return Err(Error::new(ErrorCode::TooLarge, message));
        }
        let (mut alphabet, mut word) = (Alphabet::default(), Vec::new());
        for step in &moves {
            let letter = alphabet.letter(self, step);
            alphabet.push(&mut word, letter);
        }
        Ok(shortest_form(&alphabet, &word).map(|form| form.spell(&alphabet)))
    }
}

fn shortest_form(alphabet: &Alphabet, word: &[Letter]) -> Option<Commutator> {
    let mut sorted = word.to_vec();
    sorted.sort_unstable();
    // In a commutator the amounts of each family add up to nothing.
    if word.is_empty() || !alphabet.product(&[(&sorted, false)]).is_empty() {
        return None;
    }
    let mut best: Option<Commutator> = None;
    for setup in prefixes(alphabet, word, word.len()) {
        let inner = alphabet.product(&[(&setup, true), (word, false), (&setup, false)]);
        if best.as_ref().is_some_and(|best| setup.len() + 2 > best.size().0) {
            continue;
        }
        let most = inner.len() / 2 + 1;
        for first in prefixes(alphabet, &inner, most) {
            let rest = alphabet.product(&[(&first, true), (&inner, false)]);
            // What is left is `C B' C'`, so it and `B'` are conjugate.
            if rest.len() + 1 < first.len() {
                continue;
            }
            for second in prefixes(alphabet, &rest, most) {
                let factors =
                    [(&second[..], true), (&rest, false), (&second, false), (&first, false)];
                if alphabet.product(&factors).is_empty() {
                    let form = Commutator { setup: setup.clone(), first: first.clone(), second }
                        .shortened(alphabet);
                    if best.as_ref().is_none_or(|best| form.size() < best.size()) {
                        best = Some(form);
                    }
                }
            }
        }
    }
    best
}

/// Returns the prefixes of at most `most` letters. The last may be any amount of a move that could
/// come next, and so may the one before it if the two commute.
fn prefixes(alphabet: &Alphabet, word: &[Letter], most: usize) -> Vec<Vec<Letter>> {
    let amounts = |(family, own): Letter| {
        let order = alphabet.order(family);
        let low = 1..order.min(MOST_AMOUNTS);
        let high = (order - MOST_AMOUNTS / 2).max(MOST_AMOUNTS)..order;
        let is_listed = low.contains(&own) || high.contains(&own);
        low.chain(high).chain((!is_listed).then_some(own)).map(move |amount| (family, amount))
    };
    let mut prefixes = vec![Vec::new()];
    for (at, &letter) in word.iter().enumerate().take(most) {
        let partner = word.get(at + 1).filter(|next| alphabet.commute(letter.0, next.0));
        let with = |ending: &[Letter]| [&word[..at], ending].concat();
        prefixes.extend(amounts(letter).map(|part| with(&[part])));
        for other in partner.into_iter().flat_map(|&partner| amounts(partner)) {
            prefixes.push(with(&[other]));
            prefixes
                .extend(amounts(letter).filter(|&it| it != letter).map(|it| with(&[it, other])));
        }
    }
    prefixes
}
