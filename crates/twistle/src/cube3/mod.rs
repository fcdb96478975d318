//! The 3x3x3 in 32 bytes, with its centers fixed.
//!
//! The eight corners open the first lane and the twelve edges the second. A byte holds a piece in
//! its low four bits and the piece's twist in the high four, so one shuffle makes a move.

mod coordinate;
mod coset;
mod order;
mod pairs;
mod score;
mod symmetry;
#[cfg(test)]
pub(crate) mod tests;
mod turn;

use std::sync::LazyLock;

use crate::notation::Move;
use crate::puzzle::OrientedPiece;
use crate::simd::{Block, Portable, Simd};
use crate::{Puzzle, State, Transform};

pub(crate) use coordinate::{
    Coordinate, CornerLayers, CornerOrder, EdgeOrder, Flip, MoveTable, Slice, SliceOrder, Twist,
    flip_and_slice,
};
pub(crate) use coset::{Class, Conjugation, Coset, Cosets, Placement};
pub(crate) use order::order_of_scramble;
pub(crate) use pairs::Pairs;
pub(crate) use score::{Colors, Scorer};
pub(crate) use symmetry::Symmetry;
pub(crate) use turn::{FaceTurn, face_turns};

pub(crate) const CORNERS: usize = 8;
pub(crate) const EDGES: usize = 12;
pub(crate) const LANE: usize = 16;

/// The general model's 3x3x3, from which everything here is derived.
pub(crate) static MODEL: LazyLock<Puzzle> =
    LazyLock::new(|| Puzzle::cube(3).expect("3 is a valid size"));

/// Returns the byte of each of the model's first twenty places: the corners, then the edges.
pub(crate) fn bytes_of_places() -> impl Iterator<Item = usize> + Clone {
    (0..CORNERS).chain(LANE..LANE + EDGES)
}

/// An element of the cube group.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Cube3(pub Block);

impl Default for Cube3 {
    fn default() -> Self {
        Self::SOLVED
    }
}

impl Cube3 {
    pub const SOLVED: Self = {
        let mut bytes = [0; 32];
        let mut at = 0;
        while at < 32 {
            bytes[at] = (at % LANE) as u8;
            at += 1;
        }
        Self(Block(bytes))
    };

    /// Three twists of a corner, or two flips of an edge, make none.
    const FULL_TWIST: Block = {
        let mut bytes = [0x30; 32];
        let mut at = LANE;
        while at < 32 {
            bytes[at] = 0x20;
            at += 1;
        }
        Block(bytes)
    };

    pub fn from_slots(slots: &[OrientedPiece]) -> Self {
        let mut cube = Self::SOLVED;
        for (at, slot) in bytes_of_places().zip(slots) {
            let first = if at < LANE { 0 } else { CORNERS as u8 };
            cube.0.0[at] = slot.twist << 4 | (slot.piece as u8 - first);
        }
        cube
    }

    /// Returns the cube that the same face turns solve as take `state` to `target`, once the
    /// target is rotated to have the state's centers.
    pub fn between(state: &State, target: &State) -> Self {
        // A picture cube's centers may be twisted too.
        let center = |state: &State, at: usize| state.slots()[CORNERS + EDGES + at].piece;
        let mut held = MODEL.rotations().iter().map(|rotation| target.apply(&rotation.transform));
        let target = held.find(|held| (0..2).all(|at| center(held, at) == center(state, at)));
        let target = target.expect("a state's centers are those of some orientation");
        Self::from_slots(target.slots()).inverse().then(Portable, &Self::from_slots(state.slots()))
    }

    #[inline(always)]
    pub fn then<S: Simd>(&self, simd: S, next: &Self) -> Self {
        let next = simd.load(&next.0);
        let moved = simd.add(simd.lookup(simd.load(&self.0), next), simd.high_nibbles(next));
        Self(simd.store(simd.reduce(moved, simd.load(&Self::FULL_TWIST))))
    }

    /// Returns the piece at each corner place, and its twist.
    #[inline(always)]
    pub fn corners(&self) -> [(u8, u8); CORNERS] {
        std::array::from_fn(|at| (self.0.0[at] & 15, self.0.0[at] >> 4))
    }

    /// Returns the piece at each edge place, and its flip.
    #[inline(always)]
    pub fn edges(&self) -> [(u8, u8); EDGES] {
        std::array::from_fn(|at| (self.0.0[LANE + at] & 15, self.0.0[LANE + at] >> 4))
    }

    /// Returns whether the cube takes an odd number of quarter turns.
    pub fn is_odd(&self) -> bool {
        crate::math::permutation::is_odd(self.corners().map(|(piece, _)| piece))
    }

    pub fn untwisted(&self) -> Self {
        Self(Block(self.0.0.map(|byte| byte & 15)))
    }

    /// Returns what moves do to the corners and edges. Rotations of the whole cube move them too.
    pub fn of_moves(moves: &[Move]) -> Self {
        Self::of_transform(&MODEL.transform_of(moves))
    }

    pub fn of_transform(transform: &Transform) -> Self {
        Self::from_slots(&transform.slots)
    }

    /// Returns this cube as it looks after a rotation.
    pub fn seen_after(&self, rotation: &Self) -> Self {
        rotation.inverse().then(Portable, self).then(Portable, rotation)
    }

    pub fn inverse(&self) -> Self {
        let mut inverse = Self::SOLVED;
        for at in bytes_of_places() {
            let (byte, full) = (self.0.0[at], Self::FULL_TWIST.0[at]);
            let twist = (full - (byte & 0xf0)) % full;
            inverse.0.0[at & LANE | usize::from(byte & 15)] = twist | (at % LANE) as u8;
        }
        inverse
    }
}
