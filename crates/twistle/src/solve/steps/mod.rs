//! Chains of steps, and the methods that are made of them: CFOP, Roux, ZZ and fewest moves.

mod replay;

use web_time::Instant;

use super::beginner::center_colors;
use super::{Method, Orientation, Outcome, Solution, Step};
use crate::cube3::{Cube3, MODEL};
use crate::puzzle::Face;
use crate::runtime::{Context, Deadline, Limits, Stopped};
use crate::steps::{Plan, Route, Routes, StepSolver, Switch};
use crate::{Alg, Error, ErrorCode, Goal, Metric, Puzzle, State};
use replay::Replay;

/// What a solver's settings say of steps.
pub(super) struct StepSettings<'a> {
    pub puzzle: &'a Puzzle,
    pub method: Option<Method>,
    pub metric: Metric,
    pub chain: Option<&'a str>,
    pub switch: Option<Switch>,
    pub is_neutral: bool,
    /// There are moves, a goal, phases or the like, which steps have of their own.
    pub has_others: bool,
}

pub(super) struct StepSearches {
    solver: StepSolver,
    pub method: Method,
    pub metric: Metric,
    is_neutral: bool,
    /// The goals that a last step is named after, to check its solutions by.
    goals: Vec<(String, Goal)>,
}

impl StepSearches {
    /// Returns the searches, if the settings ask for steps or for one of their methods.
    pub fn new(settings: &StepSettings) -> Result<Option<Self>, Error> {
        let StepSettings { puzzle, method, metric, chain, switch, is_neutral, .. } = *settings;
        let refuse = |message: String| Err(Error::new(ErrorCode::Unsupported, message));
        let plan = match (chain, method) {
            (None, _) if switch.is_some() => {
                return refuse("a switch to the inverse is for steps".into());
            }
            (None, Some(Method::Cfop)) => Plan::cfop(is_neutral),
            (None, Some(Method::Roux)) => Plan::roux(is_neutral),
            (None, Some(Method::Zz)) => Plan::zz(is_neutral),
            (None, Some(Method::Fmc)) => Plan::fmc(),
            (None, _) => return Ok(None),
            (Some(text), None) => Plan::chain(text, switch.unwrap_or_default(), is_neutral)?,
            (Some(_), Some(_)) => return refuse("give either steps or a method, not both".into()),
        };
        let subject = method.map_or("a chain of steps".into(), |it| format!("the {it} method"));
        if *puzzle != *MODEL {
            return refuse(format!("{subject} is for the 3x3x3, not for {}", puzzle.name()));
        }
        if settings.has_others {
            return refuse(format!("{subject} has its own moves and goals, and no AUF"));
        }
        let metric = match (method, metric) {
            (Some(Method::Roux), Metric::Htm)
            | (Some(Method::Roux | Method::Cfop | Method::Zz), Metric::Stm) => Metric::Stm,
            (_, Metric::Htm) => Metric::Htm,
            _ => return refuse(format!("{subject} cannot count in {metric}")),
        };
        let (solver, mut goals) = (StepSolver::new(plan), Vec::<(String, Goal)>::new());
        for name in solver.last_variants().iter().map(|it| &it.name).filter(|_| !solver.is_whole())
        {
            if goals.iter().all(|(known, _)| known != name) {
                goals.extend(Goal::named(puzzle, name).map(|goal| (name.clone(), goal)));
            }
        }
        let method =
            method.unwrap_or(if solver.is_single() { Method::Optimal } else { Method::Fast });
        Ok(Some(Self { solver, method, metric, is_neutral, goals }))
    }

    pub fn preload(&self, context: &Context, deadline: Deadline) -> Result<(), Stopped> {
        // A solve reports tables that do not fit.
        _ = self.solver.preload(context, deadline);
        deadline.check()
    }

