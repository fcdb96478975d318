//! Skips what is ignored among moves: blanks, comments, timestamps and a solver's move count.

use super::Vocabulary;
use super::error::ParseError;
use super::parse::Parser;
use super::scan::Scanner;
use crate::Error;

/// What solvers write after the number in a closing `(18f)` or `(18 moves)`.
const UNITS: [&str; 16] = [
    "", "f", "q", "s", "sq", "h", "move", "moves", "htm", "qtm", "stm", "etm", "ftm", "ltm", "btm",
    "atm",
];

/// One count of the moves, such as `18f*`.
struct Count {
    number: u64,
    has_unit: bool,
    /// It is written as `3f`, which is also a move.
    is_like_move: bool,
}

impl Count {
    fn read(text: &mut Scanner) -> Option<Self> {
        let number = text.number()?;
        let is_spaced = text.eat(' ');
        let unit = text.word(|c| c.is_ascii_alphabetic());
        let is_optimal = text.eat('*') || text.eat_word(", optimal");
        // `(3F)` is a move, but `(18 HTM)` is not.
        let unit = if unit.len() > 1 { unit.to_lowercase() } else { unit };
        let is_like_move = unit == "f" && !is_spaced && !is_optimal;
        UNITS.contains(&unit.as_str()).then_some(Self {
            number,
            has_unit: !unit.is_empty(),
            is_like_move,
        })
    }
}

impl Parser<'_> {
    /// Skips spaces, pauses, comments, and commas where they are no operator.
    pub(super) fn skip_blanks(&mut self, in_square_brackets: bool) -> Result<(), Error> {
        loop {
            match self.text.peek() {
                Some(' ' | '\n' | '.') => _ = self.text.next(),
                Some(',') if !in_square_brackets => _ = self.text.next(),
                Some('/') if !self.are_slashes() && self.skip_comment()? => {}
                _ => return Ok(()),
            }
        }
    }

    fn skip_comment(&mut self) -> Result<bool, Error> {
        let start = self.text.position;
        if self.text.eat_word("//") {
            while self.text.next_if(|c| c != '\n').is_some() {}
        } else if self.text.eat_word("/*") {
            while !self.text.eat_word("*/") {
                if self.text.next().is_none() {
                    return Err(Error::from(ParseError::Unclosed("comment")).at(start..start + 2));
                }
            }
        }
        Ok(self.text.position > start)
    }

    /// Skips the time that a smart cube records after a move, as in `R@180`.
    #[inline]
    pub(super) fn skip_timestamp(&mut self) {
        for mark in ['@', '.'] {
            let has_digits = self.text.following().first().is_some_and(u8::is_ascii_digit);
            if !has_digits || !self.text.eat(mark) {
                return;
            }
            self.text.number();
        }
    }

    /// Skips the `(18f*)` or `(24q, 18f*)` with which a solver ends a line, after `written` moves.
    pub(super) fn skip_count(&mut self, written: usize) -> Result<bool, Error> {
        let (start, mut ahead) = (self.text.position, self.text.clone());
        ahead.next();
        if matches!(self.dialect.vocabulary, Vocabulary::Listed(it) if it.ahead(&ahead).is_some()) {
            return Ok(false);
        }
        let Some(Count { number: count, is_like_move, .. }) = Count::read(&mut ahead) else {
            return Ok(false);
        };
        let mut counts = 1;
        let mut are_like_moves = is_like_move;
        while ahead.eat(',') {
            ahead.skip_spaces();
            // Without units, as in `(1, 0)`, this is a turn of a Square-1.
            let Some(next) = Count::read(&mut ahead).filter(|it| it.has_unit) else {
                return Ok(false);
            };
            counts += 1;
            are_like_moves &= next.is_like_move;
        }
        if !ahead.eat(')') || (counts > 1 && are_like_moves) {
            return Ok(false);
        }
        let span = ahead.since(start);
        ahead.skip_spaces();
        if !matches!(ahead.peek(), None | Some('\n' | '/')) {
            return Ok(false);
        }
        // A small `(3f)` is also a wide move in brackets, which only a big cube has a use for.
        if let Vocabulary::Cube(size) = self.dialect.vocabulary
            && are_like_moves
            && (1..=size as u64).contains(&count)
        {
            if count != written as u64 {
                return Ok(false);
            } else if size > 3 {
                return Err(Error::from(ParseError::CountOrMove(count)).at(span));
            }
        }
        self.text = ahead;
        Ok(true)
    }
}
