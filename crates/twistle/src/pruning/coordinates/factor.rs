//! The parts of a goal that coordinates are made of.
//!
//! A factor follows some stickers of one orbit. Its value is where they are, with the differences
//! that the goal ignores taken out.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::group::{Action, Budget, Chain, Coloring, Membership};
use crate::runtime::Deadline;

/// A subgroup whose cosets are to be told apart, where that is finer than the goal's coloring.
#[derive(Clone, Copy)]
pub(crate) struct Cosets<'a>(pub &'a Membership);

#[derive(Clone)]
pub(super) struct Factor {
    /// The orbit of points on which the stickers move.
    pub orbit: Arc<Orbit>,
    kind: Kind,
}

pub(super) struct Orbit {
    points: Vec<u32>,
    places: usize,
    /// The size of the group that the moves make on these points, or infinity if unknown.
    order: f64,
}

#[derive(Clone)]
enum Kind {
    /// The places and orientations of some classes of identical pieces.
    Pieces(Vec<PieceClass>),
    /// The set of the `count` points that have any of some colors. It has at most so many `values`.
    Stickers { colors: Vec<u32>, count: usize, values: f64 },
    /// The coset of a subgroup. `colors` are those of its base points, then of its fixed points.
    Coset { chain: Arc<Chain>, colors: Vec<u32>, index: f64 },
}

#[derive(Clone, Copy)]
struct PieceClass {
    /// A color that each of the pieces has, and on how many points it is.
    color: u32,
    stickers: usize,
    pieces: usize,
    orientations: usize,
}

/// The colors of one state: as the puzzle has them, and as the goal sees them.
#[derive(Clone, Copy)]
pub(super) struct Colors<'a> {
    pub own: &'a [u32],
    pub seen: &'a [u32],
}

/// A factor with more values is split if it can be.
const MOST_VALUES: f64 = 65_536.0;

impl Factor {
    /// Returns factors that together determine how a state looks in the colors of `goal`, or `None`
    /// if there would be more than `most`, or if unlike pieces share a color.
    pub fn all(
        action: &Action,
        goal: &Coloring,
        cosets: Option<Cosets>,
        most: usize,
        deadline: Deadline,
    ) -> Option<Vec<Self>> {
        if goal.len() > u16::MAX.into() {
            return None;
        }
        let budget = Budget { bytes: 1 << 20, steps: 2e7, is_stopped: &|| deadline.is_over() };
        let mut factors = Vec::new();
        for points in action.tracks() {
            let (classes, places) = piece_classes(action, points, goal);
            if classes.is_empty() && cosets.is_none() {
                continue;
            }
            let count = |color| points.iter().filter(|&&it| goal[it as usize] == color).count();
            if classes.iter().any(|class| count(class.color) != class.stickers) {
                return None;
            }
            let chain = Chain::new(&action.generators, points.into(), goal.len(), &budget);
            let order = chain.map_or(f64::INFINITY, |chain| chain.magnitude());
            let orbit = Arc::new(Orbit { points: points.into(), places, order });
            let factor = |kind| Self { orbit: Arc::clone(&orbit), kind };
            match cosets.and_then(|cosets| coset_kind(cosets, &orbit, &budget)) {
                Some(Kind::Coset { index: ..1.5, .. }) => {}
                Some(kind) => factors.push(factor(kind)),
                None if classes.is_empty() => {}
                None if orbit.arrangements(&classes) <= MOST_VALUES => {
                    factors.push(factor(Kind::Pieces(classes)));
                }
                None => {
                    factors.extend(split(action, &orbit, &classes, goal).into_iter().map(factor))
                }
            }
            if factors.len() > most {
                return None;
            }
        }
        Some(factors)
    }

    /// Returns a bound on the number of values that some factors of one orbit have together.
    pub fn joint_size(factors: &[&Self]) -> f64 {
        let (mut classes, mut others) = (Vec::new(), 1.0);
        for factor in factors {
            match &factor.kind {
                Kind::Pieces(more) => classes.extend(more),
                Kind::Stickers { values, .. } => others *= values,
                Kind::Coset { index, .. } => return *index,
            }
        }
        factors.first().map_or(1.0, |factor| others * factor.orbit.arrangements(&classes))
    }

    /// Returns the number of stickers that it follows.
    pub fn width(&self) -> usize {
        match &self.kind {
            Kind::Pieces(classes) => classes.iter().map(|class| class.stickers).sum(),
            Kind::Stickers { count, .. } => *count,
            Kind::Coset { colors, .. } => colors.len(),
        }
    }

    /// Estimates the steps that [`Factor::canonicalize`] takes.
    pub fn work(&self) -> usize {
        match &self.kind {
            Kind::Pieces(_) | Kind::Stickers { .. } => 2 * self.width(),
            Kind::Coset { chain, colors, .. } => (1 + chain.factors().count()) * colors.len(),
        }
    }

