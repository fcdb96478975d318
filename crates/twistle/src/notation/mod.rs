//! Move sequences as written: one syntax tree, parsed and printed. It knows no puzzle.

mod comments;
mod dialect;
mod error;
mod link;
mod list;
mod names;
mod parse;
mod print;
mod scan;
mod special;
mod step;
mod wrapper;

use std::borrow::Cow;
use std::num::NonZeroU8;
use std::ops::Range;
use std::str::FromStr;

use crate::Error;

pub use dialect::Lowercase;
pub(crate) use dialect::{Dialect, Vocabulary};
pub(crate) use error::disputed;
pub(crate) use link::{ends_at_setup, is_link};
pub use list::move_list;
pub(crate) use names::{Names, is_move_name};
pub(crate) use parse::{parse, sides};
pub(crate) use scan::{plain, trim};
pub(crate) use special::{PINS, Special, dial_name, pair_name, twelfths};
pub(crate) use step::letter_name;
pub(crate) use wrapper::{Literal, without_label};

/// Bounds the recursion of the parser and of everything that walks the tree.
const MAX_NESTING: usize = 200;
/// Bounds the tree's memory, and lets spans be 32 bits wide.
pub(crate) const MAX_BYTES: usize = 16 << 20;
/// The most moves and groups that are written, and the most moves that they expand to.
pub(crate) const MAX_MOVES: usize = 4_000_000;
pub(crate) const MAX_AMOUNT: u64 = 10_u64.pow(18);

/// A sequence of moves as it was written, with its groups and commutators.
///
/// An `Alg` has no meaning until [`Puzzle::transform`](crate::Puzzle::transform) gives it one.
/// Parsing with [`str::parse`] reads each letter as a move, as cube notation does. For a puzzle
/// other than the 3x3x3 use [`Puzzle::parse_alg`](crate::Puzzle::parse_alg).
///
/// ```
/// let alg: twistle::Alg = "RUR’Ui [F,D]2 // any comment".parse()?;
/// assert_eq!(alg.to_string(), "R U R' U' [F, D]2");
/// # Ok::<(), twistle::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Alg {
    pub(crate) nodes: Vec<Node>,
}

#[derive(Clone, Debug)]
pub(crate) enum Node {
    Move(Move),
    Group(Box<Group>),
}

/// One move, such as `2-3Rw'`.
#[derive(Clone, Debug)]
pub(crate) struct Move {
    pub layers: Layers,
    /// The name without layers and amount: `Rw`.
    pub family: Cow<'static, str>,
    pub amount: i64,
    /// From this amount on, the name and the amount together would start with another move's name,
    /// so `^` is written between them.
    pub caret_from: Option<NonZeroU8>,
    pub span: Range<u32>,
}

/// The numbers before a move's name. Layers count from 1 at the named face.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layers {
    Unstated,
    /// None are stated, but this number ends the move before and touches this one, as in `U3Fw`.
    Disputed(u8),
    One(u16),
    Range(u16, u16),
}

/// Bracketed moves and their amount.
#[derive(Clone, Debug)]
pub(crate) struct Group {
    pub first: Alg,
    pub second: Option<(Operator, Alg)>,
    pub amount: i64,
    /// The number of moves that it expands to, which saturates.
    pub length: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    /// `[A, B]` is `A B A' B'`.
    Commutator,
    /// `[A: B]` is `A B A'`.
    Conjugate,
    /// `[A / B]` is `A B A A B' A`.
    Slash,
}

impl Alg {
    /// Returns whether nothing was written.
    pub fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    pub(crate) fn from_moves(moves: impl IntoIterator<Item = Move>) -> Self {
        Self { nodes: moves.into_iter().map(Node::Move).collect() }
    }

    /// Returns the number of [`Alg::moves`] without writing them out, or `u64::MAX` if it is more.
    pub fn length(&self) -> u64 {
        let lengths = self.nodes.iter().map(|node| match node {
            Node::Move(_) => 1,
            Node::Group(group) => group.length,
        });
        lengths.fold(0, u64::saturating_add)
    }

