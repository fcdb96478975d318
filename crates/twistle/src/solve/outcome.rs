//! How a solve ended, and its solution.

use std::fmt;
use std::time::Duration;

use super::Orientation;
use super::list::SolutionList;
use crate::Alg;
use crate::notation::Move;
use crate::phase::Pipeline;
use crate::runtime::Effort;

/// How a solve ended.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Outcome {
    /// A solution was found, and replayed on the puzzle.
    Solved(Solution),
    /// No sequence of the allowed moves reaches the goal.
    Unreachable,
    /// It is proved that no solution is within [`Limits::max_length`](crate::Limits::max_length).
    #[non_exhaustive]
    NoneWithinLength {
        /// No solution has fewer moves.
        lower_bound: usize,
    },
    /// The method's solution is longer than [`Limits::max_length`](crate::Limits::max_length). A
    /// shorter one may exist.
    #[non_exhaustive]
    TooLong {
        /// The method's solution.
        best: Solution,
    },
    /// The time ran out.
    #[non_exhaustive]
    GaveUp {
        /// No solution has fewer moves.
        lower_bound: usize,
        /// The shortest solution found, which is too long or not proved optimal.
        best: Option<Solution>,
    },
    /// The stop flag was set.
    #[non_exhaustive]
    Interrupted {
        /// No solution has fewer moves.
        lower_bound: usize,
    },
}

impl Outcome {
    /// Returns the outcome of a method that proves nothing, and has found its best solution.
    pub(super) fn of_unproved(mut best: Solution, max_length: Option<usize>) -> Self {
        best.is_optimal |= best.length == 0;
        match max_length {
            Some(most) if best.length > most => Self::TooLong { best },
            _ => Self::Solved(best),
        }
    }

    /// Returns the solution, if one was found.
    pub fn solution(self) -> Option<Solution> {
        match self {
            Self::Solved(solution) => Some(solution),
            _ => None,
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (cause, bound) = match self {
            Self::Solved(solution) => return solution.fmt(f),
            Self::Unreachable => return f.write_str("no sequence of these moves reaches the goal"),
            Self::TooLong { .. } => {
                return f
                    .write_str("this method finds no solution that short, but there may be one");
            }
            Self::NoneWithinLength { lower_bound } => ("no solution is that short", lower_bound),
            Self::GaveUp { lower_bound, .. } => ("the time ran out", lower_bound),
            Self::Interrupted { lower_bound } => ("interrupted", lower_bound),
        };
        match bound {
            0 | 1 => f.write_str(cause),
            _ => write!(f, "{cause}; it takes at least {bound} moves"),
        }
    }
}

/// Moves that reach the goal, and what it took to find them.
#[derive(Clone, Debug)]
pub struct Solution {
    pub(super) alg: Alg,
    pub(super) length: usize,
    pub(super) cost: Option<f64>,
    pub(super) is_optimal: bool,
    pub(super) steps: Vec<Step>,
    pub(super) pipeline: Option<Pipeline>,
    pub(super) turns: Vec<Alg>,
    pub(super) list: SolutionList,
    pub(super) is_cut_short: bool,
    pub(super) orientation: Option<Box<Orientation>>,
    pub(super) effort: Effort,
}

/// A part of a solution that does one thing.
#[derive(Clone, Debug)]
pub struct Step {
    pub(super) name: String,
    pub(super) goal: String,
    pub(super) description: String,
    pub(super) alg: Alg,
}

impl Step {
    /// Returns the name of the method's stage, such as `cross`. Several steps may share it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Returns a sentence that says how the puzzle looks once the stage is over.
    pub fn goal(&self) -> &str {
        &self.goal
    }

    /// Returns a sentence that says what the step does.
    pub fn description(&self) -> &str {
        &self.description
    }

    /// Returns the step's moves.
    pub fn alg(&self) -> &Alg {
        &self.alg
    }
}

impl Solution {
    /// Returns a solution of which nothing more is known.
    pub(super) fn new(moves: Vec<Move>) -> Self {
        let length = moves.iter().filter(|step| !matches!(&*step.family, "x" | "y" | "z")).count();
        let (alg, effort) = (Alg::from_moves(moves), Effort::default());
        let (steps, turns, list) = Default::default();
        Self {
            alg,
            length,
            cost: None,
            is_optimal: false,
            steps,
            pipeline: None,
            turns,
            list,
            is_cut_short: false,
            orientation: None,
            effort,
        }
    }

    /// Returns the solution with these moves, grouped as they are made together.
    pub(super) fn from_turns(turns: Vec<Vec<Move>>, length: usize, is_axial: bool) -> Self {
        let solution = Self { length, ..Self::new(turns.concat()) };
        if !is_axial {
            return solution;
        }
        Self { turns: turns.into_iter().map(Alg::from_moves).collect(), ..solution }
    }

    /// Returns the moves.
    pub fn alg(&self) -> &Alg {
        &self.alg
    }

    /// Returns the number of moves in the solver's metric. AUFs count as none, and so do rotations
    /// unless they are among the solver's moves.
    pub fn length(&self) -> usize {
        self.length
    }

    /// With [costs](crate::SolverBuilder::costs), returns their total. AUFs cost nothing.
    pub fn cost(&self) -> Option<f64> {
        self.cost
    }

    /// Returns whether the search proved that no solution is shorter, or with costs cheaper.
    pub fn is_optimal(&self) -> bool {
        self.is_optimal
    }

    /// With [`Limits::all`](crate::Limits::all), returns the solutions: the shortest first, and
    /// those of one length in the order of the moves. This one is the first.
    ///
    /// The first call unpacks them, at about 100 bytes a move, which the memory cap does not count.
    /// [`Solver::record`](crate::Solver::record) gives them as text within the cap.
    pub fn list(&self) -> &[Alg] {
        self.list.algs()
    }

    /// Returns whether the list lacks solutions, because of the limit on their number, on time or on
    /// memory.
    pub fn is_cut_short(&self) -> bool {
        self.is_cut_short
    }

    /// Returns the steps of a method that has them. Together they are the whole solution.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// Returns the colors that a [neutral](crate::SolverBuilder::neutral) solver has chosen.
    pub fn orientation(&self) -> Option<&Orientation> {
        self.orientation.as_deref()
    }

    /// Returns the phases of insertions that the fast method chose, for
    /// [`SolverBuilder::phases`](crate::SolverBuilder::phases).
    pub fn pipeline(&self) -> Option<&Pipeline> {
        self.pipeline.as_ref()
    }

    /// In an axial metric, returns the moves grouped as they are made together.
    pub fn turns(&self) -> &[Alg] {
        &self.turns
    }

    /// Returns the number of positions that the search generated.
    pub fn nodes(&self) -> u64 {
        self.effort.nodes
    }

    /// Returns the number of times that the search looked in a table.
    pub fn reads(&self) -> u64 {
        self.effort.reads
    }

    /// Returns the time of the search alone, without building or loading tables.
    pub fn time(&self) -> Duration {
        self.effort.time
    }
}

impl fmt::Display for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.alg.fmt(f)
    }
}
