//! Any built-in puzzle as its colors, face by face: `U = white white red ...  R = ...`.
//!
//! `text` splits the input into faces and colors. A cube then goes to its own checks. For another
//! solid, `scheme` finds the face of each color, `solid` recognizes the pieces, `solvable` checks
//! that turns can solve them, and `hints` looks for the likely mistake.

mod clock;
mod hints;
mod scheme;
mod solid;
mod solvable;
mod square1;
mod text;

use super::symbols::{Arrangement, FaceOrder, Stickers};
use super::{facelets, labels, pieces, sticker_colors, syntax};
use crate::notation::{Special, plain};
use crate::puzzle::color::TypedScheme;
use crate::puzzle::diagram::Diagram;
use crate::puzzle::{CubeShape, Face};
use crate::{Error, Puzzle, State};
use solid::Solid;
use text::Faces;

/// Returns whether `text` is meant as stickers, valid or not.
pub(super) fn resembles(puzzle: &Puzzle, text: &str) -> bool {
    match (puzzle.cube_shape(), Solid::of(puzzle)) {
        // With colons, or with no labels, a cube's stickers are facelets.
        (Some(shape), _) => {
            text.split_once('=').is_some_and(|(first, _)| !first.contains(':'))
                && cube_faces(shape).starts_with_label(text)
        }
        (None, Some(solid)) => {
            let is_moves = || puzzle.parse_alg(text).is_ok_and(|alg| puzzle.check(&alg).is_ok());
            solid.faces().resemble(text, is_moves) && labels::read(puzzle, text).is_err()
        }
        (None, None) => match puzzle.special() {
            Some(Special::Square1) => text.contains('=') && !text.contains('('),
            Some(Special::Clock) => {
                (text.contains('=') && !text.contains('+')) || clock::is_bare(text)
            }
            None => false,
        },
    }
}

pub(super) fn write(state: &State) -> String {
    let puzzle = state.puzzle();
    match (puzzle.cube_shape(), Solid::of(puzzle)) {
        (Some(shape), _) => {
            let names = state.scheme().unwrap_or(TypedScheme::USUAL).names();
            let colors = sticker_colors(shape, state).into_iter().map(|it| names[it as usize]);
            cube_faces(shape).write(colors)
        }
        (None, Some(solid)) => {
            let colors = solid.colors(state.slots());
            solid.faces().write(colors.into_iter().map(|face| solid.color_name(face)))
        }
        (None, None) => match puzzle.special() {
            Some(Special::Square1) => square1::write(state),
            Some(Special::Clock) => clock::write(state),
            None => labels::write(state),
        },
    }
}

pub(super) fn read(puzzle: &Puzzle, text: &str) -> Result<State, Error> {
    match (puzzle.cube_shape(), Solid::of(puzzle)) {
        (Some(shape), _) => read_cube(puzzle, shape, &cube_faces(shape).read(text)?),
        (None, Some(solid)) => {
            let typed = solid.faces().read(text)?;
            solid.read(&typed).map_err(|error| hints::add(error, &solid, &typed))
        }
        (None, None) => match puzzle.special() {
            Some(Special::Square1) => square1::read(puzzle, text),
            Some(Special::Clock) => clock::read(puzzle, text),
            None => labels::read(puzzle, text),
        },
    }
}

/// Returns for each of `labels` how many others come before it in `text`, and the words after it.
fn labelled_words<'a, const N: usize>(
    text: &'a str,
    labels: [&str; N],
) -> Result<[(usize, Vec<&'a str>); N], Error> {
    let (mut parts, mut latest) = (labels.map(|_| None), None);
    let wanted =
        || syntax(format!("write each of {} = once, with its values", labels.join(" =, ")));
    let words = text.split(|c| matches!(plain(c), ' ' | '\n' | ',' | ';' | '='));
    for word in words.filter(|word| !word.is_empty()) {
        let count = parts.iter().flatten().count();
        match labels.iter().position(|label| label.eq_ignore_ascii_case(word)) {
            Some(at) if parts[at].replace((count, Vec::new())).is_some() => return Err(wanted()),
            Some(at) => latest = Some(at),
            None => latest.and_then(|at| parts[at].as_mut()).ok_or_else(wanted)?.1.push(word),
        }
    }
    if parts.contains(&None) { Err(wanted()) } else { Ok(parts.map(Option::unwrap_or_default)) }
}

fn cube_faces(shape: &CubeShape) -> Faces {
    Faces { names: Face::ALL.map(Face::name).into(), each: shape.size * shape.size }
}

/// The usual colors stand for their usual faces, which keeps the cube's orientation.
fn read_cube(puzzle: &Puzzle, shape: &CubeShape, typed: &text::Typed) -> Result<State, Error> {
    let names = TypedScheme::USUAL.names();
    let usual = typed.words().map(|word| Some(Face::ALL[names.iter().position(|it| *it == word)?]));
    let usual = usual.collect::<Option<Vec<Face>>>().filter(|_| typed.is_even(6));
    if let Some(Ok(state)) = usual.map(|colors| pieces::state_of(puzzle, shape, &colors)) {
        return Ok(state);
    }
    let initials = typed.initials();
    let symbols = typed.cells.iter().map(|&cell| initials[cell]).collect();
    let arrangement = Arrangement::Labelled(FaceOrder::default());
    facelets::state(puzzle, shape, &Stickers { symbols, arrangement })
}

impl<'a> Solid<'a> {
    /// Returns the faces of a puzzle that has a net.
    fn of(puzzle: &'a Puzzle) -> Option<Self> {
        match puzzle.diagram() {
            Diagram::Net(net) => Some(Self { puzzle, net }),
            _ => None,
        }
    }
}
