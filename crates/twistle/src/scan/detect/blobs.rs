//! Regions of even color that could be stickers.
//!
//! The gradient is cut at a series of thresholds, as for maximally stable color regions (Forssén,
//! 2007), so no one threshold has to suit both a black frame and the faint line between two
//! stickerless pieces. A connected component is kept if its moments are those of a parallelogram
//! or an ellipse.

use std::ops::Range;

use super::cell::Interior;
use super::plane::{Parallelogram, Point, point};
use super::raster::Raster;
use crate::scan::rgb::Rgb;

const THRESHOLDS: [f32; 9] = [0.008, 0.013, 0.02, 0.03, 0.045, 0.07, 0.11, 0.18, 0.3];
const LEAST_AREA: usize = 20;
/// The pixels on an edge belong to no region, so a region is this much narrower than its sticker.
const EDGE_WIDTH: f32 = 2.0;
/// Bounds the work on a textured background. The smallest blobs go first.
const MOST_BLOBS: usize = 800;
/// More blobs of one size and color than a face has are tiles or keys.
const MOST_ALIKE: usize = 60;

#[derive(Clone, Copy, Debug)]
pub(super) struct Blob {
    /// Its axes are those nearest to upright.
    pub shape: Parallelogram,
    /// 1 for a parallelogram, and 0 for an ellipse, whose axes mean nothing.
    pub squareness: f32,
    /// The number of thresholds at which it appears.
    pub stability: u32,
    pub color: Rgb,
}

/// Adjacent pixels of one row.
#[derive(Clone)]
struct Run {
    y: u32,
    columns: Range<u32>,
}

pub(super) fn find(raster: &Raster) -> Vec<Blob> {
    let level = |gradient: f32| THRESHOLDS.iter().map(|&it| u8::from(gradient > it * it)).sum();
    let levels: Vec<u8> = raster.squared_gradient.iter().copied().map(level).collect();
    let mut blobs: Vec<Blob> = Vec::new();
    for threshold in 0..THRESHOLDS.len() as u8 {
        let regions = components(&levels, raster.width, threshold);
        let mut found: Vec<Blob> = regions.iter().filter_map(|it| Blob::of(it)).collect();
        keep_largest(&mut found);
        for blob in found {
            match blobs.iter_mut().find(|known| known.is_same(&blob)) {
                Some(known) => known.merge(blob),
                None => blobs.push(blob),
            }
        }
    }
    blobs.retain(|blob| blob.stability > 1 || blob.shape.side() > 10.0);
    keep_largest(&mut blobs);
    for blob in &mut blobs {
        blob.color = Interior::of(raster, &blob.shape).color;
    }
    let is_texture =
        |blob: &Blob| blobs.iter().filter(|it| it.resembles(blob)).count() > MOST_ALIKE;
    blobs.iter().filter(|blob| !is_texture(blob)).copied().collect()
}

fn keep_largest(blobs: &mut Vec<Blob>) {
    blobs.sort_by(|a, b| b.shape.side().total_cmp(&a.shape.side()));
    blobs.truncate(MOST_BLOBS);
}

/// Returns the connected regions of pixels whose level is at most `threshold`, by union-find on
/// runs. Each has its runs in reading order.
fn components(levels: &[u8], width: usize, threshold: u8) -> Vec<Vec<Run>> {
    fn root(parents: &mut [usize], mut at: usize) -> usize {
        while parents[at] != at {
            parents[at] = parents[parents[at]];
            at = parents[at];
        }
        at
    }
    let (mut runs, mut parents) = (Vec::<Run>::new(), Vec::new());
    let mut above = 0..0;
    // Where a row enters and leaves its runs. The border is above every threshold.
    let mut crossings = vec![0; width + 1];
    for (y, row) in (0..).zip(levels.chunks_exact(width)) {
        let (mut count, mut was_inside) = (0, false);
        for (x, &level) in (0..).zip(row) {
            crossings[count] = x;
            count += usize::from((level <= threshold) != was_inside);
            was_inside = level <= threshold;
        }
        let first = runs.len();
        for &[start, end] in crossings[..count].as_chunks().0 {
            let own = runs.len();
            parents.push(own);
            while !above.is_empty() && runs[above.start].columns.end <= start {
                above.start += 1;
            }
            for other in above.clone().take_while(|&other| runs[other].columns.start < end) {
                let (a, b) = (root(&mut parents, own), root(&mut parents, other));
                parents[a.max(b)] = a.min(b);
            }
            runs.push(Run { y, columns: start..end });
        }
        above = first..runs.len();
    }
    let mut areas = vec![0; runs.len()];
    for (at, run) in runs.iter().enumerate() {
        parents[at] = parents[parents[at]];
        areas[parents[at]] += run.columns.len();
    }
    let (mut regions, mut numbers) = (Vec::<Vec<Run>>::new(), vec![0; runs.len()]);
    for (at, run) in runs.into_iter().enumerate().filter(|it| areas[parents[it.0]] >= LEAST_AREA) {
        if parents[at] == at {
            numbers[at] = regions.len();
            regions.push(Vec::new());
        }
        regions[numbers[parents[at]]].push(run);
    }
    regions
}

