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
    pub squared_gradient: Vec<f32>,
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
        let squared_gradient = squared_gradient(&pixels, width);
        Some(Self { width, height, highlight, squared_gradient, pixels })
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

    /// Returns nearly 1 on any edge, however faint, and nearly 0 where the color is even.
    pub fn edge(&self, at: Point) -> f32 {
        const FAINT: f32 = 0.04;
        let (x, y) = (at.x as usize, at.y as usize);
        if x == 0 || y == 0 || x >= self.width - 1 || y >= self.height - 1 {
            return 0.0;
        }
        let gradient = self.squared_gradient[y * self.width + x].sqrt();
        gradient / (gradient + FAINT)
    }
}

/// Returns each pixel's squared contrast with its neighbors. One-sided differences are used, since a
/// central one misses the thin line between two pieces of a stickerless cube.
fn squared_gradient(pixels: &[Rgb], width: usize) -> Vec<f32> {
    let steps = |distance: usize| -> Vec<f32> {
        pixels.iter().zip(&pixels[distance..]).map(|(a, &b)| a.squared_contrast(b)).collect()
    };
    let (across, down) = (steps(1), steps(width));
    let mut gradient = vec![f32::MAX; pixels.len()];
    for y in 1..pixels.len() / width - 1 {
        for at in y * width + 1..(y + 1) * width - 1 {
            gradient[at] = across[at - 1].max(across[at]) + down[at - width].max(down[at]);
        }
    }
    gradient
}
