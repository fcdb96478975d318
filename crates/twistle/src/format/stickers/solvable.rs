//! Whether turns can solve a solid's pieces. The invariants that have a name are derived from the
//! moves, and membership in their group decides the rest.

use std::sync::{Arc, Mutex};

use bytesize::ByteSize;

use super::solid::Solid;
use crate::puzzle::solvable::is_odd;
use crate::puzzle::{Mechanism, Orbit, OrientedPiece};
use crate::runtime::lock;
use crate::{Error, ErrorCode, Group, Puzzle, Reach, State};

pub(super) fn check(solid: &Solid, state: &State) -> Result<(), Error> {
    let (puzzle, slots) = (solid.puzzle, state.slots());
    for orbit in &puzzle.layout().orbits {
        check_orbit(solid, state, orbit)?;
    }
    if group(puzzle)?.is_none_or(|it| it.reaches(state) != Ok(Reach::Unreachable)) {
        return Ok(());
    }
    let unsolved = unsolved(state, 0..slots.len());
    let message = match unsolved[..] {
        [at] => format!("the {} at {} is twisted", noun(solid, at), solid.place_name(at)),
        [a, b] if slots[a].piece != nearest_solved(state).slots()[a].piece => swapped(solid, a, b),
        _ => "the pieces are all there, but some are swapped or twisted".into(),
    };
    let code = if unsolved.len() == 1 { ErrorCode::TwistedCorner } else { ErrorCode::Parity };
    Err(refusal(solid, code, &message, if unsolved.len() <= 2 { &unsolved } else { &[] }))
}

/// Checks an orbit's total twist and its parity, if every move and rotation keeps them.
fn check_orbit(solid: &Solid, state: &State, orbit: &Orbit) -> Result<(), Error> {
    let (places, puzzle) = (orbit.places.clone(), solid.puzzle);
    let Mechanism::Listed { generators, .. } = puzzle.mechanism() else { return Ok(()) };
    let mut moves = generators.iter().map(|it| &it.transform.slots[places.clone()]);
    let (slots, classes) = (&state.slots()[places.clone()], &puzzle.classes()[places.clone()]);
    let total = |slots: &[OrientedPiece]| {
        slots.iter().map(|it| usize::from(it.twist)).sum::<usize>()
            % usize::from(orbit.orientations)
    };
    let shows_twists = classes.iter().all(|class| class.orientations == orbit.orientations);
    if shows_twists && total(slots) != 0 && moves.clone().all(|it| total(it) == 0) {
        let (code, what) = match (orbit.orientations, total(slots)) {
            (2, _) => (ErrorCode::FlippedEdge, "flipped"),
            (3, 1) => (ErrorCode::TwistedCorner, "twisted clockwise"),
            (3, _) => (ErrorCode::TwistedCorner, "twisted counterclockwise"),
            _ => (ErrorCode::TwistedCorner, "twisted"),
        };
        // On a scrambled puzzle any piece may be the wrong one.
        return Err(match unsolved(state, places)[..] {
            [at] => {
                let message = format!("the {} at {} is {what}", orbit.noun, solid.place_name(at));
                refusal(solid, code, &message, &[at])
            }
            _ => refusal(solid, code, &format!("one {} is {what}", orbit.noun), &[]),
        });
    }
    let is_distinct =
        classes.iter().zip(places.clone()).all(|(it, at)| at == usize::from(it.representative));
    if is_distinct && is_odd(slots) && !moves.any(is_odd) {
        let code = ErrorCode::Parity;
        return Err(match unsolved(state, places)[..] {
            [a, b] => refusal(solid, code, &swapped(solid, a, b), &[a, b]),
            _ => refusal(solid, code, &format!("two {}s are swapped", orbit.noun), &[]),
        });
    }
    Ok(())
}

fn noun<'a>(solid: &Solid<'a>, place: usize) -> &'a str {
    &solid.puzzle.layout().orbit_of(place).noun
}

fn swapped(solid: &Solid, a: usize, b: usize) -> String {
    let [first, second] = [a, b].map(|at| solid.place_name(at));
    format!("the {}s at {first} and {second} are swapped", noun(solid, a))
}

fn refusal(solid: &Solid, code: ErrorCode, cause: &str, places: &[usize]) -> Error {
    let stickers = places.iter().flat_map(|&at| solid.net.stickers[at].clone());
    Error::new(code, format!("{cause}, which no turn can undo")).with_stickers(stickers.collect())
}

/// Returns the solved puzzle, in the orientation that agrees with `state` in the most places.
fn nearest_solved(state: &State) -> State {
    let solved = state.puzzle().solved();
    let rotated = state.puzzle().rotations().iter().map(|it| solved.apply(&it.transform));
    let wrong = |it: &State| it.slots().iter().zip(state.slots()).filter(|(a, b)| a != b).count();
    rotated.min_by_key(wrong).expect("the identity is a rotation")
}

fn unsolved(state: &State, places: std::ops::Range<usize>) -> Vec<usize> {
    let solved = nearest_solved(state);
    places.filter(|&at| state.slots()[at] != solved.slots()[at]).collect()
}

/// Returns the puzzle's group. Only the few built-in solids come here, and each is worked out once.
fn group(puzzle: &Puzzle) -> Result<Option<Arc<Group>>, Error> {
    static GROUPS: Mutex<Vec<(Puzzle, Arc<Group>)>> = Mutex::new(Vec::new());
    let mut groups = lock(&GROUPS);
    if let Some((_, group)) = groups.iter().find(|(known, _)| known == puzzle) {
        return Ok(Some(group.clone()));
    }
    let group = Group::builder(puzzle).memory(ByteSize::mb(64)).build()?.map(Arc::new);
    groups.extend(group.clone().map(|group| (puzzle.clone(), group)));
    Ok(group)
}
