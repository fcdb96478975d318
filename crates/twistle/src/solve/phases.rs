//! A method that is a list of phases.

use super::{Outcome, Solution, Step};
use crate::phase::PipelineSolver;
use crate::runtime::Limits;
use crate::search::Task;
use crate::{Alg, Error};

pub(super) fn solve(
    pipeline: &PipelineSolver,
    task: Task,
    limits: &Limits,
    is_axial: bool,
) -> Result<Outcome, Error> {
    let Some(solved) = pipeline.solve(task, limits)? else { return Ok(Outcome::Unreachable) };
    let best = solved.steps.map(|phases| {
        let turns = phases.iter().flat_map(|(_, turns)| turns.clone()).collect();
        let mut solution = Solution::from_turns(turns, solved.length, is_axial);
        for (phase, turns) in phases {
            let (mut description, goal) = phase.sentences();
            if solved.is_inverse {
                description += " These moves undo those that do so on the inverse.";
            }
            let alg = Alg::from_moves(turns.concat());
            solution.steps.push(Step { name: phase.name().into(), goal, description, alg });
        }
        Solution { effort: solved.effort, ..solution }
    });
    Ok(outcome(best, solved.was_stopped, task, limits))
}

/// Returns how phases have ended, which prove no bound.
pub(super) fn outcome(
    best: Option<Solution>,
    was_stopped: bool,
    task: Task,
    limits: &Limits,
) -> Outcome {
    let best = match best.map(|best| Outcome::of_unproved(best, limits.max_length)) {
        Some(Outcome::TooLong { best }) if was_stopped => Some(best),
        Some(outcome) => return outcome,
        None => None,
    };
    if task.deadline.is_interrupted() {
        return Outcome::Interrupted { lower_bound: 0 };
    }
    Outcome::GaveUp { lower_bound: 0, best }
}
