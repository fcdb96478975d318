//! What the pixels say about one cell of a supposed face: whether it is a sticker, and its color.

use std::array;

use super::blobs::Blob;
use super::plane::{CORNERS, Parallelogram, Point, point};
use super::raster::Raster;
use crate::scan::rgb::Rgb;

/// The direction of each side of a cell.
const SIDES: [Point; 4] = [point(1.0, 0.0), point(0.0, 1.0), point(-1.0, 0.0), point(0.0, -1.0)];
/// The roughness of a plain sticker is below this.
const EVEN: f32 = 0.07;

/// Returns 0 below `low`, 1 above `high`, and a straight line between.
pub(super) fn ramp(value: f32, low: f32, high: f32) -> f32 {
    ((value - low) / (high - low)).clamp(0.0, 1.0)
}

/// The inside of a cell.
pub(super) struct Interior {
    pub color: Rgb,
    /// The contrast with that color that most of the inside stays below.
    roughness: f32,
}

impl Interior {
    pub fn of(raster: &Raster, cell: &Parallelogram) -> Self {
        let within = |k: usize| point((k % 5) as f32 - 2.0, (k / 5) as f32 - 2.0) * 0.13;
        let whole = Self::of_samples::<25>(array::from_fn(|k| raster.sample(cell.at(within(k)))));
        if whole.roughness < EVEN {
            return whole;
        }
        // A logo leaves the rim free.
        let on_rim = |k: usize| SIDES[k % 4].times(point(0.33, (k / 4) as f32 * 0.16 - 0.24));
        let rim = Self::of_samples::<16>(array::from_fn(|k| raster.sample(cell.at(on_rim(k)))));
        if rim.roughness < whole.roughness { rim } else { whole }
    }

    fn of_samples<const N: usize>(samples: [Rgb; N]) -> Self {
        let nth = |mut values: [f32; N], n| *values.select_nth_unstable_by(n, f32::total_cmp).1;
        let color = Rgb(array::from_fn(|channel| nth(samples.map(|it| it.0[channel]), N / 2)));
        Self { color, roughness: nth(samples.map(|it| it.contrast(color)), N * 7 / 10) }
    }

    /// Returns 1 for a color that is vivid, or bright enough to be white, and 0 for a dull one.
    fn plausibility(&self, brightest: f32) -> f32 {
        let brightness = self.color.value() / brightest.max(0.2);
        let vividness = ramp(self.color.saturation(), 0.25, 0.45) * ramp(brightness, 0.12, 0.25);
        vividness.max(ramp(brightness, 0.4, 0.7))
    }
}

/// How much a cell looks like a sticker.
#[derive(Clone, Copy)]
pub(super) struct Evidence {
    /// From 1 for a sticker to -1 for anything else.
    pub score: f32,
    pub color: Rgb,
}

/// Returns `None` for a cell outside the image. `brightest` is the value of the brightest sticker
/// nearby.
pub(super) fn evidence(
    raster: &Raster,
    cell: &Parallelogram,
    blob: Option<&Blob>,
    brightest: f32,
) -> Option<Evidence> {
    if !CORNERS.iter().all(|&corner| raster.contains(cell.at(corner * 0.5))) {
        return None;
    }
    let interior = Interior::of(raster, cell);
    let plausibility = interior.plausibility(brightest.max(0.65 * raster.highlight));
    let evenness = plausibility * (1.0 - ramp(interior.roughness, EVEN, 0.2));
    let score = match blob {
        // A round blob may be a center cap, but it may also be a fingertip.
        Some(blob) if blob.stability > 1 => {
            plausibility * (0.6 + 0.4 * ramp(blob.squareness, 0.15, 0.4))
        }
        // Noise makes blobs too, but they last for one threshold and have no outline.
        Some(_) => plausibility * (0.2 + 0.8 * enclosure(raster, cell, &interior)),
        None if evenness == 0.0 => -1.0,
        None => evenness * (0.6 + 1.2 * enclosure(raster, cell, &interior)) - 1.0,
    };
    Some(Evidence { score, color: interior.color })
}

/// Returns how clearly a cell has lines along its sides, or the gaps that rounded pieces leave at
/// its corners.
fn enclosure(raster: &Raster, cell: &Parallelogram, interior: &Interior) -> f32 {
    let noise = interior.roughness + 0.008;
    let steps = (0.3 * cell.side()).clamp(4.0, 24.0) as usize;
    let mut sides = SIDES.map(|out| {
        let line = |distance: f32| {
            let at = |along: f32| raster.sample(cell.at(out.times(point(distance, along))));
            [-0.24, -0.08, 0.08, 0.24].into_iter().map(at).sum::<Rgb>() * 0.25
        };
        let inside = line(0.26);
        let lines = (0..=steps).map(|step| line(0.34 + 0.28 * step as f32 / steps as f32));
        ramp(lines.map(|line| line.contrast(inside)).fold(0.0, f32::max) / noise, 1.0, 3.0)
    });
    sides.sort_by(f32::total_cmp);
    let gaps = CORNERS.map(|corner| {
        let around = |k: usize| point((k % 3) as f32 - 1.0, (k / 3) as f32 - 1.0) * 0.06;
        let contrasts =
            (0..9).map(|k| raster.sample(cell.at(corner + around(k))).contrast(interior.color));
        ramp(contrasts.fold(0.0, f32::max) / (noise + 0.02), 2.0, 5.0)
    });
    ((sides[0] + sides[1]) / 2.0).max(0.8 * gaps.into_iter().fold(1.0, f32::min))
}

/// Returns a sticker's color: the mean of the densest cluster of its pixels. They are taken mostly
/// near the rim, which a logo leaves free.
pub(super) fn read(raster: &Raster, cell: &Parallelogram) -> Rgb {
    /// The radius of each ring of samples, and their number.
    const RINGS: [(f32, usize); 4] = [(0.1, 4), (0.2, 10), (0.27, 16), (0.33, 18)];
    let on_ring = |(radius, count): (f32, usize)| {
        (0..count).map(move |k| {
            let (sin, cos) = (std::f32::consts::TAU * k as f32 / count as f32).sin_cos();
            point(cos, sin) * radius
        })
    };
    let at = |local: Point| raster.sample(cell.at(local));
    let samples: Vec<Rgb> = RINGS.into_iter().flat_map(on_ring).map(at).collect();
    let closeness = |a: Rgb, b: Rgb| (1.0 - a.squared_contrast(b) / (0.15 * 0.15)).max(0.0);
    let density = |a: Rgb| samples.iter().map(|&b| closeness(a, b)).sum::<f32>();
    // Glare is pale, so the more vivid of two clusters is the likelier color.
    let ranked = samples.iter().map(|&it| (density(it) * (1.0 + it.saturation()), it));
    let (_, mode) = ranked.max_by(|a, b| a.0.total_cmp(&b.0)).expect("there are samples");
    let density = density(mode);
    samples.iter().map(|&sample| sample * (closeness(mode, sample) / density)).sum()
}
