//! The moves that a search may use, and the rule for canonical sequences of them.
//!
//! Each step counts as one move in the metric. A sequence is canonical if the steps of one family
//! form its least word, and commuting families come in rising order: the lexicographic normal form
//! of a trace monoid (Anisimov and Knuth, 1979). The shortlex-least sequence for any element is
//! canonical, so a search loses nothing by trying no others.

mod anchor;
mod blocks;
mod family;
mod generator;
mod legal;
mod listing;

use super::{Puzzle, Transform, Turn};
use crate::names::named;
use crate::notation::{Move, Special};
use crate::{Error, ErrorCode};
use anchor::Anchor;
pub(crate) use blocks::block_move;
use family::{Family, Run};
use generator::Generator;
pub(crate) use legal::{Cell, LegalMoves};
pub(crate) use listing::{Choice, usual_moves};

/// What counts as one move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Metric {
    /// The half-turn metric: any turn of a face or an outer block, or any power of a listed move.
    #[default]
    Htm,
    /// The quarter-turn metric: the smallest turn either way, so a half turn counts as two.
    Qtm,
    /// The slice-turn metric: any turn of a face, or of any block of layers.
    Stm,
    /// Any turn of a face, or of two opposite faces at once, as many robots can. On a larger cube,
    /// any turns of different layers about one axis.
    Axial,
    /// As `Axial`, but a move with a half turn in it counts as two.
    AxialQtm,
    /// On the Square-1, only slashes count. Its `Htm` is the WCA's count: a pair of turns is one
    /// move, and so is a slash.
    Slash,
}

named!(Metric, "metric", {
    Htm = "htm" | "ftm" | "obtm": "Any turn of a face or outer block, or any power of a listed move",
    Qtm = "qtm": "A quarter turn",
    Stm = "stm": "Any turn of a face, a slice or a block of layers",
    Axial = "axial": "Any turn of a face, or of two opposite faces at once",
    AxialQtm = "axial-qtm": "A quarter turn of a face, or of two opposite faces at once",
    Slash = "slash" | "twist": "A slash of the Square-1; turns of its layers are free",
});

impl Metric {
    /// Refuses the slash metric, which only the Square-1's own solver has.
    fn check_fits(self, puzzle: &Puzzle) -> Result<(), Error> {
        if self != Self::Slash {
            return Ok(());
        }
        let message = match puzzle.special() {
            Some(Special::Square1) => "the slash metric takes all moves, and no goal".into(),
            _ => format!("the slash metric is for the Square-1, not for {}", puzzle.name()),
        };
        Err(Error::new(ErrorCode::Unsupported, message))
    }

    pub(crate) fn is_axial(self) -> bool {
        matches!(self, Self::Axial | Self::AxialQtm)
    }

    pub(crate) fn counts_quarters(self) -> bool {
        matches!(self, Self::Qtm | Self::AxialQtm)
    }
}

/// Steps that count as one move each, in the order in which solutions are compared.
pub(crate) struct MoveSet {
    pub steps: Vec<Step>,
    families: Vec<Family>,
    /// For each pair of families, whether they commute.
    commute: Vec<Vec<bool>>,
    anchor: Option<Anchor>,
}

pub(crate) struct Step {
    pub transform: Transform,
    family: usize,
    unit: usize,
}

/// A state of the automaton of canonical sequences.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct History {
    /// The last family, and the word of its latest steps.
    last: Option<(usize, Run)>,
    /// The families that would commute back to where they belong, in rising order.
    barred: Vec<usize>,
}

impl MoveSet {
    /// Which families commute is worked out for every pair.
    pub const MOST_STEPS: usize = 1000;
    /// An axial metric has only three families, and 12,285 steps on the 7x7x7.
    const MOST_AXIAL_STEPS: usize = 1 << 14;

