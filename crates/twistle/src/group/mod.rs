//! The permutation group that some moves generate: its order, its orbits and its members.
//!
//! `points` turns a puzzle into plain permutations, `action` finds their orbits, `chain` is the
//! Schreier-Sims algorithm, and `reach` decides membership where pieces may be identical.

mod action;
mod chain;
mod cosets;
mod membership;
mod numbering;
mod points;
mod prover;
mod reach;
mod shapes;

use std::collections::BTreeMap;
use std::fmt;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use bytesize::ByteSize;
use num_bigint::BigUint;

pub(crate) use crate::math::permutation::inverse;
use crate::puzzle;
use crate::runtime::{Memory, lock};
use crate::{Error, ErrorCode, Limits, Puzzle, State};
pub(crate) use action::{Action, Names, Tally, is_distinct};
pub(crate) use chain::{Budget, Chain, Refusal};
pub(crate) use membership::Membership;
pub(crate) use numbering::{Cell, Numbering};
pub(crate) use points::{Coloring, Images, Points};
pub(crate) use prover::{Prover, Schedule};
pub use reach::Reach;
pub(crate) use shapes::Shapes;

/// A few minutes of work.
const MOST_STEPS: f64 = 2e11;
/// The memory kept back for the program, and for each point of the puzzle and its rotated states.
const RESERVE: u64 = 16_000_000;
const RESERVE_A_POINT: u64 = 600;
/// The least memory that a chain is given.
const LEAST_CHAIN: u64 = 1_000_000;

/// Everything that some moves can do to a puzzle. Its facts are proved, not just probable.
///
/// Identical pieces are told apart, and orientation that the puzzle hides is ignored.
///
/// ```
/// use twistle::{Group, Puzzle, Reach};
///
/// let cube = Puzzle::cube(3)?;
/// let group = Group::builder(&cube).moves(["R", "U"]).build()?.expect("it was not stopped");
/// assert_eq!(group.size().to_string(), "73483200");
/// assert_eq!(group.reaches(&cube.parse_state("F")?)?, Reach::Unreachable);
/// # Ok::<(), twistle::Error>(())
/// ```
pub struct Group {
    puzzle: Puzzle,
    action: Action,
    chain: Chain,
    size: BigUint,
    /// The budget of one chain.
    bytes: u64,
    /// They keep the memory of [`Group::reaches`] from growing with the threads that call it.
    coloring: Mutex<()>,
    deciding: Mutex<()>,
}

/// The settings of a [`Group`].
#[derive(Debug)]
#[must_use]
pub struct GroupBuilder {
    puzzle: Puzzle,
    moves: Option<Vec<String>>,
    memory: Option<ByteSize>,
    stop: Option<Arc<AtomicBool>>,
}

/// Places among which a [`Group`] can move a piece.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PieceOrbit {
    kind: String,
    places: Vec<String>,
    orientations: usize,
}

impl GroupBuilder {
    /// Chooses the generators, each a move or a sequence. The default is a cube's six face turns,
    /// or the moves of another puzzle without its rotations.
    pub fn moves(self, moves: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { moves: Some(moves.into_iter().map(Into::into).collect()), ..self }
    }

    /// Caps the memory. The default is that of a [solver](crate::SolverBuilder::memory).
    pub fn memory(self, cap: ByteSize) -> Self {
        Self { memory: Some(cap), ..self }
    }

    /// Stops soon after another thread, or a signal handler, sets `flag`.
    pub fn stop_flag(self, flag: Arc<AtomicBool>) -> Self {
        Self { stop: Some(flag), ..self }
    }

    /// Works out the group, or returns `None` if the stop flag ended that early.
    ///
    /// A group that would take more than a few minutes, or than the memory, is refused as too large.
    /// The error then says how much memory it needs.
    pub fn build(self) -> Result<Option<Group>, Error> {
        let puzzle = &self.puzzle;
        let moves = self.moves.unwrap_or_else(|| puzzle::usual_moves(puzzle));
        let is_stopped = || self.stop.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed));
        let points = Points::new(puzzle);
        let mut finer = points.clone();
        let visible = finer.add_quotients(puzzle);
        let cap = self.memory.map_or_else(|| Memory::measure().default_cap(), |cap| cap.0);
        let a_move = size_of::<u32>() * finer.len() + 128;
        let fixed = RESERVE + RESERVE_A_POINT * finer.len() as u64 + (a_move * moves.len()) as u64;
        // Identical pieces need a second chain, and a list of their arrangements.
        let shares = if is_distinct(&points.colors(&puzzle.solved())) { 1 } else { 3 };
        let refuse = |refusal| match refusal {
            Refusal::Stopped => Ok(None),
            Refusal::TooLarge => Err(too_large(puzzle)),
            Refusal::Memory(chain) => Err(too_little_memory(cap, fixed + shares * chain)),
        };
        let mut generators = Vec::new();
        let mut is_moved = vec![false; points.len()];
        for text in &moves {
            let transform = puzzle.parse_alg(text).and_then(|alg| {
                let transform = puzzle.transform(&alg)?;
                puzzle.check_keeps_shape(&alg).map(|()| transform)
            });
            let transform =
                transform.map_err(|error| error.within(format_args!("the move {text:?}")))?;
            let images = finer.images(&transform);
            action::mark_moved(&images, &mut is_moved);
            if is_stopped() {
                return Ok(None);
            }
            if is_moved.iter().filter(|&&it| it).count() > Chain::MOST_POINTS {
                return refuse(Refusal::TooLarge);
            }
            if fixed + shares * LEAST_CHAIN > cap {
                return refuse(Refusal::Memory(LEAST_CHAIN));
            }
            generators.push(images);
        }
        let bytes = cap.saturating_sub(fixed) / shares;
        let budget = Budget { bytes, steps: MOST_STEPS, is_stopped: &is_stopped };
        let finer = Action::of_images(finer, generators);
        Group::new(puzzle, points, finer, visible, &budget).map(Some).or_else(refuse)
    }
}

