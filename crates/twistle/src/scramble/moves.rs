//! Random-move scrambles.
//!
//! Each move is drawn evenly from those that do not merge with an earlier one, as `U` would after
//! `U D`. Seeds are a stored format: no change may alter the order of the moves or of the draws.

use std::fmt;

use bytesize::ByteSize;

use super::{check_memory, default_choice, memory_with_moves, most_steps, seeded_or_not};
use crate::math::SeededRng;
use crate::notation::Move;
use crate::puzzle::{Choice, LegalMoves, MemoryCap, MoveSet};
use crate::{Alg, Error, Puzzle, State};

/// An endless run of scrambles made of random moves, for puzzles whose random states are too far
/// to solve. They mix well, but are not uniform.
///
/// ```
/// let scramble = twistle::RandomMoves::seeded(&twistle::Puzzle::cube(5)?, 7)?.next();
/// assert_eq!(scramble.map(|alg| alg.to_string().split(' ').count()), Some(60));
/// # Ok::<(), twistle::Error>(())
/// ```
pub struct RandomMoves {
    moves: Moves,
    solved: State,
    length: usize,
    rng: SeededRng,
}

/// The steps to draw from.
pub(super) enum Moves {
    /// A cube's outer blocks, each with its axis. Step `3 * i + k` turns block `i` by `k + 1`.
    /// Blocks commute just when they share an axis, so a large cube needs no permutations.
    Blocks(Vec<(Move, usize)>),
    Defined(MoveSet),
    /// Only steps that are legal are drawn.
    Legal(Box<LegalMoves>),
}

impl Moves {
    pub fn new(
        puzzle: &Puzzle,
        names: Option<&[String]>,
        memory: Option<ByteSize>,
    ) -> Result<Self, Error> {
        let choice = Choice { names, ..default_choice(false) };
        let Some(shape) = puzzle.cube_shape().filter(|_| names.is_none()) else {
            check_memory(puzzle, MemoryCap::new(memory), memory_with_moves(puzzle, &choice)?)?;
            if puzzle.has_blocked_moves() {
                return Ok(Self::Legal(Box::new(LegalMoves::new(puzzle, &choice)?)));
            }
            return MoveSet::as_defined(puzzle, &choice, most_steps(puzzle)).map(Self::Defined);
        };
        let mut blocks = Vec::new();
        for block in choice.moves(puzzle)? {
            let axis = shape.block(&block)?.face.axis();
            blocks.push((block, axis));
        }
        Ok(Self::Blocks(blocks))
    }

    fn len(&self) -> usize {
        match self {
            Self::Blocks(blocks) => 3 * blocks.len(),
            Self::Defined(moves) => moves.steps.len(),
            Self::Legal(moves) => moves.len(),
        }
    }

    fn merges(&self, path: &[u16], step: u16) -> bool {
        match self {
            Self::Blocks(blocks) => {
                let axis = |step: u16| blocks[usize::from(step / 3)].1;
                let mut commuting = path.iter().rev().take_while(|&&last| axis(last) == axis(step));
                commuting.any(|last| last / 3 == step / 3)
            }
            Self::Defined(moves) => moves.merges(path, step),
            Self::Legal(moves) => {
                path.last().is_some_and(|&last| moves.merged(last, step).is_some())
            }
        }
    }

    fn spell(&self, path: &[u16]) -> Vec<Move> {
        match self {
            Self::Blocks(blocks) => {
                let turn = |step: usize| Move {
                    amount: [1, 2, -1][step % 3],
                    ..blocks[step / 3].0.clone()
                };
                path.iter().map(|&step| turn(step.into())).collect()
            }
            Self::Defined(moves) => moves.spell(path).concat(),
            Self::Legal(moves) => moves.spell(path),
        }
    }

    /// Returns so many random moves from `start`, or fewer if no more can follow.
    pub fn walk(&self, start: &State, length: usize, rng: &mut SeededRng) -> Alg {
        let mut path = Vec::new();
        let mut legal = match self {
            Self::Legal(moves) => Some((moves, moves.cells(start))),
            _ => None,
        };
        while path.len() < length {
            let mut choices = Vec::from_iter(0..self.len() as u16);
            if let Some((moves, cells)) = &legal {
                choices.retain(|&step| moves.after(step, cells).is_some());
            }
            // At a dead end, the only way on is back.
            if legal.is_none() || choices.iter().any(|&step| !self.merges(&path, step)) {
                choices.retain(|&step| !self.merges(&path, step));
            }
            // On a puzzle whose moves all commute, each comes once.
            let Some(&step) = choices.get(rng.below(choices.len().max(1))) else { break };
            if let Some((moves, cells)) = &mut legal {
                *cells = moves.after(step, cells).expect("the step is legal");
            }
            path.push(step);
        }
        Alg::from_moves(self.spell(&path))
    }
}

impl RandomMoves {
    /// Starts from the system's randomness.
    pub fn new(puzzle: &Puzzle) -> Result<Self, Error> {
        Self::within(puzzle, None, None)
    }

    /// Starts from a seed, which gives the same scrambles in every release and on every machine.
    pub fn seeded(puzzle: &Puzzle, seed: u64) -> Result<Self, Error> {
        Self::within(puzzle, Some(seed), None)
    }

    pub(super) fn within(
        puzzle: &Puzzle,
        seed: Option<u64>,
        memory: Option<ByteSize>,
    ) -> Result<Self, Error> {
        let length = match puzzle.cube_shape() {
            // These are the lengths of competitions.
            Some(shape) => 20 * shape.size.max(4) - 40,
            None => 2 * puzzle.layout().len(),
        };
        let moves = Moves::new(puzzle, None, memory)?;
        Ok(Self {
            moves,
            solved: puzzle.solved(),
            length: length.clamp(40, 2000),
            rng: seeded_or_not(seed)?,
        })
    }
}

impl Iterator for RandomMoves {
    type Item = Alg;

    fn next(&mut self) -> Option<Alg> {
        Some(self.moves.walk(&self.solved, self.length, &mut self.rng))
    }
}

impl fmt::Debug for RandomMoves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RandomMoves").field("length", &self.length).finish_non_exhaustive()
    }
}
