//! How a cube's six colors look in each photograph, learned from the scan itself.
//!
//! A reading is a color times the exposure and the tint of its photograph, clipped at white. Its
//! error has a part in brightness, which shading makes large, and a part in chromaticity. Errors
//! follow Student's t distribution, so a stray reading has little weight. The model is fitted by
//! classification EM (Celeux and Govaert, 1992), with each color equally often in every orbit.

use std::array;

use super::cube::{Costs, Cube};
use super::{names, pieces};
use crate::math::SeededRng;
use crate::scan::rgb::Rgb;

/// The degrees of freedom of the t distribution.
const FREEDOM: f32 = 4.0;
/// The prior deviations of a photograph's log exposure, and of each channel of its tint.
const EXPOSURE_SIGMA: f32 = 0.4;
const TINT_SIGMA: f32 = 0.07;
/// The least errors that are assumed, however clean the readings are.
const LEAST_SIGMAS: Deviation = Deviation { chroma: 0.02, brightness: 0.09 };
const FIRST_SIGMAS: Deviation = Deviation { chroma: 0.08, brightness: 0.35 };
/// The cost of a reading that has nothing to do with its sticker, as of a logo or a finger.
pub(super) const OUTLIER: f32 = 14.0;
/// The cost of faint glare. Glare that leaves only white costs twice as much.
const GLARE: f32 = 3.5;
const RANDOM_STARTS: usize = 14;
const MOST_ROUNDS: usize = 10;

#[derive(Clone, Copy, Debug)]
struct Deviation {
    chroma: f32,
    brightness: f32,
}

impl Deviation {
    fn between(reading: Rgb, expected: Rgb) -> Self {
        let (seen, wanted) = (reading.norm(), expected.norm());
        Self {
            chroma: (reading - expected * (seen / (wanted + 1e-4))).norm() / (seen + 0.1),
            brightness: ((seen + 0.05) / (wanted + 0.05)).ln(),
        }
    }
}

#[derive(Clone, Debug)]
pub(super) struct Model {
    pub colors: [Rgb; 6],
    exposures: [f32; 6],
    tints: [Rgb; 6],
    sigmas: Deviation,
}

impl Model {
    /// Fits from many starts. Returns the models that color the stickers differently, best first.
    pub fn candidates(cube: &Cube, readings: &[Rgb]) -> Vec<Self> {
        let orbits = pieces::sticker_orbits(cube);
        let mut found = Vec::new();
        for mut model in Self::starts(readings) {
            let mut colors = vec![0; readings.len()];
            for round in 0..MOST_ROUNDS {
                let (before, costs) = (colors.clone(), model.table(readings, Self::plain_cost));
                for orbit in &orbits {
                    pieces::balance(orbit, &costs, &mut colors);
                }
                model.refit(readings, &colors);
                if colors == before && round > 1 {
                    break;
                }
            }
            found.push((model.total_cost(readings, &colors), super::renumbered(&colors), model));
        }
        found.sort_by(|a, b| a.0.total_cmp(&b.0));
        found.dedup_by(|a, b| a.1 == b.1);
        found.into_iter().map(|(_, _, model)| model).collect()
    }

