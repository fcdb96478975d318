//! Uniform states of a subgroup, of a training subset, or of a set of cases.

use super::events::MOST_MOVES;
use super::scrambler::{Draw, Setup};
use super::states::shuffle;
use crate::math::SeededRng;
use crate::{CaseSet, Error, ErrorCode, Method, Puzzle, SetDefinition, State, move_list};

/// What is scrambled in a subset of the 3x3x3.
#[derive(Clone, Copy)]
enum Subset {
    /// The pieces whose names pass this test. All others are solved.
    Pieces(fn(&str) -> bool),
    /// The subgroup of these moves, in which the scramble is written too.
    Moves(&'static str),
    /// The subgroup of these moves. The scramble has any.
    Subgroup(&'static str),
}

const SUBSETS: [(&str, Subset); 12] = [
    ("ll", Subset::Pieces(|piece| piece.contains('U'))),
    (
        "lsll",
        Subset::Pieces(|piece| piece.contains('U') || (piece.contains('F') && piece.contains('R'))),
    ),
    ("ell", Subset::Pieces(|piece| piece.len() == 2 && piece.contains('U'))),
    ("cross-solved", Subset::Pieces(|piece| piece.len() == 3 || !piece.contains('D'))),
    ("edges", Subset::Pieces(|piece| piece.len() == 2)),
    ("corners", Subset::Pieces(|piece| piece.len() == 3)),
    ("lse", Subset::Moves("M U")),
    ("2gen", Subset::Moves("R U")),
    ("3gen", Subset::Subgroup("R U F")),
    ("eo", Subset::Subgroup("U D R L F2 B2")),
    ("dr", Subset::Subgroup("U D R2 L2 F2 B2")),
    ("htr", Subset::Subgroup("U2 D2 R2 L2 F2 B2")),
];

/// Returns the names of the training subsets, and then those of the sets of cases.
pub(super) fn names() -> impl Iterator<Item = &'static str> {
    SUBSETS.iter().map(|subset| subset.0).chain(CaseSet::NAMES.iter().copied())
}

/// Sets the puzzle of `setup` too, if none was given.
pub(super) fn named(name: &str, setup: &Setup) -> Result<Draw, Error> {
    let plain = |name: &str| name.replace(['-', '_', ' '], "").to_lowercase();
    let Some(name) = names().find(|known| plain(known) == plain(name)) else {
        let message = format!(
            "there is no subset {name:?}; there are {}",
            Vec::from_iter(names()).join(", ")
        );
        return Err(Error::new(ErrorCode::Syntax, message));
    };
    let Some(&(_, subset)) = SUBSETS.iter().find(|subset| subset.0 == name) else {
        let set =
            SetDefinition::named(name).open(setup.given_puzzle(), setup.memory, setup.limits)?;
        setup.require(set.puzzle(), name)?;
        return of_states(setup, move |rng| set.sample(rng));
    };
    let cube = Puzzle::cube(3)?;
    setup.require(&cube, name)?;
    let list = |moves| Vec::from_iter(move_list(moves).into_iter().map(String::from));
    match subset {
        Subset::Pieces(is_scrambled) => {
            of_states(setup, move |rng| shuffled(&cube, is_scrambled, rng))
        }
        Subset::Moves(moves) => of_moves(&list(moves), setup),
        Subset::Subgroup(moves) => {
            let states = setup.states(Some(&list(moves)))?;
            of_states(setup, move |rng| states.draw(rng))
        }
    }
}

/// Returns scrambles in all of the puzzle's moves for the unsolved states that `draw` gives.
fn of_states(
    setup: &Setup,
    draw: impl Fn(&mut SeededRng) -> State + Send + Sync + 'static,
) -> Result<Draw, Error> {
    let solver = setup.solver(|builder| builder)?;
    Ok(Box::new(move |rng, limits| {
        let state = std::iter::repeat_with(|| draw(rng)).find(|state| !state.is_solved());
        solver.moves_to(&state.expect("there is no end"), MOST_MOVES, limits)
    }))
}

/// Returns scrambles in `moves` for uniform states of all that they make.
pub(super) fn of_moves(moves: &[String], setup: &Setup) -> Result<Draw, Error> {
    /// The optimal search gets to any of so many states in about a second.
    const MOST_STATES: f64 = 1e11;
    let states = setup.states(Some(moves))?;
    let method = if states.most_states() <= MOST_STATES { Method::Optimal } else { Method::Fast };
    let solver = setup.solver(|builder| builder.moves(moves).method(method))?;
    Ok(Box::new(move |rng, limits| solver.moves_to(&states.draw(rng), usize::MAX, limits)))
}

fn shuffled(cube: &Puzzle, is_scrambled: fn(&str) -> bool, rng: &mut SeededRng) -> State {
    let (mut slots, mut is_odd, mut last_two) = (cube.solved().slots().to_vec(), false, [0; 2]);
    for orbit in &cube.orbits()[..2] {
        let places = Vec::from_iter(orbit.places().filter(|&at| is_scrambled(&cube.labels()[at])));
        let Some(&two) = places.first_chunk() else { continue };
        let mut pieces = Vec::from_iter(places.iter().map(|&place| slots[place]));
        is_odd ^= shuffle(&mut pieces, orbit.orientations, rng);
        for (&place, piece) in places.iter().zip(pieces) {
            slots[place] = piece;
        }
        last_two = two;
    }
    if is_odd {
        slots.swap(last_two[0], last_two[1]);
    }
    State::new(cube, slots.into())
}
