//! Estimates of how full a table gets, and of the reads that a search with it takes.

use std::array::from_fn;
use std::f64::consts::LN_2;
use std::sync::{LazyLock, OnceLock};

use super::level::MOST_WEIGHT;
use super::parameters::{Parameters, slope};
use crate::cube3::{Cosets, Scorer};
use crate::solve::h48::canonical::TurnMetric;

const ALL_COSETS: f64 = Cosets::ROWS as f64 * Cosets::COLUMNS as f64;

/// The share of some cosets that has each score.
type Scores = [f64; 64];

/// Returns how many of `values` are met in so many random `draws`.
pub(super) fn distinct(draws: f64, values: f64) -> f64 {
    -values * (-draws / values).exp_m1()
}

/// Estimates the cosets that the sequences of so many turns reach, in an endless table.
pub(super) fn sequences_within(metric: TurnMetric, depth: u8) -> f64 {
    let (within_eight, growth) = [(8.4e6, 13.0), (7.7e5, 9.3)][metric as usize];
    within_eight * f64::powi(growth, i32::from(depth) - 8)
}

pub(super) fn cosets_within(metric: TurnMetric, depth: u8) -> f64 {
    distinct(sequences_within(metric, depth), ALL_COSETS)
}

fn normal(mean: f64, deviation: f64) -> Scores {
    let height = deviation * std::f64::consts::TAU.sqrt();
    from_fn(|score| (-0.5 * ((score as f64 - mean) / deviation).powi(2)).exp() / height)
}

/// Returns the scores of the cosets within `distance`.
fn near_scores(metric: TurnMetric, distance: u8) -> &'static Scores {
    static SCORES: [[OnceLock<Scores>; 16]; 2] = [const { [const { OnceLock::new() }; _] }; _];
    SCORES[metric as usize][usize::from(distance)].get_or_init(|| {
        // The two factors are fitted to the fill of real tables.
        let slope = f64::from(slope(metric, distance)) / 64.0 * LN_2;
        normal(Scorer::MEAN + 1.25 * slope * Scorer::DEVIATION.powi(2), 1.15 * Scorer::DEVIATION)
    })
}

/// The scores of the cosets that are asked about at each of the three greatest distances. The nodes
/// that get far have passed for their high scores, and so do their children.
static ASKED_SCORES: LazyLock<[Scores; 3]> =
    LazyLock::new(|| from_fn(|below| normal(Scorer::MEAN + 3.5 * below as f64, Scorer::DEVIATION)));

fn mean(scores: &Scores, of: impl Fn(u8) -> f64) -> f64 {
    (0..).zip(scores).map(|(score, share)| share * of(score)).sum()
}

/// Estimates the share of the table's bits that are set.
pub(super) fn fill(parameters: &Parameters) -> f64 {
    let Parameters { metric, depth, bytes, .. } = *parameters;
    let marks = |below: u8| {
        let (own, above) =
            (parameters.weighting(below), below.checked_sub(1).map(|it| parameters.weighting(it)));
        let more = |score| own.weight(score) - above.map_or(0, |it| it.weight(score));
        let scores = near_scores(metric, depth - below);
        cosets_within(metric, depth - below) * mean(scores, |score| more(score).into())
    };
    1.0 - (-(0..3).map(marks).sum::<f64>() / (8.0 * bytes as f64)).exp()
}

/// See [`Parameters::search_cost`].
pub(super) fn search_cost(parameters: &Parameters) -> f64 {
    /// Making a node costs about this many reads.
    const NODE: f64 = 0.4;
    /// A fuller table lets so much through that the search never dies out.
    const MOST_FILL: f64 = 0.75;
    let Parameters { metric, depth, .. } = *parameters;
    let fill = fill(parameters);
    if fill > MOST_FILL {
        return f64::INFINITY;
    }
    let passing: [f64; MOST_WEIGHT as usize + 1] = from_fn(|weight| fill.powi(weight as i32));
    let pass: [f64; 3] = from_fn(|below| {
        let asked = &ASKED_SCORES[below];
        let weighting = parameters.weighting(below as u8);
        let truly = cosets_within(metric, depth - below as u8) / ALL_COSETS;
        truly + (1.0 - truly) * mean(asked, |score| passing[usize::from(weighting.weight(score))])
    });
    let (branching, has_halves) = (metric.branching(), metric == TurnMetric::Half);
    let faces = branching / if has_halves { 3.0 } else { 2.0 };
    let mut cost = faces;
    for below in (0..3).rev() {
        let slack = if below == 0 { 1.0 } else { pass[below] / pass[below - 1] };
        let halves = if below == 0 { pass[0] } else { slack };
        let (slack, halves) = if has_halves { (slack, halves) } else { (0.0, 0.0) };
        let children = faces * (2.0 * pass[below] + halves);
        cost = faces + slack + children + children * pass[below] * (NODE + cost);
    }
    (depth..Parameters::deepest(metric)).fold(cost, |cost, _| branching * (NODE + cost))
}
