//! The WCA's notations for the Square-1, as in `(3,-1) /`, and for the Clock, as in `UR3+ y2`.
//!
//! Each is one [`Move`] of a family that no definition can name, so it prints without its puzzle.

use std::fmt::{self, Write};

use super::error::ParseError;
use super::parse::Parser;
use super::print::write_number;
use super::scan::Scanner;
use super::{MAX_AMOUNT, Move, Node};
use crate::Error;

/// A built-in puzzle with a notation, pictures and a solver of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Special {
    Square1,
    Clock,
}

/// The pins that are up in each move of the Clock, in the order of a scramble.
pub(crate) const PINS: [&str; 9] = ["UR", "DR", "DL", "UL", "U", "R", "D", "L", "ALL"];

/// Returns twelfths of a turn as a number from -5 to 6.
pub(crate) fn twelfths(amount: i64) -> i64 {
    (amount.rem_euclid(12) + 5) % 12 - 5
}

/// Returns the family of a pair of turns of the Square-1.
pub(crate) fn pair_name(top: i64, bottom: i64) -> String {
    format!("({},{})", twelfths(top), twelfths(bottom))
}

/// Returns the family of a move of the Clock. That of the far side is the moves that make it.
pub(crate) fn dial_name(pins: &str, is_behind: bool) -> String {
    if is_behind { format!("y2 {pins}+ y2") } else { format!("{pins}+") }
}

impl Move {
    /// Returns the turns of the top and the bottom, if this is a pair of the Square-1.
    pub(crate) fn pair(&self) -> Option<[i64; 2]> {
        let (top, bottom) = self.family.strip_prefix('(')?.strip_suffix(')')?.split_once(',')?;
        let turn = |text: &str| Some(twelfths(text.parse::<i64>().ok()? * (self.amount % 12)));
        Some([turn(top)?, turn(bottom)?])
    }

    /// Writes a move of the Square-1 or the Clock. Returns `None` for any other.
    #[inline]
    pub(super) fn write_special(&self, f: &mut fmt::Formatter<'_>) -> Option<fmt::Result> {
        match self.family.as_bytes() {
            [b'/'] => Some(f.write_str(if self.amount % 2 == 0 { "(0,0)" } else { "/" })),
            [b'(', ..] => self.pair().map(|[top, bottom]| write!(f, "({top},{bottom})")),
            [.., b'+', b'+'] => None,
            [.., b'+'] | [b'y', b'2', b' ', ..] => {
                let at = self.family.bytes().position(|byte| byte == b'+')?;
                let (before, after) = (&self.family[..at], &self.family[at + 1..]);
                let sign = if self.amount < 0 { '-' } else { '+' };
                let mut write = || {
                    f.write_str(before)?;
                    write_number(f, self.amount.unsigned_abs())?;
                    std::iter::once(sign).chain(after.chars()).try_for_each(|it| f.write_char(it))
                };
                Some(write())
            }
            _ => None,
        }
    }
}

impl Parser<'_> {
    /// Reads a move of `special`, if one comes next, and adds it to `nodes`.
    pub(super) fn special_step(
        &mut self,
        special: Special,
        in_square_brackets: bool,
        nodes: &mut Vec<Node>,
    ) -> Result<bool, Error> {
        let start = self.text.position;
        let step = match (special, self.text.peek()) {
            (Special::Square1, Some('/')) => {
                self.text.next();
                Some(Move::new("/", 1))
            }
            (Special::Square1, Some('(')) if self.pair_follows() => Some(self.pair(true)?),
            (Special::Square1, Some('-' | '+' | '0'..='9')) if !in_square_brackets => {
                Some(self.pair(false)?)
            }
            (Special::Square1, Some(c)) if c.is_ascii_alphanumeric() => {
                self.text.word(|c| c.is_ascii_alphanumeric());
                return Err(self.error_at(ParseError::NoPair, start));
            }
            (Special::Clock, Some(c)) if c.is_ascii_alphanumeric() => self.dial_turn()?,
            _ => return Ok(false),
        };
        let span = start as u32..self.text.position as u32;
        nodes.extend(step.map(|step| Node::Move(Move { span, ..step })));
        Ok(true)
    }

    /// Returns whether the bracket ahead opens a pair, and not a group that starts with one.
    fn pair_follows(&self) -> bool {
        let mut ahead = self.text.clone();
        ahead.next();
        ahead.skip_spaces();
        let is_numeric = matches!(ahead.peek(), Some('-' | '+' | '0'..='9'));
        while ahead.next_if(|c| matches!(c, '-' | '+' | '0'..='9' | ' ' | ',')).is_some() {}
        is_numeric && ahead.peek() != Some('/')
    }

    fn pair(&mut self, has_brackets: bool) -> Result<Move, Error> {
        let start = self.text.position;
        let read = |text: &mut Scanner| {
            (!has_brackets || text.eat('(')).then_some(())?;
            let top = signed(text)?;
            text.skip_spaces();
            let bottom = text.eat(',').then(|| signed(text))??;
            if has_brackets {
                text.skip_spaces();
            }
            (!has_brackets || text.eat(')')).then(|| Move::new(pair_name(top, bottom), 1))
        };
        read(&mut self.text).ok_or_else(|| self.error_at(ParseError::NoPair, start))
    }

    /// Returns `None` for the pins that ended a scramble until 2024, which turn nothing.
    fn dial_turn(&mut self) -> Result<Option<Move>, Error> {
        let start = self.text.position;
        if self.text.eat_word("y2") {
            self.text.eat('\'');
            return Ok(Some(Move::new("y2", 1)));
        }
        let word = self.text.word(|c| c.is_ascii_alphabetic());
        let hours = self.text.number();
        let sign = self.text.next_if(|c| c == '+' || c == '-');
        match (PINS.iter().position(|pins| *pins == word), hours, sign) {
            (Some(_), None | Some(..=MAX_AMOUNT), Some(sign)) => {
                let hours = hours.unwrap_or(1) as i64;
                Ok(Some(Move::new(
                    dial_name(&word, false),
                    if sign == '+' { hours } else { -hours },
                )))
            }
            (Some(..4), None, None) if self.only_pins_follow() => Ok(None),
            _ => Err(self.error_at(ParseError::NoDialTurn, start)),
        }
    }

    fn only_pins_follow(&self) -> bool {
        let mut ahead = self.text.clone();
        for _ in 0..3 {
            ahead.skip_spaces();
            _ = PINS[..4].iter().any(|pins| ahead.eat_word(pins));
        }
        ahead.skip_spaces();
        matches!(ahead.peek(), None | Some('\n' | '/'))
    }

    /// Returns whether the `//` ahead is two slashes of a Square-1: a comment has a letter.
    pub(super) fn are_slashes(&self) -> bool {
        /// Keeps a long line of slashes from taking quadratic time.
        const FARTHEST: usize = 200;
        if self.dialect.special != Some(Special::Square1) {
            return false;
        }
        let mut ahead = self.text.clone();
        if !ahead.eat_word("//") {
            return false;
        }
        // A later `//` would start the comment.
        let line = std::iter::from_fn(|| {
            (!ahead.clone().eat_word("//")).then(|| ahead.next_if(|c| c != '\n'))?
        });
        !line.take(FARTHEST).any(char::is_alphabetic)
    }
}

fn signed(text: &mut Scanner) -> Option<i64> {
    text.skip_spaces();
    let is_negative = text.next_if(|c| c == '+' || c == '-') == Some('-');
    let size = text.number().filter(|&size| size <= MAX_AMOUNT)? as i64;
    Some(if is_negative { -size } else { size })
}
