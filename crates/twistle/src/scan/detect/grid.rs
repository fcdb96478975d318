//! Supposed faces: square grids in an image, scored by how well their cells look like stickers.

use std::collections::BTreeMap;

use super::blobs::Blob;
use super::cell::{self, Evidence, Interior, ramp};
use super::lattice::{Lattice, Site, center};
use super::layout::Layout;
use super::plane::{CORNERS, Parallelogram, Point, point};
use super::raster::Raster;
use crate::scan::SIZES;
use crate::scan::rgb::Rgb;

/// The widths of the outer layers that are tried, where an inner one has 1.
const OUTER_WIDTHS: [f32; 6] = [1.0, 1.1, 1.2, 1.3, 1.45, 1.6];

pub(super) struct Grid {
    pub size: usize,
    /// How much it looks like a whole face, up to 1.
    pub confidence: f32,
    /// Compares grids of any size and place. A large, colorful one is likelier to be the cube.
    pub rank: f32,
    /// The value of the brightest sticker.
    brightest: f32,
    layout: Layout,
    /// Row by row, each centered on its blob if it has one.
    cells: Vec<Parallelogram>,
}

/// Returns the sites of a face, row by row.
fn sites(size: usize) -> impl Iterator<Item = Site> {
    (0..size as i32).flat_map(move |y| (0..size as i32).map(move |x| [x, y]))
}

/// Returns the sites that border on a face.
fn border(size: usize) -> impl Iterator<Item = Site> {
    let size = size as i32;
    (0..size).flat_map(move |at| [[at, -1], [at, size], [-1, at], [size, at]])
}

/// Returns the mean score of a face's cells, less a penalty for stickers just outside it.
fn confidence(size: usize, mut evidence: impl FnMut(Site) -> Option<Evidence>) -> f32 {
    let inside: Vec<_> = sites(size).map(&mut evidence).collect();
    let score =
        inside.iter().map(|it| it.map_or(-2.0, |it| it.score)).sum::<f32>() / inside.len() as f32;
    if score <= 0.1 {
        return score;
    }
    // Part of a larger face, or of a tiled wall, has more of the same colors around it.
    let is_inside = |color: Rgb| inside.iter().flatten().any(|it| it.color.contrast(color) < 0.15);
    let weight = |it: Evidence| it.score.max(0.0) * if is_inside(it.color) { 1.0 } else { 0.25 };
    let outside: Vec<f32> = border(size).filter_map(evidence).map(weight).collect();
    let share = outside.iter().sum::<f32>() / outside.len().max(1) as f32 / score;
    score * (1.0 - share - (share - 0.3).max(0.0)).max(0.0)
}

/// Returns more for colors that are vivid and varied, as few things but cubes are.
fn colorfulness(colors: &[Rgb]) -> f32 {
    let mean =
        |f: &dyn Fn(Rgb) -> f32| colors.iter().map(|&it| f(it)).sum::<f32>() / colors.len() as f32;
    let hue = |color: Rgb| color * (1.0 / (color.norm() + 0.05));
    let middle = colors.iter().map(|&it| hue(it)).sum::<Rgb>() * (1.0 / colors.len() as f32);
    0.6 + mean(&|it| ramp(it.saturation(), 0.3, 0.6))
        + ramp(mean(&|it| (hue(it) - middle).norm()), 0.05, 0.25)
}

impl Grid {
    /// Returns the best grid of each size on a lattice.
    pub fn on_lattice(raster: &Raster, blobs: &[Blob], lattice: &Lattice) -> Vec<Self> {
        let value = |&at: &usize| blobs[at].color.value();
        let brightest = lattice.members.values().map(value).fold(0.0, f32::max);
        let mut scores = BTreeMap::new();
        let mut score = |site: Site| {
            *scores.entry(site).or_insert_with(|| {
                let cell = lattice.map.rectangle(center(site), 1.0, 1.0);
                let blob = lattice.members.get(&site).map(|&at| &blobs[at]);
                cell::evidence(raster, &cell, blob, brightest)
            })
        };
        let mut grids = Vec::new();
        for size in SIZES {
            let windows = windows(lattice, size).into_iter().map(|[left, top]| {
                (confidence(size, |[x, y]| score([left + x, top + y])), [left, top])
            });
            let best = windows.filter(|it| it.0 > 0.0).max_by(|a, b| a.0.total_cmp(&b.0));
            let layout = best.and_then(|(_, corner)| fit_window(blobs, lattice, size, corner));
            grids.extend(layout.map(|layout| Self::new(raster, blobs, layout, brightest)));
        }
        grids
    }

