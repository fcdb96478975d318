//! A partial solution: a cube, and the moves of the step that led to it.

use super::stage::{ANY, Tag};
use super::turn::{self, Turn};
use crate::cube3::Cube3;
use crate::simd::Portable;

/// The most moves of one step.
const CAPACITY: usize = 21;

#[derive(Clone, Copy)]
pub(super) struct Candidate {
    /// After `N (I)` on the state S, this is I' S N.
    pub cube: Cube3,
    /// Its index in the pool before. For the first pool, the index of its rotation.
    pub parent: u32,
    pub variant: u8,
    pub tag: Tag,
    /// The moves of all its steps.
    pub total: u8,
    /// For each side, a bit for each face that a reduction has turned last. The next step does not
    /// begin with one, since another candidate has that face turned the other way.
    pub last_faces: [u8; 2],
    /// The normal moves, and then those on the inverse.
    turns: [Turn; CAPACITY],
    normal: u8,
    length: u8,
}

impl Candidate {
    pub fn root(cube: Cube3, rotation: usize) -> Self {
        Self {
            cube,
            parent: rotation as u32,
            variant: 0,
            tag: ANY,
            total: 0,
            last_faces: [0; 2],
            turns: [0; CAPACITY],
            normal: 0,
            length: 0,
        }
    }

    /// Returns a child, of which the first `normal` turns are on the normal side. Its cube is still
    /// this one's.
    pub fn child(&self, parent: usize, turns: impl Iterator<Item = Turn>, normal: usize) -> Self {
        let mut child = Self { parent: parent as u32, normal: normal as u8, length: 0, ..*self };
        for turn in turns {
            child.turns[usize::from(child.length)] = turn;
            child.length += 1;
        }
        Self { total: self.total.saturating_add(child.length), ..child }
    }

    /// Makes the step's moves on the cube.
    pub fn advance(&mut self) {
        let [normal, inverse] = self.sides();
        let premove = |cube, &turn| turn::cube(turn::inverse(turn)).then(Portable, &cube);
        self.cube = inverse.iter().fold(turn::after(&self.cube, normal), premove);
    }

    /// Returns the step's moves on the normal side and on the inverse.
    pub fn sides(&self) -> [&[Turn]; 2] {
        let (normal, inverse) = self.turns[..self.length.into()].split_at(self.normal.into());
        [normal, inverse]
    }

    /// Returns the turns with which the next step may not begin on a side.
    pub fn barred(&self, side: usize) -> u32 {
        (0..6)
            .filter(|face| self.last_faces[side] >> face & 1 == 1)
            .map(|face| turn::layer(3 * face))
            .sum()
    }
}
