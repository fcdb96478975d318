//! Puzzle geometry: generates a puzzle by cutting a regular solid with planes.
//!
//! The cuts divide the faces into stickers, and stickers on the same side of every cut are one
//! piece. A move is found by rotating the pieces in space and matching them to places.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::space::{Vector, clipped, cross, dot, rotated, scaled, stepped, touch, unit};
use crate::puzzle::color::Color;
use crate::puzzle::diagram::{Body, Diagram, Facet, Net, NetFace, Point, middle};
use crate::puzzle::{Generator, Layout, Mechanism, OrientedPiece, PieceClass, Role};
use crate::{Puzzle, Transform};

/// A face at distance 1 from the middle of the solid.
pub(super) struct Side {
    pub name: &'static str,
    pub color: &'static str,
    pub normal: Vector,
    /// A neighbor. The face's own coordinates are 1 at the edge that the two share, along
    /// `Placement::up`.
    pub above: &'static str,
    pub paper: Placement,
    pub terminal: Placement,
    pub part: usize,
}

/// Where a face's middle and its two axes lie in a picture.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    pub middle: Point,
    pub right: Point,
    pub up: Point,
}

/// A move: it turns all that lies beyond `level` along `axis`, clockwise.
pub(super) struct MoveSpec {
    pub name: String,
    pub axis: Vector,
    pub level: f64,
    pub degrees: f64,
    pub role: Role,
}

/// How the faces are divided into stickers.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cutting {
    /// Along the planes of the moves.
    Planes,
    /// From the middle of a face to those of its edges, which leaves only corners.
    Kites,
}

struct Sticker {
    side: usize,
    outline: Vec<Vector>,
}

struct Piece {
    /// Its orbit, as an index in `NOUNS`.
    kind: usize,
    /// Clockwise, from the one on the first side.
    stickers: Vec<usize>,
    /// A point for each orientation, clockwise: its stickers, or the corners of its only one.
    marks: Vec<Vector>,
}

const NOUNS: [&str; 4] = ["corner", "edge", "center", "tip"];

pub(super) fn generate(name: &str, sides: &[Side], moves: &[MoveSpec], cutting: Cutting) -> Puzzle {
    let cuts: Vec<&MoveSpec> = moves.iter().filter(|it| it.role == Role::TwoWay).collect();
    let stickers: Vec<Sticker> =
        (0..sides.len()).flat_map(|it| cut(sides, it, &cuts, cutting)).collect();
    let pieces = pieces(&stickers, &cuts);
    let joint = if sides.iter().any(|side| side.name.len() > 1) { "_" } else { "" };
    let label = |piece: &Piece| {
        let names: Vec<_> =
            piece.stickers.iter().map(|&it| sides[stickers[it].side].name).collect();
        // A center's label must not be the name of a move.
        names.join(joint) + if names.len() == 1 { "c" } else { "" }
    };
    let mut layout = Layout::default();
    for orbit in pieces.chunk_by(|a, b| a.kind == b.kind) {
        let labels = orbit.iter().map(label).collect();
        layout.push_orbit(NOUNS[orbit[0].kind], labels, orbit[0].marks.len() as u8);
    }
    let layout = Arc::new(layout);
    // The centers of one face are identical.
    let class = |piece: &Piece| {
        let is_like = |other: &Piece| other.kind == piece.kind && label(other) == label(piece);
        let representative = pieces.iter().position(is_like).expect("it is like itself") as u16;
        PieceClass { representative, orientations: piece.stickers.len() as u8 }
    };
    let classes = pieces.iter().map(class).collect();
    let generator = |it: &MoveSpec| Generator { transform: it.of(&pieces, &layout), role: it.role };
    let generators = moves.iter().map(generator).collect();
    let names = moves.iter().map(|it| it.name.clone()).collect();
    Puzzle::new(name.into(), layout, classes, Mechanism::Listed { names, generators })
        .solved_in_any_orientation()
        .with_diagram(Diagram::Net(unfold(sides, &stickers, pieces, moves)))
}

/// Returns the unit vectors to the right and up on a side, and the distance to its edges.
fn axes(sides: &[Side], index: usize) -> (Vector, Vector, f64) {
    let Side { normal, above, .. } = sides[index];
    let above = sides.iter().find(|side| side.name == above).expect("it names a side").normal;
    let up = unit(stepped(above, normal, -dot(above, normal)));
    (cross(up, normal), up, (1.0 - dot(above, normal)) / dot(above, up))
}

/// Returns the corners of a side, clockwise.
fn outline(sides: &[Side], index: usize) -> Vec<Vector> {
    let (right, up, _) = axes(sides, index);
    let corner = |(x, y)| stepped(stepped(sides[index].normal, right, x), up, y);
    let plane = [(-9.0, 9.0), (9.0, 9.0), (9.0, -9.0), (-9.0, -9.0)].map(corner).to_vec();
    let within = |polygon: Vec<Vector>, side: &Side| clipped(&polygon, side.normal, 1.0);
    sides.iter().try_fold(plane, within).expect("a side has an area")
}

