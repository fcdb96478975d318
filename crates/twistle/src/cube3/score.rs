//! The score of a coset: how much it looks like the solved cube, from 0 to 84.
//!
//! A turn parts only 4 of the 24 pairs of an edge and a corner, so a cube within eleven turns of
//! solved tends to have more of them left than a random cube. The score proves nothing, but it says
//! how likely a coset is to be near, and all 48 symmetries preserve it.
//!
//! A coset does not tell opposite colors apart. So each piece is a permutation of the three axes:
//! that of the color which it shows on each. An edge's missing color is on the axis that it lies along.

use super::coset::solved_labels;
use super::{CORNERS, EDGES, LANE, MODEL, bytes_of_places};
use crate::math::permutation::is_odd;
use crate::puzzle::Face;

/// What an edge and a corner beside it score, if they agree on the edge's axis: when the pair is
/// whole, and when the edge is flipped. The points here and below are rounded from a logistic
/// regression of cubes 11 turns from solved against random ones.
const PAIR_POINTS: [u8; 2] = [2, 1];
/// What an edge scores outside its slice and in it, for an even and an odd permutation of the axes.
const EDGE_POINTS: [[u8; 2]; 2] = [[1, 2], [3, 0]];

/// For each axis, the axis of the color that a piece shows there.
pub(crate) type Colors = [u8; 3];

/// Scores a coset's pieces.
pub(crate) struct Scorer {
    /// For each byte of a coset, the axes of its place's stickers in their order. An edge's own
    /// axis comes last.
    places: [[u8; 3]; 32],
    /// For each label, the same of its pieces.
    pieces: [[u8; 3]; 32],
    /// For each edge, the corners beside it.
    corners: [[usize; 2]; EDGES],
}

impl Scorer {
    /// The mean and the standard deviation over all cosets.
    pub const MEAN: f64 = 30.0;
    pub const DEVIATION: f64 = 5.0;
    pub const ALL_COLORS: [Colors; 6] =
        [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];

    pub(super) fn new() -> Self {
        let labels = solved_labels().labels();
        let (mut places, mut pieces, mut faces) = ([[0; 3]; 32], [[0; 3]; 32], vec![vec![]; 32]);
        for (at, name) in bytes_of_places().zip(&MODEL.layout().labels) {
            faces[at] = Face::in_label(name);
            let [first, second] = [0, 1].map(|sticker| faces[at][sticker].axis() as u8);
            places[at] = [first, second, 3 - first - second];
            let label = at & LANE | usize::from(labels[at]);
            pieces[label..label + if at < LANE { 8 } else { 4 }].fill(places[at]);
        }
        let corners = std::array::from_fn(|edge| {
            let touches = |&at: &usize| faces[LANE + edge].iter().all(|it| faces[at].contains(it));
            let corners: Vec<_> = (0..CORNERS).filter(touches).collect();
            corners.try_into().expect("an edge has two ends")
        });
        Self { places, pieces, corners }
    }

    /// Returns the bytes of the two corners beside the edge at byte `edge`.
    pub fn corners_beside(&self, edge: usize) -> [usize; 2] {
        self.corners[edge - LANE]
    }

    /// Returns the axis that the edge at byte `edge` lies along.
    pub fn axis(&self, edge: usize) -> usize {
        self.places[edge][2].into()
    }

    /// Returns what an edge along `axis` scores by itself.
    pub fn of_edge(axis: usize, edge: Colors) -> u8 {
        EDGE_POINTS[usize::from(usize::from(edge[axis]) == axis)][usize::from(is_odd(edge))]
    }

    /// Returns what an edge along `axis` scores with a corner beside it.
    pub fn of_pair(axis: usize, edge: Colors, corner: Colors) -> u8 {
        u8::from(edge[axis] == corner[axis]) * PAIR_POINTS[usize::from(edge != corner)]
    }

    /// Returns the colors of the piece with this label at byte `at`.
    pub fn colors(&self, at: usize, label: u8) -> Colors {
        let mut piece = self.pieces[at & LANE | usize::from(label)];
        match at < LANE {
            true => piece.rotate_right(usize::from(label % 8 % 3)),
            false => piece[..2].rotate_right(usize::from(label % 2)),
        }
        let mut colors = [0; 3];
        for (axis, color) in self.places[at].into_iter().zip(piece) {
            colors[usize::from(axis)] = color;
        }
        colors
    }
}
