//! The orbits of a cube of any size, each as 24 places, and what turns and symmetries do to them.
//!
//! A place is a frame: a face, and a side of that face. The orbit with layers `(a, b)` has the
//! sticker that lies `a` layers in from that side, and `b` layers in from the side that follows it
//! clockwise. So `(0, 0)` are the corners, `(0, b)` are edges, and the rest are centers. An entry
//! is the place where the sticker belongs; for a center only its face counts.

use std::array::from_fn;
use std::sync::LazyLock;

use crate::catalog::Frame;
use crate::puzzle::Face;

pub(super) const PLACES: usize = 24;

pub(super) type Orbit = [u8; PLACES];

/// The layers of an orbit.
pub(super) type Layers = (u8, u8);

pub(super) const SOLVED: Orbit = {
    let (mut orbit, mut place) = ([0; PLACES], 0);
    while place < PLACES {
        orbit[place] = place as u8;
        place += 1;
    }
    orbit
};

/// A turn of an outer block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Turn {
    pub face: Face,
    /// Its innermost layer, counted from 0.
    pub depth: u8,
    /// Clockwise, from 1 to 3.
    pub quarters: u8,
}

/// A rotation of the places, and a renaming of the pieces.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Symmetry {
    /// For each place, the one whose piece arrives there.
    pub places: Orbit,
    pub pieces: Orbit,
}

pub(super) struct Geometry {
    pub frames: [Frame; PLACES],
    /// For each face and amount, and whether the turn reaches an orbit's first and second layer.
    turns: [[[[Orbit; 2]; 2]; 3]; 6],
    /// The rotations of the whole cube, the identity first.
    pub rotations: [Orbit; PLACES],
    /// For each place, the other one at the same edge.
    pub partners: Orbit,
    /// For each place, its reflection in the middle of the cube.
    pub opposites: Orbit,
    /// For each place, its edge. The edges between R and L come first.
    pub edges: Orbit,
    /// The place at each edge in either half. No turn mixes the halves but quarter turns of R, L
    /// and the wide blocks, so they define the orientation of an edge.
    pub halves: [[u8; 12]; 2],
}

pub(super) static GEOMETRY: LazyLock<Geometry> = LazyLock::new(Geometry::new);

/// Returns an orbit after its pieces have come from these places.
#[inline(always)]
pub(super) fn permuted(orbit: &Orbit, sources: &Orbit) -> Orbit {
    // A table of 32 needs no check of its index.
    let (mut table, mut moved) = ([0; 32], [0; PLACES]);
    table[..PLACES].copy_from_slice(orbit);
    for (piece, &source) in moved.iter_mut().zip(sources) {
        *piece = table[usize::from(source % 32)];
    }
    moved
}

pub(super) fn inverse(permutation: &Orbit) -> Orbit {
    let mut inverse = SOLVED;
    permutation.iter().zip(0..).for_each(|(&image, place)| inverse[usize::from(image)] = place);
    inverse
}

/// Returns the face of a place, or the color of a piece.
#[inline(always)]
pub(super) fn face_of(place: u8) -> Face {
    Face::ALL[usize::from(place / 4)]
}

/// Returns the places whose pieces pass a test, as bits.
#[inline(always)]
pub(super) fn mask(orbit: &Orbit, test: impl Fn(u8) -> bool) -> u32 {
    let passing =
        (0..PLACES as u8).fold(0, |bits: u32, piece| bits | u32::from(test(piece)) << piece);
    orbit
        .iter()
        .zip(0..)
        .fold(0, |mask, (&piece, place)| mask | (passing >> (piece % 32) & 1) << place)
}

