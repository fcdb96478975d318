//! Finds the likeliest legal cube for a color reading of each sticker.
//!
//! `model` learns the colors and the light, which gives each sticker a cost for each color.
//! `arrangement` fits the faces together, `pieces` colors them legally, and the model is fitted
//! again to those colors. `checks` refuses a cube that contradicts too much of what was read.

mod arrangement;
mod assignment;
mod checks;
mod cube;
mod model;
mod names;
mod painted;
mod pieces;

use std::collections::HashSet;

use super::rgb::Rgb;
use super::{Placement, Scan, size_of};
use crate::puzzle::Face;
use crate::puzzle::color::Color;
use crate::{Error, ErrorCode, Format, Puzzle};
pub(super) use arrangement::Order;
use arrangement::{Faces, Fit};
use cube::{Costs, Cube, Scheme, likeliest};
use model::Model;
use names::Names;
pub use painted::{FittedFaces, fit_faces};

/// How many models are tried, unless an earlier one needs no sticker overruled.
const MODELS: usize = 3;
/// The prior costs of colors that lie otherwise than on most cubes, and of faces that do not come
/// as expected.
const UNUSUAL_SCHEME: f32 = 2.5;
const UNEXPECTED_ORDER: f32 = 5.0;
/// An alternative costs at most this much more than the best fit.
const ALTERNATIVE: f32 = 4.0;
const MOST_ALTERNATIVES: usize = 23;

/// Six faces, and what is known about them.
pub(super) struct Given {
    /// Face after face, each row by row.
    pub readings: Vec<Rgb>,
    /// What messages call each face.
    pub names: [String; 6],
    pub order: Option<Order>,
    /// The faces may be turned or exchanged, although there is an order.
    pub may_refit: bool,
}

/// A model of the colors, and the cubes that it makes likely.
struct Estimate {
    model: Model,
    /// For each sticker as given, with 0 for its likeliest color.
    costs: Vec<Costs>,
    /// The likeliest first, with their priors, and each in the orientation of the answer.
    fits: Vec<Fit>,
    total_cost: f32,
}

pub(super) fn resolve(given: &Given) -> Result<Scan, Error> {
    let puzzle = Puzzle::cube(size_of(given.readings.len(), "readings")?)?;
    let cube = Cube::new(&puzzle);
    let models = Model::candidates(&cube, &given.readings);
    let fixed = given.order.filter(|_| !given.may_refit);
    let estimate = Estimate::best_of(&models, &cube, given, fixed);
    // A turned face must not be made to fit by recoloring it.
    if let Some(order) = fixed
        && estimate.as_ref().is_none_or(|it| it.best().cost > 2.0 * ALTERNATIVE)
        && let Some(free) = Estimate::best_of(&models, &cube, given, None)
        && estimate.as_ref().is_none_or(|it| it.total_cost > free.total_cost + 2.0 * ALTERNATIVE)
        && free.contradictions() == 0
        && free.check(&cube, given).is_ok()
        && let Some(error) = free.misplaced(&cube, given, order)
    {
        return Err(error);
    }
    let estimate = estimate.ok_or_else(|| checks::no_fit(&cube, given))?;
    estimate.check(&cube, given)?;
    estimate.into_scan(&cube)
}

impl Estimate {
    fn best_of(models: &[Model], cube: &Cube, given: &Given, fixed: Option<Order>) -> Option<Self> {
        let mut best: Option<Self> = None;
        for model in models.iter().take(MODELS) {
            let Some(mut estimate) = Self::new(model.clone(), cube, given, fixed) else { continue };
            let is_settled = estimate.overrules_nothing();
            if !is_settled {
                let mut model = estimate.model.clone();
                for _ in 0..3 {
                    model.refit(&given.readings, &estimate.best().given_colors());
                }
                estimate = Self::new(model, cube, given, fixed).unwrap_or(estimate);
            }
            if best.as_ref().is_none_or(|best| estimate.total_cost < best.total_cost) {
                best = Some(estimate);
            }
            if is_settled {
                break;
            }
        }
        best
    }

    fn new(model: Model, cube: &Cube, given: &Given, fixed: Option<Order>) -> Option<Self> {
        let mut costs = model.costs(&given.readings);
        for costs in &mut costs {
            let least = costs.iter().copied().fold(f32::MAX, f32::min);
            *costs = costs.map(|cost| cost - least);
        }
        let (faces, names) = (Faces::new(cube, &costs), Names::of(model.colors));
        let ranks = |scheme: Scheme| scheme.map(|color| names.rank(color));
        let scheme_cost = |fit: &Fit| {
            let is_usual = cube.orientations(fit.scheme).any(|it| ranks(it) == [0, 1, 2, 3, 4, 5]);
            if is_usual { 0.0 } else { UNUSUAL_SCHEME }
        };
        let mut fits = faces.fits(fixed);
        for fit in &mut fits {
            // Of fits that are otherwise equal, the one that turns the fewest faces comes first.
            let turned = faces.placements(fit).iter().filter(|(_, turns)| *turns != 0).count();
            fit.cost += scheme_cost(fit) + 0.01 * turned as f32;
            if let Some(order) = given.order {
                *fit = faces.nearest_to(fit, order);
                let changes = faces.changes(fit, order) as f32;
                fit.cost += changes.min(1.0) * UNEXPECTED_ORDER + 0.2 * changes;
            } else if cube.has_fixed_centers() {
                *fit = white_up_green_front(cube, fit, names);
            }
        }
        fits.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        let best = fits.first()?;
        let total_cost =
            model.total_cost(&given.readings, &best.given_colors()) + scheme_cost(best);
        Some(Self { model, costs, fits, total_cost })
    }

