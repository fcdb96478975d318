//! The goal test, and the filter that decides which paths count as solutions. Both replay the path
//! on the general model, so a search may pass on paths that only its heuristic takes for solutions.

use super::Wanted;
use crate::notation::Move;
use crate::puzzle::MoveSet;
use crate::{Alg, Error, ErrorCode, Puzzle, State, Transform};

/// An adjustment of the U face, which costs nothing at either end of a solution.
pub(crate) struct Auf {
    pub moves: Vec<Move>,
    pub transform: Transform,
}

pub(crate) type GoalTest<'a> = Box<dyn Fn(&State) -> bool + Sync + 'a>;

pub(crate) struct SolutionFilter<'a> {
    pub moves: &'a MoveSet,
    /// The first does nothing.
    pub aufs: &'a [Auf],
    pub is_goal: GoalTest<'a>,
    pub wanted: Wanted,
}

impl Auf {
    /// Returns no turn, and if `is_free` each turn of U.
    pub fn all(puzzle: &Puzzle, is_free: bool) -> Result<Vec<Self>, Error> {
        /// Each multiplies both the tables and the search.
        const MOST: i64 = 64;
        let mut order = 1;
        if is_free {
            let turn = puzzle.transform(&Alg::from_moves([Move::new("U", 1)])).ok();
            let found = turn.and_then(|turn| turn.order().try_into().ok());
            order = found.filter(|&order| order <= MOST).ok_or_else(|| {
                let message = format!("{} has no face U to adjust", puzzle.name());
                Error::new(ErrorCode::Unsupported, message)
            })?;
        }
        let turn = |times: i64| {
            let amount = if 2 * times > order { times - order } else { times };
            let moves = Vec::from_iter((amount != 0).then(|| Move::new("U", amount)));
            Self { transform: puzzle.transform_of(&moves), moves }
        };
        Ok((0..order).map(turn).collect())
    }
}

/// Returns the test for `target` in any orientation.
pub(crate) fn is_target(target: &State) -> GoalTest<'static> {
    let rotations = target.puzzle().rotations().iter();
    let states: Vec<_> = rotations.map(|rotation| target.apply(&rotation.transform)).collect();
    Box::new(move |state| states.contains(state))
}

impl SolutionFilter<'_> {
    fn transform(&self, step: u16) -> &Transform {
        &self.moves.steps[usize::from(step)].transform
    }

    pub fn after(&self, start: &State, path: &[u16]) -> State {
        path.iter().fold(start.clone(), |state, &step| state.apply(self.transform(step)))
    }

    /// Returns the AUF that takes `state` to the goal.
    fn closing_auf(&self, state: &State) -> Option<&Auf> {
        self.aufs.iter().find(|auf| (self.is_goal)(&state.apply(&auf.transform)))
    }

    pub fn accepts(&self, start: &State, path: &[u16]) -> bool {
        self.closing_auf(&self.after(start, path)).is_some()
            && match self.wanted {
                Wanted::Shortest => true,
                Wanted::All => self.moves.is_canonical(path) && !self.is_redundant(start, path),
                Wanted::Candidates => !(0..path.len()).any(|at| self.ends_idly(start, path, at)),
            }
    }

    /// Returns whether the step at `at` could be made last, and the goal is met without it.
    fn ends_idly(&self, start: &State, path: &[u16], at: usize) -> bool {
        let without = || self.after(&self.after(start, &path[..at]), &path[at + 1..]);
        self.moves.slides(path, at, true) && self.closing_auf(&without()).is_some()
    }

    /// Returns whether the path is at the goal before its end, in this order or with a commuting
    /// step made last, or has a step at either end that an AUF could make.
    fn is_redundant(&self, start: &State, path: &[u16]) -> bool {
        let mut state = start.clone();
        for (at, &step) in path.iter().enumerate() {
            let is_auf = self.aufs.iter().any(|auf| auf.transform == *self.transform(step))
                || (self.aufs.len() > 1 && self.moves.includes_auf(path, at));
            let is_at_an_end =
                || self.moves.slides(path, at, true) || self.moves.slides(path, at, false);
            if self.closing_auf(&state).is_some()
                || self.ends_idly(&state, &path[at..], 0)
                || (is_auf && is_at_an_end())
            {
                return true;
            }
            state = state.apply(self.transform(step));
        }
        false
    }

    /// Returns the moves of an accepted path from `start`, the state after AUF number `auf`.
    pub fn turns(&self, auf: usize, start: &State, path: &[u16]) -> Vec<Vec<Move>> {
        let closing = self.closing_auf(&self.after(start, path)).expect("the path is accepted");
        let mut turns = self.moves.spell(path);
        turns.insert(0, self.aufs[auf].moves.clone());
        turns.push(closing.moves.clone());
        turns.retain(|turn| !turn.is_empty());
        turns
    }
}
