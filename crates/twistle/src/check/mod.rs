//! Whether a solution solves its scramble, what it leaves, and its stages.

mod stages;

use std::collections::BTreeMap;

use serde::Serialize;

use crate::cube3::MODEL;
use crate::{Alg, Error, ErrorCode, Goal, Limits, Method, Metric, Outcome, SolverBuilder, State};

/// What a solution does to its scramble. Serialized, it is the command's JSON.
///
/// ```
/// let cube = twistle::Puzzle::cube(3)?;
/// let check = twistle::Check::new(&cube.parse_state("F [R U R', D]")?, &"[R U R', D]' F'".parse()?)?;
/// assert_eq!((check.solved, check.counts["htm"]), (true, 9));
/// # Ok::<(), twistle::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Check {
    /// Whether the puzzle ends solved, in any orientation.
    pub solved: bool,
    /// The number of moves, by the name of each [`CountMetric`](crate::CountMetric).
    pub counts: BTreeMap<&'static str, u64>,
    /// The pieces that are left, by kind.
    pub unsolved: Vec<Unsolved>,
    /// On the 3x3x3, the method that the moves follow, if they follow one.
    pub method: Option<Method>,
    /// On the 3x3x3, the moves split where each stage of that method is first reached.
    pub stages: Vec<CheckedStage>,
}

/// The unsolved pieces of one kind, by their places as the puzzle is held at the end.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Unsolved {
    /// Such as `corner`.
    pub kind: String,
    /// The places that hold another piece.
    pub misplaced: Vec<String>,
    /// The places whose own piece is twisted or flipped.
    pub twisted: Vec<String>,
}

/// One stage of a reconstruction.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct CheckedStage {
    /// Such as `cross`. Moves after the last stage that is reached are named `rest`.
    pub name: &'static str,
    /// The moves.
    pub moves: String,
    /// Their number in the metric.
    pub length: u64,
    /// The slice-turn metric for Roux, and otherwise the half-turn metric.
    pub metric: Metric,
    /// The fewest moves that do the same, once [`Check::find_optimal`] has proved it.
    pub optimal: Option<usize>,
    /// If that ran out of time, the length that it showed no way to be shorter than.
    pub lower_bound: Option<usize>,
    #[serde(skip)]
    job: Option<Job>,
}

/// The search for a stage's optimal length.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Job {
    /// Held as the goal's name expects.
    start: State,
    /// `None` is the solved cube.
    goal: Option<String>,
    moves: Option<&'static str>,
}

impl Check {
    /// Makes `solution` on `scramble`. It searches for nothing, so no stage has its optimal length yet.
    pub fn new(scramble: &State, solution: &Alg) -> Result<Self, Error> {
        let (puzzle, end) = (scramble.puzzle(), scramble.play(solution)?);
        let counts =
            puzzle.count(solution)?.iter().map(|(metric, count)| (metric.name(), count)).collect();
        let (method, stages) = match *puzzle == *MODEL {
            true => stages::split(scramble, solution)?,
            false => (None, Vec::new()),
        };
        Ok(Self { solved: end.is_solved(), counts, unsolved: unsolved(&end), method, stages })
    }

    /// Searches for the optimal length of each stage, within `limits` for each; with no time, for
    /// none. `builder` starts a
    /// solver of the 3x3x3 with the caller's threads, memory and cache.
    ///
    /// A stage has the moves that its method gives it: all face turns, except in Roux's steps and
    /// after EO in fewest moves. The error is an interruption, or a setting that cannot be used.
    pub fn find_optimal(
        &mut self,
        builder: impl Fn() -> SolverBuilder,
        limits: &Limits,
    ) -> Result<(), Error> {
        if limits.time.is_some_and(|time| time.is_zero()) {
            return Ok(());
        }
        for stage in &mut self.stages {
            let Some(Job { start, goal, moves }) = &stage.job else { continue };
            let mut builder = builder().method(Method::Optimal).auf(stage.name == "cmll");
            if let Some(goal) = goal {
                builder = builder.goal(Goal::named(&MODEL, goal)?);
            }
            if let Some(moves) = moves {
                builder = builder.moves(moves.split(' '));
            }
            match builder.build()?.solve(start, limits)? {
                Outcome::Solved(solution) => stage.optimal = Some(solution.length()),
                // The stage's own moves are a solution, where all face turns are allowed.
                Outcome::GaveUp { lower_bound, .. }
                    if lower_bound as u64 == stage.length
                        && stage.metric == Metric::Htm
                        && moves.is_none() =>
                {
                    stage.optimal = Some(lower_bound);
                }
                Outcome::GaveUp { lower_bound, .. } | Outcome::NoneWithinLength { lower_bound } => {
                    stage.lower_bound = Some(lower_bound);
                }
                Outcome::Interrupted { .. } => {
                    return Err(Error::new(ErrorCode::Interrupted, "interrupted"));
                }
                Outcome::Unreachable | Outcome::TooLong { .. } => {}
            }
        }
        Ok(())
    }
}

/// Returns the pieces that are not solved, in the orientation that leaves the fewest.
fn unsolved(end: &State) -> Vec<Unsolved> {
    let (puzzle, layout) = (end.puzzle(), end.puzzle().layout());
    let wrong = |goal: &State| {
        Vec::from_iter((0..layout.len()).filter(|&at| end.slots()[at] != goal.slots()[at]))
    };
    let goals = puzzle.rotations().iter().map(|it| puzzle.solved().apply(&it.transform));
    let goal = goals.min_by_key(|goal| wrong(goal).len()).expect("a puzzle has an orientation");
    let mut kinds = Vec::<Unsolved>::new();
    for place in wrong(&goal) {
        let kind = &layout.orbit_of(place).noun;
        let at = kinds.iter().position(|known| known.kind == *kind).unwrap_or_else(|| {
            kinds.push(Unsolved { kind: kind.clone(), misplaced: Vec::new(), twisted: Vec::new() });
            kinds.len() - 1
        });
        let list = match end.slots()[place].piece == goal.slots()[place].piece {
            true => &mut kinds[at].twisted,
            false => &mut kinds[at].misplaced,
        };
        list.push(layout.labels[place].clone());
    }
    kinds
}
