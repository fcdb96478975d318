//! How a solve ended, as the plain data that every front end reports.

use serde::Serialize;

use super::{Engine, Method, Orientation, Outcome, Solution, Solver, beginner};
use crate::{Alg, ErrorCode, Metric, Pipeline, State};

/// A [`Solution`] as plain data. Serialized, it is the command's JSON.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct SolutionRecord {
    /// The moves.
    pub solution: String,
    /// See [`Solution::length`].
    pub length: usize,
    /// The metric of the length.
    pub metric: Metric,
    /// See [`Solution::cost`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cost: Option<f64>,
    /// See [`Solution::is_optimal`].
    pub optimal: bool,
    /// See [`Solution::nodes`].
    pub nodes: u64,
    /// See [`Solution::reads`].
    pub reads: u64,
    /// See [`Solution::time`].
    pub seconds: f64,
    /// The steps, from a method that has them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub steps: Option<Vec<StepRecord>>,
    /// See [`Solution::orientation`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub orientation: Option<Orientation>,
    /// See [`Solution::pipeline`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pipeline: Option<Pipeline>,
    /// In an axial metric, the moves grouped as they are made together.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub turns: Option<Vec<String>>,
    /// The list of solutions, if one was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solutions: Option<Vec<String>>,
    /// Whether that list is whole.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub complete: Option<bool>,
}

/// A [`Step`](crate::Step) as plain data.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct StepRecord {
    /// The name of the method's stage.
    pub name: String,
    /// The step's moves.
    pub moves: String,
    /// What the step does.
    pub description: String,
    /// How the puzzle looks once the stage is over.
    pub goal: String,
    /// In the beginner's method, that goal as a [mask](crate::Goal::mask) of the cube as it is then held.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mask: Option<String>,
}

/// Why a search has no solution to give.
#[derive(Clone, Debug, PartialEq, Serialize, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct NoSolution {
    /// [`ErrorCode::Unreachable`], [`ErrorCode::NoneWithinLength`], [`ErrorCode::TooLong`],
    /// [`ErrorCode::Timeout`] or [`ErrorCode::Interrupted`].
    pub code: ErrorCode,
    /// The cause in words.
    pub message: String,
    /// No solution has fewer moves.
    pub lower_bound: Option<usize>,
    /// The shortest solution found, which is too long or not proved optimal.
    pub best: Option<Box<SolutionRecord>>,
}

impl Solver {
    /// Returns the record of one of this solver's outcomes: its solution, or why it has none.
    pub fn record(&self, outcome: &Outcome) -> Result<SolutionRecord, NoSolution> {
        // No wildcard: a new outcome must be given its own code here.
        let (code, lower_bound, best) = match outcome {
            Outcome::Solved(solution) => return Ok(self.record_of(solution)),
            Outcome::Unreachable => (ErrorCode::Unreachable, None, None),
            Outcome::NoneWithinLength { lower_bound } => {
                (ErrorCode::NoneWithinLength, Some(*lower_bound), None)
            }
            Outcome::TooLong { best } => (ErrorCode::TooLong, None, Some(best)),
            Outcome::GaveUp { lower_bound, best } => {
                (ErrorCode::Timeout, Some(*lower_bound), best.as_ref())
            }
            Outcome::Interrupted { lower_bound } => {
                (ErrorCode::Interrupted, Some(*lower_bound), None)
            }
        };
        let message = match best {
            Some(best) => format!("{outcome}; the best found has {}: {best}", best.length()),
            None => outcome.to_string(),
        };
        let best = best.map(|best| Box::new(self.record_of(best)));
        Err(NoSolution { code, message, lower_bound, best })
    }

    /// As [`Solver::record`], for the outcome of a solve from `state` to `target`. If that is
    /// unreachable for a plain reason, such as a parity, the message gives it.
    pub fn record_for(
        &self,
        state: &State,
        target: &State,
        outcome: &Outcome,
    ) -> Result<SolutionRecord, NoSolution> {
        self.record(outcome).map_err(|mut failure| {
            if matches!(outcome, Outcome::Unreachable)
                && self.after.is_none()
                && [state, target].iter().all(|it| *it.puzzle() == self.puzzle)
                && let Some(reason) = self.obstacle(state, target)
            {
                failure.message += &format!(": {reason}");
            }
            failure
        })
    }

    fn obstacle(&self, state: &State, target: &State) -> Option<String> {
        match &self.engine {
            Engine::Any(any) => any.obstacle(state, target, &self.context),
            Engine::Planned(planned) => planned.obstacle(state, target, &self.context),
            _ => None,
        }
    }

    fn record_of(&self, solution: &Solution) -> SolutionRecord {
        let texts = |algs: &[Alg]| algs.iter().map(Alg::to_string).collect();
        let steps = solution.steps().iter().map(|step| StepRecord {
            name: step.name().into(),
            moves: step.alg().to_string(),
            description: step.description().into(),
            goal: step.goal().into(),
            mask: (self.method() == Method::Beginner)
                .then(|| beginner::mask(step.name()))
                .flatten(),
        });
        let has_steps = matches!(self.method(), Method::Beginner | Method::Thistlethwaite)
            || !solution.steps().is_empty();
        let is_axial = matches!(self.metric(), Metric::Axial | Metric::AxialQtm);
        let has_list = !solution.list.is_empty();
        SolutionRecord {
            solution: solution.to_string(),
            length: solution.length(),
            metric: self.metric(),
            cost: solution.cost(),
            optimal: solution.is_optimal(),
            nodes: solution.nodes(),
            reads: solution.reads(),
            seconds: solution.time().as_secs_f64(),
            steps: has_steps.then(|| steps.collect()),
            orientation: solution.orientation().cloned(),
            pipeline: solution.pipeline.clone(),
            turns: is_axial.then(|| texts(solution.turns())),
            solutions: has_list.then(|| solution.list.texts()),
            complete: has_list.then(|| !solution.is_cut_short()),
        }
    }
}