impl Blob {
    fn of(runs: &[Run]) -> Option<Self> {
        // Each row is filled from end to end, which closes the holes of logos and glare.
        let rows = || {
            runs.chunk_by(|a, b| a.y == b.y).map(|row| {
                let y = row[0].y as f32 + 0.5;
                let [start, end] = [row[0].columns.start, row[row.len() - 1].columns.end];
                (point(start as f32, y), point(end as f32, y), (end - start) as f32)
            })
        };
        let area: f32 = rows().map(|(_, _, length)| length).sum();
        if (runs.iter().map(|run| run.columns.len()).sum::<usize>() as f32) < 0.55 * area {
            return None;
        }
        let weighted = rows().map(|(start, end, length)| (start + end) * (0.5 * length / area));
        let center = weighted.fold(Point::default(), |sum, it| sum + it);
        let (mut xx, mut xy, mut yy) = (0.0, 0.0, 0.0);
        for (start, end, length) in rows() {
            let (middle, weight) = ((start + end) * 0.5 - center, length / area);
            xx += weight * (middle.x * middle.x + length * length / 12.0);
            xy += weight * middle.x * middle.y;
            yy += weight * (middle.y * middle.y + 1.0 / 12.0);
        }
        // Every parallelogram has a compactness of 1, and a square an elongation of 1.
        let spread = (xx * yy - xy * xy).sqrt();
        let compactness = area / (12.0 * spread);
        let elongation = (xx + yy) / (2.0 * spread);
        if !(compactness > 0.93 && elongation < 1.16) {
            return None;
        }
        // In the frame of the covariance's square root a parallelogram is a unit square. The mean
        // of z⁴ over it is -1/60, turned by four times its angle.
        let factor = (12.0 / (xx + yy + 2.0 * spread)).sqrt();
        let (right, down) = (point(xx + spread, xy), point(xy, yy + spread));
        let frame = Parallelogram { center, right, down }.scaled(factor);
        let fifth_power = |z: Point| z.times(z).times(z.times(z)).times(z);
        let mut fourth = Point::default();
        for (start, end, length) in rows() {
            let (start, end) = (frame.locate(start), frame.locate(end));
            let step = end - start;
            let inverse = point(step.x, -step.y) * step.length().powi(-2);
            let mean = (fifth_power(end) - fifth_power(start)).times(inverse) * 0.2;
            fourth = fourth + mean * (-60.0 * length / area);
        }
        let (sin, cos) = (fourth.y.atan2(fourth.x) / 4.0).sin_cos();
        let axis = |direction| {
            let axis = frame.at(direction) - center;
            axis * (1.0 + EDGE_WIDTH / axis.length())
        };
        let shape =
            Parallelogram { center, right: axis(point(cos, sin)), down: axis(point(-sin, cos)) };
        Some(Self {
            shape,
            squareness: fourth.length().min(1.0),
            stability: 1,
            color: Rgb::default(),
        })
    }

    /// Returns whether it could be the sticker of a cell.
    pub fn fills(&self, cell: &Parallelogram) -> bool {
        (0.6..1.2).contains(&(self.shape.side() / cell.side()))
            && cell.locate(self.shape.center).length() < 0.22
    }

    fn resembles(&self, other: &Self) -> bool {
        self.color.squared_contrast(other.color) < 0.25 * 0.25
            && (0.8..1.25).contains(&(other.shape.side() / self.shape.side()))
    }

    fn is_same(&self, other: &Self) -> bool {
        let (side, distance) =
            (self.shape.side(), (self.shape.center - other.shape.center).length());
        distance < 0.2 * side && (0.75..1.33).contains(&(other.shape.side() / side))
    }

    /// Takes in the same region at a higher threshold, where it reaches closer to its edges.
    fn merge(&mut self, later: Self) {
        let stability = self.stability + 1;
        if later.squareness > self.squareness - 0.15 {
            *self = later;
        }
        self.stability = stability;
    }
}
