//! Named goals: the steps of cubers' methods, single pieces, and the orbits of any puzzle.

use super::{Constraint, conjugated};
use crate::notation::Move;
use crate::puzzle::{Face, OrientedPiece};
use crate::{Error, ErrorCode, Puzzle, names};

/// The names that any cube may have, and how a message lists each.
const OF_CUBES: [(&str, &str); 4] = [
    ("cross", "cross"),
    ("f2l", "f2l"),
    ("eo", "edge-orientation (eo)"),
    ("oll", "last-layer-oriented (oll)"),
];

/// The 3x3x3's goals that are short for others.
const COMPOUNDS: [(&str, &str); 10] = [
    ("eo-fb", "eo"),
    ("xcross", "cross+FR+DFR"),
    ("eoline", "eo+DF+DB"),
    ("eocross", "eo+cross"),
    ("block-2x2x2", "DBL+DL+DB+BL"),
    ("block-2x2x3", "block-2x2x2+DFL+DF+FL"),
    ("first-block", "DL+FL+BL+DFL+DBL"),
    ("second-block", "first-block+DR+FR+BR+DFR+DBR"),
    ("cmll", "second-block+corners"),
    ("coll", "f2l+eo+corners"),
];

/// The 3x3x3's goals on an axis, and the rotation after which each is EO on F/B or DR on U/D.
const ON_AXES: [(&str, Option<&str>); 5] = [
    ("eo-rl", Some("y")),
    ("eo-ud", Some("x")),
    ("dr-ud", None),
    ("dr-rl", Some("z")),
    ("dr-fb", Some("x")),
];

/// Roux's steps, which leave the centers of the M slice free.
const OF_ROUX: [&str; 3] = ["first-block", "second-block", "cmll"];

/// The generators of the half-turn reduction, which no mask describes.
pub(super) const HTR: &str = "U2,D2,R2,L2,F2,B2";

/// Returns a name as it is compared.
pub(crate) fn key(name: &str) -> String {
    let key = name.trim().to_lowercase().replace([' ', '_'], "-");
    let bare = |name: &str| name.replace('-', "");
    let usual = of_3x3x3().find(|name| bare(name) == bare(&key).replace("lr", "rl"));
    usual.map_or(key, String::from)
}

/// Returns the names that only the 3x3x3 has.
pub(crate) fn of_3x3x3() -> impl Iterator<Item = &'static str> {
    ON_AXES.iter().map(|it| it.0).chain(["htr"]).chain(COMPOUNDS.iter().map(|it| it.0))
}

pub(super) fn is_3x3x3(puzzle: &Puzzle) -> bool {
    puzzle.cube_shape().is_some_and(|shape| shape.size == 3)
}

/// Returns what the names constrain of each place, and whether any colors may meet that. The
/// `fixed_places` must stay where they are.
pub(super) fn constraints(
    puzzle: &Puzzle,
    names: &str,
    fixed_places: &[usize],
) -> Result<(Vec<Constraint>, bool), Error> {
    let mut constraints = vec![Constraint::default(); puzzle.layout().len()];
    // Alone, DR is the domino reduction. Among other names it is the edge.
    let names = if is_3x3x3(puzzle) && key(names) == "dr" { "dr-ud" } else { names };
    // Labels with commas between them are a mask.
    let has_labels = !names.contains(',');
    for name in names.split(['+', ',']) {
        add(puzzle, name, has_labels, &mut constraints)?;
    }
    let is_roux = is_3x3x3(puzzle) && OF_ROUX.contains(&&*key(names));
    for &place in fixed_places.iter().filter(|_| puzzle.rotations().len() > 1) {
        if !is_roux || matches!(&*puzzle.layout().labels[place], "R" | "L") {
            constraints[place].piece = Some(puzzle.classes()[place].representative);
        }
    }
    // In any colors, the first block would have four choices of a bottom.
    Ok((constraints, !is_roux || key(names) != "first-block"))
}

fn add(
    puzzle: &Puzzle,
    name: &str,
    has_labels: bool,
    constraints: &mut [Constraint],
) -> Result<(), Error> {
    let key = key(name);
    if is_3x3x3(puzzle) {
        if let Some((_, parts)) = COMPOUNDS.iter().find(|it| it.0 == key) {
            return parts.split('+').try_for_each(|part| add(puzzle, part, true, constraints));
        }
        if let Some(&(_, rotation)) = ON_AXES.iter().find(|it| it.0 == key) {
            reduce(puzzle, key.starts_with("dr"), rotation, constraints);
            return Ok(());
        }
        if key == "htr" {
            let message = "htr is a subgroup, and cannot be joined with other goals";
            return Err(Error::new(ErrorCode::Unsupported, message));
        }
    }
    let mut is_known = false;
    for (place, constraint) in constraints.iter_mut().enumerate() {
        is_known |= constrain(puzzle, &key, place, constraint);
    }
    if is_known {
        return Ok(());
    }
    for (place, constraint) in constraints.iter_mut().enumerate() {
        if has_labels && is_piece(puzzle, name.trim(), place) {
            solve(puzzle, place, constraint);
            is_known = true;
        }
    }
    if is_known { Ok(()) } else { Err(unknown(puzzle, name.trim())) }
}

