//! The events of competitions, and their scrambles by WCA regulation 4b3.
//!
//! Seeds are a stored format: no change may alter the order in which random numbers are drawn.

mod clock;
mod cubes;
mod random_turns;
mod small;

use super::scrambler::{Draw, Setup, stopped};
use crate::names::named;
use crate::puzzle::MemoryCap;
use crate::solve::ThreePhases;
use crate::{Alg, Error, Method, Puzzle};
pub(super) use cubes::MOST_MOVES;
use small::SmallPuzzle;

/// An event of a competition. Its name is the WCA's id, such as `333bf`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ScrambleEvent {
    /// `222`.
    Cube2,
    /// `333`.
    Cube3,
    /// `444`.
    Cube4,
    /// `555`.
    Cube5,
    /// `666`.
    Cube6,
    /// `777`.
    Cube7,
    /// `333bf`.
    Blindfolded3,
    /// `333fm`.
    FewestMoves,
    /// `333oh`.
    OneHanded,
    /// `333mbf`. Each scramble is for one cube.
    MultiBlind,
    /// `444bf`.
    Blindfolded4,
    /// `555bf`.
    Blindfolded5,
    /// `clock`.
    Clock,
    /// `minx`.
    Megaminx,
    /// `pyram`.
    Pyraminx,
    /// `skewb`.
    Skewb,
    /// `sq1`.
    Square1,
    /// `fto`.
    Octahedron,
}

named!(ScrambleEvent, "event", {
    Cube2 = "222" | "2x2x2" | "2x2": "2x2x2 Cube",
    Cube3 = "333" | "3x3x3" | "3x3": "3x3x3 Cube",
    Cube4 = "444" | "4x4x4" | "4x4": "4x4x4 Cube",
    Cube5 = "555" | "5x5x5" | "5x5": "5x5x5 Cube",
    Cube6 = "666" | "6x6x6" | "6x6": "6x6x6 Cube",
    Cube7 = "777" | "7x7x7" | "7x7": "7x7x7 Cube",
    Blindfolded3 = "333bf": "3x3x3 Blindfolded",
    FewestMoves = "333fm": "3x3x3 Fewest Moves",
    OneHanded = "333oh": "3x3x3 One-Handed",
    MultiBlind = "333mbf": "3x3x3 Multi-Blind",
    Blindfolded4 = "444bf": "4x4x4 Blindfolded",
    Blindfolded5 = "555bf": "5x5x5 Blindfolded",
    Clock = "clock": "Clock",
    Megaminx = "minx" | "megaminx": "Megaminx",
    Pyraminx = "pyram" | "pyraminx": "Pyraminx",
    Skewb = "skewb": "Skewb",
    Square1 = "sq1" | "square-1": "Square-1",
    Octahedron = "fto": "Face-Turning Octahedron",
});

impl ScrambleEvent {
    /// Returns the event's puzzle.
    pub fn puzzle(self) -> Puzzle {
        Puzzle::named(self.name()).expect("each id names a puzzle")
    }

    /// Returns whether its scrambles lead to uniformly random states. The others are random moves.
    pub fn is_uniform(self) -> bool {
        !matches!(
            self,
            Self::Cube5 | Self::Cube6 | Self::Cube7 | Self::Blindfolded5 | Self::Megaminx
        )
    }

    pub(super) fn draw(self, setup: &Setup) -> Result<Draw, Error> {
        let small =
            |puzzle: SmallPuzzle| -> Draw { Box::new(move |rng, _| Ok(puzzle.scramble(rng))) };
        let turns = |size| -> Draw { Box::new(move |rng, _| Ok(random_turns::cube(size, rng))) };
        Ok(match self {
            Self::Cube2 => small(SmallPuzzle::pocket_cube(setup.puzzle())),
            Self::Pyraminx => small(SmallPuzzle::pyraminx(setup.puzzle())),
            Self::Skewb => small(SmallPuzzle::skewb(setup.puzzle())),
            Self::Cube3 | Self::OneHanded => cubes::three(setup, cubes::Form::Plain)?,
            Self::Blindfolded3 | Self::MultiBlind => cubes::three(setup, cubes::Form::Blindfolded)?,
            Self::FewestMoves => cubes::three(setup, cubes::Form::FewestMoves)?,
            Self::Cube4 | Self::Blindfolded4 => cubes::four(setup, self == Self::Blindfolded4)?,
            Self::Cube5 => turns(5),
            Self::Cube6 => turns(6),
            Self::Cube7 => turns(7),
            Self::Blindfolded5 => Box::new(|rng, _| {
                let mut alg = random_turns::cube(5, rng);
                alg.nodes.extend(Alg::from_moves(random_turns::orientation(3, rng)).nodes);
                Ok(alg)
            }),
            Self::Megaminx => Box::new(|rng, _| Ok(random_turns::megaminx(rng))),
            Self::Clock => Box::new(|rng, _| Ok(clock::scramble(rng))),
            Self::Square1 => square1(setup)?,
            Self::Octahedron => octahedron(setup)?,
        })
    }
}

fn square1(setup: &Setup) -> Result<Draw, Error> {
    /// By the WCA's count. The fast method is optimal on every state that is nearer.
    const LEAST: u64 = 11;
    let (states, solver) = (setup.states(None)?, setup.solver(|it| it.method(Method::Fast))?);
    Ok(Box::new(move |rng, limits| {
        loop {
            let alg = solver.moves_to(&states.draw(rng), usize::MAX, limits)?;
            if alg.length() >= LEAST {
                return Ok(alg);
            }
        }
    }))
}

fn octahedron(setup: &Setup) -> Result<Draw, Error> {
    const MOST: u64 = 32;
    let (puzzle, deadline) = (setup.puzzle().clone(), setup.limits.untimed());
    super::check_memory(
        &puzzle,
        MemoryCap::new(setup.memory),
        puzzle.memory_needed() + ThreePhases::BYTES,
    )?;
    let (states, solver) = (setup.states(None)?, ThreePhases::new(&puzzle, deadline));
    let solver = solver.map_err(|_| stopped(deadline))?;
    Ok(Box::new(move |rng, limits| {
        let deadline = limits.start();
        let solution = solver.solve(&states.draw(rng), MOST, deadline);
        puzzle.invert(&solution.map_err(|_| stopped(deadline))?)
    }))
}