/// Returns the stickers of a side, in the order in which a terminal shows them.
fn cut(sides: &[Side], side: usize, cuts: &[&MoveSpec], cutting: Cutting) -> Vec<Sticker> {
    let halve = |outlines: Vec<Vec<Vector>>, &&MoveSpec { axis, level, .. }: &&MoveSpec| {
        let halves =
            |it: &Vec<Vector>| [1.0, -1.0].map(|s| clipped(it, scaled(axis, s), s * level));
        outlines.iter().flat_map(halves).flatten().collect()
    };
    let corners = outline(sides, side);
    let kite = |at: usize| {
        let [before, corner, after] =
            [corners.len() - 1, 0, 1].map(|it| corners[(at + it) % corners.len()]);
        vec![middle(&corners), middle(&[before, corner]), corner, middle(&[corner, after])]
    };
    let outlines = match cutting {
        Cutting::Planes => cuts.iter().fold(vec![corners.clone()], halve),
        Cutting::Kites => (0..corners.len()).map(kite).collect(),
    };
    let mut stickers: Vec<_> =
        outlines.into_iter().map(|it| Sticker { side, outline: it }).collect();
    stickers.sort_by_cached_key(|sticker| {
        let [column, line] = sticker.cell(sides);
        (line as i32, (2.0 * column) as i32)
    });
    stickers
}

fn pieces(stickers: &[Sticker], cuts: &[&MoveSpec]) -> Vec<Piece> {
    let spot = |sticker: usize| middle(&stickers[sticker].outline);
    let mut groups = BTreeMap::<Vec<usize>, Vec<usize>>::new();
    for sticker in 0..stickers.len() {
        let layers = (0..cuts.len()).filter(|&cut| cuts[cut].takes(spot(sticker)));
        groups.entry(layers.collect()).or_default().push(sticker);
    }
    let piece = |(layers, mut members): (Vec<usize>, Vec<usize>)| {
        let (first, axis) =
            (spot(members[0]), middle(&Vec::from_iter(members.iter().map(|&it| spot(it)))));
        // The stickers on the clockwise side come before the one opposite, and those on the other after.
        members[1..]
            .sort_by_cached_key(|&it| (1e3 * dot(cross(first, spot(it)), axis)).round() as i64);
        let marks = match members[..] {
            [only] => stickers[only].outline.clone(),
            _ => members.iter().map(|&sticker| spot(sticker)).collect(),
        };
        let is_tip = matches!(layers[..], [a, b] if cuts[a].axis == cuts[b].axis);
        Piece {
            kind: if is_tip { 3 } else { 3_usize.saturating_sub(members.len()) },
            stickers: members,
            marks,
        }
    };
    let mut pieces: Vec<Piece> = groups.into_iter().map(piece).collect();
    let sides = |piece: &Piece| piece.stickers.iter().map(|&it| stickers[it].side).collect();
    pieces.sort_by_cached_key(|piece| -> (usize, Vec<usize>) { (piece.kind, sides(piece)) });
    pieces
}

fn unfold(sides: &[Side], stickers: &[Sticker], pieces: Vec<Piece>, moves: &[MoveSpec]) -> Net {
    let on_paper = |side: usize, outline: &[Vector]| {
        outline.iter().map(|&point| sides[side].paper.of(flat(sides, side, point))).collect()
    };
    let faces = sides.iter().enumerate().map(|(index, side)| NetFace {
        name: side.name,
        color: Color::named(side.color).expect("it names a color"),
        outline: on_paper(index, &outline(sides, index)),
        part: side.part,
    });
    let facets = stickers.iter().map(|sticker| Facet {
        face: sticker.side,
        outline: on_paper(sticker.side, &sticker.outline),
        cell: sticker.cell(sides),
    });
    let body = Body {
        faces: (0..sides.len()).map(|at| [sides[at].normal, axes(sides, at).1]).collect(),
        outlines: stickers.iter().map(|sticker| sticker.outline.clone()).collect(),
        moves: moves.iter().map(|it| (it.axis, it.level, it.degrees)).collect(),
    };
    let stickers = pieces.into_iter().map(|piece| piece.stickers).collect();
    Net { faces: faces.collect(), facets: facets.collect(), stickers, body: Some(body) }
}

/// Returns a point of a side in that side's own coordinates.
fn flat(sides: &[Side], side: usize, point: Vector) -> Point {
    let (right, up, reach) = axes(sides, side);
    [dot(point, right) / reach, dot(point, up) / reach]
}

impl Placement {
    fn of(&self, [x, y]: Point) -> Point {
        [0, 1].map(|axis| self.middle[axis] + x * self.right[axis] + y * self.up[axis])
    }
}

impl Sticker {
    /// Returns its place in a terminal, in half columns and whole lines.
    fn cell(&self, sides: &[Side]) -> Point {
        let [x, y] = sides[self.side].terminal.of(flat(sides, self.side, middle(&self.outline)));
        [(2.0 * x).round() / 2.0, y.round()]
    }
}

impl MoveSpec {
    fn takes(&self, point: Vector) -> bool {
        dot(point, self.axis) > self.level
    }

    fn of(&self, pieces: &[Piece], layout: &Arc<Layout>) -> Transform {
        let mut transform = Transform::identity(layout);
        for (piece, from) in pieces.iter().zip(0..) {
            if !self.takes(middle(&piece.marks)) {
                continue;
            }
            let mark = rotated(piece.marks[0], self.axis, self.degrees);
            let center = rotated(middle(&piece.marks), self.axis, self.degrees);
            let to = pieces.iter().position(|other| touch(middle(&other.marks), center));
            let to = to.expect("a turn takes places to places");
            let twist = pieces[to].marks.iter().position(|&other| touch(other, mark));
            transform.slots[to] = OrientedPiece {
                piece: from,
                twist: twist.expect("a turn takes marks to marks") as u8,
            };
        }
        transform
    }
}
