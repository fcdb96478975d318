//! Kociemba's coordinates: parts of a cube as small numbers, and tables of what moves do to them.

use std::array::from_fn;

use super::{Cube3, EDGES, LANE};
use crate::math::ranking;
use crate::simd::{Backend, Block, Kernel, Simd};

/// A numbering of some aspect of the cube. A move's effect must depend on the number alone.
pub(crate) trait Coordinate {
    const COUNT: usize;

    fn of(&self, cube: &Cube3) -> u16;
}

/// The twists of seven corners as a base-3 number. They determine the eighth.
pub(crate) struct Twist;
/// The flips of eleven edges, a bit each. They determine the twelfth.
pub(crate) struct Flip;
/// The four places that hold the edges of the slice between U and D.
pub(crate) struct Slice;
/// The permutation of the corners.
#[derive(Clone, Copy)]
pub(crate) struct CornerOrder;
/// The four places that hold the corners of U.
pub(crate) struct CornerLayers;
/// The permutation of the edges of U and D, once they are all in those layers.
#[derive(Clone, Copy)]
pub(crate) struct EdgeOrder;
/// The permutation of the edges between U and D, once they are all in that slice.
pub(crate) struct SliceOrder;

/// Returns eight bytes of a cube, the first one lowest.
#[inline(always)]
fn word(cube: &Cube3, start: usize) -> u64 {
    u64::from_le_bytes(from_fn(|at| cube.0.0[start + at]))
}

/// Returns one bit of each edge's byte, the first edge's highest.
#[inline(always)]
fn edge_bits(cube: &Cube3, bit: u32) -> u16 {
    let gather =
        |word: u64| (word >> bit & 0x0101_0101_0101_0101).wrapping_mul(0x8040_2010_0804_0201);
    (gather(word(cube, LANE)) >> 56 << 4 | gather(word(cube, LANE + 8)) >> 60) as u16
}

/// Returns the [`Flip`] and the [`Slice`], by vector operations.
#[inline(always)]
pub(crate) fn flip_and_slice<S: Simd>(simd: S, cube: &Cube3) -> [u16; 2] {
    const LAST_EDGE_FIRST: Block = {
        let (mut places, mut at) = ([0x80; 32], 0);
        while at < EDGES {
            places[LANE + at] = (EDGES - 1 - at) as u8;
            at += 1;
        }
        Block(places)
    };
    let edges = simd.lookup(simd.load(&cube.0), simd.load(&LAST_EDGE_FIRST));
    let (flips, slice) = (simd.bits::<3>(edges) >> LANE, simd.bits::<4>(edges) >> LANE);
    [flips as u16 >> 1, ranking::four_of_twelve(slice as u16)]
}

impl Coordinate for Twist {
    const COUNT: usize = 3_usize.pow(7);

    #[inline(always)]
    fn of(&self, cube: &Cube3) -> u16 {
        // A product adds up four digits in its top byte.
        let number =
            |digits: u32| ((digits >> 4 & 0x0303_0303).wrapping_mul(0x1b09_0301) >> 24) as u16;
        27 * number(word(cube, 0) as u32) + number((word(cube, 4) as u32) << 8)
    }
}

impl Coordinate for Flip {
    const COUNT: usize = 1 << 11;

    #[inline(always)]
    fn of(&self, cube: &Cube3) -> u16 {
        edge_bits(cube, 4) >> 1
    }
}

impl Coordinate for Slice {
    const COUNT: usize = 495;

    #[inline(always)]
    fn of(&self, cube: &Cube3) -> u16 {
        ranking::four_of_twelve(edge_bits(cube, 3))
    }
}

impl Coordinate for CornerOrder {
    const COUNT: usize = 40_320;

    #[inline(always)]
    fn of(&self, cube: &Cube3) -> u16 {
        ranking::permutation_of_eight(word(cube, 0))
    }
}

impl Coordinate for CornerLayers {
    const COUNT: usize = 70;

    #[inline(always)]
    fn of(&self, cube: &Cube3) -> u16 {
        let in_up = !word(cube, 0) >> 2 & 0x0101_0101_0101_0101;
        ranking::four_of_twelve((in_up.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u16)
    }
}

impl Coordinate for EdgeOrder {
    const COUNT: usize = 40_320;