    /// Returns the chosen moves, or an error if they make more than the `most` steps that fit the
    /// memory.
    pub fn new(puzzle: &Puzzle, choice: &Choice, most: usize) -> Result<Self, Error> {
        puzzle.check_is_group("this operation")?;
        let mut generators = choice.generators(puzzle)?;
        listing::merge_named_powers(puzzle, &mut generators);
        Self::of(puzzle, choice, generators, most)
    }

    /// As [`MoveSet::new`], but moves defined as `R` and `R2` stay apart. Seeded scrambles depend on it.
    ///
    /// It takes a puzzle with blocked moves too, on which a canonical sequence may be illegal.
    pub fn as_defined(puzzle: &Puzzle, choice: &Choice, most: usize) -> Result<Self, Error> {
        Self::of(puzzle, choice, choice.generators(puzzle)?, most)
    }

    fn of(
        puzzle: &Puzzle,
        choice: &Choice,
        generators: Vec<Generator>,
        fitting: usize,
    ) -> Result<Self, Error> {
        let is_axial = choice.metric.is_axial();
        let limit = if is_axial { Self::MOST_AXIAL_STEPS } else { Self::MOST_STEPS };
        let most = fitting.min(limit);
        let too_many = || {
            let cause = if most < limit { " within the memory cap" } else { "" };
            let message = format!(
                "{} has too many moves to search{cause}: over {most}, with each power of a move \
                 counted; the quarter-turn metric or a list of moves may have fewer",
                puzzle.name()
            );
            Error::new(ErrorCode::TooLarge, message)
        };
        if generators.len() > 2 * limit {
            return Err(too_many());
        }
        let is_anchored = choice.is_anchored(puzzle);
        let layers = puzzle.cube_shape().filter(|_| is_axial).map(|shape| shape.size);
        let (mut families, mut left) = (Vec::new(), most);
        for generators in choice.families(puzzle, generators)? {
            let family = Family::new(generators, choice.metric, layers, is_anchored, left);
            let family = family.ok_or_else(too_many)?;
            left -= family.len();
            families.push(family);
        }
        if !choice.is_partial(puzzle) && !families.iter().all(Family::has_unique_words) {
            let message = "an axial metric takes at most six independent moves about each axis";
            return Err(Error::new(ErrorCode::TooLarge, message));
        }
        let mut anchor = is_anchored.then(|| Anchor::new(puzzle));
        let mut steps = Vec::new();
        for (number, family) in families.iter().enumerate() {
            for unit in 0..family.len() {
                let transform = puzzle.transform_of(&family.spell([unit]).concat());
                let transform = match &mut anchor {
                    Some(anchor) => anchor.add(transform),
                    None => transform,
                };
                steps.push(Step { transform, family: number, unit });
            }
        }
        let mut set = Self { steps, families, commute: Vec::new(), anchor };
        set.commute = set.find_commuting();
        Ok(set)
    }

    fn find_commuting(&self) -> Vec<Vec<bool>> {
        let generators: Vec<Vec<_>> =
            (0..self.families.len()).map(|family| self.generators_of(family).collect()).collect();
        let mut commute = vec![vec![false; generators.len()]; generators.len()];
        for (a, ours) in generators.iter().enumerate() {
            let supports: Vec<_> = ours.iter().map(|&it| Turn::from(it)).collect();
            let axis = self.families[a].axis();
            for (b, theirs) in generators[..a].iter().enumerate() {
                let all = (axis.is_some() && axis == self.families[b].axis())
                    || std::iter::zip(ours, &supports)
                        .all(|(x, support)| theirs.iter().all(|y| commutes(x, support, y)));
                (commute[a][b], commute[b][a]) = (all, all);
            }
        }
        commute
    }

    fn generators_of(&self, family: usize) -> impl Iterator<Item = &Transform> {
        let is_generator = move |step: &&Step| {
            step.family == family && self.families[family].is_generator(step.unit)
        };
        self.steps.iter().filter(is_generator).map(|step| &step.transform)
    }

    /// Returns a few steps that generate all.
    pub fn generators(&self) -> impl Iterator<Item = &Transform> {
        (0..self.families.len()).flat_map(|family| self.generators_of(family))
    }

