//! Algorithm sets: the cases between a start and a goal, and algorithms for them.
//!
//! The start is a group of states, and the goal a mask. A case is a double coset: the states that
//! the mask cannot tell apart, up to a turn of U before and after.

mod built_in;
mod commutators;
mod definition;
mod enumeration;
mod pattern;
mod shared_search;
mod sheet;
mod solver;
mod start;

use std::collections::HashMap;
use std::fmt;
use std::sync::{Arc, OnceLock};

use bytesize::ByteSize;
use serde::{Deserialize, Serialize};

use crate::draw::{Scene, View};
use crate::group::{Coloring, Points};
use crate::math::SeededRng;
use crate::runtime::{Deadline, Stopped};
use crate::{Alg, Error, ErrorCode, Goal, Limits, Method, Puzzle, Solver, State};
use commutators::Commutators;
pub use definition::SetDefinition;
use pattern::Equivalence;
pub use solver::{AlgorithmRecord, CaseSolver};
use start::Start;

/// The cases of an algorithm set, up to AUF and without the solved one. Cloning it is cheap.
///
/// ```
/// let pll = twistle::CaseSet::named("pll")?;
/// assert_eq!(pll.cases().len(), 21);
/// let state = pll.puzzle().parse_state("R U R' U' R' F R2 U' R' U' R U R' F'")?;
/// let case = pll.identify(&state)?.expect("it is not solved");
/// assert_eq!((case.name(), case.probability()), ("T", 1.0 / 18.0));
/// # Ok::<(), twistle::Error>(())
/// ```
#[derive(Clone)]
pub struct CaseSet(Arc<Set>);

struct Set {
    name: String,
    puzzle: Puzzle,
    points: Points,
    equivalence: Equivalence,
    /// With none, it is the solved state.
    goal: Option<Goal>,
    source: Source,
    cases: Vec<Case>,
    /// For the key of each case, its number.
    numbers: HashMap<Coloring, usize>,
    /// For the cases that come with no setup.
    setup_solver: OnceLock<Result<Solver, Error>>,
    memory: Option<ByteSize>,
}

/// Where the cases come from.
enum Source {
    Start(Box<Start>),
    /// Each is a 3-cycle of these points, the buffer first. The moves are the usual ones for them.
    Cycles {
        cycles: Vec<[u32; 3]>,
        moves: Vec<String>,
        usual: OnceLock<Box<Commutators>>,
    },
}

/// One case of a [`CaseSet`].
#[derive(Clone, Debug)]
pub struct Case {
    name: String,
    /// The name without the number that tells apart the cases of a subset.
    subset: String,
    state: State,
    setup: Option<Alg>,
    probability: f64,
}

/// A [`Case`] as plain data. Serialized, it is the command's JSON.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CaseRecord {
    /// See [`Case::name`].
    pub name: String,
    /// See [`CaseSet::setup`].
    pub setup: String,
    /// See [`Case::probability`].
    pub probability: f64,
    /// From a [`CaseSolver`], its algorithms, the cheapest first.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub algorithms: Option<Vec<AlgorithmRecord>>,
    /// Whether that list is whole.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub complete: Option<bool>,
}

impl Case {
    /// Returns the usual name, such as `Aa` or `27`, or else a number.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Returns the state that the setup makes.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// Returns the share of the set's states that are this case. The solved case counts in the whole.
    pub fn probability(&self) -> f64 {
        self.probability
    }
}

impl CaseSet {
    /// The names of the built-in sets.
    pub const NAMES: &[&str] = built_in::NAMES;

    /// Returns a built-in set. For any other, see [`SetDefinition`].
    pub fn named(name: &str) -> Result<Self, Error> {
        SetDefinition::named(name).open(None, None, &Limits::default())
    }

    /// Returns the set's name.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// Returns the puzzle.
    pub fn puzzle(&self) -> &Puzzle {
        &self.0.puzzle
    }

