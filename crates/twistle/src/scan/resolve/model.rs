//! How a cube's six colors look in each photograph, learned from the scan itself.
//!
//! A reading is a color times the exposure and the tint of its photograph, clipped at white. The
//! exposure may rise or fall across a face. A reading's error has a part in brightness, which shading makes large, and a part in chromaticity. Errors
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
/// The prior deviation of the change in log exposure from one side of a face to the other.
const SLOPE_SIGMA: f32 = 0.2;
/// The prior cost of any other color on a face that is mostly one. Such faces are far commoner than
/// chance would have it, and in an overexposed photograph nothing else tells white from yellow.
const MINORITY: f32 = 1.5;
/// The least errors that are assumed, however clean the readings are.
const LEAST_SIGMAS: Deviation = Deviation { chroma: 0.016, brightness: 0.07 };
const FIRST_SIGMAS: Deviation = Deviation { chroma: 0.08, brightness: 0.35 };
/// The cost of a reading that has nothing to do with its sticker, as of a logo or a finger.
pub(super) const OUTLIER: f32 = 14.0;
/// The cost of faint glare. Glare that leaves only white costs twice as much.
const GLARE: f32 = 3.5;
/// A channel above this may have been clipped.
const CLIPPED: f32 = 0.955;
const CLIPPED_NOISE: f32 = 0.009;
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

    /// Returns the squared length of an error, in units of these deviations.
    fn squared_distance(self, error: Self) -> f32 {
        (error.chroma / self.chroma).powi(2) + (error.brightness / self.brightness).powi(2)
    }

    /// Returns the cost of a reading where these are the deviations, less the normalizing term.
    fn plain_cost(self, reading: Rgb, expected: Rgb) -> f32 {
        let squared = self.squared_distance(Self::between(reading, expected));
        (FREEDOM + 3.0) / 2.0 * (1.0 + squared / FREEDOM).ln()
    }

    /// Also allows for glare, which mixes a color with white, and for an outlier.
    fn cost(self, reading: Rgb, expected: Rgb) -> f32 {
        let to_white = Rgb::WHITE - expected;
        let glare =
            ((reading - expected).dot(to_white) / (to_white.squared() + 1e-4)).clamp(0.0, 1.0);
        let with_glare =
            GLARE * (1.0 + glare) + self.plain_cost(reading, expected + to_white * glare);
        self.plain_cost(reading, expected).min(with_glare).min(OUTLIER)
    }
}

/// The light in one photograph.
#[derive(Clone, Copy, Debug)]
struct Light {
    exposure: f32,
    /// The change in log exposure across the face, to the right and downward.
    slope: [f32; 2],
    tint: Rgb,
}

impl Light {
    fn even(exposure: f32) -> Self {
        Self { exposure, slope: [0.0; 2], tint: Rgb::WHITE }
    }

    fn at(&self, [x, y]: [f32; 2]) -> Rgb {
        self.tint * (self.exposure * (self.slope[0] * x + self.slope[1] * y).exp())
    }

    fn prior_cost(&self) -> f32 {
        let squares = (self.exposure.ln() / EXPOSURE_SIGMA).powi(2)
            + self.slope.iter().map(|it| (it / SLOPE_SIGMA).powi(2)).sum::<f32>()
            + (self.tint - Rgb::WHITE).squared() / TINT_SIGMA.powi(2);
        squares / 2.0
    }
}

#[derive(Clone, Debug)]
pub(super) struct Model {
    size: usize,
    pub colors: [Rgb; 6],
    /// For each color.
    sigmas: [Deviation; 6],
    /// For each face.
    lights: [Light; 6],
    /// For each face, the color that most of it has, if any.
    majorities: [Option<usize>; 6],
    /// A color that is clipped in every channel, and the one reading that it then always gives.
    washed_out: Option<(usize, Rgb)>,
}

