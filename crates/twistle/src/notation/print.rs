//! Writes an [`Alg`] so that it reads back with the same meaning.

use std::fmt::{self, Write};

use super::{Alg, Group, Layers, Move, Node, Operator};

impl fmt::Display for Alg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, node) in self.nodes.iter().enumerate() {
            if index > 0 {
                f.write_char(' ')?;
            }
            match node {
                Node::Move(step) => step.fmt(f)?,
                Node::Group(group) => {
                    group.fmt(f)?;
                    f.write_str(if group.needs_one(self.nodes.get(index + 1)) { "1" } else { "" })?;
                }
            }
        }
        Ok(())
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(written) = self.write_special(f) {
            return written;
        }
        match self.layers {
            Layers::Unstated | Layers::Disputed(_) => {}
            Layers::One(layer) => write_number(f, layer.into())?,
            Layers::Range(outer, inner) => write!(f, "{outer}-{inner}")?,
        }
        if let Some(stem) = self.family.strip_suffix("++").filter(|_| self.amount < 0) {
            f.write_str(stem)?;
            f.write_char('-')?;
            f.write_char('-')?;
            return write_amount(f, -self.amount);
        }
        f.write_str(&self.family)?;
        // `f1` twice must not be taken for a move called `f12`.
        let could_be_name = self.family.ends_with(|c: char| c.is_ascii_digit())
            || self.caret_from.is_some_and(|from| self.amount.abs() >= from.get().into());
        if self.amount.abs() != 1 && could_be_name {
            f.write_str("^")?;
        }
        write_amount(f, self.amount)
    }
}

impl fmt::Display for Group {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let first = &self.first;
        match &self.second {
            None => write!(f, "({first})")?,
            Some((Operator::Commutator, second)) => write!(f, "[{first}, {second}]")?,
            Some((Operator::Conjugate, second)) => write!(f, "[{first}: {second}]")?,
            Some((Operator::Slash, second)) => write!(f, "[{first} / {second}]")?,
        }
        write_amount(f, self.amount)
    }
}

impl Group {
    /// Returns whether an amount of 1 must be written: `(R U) x3` looks like a repeat, and `(2f)`
    /// like a solver's count of moves.
    fn needs_one(&self, next: Option<&Node>) -> bool {
        let is_factor = matches!(next, Some(Node::Move(step))
            if step.family.eq_ignore_ascii_case("x") && step.amount > 2);
        let is_count = matches!((&self.first.nodes[..], &self.second), ([Node::Move(step)], None)
            if step.family == "f" && matches!(step.layers, Layers::One(_)));
        self.amount == 1 && (is_factor || is_count)
    }
}

fn write_amount(f: &mut fmt::Formatter<'_>, amount: i64) -> fmt::Result {
    if amount.unsigned_abs() != 1 {
        write_number(f, amount.unsigned_abs())?;
    }
    if amount < 0 { f.write_char('\'') } else { Ok(()) }
}

/// Most numbers are one digit, which is several times as fast to write as a character.
pub(super) fn write_number(f: &mut fmt::Formatter<'_>, number: u64) -> fmt::Result {
    if number < 10 { f.write_char(char::from(b'0' + number as u8)) } else { write!(f, "{number}") }
}
