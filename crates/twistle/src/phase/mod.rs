//! Phases, and pipelines of them.
//!
//! A [`Phase`] is data: moves and a goal. [`PhaseSolver`] derives pruning tables for it and yields
//! its solutions, the shortest first. Any optimal search outside the tuned 3x3x3 is one phase.

mod distances;
mod goal;
mod goal_states;
mod pipeline;
mod search;
mod solver;
mod tables;

use serde::{Deserialize, Serialize};

pub use distances::Distances;
pub(crate) use goal::PhaseGoal;
pub use pipeline::Pipeline;
pub(crate) use pipeline::{Beam, Improved, Joins, PipelineSolver, Stage};
pub(crate) use solver::{PhaseSettings, PhaseSolver};

use crate::puzzle::Choice;
use crate::runtime::Context;
use crate::storage::TableStore;
use crate::{Error, ErrorCode, Goal, Metric, Puzzle, Reader, move_list};

/// One search of a method: the moves that it may use, and where it ends.
///
/// It ends at the solved state, unless it is given a subgroup or a goal. Its pruning tables are
/// derived from the puzzle, and built once they pay.
///
/// ```
/// use twistle::{Limits, Phase, Puzzle, Solver};
///
/// let cube = Puzzle::cube(3)?;
/// let phase = Phase::new("orient edges", "U D R L F B").into_subgroup("U D R L F2 B2");
/// let solver = Solver::builder(&cube).phases(phase).build()?;
/// let (state, limits) = (cube.parse_state("F R")?, Limits::default());
/// let mut solutions = solver.solutions(&state, &limits)?;
/// assert_eq!(solutions.next().transpose()?.map(|it| it.to_string()), Some("R' F".into()));
/// # Ok::<(), twistle::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[must_use]
pub struct Phase {
    name: String,
    moves: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    subgroup: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    goal: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    orbit: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    description: Option<String>,
}

impl Phase {
    /// Returns a phase that solves with these moves and their powers. They are a
    /// [list](crate::move_list) such as `U D R2` or `R, U'`.
    pub fn new(name: impl Into<String>, moves: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            moves: moves.into(),
            subgroup: None,
            goal: None,
            orbit: None,
            description: None,
        }
    }

    /// Ends the phase at any state that these moves can solve. The phase's own moves must be able
    /// to make each of them.
    pub fn into_subgroup(self, moves: impl Into<String>) -> Self {
        Self { subgroup: Some(moves.into()), goal: None, orbit: None, ..self }
    }

    /// Ends the phase at a partial goal: a name or a mask, as [`Goal::parse`] reads it. It must
    /// include whatever the phases before have solved and this one is to keep.
    pub fn goal(self, goal: impl Into<String>) -> Self {
        Self { goal: Some(goal.into()), subgroup: None, orbit: None, ..self }
    }

    /// Makes the phase solve the orbit of a piece, such as `edge UF`, by insertions that leave the
    /// orbits of the phases before it alone. Such phases come last, and share their moves. The
    /// orbits that none of them names are solved too, so they end at the solved state.
    pub fn by_insertions(self, piece: impl Into<String>) -> Self {
        Self { orbit: Some(piece.into()), subgroup: None, goal: None, ..self }
    }

    /// Gives the sentence for the phase's [`Step::description`](crate::Step::description).
    pub fn description(self, description: impl Into<String>) -> Self {
        Self { description: Some(description.into()), ..self }
    }

    /// Returns the name.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn orbit(&self) -> Option<&str> {
        self.orbit.as_deref()
    }

    pub(crate) fn described_or(&self, usual: String) -> String {
        self.description.clone().unwrap_or(usual)
    }

    /// Returns what the phase does, and what holds after it, as two sentences.
    pub(crate) fn sentences(&self) -> (String, String) {
        let goal = match (&self.subgroup, &self.goal) {
            (Some(moves), _) => format!("The moves {moves} can solve the puzzle."),
            (_, Some(goal)) => format!("The goal {goal} is met."),
            (None, None) => "The puzzle is solved.".into(),
        };
        (self.described_or(format!("Turn {}.", self.moves)), goal)
    }

    pub(crate) fn move_names(&self) -> Vec<String> {
        names(&self.moves)
    }

    /// Returns the solver of this phase. One of its tables takes at most `most_bytes`.
    pub(crate) fn solver(
        &self,
        puzzle: &Puzzle,
        metric: Metric,
        (store, most_bytes): (&TableStore, u64),
        context: &Context,
    ) -> Result<PhaseSolver, Error> {
        let solver = || {
            let goal = match (&self.subgroup, &self.goal) {
                (Some(_), Some(_)) => {
                    return Err(Error::new(ErrorCode::Syntax, "it has both a subgroup and a goal"));
                }
                (Some(moves), None) => PhaseGoal::Subgroup(names(moves)),
                (None, Some(text)) => {
                    PhaseGoal::Partial(Goal::parse(puzzle, text, &Reader::new())?)
                }
                (None, None) => PhaseGoal::Solved,
            };
            let choice =
                Choice { names: Some(&self.move_names()), metric, is_free_to_rotate: false };
            let settings = PhaseSettings { goal, auf: false, store: store.clone(), most_bytes };
            PhaseSolver::new(puzzle, &choice, settings, context)
        };
        solver().map_err(|error| error.within(format_args!("the phase {:?}", self.name)))
    }
}

fn names(list: &str) -> Vec<String> {
    move_list(list).into_iter().map(String::from).collect()
}