impl Model {
    /// Fits from many starts. Returns the models that color the stickers differently, best first.
    pub fn candidates(cube: &Cube, readings: &[Rgb]) -> Vec<Self> {
        let orbits = pieces::sticker_orbits(cube);
        let mut found = Vec::new();
        for mut model in Self::starts(readings) {
            let mut colors = vec![0; readings.len()];
            for round in 0..MOST_ROUNDS {
                let (before, costs) =
                    (colors.clone(), model.table(readings, Deviation::plain_cost));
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
                size: area.isqrt(),
                colors: colors.map(|color| color * even[0]),
                sigmas: [FIRST_SIGMAS; 6],
                lights: exposures.map(|exposure| Light::even(exposure / even[0])),
                majorities: [None; 6],
                washed_out: None,
            }));
        }
        starts
    }

    /// Returns a sticker's face, and its place on it from -0.5 to 0.5.
    fn place(&self, sticker: usize) -> (usize, [f32; 2]) {
        let size = self.size;
        let place =
            [sticker % size, sticker / size % size].map(|it| (it as f32 + 0.5) / size as f32 - 0.5);
        (sticker / (size * size), place)
    }

    fn table(&self, readings: &[Rgb], cost: impl Fn(Deviation, Rgb, Rgb) -> f32) -> Vec<Costs> {
        let scales = self.sigmas.map(|it| (it.chroma.powi(2) * it.brightness).ln());
        let row = |(sticker, &reading): (usize, &Rgb)| {
            let (face, place) = self.place(sticker);
            let light = self.lights[face].at(place);
            array::from_fn(|color| {
                let prior = self.majorities[face]
                    .map_or(0.0, |most| if most == color { -0.2 } else { 0.8 });
                cost(self.sigmas[color], reading, clipped(self.colors[color] * light))
                    + scales[color]
                    + prior * MINORITY
                    + self.washed_out_cost(color, reading)
            })
        };
        readings.iter().enumerate().map(row).collect()
    }

    /// Clipping leaves no noise, so a few levels tell a washed-out white from a washed-out yellow.
    fn washed_out_cost(&self, color: usize, reading: Rgb) -> f32 {
        match self.washed_out {
            Some((washed, exact)) if washed == color => {
                ((reading - exact).squared() / CLIPPED_NOISE.powi(2)).min(3.0) - 1.5
            }
            _ => 0.0,
        }
    }

    /// Returns the cost of each color for each sticker.
    pub fn costs(&self, readings: &[Rgb]) -> Vec<Costs> {
        self.table(readings, Deviation::cost)
    }

    /// Returns the negative log-posterior of this model and these colors, up to a constant.
    pub fn total_cost(&self, readings: &[Rgb], colors: &[u8]) -> f32 {
        let costs = self.costs(readings).into_iter().zip(colors);
        let costs = costs.map(|(costs, &color)| costs[usize::from(color)]);
        costs.chain(self.lights.iter().map(Light::prior_cost)).sum()
    }

    /// Fits the model to stickers of known colors, by iteratively reweighted least squares.
    pub fn refit(&mut self, readings: &[Rgb], colors: &[u8]) {
        for _ in 0..3 {
            self.fit_colors(&self.samples(readings, colors));
            self.fit_light(&self.samples(readings, colors));
        }
        self.fit_sigmas(&self.samples(readings, colors));
        for (majority, face) in self.majorities.iter_mut().zip(colors.chunks(colors.len() / 6)) {
            let count = |color| face.iter().filter(|&&it| usize::from(it) == color).count();
            *majority = (0..6).find(|&color| 2 * count(color) > face.len() + 2);
        }
        let constant = |color: usize| {
            let own = readings.iter().zip(colors).filter(|it| usize::from(*it.1) == color);
            let mut own: Vec<Rgb> = own.map(|it| *it.0).collect();
            own.sort_by(|a, b| b.squared().total_cmp(&a.squared()));
            let typical = own[own.len() / 4];
            let same = own.iter().filter(|&&it| (it - typical).norm() < CLIPPED_NOISE).count();
            (typical.0.iter().all(|&it| it > CLIPPED) && 2 * same > own.len())
                .then_some((color, typical))
        };
        self.washed_out =
            (0..6).filter_map(constant).max_by(|a, b| a.1.squared().total_cmp(&b.1.squared()));
    }

    fn samples(&self, readings: &[Rgb], colors: &[u8]) -> Vec<Sample> {
        let sample = |(sticker, (&reading, &color)): (usize, (&Rgb, &u8))| {
            let ((face, place), color) = (self.place(sticker), usize::from(color));
            let light = self.lights[face].at(place);
            let expected = self.colors[color] * light;
            let error = Deviation::between(reading, clipped(expected));
            let reading =
                reading.zip(expected, |seen, it| if seen > CLIPPED { seen.max(it) } else { seen });
            let weight = (FREEDOM + 3.0) / (FREEDOM + self.sigmas[color].squared_distance(error));
            Sample { place, color, reading, light, error, weight }
        };
        readings.iter().zip(colors).enumerate().map(sample).collect()
    }

    fn fit_colors(&mut self, samples: &[Sample]) {
        let mut sums = [(Rgb::default(), 0.0); 6];
        for &Sample { color, reading, light, weight, .. } in samples {
            let (sum, total) = sums[color];
            sums[color] = (sum + reading / light * weight, total + weight);
        }
        self.colors = sums.map(|(sum, total)| sum * (1.0 / total));
    }

    fn fit_light(&mut self, samples: &[Sample]) {
        for (light, samples) in self.lights.iter_mut().zip(samples.chunks(samples.len() / 6)) {
            // The terms of the log exposure are orthogonal on a face, so each is fitted alone.
            let mut terms = [EXPOSURE_SIGMA, SLOPE_SIGMA, SLOPE_SIGMA].map(|it| (0.0, it.powi(-2)));
            let mut products = Rgb::WHITE * TINT_SIGMA.powi(-2);
            let mut squares = products;
            let known = [light.exposure.ln(), light.slope[0], light.slope[1]];
            for &Sample { place: [x, y], color, reading, weight, .. } in samples {
                let (sigmas, color) = (self.sigmas[color], self.colors[color]);
                let shade = (reading.norm() + 0.01) / ((color * light.tint).norm() + 0.01);
                let residual = shade.ln() - known[0] - known[1] * x - known[2] * y;
                for (k, factor) in [1.0, x, y].into_iter().enumerate() {
                    let weight = weight * factor / sigmas.brightness.powi(2);
                    terms[k].0 += weight * (residual + known[k] * factor);
                    terms[k].1 += weight * factor;
                }
                let shaded = color * shade;
                let weight = weight / (sigmas.chroma * (reading.norm() + 0.1)).powi(2);
                products = products + reading * shaded * weight;
                squares = squares + shaded * shaded * weight;
            }
            let [level, right, down] = terms.map(|(sum, total)| sum / total);
            *light =
                Light { exposure: level.exp(), slope: [right, down], tint: products / squares };
        }
        // Only the products matter, so the light is centered where its prior is.
        let exposure = self.lights.iter().map(|it| it.exposure).product::<f32>().powf(1.0 / 6.0);
        let tint = self.lights.iter().map(|it| it.tint).sum::<Rgb>() * (1.0 / 6.0);
        self.lights = self.lights.map(|it| Light {
            exposure: it.exposure / exposure,
            tint: it.tint / tint,
            ..it
        });
        self.colors = self.colors.map(|it| it * tint * exposure);
    }

    fn fit_sigmas(&mut self, samples: &[Sample]) {
        /// The degrees of freedom that the colors and the light take up in each dimension.
        const FITTED: f32 = 11.0;
        /// A color's own deviation is drawn to that of all colors as by this many readings.
        const POOLED: f32 = 12.0;
        let count = samples.len() as f32;
        let sigmas = |part: fn(Deviation) -> f32, dimensions: f32| {
            let mut sums = [0.0; 6];
            for sample in samples {
                sums[sample.color] += sample.weight * part(sample.error).powi(2) / dimensions;
            }
            let pooled = sums.iter().sum::<f32>() / (count - FITTED);
            let variances =
                sums.map(|sum| (sum + POOLED * pooled) / ((count - FITTED) / 6.0 + POOLED));
            variances.map(|it| it.sqrt().clamp(part(LEAST_SIGMAS), part(FIRST_SIGMAS)))
        };
        let (chroma, brightness) = (sigmas(|it| it.chroma, 2.0), sigmas(|it| it.brightness, 1.0));
        self.sigmas =
            array::from_fn(|k| Deviation { chroma: chroma[k], brightness: brightness[k] });
    }

    /// Returns whether the readings scatter too widely to be six colors at all.
    pub fn is_diffuse(&self) -> bool {
        self.sigmas.iter().filter(|it| it.chroma > 0.85 * FIRST_SIGMAS.chroma).count() >= 4
    }

    /// Returns whether two of the colors differ by no more than a change of light could make,
    /// although neither is washed out.
    pub fn has_twin_colors(&self) -> bool {
        let are_twins = |a: Rgb, b: Rgb| {
            let difference = Deviation::between(a, b);
            let is_washed_out = (a + b).0.iter().all(|&sum| sum > 1.7);
            difference.chroma < 0.04 && difference.brightness.abs() < 0.35 && !is_washed_out
        };
        let colors = self.colors.map(clipped);
        (0..6).any(|a| (0..a).any(|b| are_twins(colors[a], colors[b])))
    }
}

fn clipped(color: Rgb) -> Rgb {
    color.map(|channel| channel.min(1.0))
}

/// A reading whose color is taken as known.
struct Sample {
    place: [f32; 2],
    color: usize,
    /// A channel that the camera has clipped is raised to what the model expects.
    reading: Rgb,
    light: Rgb,
    error: Deviation,
    weight: f32,
}