    /// Returns the nodes at this level, in runs of moves that were written with nothing between.
    pub(crate) fn words(&self) -> impl Iterator<Item = &[Node]> + Clone {
        self.nodes.chunk_by(|first, second| match (first, second) {
            (Node::Move(first), Node::Move(second)) => first.span.end == second.span.start,
            _ => false,
        })
    }

    /// Returns the first result of `find` on this sequence or on one in its brackets.
    pub(crate) fn find_nested<T>(&self, find: &mut impl FnMut(&Self) -> Option<T>) -> Option<T> {
        find(self).or_else(|| {
            let groups = self.nodes.iter().filter_map(Node::as_group);
            groups.flat_map(Group::operands).find_map(|operand| operand.find_nested(find))
        })
    }

    /// Calls `change` on each move as it is written.
    pub(crate) fn change_moves(&mut self, change: &mut impl FnMut(&mut Move)) {
        for node in &mut self.nodes {
            match node {
                Node::Move(step) => change(step),
                Node::Group(group) => {
                    group.first.change_moves(change);
                    group.second.iter_mut().for_each(|(_, second)| second.change_moves(change));
                }
            }
        }
    }
}

impl Group {
    pub(crate) fn new(first: Alg, second: Option<(Operator, Alg)>, amount: i64) -> Self {
        let mut group = Self { first, second, amount, length: 0 };
        let lengths = group.parts().map(|(part, times)| match part.nodes[..] {
            [Node::Move(_)] => 1,
            _ => part.length().saturating_mul(times.unsigned_abs()),
        });
        group.length = lengths.fold(0, u64::saturating_add).saturating_mul(amount.unsigned_abs());
        group
    }

    /// Returns the operands that make up one repeat, in order, each with its own amount.
    pub(crate) fn parts(&self) -> impl DoubleEndedIterator<Item = (&Alg, i64)> {
        let second = self.second.as_ref().map_or(&self.first, |(_, second)| second);
        self.pattern().iter().map(move |&(operand, times)| ([&self.first, second][operand], times))
    }

    /// Returns [`Group::parts`] with 0 for the first operand and 1 for the second.
    pub(crate) fn pattern(&self) -> &'static [(usize, i64)] {
        match self.second {
            None => &[(0, 1)],
            Some((Operator::Commutator, _)) => &[(0, 1), (1, 1), (0, -1), (1, -1)],
            Some((Operator::Conjugate, _)) => &[(0, 1), (1, 1), (0, -1)],
            Some((Operator::Slash, _)) => &[(0, 1), (1, 1), (0, 2), (1, -1), (0, 1)],
        }
    }

    pub(crate) fn operands(&self) -> impl Iterator<Item = &Alg> {
        [&self.first].into_iter().chain(self.second.as_ref().map(|(_, second)| second))
    }
}

impl Node {
    pub(crate) fn as_move(&self) -> Option<&Move> {
        match self {
            Self::Move(step) => Some(step),
            Self::Group(_) => None,
        }
    }

    pub(crate) fn as_group(&self) -> Option<&Group> {
        match self {
            Self::Move(_) => None,
            Self::Group(group) => Some(group),
        }
    }
}

impl From<Group> for Node {
    fn from(group: Group) -> Self {
        Self::Group(Box::new(group))
    }
}

impl Layers {
    pub(crate) fn is_unstated(self) -> bool {
        matches!(self, Self::Unstated | Self::Disputed(_))
    }
}

impl Move {
    pub(crate) fn new(family: impl Into<Cow<'static, str>>, amount: i64) -> Self {
        Self {
            layers: Layers::Unstated,
            family: family.into(),
            amount,
            caret_from: None,
            span: 0..0,
        }
    }

    /// Returns `error` pointing at this move.
    pub(crate) fn locate(&self, error: Error) -> Error {
        error.at(self.span.start as usize..self.span.end as usize)
    }
}

impl FromStr for Alg {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        parse(text, Dialect::new("3x3x3", Vocabulary::Cube(3)))
    }
}

/// Returns `items`, backwards if `amount` is negative.
pub(crate) fn in_order<I: DoubleEndedIterator>(
    mut items: I,
    amount: i64,
) -> impl Iterator<Item = I::Item> {
    std::iter::from_fn(move || if amount < 0 { items.next_back() } else { items.next() })
}
