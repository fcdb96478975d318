//! Where a phase ends: as colorings for its pruning tables, and as an exact test.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::goal::Outline;
use crate::group::{Action, Membership, Points};
use crate::pruning::Cosets;
use crate::puzzle::{Choice, MoveSet};
use crate::runtime::Deadline;
use crate::search::{GoalTest, SearchMoves, is_target};
use crate::{Error, ErrorCode, Goal, Metric, Puzzle, Reach, State};

/// What a phase is asked to reach.
pub(crate) enum PhaseGoal {
    /// The target of each solve, in any orientation.
    Solved,
    Partial(Goal),
    /// Any state that these moves can solve.
    Subgroup(Vec<String>),
}

/// A [`PhaseGoal`], worked out for some moves.
pub(super) enum End {
    Target,
    Partial(Goal, Outline),
    Subgroup(Box<Subgroup>),
}

pub(super) struct Subgroup {
    /// The group of the phase's moves.
    group: Membership,
    subgroup: Membership,
    /// Gives one color to each orbit of the subgroup.
    outline: Outline,
    /// Some goal test could not be decided, and said no.
    is_in_doubt: AtomicBool,
}

impl End {
    /// A partial goal gets at most `most_goals` colorings, and a stabilizer chain `bytes`.
    pub fn new(
        goal: PhaseGoal,
        puzzle: &Puzzle,
        moves: &SearchMoves,
        most_goals: usize,
        bytes: u64,
    ) -> Result<Self, Error> {
        Ok(match goal {
            PhaseGoal::Solved => Self::Target,
            PhaseGoal::Partial(goal) => {
                puzzle.check_is(goal.puzzle(), "goal")?;
                if let Some(names) = goal.generators() {
                    let goal = PhaseGoal::Subgroup(names.into());
                    return Self::new(goal, puzzle, moves, most_goals, bytes);
                }
                let outline = goal.outline(&moves.action.points, most_goals);
                Self::Partial(goal, outline)
            }
            PhaseGoal::Subgroup(names) => {
                Self::Subgroup(Box::new(Subgroup::new(puzzle, &moves.set, &names, bytes)?))
            }
        })
    }

    /// Returns the goal as colorings, unless it is each solve's target.
    pub fn outline(&self) -> Option<&Outline> {
        match self {
            Self::Target => None,
            Self::Partial(_, outline) => Some(outline),
            Self::Subgroup(subgroup) => Some(&subgroup.outline),
        }
    }

    pub fn is_in_doubt(&self) -> bool {
        matches!(self, Self::Subgroup(it) if it.is_in_doubt.load(Relaxed))
    }

    pub fn cosets(&self) -> Option<Cosets<'_>> {
        match self {
            Self::Subgroup(it) => Some(Cosets(&it.subgroup)),
            Self::Target | Self::Partial(..) => None,
        }
    }

    /// Returns a state in the colors that this goal refers to. The same moves solve both.
    pub fn oriented(&self, state: &State) -> State {
        match self {
            Self::Target => state.clone(),
            Self::Partial(goal, _) => goal.as_held(state),
            Self::Subgroup(it) => {
                it.group.view(state, Deadline::default()).unwrap_or_else(|| state.clone())
            }
        }
    }

    /// Returns an oriented state in each set of colors that is to be searched.
    pub fn views(&self, state: &State, deadline: Deadline) -> Vec<State> {
        match self {
            Self::Target => vec![state.clone()],
            Self::Partial(goal, _) => goal.views(state).collect(),
            Self::Subgroup(it) => Vec::from_iter(it.group.view(state, deadline)),
        }
    }

    /// Returns the test for the end of a path from one of the views.
    pub fn test<'a>(&'a self, target: &State, deadline: Deadline<'a>) -> GoalTest<'a> {
        match self {
            Self::Target => is_target(target),
            Self::Partial(goal, _) => Box::new(|state| goal.accepts(state)),
            Self::Subgroup(it) => Box::new(move |state| {
                let reach = it.subgroup.reach(state, deadline);
                if reach == Reach::Unknown && !deadline.is_over() {
                    it.is_in_doubt.store(true, Relaxed);
                }
                reach == Reach::Reachable
            }),
        }
    }

    /// Returns whether the end of a solution from an oriented state meets a goal other than a target.
    pub fn is_met_by(&self, end: &State) -> Option<bool> {
        match self {
            Self::Target => None,
            Self::Partial(goal, _) => Some(goal.accepts(end)),
            Self::Subgroup(it) => Some(it.subgroup.view(end, Deadline::default()).is_some()),
        }
    }
}

impl Subgroup {
    fn new(puzzle: &Puzzle, moves: &MoveSet, names: &[String], bytes: u64) -> Result<Self, Error> {
        let membership = |moves: &MoveSet| {
            Membership::new(puzzle, Action::new(Points::new(puzzle), moves.generators()), bytes)
        };
        let move_set = |names| {
            let choice =
                Choice { names: Some(names), metric: Metric::Qtm, is_free_to_rotate: false };
            MoveSet::new(puzzle, &choice, MoveSet::MOST_STEPS)
        };
        let (group, subgroup) = (membership(moves)?, membership(&move_set(names)?)?);
        for name in names.chunks(1) {
            let is_made = |step| {
                let (images, orbit_of) = (group.action.points.images(step), &group.action.orbit_of);
                images.iter().map(|&to| &orbit_of[to as usize]).eq(orbit_of)
                    && group.chain.contains(&images)
            };
            if !move_set(name)?.generators().all(is_made) {
                let message = format!("its moves cannot make {}, a move of its subgroup", name[0]);
                return Err(Error::new(ErrorCode::Unsupported, message));
            }
        }
        Ok(Self { outline: orbit_colors(&subgroup), group, subgroup, is_in_doubt: false.into() })
    }
}

/// Returns the finest coloring of the solved state that the subgroup keeps.
fn orbit_colors(Membership { action, solved, .. }: &Membership) -> Outline {
    let mut palette: Vec<u32> = (0..solved.len() as u32).collect();
    // Identical pieces may lie in several orbits, which then share a color.
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for orbit in &action.orbits {
            let colors = || orbit.iter().map(|&point| solved[point as usize] as usize);
            let least = colors().map(|color| palette[color]).min().expect("it has a point");
            for color in colors() {
                has_changed |= std::mem::replace(&mut palette[color], least) != least;
            }
        }
    }
    let goals = vec![solved.iter().map(|&color| palette[color as usize]).collect()];
    Outline { palette, goals, is_exact: true }
}
