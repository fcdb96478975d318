//! A recursive-descent parser from text to an [`Alg`].
//!
//! The grammar is a superset of SiGN and of the WCA's notation; `docs/notation.md` defines it.

use super::error::{ParseError, disputed, no_operator};
use super::scan::Scanner;
use super::{
    Alg, Dialect, Group, Layers, Literal, MAX_AMOUNT, MAX_BYTES, MAX_MOVES, MAX_NESTING, Move,
    Node, Operator, Vocabulary, link, without_label,
};
use crate::Error;

/// Parses moves, a list of them as a program prints it, or a link that holds some.
pub(crate) fn parse(text: &str, dialect: Dialect) -> Result<Alg, Error> {
    if text.len() > MAX_BYTES {
        return Err(ParseError::TooLong.into());
    }
    let text = &*without_label(text);
    if let Some(address) = link::address(text) {
        return link::read(address, dialect, text.chars().count() as u32);
    }
    // With the prefix of bytes, `(b'R U')` is also moves.
    let Some(list) = Literal::parse(text).filter(|it| it.is_list && !it.is_bytes) else {
        return moves(text, dialect);
    };
    let has_sequences = list.strings > 1 && list.text.split_whitespace().count() > list.strings;
    if has_sequences || list.inner_lists > 1 {
        return Err(ParseError::ListOfSequences.into());
    }
    moves(&list.text, dialect)
}

pub(super) fn moves(text: &str, dialect: Dialect) -> Result<Alg, Error> {
    let (mut alg, undone) = sides(text, dialect)?;
    alg.nodes.extend(undone.nodes);
    Ok(alg)
}

/// Parses moves into those on the normal side, and those that undo the ones on the inverse.
pub(crate) fn sides(text: &str, dialect: Dialect) -> Result<(Alg, Alg), Error> {
    let mut parser = Parser {
        text: Scanner::new(text),
        dialect,
        disputed: None,
        has_plus: false,
        on_inverse: Vec::new(),
        nodes: 0,
    };
    let alg = parser.sequence(0, false)?;
    if parser.text.peek().is_some() {
        return Err(parser.unexpected());
    }
    Ok((alg, Alg { nodes: parser.on_inverse.into_iter().rev().collect() }))
}

pub(super) struct Parser<'a> {
    pub text: Scanner<'a>,
    pub dialect: Dialect<'a>,
    /// The end of the last amount, if it may as well be the layer of the next move.
    pub disputed: Option<u8>,
    /// Some move has the suffix `+`, so a `-` between two moves is a suffix too.
    pub has_plus: bool,
    /// The NISS groups so far, each inverted.
    on_inverse: Vec<Node>,
    nodes: usize,
}

