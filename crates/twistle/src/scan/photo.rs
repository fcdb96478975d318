//! A photograph's pixels, reduced to the resolution that scanning needs.

use std::fmt;

use super::detect::{self, FoundFace};
use crate::{Error, ErrorCode};

/// More pixels than this are refused. Phones save 12 to 64 million.
pub(super) const MAX_PIXELS: u64 = 80_000_000;
/// A larger image is reduced to about this many pixels.
const KEPT_PIXELS: usize = 600_000;

/// A photograph or a camera frame.
#[derive(Clone)]
pub struct Photo {
    pub(super) width: usize,
    pub(super) height: usize,
    /// Red, green and blue, row by row.
    pub(super) pixels: Vec<u8>,
    /// How many of the original's pixels lie along the side of one of these.
    pub(super) scale: usize,
    pub(super) name: Option<String>,
}

impl Photo {
    /// Takes rows of pixels from the top, each as red, green and blue bytes, with or without a
    /// fourth byte that is ignored.
    ///
    /// ```
    /// let blank = twistle::scan::Photo::from_pixels(64, 48, &[200; 64 * 48 * 4])?;
    /// assert!(blank.find_face(None).is_none());
    /// # Ok::<(), twistle::Error>(())
    /// ```
    pub fn from_pixels(width: usize, height: usize, pixels: &[u8]) -> Result<Self, Error> {
        check_dimensions(width as u64, height as u64)?;
        let count = width * height;
        let scale = (count as f32 / KEPT_PIXELS as f32).sqrt().round().max(1.0) as usize;
        let pixels = match pixels.len() {
            length if length == 3 * count => shrink::<3>(width, pixels, scale),
            length if length == 4 * count => shrink::<4>(width, pixels, scale),
            length => {
                let message = format!(
                    "{width} by {height} pixels take 3 or 4 bytes each, not {length} in all"
                );
                return Err(Error::new(ErrorCode::Syntax, message));
            }
        };
        Ok(Self { width: width / scale, height: height / scale, pixels, scale, name: None })
    }

    /// Gives the photograph the name that messages call it by, in place of its number.
    #[must_use]
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// Returns the face of a cube that is turned to the camera, if there is one. `size` is the
    /// number of layers, where it is known.
    ///
    /// It is meant for every frame of a camera, so it gives up sooner on a small or blurred cube
    /// than [`Scanner::photos`](super::Scanner::photos) does.
    pub fn find_face(&self, size: Option<usize>) -> Option<FoundFace> {
        let sightings = detect::Sightings::quick(self, size);
        sightings.face(size.or_else(|| detect::likeliest_size([&sightings]))?)
    }
}

impl fmt::Debug for Photo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Photo").field("name", &self.name).finish_non_exhaustive()
    }
}

pub(super) fn check_dimensions(width: u64, height: u64) -> Result<(), Error> {
    match width.saturating_mul(height) {
        0 => Err(Error::new(ErrorCode::Syntax, "the image has no pixels")),
        1..=MAX_PIXELS => Ok(()),
        _ => {
            let most = MAX_PIXELS / 1_000_000;
            let message = format!(
                "the image has {width} by {height} pixels, and at most {most} million are read"
            );
            Err(Error::new(ErrorCode::TooLarge, message))
        }
    }
}

/// Averages squares of `factor` pixels a side, where a pixel has `N` bytes, into three bytes each.
pub(super) fn shrink<const N: usize>(width: usize, pixels: &[u8], factor: usize) -> Vec<u8> {
    let mut shrunk = Vec::with_capacity(3 * pixels.len() / (N * factor * factor));
    let mut columns = vec![0_u16; N * width];
    let share = 1.0 / (factor * factor) as f32;
    for band in pixels.chunks_exact(N * width * factor) {
        columns.fill(0);
        for row in band.chunks_exact(N * width) {
            for (sum, &byte) in columns.iter_mut().zip(row) {
                *sum += u16::from(byte);
            }
        }
        for square in columns.as_chunks::<N>().0.chunks_exact(factor) {
            let sum = |channel: usize| square.iter().map(|it| u32::from(it[channel])).sum::<u32>();
            shrunk.extend([0, 1, 2].map(|channel| (sum(channel) as f32 * share + 0.5) as u8));
        }
    }
    shrunk
}
