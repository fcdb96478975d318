//! Finds the face of a cube in a photograph.
//!
//! `blobs` finds regions that could be stickers, `lattice` groups them, and `grid` picks the square
//! of each lattice that looks most like a face. Cells without a blob are judged by their pixels, so
//! a logo, glare or two pieces that run together cost little.

mod blobs;
mod cell;
mod grid;
mod lattice;
mod layout;
mod plane;
mod raster;

use super::rgb::Rgb;
use super::{Photo, SIZES};
use grid::Grid;
use raster::Raster;

/// The first search is on about this many pixels.
const WORKING_PIXELS: f32 = 110_000.0;
/// A grid with this much confidence ends the search.
const SURE: f32 = 0.85;
/// How many of the largest blobs are tried as whole faces.
const WHOLE_FACES: usize = 3;
/// How many of the best grids are aligned to edges, unless one is sure.
const ALIGNED: usize = 5;

/// One face of a cube, as [`Photo::find_face`] sees it. Its stickers come row by row, with the face
/// turned the least that makes it upright.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
#[non_exhaustive]
pub struct FoundFace {
    /// The number of layers.
    pub size: usize,
    /// How much it looks like a face, up to 1.
    pub confidence: f32,
    /// The red, green and blue of each sticker.
    pub readings: Vec<[u8; 3]>,
    /// The corners of each sticker, clockwise from the top left, as x and y in the image's pixels.
    pub outlines: Vec<[[f32; 2]; 4]>,
}

/// The grids in one photograph, at the resolutions that have been searched.
pub(super) struct Sightings<'a> {
    photo: &'a Photo,
    levels: Vec<Level>,
}

struct Level {
    factor: usize,
    raster: Raster,
    grids: Vec<Grid>,
}

impl<'a> Sightings<'a> {
    /// Searches at the working resolution, and if need be at half of it, which has less noise.
    pub fn quick(photo: &'a Photo, size: Option<usize>) -> Self {
        let mut sightings = Self { photo, levels: Vec::new() };
        sightings.search(working_factor(photo), size);
        sightings.search(2 * working_factor(photo), size);
        sightings
    }

    /// Goes on to a higher resolution if need be, for a small cube or thin lines.
    pub fn look_closer(&mut self, size: Option<usize>) {
        let factor = working_factor(self.photo);
        for factor in [2 * factor, factor.div_ceil(2), factor + 1] {
            self.search(factor, size);
        }
    }

    /// Searches at one more resolution, unless a face of the wanted size is sure already.
    fn search(&mut self, factor: usize, size: Option<usize>) {
        let is_sure = self.best(size).is_some_and(|(_, it)| it.confidence >= SURE && it.rank > 1.5);
        if is_sure || self.levels.iter().any(|level| level.factor == factor) {
            return;
        }
        let Some(raster) = Raster::new(self.photo, factor) else { return };
        let blobs = blobs::find(&raster);
        let mut grids = Vec::new();
        for lattice in lattice::find(&blobs) {
            grids.extend(Grid::on_lattice(&raster, &blobs, &lattice));
        }
        for blob in blobs.iter().filter(|blob| blob.squareness > 0.3).take(WHOLE_FACES) {
            grids.extend(Grid::within_blob(&raster, &blobs, blob));
        }
        grids.sort_by(|a, b| b.rank.total_cmp(&a.rank));
        let unsure =
            grids.iter().take_while(|grid| grid.confidence < SURE || grid.size < 3).take(ALIGNED);
        grids.extend(Vec::from_iter(unsure.map(|grid| grid.aligned(&raster, &blobs))));
        grids.retain(Grid::is_credible);
        self.levels.push(Level { factor, raster, grids });
    }

    /// Returns the best grid, of any size or of the given one.
    fn best(&self, size: Option<usize>) -> Option<(&Level, &Grid)> {
        let grids =
            self.levels.iter().flat_map(|level| level.grids.iter().map(move |it| (level, it)));
        let grids = grids.filter(|(_, grid)| size.is_none_or(|size| size == grid.size));
        grids.max_by(|a, b| a.1.rank.total_cmp(&b.1.rank))
    }

    /// Returns the best face of a size, unless one of another size explains that place much better.
    pub fn face(&self, size: usize) -> Option<FoundFace> {
        let (level, grid) = self.best(Some(size))?;
        let (other_level, other) = self.best(None)?;
        let center = grid.shape().center * (level.factor as f32 / other_level.factor as f32);
        if grid.rank < 0.6 * other.rank && other.shape().locate(center).length() < 0.7 {
            return None;
        }
        let scale = (level.factor * self.photo.scale) as f32;
        Some(FoundFace {
            size,
            confidence: grid.confidence,
            readings: grid.readings(&level.raster).into_iter().map(Rgb::to_bytes).collect(),
            outlines: grid.outlines().map(|it| it.map(|at| [at.x * scale, at.y * scale])).collect(),
        })
    }
}

fn working_factor(photo: &Photo) -> usize {
    ((photo.width * photo.height) as f32 / WORKING_PIXELS).sqrt().round().max(1.0) as usize
}

/// Returns the number of layers that the photographs show best, taken together.
pub(super) fn likeliest_size<'a>(
    photos: impl IntoIterator<Item = &'a Sightings<'a>> + Clone,
) -> Option<usize> {
    let support = |size| -> f32 {
        let share = |it: &Sightings| Some(it.best(Some(size))?.1.rank / it.best(None)?.1.rank);
        photos.clone().into_iter().filter_map(share).sum()
    };
    let sizes = SIZES.map(|size| (support(size), size)).filter(|it| it.0 > 0.0);
    sizes.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, size)| size)
}