    /// Returns a step's family, its exponent of that family's base, and the order of the base. The
    /// metric must not be axial.
    pub fn power(&self, step: usize) -> (usize, i64, i64) {
        let Step { family, unit, .. } = self.steps[step];
        let (exponent, period) = self.families[family].power(unit);
        (family, exponent, period)
    }

    /// Returns the history after one more step, or `None` if the sequence is then not canonical:
    /// the step merges with an earlier one, or commutes to before a later family.
    pub fn follow(&self, history: &History, step: usize) -> Option<History> {
        let Step { family, unit, .. } = self.steps[step];
        if let Some((last, so_far)) = history.last
            && last == family
        {
            let run = self.families[family].extend(so_far, unit)?;
            return Some(History { last: Some((family, run)), barred: history.barred.clone() });
        }
        let is_barred = |other: &usize| history.barred.binary_search(other).is_ok();
        if is_barred(&family) {
            return None;
        }
        let stays_barred =
            |other: &usize| self.commute[family][*other] && (*other < family || is_barred(other));
        Some(History {
            last: Some((family, self.families[family].extend(Run::default(), unit)?)),
            barred: (0..self.families.len()).filter(stays_barred).collect(),
        })
    }

    pub fn is_canonical(&self, path: &[u16]) -> bool {
        let follow = |history: History, &step: &u16| self.follow(&history, step.into());
        path.iter().try_fold(History::default(), follow).is_some()
    }

    /// Returns whether the step at `at` could as well be made after those that follow it, or, if
    /// `is_forward` is false, before those that precede it.
    pub fn slides(&self, path: &[u16], at: usize, is_forward: bool) -> bool {
        let family = |step: u16| self.steps[usize::from(step)].family;
        let others = if is_forward { &path[at + 1..] } else { &path[..at] };
        let ours = family(path[at]);
        others.iter().all(|&other| family(other) == ours || self.commute[ours][family(other)])
    }

    /// Returns whether one more step would merge with one of the path, past those it commutes with.
    pub fn merges(&self, path: &[u16], step: u16) -> bool {
        let family = |step: &u16| self.steps[usize::from(*step)].family;
        let ours = family(&step);
        let met = path.iter().rev().map(family).find(|&other| !self.commute[ours][other]);
        met == Some(ours) && !self.families[ours].is_one_way()
    }

    /// Returns whether the axial turns around `at` have a turn of U in them that AUF could make.
    pub fn includes_auf(&self, path: &[u16], at: usize) -> bool {
        let step = |step: &u16| &self.steps[usize::from(*step)];
        let family = step(&path[at]).family;
        let before = path[..at].iter().rev().map(step).take_while(|it| it.family == family);
        let after = path[at..].iter().map(step).take_while(|it| it.family == family);
        self.families[family].is_reduced_by_u(before.chain(after).map(|it| it.unit))
    }

    /// Returns the moves that a path stands for, in groups that are made at once.
    pub fn spell(&self, path: &[u16]) -> Vec<Vec<Move>> {
        let steps: Vec<&Step> = match &self.anchor {
            Some(anchor) => anchor.undo(&self.steps, path),
            None => path.iter().map(|&step| &self.steps[usize::from(step)]).collect(),
        };
        let spell =
            |run: &[&Step]| self.families[run[0].family].spell(run.iter().map(|step| step.unit));
        steps.chunk_by(|a, b| a.family == b.family).flat_map(spell).collect()
    }
}

/// Returns whether two transforms commute. They do if they do so on the support of `a`.
fn commutes(a: &Transform, support: &Turn, b: &Transform) -> bool {
    let arriving = |first: &Transform, second: &Transform, place: usize| {
        let step = second.slots[place];
        first.slots[usize::from(step.piece)].twisted(step.twist, a.layout.orientations[place])
    };
    let mut places = support.0.iter().map(|&(place, _)| usize::from(place));
    places.all(|place| arriving(a, b, place) == arriving(b, a, place))
}