    /// Returns the cases, those with usual names in their usual order.
    pub fn cases(&self) -> &[Case] {
        &self.0.cases
    }

    /// Returns the case with this name, or else the cases of the subset with it, such as `T 1` in
    /// ZBLL. Case and spaces are ignored, unless only they tell two names apart.
    pub fn select(&self, name: &str) -> Result<Vec<&Case>, Error> {
        let plain = |text: &str| text.replace(' ', "").to_lowercase();
        let wanted = plain(name);
        let tests: [&dyn Fn(&&Case) -> bool; 3] =
            [&|case| case.name == name, &|case| plain(&case.name) == wanted, &|case| {
                plain(&case.subset) == wanted
            }];
        let mut found = tests.iter().map(|test| Vec::from_iter(self.cases().iter().filter(test)));
        found.find(|cases| !cases.is_empty()).ok_or_else(|| {
            let known: Vec<_> = self.cases().iter().take(3).map(Case::name).collect();
            let (set, known) = (self.name(), known.join(", "));
            Error::new(ErrorCode::Syntax, format!("{set} has no case {name:?}; it begins {known}"))
        })
    }

    /// Returns the case of `state`, which may be in any colors and any orientation, or `None` if it
    /// is solved up to AUF. A state outside the set is an error.
    pub fn identify(&self, state: &State) -> Result<Option<&Case>, Error> {
        Ok(self.0.locate(state)?.number.map(|number| &self.0.cases[number]))
    }

    /// Returns moves that make a case from the solved puzzle.
    pub fn setup(&self, case: &Case, limits: &Limits) -> Result<Alg, Error> {
        /// The two-phase search meets this bound at once.
        const LONGEST: usize = 22;
        let Set { puzzle, source, setup_solver, memory, .. } = &*self.0;
        let number = self.0.number_of(case)?;
        if let Some(setup) = &case.setup {
            return Ok(setup.clone());
        }
        if let Source::Cycles { cycles, moves, usual } = source {
            let usual = usual.get_or_init(|| {
                let usual =
                    Commutators::new(puzzle, moves, Default::default(), Deadline::default());
                Box::new(usual.expect("they are a cube's moves"))
            });
            let found = usual.solve(cycles[number], 0, Deadline::default());
            let (_, moves) =
                found.ok().into_iter().flatten().next().expect("each has a commutator");
            return puzzle.invert(&moves);
        }
        let is_3x3x3 = puzzle.cube_shape().is_some_and(|shape| shape.size == 3);
        let solver = setup_solver.get_or_init(|| {
            // With only its small tables, the search gives the same setup every time.
            let memory = if is_3x3x3 { Some(ByteSize::mib(40)) } else { *memory };
            let builder = Solver::builder(puzzle).method(Method::Fast).threads(1);
            memory.into_iter().fold(builder, |builder, cap| builder.memory(cap)).build()
        });
        let mut limits = limits.clone();
        limits.listing = None;
        limits.max_length = is_3x3x3.then_some(LONGEST);
        solver.as_ref().map_err(Error::clone)?.scramble_for(&case.state, &limits)
    }

    /// Returns a case with its setup, as plain data.
    pub fn record(&self, case: &Case, limits: &Limits) -> Result<CaseRecord, Error> {
        let setup = self.setup(case, limits)?.to_string();
        let (name, probability) = (case.name.clone(), case.probability);
        Ok(CaseRecord { name, setup, probability, algorithms: None, complete: None })
    }

