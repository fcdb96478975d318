//! Finds the color scheme of a solid from its corners.
//!
//! Two neighboring colors of a corner fix the others, so one corner that is taken to be home gives
//! the face of every color. That is done from each corner, and the scheme with the fewest invalid
//! pieces is kept. A scheme is known only up to a rotation. The choice among those depends on the
//! names of the colors alone, so that two states of one puzzle are read alike.

use std::cmp::Reverse;

use super::solid::Solid;
use super::text::Typed;
use crate::puzzle::OrientedPiece;

/// Returns the face of each sticker's color.
pub(super) fn apply(scheme: &[usize], typed: &Typed) -> Vec<usize> {
    typed.cells.iter().map(|&cell| scheme[cell]).collect()
}

/// Returns the face of each color. There must be as many colors as faces.
pub(super) fn find(solid: &Solid, typed: &Typed) -> Vec<usize> {
    let invalid =
        |scheme: &Vec<usize>| solid.invalid_places(&solid.pieces(&apply(scheme, typed))).len();
    let faces = &solid.net.faces;
    let face_named = |word: &String| faces.iter().position(|it| it.name.eq_ignore_ascii_case(word));
    if let Some(scheme) = distinct(typed.palette.iter().map(face_named)) {
        return scheme;
    }
    let usual = |word: &String| (0..faces.len()).find(|&it| solid.color_name(it) == word);
    let usual = distinct(typed.palette.iter().map(usual));
    if let Some(scheme) = usual.as_ref().filter(|scheme| invalid(scheme) == 0) {
        return scheme.clone();
    }
    let corners = solid.puzzle.layout().orbits[0].places.clone();
    let learned = corners.map(|corner| grown_from(solid, typed, corner));
    let best = usual.into_iter().chain(learned).min_by_key(invalid);
    canonical(solid, typed, &best.expect("a solid has corners"))
}

fn distinct(faces: impl Iterator<Item = Option<usize>>) -> Option<Vec<usize>> {
    let faces: Vec<usize> = faces.collect::<Option<_>>()?;
    (0..faces.len()).all(|at| !faces[..at].contains(&faces[at])).then_some(faces)
}

/// Returns the scheme in which `first` is home. Colors that no corner places get the free faces.
fn grown_from(solid: &Solid, typed: &Typed, first: usize) -> Vec<usize> {
    let mut scheme: Vec<Option<usize>> = vec![None; typed.palette.len()];
    let cells = |place: usize| solid.net.stickers[place].iter().map(|&at| typed.cells[at]);
    let learn = |scheme: &mut Vec<Option<usize>>, place: usize, piece: OrientedPiece| {
        for (cell, face) in cells(place).zip(solid.colors_of(piece)) {
            if scheme[cell].is_none() && !scheme.contains(&Some(face)) {
                scheme[cell] = Some(face);
            }
        }
    };
    learn(&mut scheme, first, OrientedPiece { piece: first as u16, twist: 0 });
    let corners = solid.puzzle.layout().orbit_of(first).places.clone();
    for place in corners.clone().cycle().skip(first).take(corners.len() * scheme.len()) {
        let known = cells(place).filter(|&cell| scheme[cell].is_some()).count();
        if known < 2 || known == cells(place).len() {
            continue;
        }
        let fits = |&piece: &OrientedPiece| {
            let mut pairs = cells(place).zip(solid.colors_of(piece));
            pairs.all(|(cell, face)| scheme[cell].is_none_or(|it| it == face))
        };
        if let [piece] = Vec::from_iter(solid.candidates(place).filter(fits))[..] {
            learn(&mut scheme, place, piece);
        }
    }
    let mut free = (0..scheme.len()).filter(|&face| !scheme.contains(&Some(face)));
    scheme.iter().filter_map(|face| face.or_else(|| free.next())).collect()
}

/// Returns the rotation of `scheme` that has the most colors on their usual faces. Ties go by the
/// alphabet.
fn canonical(solid: &Solid, typed: &Typed, scheme: &[usize]) -> Vec<usize> {
    let solved = solid.puzzle.solved();
    let rotated = solid.puzzle.rotations().iter().map(|rotation| {
        let colors = solid.colors(solved.apply(&rotation.transform).slots());
        scheme.iter().map(|&face| colors[face * solid.each()]).collect::<Vec<_>>()
    });
    let rank = |scheme: &Vec<usize>| {
        let mut words: Vec<_> = scheme.iter().copied().zip(&typed.palette).collect();
        words.sort_unstable();
        let is_usual = |(face, word): &&(usize, &String)| {
            solid.color_name(*face).starts_with(&word.to_lowercase())
        };
        (Reverse(words.iter().filter(is_usual).count()), words)
    };
    rotated.min_by_key(rank).expect("the identity is a rotation")
}