    pub fn solve(
        &self,
        state: &State,
        target: &State,
        limits: &Limits,
        context: &Context,
    ) -> Result<Outcome, Error> {
        let refuse = |message| Err(Error::new(ErrorCode::Unsupported, message));
        if !target.is_solved() {
            return refuse("steps, and the methods that are made of them, take no target");
        }
        if limits.listing.is_some() && self.solver.is_method() {
            return refuse(super::ONLY_OPTIMAL_LISTS);
        }
        let (_permit, clock) = (context.threads.join(), Instant::now());
        let found = self.solver.solve(state, limits, context)?;
        let Routes { is_exhaustive, was_stopped, .. } = found;
        // Moves that cancel at the end of a chain may make a longer route the shorter.
        let is_proved = self.solver.is_single() || (is_exhaustive && !self.solver.is_whole());
        let lower_bound = if is_proved { found.searched } else { 0 };
        let is_listing = limits.listing.is_some();
        if limits.untimed().is_interrupted() && (is_listing || found.routes.is_empty()) {
            return Ok(Outcome::Interrupted { lower_bound: 0 });
        }
        let Some(first) = found.routes.first() else {
            return match (was_stopped, is_proved) {
                (true, _) => Ok(Outcome::GaveUp { lower_bound, best: None }),
                (false, true) if limits.max_length.is_some_and(|most| most < lower_bound) => {
                    Ok(Outcome::NoneWithinLength { lower_bound })
                }
                (false, true) => Err(Error::new(
                    ErrorCode::NoneWithinLength,
                    "no solution is within the limits of the steps",
                )),
                (false, false) => Err(Error::new(
                    ErrorCode::TooLong,
                    "the candidates that were kept have no solution within the limits, but others may",
                )),
            };
        };
        let mut replay = Replay::new(state);
        let mut solution = self.solution(state, first, &mut replay);
        solution.is_optimal = is_proved;
        if !self.solver.is_method() {
            let spelled = found.routes.iter().map(|route| self.replayed(route, &mut replay));
            solution.list = replay::list(spelled.collect());
            solution.is_cut_short = is_listing && (found.is_cut || !is_exhaustive);
        }
        (solution.effort.nodes, solution.effort.time) = (found.nodes, clock.elapsed());
        Ok(match Outcome::of_unproved(solution, limits.max_length) {
            Outcome::TooLong { best } if was_stopped => {
                Outcome::GaveUp { lower_bound: 0, best: Some(best) }
            }
            outcome => outcome,
        })
    }

    fn solution(&self, state: &State, route: &Route, replay: &mut Replay) -> Solution {
        let rotation = &MODEL.rotations()[route.rotation];
        let colors = center_colors(&state.apply(&rotation.transform));
        let with_colors = |sentence: &str| {
            let named = Face::ALL.iter().zip(&colors);
            named.fold(sentence.to_string(), |it, (face, color)| {
                it.replace(&format!("{{{}}}", face.name()), color)
            })
        };
        let mut steps = Vec::new();
        if route.rotation > 0 {
            let goal = with_colors("The cube has {D} down and {F} in front.");
            let (name, description) = ("inspection".into(), "Turn the whole cube.".into());
            steps.push(Step {
                name,
                goal,
                description,
                alg: Alg::from_moves(rotation.moves.clone()),
            });
        }
        for (at, (variant, sides)) in route.steps().enumerate() {
            let mut description = with_colors(&variant.description);
            if let Some(case) = route.case(at) {
                description += &format!(" {case}");
            }
            let alg = replay::alg(replay.spell(0, sides));
            steps.push(Step {
                name: variant.name.clone(),
                goal: with_colors(&variant.goal),
                description,
                alg,
            });
        }
        let alg = replay::alg(self.replayed(route, replay));
        let orientation = self.is_neutral.then(|| Orientation::of(state, &alg).into());
        Solution { alg, length: route.length(), steps, orientation, ..Solution::new(Vec::new()) }
    }

    /// Returns a route's moves, after replaying them on the general model.
    fn replayed(&self, route: &Route, replay: &mut Replay) -> Box<[u16]> {
        let (moves, end) = replay.run(route);
        let last = route.steps().last().map(|(variant, _)| &variant.name);
        let is_met = match self.goals.iter().find(|(name, _)| Some(name) == last) {
            Some((_, goal)) => goal.is_met_by(&end),
            None if self.solver.is_whole() => end.is_solved(),
            None => Cube3::between(&end, &MODEL.solved()) == *route.end(),
        };
        assert!(is_met, "the search returned moves that miss the goal");
        moves
    }
}
