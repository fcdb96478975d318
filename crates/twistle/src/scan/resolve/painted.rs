//! Fits together faces whose colors are exact.

use serde::Serialize;

use super::arrangement::Faces;
use super::cube::{Costs, Cube};
use crate::format::symbols;
use crate::scan::{Placement, size_of};
use crate::{Error, Puzzle};

const MOST_FITS: usize = 24;

/// A legal cube that [`fit_faces`] has made by turning or exchanging whole faces.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct FittedFaces {
    /// The stickers in the order of facelets, in the symbols that were given.
    pub stickers: String,
    /// Where each of the faces URFDLB went.
    pub faces: [Placement; 6],
}

/// Returns the legal cubes that turning or exchanging whole faces makes of these stickers, with the
/// least change first. There are none if a sticker is wrong.
///
/// `stickers` are the faces URFDLB of a cube of 2 to 7 layers, in any six symbols. An error means
/// that no such cube has that many stickers.
///
/// ```
/// // The cube after R, with the top face entered a quarter turn counterclockwise.
/// let entered = "GGGWWWWWW RRRRRRRRR GGYGGYGGY YYBYYBYYB OOOOOOOOO WBBWBBWBB";
/// let fits = twistle::scan::fit_faces(entered)?;
/// assert!(fits[0].stickers.starts_with("WWGWWGWWG"));
/// assert_eq!(fits[0].faces.map(|face| face.turns), [1, 0, 0, 0, 0, 0]);
/// # Ok::<(), twistle::Error>(())
/// ```
pub fn fit_faces(stickers: &str) -> Result<Vec<FittedFaces>, Error> {
    const ORDER: [usize; 6] = [0, 1, 2, 3, 4, 5];
    let given = symbols::stickers(stickers);
    let puzzle = Puzzle::cube(size_of(given.len(), "stickers")?)?;
    if symbols::size_of_cube(&given).is_none() {
        return Ok(Vec::new());
    }
    let cube = Cube::new(&puzzle);
    let mut palette = given.clone();
    palette.sort_unstable();
    palette.dedup();
    let costs =
        |symbol: &char| std::array::from_fn(|k| if palette[k] == *symbol { 0.0 } else { 1e4 });
    let costs: Vec<Costs> = given.iter().map(costs).collect();
    let faces = Faces::new(&cube, &costs);
    let mut fits = faces.fits(None);
    fits.retain(|fit| fit.cost == 0.0);
    let mut fits: Vec<_> = fits.iter().map(|fit| faces.nearest_to(fit, ORDER)).collect();
    fits.sort_by_cached_key(|fit| faces.changes(fit, ORDER));
    let fitted = super::distinct(&cube, fits).take(MOST_FITS).map(|fit| FittedFaces {
        stickers: fit.sources.iter().map(|&source| given[source]).collect(),
        faces: faces.placements(&fit).map(Placement::new),
    });
    Ok(fitted.collect())
}