    /// Draws a case, with the stickers that do not matter greyed. A last layer is seen from the top.
    pub fn picture(&self, case: &Case) -> Result<Scene, Error> {
        self.0.number_of(case)?;
        let Set { puzzle, points, equivalence, source, .. } = &*self.0;
        let builder = Scene::builder(&case.state);
        let Some(shape) = puzzle.cube_shape() else { return builder.build() };
        let stickers = || {
            let stickers = pattern::sticker_points(puzzle, points);
            stickers.map(|(sticker, point, side)| (sticker, (equivalence.mask[point], side)))
        };
        // A sticker matters if all that the goal takes for it have its color.
        let mut faces = HashMap::new();
        for (sticker, seen) in stickers() {
            let face = Some(shape.face_of_sticker(sticker));
            let known = faces.entry(seen).or_insert(face);
            *known = known.filter(|&known| Some(known) == face);
        }
        let mut mask = vec!['?'; 6 * shape.size * shape.size];
        for (sticker, _) in stickers().filter(|(_, seen)| faces[seen].is_some()) {
            mask[sticker] = 'X';
        }
        let labels = &puzzle.layout().labels;
        let is_within = |faces: &[char]| match source {
            Source::Start(start) => {
                start.moved_places(points).all(|place| labels[place].contains(faces))
            }
            Source::Cycles { .. } => false,
        };
        let view = match (is_within(&['U']), is_within(&['U', 'F', 'R'])) {
            (true, _) => View::Top,
            (false, true) => View::ThreeFaces,
            (false, false) => View::Net,
        };
        let is_masked = mask.contains(&'?');
        let builder = builder.view(view).arrows(view == View::Top && self.name() == "pll");
        if is_masked { builder.mask(&String::from_iter(mask)).build() } else { builder.build() }
    }

    /// Returns a uniformly random state among those of the cases.
    pub(crate) fn sample(&self, rng: &mut SeededRng) -> State {
        let Set { puzzle, points, source, cases, .. } = &*self.0;
        let Source::Start(start) = source else {
            return cases[rng.below(cases.len())].state.clone();
        };
        loop {
            let colors = start.sample(rng);
            if self.0.numbers.contains_key(&self.0.equivalence.key(&colors)) {
                return pattern::state_of(puzzle, points, &colors);
            }
        }
    }
}

/// Where a state lies in a set.
struct Location {
    /// Its case, unless it is solved.
    number: Option<usize>,
    /// The rotation that holds it as the set does, and its colors after that.
    rotation: usize,
    colors: Coloring,
}

impl Set {
    fn locate(&self, state: &State) -> Result<Location, Error> {
        self.puzzle.check_is(state.puzzle(), "state")?;
        let solved = self.equivalence.key(&self.points.colors(&self.puzzle.solved()));
        let rotations = self.puzzle.rotations();
        for (rotation, turn) in rotations.iter().enumerate() {
            let held = state.apply(&turn.transform);
            for scheme in rotations {
                let colors = self.points.colors(&held.recolored(&scheme.transform));
                let key = self.equivalence.key(&colors);
                let number = self.numbers.get(&key).copied();
                // Any single turn is an AUF from some side.
                if number.is_some() || (rotation == 0 && key == solved) {
                    return Ok(Location { number, rotation, colors });
                }
            }
        }
        let message = format!("the state is not a case of {}", self.name);
        Err(Error::new(ErrorCode::Unreachable, message))
    }

    /// Returns the number of a case, or an error if it is of another set.
    fn number_of(&self, case: &Case) -> Result<usize, Error> {
        self.puzzle.check_is(case.state.puzzle(), "case")?;
        // Cycles of centers may look alike, so the name decides.
        let key = |case: &Case| self.equivalence.key(&self.points.colors(&case.state));
        let number = self.cases.iter().position(|it| it.name == case.name);
        number.filter(|&number| key(&self.cases[number]) == key(case)).ok_or_else(|| {
            let message = format!("{:?} is not a case of {}", case.name, self.name);
            Error::new(ErrorCode::Definition, message)
        })
    }
}

/// Returns the error of work that a deadline has ended.
fn stopped(_: Stopped, deadline: Deadline) -> Error {
    match deadline.is_interrupted() {
        true => Error::new(ErrorCode::Interrupted, "interrupted"),
        false => Error::new(ErrorCode::Timeout, "the time ran out"),
    }
}

impl fmt::Debug for CaseSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CaseSet").field("name", &self.name()).finish_non_exhaustive()
    }
}