    /// Appends the points that its stickers are on.
    pub fn read(&self, colors: Colors, value: &mut Vec<u16>) {
        let mut push = |colors: &[u32], color: u32| {
            let points = self.orbit.points.iter().filter(|&&point| colors[point as usize] == color);
            value.extend(points.map(|&point| point as u16));
        };
        match &self.kind {
            Kind::Pieces(classes) => classes.iter().for_each(|it| push(colors.seen, it.color)),
            Kind::Stickers { colors: all, .. } => all.iter().for_each(|&it| push(colors.seen, it)),
            Kind::Coset { colors: own, .. } => own.iter().for_each(|&it| push(colors.own, it)),
        }
    }

    /// Gives the same form to all the values that the goal does not tell apart.
    pub fn canonicalize(&self, mut value: &mut [u16], scratch: &mut Vec<u16>) {
        match &self.kind {
            Kind::Pieces(classes) => {
                for class in classes {
                    value.split_off_mut(..class.stickers).expect("it is whole").sort_unstable();
                }
            }
            Kind::Stickers { .. } => value.sort_unstable(),
            Kind::Coset { chain, .. } => {
                chain.least_in_coset(&mut value[..chain.base().len()], scratch);
            }
        }
    }
}

impl Orbit {
    /// Returns a bound on the ways in which the moves can place and orient some pieces.
    fn arrangements(&self, classes: &[PieceClass]) -> f64 {
        let (mut ways, mut free) = (1.0, self.places);
        for class in classes {
            for placed in 1..=class.pieces {
                ways *= (free * class.orientations) as f64 / placed as f64;
                free -= 1;
            }
        }
        self.order.min(ways)
    }
}

/// Splits an orbit into a factor for each class. If one class alone has too many values, as the eight
/// other edges of EOCross do, all the orientations are one factor and the other classes keep only
/// their places.
fn split(action: &Action, orbit: &Orbit, classes: &[PieceClass], goal: &[u32]) -> Vec<Kind> {
    let sides = orbit.points.len() / orbit.places;
    let orientations = (sides as f64).powi(orbit.places as i32);
    let oriented = classes.iter().filter(|it| it.orientations == sides).map(|it| it.pieces);
    let largest = classes.iter().max_by_key(|class| class.pieces).expect("it has a class");
    if oriented.sum::<usize>() < orbit.places
        || orientations > MOST_VALUES
        || orbit.arrangements(&[*largest]) <= MOST_VALUES
    {
        return classes.iter().map(|&it| Kind::Pieces(vec![it])).collect();
    }
    let places = |class: &PieceClass| {
        let first = orbit.points.iter().find(|&&point| goal[point as usize] == class.color);
        let place = first.map(|&point| action.points.locate(point).0);
        let points = orbit.points.iter().filter(|&&it| Some(action.points.locate(it).0) == place);
        Kind::Stickers {
            colors: points.map(|&point| goal[point as usize]).collect(),
            count: sides * class.pieces,
            values: orbit.arrangements(&[PieceClass { orientations: 1, ..*class }]),
        }
    };
    let colors = classes.iter().map(|class| class.color).collect();
    let others = classes.iter().filter(|class| class.color != largest.color).map(places);
    others.chain([Kind::Stickers { colors, count: orbit.places, values: orientations }]).collect()
}

/// Returns the classes of identical pieces on an orbit, and its number of places. The largest class
/// that shows no orientation is left out, since it is wherever the others are not.
fn piece_classes(action: &Action, points: &[u32], goal: &[u32]) -> (Vec<PieceClass>, usize) {
    let (mut classes, mut places) = (BTreeMap::new(), 0);
    for place in points.chunk_by(|&a, &b| action.points.locate(a).0 == action.points.locate(b).0) {
        let colors = place.iter().map(|&point| goal[point as usize]);
        let color = colors.clone().min().expect("a place has a point");
        let stickers = colors.filter(|&other| other == color).count();
        let new =
            PieceClass { color, stickers: 0, pieces: 0, orientations: place.len() / stickers };
        let class = classes.entry(color).or_insert(new);
        class.stickers += stickers;
        class.pieces += 1;
        places += 1;
    }
    let unoriented = classes.values().filter(|class| class.orientations == 1);
    if let Some(rest) = unoriented.max_by_key(|class| class.pieces).copied() {
        classes.remove(&rest.color);
    }
    (classes.into_values().collect(), places)
}

/// Returns the factor of a subgroup's cosets on one orbit, if its stickers are distinct and the
/// cosets are few.
fn coset_kind(Cosets(subgroup): Cosets, orbit: &Orbit, budget: &Budget) -> Option<Kind> {
    let Membership { action, solved, .. } = subgroup;
    let (base, fixed): (Vec<u32>, Vec<u32>) =
        orbit.points.iter().partition(|&&it| action.moves(it));
    let colors: Vec<_> = base.iter().chain(&fixed).map(|&point| solved[point as usize]).collect();
    if (1..colors.len()).any(|at| colors[..at].contains(&colors[at])) {
        return None;
    }
    let chain = Chain::new(&action.generators, base, solved.len(), budget).ok()?;
    let index = orbit.order / chain.magnitude();
    (index <= MOST_VALUES).then(|| Kind::Coset { chain: Arc::new(chain), colors, index })
}
