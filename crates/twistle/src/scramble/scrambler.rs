//! [`Scrambler`]: numbered scrambles for an event, a subset, a subgroup or a distance.

use std::fmt;
use std::sync::{Arc, OnceLock};

use bytesize::ByteSize;
use serde::Deserialize;

use super::{RandomStates, ScrambleEvent, depth, seeded_or_not, states, subsets};
use crate::draw::Scene;
use crate::math::SeededRng;
use crate::runtime::Deadline;
use crate::{Alg, Error, ErrorCode, Limits, Metric, Puzzle, Solver, SolverBuilder, State};

/// What to scramble, as users give it: an event, or a subset, or moves, a depth or both.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct ScrambleOptions {
    /// Scrambles by the rules of this event.
    pub event: Option<ScrambleEvent>,
    /// Uniform states of one of [`ScrambleOptions::subsets`].
    pub subset: Option<String>,
    /// Uniform states of all that these moves make, in these moves.
    pub moves: Option<Vec<String>>,
    /// States that are exactly so many moves from solved. They are not uniform.
    pub depth: Option<usize>,
    /// The metric of the depth.
    pub metric: Option<Metric>,
    /// Gives the same states in every release. The default is the system's secure generator.
    pub seed: Option<u64>,
    /// In bytes. See [`SolverBuilder::memory`].
    pub memory: Option<u64>,
}

/// Makes the moves of one scramble.
pub(super) type Draw = Box<dyn Fn(&mut SeededRng, &Limits) -> Result<Alg, Error> + Send + Sync>;

/// An endless, numbered run of scrambles. Threads may share it.
///
/// They follow the WCA's rules, but only TNoodle may be used at an official competition.
///
/// ```
/// use twistle::{Limits, ScrambleEvent, Scrambler};
///
/// let scrambler = Scrambler::for_event(ScrambleEvent::Skewb, Some(7))?;
/// let scramble = scrambler.scramble(0, &Limits::default())?;
/// assert_eq!(scramble.alg().length(), 11);
/// assert!(scramble.picture().to_svg().starts_with("<svg"));
/// # Ok::<(), twistle::Error>(())
/// ```
pub struct Scrambler {
    draw: Draw,
    rng: SeededRng,
    kind: Arc<Kind>,
}

/// What the scrambles of one run share.
#[derive(Debug)]
struct Kind {
    event: Option<ScrambleEvent>,
    /// An event's is made on first use, since random moves need none.
    puzzle: OnceLock<Puzzle>,
    is_uniform: bool,
    title: String,
}

/// Moves that scramble a puzzle.
#[derive(Clone, Debug)]
pub struct Scramble {
    alg: Alg,
    kind: Arc<Kind>,
}

/// What a [`Draw`] is made from.
pub(super) struct Setup<'a> {
    kind: &'a Kind,
    pub memory: Option<ByteSize>,
    pub limits: &'a Limits,
    configure: &'a dyn Fn(SolverBuilder) -> SolverBuilder,
}

impl ScrambleOptions {
    /// Returns the names of the subsets: those for training, and the built-in sets of cases.
    pub fn subsets() -> impl Iterator<Item = &'static str> {
        subsets::names()
    }

    /// Returns the scrambler. The puzzle is by default that of the event or the subset, or the 3x3x3.
    ///
    /// `configure` may give its solver a cache and a listener. Of the `limits`, the stop flag applies.
    pub fn scrambler(
        &self,
        puzzle: Option<&Puzzle>,
        limits: &Limits,
        configure: impl Fn(SolverBuilder) -> SolverBuilder,
    ) -> Result<Scrambler, Error> {
        let (event, names) = (self.event, self.moves.as_deref());
        let is_uniform = event.is_none_or(ScrambleEvent::is_uniform) && self.depth.is_none();
        let mut kind = Kind { event, puzzle: OnceLock::new(), is_uniform, title: String::new() };
        if let Some(puzzle) = puzzle {
            kind.puzzle = puzzle.clone().into();
        }
        let setup =
            Setup { kind: &kind, memory: self.memory.map(ByteSize), limits, configure: &configure };
        let refuse = |message| Err(Error::new(ErrorCode::Unsupported, message));
        let (draw, what) = match (event, &self.subset, names, self.depth) {
            (.., None) if self.metric.is_some() => return refuse("a metric is for a depth"),
            (Some(event), None, None, None) => {
                if puzzle.is_some() {
                    setup.require(&event.puzzle(), event.name())?;
                }
                (event.draw(&setup)?, None)
            }
            (None, Some(subset), None, None) => {
                (subsets::named(subset, &setup)?, Some(subset.clone()))
            }
            (None, None, Some(names), None) => {
                (subsets::of_moves(names, &setup)?, Some(format!("<{}>", names.join(", "))))
            }
            (None, None, _, Some(depth)) => {
                let draw = depth::exactly(depth, names, self.metric.unwrap_or_default(), &setup)?;
                (draw, Some(format!("{depth} moves from solved")))
            }
            (None, None, None, None) => return refuse("give an event, a subset, moves or a depth"),
            _ => return refuse("give only one of an event, a subset, and moves or a depth"),
        };
        kind.title = match (event, what) {
            (Some(event), _) => crate::Named::summary(event).into(),
            (None, what) => format!("{}, {}", kind.puzzle().name(), what.unwrap_or_default()),
        };
        Ok(Scrambler { draw, rng: seeded_or_not(self.seed)?, kind: Arc::new(kind) })
    }
}

