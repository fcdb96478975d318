//! The geometry that fitting needs: turning one face, and rotating the whole cube.

use std::array;

use crate::Puzzle;
use crate::format::sticker_homes;
use crate::puzzle::CubeShape;

/// The negative log-likelihood of each color for one sticker.
pub(super) type Costs = [f32; 6];

/// The color of each face, in the order URFDLB.
pub(super) type Scheme = [u8; 6];

pub(super) struct Cube<'a> {
    pub puzzle: &'a Puzzle,
    pub shape: &'a CubeShape,
    /// For each of the 24 rotations, the sticker that it brings to each place.
    pub rotations: Vec<Vec<usize>>,
}

impl<'a> Cube<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let shape = puzzle.cube_shape().expect("only cubes are scanned");
        let rotations = puzzle.rotations().iter();
        let rotations = rotations.map(|it| sticker_homes(shape, &it.transform.slots)).collect();
        Self { puzzle, shape, rotations }
    }

    /// Returns the number of stickers on a face.
    pub fn area(&self) -> usize {
        self.shape.size * self.shape.size
    }

    pub fn has_fixed_centers(&self) -> bool {
        self.shape.size % 2 == 1
    }

    /// Returns the sticker of a face that clockwise quarter turns bring to `at`.
    pub fn before_turning(&self, at: usize, turns: usize) -> usize {
        let size = self.shape.size;
        (0..turns).fold(at, |at, _| (size - 1 - at % size) * size + at / size)
    }

    pub fn rotated_scheme(&self, scheme: Scheme, rotation: &[usize]) -> Scheme {
        array::from_fn(|face| scheme[rotation[face * self.area()] / self.area()])
    }

    /// Returns the scheme in every orientation.
    pub fn orientations(&self, scheme: Scheme) -> impl Iterator<Item = Scheme> {
        self.rotations.iter().map(move |rotation| self.rotated_scheme(scheme, rotation))
    }

    /// Returns all 720 schemes, or on a cube without fixed centers the 30 that differ by more than
    /// a rotation.
    pub fn schemes(&self) -> Vec<Scheme> {
        let mut schemes = vec![[0, 1, 2, 3, 4, 5]];
        for last in 1..6 {
            let swapped = |mut scheme: Scheme, other| {
                scheme.swap(other, last);
                scheme
            };
            schemes =
                schemes.iter().flat_map(|&it| (0..=last).map(move |k| swapped(it, k))).collect();
        }
        if !self.has_fixed_centers() {
            schemes.retain(|&scheme| self.orientations(scheme).all(|other| other >= scheme));
        }
        schemes
    }
}

/// Returns the color that costs least, and how much more the next one costs.
pub(super) fn likeliest(costs: &Costs) -> (u8, f32) {
    let mut colors = [0, 1, 2, 3, 4, 5];
    colors.sort_by(|&a, &b| costs[a].total_cmp(&costs[b]));
    (colors[0] as u8, costs[colors[1]] - costs[colors[0]])
}
