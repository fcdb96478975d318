//! The piece in each place and how it is twisted, for the 8 corners and the 12 edges.

use std::array;

use super::geometry::{NORMALS, color, cross, dot, piece_of};
use super::{Representation, Stickers, Turn};

pub struct PieceArrays {
    corners: Places<8, 3>,
    edges: Places<12, 2>,
    pub moves: [Pieces; Turn::COUNT],
}

#[derive(Clone, Copy, PartialEq)]
pub struct Pieces {
    pub corners: Orbit<8>,
    pub edges: Orbit<12>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Orbit<const N: usize> {
    pub pieces: [u8; N],
    pub twists: [u8; N],
}

/// The stickers of `N` places that have `SIDES` each, in the order in which twists are counted.
struct Places<const N: usize, const SIDES: usize>([[usize; SIDES]; N]);

impl<const N: usize> Orbit<N> {
    fn solved() -> Self {
        Self { pieces: array::from_fn(|place| place as u8), twists: [0; N] }
    }

    fn then(&self, next: &Self, sides: u8) -> Self {
        let mut product = *self;
        for (place, &source) in next.pieces.iter().enumerate() {
            let twist = self.twists[usize::from(source)] + next.twists[place];
            product.pieces[place] = self.pieces[usize::from(source)];
            product.twists[place] = if twist >= sides { twist - sides } else { twist };
        }
        product
    }
}

impl<const N: usize, const SIDES: usize> Places<N, SIDES> {
    fn new() -> Self {
        // Twists count from a piece's sticker on U or D, or failing that on F or B.
        let mut stickers: Vec<usize> = (0..54).collect();
        stickers.sort_by_cached_key(|&sticker| (piece_of(sticker), [0, 2, 1][sticker / 9 % 3]));
        let places = stickers.chunk_by(|&a, &b| piece_of(a) == piece_of(b));
        let mut places = places.filter_map(|place| <[usize; SIDES]>::try_from(place).ok());
        Self(array::from_fn(|_| {
            let mut place = places.next().expect("a cube has this many");
            if let [a, b, c] = place.map(|sticker| NORMALS[sticker / 9])[..]
                && dot(cross(a, b), c) > 0
            {
                place[1..].reverse();
            }
            place
        }))
    }

    fn orbit_after(&self, turn: Turn) -> Orbit<N> {
        let (sources, mut orbit) = (turn.sources(), Orbit::solved());
        for (place, stickers) in self.0.iter().enumerate() {
            for (twist, &sticker) in stickers.iter().enumerate() {
                let source = usize::from(sources[sticker]);
                if let Some(piece) = self.0.iter().position(|it| it[0] == source) {
                    (orbit.pieces[place], orbit.twists[place]) = (piece as u8, twist as u8);
                }
            }
        }
        orbit
    }

    fn paint(&self, orbit: &Orbit<N>, colors: &mut Stickers) {
        for (place, stickers) in self.0.iter().enumerate() {
            for (side, &home) in self.0[usize::from(orbit.pieces[place])].iter().enumerate() {
                colors[stickers[(side + usize::from(orbit.twists[place])) % SIDES]] = color(home);
            }
        }
    }
}

impl Representation for PieceArrays {
    const NAME: &str = "Piece arrays";
    type Cube = Pieces;

    fn new() -> Self {
        let (corners, edges) = (Places::new(), Places::new());
        let moves = Turn::table(|turn| Pieces {
            corners: corners.orbit_after(turn),
            edges: edges.orbit_after(turn),
        });
        Self { corners, edges, moves }
    }

    fn solved(&self) -> Pieces {
        Pieces { corners: Orbit::solved(), edges: Orbit::solved() }
    }

    fn turn(&self, cube: &mut Pieces, turn: Turn) {
        let next = &self.moves[turn.index()];
        cube.corners = cube.corners.then(&next.corners, 3);
        cube.edges = cube.edges.then(&next.edges, 2);
    }

    fn stickers(&self, cube: &Pieces) -> Stickers {
        let mut colors = array::from_fn(color);
        self.corners.paint(&cube.corners, &mut colors);
        self.edges.paint(&cube.edges, &mut colors);
        colors
    }
}
