//! Uniformly random states.
//!
//! The 3x3x3 is shuffled by Fisher-Yates, with its twists and parity then made to cancel. Any other
//! puzzle takes a random coset representative from each level of a stabilizer chain. Seeds are a
//! stored format: no change may alter the order in which random numbers are drawn.

use std::fmt;
use std::sync::Arc;

use bytesize::ByteSize;

use super::{check_memory, default_choice, memory_with_moves, most_steps, seeded_or_not};
use crate::cube3::MODEL;
use crate::group::{Action, Budget, Chain, Points, Refusal, Shapes};
use crate::math::SeededRng;
use crate::notation::Special;
use crate::puzzle::{Choice, LegalMoves, MemoryCap, MoveSet, OrientedPiece, square1};
use crate::{Error, ErrorCode, Limits, Puzzle, State};

/// An endless run of states, each of those that the puzzle's moves can make as likely as any other.
///
/// To get a scramble, solve from the solved state to one of these.
///
/// ```
/// use twistle::{Limits, Puzzle, RandomStates, Solver};
///
/// let cube = Puzzle::cube(3)?;
/// let solver = Solver::builder(&cube).build()?;
/// for state in RandomStates::seeded(&cube, 7)?.take(2) {
///     let scramble = solver.solve_to(&cube.solved(), &state, &Limits::default())?;
///     assert_eq!(cube.parse_state(&scramble.to_string())?, state);
/// }
/// # Ok::<(), twistle::Error>(())
/// ```
#[derive(Clone)]
pub struct RandomStates {
    puzzle: Puzzle,
    source: Arc<Source>,
    rng: SeededRng,
}

enum Source {
    Cube3,
    Square1,
    Group(Action, Chain),
    Shapes(Shapes),
}

impl RandomStates {
    /// Starts from 256 bits of the system's randomness, so that every cube can come first.
    ///
    /// A puzzle whose group takes more than seconds to work out is refused as too large. So is one
    /// that needs more than the [default memory cap](crate::SolverBuilder::memory).
    pub fn new(puzzle: &Puzzle) -> Result<Self, Error> {
        Self::within_default_cap(puzzle, None)
    }

    /// Starts from a seed, which gives the same states in every release and on every machine.
    pub fn seeded(puzzle: &Puzzle, seed: u64) -> Result<Self, Error> {
        Self::within_default_cap(puzzle, Some(seed))
    }

    fn within_default_cap(puzzle: &Puzzle, seed: Option<u64>) -> Result<Self, Error> {
        Self::within(puzzle, seed, None, &Limits::default())?.ok_or_else(|| too_large(puzzle))
    }

    /// Returns `None` if no memory cap would do. So the cap never decides what a seed gives.
    pub(super) fn within(
        puzzle: &Puzzle,
        seed: Option<u64>,
        memory: Option<ByteSize>,
        limits: &Limits,
    ) -> Result<Option<Self>, Error> {
        Self::of_moves(puzzle, None, seed, memory, limits)
    }

    /// As [`RandomStates::within`], for the states that some moves make.
    pub(super) fn of_moves(
        puzzle: &Puzzle,
        names: Option<&[String]>,
        seed: Option<u64>,
        memory: Option<ByteSize>,
        limits: &Limits,
    ) -> Result<Option<Self>, Error> {
        /// The most that a stabilizer chain may take, whatever the cap.
        const CHAIN_BYTES: u64 = 1 << 28;
        /// A cube with more layers has more stickers that move than a chain takes.
        const MAX_CUBE_SIZE: usize = 32;
        let rng = seeded_or_not(seed)?;
        let states = |source| Some(Self { puzzle: puzzle.clone(), source: Arc::new(source), rng });
        match names {
            None if puzzle.special() == Some(Special::Square1) => {
                return Ok(states(Source::Square1));
            }
            None if *puzzle == *MODEL => return Ok(states(Source::Cube3)),
            _ => {}
        }
        if puzzle.cube_shape().is_some_and(|shape| shape.size > MAX_CUBE_SIZE) {
            return Ok(None);
        }
        let cap = MemoryCap::new(memory);
        let choice = Choice { names, ..default_choice(true) };
        let used = memory_with_moves(puzzle, &choice)?;
        let enough = used + CHAIN_BYTES;
        let bytes = CHAIN_BYTES.min(cap.left_after(used));
        if bytes == 0 {
            check_memory(puzzle, cap, enough)?;
        }
        let deadline = limits.untimed();
        let budget = Budget { bytes, steps: 4e9, is_stopped: &|| deadline.is_over() };
        let source = if puzzle.has_blocked_moves() {
            let moves = LegalMoves::new(puzzle, &choice)?;
            let Some(inverses) = moves.inverses() else { return Ok(None) };
            Shapes::new(&moves, inverses, &budget).map(Source::Shapes)
        } else {
            let moves = MoveSet::as_defined(puzzle, &choice, most_steps(puzzle))?;
            let action = Action::new(Points::new(puzzle), moves.generators());
            action.chain(|_| true, &budget).map(|chain| Source::Group(action, chain))
        };
        match source {
            Ok(source) => Ok(states(source)),
            Err(Refusal::Stopped) => Err(Error::new(ErrorCode::Interrupted, "interrupted")),
            Err(Refusal::TooLarge) => Ok(None),
            Err(Refusal::Memory(least)) if least > CHAIN_BYTES => Ok(None),
            Err(Refusal::Memory(_)) => check_memory(puzzle, cap, enough).map(|()| None),
        }
    }

