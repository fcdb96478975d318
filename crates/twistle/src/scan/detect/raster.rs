//! One level of a photograph's pyramid.

use super::plane::Point;
use crate::scan::photo::{Photo, shrink};
use crate::scan::rgb::Rgb;

/// Pixel `(x, y)` covers the square from that point to `(x + 1, y + 1)`.
pub(super) struct Raster {
    pub width: usize,
    pub height: usize,
    /// A value that few pixels exceed.
    pub highlight: f32,
    pixels: Vec<Rgb>,
}

impl Raster {
    /// Returns `None` if too few pixels are left to show a cube.
    pub fn new(photo: &Photo, factor: usize) -> Option<Self> {
        let (width, height) = (photo.width / factor, photo.height / factor);
        if width.min(height) < 16 {
            return None;
        }
        let bytes = shrink::<3>(photo.width, &photo.pixels, factor);
        let pixels: Vec<_> = bytes.as_chunks().0.iter().map(|&it| Rgb::from_bytes(it)).collect();
        let mut values: Vec<f32> = pixels.iter().step_by(37).map(|it| it.value()).collect();
        let rank = values.len() * 19 / 20;
        let highlight = *values.select_nth_unstable_by(rank, f32::total_cmp).1;
        Some(Self { width, height, highlight, pixels })
    }

    pub fn contains(&self, at: Point) -> bool {
        (0.0..self.width as f32).contains(&at.x) && (0.0..self.height as f32).contains(&at.y)
    }

    /// Returns the color at a point, by bilinear interpolation. The border continues outward.
    pub fn sample(&self, at: Point) -> Rgb {
        let split = |coordinate: f32, length: usize| {
            let whole = ((coordinate - 0.5) as usize).min(length - 2);
            (whole, (coordinate - 0.5 - whole as f32).clamp(0.0, 1.0))
        };
        let (x, right) = split(at.x, self.width);
        let (y, down) = split(at.y, self.height);
        let row = |y: usize| {
            let pair = &self.pixels[y * self.width + x..][..2];
            pair[0] * (1.0 - right) + pair[1] * right
        };
        row(y) * (1.0 - down) + row(y + 1) * down
    }

    /// Returns each pixel's squared contrast with its neighbors. One-sided differences are used,
    /// since a central one misses the thin line between two pieces of a stickerless cube.
    pub fn squared_gradient(&self) -> Vec<f32> {
        let steps = |distance: usize| -> Vec<f32> {
            let pairs = self.pixels.iter().zip(&self.pixels[distance..]);
            pairs.map(|(a, &b)| a.squared_contrast(b)).collect()
        };
        let width = self.width;
        let (across, down) = (steps(1), steps(width));
        let mut gradient = vec![f32::MAX; self.pixels.len()];
        for y in 1..self.height - 1 {
            for at in y * width + 1..(y + 1) * width - 1 {
                gradient[at] = across[at - 1].max(across[at]) + down[at - width].max(down[at]);
            }
        }
        gradient
    }
}