impl Kind {
    fn puzzle(&self) -> &Puzzle {
        self.puzzle.get_or_init(|| self.event.unwrap_or(ScrambleEvent::Cube3).puzzle())
    }
}

impl Setup<'_> {
    pub fn puzzle(&self) -> &Puzzle {
        self.kind.puzzle()
    }

    pub fn given_puzzle(&self) -> Option<&Puzzle> {
        self.kind.puzzle.get()
    }

    /// Makes `puzzle` the puzzle, or refuses another that was given. `what` needs it.
    pub fn require(&self, puzzle: &Puzzle, what: &str) -> Result<(), Error> {
        let given = self.kind.puzzle.get_or_init(|| puzzle.clone());
        if given == puzzle {
            return Ok(());
        }
        let message = format!("{what} is for the {}, not for {}", puzzle.name(), given.name());
        Err(Error::new(ErrorCode::Definition, message))
    }

    /// Returns the uniform states of some moves, or of all. Their own generator is not used.
    pub fn states(&self, names: Option<&[String]>) -> Result<RandomStates, Error> {
        RandomStates::of_moves(self.puzzle(), names, Some(0), self.memory, self.limits)?
            .ok_or_else(|| states::too_large(self.puzzle()))
    }

    pub fn builder(&self) -> SolverBuilder {
        self.memory.into_iter().fold(Solver::builder(self.puzzle()), SolverBuilder::memory)
    }

    /// With one thread for each state, a seed gives the same moves too.
    pub fn solver(&self, choose: impl Fn(SolverBuilder) -> SolverBuilder) -> Result<Solver, Error> {
        choose((self.configure)(self.builder().threads(1))).build()
    }
}

/// Returns the error of work that `deadline` has ended.
pub(super) fn stopped(deadline: Deadline) -> Error {
    match deadline.is_interrupted() {
        true => Error::new(ErrorCode::Interrupted, "interrupted"),
        false => Error::new(ErrorCode::Timeout, "the time ran out"),
    }
}

impl Scrambler {
    /// Returns the scrambler of an event, with no cache. Without a seed, it starts from 256 bits of the
    /// system's secure generator.
    pub fn for_event(event: ScrambleEvent, seed: Option<u64>) -> Result<Self, Error> {
        let options = ScrambleOptions { event: Some(event), seed, ..ScrambleOptions::default() };
        options.scrambler(None, &Limits::default(), |builder| builder)
    }

    /// Returns the scramble with this number. Each has random numbers of its own, so they may be made
    /// in any order. Of the `limits`, the time and the stop flag apply.
    pub fn scramble(&self, number: u64, limits: &Limits) -> Result<Scramble, Error> {
        self.scramble_with(self.rng.stream(number), limits)
    }

    /// As [`Scrambler::scramble`], under another seed, or with fresh randomness from the system. So
    /// one scrambler's tables serve any number of runs.
    pub fn scramble_from(
        &self,
        seed: Option<u64>,
        number: u64,
        limits: &Limits,
    ) -> Result<Scramble, Error> {
        self.scramble_with(seeded_or_not(seed)?.stream(number), limits)
    }

    fn scramble_with(&self, mut rng: SeededRng, limits: &Limits) -> Result<Scramble, Error> {
        let mut limits = limits.clone();
        (limits.max_length, limits.listing) = (None, None);
        Ok(Scramble { alg: (self.draw)(&mut rng, &limits)?, kind: Arc::clone(&self.kind) })
    }

    /// Returns the puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        self.kind.puzzle()
    }

    /// Returns the event, if it is for one.
    pub fn event(&self) -> Option<ScrambleEvent> {
        self.kind.event
    }

    /// Returns whether the states are uniformly random among those that were asked for.
    pub fn is_uniform(&self) -> bool {
        self.kind.is_uniform
    }

    /// Returns what the scrambles are for, such as `3x3x3 Blindfolded`, to head a [`Sheet`](crate::Sheet).
    pub fn title(&self) -> &str {
        &self.kind.title
    }
}

impl Scramble {
    /// Returns the moves.
    pub fn alg(&self) -> &Alg {
        &self.alg
    }

    /// Returns the event, if it is for one.
    pub fn event(&self) -> Option<ScrambleEvent> {
        self.kind.event
    }

    /// Returns whether the state is uniformly random among those that were asked for.
    pub fn is_uniform(&self) -> bool {
        self.kind.is_uniform
    }

    /// Returns the state that the moves make.
    pub fn state(&self) -> State {
        self.kind.puzzle().solved().play(&self.alg).expect("a scramble is legal")
    }

    /// Returns the picture of that state.
    pub fn picture(&self) -> Scene {
        Scene::new(&self.state())
    }
}

impl fmt::Display for Scramble {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.alg.fmt(f)
    }
}

impl fmt::Debug for Scrambler {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scrambler").field("title", &self.title()).finish_non_exhaustive()
    }
}