/// Returns whether `name` is the label of a place. On a cube its faces may come in any order.
fn is_piece(puzzle: &Puzzle, name: &str, place: usize) -> bool {
    let label = &puzzle.layout().labels[place];
    match puzzle.cube_shape() {
        Some(_) => {
            name.len() == label.len() && label.chars().all(|it| name.to_uppercase().contains(it))
        }
        None => name == label,
    }
}

fn solve(puzzle: &Puzzle, place: usize, constraint: &mut Constraint) {
    (constraint.piece, constraint.twist) = (Some(puzzle.classes()[place].representative), Some(0));
}

/// Asks for the edge orientation, or the domino reduction, that a rotation makes the usual one.
fn reduce(
    puzzle: &Puzzle,
    is_domino: bool,
    rotation: Option<&str>,
    constraints: &mut [Constraint],
) {
    let rotation = Vec::from_iter(rotation.map(|axis| Move::new(axis.to_string(), 1)));
    let (layout, rotation) = (puzzle.layout(), puzzle.transform_of(&rotation));
    let inverse = rotation.inverse();
    let is_in_slice = |place: usize| !layout.labels[place].contains(['U', 'D']);
    for (place, constraint) in constraints.iter_mut().enumerate() {
        let orbit = layout.orbit_of(place);
        if orbit.noun != "edge" && !(is_domino && orbit.noun == "corner") {
            continue;
        }
        let every = orbit
            .places
            .clone()
            .flat_map(|piece| (0..orbit.orientations).map(move |twist| (piece as u16, twist)));
        constraint.among.get_or_insert_with(|| every.collect()).retain(|&(piece, twist)| {
            let (place, held) = conjugated(puzzle, &inverse, place, OrientedPiece { piece, twist });
            held.twist == 0 && (!is_domino || is_in_slice(place) == is_in_slice(held.piece.into()))
        });
    }
}

/// Adds what a name asks of one place, and returns whether that is anything.
fn constrain(puzzle: &Puzzle, name: &str, place: usize, constraint: &mut Constraint) -> bool {
    let noun = puzzle.layout().orbit_of(place).noun.to_lowercase().replace([' ', '_'], "-");
    let faces = puzzle.cube_shape().map(|_| Face::in_label(&puzzle.layout().labels[place]));
    let is_edge = matches!(&*noun, "edge" | "wing");
    let is_solved = match (name, &faces) {
        ("cross", Some(faces)) => is_edge && faces.contains(&Face::D),
        ("edges", Some(_)) => is_edge,
        ("edge-orientation" | "eo", Some(_)) if noun == "edge" => {
            constraint.twist = Some(0);
            return true;
        }
        ("last-layer-oriented" | "oll", Some(faces)) if faces.contains(&Face::U) => {
            constraint.colors =
                faces.iter().map(|&face| Some(face).filter(|&f| f == Face::U)).collect();
            return true;
        }
        ("f2l" | "last-layer-oriented" | "oll", Some(faces)) => !faces.contains(&Face::U),
        _ => stem(name) == stem(&noun),
    };
    if is_solved {
        solve(puzzle, place, constraint);
    }
    is_solved
}

/// Returns the name of an orbit without what makes it a plural.
fn stem(name: &str) -> &str {
    name.trim_end_matches('s').trim_end_matches("-piece")
}

fn unknown(puzzle: &Puzzle, name: &str) -> Error {
    let applies = |(name, _): &(&str, &str)| {
        (0..puzzle.layout().len()).any(|at| constrain(puzzle, name, at, &mut Constraint::default()))
    };
    let mut known: Vec<String> =
        OF_CUBES.into_iter().filter(applies).map(|it| it.1.into()).collect();
    for orbit in &puzzle.layout().orbits {
        let plural = format!("{}s", orbit.noun.to_lowercase().trim_end_matches('s'));
        if !known.contains(&plural) {
            known.push(plural);
        }
    }
    known.extend(of_3x3x3().filter(|_| is_3x3x3(puzzle)).map(String::from));
    let labels = &puzzle.layout().labels;
    let near = names::suggestion(name, known.iter().chain(labels).map(String::as_str));
    let message = format!(
        "{} has no goal {name:?}{near}; name {}, a piece such as {}, or a subgroup in < >, or give a \
         mask with ? for what does not matter",
        puzzle.name(),
        known.join(", "),
        labels[0],
    );
    Error::new(ErrorCode::Unsupported, message)
}
