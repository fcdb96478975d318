//! Colors as vectors.

use std::array;
use std::iter::Sum;
use std::ops::{Add, Div, Mul, Sub};

/// Red, green and blue as a camera encodes them, with 1 for the brightest.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Rgb(pub [f32; 3]);

impl Rgb {
    pub const WHITE: Self = Self([1.0; 3]);

    pub fn from_bytes(bytes: [u8; 3]) -> Self {
        Self(bytes.map(f32::from)) * (1.0 / 255.0)
    }

    pub fn to_bytes(self) -> [u8; 3] {
        self.0.map(|channel| (255.0 * channel).round() as u8)
    }

    pub fn map(self, f: impl Fn(f32) -> f32) -> Self {
        Self(self.0.map(f))
    }

    pub fn zip(self, other: Self, f: impl Fn(f32, f32) -> f32) -> Self {
        Self(array::from_fn(|channel| f(self.0[channel], other.0[channel])))
    }

    pub fn dot(self, other: Self) -> f32 {
        (self * other).0.iter().sum()
    }

    pub fn squared(self) -> f32 {
        self.dot(self)
    }

    pub fn norm(self) -> f32 {
        self.squared().sqrt()
    }

    /// Returns the strongest channel.
    pub fn value(self) -> f32 {
        self.0.into_iter().fold(0.0, f32::max)
    }

    pub fn saturation(self) -> f32 {
        (self.value() - self.0.into_iter().fold(f32::MAX, f32::min)) / (self.value() + 0.02)
    }

    /// Returns the distance between two colors as a share of the brighter one, so that it depends
    /// little on the exposure.
    pub fn contrast(self, other: Self) -> f32 {
        self.squared_contrast(other).sqrt()
    }

    pub fn squared_contrast(self, other: Self) -> f32 {
        /// Keeps the noise of dark pixels from counting as contrast.
        const FLOOR: f32 = 0.04;
        (self - other).squared() / (self.squared().max(other.squared()) + FLOOR)
    }
}

impl Add for Rgb {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.zip(other, |a, b| a + b)
    }
}

impl Sub for Rgb {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self.zip(other, |a, b| a - b)
    }
}

impl Mul for Rgb {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        self.zip(other, |a, b| a * b)
    }
}

impl Div for Rgb {
    type Output = Self;

    fn div(self, other: Self) -> Self {
        self.zip(other, |a, b| a / b)
    }
}

impl Mul<f32> for Rgb {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        self.map(|channel| channel * factor)
    }
}

impl Sum for Rgb {
    fn sum<I: Iterator<Item = Self>>(colors: I) -> Self {
        colors.fold(Self::default(), Add::add)
    }
}