impl Parser<'_> {
    /// Reads up to the first character that starts no move or group.
    fn sequence(&mut self, depth: usize, in_square_brackets: bool) -> Result<Alg, Error> {
        /// Room for a scramble, so that the list does not grow a few times for each.
        const USUAL_LENGTH: usize = 32;
        if depth > MAX_NESTING {
            return Err(self.error_at(ParseError::TooDeep, self.text.position - 1));
        }
        let mut nodes = Vec::with_capacity(if depth == 0 { USUAL_LENGTH } else { 0 });
        let mut end_of_last = None;
        let is_cube = matches!(self.dialect.vocabulary, Vocabulary::Cube(_));
        loop {
            while is_cube
                && self.disputed.is_none()
                && let Some(step) = self.plain_step()
            {
                nodes.push(Node::Move(step));
                self.count_node()?;
            }
            self.skip_blanks(in_square_brackets)?;
            if let Some(special) = self.dialect.special
                && self.special_step(special, in_square_brackets, &mut nodes)?
            {
                self.count_node()?;
                continue;
            }
            match self.text.peek() {
                Some(c) if c.is_ascii_alphanumeric() || c == '_' => self.push_step(&mut nodes)?,
                Some('-') if end_of_last != Some(self.text.position) && self.is_inverted_name() => {
                    self.push_step(&mut nodes)?;
                }
                Some('+' | '-') if end_of_last != Some(self.text.position) => {
                    let Some(pair) = self.carrot_pair(nodes.last()) else { break };
                    nodes.extend(pair.map(Node::Move));
                    self.count_node()?;
                }
                Some('(') if depth == 0 && self.skip_count(nodes.len())? => {}
                Some('(') if self.dialect.niss => self.niss(depth)?,
                Some('^') if self.text.clone().eat_word("^(") => self.niss(depth)?,
                Some('(' | '[') => nodes.push(self.group(depth + 1)?.into()),
                _ => break,
            }
            end_of_last = Some(self.text.position);
            self.count_node()?;
            // Back to the quick loop, which starts at a letter.
            self.text.skip_spaces();
        }
        if depth > 0 {
            // A million short groups would otherwise be mostly spare room.
            nodes.shrink_to_fit();
        }
        Ok(Alg { nodes })
    }

    #[inline(always)]
    fn count_node(&mut self) -> Result<(), Error> {
        self.nodes += 1;
        if self.nodes > MAX_MOVES { Err(ParseError::TooLong.into()) } else { Ok(()) }
    }

    fn push_step(&mut self, nodes: &mut Vec<Node>) -> Result<(), Error> {
        let dispute = self.disputed.take();
        let mut step = self.step()?;
        if let (Some(layer), Some(before)) = (dispute, nodes.last()) {
            self.settle(before, layer, &mut step)?;
        }
        nodes.push(Node::Move(step));
        Ok(())
    }

    /// Refuses a number that may belong to either move, or leaves that to a cube's size.
    fn settle(&self, before: &Node, layer: u8, step: &mut Move) -> Result<(), Error> {
        let is_ambiguous = match self.dialect.vocabulary {
            Vocabulary::Listed(names) => names.has(&format!("{layer}{}", step.family)),
            Vocabulary::Cube(_) if step.layers != Layers::Unstated => true,
            Vocabulary::Cube(_) => {
                step.layers = Layers::Disputed(layer);
                false
            }
        };
        if is_ambiguous { Err(disputed(before, layer, step)) } else { Ok(()) }
    }

    fn is_inverted_name(&self) -> bool {
        let Vocabulary::Listed(names) = self.dialect.vocabulary else { return false };
        let mut ahead = self.text.clone();
        ahead.eat('-') && names.ahead(&ahead).is_some()
    }

    /// Reads moves that were made on the inverse. Undone, they come last.
    fn niss(&mut self, depth: usize) -> Result<(), Error> {
        if depth > 0 {
            return Err(self.error_at(ParseError::NestedNiss, self.text.position));
        }
        self.text.eat('^');
        let Group { first, second, amount, .. } = self.group(1)?;
        if self.disputed.is_some() {
            return Err(self.error_at(ParseError::LooseNumber, self.text.position - 1));
        }
        self.on_inverse.push(Group::new(first, second, -amount).into());
        Ok(())
    }

    fn group(&mut self, depth: usize) -> Result<Group, Error> {
        let start = self.text.position;
        let square = self.text.next() == Some('[');
        let (first, second) = match square {
            true => self.operands(depth)?,
            false => (self.sequence(depth, false)?, None),
        };
        if !self.text.eat(if square { ']' } else { ')' }) {
            return Err(match self.text.peek() {
                None => Error::from(ParseError::Unclosed("bracket")).at(start..start + 1),
                Some(_) => self.unexpected(),
            });
        }
        if square && second.is_none() {
            let is_cube = matches!(self.dialect.vocabulary, Vocabulary::Cube(_));
            return Err(self.error_at(no_operator(&first, is_cube, self.dialect.niss), start));
        }
        Ok(Group::new(first, second, self.repeats()?))
    }

    /// Reads the inside of square brackets. `[A: B, C]` is the usual short form of `[A: [B, C]]`.
    fn operands(&mut self, depth: usize) -> Result<(Alg, Option<(Operator, Alg)>), Error> {
        let first = self.sequence(depth, true)?;
        let second = match self.text.next_if(|c| matches!(c, ',' | '/' | ':')) {
            Some(',') => Some((Operator::Commutator, self.sequence(depth, true)?)),
            Some('/') => Some((Operator::Slash, self.sequence(depth, true)?)),
            Some(_) => Some(match self.operands(depth + 1)? {
                (body, None) => (Operator::Conjugate, body),
                (a, b) => (Operator::Conjugate, Alg { nodes: vec![Group::new(a, b, 1).into()] }),
            }),
            None => None,
        };
        Ok((first, second))
    }

    /// Reads what follows a closing bracket: an amount, or a factor such as `*6`.
    fn repeats(&mut self) -> Result<i64, Error> {
        let bracket = self.text.clone();
        self.text.skip_spaces();
        let start = self.text.position;
        if self.text.peek() == Some('*') {
            return Ok(self.factor()?.unwrap_or(1));
        }
        let name = self.name_ahead().map(str::len);
        let mut ahead = self.text.clone();
        if name.is_none_or(|length| length == 1) && (ahead.eat('x') || ahead.eat('X')) {
            let is_spaced = ahead.eat(' ');
            if let Some(factor) = ahead.number().filter(|&factor| factor <= MAX_AMOUNT)
                && !ahead.peek().is_some_and(|c| c == '\'' || is_spaced && c.is_alphabetic())
                && ahead.peek() != Some('-')
            {
                if name.is_none() && matches!(self.dialect.vocabulary, Vocabulary::Listed(_)) {
                    self.text = ahead;
                    return Ok(factor as i64);
                }
                // After a space, `x2` is the everyday rotation. Nobody writes `x3` for one.
                if factor > 2 || is_spaced || start == bracket.position {
                    // With NISS, round brackets would put the rotation on the inverse.
                    let rotation = match self.dialect.niss {
                        true => format!(". x{factor}"),
                        false => format!("(x{factor})"),
                    };
                    let error = ParseError::TimesOrRotation(factor, rotation);
                    return Err(Error::from(error).at(ahead.since(start)));
                }
            }
        }
        self.text = bracket;
        self.amount()
    }

    #[cold]
    pub fn unexpected(&self) -> Error {
        let error = match self.text.peek().unwrap_or(' ') {
            c @ (')' | ']') => ParseError::Unopened(c),
            '\'' => ParseError::LoosePrime,
            ',' => ParseError::SecondComma,
            c if c.is_ascii() => ParseError::Stray(c),
            c => ParseError::Foreign(c),
        };
        self.error_at(error, self.text.position)
    }

    #[cold]
    pub fn error_at(&self, error: ParseError, start: usize) -> Error {
        Error::from(error).at(self.text.since(start))
    }
}
