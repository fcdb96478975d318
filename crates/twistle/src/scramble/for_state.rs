//! The scramble for a given state: a solution from the solved state to it.

use crate::notation::Node;
use crate::{Alg, Error, Limits, Outcome, Solver, State};

impl Solver {
    /// Finds moves that take the solved puzzle to exactly `state`, its orientation included.
    ///
    /// A search that finds none is an error, with the code of its [`NoSolution`](crate::NoSolution).
    ///
    /// ```
    /// use twistle::{Limits, Puzzle, Solver};
    ///
    /// let squares = Puzzle::magic_squares();
    /// let state = squares.parse_state("2 6 8 4 5 7 3 1")?;
    /// let moves = Solver::builder(&squares).build()?.scramble_for(&state, &Limits::default())?;
    /// assert_eq!(squares.parse_state(&moves.to_string())?, state);
    /// # Ok::<(), twistle::Error>(())
    /// ```
    pub fn scramble_for(&self, state: &State, limits: &Limits) -> Result<Alg, Error> {
        let (puzzle, solved) = (state.puzzle(), state.puzzle().solved());
        // Only on the 3x3x3 is the time spent on a shorter scramble.
        let is_3x3x3 = puzzle.cube_shape().is_some_and(|shape| shape.size == 3);
        let max_length = limits.max_length.or((!is_3x3x3).then_some(usize::MAX));
        let limits = max_length.into_iter().fold(limits.clone(), Limits::max_length);
        let outcome = self.solve_to(&solved, state, &limits)?;
        let (Outcome::Solved(solution) | Outcome::GaveUp { best: Some(solution), .. }) = &outcome
        else {
            let cause = self.record(&outcome).expect_err("there is no solution");
            return Err(Error::new(cause.code, cause));
        };
        // A search accepts a solved cube in any orientation.
        let mut alg = solution.alg().clone();
        let end = solved.play(&alg)?;
        let rotation = puzzle.rotations().iter().find(|it| end.apply(&it.transform) == *state);
        let moves = &rotation.expect("the solution has been replayed").moves;
        alg.nodes.extend(moves.iter().cloned().map(Node::Move));
        Ok(alg)
    }

    /// Returns moves from one state to another, or an error if there are none within `limits`.
    pub(super) fn moves_between(
        &self,
        from: &State,
        to: &State,
        limits: &Limits,
    ) -> Result<Alg, Error> {
        match self.solve_to(from, to, limits)? {
            Outcome::Solved(solution) => Ok(solution.alg().clone()),
            outcome => {
                let cause = self.record(&outcome).expect_err("there is no solution");
                Err(Error::new(cause.code, cause))
            }
        }
    }

    /// Returns at most `most` moves from the solved state to `state`.
    pub(super) fn moves_to(
        &self,
        state: &State,
        most: usize,
        limits: &Limits,
    ) -> Result<Alg, Error> {
        self.moves_between(&state.puzzle().solved(), state, &limits.clone().max_length(most))
    }
}
