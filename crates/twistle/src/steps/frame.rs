//! The six ways to exchange the axes, so that a step on any axis uses the tables of one.
//!
//! Each takes U, R and F to U, R and F in some order, so commuting turns keep their order.

use std::array::from_fn;
use std::sync::LazyLock;

use super::turn::{self, TURNS, Turn};
use crate::cube3::{Cube3, Symmetry};
use crate::math::ones;
use crate::puzzle::Face;

/// The names of the axes through U, R and F.
pub(super) const AXES: [&str; 3] = ["ud", "rl", "fb"];

pub(super) struct Frame {
    symmetry: Symmetry,
    is_identity: bool,
    /// For each turn in this frame, the turn of the cube as it is held.
    held: [Turn; TURNS],
}

static FRAMES: LazyLock<Vec<Frame>> = LazyLock::new(|| {
    let keeps_order = |it: &Symmetry| it.faces[..3].iter().all(|&face| face <= Face::F);
    let frame = |symmetry: Symmetry| {
        let held = from_fn(|turn| {
            let Some(face) = symmetry.faces.iter().position(|&it| it as usize == turn / 3) else {
                return turn as Turn;
            };
            let turn = (3 * face + turn % 3) as Turn;
            if symmetry.is_mirror { turn::inverse(turn) } else { turn }
        });
        Frame { is_identity: symmetry.faces == Face::ALL, symmetry, held }
    };
    Symmetry::all().into_iter().filter(keeps_order).map(frame).collect()
});

impl Frame {
    pub fn identity() -> &'static Self {
        Self::with(0, 2)
    }

    /// Returns the frame in which two different axes are those of U and of F.
    pub fn with(up: usize, front: usize) -> &'static Self {
        let is_it =
            |it: &&Self| (it.symmetry.faces[up], it.symmetry.faces[front]) == (Face::U, Face::F);
        FRAMES.iter().find(is_it).expect("the axes differ")
    }

    /// Returns a frame in which this axis is that of U.
    pub fn with_up(up: usize) -> &'static Self {
        Self::with(up, (up + 2) % 3)
    }

    /// Returns the cube as it looks in this frame.
    pub fn view(&self, cube: &Cube3) -> Cube3 {
        if self.is_identity { *cube } else { self.symmetry.apply(cube) }
    }

    pub fn held(&self, turn: Turn) -> Turn {
        self.held[usize::from(turn)]
    }

    /// Returns the turns in this frame that are among some turns of the cube as it is held.
    pub fn view_turns(&self, held: u32) -> u32 {
        // Both sets are closed under inverses, and hold whole layers.
        let face = |turn: usize| self.symmetry.faces[turn / 3] as usize;
        ones((held & turn::FACE_TURNS).into()).fold(0, |turns, turn| turns | 7 << (3 * face(turn)))
    }
}
