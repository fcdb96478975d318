//! Where a puzzle's places lie on paper. A cube needs none: its pictures follow from its size.

use std::collections::HashMap;

use super::color::Color;

/// To the right, and down.
pub(crate) type Point = [f64; 2];
/// To the right, up, and to the front.
pub(crate) type Vector = [f64; 3];

pub(crate) enum Diagram {
    Board(Board),
    Net(Net),
}

/// Each piece is one token that bears its label.
#[derive(Default)]
pub(crate) struct Board {
    /// The middle of each place. Without any, each orbit is a row.
    pub spots: Vec<Point>,
    pub is_round: bool,
    /// By label.
    pub colors: HashMap<String, Color>,
}

/// A solid's faces, unfolded.
pub(crate) struct Net {
    pub faces: Vec<NetFace>,
    /// Face by face.
    pub facets: Vec<Facet>,
    /// For each place, its stickers' indexes in `facets`, in the way of `CubeShape::stickers`.
    pub stickers: Vec<Vec<usize>>,
    /// How the solid is cut, if its moves turn all that lies beyond a plane.
    pub body: Option<Body>,
}

/// A solid in space, with its faces at distance 1 from its middle.
pub(crate) struct Body {
    /// For each face, the unit vectors that point out of it and to its top edge.
    pub faces: Vec<[Vector; 2]>,
    /// For each facet, its corners, clockwise.
    pub outlines: Vec<Vec<Vector>>,
    /// For each listed move: an axis, the level beyond which all turns, and the clockwise degrees.
    pub moves: Vec<(Vector, f64, f64)>,
}

pub(crate) struct NetFace {
    pub name: &'static str,
    pub color: Color,
    pub outline: Vec<Point>,
    /// Which part of the net it is in. A narrow terminal shows the parts below each other.
    pub part: usize,
}

/// The place of one sticker.
pub(crate) struct Facet {
    pub face: usize,
    /// Clockwise.
    pub outline: Vec<Point>,
    /// Its column and line in a terminal, where a sticker takes one of each.
    pub cell: Point,
}

impl Default for Diagram {
    fn default() -> Self {
        Self::Board(Board::default())
    }
}

/// Returns the mean of some points, in any number of dimensions.
pub(crate) fn middle<const N: usize>(points: &[[f64; N]]) -> [f64; N] {
    let sum = |axis| points.iter().map(|point: &[f64; N]| point[axis]).sum::<f64>();
    std::array::from_fn(|axis| sum(axis) / points.len() as f64)
}