    /// Returns whether a default [`Solver`](crate::Solver) gets to such a state in about a second.
    /// That is so on a 3x3x3, the Square-1 and the Clock, and on puzzles of up to about 10¹³ states.
    pub fn are_quick_to_solve(&self) -> bool {
        const MOST_STATES: f64 = 2e13;
        /// With blocked moves there are no pruning tables but the perimeter.
        const MOST_BLOCKED_STATES: f64 = 1e10;
        let is_3x3x3 = self.puzzle.cube_shape().is_some_and(|shape| shape.size == 3);
        match &*self.source {
            Source::Shapes(shapes) => shapes.magnitude() <= MOST_BLOCKED_STATES,
            _ => is_3x3x3 || self.puzzle.special().is_some() || self.most_states() <= MOST_STATES,
        }
    }

    /// Returns a bound on the number of states.
    pub(super) fn most_states(&self) -> f64 {
        match &*self.source {
            Source::Cube3 => 4.4e19,
            Source::Square1 => 1.2e13,
            Source::Group(action, chain) => chain.magnitude().min(self.arrangements(action)),
            Source::Shapes(shapes) => shapes.magnitude(),
        }
    }

    /// Returns a state that is drawn with `rng`.
    pub(super) fn draw(&self, rng: &mut SeededRng) -> State {
        self.source.draw(&self.puzzle, rng)
    }

    /// Returns a bound on the number of states, which is tighter than the group's size where many
    /// pieces are identical.
    fn arrangements(&self, action: &Action) -> f64 {
        let classes = self.puzzle.classes();
        let (mut identical, mut arrangements) = (vec![0.0; classes.len()], 1.0);
        for track in action.tracks() {
            let mut places: Vec<_> =
                track.iter().map(|&point| action.points.locate(point).0).collect();
            places.dedup();
            identical.fill(0.0);
            for (placed, class) in places.iter().map(|&place| classes[place]).enumerate() {
                identical[usize::from(class.representative)] += 1.0;
                let twists = (track.len() / places.len()).min(class.orientations.into());
                arrangements *=
                    (twists * (placed + 1)) as f64 / identical[usize::from(class.representative)];
            }
        }
        arrangements
    }
}

impl Source {
    fn draw(&self, puzzle: &Puzzle, rng: &mut SeededRng) -> State {
        let solved = puzzle.solved();
        match self {
            Self::Cube3 => {
                let mut pieces: Box<[OrientedPiece]> = solved.slots().into();
                // The swap pairs each unsolvable arrangement with one solvable one.
                if shuffle(&mut pieces[..8], 3, rng) != shuffle(&mut pieces[8..20], 2, rng) {
                    pieces.swap(8, 9);
                }
                State::new(puzzle, pieces)
            }
            Self::Square1 => square1::random_state(puzzle, rng),
            Self::Group(action, chain) => chain.sample_state(&action.points, &solved, rng),
            Self::Shapes(shapes) => shapes.sample(&solved, rng),
        }
    }
}

/// Shuffles and twists one orbit, with twists that cancel. Returns whether the shuffle is odd.
pub(super) fn shuffle(pieces: &mut [OrientedPiece], orientations: u8, rng: &mut SeededRng) -> bool {
    let (mut is_odd, mut total) = (false, 0);
    for last in (1..pieces.len()).rev() {
        let other = rng.below(last + 1);
        pieces.swap(other, last);
        is_odd ^= other != last;
        pieces[last].twist = rng.below(orientations.into()) as u8;
        total = (total + pieces[last].twist) % orientations;
    }
    pieces[0].twist = (orientations - total) % orientations;
    is_odd
}

pub(super) fn too_large(puzzle: &Puzzle) -> Error {
    let or = if puzzle.has_blocked_moves() { ", or has one-way or derived moves," } else { "" };
    let message = format!("{} is too large{or} to draw its states uniformly", puzzle.name());
    Error::new(ErrorCode::TooLarge, message)
}

impl Iterator for RandomStates {
    type Item = State;

    fn next(&mut self) -> Option<State> {
        Some(self.source.draw(&self.puzzle, &mut self.rng))
    }
}

impl fmt::Debug for RandomStates {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RandomStates").field("puzzle", &self.puzzle).finish_non_exhaustive()
    }
}