    #[inline(always)]
    fn of(&self, cube: &Cube3) -> u16 {
        ranking::permutation_of_eight(word(cube, LANE))
    }
}

impl Coordinate for SliceOrder {
    const COUNT: usize = 24;

    #[inline(always)]
    fn of(&self, cube: &Cube3) -> u16 {
        ranking::permutation::<4>(from_fn(|at| cube.0.0[LANE + 8 + at] & 3))
    }
}

/// For each value of a coordinate, its value after each of some moves.
pub(crate) struct MoveTable {
    values: Vec<u16>,
    moves: usize,
}

impl MoveTable {
    /// Also returns a cube for each value that the moves reach.
    pub fn explore<C: Coordinate>(coordinate: &C, moves: &[Cube3]) -> (Self, Vec<Cube3>) {
        let solved = usize::from(coordinate.of(&Cube3::SOLVED));
        let mut search = Explore {
            coordinate,
            moves,
            values: vec![0; C::COUNT * moves.len()],
            cubes: vec![Cube3::SOLVED; C::COUNT],
            is_known: vec![false; C::COUNT],
            pending: vec![solved],
        };
        search.is_known[solved] = true;
        while !search.pending.is_empty() {
            search.advance();
        }
        let Explore { mut values, cubes, is_known, .. } = search;
        // A value that is never reached stays as it is, so that each move remains a permutation.
        for value in (0..C::COUNT).filter(|&value| !is_known[value]) {
            values[value * moves.len()..][..moves.len()].fill(value as u16);
        }
        (Self { values, moves: moves.len() }, cubes)
    }

    pub fn new<C: Coordinate>(coordinate: &C, moves: &[Cube3]) -> Self {
        Self::explore(coordinate, moves).0
    }

    pub fn count(&self) -> usize {
        self.values.len() / self.moves
    }

    #[inline(always)]
    pub fn after(&self, value: u16, step: usize) -> u16 {
        self.view()(value, step)
    }

    /// Returns a value's images under all the moves.
    #[inline(always)]
    pub fn row(&self, value: u16) -> &[u16] {
        &self.values[usize::from(value) * self.moves..][..self.moves]
    }

    /// Returns [`MoveTable::after`] in a form that a loop can keep in registers.
    #[inline(always)]
    pub fn view(&self) -> impl Fn(u16, usize) -> u16 {
        let (values, moves) = (&self.values[..], self.moves);
        move |value, step| values[usize::from(value) * moves + step]
    }

    /// Returns for each move the values that it leads to.
    pub fn images(&self) -> Vec<Vec<u16>> {
        let column = |step| self.values.iter().copied().skip(step).step_by(self.moves).collect();
        (0..self.moves).map(column).collect()
    }

    /// Returns for each move the values that it comes from.
    pub fn origins(&self) -> Vec<Vec<u16>> {
        let mut origins = vec![vec![0; self.count()]; self.moves];
        for (value, afters) in self.values.chunks(self.moves).enumerate() {
            for (origins, &after) in origins.iter_mut().zip(afters) {
                origins[usize::from(after)] = value as u16;
            }
        }
        origins
    }
}

struct Explore<'a, C> {
    coordinate: &'a C,
    moves: &'a [Cube3],
    values: Vec<u16>,
    cubes: Vec<Cube3>,
    is_known: Vec<bool>,
    /// The known values whose moves have not been made.
    pending: Vec<usize>,
}

impl<C: Coordinate> Explore<'_, C> {
    /// Makes the moves of some pending values.
    // A browser optimizes a function only for its next call, so one call must not do them all.
    #[inline(never)]
    fn advance(&mut self) {
        Backend::chosen().run(self);
    }
}

impl<C: Coordinate> Kernel for &mut Explore<'_, C> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        const BATCH: usize = 64;
        let Explore { coordinate, moves, values, cubes, is_known, pending } = self;
        for _ in 0..BATCH {
            let Some(value) = pending.pop() else { return };
            let cube = cubes[value];
            for (after, step) in values[value * moves.len()..].iter_mut().zip(*moves) {
                let moved = cube.then(simd, step);
                *after = coordinate.of(&moved);
                if !std::mem::replace(&mut is_known[usize::from(*after)], true) {
                    cubes[usize::from(*after)] = moved;
                    pending.push(usize::from(*after));
                }
            }
        }
    }
}
