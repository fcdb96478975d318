//! The 16 symmetries that keep the axis through U and D, and the classes that they make of a coordinate.

use std::array::from_fn;

use crate::cube3::{Cube3, Symmetry, bytes_of_places};
use crate::simd::Simd;

pub(super) struct Symmetries {
    /// For each, what goes before a cube and what goes after it.
    factors: [[Cube3; 2]; 16],
    pub inverses: [usize; 16],
}

impl Symmetries {
    pub fn new() -> Self {
        let all = Symmetry::keeping_up_and_down();
        let factors = from_fn(|s| {
            let mut before = Cube3::SOLVED;
            for at in bytes_of_places() {
                before.0.0[at] = all[s].offset[at] << 4 | all[s].image[at];
            }
            [before, before.inverse()]
        });
        let inverse = |s: usize| all.iter().position(|other| other.undoes(&all[s]));
        Self { factors, inverses: from_fn(|s| inverse(s).expect("the symmetries form a group")) }
    }

    /// Returns the image of a cube, but for the twists of the corners, which a mirror would reverse.
    #[inline(always)]
    pub fn apply<S: Simd>(&self, simd: S, cube: &Cube3, symmetry: usize) -> Cube3 {
        let [before, after] = &self.factors[symmetry % 16];
        before.then(simd, cube).then(simd, after)
    }
}

/// A value's class, and a symmetry that takes it to the class's first value.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Class(u16);

impl Class {
    const UNKNOWN: Self = Self(u16::MAX);

    #[inline(always)]
    pub fn number(self) -> usize {
        usize::from(self.0 >> 4)
    }

    #[inline(always)]
    pub fn symmetry(self) -> usize {
        usize::from(self.0 & 15)
    }
}

pub(super) struct Classes {
    of_value: Vec<Class>,
    pub firsts: Vec<u16>,
}

impl Classes {
    /// `images` gives the images of a value below `count`.
    #[inline(always)]
    pub fn new(count: usize, symmetries: &Symmetries, images: impl Fn(usize) -> [u16; 16]) -> Self {
        let (mut of_value, mut firsts) = (vec![Class::UNKNOWN; count], Vec::new());
        for value in 0..count {
            if of_value[value] == Class::UNKNOWN {
                for (&image, &back) in images(value).iter().zip(&symmetries.inverses).rev() {
                    of_value[usize::from(image)] = Class((16 * firsts.len() + back) as u16);
                }
                firsts.push(value as u16);
            }
        }
        Self { of_value, firsts }
    }

    #[inline(always)]
    pub fn of(&self, value: u16) -> Class {
        self.of_value[usize::from(value)]
    }
}