impl Geometry {
    fn new() -> Self {
        let frames: Vec<Frame> = Frame::all().collect();
        let frames: [Frame; PLACES] = from_fn(|place| frames[place]);
        let place = |frame| frames.iter().position(|&it| it == frame).expect("a frame") as u8;
        let quarter = |face: Face, reaches: [bool; 3]| {
            let moves =
                |frame: Frame| frame.faces().into_iter().zip(reaches).any(|it| it == (face, true));
            inverse(
                &frames.map(|frame| place(if moves(frame) { frame.turned(face) } else { frame })),
            )
        };
        let turn = |face, quarters, [a, b]: [usize; 2]| {
            let quarter = quarter(face, [true, a == 1, b == 1]);
            (0..quarters).fold(SOLVED, |orbit, _| permuted(&orbit, &quarter))
        };
        let turns = Face::ALL
            .map(|face| from_fn(|power| from_fn(|a| from_fn(|b| turn(face, power + 1, [a, b])))));
        let mut rotations = vec![SOLVED];
        for known in 0..PLACES {
            for axis in [Face::U, Face::R] {
                let next = permuted(&rotations[known], &frames.map(|it| place(it.turned(axis))));
                if !rotations.contains(&next) {
                    rotations.push(next);
                }
            }
        }
        let mut firsts: Vec<Frame> = frames.into_iter().filter(is_in_first_half).collect();
        firsts.sort_by_cached_key(|frame| frame.0.axis() == 1 || frame.1.axis() == 1);
        let partners = frames.map(|Frame(a, b)| place(Frame(b, a)));
        let first: [u8; 12] = from_fn(|edge| place(firsts[edge]));
        let halves = [first, first.map(|it| partners[usize::from(it)])];
        let mut edges = SOLVED;
        for (&place, edge) in halves.iter().flat_map(|half| half.iter().zip(0..)) {
            edges[usize::from(place)] = edge;
        }
        let opposites = frames.map(|Frame(a, b)| place(Frame(a.opposite(), b.opposite())));
        Self {
            frames,
            turns,
            rotations: from_fn(|it| rotations[it]),
            partners,
            opposites,
            edges,
            halves,
        }
    }

    pub fn place(&self, frame: Frame) -> usize {
        self.frames.iter().position(|&it| it == frame).expect("every frame is a place")
    }

    /// Returns the rotation that brings the faces of one frame to those of another.
    pub fn rotation(&self, from: Frame, to: Frame) -> Orbit {
        let (from, to) = (self.place(from) as u8, self.place(to));
        *self.rotations.iter().find(|it| it[to] == from).expect("rotations permute the frames")
    }
}

/// An edge's reference sticker is that on U or D, or else that on R or L.
fn is_in_first_half(&Frame(a, b): &Frame) -> bool {
    a.axis() < b.axis()
}

impl Turn {
    /// Returns for each place of an orbit the one whose piece arrives there.
    #[inline(always)]
    pub fn sources(self, (a, b): Layers) -> &'static Orbit {
        let turns = &GEOMETRY.turns[self.face as usize][usize::from(self.quarters - 1)];
        &turns[usize::from(a <= self.depth)][usize::from(b <= self.depth)]
    }

    pub fn inverse(self) -> Self {
        Self { quarters: 4 - self.quarters, ..self }
    }

    /// Returns the same turn, as it is named before a rotation.
    pub fn before(self, rotation: &Orbit) -> Self {
        Self { face: face_of(rotation[4 * self.face as usize]), ..self }
    }
}

impl Symmetry {
    pub const IDENTITY: Self = Self { places: SOLVED, pieces: SOLVED };

    /// Rotates the cube, and names the colors after the faces that they have come to.
    pub fn conjugation(rotation: Orbit) -> Self {
        Self { places: rotation, pieces: inverse(&rotation) }
    }

    /// Only renames the colors, as that conjugation does.
    pub fn recoloring(rotation: Orbit) -> Self {
        Self { places: SOLVED, pieces: inverse(&rotation) }
    }

    /// Returns the conjugation by a quarter turn about the axis of R.
    pub fn x() -> Self {
        Self::conjugation(GEOMETRY.rotation(Frame(Face::F, Face::R), Frame(Face::U, Face::R)))
    }

    /// Returns the conjugations by the 8 rotations that keep the axis of a face.
    pub fn keeping_axis(face: Face) -> Vec<Self> {
        let keeps = |rotation: &Orbit| face_of(rotation[4 * face as usize]).axis() == face.axis();
        GEOMETRY.rotations.into_iter().filter(keeps).map(Self::conjugation).collect()
    }

    /// Returns the conjugations by the identity and the three half turns about the axes.
    pub fn keeping_axes() -> Vec<Self> {
        let keeps_u = |it: &Self| face_of(it.places[0]).axis() == Face::U.axis();
        Self::keeping_axis(Face::R).into_iter().filter(keeps_u).collect()
    }

    /// Returns the conjugations that bring each axis to that of U, the identity first.
    pub fn cycling_axes() -> [Self; 3] {
        let frames = [Frame(Face::U, Face::R), Frame(Face::R, Face::F), Frame(Face::F, Face::U)];
        frames.map(|frame| Self::conjugation(GEOMETRY.rotation(frame, frames[0])))
    }

    pub fn then(&self, next: &Self) -> Self {
        let places = permuted(&self.places, &next.places);
        Self { places, pieces: permuted(&next.pieces, &self.pieces) }
    }

    #[inline(always)]
    pub fn apply(&self, orbit: &Orbit) -> Orbit {
        permuted(&self.pieces, &permuted(orbit, &self.places))
    }
}
