//! The settings of a scan.

use std::array;

use super::detect::{self, Sightings};
use super::resolve::{Given, Order, resolve};
use super::rgb::Rgb;
use super::{Photo, Scan};
use crate::format::symbols::FaceOrder;
use crate::{Error, ErrorCode};

/// Reads a cube from photographs or from color readings. By default the faces may come in any
/// order, and turned any way.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Scanner {
    pub(super) order: Option<Order>,
    pub(super) may_refit: bool,
    #[cfg(feature = "image")]
    pub(super) threads: Option<usize>,
    #[cfg(feature = "image")]
    pub(super) memory: Option<crate::ByteSize>,
}

impl Scanner {
    /// Returns the default settings.
    pub fn new() -> Self {
        Self::default()
    }

    /// Says that the faces come in this order, such as `ULFRBD`, each upright as in the net.
    pub fn face_order(mut self, faces: &str) -> Result<Self, Error> {
        let (FaceOrder(faces), mut order) = (faces.parse()?, [0; 6]);
        for (number, face) in faces.into_iter().enumerate() {
            order[face as usize] = number;
        }
        self.order = Some(order);
        Ok(self)
    }

    /// Says whether the face order is only what is expected. Faces that come turned or in another
    /// order are then fitted anyway, and are no error.
    pub fn refit(mut self, may_refit: bool) -> Self {
        self.may_refit = may_refit;
        self
    }

    /// Reads the cube in six photographs, one of each face.
    pub fn photos(&self, photos: &[Photo]) -> Result<Scan, Error> {
        check_count(photos.len())?;
        let names: [String; 6] = array::from_fn(|at| {
            photos[at].name.clone().unwrap_or_else(|| format!("photograph {}", at + 1))
        });
        let mut sightings = Vec::new();
        for (photo, name) in photos.iter().zip(&names) {
            let mut found = Sightings::quick(photo, None);
            found.look_closer(None);
            let size = detect::likeliest_size([&found]).ok_or_else(|| {
                let error = Error::new(ErrorCode::NoCube, format!("no cube is found in {name}"));
                error.advising("show one whole face, turned to the camera and in focus")
            })?;
            sightings.push((found, size));
        }
        let size = detect::likeliest_size(sightings.iter().map(|it| &it.0)).unwrap_or_default();
        let mut readings = Vec::new();
        for ((found, own), name) in sightings.iter_mut().zip(&names) {
            found.look_closer(Some(size));
            let face = found.face(size).ok_or_else(|| {
                let message = format!(
                    "no whole face of a {size}x{size}x{size} cube is found in {name}, which seems \
                     to show {own} by {own} stickers"
                );
                Error::new(ErrorCode::NoCube, message)
            })?;
            readings.extend(face.readings.into_iter().map(Rgb::from_bytes));
        }
        resolve(&Given { readings, names, order: self.order, may_refit: self.may_refit })
    }

    /// Reads the cube from the red, green and blue of each sticker: face after face, each row by
    /// row. Any scale will do, such as 0 to 255 or a sensor's own.
    pub fn readings(&self, readings: &[[f64; 3]]) -> Result<Scan, Error> {
        let is_valid = |channel: &f64| channel.is_finite() && *channel >= 0.0;
        if let Some(at) = readings.iter().position(|reading| !reading.iter().all(is_valid)) {
            let message = format!("reading {} has a value that is negative or no number", at + 1);
            return Err(Error::new(ErrorCode::Syntax, message).with_stickers(vec![at]));
        }
        let most = readings.as_flattened().iter().copied().fold(f64::MIN_POSITIVE, f64::max);
        // Bytes keep their scale, so that the palette is as it was seen.
        let white = if (32.0..255.0).contains(&most) { 255.0 } else { most };
        resolve(&Given {
            readings: readings
                .iter()
                .map(|it| Rgb(it.map(|value| (value / white) as f32)))
                .collect(),
            names: array::from_fn(|at| format!("face {}", at + 1)),
            order: self.order,
            may_refit: self.may_refit,
        })
    }
}

pub(super) fn check_count(photos: usize) -> Result<(), Error> {
    if photos == 6 {
        return Ok(());
    }
    let message = format!("a scan takes 6 photographs, one of each face, not {photos}");
    Err(Error::new(ErrorCode::StickerCount, message))
}
