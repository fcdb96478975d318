//! Scrambles: random states where they can be solved, and random moves elsewhere; and those for
//! events and for training.

mod depth;
mod events;
mod for_state;
mod moves;
mod scrambler;
mod sheet;
mod states;
mod subsets;

use bytesize::ByteSize;

use crate::math::SeededRng;
use crate::notation::Move;
use crate::puzzle::{Choice, MemoryCap, MoveSet, OrientedPiece};
use crate::{Error, ErrorCode, Limits, Metric, Puzzle};
pub use events::ScrambleEvent;
pub use moves::RandomMoves;
pub use scrambler::{Scramble, ScrambleOptions, Scrambler};
pub use sheet::Sheet;
pub use states::RandomStates;

/// Where a puzzle's scrambles come from.
///
/// ```
/// use twistle::{Limits, Puzzle, ScrambleSource};
///
/// let source = |size| ScrambleSource::new(&Puzzle::cube(size)?, None, None, &Limits::default());
/// assert!(matches!(source(2)?, ScrambleSource::States(_)));
/// assert!(matches!(source(5)?, ScrambleSource::Moves(_)));
/// # Ok::<(), twistle::Error>(())
/// ```
#[derive(Debug)]
pub enum ScrambleSource {
    /// Uniformly random states, which a [`Solver`](crate::Solver) reaches.
    States(RandomStates),
    /// Random moves, because a random state is too far to solve.
    Moves(RandomMoves),
}

impl ScrambleSource {
    /// Chooses random states if they are [quick to solve](RandomStates::are_quick_to_solve).
    ///
    /// `memory` is a cap, by default [a solver's](crate::SolverBuilder::memory). It never changes
    /// what a seed gives: one that is too small is an error that says how much is needed. Of the
    /// `limits`, only the stop flag applies.
    pub fn new(
        puzzle: &Puzzle,
        seed: Option<u64>,
        memory: Option<ByteSize>,
        limits: &Limits,
    ) -> Result<Self, Error> {
        // The 4x4x4 has 7 × 10⁴⁵ states already, so there is no need to count them.
        let is_big_cube = puzzle.cube_shape().is_some_and(|shape| shape.size > 3);
        if !is_big_cube
            && let Some(states) = RandomStates::within(puzzle, seed, memory, limits)?
            && states.are_quick_to_solve()
        {
            return Ok(Self::States(states));
        }
        RandomMoves::within(puzzle, seed, memory).map(Self::Moves)
    }

    /// As [`ScrambleSource::new`], but chooses random states on any puzzle. Where those are not quick
    /// to solve, [`Method::Fast`](crate::Method::Fast) reaches them.
    pub fn uniform(
        puzzle: &Puzzle,
        seed: Option<u64>,
        memory: Option<ByteSize>,
        limits: &Limits,
    ) -> Result<Self, Error> {
        RandomStates::within(puzzle, seed, memory, limits)?
            .map(Self::States)
            .ok_or_else(|| states::too_large(puzzle))
    }
}

fn seeded_or_not(seed: Option<u64>) -> Result<SeededRng, Error> {
    match seed {
        Some(seed) => Ok(SeededRng::seeded(seed)),
        None => SeededRng::unseeded().map_err(|error| {
            Error::new(ErrorCode::Io, format!("cannot read the system's randomness: {error}"))
        }),
    }
}

/// Returns the puzzle's own moves, as every release has ordered them.
fn default_choice(is_free_to_rotate: bool) -> Choice<'static> {
    Choice { names: None, metric: Metric::Htm, is_free_to_rotate }
}

/// Returns the most powers of moves to hold, whatever the memory cap.
fn most_steps(puzzle: &Puzzle) -> usize {
    const MOST_PLACES: usize = 60_000_000;
    (MOST_PLACES / puzzle.layout().len()).min(MoveSet::MOST_STEPS)
}

/// Returns an upper estimate of the memory in use once the chosen moves are a [`MoveSet`].
fn memory_with_moves(puzzle: &Puzzle, choice: &Choice) -> Result<u64, Error> {
    let (layout, most) = (puzzle.layout(), most_steps(puzzle));
    let moves = choice.moves(puzzle)?;
    let powers = |step: &Move| {
        let order = puzzle.transform_of(std::slice::from_ref(step)).order();
        usize::try_from(order).map_or(most, |order| most.min(order - 1))
    };
    let steps = most.min(moves.iter().map(powers).sum());
    // Each step is a permutation of the pieces, and each move one of the stickers too.
    let stickers: u64 = layout.orientations.iter().map(|&count| u64::from(count)).sum();
    let of_pieces = (steps * layout.len() * size_of::<OrientedPiece>()) as u64;
    let of_stickers = (moves.len().min(steps) * size_of::<u32>()) as u64 * stickers;
    Ok(puzzle.memory_needed() + of_pieces + of_stickers)
}

fn check_memory(puzzle: &Puzzle, cap: MemoryCap, needed: u64) -> Result<(), Error> {
    cap.check(format_args!("a scramble of {}", puzzle.name()), needed)
}
