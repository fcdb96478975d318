//! Syntax errors in written moves, with their hints.

use super::{Alg, Layers, MAX_BYTES, MAX_MOVES, MAX_NESTING, Move, Node};
use crate::{Error, ErrorCode};

#[derive(Debug, thiserror::Error)]
pub(super) enum ParseError {
    #[error("{0:?} is not part of move notation")]
    Stray(char),
    #[error("{0:?} (U+{code:04X}) is not part of move notation", code = u32::from(*.0))]
    Foreign(char),
    #[error("this {0} is never closed")]
    Unclosed(&'static str),
    #[error("{0:?} closes nothing here")]
    Unopened(char),
    #[error("this number belongs to no move; write an amount right after its move, as in R2")]
    LooseNumber,
    #[error("this prime belongs to no move; write one, right after its move, as in R'")]
    LoosePrime,
    #[error("square brackets hold [A, B], [A: B] or [A / B]; use round ones for a plain group")]
    NoOperator,
    #[error("square brackets hold [A, B], [A: B] or [A / B]; write a plain group's moves out")]
    NoOperatorInNiss,
    #[error(
        "square brackets may hold a rotation in the WCA's old spelling, or turns; in their place \
         write {0} or {1}"
    )]
    RotationOrTurn(String, String),
    #[error("this list may be one sequence or several; write each without quotes and brackets")]
    ListOfSequences,
    #[error("this - may be a prime or may separate two moves; write ' or a space in its place")]
    PrimeOrDash,
    #[error("{0} is a move of the megaminx, not of a cube; add --puzzle megaminx")]
    MegaminxMove(String),
    #[error("one sign may turn the face, or all but the opposite layer; write {0} or {1}")]
    FaceOrRest(String, String),
    #[error("square brackets hold one comma; use more brackets to show what is meant")]
    SecondComma,
    #[error("a number must follow this sign, as in (R U)*6")]
    NoFactor,
    #[error("moves on the inverse cannot stand inside other brackets")]
    NestedNiss,
    #[error("x{0} may repeat the group or rotate the cube; write (...){0} or (...) {1}")]
    TimesOrRotation(u64, String),
    #[error("this number may be an amount or a layer; write {0} or {1}")]
    AmountOrLayer(String, String),
    #[error("{0}s may be Cube Explorer's slice move or two moves; write {1} or {2}")]
    SliceOrTwo(char, String, String),
    #[error("({0}f) may be a solver's count of the moves or a move; leave it out or write ({0}f)1")]
    CountOrMove(u64),
    #[error("there is no move {0}{1}; to repeat {0}, write {0}^{1}")]
    NameOrAmount(String, u64),
    #[error("a move of the Square-1 is a pair of turns such as (3,-1), or the slash /")]
    NoPair,
    #[error(
        "a move of the Clock is y2, or one of UR DR DL UL U R D L ALL with hours and a sign, as \
         in UR3+"
    )]
    NoDialTurn,
    #[error("brackets nest more than {MAX_NESTING} deep")]
    TooDeep,
    #[error("a sequence is limited to {MAX_MOVES} written moves and {} MiB", MAX_BYTES >> 20)]
    TooLong,
    #[error("this number is too large; the limit is {0}")]
    HugeNumber(u64),
}

impl From<ParseError> for Error {
    fn from(error: ParseError) -> Self {
        let code = match error {
            ParseError::TimesOrRotation(..)
            | ParseError::ListOfSequences
            | ParseError::PrimeOrDash
            | ParseError::FaceOrRest(..)
            | ParseError::AmountOrLayer(..)
            | ParseError::SliceOrTwo(..)
            | ParseError::CountOrMove(_) => ErrorCode::Ambiguous,
            ParseError::NameOrAmount(..) => ErrorCode::UnknownMove,
            ParseError::TooDeep | ParseError::TooLong | ParseError::HugeNumber(_) => {
                ErrorCode::TooLarge
            }
            _ => ErrorCode::Syntax,
        };
        Error::new(code, error)
    }
}

/// Returns the error that offers both readings of `U3Fw`: `layer` ends the amount of `before`, and
/// touches `step`.
pub(crate) fn disputed(before: &Node, layer: u8, step: &Move) -> Error {
    let (name, amount) = match before {
        Node::Move(before) => (Move { amount: 1, ..before.clone() }.to_string(), before.amount),
        Node::Group(group) if group.second.is_some() => ("[...]".into(), group.amount),
        Node::Group(group) => ("(...)".into(), group.amount),
    };
    let unlayered = Move { layers: Layers::Unstated, ..step.clone() };
    let (digits, layer) = (amount.unsigned_abs().to_string(), layer.to_string());
    let (kept, prime) =
        (digits.strip_suffix(&layer).unwrap_or(""), ["", "'"][usize::from(amount < 0)]);
    let as_amount = format!("{name}{digits}{prime} {step}");
    step.locate(
        ParseError::AmountOrLayer(as_amount, format!("{name}{kept}{prime} {layer}{unlayered}"))
            .into(),
    )
}

/// Returns the error for square brackets that hold only `inside`.
pub(super) fn no_operator(inside: &Alg, is_cube: bool, niss: bool) -> ParseError {
    let rotation = |node: &Node| {
        let step = node.as_move().filter(|step| step.layers.is_unstated())?;
        let is_face = |face: &&str| face.eq_ignore_ascii_case(&step.family);
        let face = ["u", "r", "f", "d", "l", "b"].iter().position(is_face)?;
        let is_lowercase = step.family.starts_with(|c: char| c.is_ascii_lowercase());
        let amount = if face < 3 { step.amount } else { -step.amount };
        (is_lowercase || inside.nodes.len() == 1)
            .then(|| Move::new(["y", "x", "z"][face % 3], amount))
    };
    match inside.nodes.iter().map(rotation).collect::<Option<Vec<Move>>>() {
        Some(rotations) if is_cube && (1..=3).contains(&rotations.len()) => {
            ParseError::RotationOrTurn(Alg::from_moves(rotations).to_string(), inside.to_string())
        }
        // Round brackets would put the moves on the inverse.
        _ if niss => ParseError::NoOperatorInNiss,
        _ => ParseError::NoOperator,
    }
}
