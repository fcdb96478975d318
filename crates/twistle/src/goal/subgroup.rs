//! A goal that is a subgroup: the states that some moves can solve.

use crate::group::{Action, Membership, Points};
use crate::puzzle::{Choice, MoveSet};
use crate::runtime::Deadline;
use crate::{Error, ErrorCode, Metric, Puzzle, Reach, State, Transform, move_list};

/// The most that its stabilizer chain may take.
const MOST_BYTES: u64 = 8 << 20;

pub(super) struct Subgroup {
    pub names: Vec<String>,
    pub generators: Vec<Transform>,
    pub membership: Membership,
}

impl Subgroup {
    /// Reads a list of moves.
    pub fn new(puzzle: &Puzzle, list: &str) -> Result<Self, Error> {
        let names: Vec<_> = move_list(list).into_iter().map(String::from).collect();
        if names.is_empty() {
            return Err(Error::new(ErrorCode::Syntax, "a subgroup needs moves, as in <U,D,R2>"));
        }
        let choice = Choice { names: Some(&names), metric: Metric::Qtm, is_free_to_rotate: false };
        let moves = MoveSet::new(puzzle, &choice, MoveSet::MOST_STEPS)?;
        let action = Action::new(Points::new(puzzle), moves.generators());
        let membership = Membership::new(puzzle, action, MOST_BYTES)?;
        Ok(Self { generators: moves.generators().cloned().collect(), names, membership })
    }

    pub fn contains(&self, state: &State) -> bool {
        self.membership.reach(state, Deadline::default()) == Reach::Reachable
    }
}
