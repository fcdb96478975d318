//! Hints for a solid's invalid stickers: a search over recolorings of one sticker, turns of whole
//! faces and swaps of two stickers, for a change that gives a solvable state. The input is never
//! repaired.

use super::scheme;
use super::solid::Solid;
use super::text::Typed;
use crate::puzzle::diagram::{Point, middle};
use crate::{Error, ErrorCode};

/// Adds to `error`, which `typed` gave, the change that would make it valid.
pub(super) fn add(error: Error, solid: &Solid, typed: &Typed) -> Error {
    if error.code() == ErrorCode::ColorCount {
        return recolor(error, solid, typed);
    }
    // A piece that is twisted or swapped on the puzzle itself is no mistake in its colors.
    let scheme = scheme::find(solid, typed);
    let invalid = invalid_places(solid, typed, &scheme);
    if invalid.is_empty() && !error.stickers().is_empty() {
        return error;
    }
    match turned_faces(solid, typed) {
        Some((turns, fixed)) => error
            .advising(format!("it is valid with {}", turns.join(" and ")))
            .with_correction(solid.faces().write(fixed.words())),
        None => swap(error, solid, typed, &scheme, &invalid),
    }
}

fn invalid_places(solid: &Solid, typed: &Typed, scheme: &[usize]) -> Vec<usize> {
    solid.invalid_places(&solid.pieces(&scheme::apply(scheme, typed)))
}

/// Where one color is one short, finds the sticker that should have it.
fn recolor(error: Error, solid: &Solid, typed: &Typed) -> Error {
    let Some(short) = typed.counts().iter().position(|&count| count + 1 == solid.each()) else {
        return error;
    };
    let fixed = |at: usize| {
        let mut words: Vec<&str> = typed.words().collect();
        words[at] = &typed.palette[short];
        Some((at, Typed::new(words).ok().filter(|it| solid.read(it).is_ok())?))
    };
    let (stickers, fixes): (Vec<usize>, Vec<Typed>) =
        error.stickers().iter().copied().filter_map(fixed).unzip();
    if stickers.is_empty() {
        return error;
    }
    let names: Vec<String> = stickers.iter().map(|&at| solid.sticker_name(at)).collect();
    let (names, color) = (names.join(" or "), typed.shown(short));
    let advice = format!("it would be valid if sticker {names} were {color}");
    let error = error.advising(advice).with_stickers(stickers);
    match &fixes[..] {
        [only] => error.with_correction(solid.faces().write(only.words())),
        _ => error,
    }
}

/// Turns one face after another, each time so that the fewest pieces are invalid. Returns the
/// turns in words and their result, if that is solvable.
fn turned_faces(solid: &Solid, typed: &Typed) -> Option<(Vec<String>, Typed)> {
    let (faces, sides) = (solid.net.faces.len(), solid.net.faces[0].outline.len());
    let turns: Vec<Vec<usize>> = (0..faces).map(|face| turn_of_face(solid, face)).collect();
    let turned = |typed: &Typed, face: usize| {
        let mut turned = typed.clone();
        for (from, &to) in (face * solid.each()..).zip(&turns[face]) {
            turned.cells[to] = typed.cells[from];
        }
        turned
    };
    let invalid = |it: &Typed| invalid_places(solid, it, &scheme::find(solid, it)).len();
    let (mut current, mut steps) = (typed.clone(), vec![0; faces]);
    let mut least = invalid(typed);
    for _ in 0..faces {
        let mut trials = Vec::new();
        for face in 0..faces {
            let mut trial = current.clone();
            for amount in 1..sides {
                trial = turned(&trial, face);
                let count = invalid(&trial);
                let is_unsolvable = count > 0 || solid.read(&trial).is_err();
                trials.push((count, is_unsolvable, face, amount, trial.clone()));
            }
        }
        let (count, is_unsolvable, face, amount, best) =
            trials.into_iter().min_by_key(|it| (it.0, it.1))?;
        if is_unsolvable && count >= least {
            return None;
        }
        (current, least, steps[face]) = (best, count, (steps[face] + amount) % sides);
        if !is_unsolvable {
            let turn = |(face, &steps): (usize, &usize)| {
                let (name, back) = (solid.net.faces[face].name, sides - steps);
                let way = if steps <= back { "clockwise" } else { "counterclockwise" };
                let degrees = 360 * steps.min(back) / sides;
                (steps > 0).then(|| format!("face {name} turned {degrees}° {way}"))
            };
            return Some((steps.iter().enumerate().filter_map(turn).collect(), current));
        }
    }
    None
}

/// Returns where each sticker of a face goes when its picture turns clockwise by one corner.
fn turn_of_face(solid: &Solid, face: usize) -> Vec<usize> {
    let outline = &solid.net.faces[face].outline;
    let [x, y] = middle(outline);
    let from_middle = |point: Point| [point[0] - x, point[1] - y];
    let cross = |a: Point, b: Point| a[0] * b[1] - a[1] * b[0];
    // A face may be drawn skewed, so a point is measured along the lines to two of its corners.
    let [a, b, c] = [0, 1, 2].map(|corner| from_middle(outline[corner]));
    let stickers = face * solid.each()..(face + 1) * solid.each();
    let spot = |sticker: usize| from_middle(middle(&solid.net.facets[sticker].outline));
    let image = |sticker: usize| {
        let along = [cross(spot(sticker), b), cross(a, spot(sticker))].map(|it| it / cross(a, b));
        let to = [0, 1].map(|axis| along[0] * b[axis] + along[1] * c[axis]);
        let distance = |&other: &usize| (spot(other)[0] - to[0]).hypot(spot(other)[1] - to[1]);
        stickers.clone().min_by(|p, q| distance(p).total_cmp(&distance(q))).unwrap_or(sticker)
    };
    stickers.clone().map(image).collect()
}

/// Tries each swap of two stickers of invalid pieces. A swap that spoils more has no such cure.
fn swap(error: Error, solid: &Solid, typed: &Typed, scheme: &[usize], invalid: &[usize]) -> Error {
    const MOST_INVALID: usize = 8;
    if invalid.len() > MOST_INVALID {
        return error;
    }
    let suspects: Vec<usize> =
        invalid.iter().flat_map(|&at| solid.net.stickers[at].clone()).collect();
    let mut swaps = Vec::new();
    for (index, &a) in suspects.iter().enumerate() {
        for &b in suspects[..index].iter().filter(|&&b| typed.cells[a] != typed.cells[b]) {
            let mut trial = typed.clone();
            trial.cells.swap(a, b);
            if solid.read_in(&trial, scheme).is_ok() {
                swaps.push(([a.min(b), a.max(b)], trial));
            }
        }
    }
    let Some((pair, fixed)) = swaps.first() else { return error };
    let error = error.advising(crate::format::hints::swap_advice(
        pair.map(|at| solid.sticker_name(at)),
        swaps.len() - 1,
    ));
    match swaps.len() {
        1 => error.with_correction(solid.faces().write(fixed.words())),
        _ => error,
    }
}