    /// Returns a grid of each size that fills a blob, as a stickerless face of one color does.
    pub fn within_blob(raster: &Raster, blobs: &[Blob], blob: &Blob) -> Vec<Self> {
        let brightest = blob.color.value();
        let whole = Layout::within(1, 1.0, CORNERS.map(|corner| blob.shape.at(corner)));
        let corners = whole.aligned(raster, 0.06 * blob.shape.side()).corners();
        let layouts = SIZES.flat_map(|size| {
            let widths = if size > 4 { &OUTER_WIDTHS[..] } else { &[1.0] };
            widths.iter().map(move |&outer_width| Layout::within(size, outer_width, corners))
        });
        let is_promising = |layout: &Layout| {
            let score = |at| {
                cell::evidence(raster, &layout.cell([at, at]), None, brightest)
                    .map_or(-1.0, |it| it.score)
            };
            layout.cell([1, 1]).side() > 8.0
                && (0..layout.size as i32).map(score).sum::<f32>() > -0.5
        };
        layouts.filter(is_promising).map(|it| Self::new(raster, blobs, it, brightest)).collect()
    }

    /// Returns the grid after its lines have been moved onto the nearest edges. That helps where it
    /// rests on few blobs.
    pub fn aligned(&self, raster: &Raster, blobs: &[Blob]) -> Self {
        let layout = self.layout.aligned(raster, 0.25 * self.cells[0].side());
        Self::new(raster, blobs, layout, self.brightest)
    }

    fn new(raster: &Raster, blobs: &[Blob], layout: Layout, brightest: f32) -> Self {
        let size = layout.size;
        let cell = |site| {
            let cell = layout.cell(site);
            let blob = blobs.iter().find(|blob| blob.fills(&cell));
            (Parallelogram { center: blob.map_or(cell.center, |it| it.shape.center), ..cell }, blob)
        };
        let confidence = confidence(size, |site| {
            let (cell, blob) = cell(site);
            cell::evidence(raster, &cell, blob, brightest)
        });
        let cells: Vec<_> = sites(size).map(|site| cell(site).0).collect();
        let colors: Vec<Rgb> = cells.iter().map(|it| Interior::of(raster, it).color).collect();
        let extent = size as f32 * cells[0].side() / ((raster.width * raster.height) as f32).sqrt();
        let rank =
            confidence.max(0.0).powi(2) * size as f32 * colorfulness(&colors) * extent.sqrt();
        Self { size, confidence, rank, brightest, layout, cells }
    }

    /// Returns whether it may be a face. A few cells more easily look like one by chance.
    pub fn is_credible(&self) -> bool {
        self.confidence >= 0.28 + 0.7 / (self.size * self.size) as f32
    }

    pub fn readings(&self, raster: &Raster) -> Vec<Rgb> {
        self.cells.iter().map(|it| cell::read(raster, it)).collect()
    }

    pub fn outlines(&self) -> impl Iterator<Item = [Point; 4]> {
        sites(self.size).map(|site| self.layout.outline(site))
    }

    /// Returns roughly the whole face.
    pub fn shape(&self) -> Parallelogram {
        let (size, middle) = (self.size as f32, (self.size - 1) as f32 / 2.0);
        self.layout.map.rectangle(point(middle, middle), size, size)
    }
}

/// Returns the top left sites of the squares that hold enough of a lattice's blobs.
fn windows(lattice: &Lattice, size: usize) -> Vec<Site> {
    let mut counts = BTreeMap::<Site, usize>::new();
    for &[x, y] in lattice.members.keys() {
        for [right, down] in sites(size) {
            *counts.entry([x - right, y - down]).or_default() += 1;
        }
    }
    let most = counts.values().copied().max().unwrap_or(0);
    let is_enough = |count: usize| 10 * count >= size * size && 3 * count >= 2 * most;
    counts.into_iter().filter(|&(_, count)| is_enough(count)).map(|(corner, _)| corner).collect()
}

/// Fits a layout to the blobs of one square of a lattice.
fn fit_window(blobs: &[Blob], lattice: &Lattice, size: usize, corner: Site) -> Option<Layout> {
    let within = |site: Site| {
        let site = [site[0] - corner[0], site[1] - corner[1]];
        site.iter().all(|it| (0..size as i32).contains(it)).then_some(site)
    };
    // On a small cube the centers cannot tell wider outer layers from a larger pitch.
    let widths = if size > 3 { &OUTER_WIDTHS[..] } else { &[1.0] };
    let fits = widths.iter().filter_map(|&outer_width| {
        let mut layout = Layout { size, outer_width, map: lattice.map };
        layout.map = lattice.fit(blobs, |site| Some(layout.place(within(site)?)))?;
        let error = |(&site, &at): (&Site, &usize)| {
            Some((layout.map.apply(layout.place(within(site)?)) - blobs[at].shape.center).length())
        };
        Some((lattice.members.iter().filter_map(error).sum::<f32>() + outer_width, layout))
    });
    fits.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, layout)| layout)
}