    /// Starts from the usual colors, from the faces' middles, and from seeds as k-means++ has them.
    fn starts(readings: &[Rgb]) -> Vec<Self> {
        let area = readings.len() / 6;
        let brightest = |face: usize| {
            readings[face * area..][..area].iter().map(|it| it.value()).fold(0.1, f32::max)
        };
        let brightest: [f32; 6] = array::from_fn(brightest);
        let even = [brightest.iter().sum::<f32>() / 6.0; 6];
        let (mut starts, mut rng) = (Vec::new(), SeededRng::seeded(1));
        for exposures in [even, brightest] {
            let level = |at: usize| readings[at] * (1.0 / exposures[at / area]);
            let mut palettes =
                vec![names::usual_colors(), array::from_fn(|face| level(face * area + area / 2))];
            for _ in 0..RANDOM_STARTS / 2 {
                let mut distances = vec![1.0_f32; readings.len()];
                palettes.push(array::from_fn(|_| {
                    let drawn = (0..6).map(|_| rng.below(readings.len()));
                    let farthest = drawn.max_by(|&a, &b| distances[a].total_cmp(&distances[b]));
                    let seed = level(farthest.unwrap_or(0));
                    for (at, distance) in distances.iter_mut().enumerate() {
                        *distance = distance.min(level(at).contrast(seed));
                    }
                    seed
                }));
            }
            starts.extend(palettes.into_iter().map(|colors| Self {
                colors: colors.map(|color| color * even[0]),
                exposures: exposures.map(|exposure| exposure / even[0]),
                tints: [Rgb::WHITE; 6],
                sigmas: FIRST_SIGMAS,
            }));
        }
        starts
    }

    fn unclipped(&self, face: usize, color: usize) -> Rgb {
        self.colors[color] * self.tints[face] * self.exposures[face]
    }

    fn expected(&self, face: usize, color: usize) -> Rgb {
        self.unclipped(face, color).map(|channel| channel.min(1.0))
    }

    fn squared_distance(&self, error: Deviation) -> f32 {
        (error.chroma / self.sigmas.chroma).powi(2)
            + (error.brightness / self.sigmas.brightness).powi(2)
    }

    fn plain_cost(&self, reading: Rgb, expected: Rgb) -> f32 {
        let squared = self.squared_distance(Deviation::between(reading, expected));
        (FREEDOM + 3.0) / 2.0 * (1.0 + squared / FREEDOM).ln()
    }

    /// Also allows for glare, which mixes a color with white, and for an outlier.
    fn cost(&self, reading: Rgb, expected: Rgb) -> f32 {
        let to_white = Rgb::WHITE - expected;
        let glare =
            ((reading - expected).dot(to_white) / (to_white.squared() + 1e-4)).clamp(0.0, 1.0);
        let with_glare =
            GLARE * (1.0 + glare) + self.plain_cost(reading, expected + to_white * glare);
        self.plain_cost(reading, expected).min(with_glare).min(OUTLIER)
    }

    fn table(&self, readings: &[Rgb], cost: impl Fn(&Self, Rgb, Rgb) -> f32) -> Vec<Costs> {
        let area = readings.len() / 6;
        let row =
            |at: usize| array::from_fn(|k| cost(self, readings[at], self.expected(at / area, k)));
        (0..readings.len()).map(row).collect()
    }

    /// Returns the cost of each color for each sticker.
    pub fn costs(&self, readings: &[Rgb]) -> Vec<Costs> {
        self.table(readings, Self::cost)
    }

    /// Returns the negative log-posterior of this model and these colors, up to a constant.
    pub fn total_cost(&self, readings: &[Rgb], colors: &[u8]) -> f32 {
        let area = readings.len() / 6;
        let cost = |at: usize| self.cost(readings[at], self.expected(at / area, colors[at].into()));
        let scale = (self.sigmas.chroma.powi(2) * self.sigmas.brightness).ln();
        let light = |face: usize| {
            (self.exposures[face].ln() / EXPOSURE_SIGMA).powi(2) / 2.0
                + (self.tints[face] - Rgb::WHITE).squared() / (2.0 * TINT_SIGMA * TINT_SIGMA)
        };
        (0..readings.len()).map(|at| cost(at) + scale).sum::<f32>() + (0..6).map(light).sum::<f32>()
    }

    /// Fits the model to stickers of known colors, by iteratively reweighted least squares.
    pub fn refit(&mut self, readings: &[Rgb], colors: &[u8]) {
        for _ in 0..3 {
            self.fit_colors(&self.samples(readings, colors));
            self.fit_light(&self.samples(readings, colors));
        }
        self.fit_sigmas(&self.samples(readings, colors));
    }

