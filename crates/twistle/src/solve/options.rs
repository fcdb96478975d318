//! The options of a solve as plain data, which every front end fills in.

use std::time::Duration;

use bytesize::ByteSize;
use serde::{Deserialize, Deserializer, de};

use super::{Method, Solver, SolverBuilder};
use crate::{Costs, Error, ErrorCode, Goal, Limits, Metric, Pipeline, Puzzle, Reader, Switch};

/// The settings of a [`SolverBuilder`] and the [`Limits`] of its solves, as users give them.
///
/// ```
/// let cube = twistle::Puzzle::cube(3)?;
/// let json = r#"{ "metric": "QTM", "goal": "cross", "time": 1.5 }"#;
/// let options: twistle::Options = serde_json::from_str(json)?;
/// let solver = options.builder(&cube, &twistle::Reader::new())?.build()?;
/// let outcome = solver.solve(&cube.parse_state("F2 R")?, &options.limits())?;
/// assert_eq!(solver.record(&outcome)?.length, 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[non_exhaustive]
pub struct Options {
    /// See [`SolverBuilder::method`].
    pub method: Option<Method>,
    /// Short for [`Method::Optimal`].
    pub optimal: bool,
    /// See [`SolverBuilder::metric`].
    pub metric: Metric,
    /// See [`SolverBuilder::moves`].
    pub moves: Option<Vec<String>>,
    /// A name or a mask, for [`Goal::parse`].
    pub goal: Option<String>,
    /// See [`SolverBuilder::neutral`].
    pub neutral: bool,
    /// A partial solution, whose round brackets hold moves on the inverse. See
    /// [`SolverBuilder::after`].
    pub after: Option<String>,
    /// See [`SolverBuilder::auf`].
    pub auf: bool,
    /// Serde reads them as text. See [`SolverBuilder::costs`].
    pub costs: Option<Costs>,
    /// See [`SolverBuilder::phases`].
    pub phases: Option<Pipeline>,
    /// See [`SolverBuilder::steps`].
    pub steps: Option<String>,
    /// See [`SolverBuilder::switch`].
    pub switch: Option<Switch>,
    /// See [`SolverBuilder::threads`].
    pub threads: Option<usize>,
    /// In bytes. See [`SolverBuilder::memory`].
    pub memory: Option<u64>,
    /// See [`Limits::max_length`].
    pub max_length: Option<usize>,
    /// Serde reads it as seconds. See [`Limits::time`].
    #[serde(deserialize_with = "seconds")]
    pub time: Option<Duration>,
    /// See [`Limits::all`].
    pub all: bool,
    /// See [`Limits::slack`].
    pub slack: Option<usize>,
    /// See [`Limits::max_solutions`].
    pub max_solutions: Option<usize>,
}

impl Options {
    /// Returns whether a list of solutions is asked for.
    pub fn is_listing(&self) -> bool {
        self.all || self.slack.is_some() || self.max_solutions.is_some()
    }

    /// Returns the method that is named or implied, or an error if the two differ.
    pub fn chosen_method(&self) -> Result<Option<Method>, Error> {
        if !self.optimal && (!self.is_listing() || self.steps.is_some()) {
            return Ok(self.method);
        }
        let Some(other) = self.method.filter(|&method| method != Method::Optimal) else {
            return Ok(Some(Method::Optimal));
        };
        let wish = if self.optimal { "an optimal solution" } else { "a list of solutions" };
        let message = format!("{wish} comes from the optimal method, not from the {other} one");
        Err(Error::new(ErrorCode::Unsupported, message))
    }

    /// Starts a solver with these settings. `reader` gives the order of a mask's faces.
    ///
    /// The errors are those of [`Options::chosen_method`] and of [`Goal::parse`], and a partial
    /// solution that is not moves.
    pub fn builder(&self, puzzle: &Puzzle, reader: &Reader) -> Result<SolverBuilder, Error> {
        let builder = Solver::builder(puzzle).metric(self.metric).auf(self.auf);
        let builder = set(builder, self.chosen_method()?, SolverBuilder::method);
        let builder = set(builder, self.moves.as_ref(), SolverBuilder::moves);
        let builder = set(builder, self.phases.clone(), SolverBuilder::phases);
        let builder = set(builder, self.steps.as_ref(), SolverBuilder::steps);
        let builder = set(builder, self.switch, SolverBuilder::switch);
        let builder = set(builder, self.costs.clone(), SolverBuilder::costs);
        let builder = set(builder, self.threads, SolverBuilder::threads);
        let builder = set(builder, self.memory.map(ByteSize), SolverBuilder::memory);
        let after = self.after.as_ref().map(|text| reader.sides(puzzle, text)).transpose();
        let after = after.map_err(|error| error.within(super::after::PLACE))?;
        let builder = set(builder, after, |it, (normal, inverse)| it.after(normal, inverse));
        let builder = builder.neutral(self.neutral);
        let goal = self.goal.as_ref().map(|text| Goal::parse(puzzle, text, reader)).transpose()?;
        Ok(set(builder, goal, SolverBuilder::goal))
    }

    /// Returns the limits of each solve.
    pub fn limits(&self) -> Limits {
        let limits = if self.all { Limits::default().all() } else { Limits::default() };
        let limits = set(limits, self.max_length, Limits::max_length);
        let limits = set(limits, self.time, Limits::time);
        let limits = set(limits, self.slack, Limits::slack);
        set(limits, self.max_solutions, Limits::max_solutions)
    }
}

/// Calls a builder's `setter` if there is a value for it.
fn set<B, T>(builder: B, value: Option<T>, setter: impl FnOnce(B, T) -> B) -> B {
    match value {
        Some(value) => setter(builder, value),
        None => builder,
    }
}

fn seconds<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Duration>, D::Error> {
    let Some(seconds) = Option::<f64>::deserialize(from)? else { return Ok(None) };
    if seconds.is_nan() || seconds < 0.0 {
        return Err(de::Error::custom(format!("a time cannot be {seconds} seconds")));
    }
    Ok(Some(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)))
}
