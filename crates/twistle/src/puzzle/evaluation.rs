//! Evaluates an [`Alg`] to a [`Transform`]. Large powers are computed from the cycle decomposition.

use std::sync::OnceLock;

use super::turn::Product;
use super::{Mechanism, Puzzle, Transform, Turn};
use crate::notation::{self, Dialect, Group, Layers, Move, Names, Node, Vocabulary, in_order};
use crate::{Alg, Error, ErrorCode};

/// A group or a listed move is made move by move up to this length, and from its cycles beyond it.
const SHORT: u64 = 8;

/// The listed moves of a puzzle, made ready for reading. A cube's is empty.
#[derive(Default)]
pub(crate) struct Lexicon {
    names: Names,
    /// Each move and its inverse, once it has been used.
    turns: Vec<OnceLock<[Turn; 2]>>,
}

impl Lexicon {
    fn new(mechanism: &Mechanism) -> Self {
        let Mechanism::Listed { names, generators, .. } = mechanism else { return Self::default() };
        let order = |at: usize| generators[at].transform.order().try_into().unwrap_or(u64::MAX);
        let turns = names.iter().map(|_| OnceLock::new()).collect();
        let is_power = |power: usize, base: usize, amount: u8| {
            generators[base].transform.pow(amount.into()) == generators[power].transform
        };
        Self { names: Names::new(names, order, is_power), turns }
    }

    fn index_of(&self, step: &Move) -> Option<usize> {
        match step.layers.is_unstated() {
            true => self.names.index_of(&step.family),
            // Parsed without the puzzle, the name `2F` is a layer and a letter.
            false => self.names.index_of(&Move { amount: 1, ..step.clone() }.to_string()),
        }
    }
}

impl Puzzle {
    /// Reads moves, knowing this puzzle's move names, so that long names need no spaces either.
    ///
    /// A [`Reader`](crate::Reader) has options, and gives notes.
    pub fn parse_alg(&self, text: &str) -> Result<Alg, Error> {
        notation::parse(text, self.dialect())
    }

    fn lexicon(&self) -> &Lexicon {
        self.0.lexicon.get_or_init(|| Lexicon::new(self.mechanism()))
    }

    pub(crate) fn dialect(&self) -> Dialect<'_> {
        let vocabulary = match self.cube_shape() {
            Some(shape) => Vocabulary::Cube(shape.size),
            None => Vocabulary::Listed(&self.lexicon().names),
        };
        Dialect { special: self.special(), ..Dialect::new(self.name(), vocabulary) }
    }

    /// Returns the move of this name, done once. Any amount of it is written so that it reads back.
    pub(crate) fn move_named(&self, name: String) -> Move {
        Move { caret_from: self.lexicon().names.caret_from(&name), ..Move::new(name, 1) }
    }

    /// Returns the place of a listed move among the puzzle's names and generators.
    pub(crate) fn index_of(&self, step: &Move) -> Option<usize> {
        self.lexicon().index_of(step)
    }

    /// Returns what `alg` does to this puzzle, or points at a move that the puzzle lacks.
    ///
    /// Repeats are worked out from cycles, so `(R U)1000000000000` costs no more than `(R U)9`.
    /// Whether a move is blocked depends on a state, so only [`State::play`](crate::State::play)
    /// checks that.
    pub fn transform(&self, alg: &Alg) -> Result<Transform, Error> {
        self.product(alg).ok_or_else(|| self.check(alg).expect_err("a move had no meaning"))
    }

    /// Returns the transform of moves that this puzzle is known to have.
    pub(crate) fn transform_of(&self, moves: &[Move]) -> Transform {
        self.transform(&Alg::from_moves(moves.iter().cloned())).expect("a move of this puzzle")
    }

    fn product(&self, alg: &Alg) -> Option<Transform> {
        let mut total = Product::new(self.layout());
        alg.nodes.iter().try_for_each(|node| self.play(node, 1, &mut total))?;
        Some(total.finish(self.layout()))
    }

    /// Adds `node` to `total`, or its inverse if `sign` is -1. Fails on a move that has no meaning.
    #[inline(always)]
    fn play(&self, node: &Node, sign: i64, total: &mut Product) -> Option<()> {
        match (node, self.mechanism()) {
            (Node::Group(group), _) => self.play_group(group, sign, total)?,
            (Node::Move(step), Mechanism::Cube(shape)) => {
                for turn in shape.turns(shape.block(step).ok()?, sign * step.amount) {
                    total.turn(turn);
                }
            }
            (Node::Move(step), Mechanism::Listed { generators, .. }) => {
                let index = self.index_of(step)?;
                self.play_listed(index, &generators[index].transform, sign * step.amount, total);
            }
        }
        Some(())
    }

    fn play_listed(&self, index: usize, once: &Transform, amount: i64, total: &mut Product) {
        if amount.unsigned_abs() > SHORT {
            return total.turn(&Turn::from(&once.pow(amount)));
        }
        let turns =
            self.lexicon().turns[index].get_or_init(|| [once.into(), (&once.inverse()).into()]);
        (0..amount.abs()).for_each(|_| total.turn(&turns[usize::from(amount < 0)]));
    }

    fn play_group(&self, group: &Group, sign: i64, total: &mut Product) -> Option<()> {
        let amount = sign * group.amount;
        if group.length == 0 {
            return group.operands().try_for_each(|operand| self.check(operand).ok());
        }
        if group.length > SHORT && (group.second.is_some() || amount.abs() > 1) {
            let operands: Vec<Transform> =
                group.operands().map(|operand| self.product(operand)).collect::<Option<_>>()?;
            let parts = group.pattern().iter().map(|&(at, times)| operands[at].pow(times));
            let once = parts.reduce(|so_far, part| so_far.then(&part))?;
            total.turn(&Turn::from(&once.pow(amount)));
            return Some(());
        }
        for _ in 0..amount.abs() {
            for (part, times) in in_order(group.parts(), amount) {
                let sign = (times * amount).signum();
                for _ in 0..times.abs() {
                    in_order(part.nodes.iter(), sign)
                        .try_for_each(|it| self.play(it, sign, total))?;
                }
            }
        }
        Some(())
    }

    /// Points at the first move of `alg` that this puzzle lacks, or that has two meanings on it.
    pub(crate) fn check(&self, alg: &Alg) -> Result<(), Error> {
        for (at, node) in alg.nodes.iter().enumerate() {
            let step = match node {
                Node::Move(step) => step,
                Node::Group(group) => {
                    group.operands().try_for_each(|operand| self.check(operand))?;
                    continue;
                }
            };
            let Err(error) = self.check_move(step) else { continue };
            return Err(match (error.code(), step.layers, alg.nodes[..at].last()) {
                (ErrorCode::Ambiguous, Layers::Disputed(layer), Some(before)) => {
                    notation::disputed(before, layer, step)
                }
                _ => step.locate(error),
            });
        }
        Ok(())
    }

    fn check_move(&self, step: &Move) -> Result<(), Error> {
        const MOST_LISTED: usize = 40;
        match self.mechanism() {
            Mechanism::Cube(shape) => Ok(shape.block(step).map(drop)?),
            Mechanism::Listed { .. } if self.index_of(step).is_some() => Ok(()),
            Mechanism::Listed { names, .. } => {
                let mut known = names[..names.len().min(MOST_LISTED)].join(", ");
                if names.len() > MOST_LISTED {
                    known += &format!(" and {} more", names.len() - MOST_LISTED);
                }
                let message = format!("{} has no move {step}; its moves are {known}", self.name());
                Err(Error::new(ErrorCode::UnknownMove, message))
            }
        }
    }
}