    fn samples(&self, readings: &[Rgb], colors: &[u8]) -> Vec<Sample> {
        let sample = |(at, (&reading, &color)): (usize, (&Rgb, &u8))| {
            let (face, color) = (6 * at / readings.len(), usize::from(color));
            let error = Deviation::between(reading, self.expected(face, color));
            let unclip =
                |seen: f32, expected: f32| if seen > 0.97 { seen.max(expected) } else { seen };
            let reading = reading.zip(self.unclipped(face, color), unclip);
            let weight = (FREEDOM + 3.0) / (FREEDOM + self.squared_distance(error));
            Sample { face, color, reading, error, weight }
        };
        readings.iter().zip(colors).enumerate().map(sample).collect()
    }

    fn fit_colors(&mut self, samples: &[Sample]) {
        let mut sums = [(Rgb::default(), 0.0); 6];
        for &Sample { face, color, reading, weight, .. } in samples {
            let (sum, total) = sums[color];
            let level = reading / self.tints[face] * (weight / self.exposures[face]);
            sums[color] = (sum + level, total + weight);
        }
        self.colors = sums.map(|(sum, total)| sum * (1.0 / total));
    }

    fn fit_light(&mut self, samples: &[Sample]) {
        let exposure_prior = (self.sigmas.brightness / EXPOSURE_SIGMA).powi(2);
        let tint_prior = Rgb::WHITE * (self.sigmas.chroma / TINT_SIGMA).powi(2);
        for (face, samples) in samples.chunks(samples.len() / 6).enumerate() {
            let (mut log_exposure, mut total) = (0.0, exposure_prior);
            let (mut products, mut squares) = (tint_prior, tint_prior);
            for &Sample { color, reading, weight, .. } in samples {
                let color = self.colors[color];
                let shade = (reading.norm() + 0.01) / ((color * self.tints[face]).norm() + 0.01);
                log_exposure += weight * shade.ln();
                total += weight;
                let (shaded, weight) = (color * shade, weight / (reading.norm() + 0.1).powi(2));
                products = products + reading * shaded * weight;
                squares = squares + shaded * shaded * weight;
            }
            self.exposures[face] = (log_exposure / total).exp();
            self.tints[face] = products / squares;
        }
        // Only the products matter, so the light is centered where its prior is.
        let exposure = self.exposures.iter().product::<f32>().powf(1.0 / 6.0);
        let tint = self.tints.into_iter().sum::<Rgb>() * (1.0 / 6.0);
        self.exposures = self.exposures.map(|it| it / exposure);
        self.tints = self.tints.map(|it| it / tint);
        self.colors = self.colors.map(|it| it * tint * exposure);
    }

    fn fit_sigmas(&mut self, samples: &[Sample]) {
        // The colors and the light take up about ten degrees of freedom in each dimension.
        let count = samples.len() as f32 - 10.0;
        let sigma = |part: fn(Deviation) -> f32, dimensions: f32| {
            let squares = samples.iter().map(|it| it.weight * part(it.error).powi(2));
            (squares.sum::<f32>() / (dimensions * count))
                .sqrt()
                .clamp(part(LEAST_SIGMAS), part(FIRST_SIGMAS))
        };
        self.sigmas = Deviation {
            chroma: sigma(|it| it.chroma, 2.0),
            brightness: sigma(|it| it.brightness, 1.0),
        };
    }

    /// Returns whether two of the colors differ by no more than a change of light could make.
    pub fn has_twin_colors(&self) -> bool {
        let are_twins = |a: usize, b: usize| {
            let [a, b] = [a, b].map(|it| self.colors[it].map(|channel| channel.min(1.0)));
            let difference = Deviation::between(a, b);
            difference.chroma < 0.04 && difference.brightness.abs() < 0.35
        };
        (0..6).any(|a| (0..a).any(|b| are_twins(a, b)))
    }
}

/// A reading whose color is taken as known.
struct Sample {
    face: usize,
    color: usize,
    /// A channel that the camera has clipped is raised to what the model expects.
    reading: Rgb,
    error: Deviation,
    weight: f32,
}