    fn best(&self) -> &Fit {
        &self.fits[0]
    }

    fn overrules_nothing(&self) -> bool {
        self.costs.iter().map(|costs| likeliest(costs).0).eq(self.best().given_colors())
    }

    /// Returns the error that names the faces that do not come as `order` says, if there are any.
    fn misplaced(&self, cube: &Cube, given: &Given, order: Order) -> Option<Error> {
        let placements = Faces::new(cube, &self.costs).placements(self.best());
        let fault = |(number, (face, turns)): (usize, (Face, usize))| match &given.names[number] {
            name if order[face as usize] != number => Some(format!("{name} shows {}", face.name())),
            name => (turns != 0).then(|| format!("{name} is turned")),
        };
        let faults: Vec<String> = placements.into_iter().enumerate().filter_map(fault).collect();
        let message = format!("the faces do not fit in this order, since {}", faults.join(" and "));
        let error = Error::new(ErrorCode::UnknownPiece, message);
        (!faults.is_empty()).then(|| error.advising("they fit if no face order is given"))
    }

    fn into_scan(self, cube: &Cube) -> Result<Scan, Error> {
        let (best, names) = (self.best(), Names::of(self.model.colors));
        let scheme = lettering(cube, best);
        let state = |fit: &Fit| {
            // Without fixed centers, a cube may be lettered in any orientation of its scheme.
            let is_alike =
                !cube.has_fixed_centers() && cube.orientations(fit.scheme).any(|it| it == scheme);
            let scheme = if is_alike { scheme } else { lettering(cube, fit) };
            cube.puzzle.parse_state_as(&letters(&fit.colors, scheme), Format::Facelets)
        };
        let likely = self.fits.iter().filter(|fit| fit.cost <= best.cost + ALTERNATIVE).cloned();
        let alternatives = distinct(cube, likely).skip(1).take(MOST_ALTERNATIVES);
        Ok(Scan {
            state: state(best)?,
            colors: scheme.map(|color| names.name(color)),
            palette: scheme.map(|color| Color(self.model.colors[usize::from(color)].to_bytes())),
            doubts: self.doubts(cube),
            alternatives: alternatives.map(|fit| state(&fit)).collect::<Result<_, _>>()?,
            faces: Faces::new(cube, &self.costs).placements(best).map(Placement::new),
        })
    }
}

/// Rotates a cube that has fixed centers to the usual orientation, or as near as its colors allow.
fn white_up_green_front(cube: &Cube, fit: &Fit, names: Names) -> Fit {
    let strangeness = |rotation: &&Vec<usize>| {
        let scheme = cube.rotated_scheme(fit.scheme, rotation);
        [Face::U, Face::F].map(|face| names.rank(scheme[face as usize]).abs_diff(face as usize))
    };
    fit.rotated(cube, cube.rotations.iter().min_by_key(strangeness).expect("a cube has rotations"))
}

/// Returns the color that each letter stands for: that of the face's center, or else the one that
/// puts the DBL corner at home, as when colors are typed.
fn lettering(cube: &Cube, fit: &Fit) -> Scheme {
    const DBL: usize = 6;
    let is_home = |scheme: &Scheme| {
        cube.shape.stickers[DBL].iter().all(|&at| fit.colors[at] == scheme[at / cube.area()])
    };
    match cube.has_fixed_centers() {
        true => fit.scheme,
        false => cube.orientations(fit.scheme).find(is_home).expect("the corner is a real piece"),
    }
}

fn letters(colors: &[u8], scheme: Scheme) -> String {
    let face = |color| scheme.iter().take_while(|&other| other != color).count();
    colors.iter().map(|color| Face::ALL[face(color)].name()).collect()
}

/// Numbers colors in the order in which they first appear.
fn renumbered(colors: &[u8]) -> Vec<u8> {
    let (mut numbers, mut count) = ([0; 6], 0);
    let number = |&color: &u8| {
        if numbers[usize::from(color)] == 0 {
            count += 1;
            numbers[usize::from(color)] = count;
        }
        numbers[usize::from(color)]
    };
    colors.iter().map(number).collect()
}

/// Drops each fit that is an earlier one in another orientation or in other colors.
fn distinct(cube: &Cube, fits: impl IntoIterator<Item = Fit>) -> impl Iterator<Item = Fit> {
    let mut seen = HashSet::new();
    fits.into_iter().filter(move |fit| {
        seen.insert(cube.rotations.iter().map(|it| renumbered(&fit.rotated(cube, it).colors)).min())
    })
}
