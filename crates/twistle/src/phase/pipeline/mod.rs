//! Multi-phase search: each phase starts where the one before has ended.

mod beam;
mod joins;
mod solver;

use serde::{Deserialize, Serialize};

use super::Phase;
use crate::{Error, ErrorCode};
pub(crate) use beam::{Beam, Candidate, Improved, Stage};
pub(crate) use joins::Joins;
pub(crate) use solver::PipelineSolver;

/// A method as a list of phases, for [`SolverBuilder::phases`](crate::SolverBuilder::phases).
///
/// It carries a pool of the shortest distinct candidates from each phase to the next, and cancels
/// moves where two phases meet. With [`Limits::time`](crate::Limits::time), or until
/// [`Limits::max_length`](crate::Limits::max_length) is met, it repeats with ever larger pools.
///
/// ```
/// use twistle::{Limits, Phase, Pipeline, Puzzle, Solver};
///
/// let cube = Puzzle::cube(3)?;
/// let pipeline = Pipeline::new([
///     Phase::new("block", "U D R L F B").into_subgroup("U R F"),
///     Phase::new("orient", "U R F").into_subgroup("U R2 F2"),
///     Phase::new("finish", "U R2 F2"),
/// ]);
/// let solver = Solver::builder(&cube).phases(pipeline).build()?;
/// let outcome = solver.solve(&cube.parse_state("R U2 F' D B2 L' U F2")?, &Limits::default())?;
/// assert_eq!(outcome.solution().map(|it| it.steps().len()), Some(3));
/// # Ok::<(), twistle::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[must_use]
pub struct Pipeline {
    #[serde(default = "default_pool")]
    pool: usize,
    #[serde(default)]
    inverse: bool,
    #[serde(default = "default_cancel")]
    cancel: bool,
    phases: Vec<Phase>,
}

fn default_pool() -> usize {
    16
}

fn default_cancel() -> bool {
    true
}

impl Pipeline {
    /// Returns the pipeline of these phases, in this order.
    pub fn new(phases: impl IntoIterator<Item = Phase>) -> Self {
        let phases = phases.into_iter().collect();
        Self { pool: default_pool(), inverse: false, cancel: default_cancel(), phases }
    }

    /// Reads a pipeline from TOML: a `[[phases]]` table for each phase, with `name`, `moves` and
    /// perhaps `subgroup`, `goal`, `orbit` and `description`. The other keys are named as the methods are.
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        toml::from_str(text).map_err(|error| {
            let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or_default();
            let line = before.matches('\n').count() + 1;
            let hint = match error.message().starts_with("invalid type") {
                true => "; a phase starts with [[phases]], and has strings, as in moves = \"U R\"",
                false => "",
            };
            let cause = text.lines().nth(line - 1).and_then(crate::definition::typographic);
            let cause = cause.unwrap_or_else(|| format!("{}{hint}", error.message()));
            Error::new(ErrorCode::Syntax, format!("line {line}: {cause}"))
        })
    }

    /// Returns the text that [`Pipeline::from_toml`] reads. Settings at their defaults are left out.
    pub fn to_toml(&self) -> String {
        let mut lines = Vec::new();
        lines.extend((self.pool != default_pool()).then(|| format!("pool = {}", self.pool)));
        lines.extend(self.inverse.then(|| "inverse = true".into()));
        lines.extend((!self.cancel).then(|| "cancel = false".into()));
        for phase in &self.phases {
            lines.push("[[phases]]".into());
            // All its values are strings, which TOML quotes as JSON does.
            let fields = serde_json::json!(phase);
            let fields = fields.as_object().into_iter().flatten();
            lines.extend(fields.map(|(key, value)| format!("{key} = {value}")));
        }
        lines.join("\n") + "\n"
    }

    /// Sets the candidates that the first pass keeps between phases: at least 1, and by default 16.
    pub fn pool(self, candidates: usize) -> Self {
        Self { pool: candidates, ..self }
    }

    /// Also solves the inverse of each state, and takes the shorter solution. The last phase must
    /// solve the puzzle, no pieces may be identical, and no move may be one-way.
    pub fn inverse(self, inverse: bool) -> Self {
        Self { inverse, ..self }
    }

    /// Chooses whether moves merge and cancel where two phases meet, as they do by default. A merged
    /// move is in the step of the earlier phase.
    pub fn cancel(self, cancel: bool) -> Self {
        Self { cancel, ..self }
    }

    /// Returns the phases.
    pub fn phases(&self) -> &[Phase] {
        &self.phases
    }

    /// Returns the pipeline of the searches, if there are any, and the phases of insertions.
    pub(crate) fn split(&self) -> Result<(Option<Self>, &[Phase]), Error> {
        let count = self.phases.iter().take_while(|phase| phase.orbit.is_none()).count();
        let (searches, insertions) = self.phases.split_at(count);
        for phase in insertions {
            let cause = match phase {
                Phase { orbit: None, .. } => "comes after insertions, which end a pipeline",
                Phase { subgroup: None, goal: None, .. } => {
                    if phase.move_names() == insertions[0].move_names() {
                        continue;
                    }
                    "has other moves than the insertions before it"
                }
                _ => "has an orbit, and also a subgroup or a goal",
            };
            let message = format!("the phase {:?} {cause}", phase.name);
            return Err(Error::new(ErrorCode::Unsupported, message));
        }
        if self.inverse && !insertions.is_empty() {
            let message = "a pipeline with insertions cannot work on the inverse";
            return Err(Error::new(ErrorCode::Unsupported, message));
        }
        Ok(((count > 0).then(|| Self { phases: searches.into(), ..*self }), insertions))
    }
}

impl From<Phase> for Pipeline {
    fn from(phase: Phase) -> Self {
        Self::new([phase])
    }
}
