//! The events of the 3x3x3 and the 4x4x4, whose uniform states the fast method reaches.

use super::random_turns::orientation;
use crate::notation::{Move, Node};
use crate::scramble::scrambler::{Draw, Setup};
use crate::scramble::states::shuffle;
use crate::{Alg, Error, Method, State};

/// The most moves of a scramble of the 3x3x3.
pub(in crate::scramble) const MOST_MOVES: usize = 21;
/// The least distance of a state.
const LEAST: u64 = 2;
const FACES: [&str; 6] = ["U", "R", "F", "D", "L", "B"];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    Plain,
    Blindfolded,
    FewestMoves,
}

fn axis(step: &Move) -> Option<usize> {
    FACES.iter().position(|face| step.family.starts_with(face)).map(|face| face % 3)
}

pub(super) fn three(setup: &Setup, form: Form) -> Result<Draw, Error> {
    let (states, solver) = (setup.states(None)?, setup.solver(|it| it.method(Method::Fast))?);
    let puzzle = setup.puzzle().clone();
    let padding = vec![Move::new("R", -1), Move::new("U", -1), Move::new("F", 1)];
    let faces = FACES.map(|face| puzzle.transform_of(&[Move::new(face, 1)]));
    let near =
        faces.iter().flat_map(|face| (0..4).map(|amount| puzzle.solved().apply(&face.pow(amount))));
    let near = Vec::from_iter(near);
    Ok(Box::new(move |rng, limits| {
        let mut state = states.draw(rng);
        while near.contains(&state) {
            state = states.draw(rng);
        }
        let (before, after) = match form {
            Form::Plain => (Vec::new(), Vec::new()),
            Form::Blindfolded => (Vec::new(), orientation(2, rng)),
            Form::FewestMoves => (padding.clone(), padding.clone()),
        };
        if form == Form::FewestMoves {
            state = state.apply(&puzzle.transform_of(&after).inverse());
        }
        let start = puzzle.solved().apply(&puzzle.transform_of(&before));
        let mut limits = limits.clone().max_length(MOST_MOVES);
        limits.barred_axes = [before.last(), after.first()].map(|step| step.and_then(axis));
        let middle = puzzle.flat_moves(&solver.moves_between(&start, &state, &limits)?)?;
        Ok(Alg::from_moves([before, middle, after].concat()))
    }))
}

pub(super) fn four(setup: &Setup, is_blindfolded: bool) -> Result<Draw, Error> {
    const MOST: usize = 50;
    let (puzzle, solver) = (setup.puzzle().clone(), setup.solver(|it| it.method(Method::Fast))?);
    Ok(Box::new(move |rng, limits| {
        loop {
            // Only the twists of the corners have an invariant.
            let mut slots = puzzle.solved().slots().to_vec();
            for orbit in puzzle.orbits() {
                shuffle(&mut slots[orbit.places()], orbit.orientations, rng);
            }
            let state = State::new(&puzzle, slots.into());
            let mut alg = solver.moves_to(&state, MOST, limits)?;
            // Only the last moves can be rotations, and the state is as uniform without them.
            alg.nodes.retain(|node| node.as_move().and_then(axis).is_some());
            if alg.length() < LEAST {
                continue;
            }
            let last = alg.nodes.last().and_then(Node::as_move).and_then(axis);
            let mut endings = std::iter::repeat_with(|| orientation(2, rng));
            let ending =
                endings.find(|it| it.first().and_then(axis) != last).filter(|_| is_blindfolded);
            alg.nodes.extend(ending.into_iter().flatten().map(Node::Move));
            return Ok(alg);
        }
    }))
}