fn too_large(puzzle: &Puzzle) -> Error {
    let message = format!(
        "these moves move too many pieces of {} to work out their group in a few minutes",
        puzzle.name()
    );
    Error::new(ErrorCode::TooLarge, message)
}

fn too_little_memory(cap: u64, needed: u64) -> Error {
    let message = format!(
        "a memory cap of {} is too small; this group needs at least {} MB",
        ByteSize(cap).display().si(),
        needed.div_ceil(1_000_000)
    );
    Error::new(ErrorCode::TooLarge, message)
}

impl Group {
    /// Starts setting up a group of `puzzle`.
    pub fn builder(puzzle: &Puzzle) -> GroupBuilder {
        GroupBuilder { puzzle: puzzle.clone(), moves: None, memory: None, stop: None }
    }

    /// `finer` acts on the `points` and on the quotients after them, which show the `visible` points.
    fn new(
        puzzle: &Puzzle,
        points: Points,
        finer: Action,
        mut visible: Vec<u32>,
        budget: &Budget,
    ) -> Result<Self, Refusal> {
        visible.sort_unstable();
        let is_visible = |point: u32| visible.binary_search(&point).is_ok();
        let mut size = None;
        let mut action = finer;
        // Where only some pieces of an orbit hide their twists, the elements that differ in those
        // alone are the last levels of a chain that starts with what shows.
        if action.points.len() > points.len() {
            let chain = action.chain(is_visible, budget)?;
            size = Some(chain.factors().filter(|it| is_visible(it.0)).map(|(_, n)| n).product());
            action.generators.iter_mut().for_each(|images| images.truncate(points.len()));
            action = Action::of_images(points, action.generators);
        }
        let chain = action.chain(|_| true, budget)?;
        let size = size.unwrap_or_else(|| chain.factors().map(|(_, n)| n).product());
        let (coloring, deciding) = Default::default();
        Ok(Self {
            puzzle: puzzle.clone(),
            action,
            chain,
            size,
            bytes: budget.bytes,
            coloring,
            deciding,
        })
    }

    /// Returns the number of elements.
    pub fn size(&self) -> &BigUint {
        &self.size
    }

    /// Returns the orbits of the pieces that move or twist, in the order of their first places.
    pub fn orbits(&self) -> Vec<PieceOrbit> {
        let layout = self.puzzle.layout();
        let orbit = |orbit_points: &[u32]| {
            let places: BTreeMap<_, _> =
                orbit_points.iter().map(|&point| self.action.points.locate(point)).collect();
            let first = self.action.points.locate(orbit_points[0]).0;
            PieceOrbit {
                kind: layout.orbit_of(first).noun.clone(),
                places: places.keys().map(|&place| layout.labels[place].clone()).collect(),
                orientations: orbit_points.len() / places.len(),
            }
        };
        self.action.tracks().map(orbit).collect()
    }

    /// Says whether the moves lead from the solved state to `state`. A built-in puzzle may start
    /// in any orientation.
    ///
    /// The only error is a state of another puzzle.
    pub fn reaches(&self, state: &State) -> Result<Reach, Error> {
        self.reaches_within(state, &Limits::default())
    }

    /// As [`Group::reaches`], but the answer is [`Reach::Unknown`] if the time or the stop flag of
    /// `limits` ends the work. With identical pieces it can take seconds.
    pub fn reaches_within(&self, state: &State, limits: &Limits) -> Result<Reach, Error> {
        self.puzzle.check_is(state.puzzle(), "state")?;
        let Self { action, chain, .. } = self;
        let deadline = limits.start();
        let _sole = (action.points.len() > Chain::MOST_POINTS).then(|| lock(&self.coloring));
        let (start, solved) = (action.points.colors(state), self.puzzle.solved());
        let rotated =
            self.puzzle.rotations().iter().map(|rotation| solved.apply(&rotation.transform));
        let tally = action.tally(&start);
        let goals = rotated.map(|goal| action.points.colors(&goal));
        let goals: Vec<_> = goals.filter(|goal| action.tally(goal) == tally).collect();
        let Some(names) = goals.first().map(|goal| action.names(goal)) else {
            return Ok(Reach::Unreachable);
        };
        let goals: Vec<_> = goals.iter().map(|goal| action.renamed(goal, &names)).collect();
        let budget = Budget {
            bytes: self.bytes,
            steps: MOST_STEPS / 100.0,
            is_stopped: &|| deadline.is_over(),
        };
        Ok(action.reach(chain, &action.renamed(&start, &names), &goals, &budget, &self.deciding))
    }
}

impl PieceOrbit {
    /// Returns what one of its pieces is called, such as `corner`.
    pub fn kind(&self) -> &str {
        &self.kind
    }

    /// Returns the label of the piece that belongs in each place.
    pub fn places(&self) -> &[String] {
        &self.places
    }

    /// Returns the number of orientations in which a piece can arrive in one place.
    pub fn orientations(&self) -> usize {
        self.orientations
    }
}

impl fmt::Debug for Group {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Group");
        fields.field("puzzle", &self.puzzle).field("size", &self.size).finish_non_exhaustive()
    }
}
