//! Bounds a picture's memory before it is drawn.
//!
//! The figures are upper bounds on the command's peak, measured on cubes of up to 100 layers. They
//! include the copies that it makes to print a picture.

use bytesize::ByteSize;

use super::figure::Figure;
use crate::puzzle::MemoryCap;
use crate::{Error, Puzzle};

/// Its color, its shape, and its SVG.
const PER_STICKER: u64 = 850;
/// A label's shape and its SVG, without its text.
const PER_LABEL: u64 = 400;
/// The copies of a picture's text.
const COPIES: u64 = 4;
/// The canvas, its copy for the encoder, and the file.
#[cfg(feature = "png")]
const PER_PIXEL: u64 = 10;
/// The least default cap. Asking the system for more takes longer than a small picture does.
const SURELY_ALLOWED: u64 = 32_000_000;

/// What a scene needs in any format but PNG, and what it may have.
#[derive(Clone, Copy)]
pub(super) struct Budget {
    needed: u64,
    cap: Option<ByteSize>,
}

impl Budget {
    /// Returns the budget of `panels` pictures of `figure`.
    pub fn new(
        puzzle: &Puzzle,
        figure: &Figure,
        panels: usize,
        is_labelled: bool,
        cap: Option<ByteSize>,
    ) -> Self {
        let spots = figure.spots.len() as u64;
        let is_tokens = figure.plates.is_empty();
        let label = puzzle.labels().iter().map(String::len).max().unwrap_or(0).max(8) as u64;
        // A token has a rim, which is a second shape, and a dial has its hours.
        let shapes =
            PER_STICKER * if puzzle.special().is_some() { 8 } else { 1 + u64::from(is_tokens) };
        let text = if is_labelled || is_tokens { PER_LABEL + 2 * COPIES * label } else { 0 };
        // In a terminal, tokens that lie far apart make long lines of spaces.
        let [columns, lines] = [0, 1].map(|axis| {
            let cells = figure.spots.iter().map(|spot| spot.cell[axis]);
            (cells.clone().fold(f64::MIN, f64::max) - cells.fold(f64::MAX, f64::min)) as u64 + 1
        });
        let spaces = if is_tokens { COPIES * spots.min(lines) * columns * label } else { 0 };
        let panel = spots * (shapes + text) + spaces;
        Self { needed: puzzle.memory_needed() + panel * panels as u64, cap }
    }

    pub fn check(self) -> Result<(), Error> {
        self.check_total(self.needed, "this picture")
    }

    #[cfg(feature = "png")]
    pub fn check_png(self, [width, height]: [u32; 2]) -> Result<(), Error> {
        let needed = self.needed + PER_PIXEL * u64::from(width) * u64::from(height);
        self.check_total(needed, &format!("a PNG of {width} by {height} pixels"))
    }

    fn check_total(self, needed: u64, what: &str) -> Result<(), Error> {
        if self.cap.is_none() && needed <= SURELY_ALLOWED {
            return Ok(());
        }
        MemoryCap::new(self.cap).check(what, needed)
    }
}
