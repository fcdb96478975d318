//! The score of a coset: how much it looks like the solved cube, from 0 to 84.
//!
//! A turn parts only 4 of the 24 pairs of an edge and a corner, so a cube within eleven turns of
//! solved tends to have more of them left than a random cube. The score proves nothing, but it says
//! how likely a coset is to be near, and all 48 symmetries preserve it.
//!
//! A coset does not tell opposite colors apart. So each piece is a permutation of the three axes:
//! that of the color which it shows on each. An edge's missing color is on the axis that it lies along.

use std::array::from_fn;

use super::coset::solved_labels;
use super::{CORNERS, Coset, EDGES, LANE, MODEL, bytes_of_places};
use crate::math::permutation::is_odd;
use crate::puzzle::Face;
use crate::simd::{Block, Simd};

/// What an edge and a corner beside it score, if they agree on the edge's axis: when the pair is
/// whole, and when the edge is flipped. The points here and below are rounded from a logistic
/// regression of cubes 11 turns from solved against random ones.
const PAIR_POINTS: [u8; 2] = [2, 1];
/// What an edge scores outside its slice and in it, for an even and an odd permutation of the axes.
const EDGE_POINTS: [[u8; 2]; 2] = [[1, 2], [3, 0]];

/// Scores pieces one by one, or whole cosets by vector operations.
pub(crate) struct Scorer {
    /// For each byte of a coset, the axes of its place's stickers in their order. An edge's own
    /// axis comes last.
    places: [[u8; 3]; 32],
    /// For each label, the same of its pieces.
    pieces: [[u8; 3]; 32],
    tables: Tables,
}

/// Each edge is in both lanes, beside its corner of either tetrad.
#[derive(Clone, Copy)]
struct Tables {
    /// The corner beside each edge.
    corners: Block,
    /// Twists each corner so that the sticker on the edge's axis comes first.
    corner_twists: Block,
    /// Turns a corner's label into `4 * (1 - color) + parity`, modulo 16.
    corner_codes: Block,
    edge_flips: Block,
    /// Turns an edge's label into `4 * color + parity`.
    edge_codes: Block,
    /// The code of the solved corner beside each edge.
    centers: Block,
    /// The points for the sum of an edge's code and a corner's, or a center's.
    pair_points: Block,
    edge_points: Block,
}

pub(crate) struct LoadedScorer<S> {
    simd: S,
    tables: Tables,
}

impl<S: Simd> LoadedScorer<S> {
    #[inline(always)]
    pub fn score(&self, coset: &Coset) -> u8 {
        let (simd, tables) = (self.simd, &self.tables);
        let [corners, edges] = simd.each_lane_twice(coset.vector(simd));
        let corners = simd.lookup(corners, simd.load(&tables.corners));
        let corners = simd.add(corners, simd.load(&tables.corner_twists));
        let corners = simd.lookup(simd.load(&tables.corner_codes), corners);
        let edges = simd.add(edges, simd.load(&tables.edge_flips));
        let edges = simd.lookup(simd.load(&tables.edge_codes), edges);
        let pairs = simd.lookup(simd.load(&tables.pair_points), simd.add(edges, corners));
        let alone = simd.add(edges, simd.load(&tables.centers));
        simd.sum(simd.add(pairs, simd.lookup(simd.load(&tables.edge_points), alone)))
    }
}

impl Scorer {
    /// The mean and the standard deviation over all cosets.
    pub const MEAN: f64 = 30.0;
    pub const DEVIATION: f64 = 5.0;

    pub(super) fn new() -> Self {
        /// A lookup of it gives zero.
        const UNUSED: u8 = 0x80;
        let labels = solved_labels().labels();
        let (mut places, mut pieces, mut faces) = ([[0; 3]; 32], [[0; 3]; 32], vec![vec![]; 32]);
        for (at, name) in bytes_of_places().zip(&MODEL.layout().labels) {
            faces[at] = Face::in_label(name);
            let [first, second] = [0, 1].map(|sticker| faces[at][sticker].axis() as u8);
            places[at] = [first, second, 3 - first - second];
            let label = at & LANE | usize::from(labels[at]);
            pieces[label..label + if at < LANE { 8 } else { 4 }].fill(places[at]);
        }
        let for_edges = |byte: &dyn Fn(usize, usize) -> u8| {
            Block(from_fn(|at| match at % LANE {
                edge @ ..EDGES => byte(LANE + edge, at / LANE),
                _ => UNUSED,
            }))
        };
        let corner = |edge: usize, lane: usize| {
            let touches = |&corner: &usize| faces[edge].iter().all(|it| faces[corner].contains(it));
            let mut corners = (0..CORNERS).filter(touches);
            corners.find(|&it| is_odd(places[it]) == (lane == 1)).expect("one of each tetrad")
        };
        let code = |color: u8, is_odd: bool| 4 * ((5 - color) % 4) + u8::from(is_odd);
        let tables = Tables {
            corners: for_edges(&|edge, lane| corner(edge, lane) as u8),
            corner_twists: for_edges(&|edge, lane| {
                let axes = places[corner(edge, lane)];
                (3 - axes.iter().take_while(|&&axis| axis != places[edge][2]).count() as u8) % 3
            }),
            corner_codes: Block(from_fn(|at| {
                let piece = pieces[at % LANE];
                code(piece[(9 - at % 8) % 3], is_odd(piece) != (at >= LANE))
            })),
            edge_flips: for_edges(&|edge, _| is_odd(places[edge]).into()),
            edge_codes: Block(from_fn(|at| match at % LANE {
                label @ ..12 => {
                    let piece = pieces[LANE + label];
                    4 * piece[2] + u8::from(is_odd(piece) != (label % 2 == 1))
                }
                _ => 0,
            })),
            centers: for_edges(&|edge, lane| [code(places[edge][2], false), UNUSED][lane]),
            pair_points: Block(from_fn(|at| u8::from(at % LANE / 4 == 1) * PAIR_POINTS[at % 2])),
            edge_points: Block(from_fn(|at| EDGE_POINTS[usize::from(at / 4 == 1)][at % 2])),
        };
        Self { places, pieces, tables }
    }

    /// Copies the tables out, so that a loop keeps them in registers.
    #[inline(always)]
    pub fn load<S: Simd>(&self, simd: S) -> LoadedScorer<S> {
        LoadedScorer { simd, tables: self.tables }
    }

    /// Returns the bytes of the two corners beside the edge at byte `edge`.
    pub fn corners_beside(&self, edge: usize) -> [usize; 2] {
        [edge - LANE, edge].map(|at| self.tables.corners.0[at].into())
    }

    /// Returns what an edge scores by itself. It is given as its byte and its label.
    pub fn of_edge(&self, edge: (usize, u8)) -> u8 {
        let (axis, colors) = (self.places[edge.0][2], self.colors(edge));
        EDGE_POINTS[usize::from(colors[usize::from(axis)] == axis)][usize::from(is_odd(colors))]
    }

    /// Returns what an edge scores with a corner beside it.
    pub fn of_pair(&self, edge: (usize, u8), corner: (usize, u8)) -> u8 {
        let axis = usize::from(self.places[edge.0][2]);
        let [edge, corner] = [edge, corner].map(|piece| self.colors(piece));
        u8::from(edge[axis] == corner[axis]) * PAIR_POINTS[usize::from(edge != corner)]
    }

    /// Returns the color that a piece shows on each axis.
    fn colors(&self, (at, label): (usize, u8)) -> [u8; 3] {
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
