//! Reads a cube of 2 to 7 layers from photographs, or from a color reading of each sticker.
//!
//! ```no_run
//! let files = ["1.jpg", "2.jpg", "3.jpg", "4.jpg", "5.jpg", "6.jpg"];
//! let scan = twistle::scan::Scanner::new().files(&files)?;
//! println!("{}, with {} stickers in doubt", scan.facelets(), scan.doubts.len());
//! # Ok::<(), twistle::Error>(())
//! ```
//!
//! There is no calibration: the colors are learned from the scan, and each photograph may have its
//! own light. For a live camera, call [`Photo::find_face`] on each frame, and give the readings of
//! six faces to [`Scanner::readings`]. Decoding files takes the `image` feature.

mod answer;
#[cfg(feature = "image")]
mod decode;
mod detect;
mod photo;
mod readings;
mod resolve;
mod rgb;
mod scanner;

use std::ops::RangeInclusive;

use crate::{Error, ErrorCode};
pub use answer::{Placement, Scan};
pub use detect::FoundFace;
pub use photo::Photo;
pub use readings::parse_readings;
pub use resolve::{FittedFaces, fit_faces};
pub use scanner::Scanner;

/// The numbers of layers that can be scanned.
const SIZES: RangeInclusive<usize> = 2..=7;

/// Returns the size of the cube that has `count` stickers. `noun` says what was counted.
fn size_of(count: usize, noun: &str) -> Result<usize, Error> {
    SIZES.into_iter().find(|size| 6 * size * size == count).ok_or_else(|| {
        let message = format!(
            "a cube of 2 to 7 layers takes 24, 54, 96, 150, 216 or 294 {noun}, not {count}"
        );
        Error::new(ErrorCode::StickerCount, message)
    })
}
