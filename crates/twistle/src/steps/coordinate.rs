//! What a step cares about, as coordinates: the cosets of a subgroup, numbered from 0 at the goal.

use std::array::from_fn;

use hashbrown::HashMap;

use super::turn::{self, FIRST_CENTER, FIRST_EDGE, TURNS, Turn};
use crate::cube3::{Cube3, MODEL};
use crate::math::ones;
use crate::simd::Portable;

/// Sets of pieces have a bit for each piece's byte in a [`Cube3`].
pub(super) const CORNERS: u32 = 0xff;
pub(super) const CENTERS: u32 = 0x3f << FIRST_CENTER;
pub(super) const EDGES: u32 = 0xfff << FIRST_EDGE;
pub(super) const E_SLICE: u32 = 0xf00 << FIRST_EDGE;
pub(super) const M_SLICE: u32 = 0x0aa << FIRST_EDGE;

/// Returns the bit of the piece that belongs in one of the model's places.
pub(super) fn piece(place: usize) -> u32 {
    match place {
        0..8 => 1 << place,
        8..20 => 1 << (place - 8 + FIRST_EDGE),
        _ => 1 << (place - 20 + FIRST_CENTER),
    }
}

/// Returns the pieces with these labels, such as `DFR FR`.
pub(super) fn pieces(labels: &str) -> u32 {
    let place = |label| MODEL.layout().labels.iter().position(|it| it == label).expect("a label");
    labels.split(' ').map(|label| piece(place(label))).sum()
}

/// A part of a goal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Aspect {
    /// These pieces must be in their places, and oriented.
    pub solved: u32,
    pub oriented: u32,
    /// Each of these sets must fill its own places, in any order.
    pub gathered: [u32; 2],
    /// It is enough that these turns can do all that. They must generate a small group.
    pub up_to: u32,
}

impl Aspect {
    pub const NONE: Self = Self { solved: 0, oriented: 0, gathered: [0; 2], up_to: 0 };

    pub const fn solved(solved: u32) -> Self {
        Self { solved, ..Self::NONE }
    }

    pub const fn oriented(oriented: u32) -> Self {
        Self { oriented, ..Self::NONE }
    }

    pub const fn gathered(first: u32, second: u32) -> Self {
        Self { gathered: [first, second], ..Self::NONE }
    }

    /// Returns what this aspect sees of a byte of a cube, in the lane that starts at `lane`.
    fn label(&self, lane: usize, piece: u8, twist: u8) -> u8 {
        let has = |set: u32| set >> (lane + usize::from(piece)) & 1 == 1;
        let class = match self.gathered.iter().position(|&set| has(set)) {
            _ if has(self.solved) => 3 + piece,
            Some(set) => 1 + set as u8,
            None => 0,
        };
        3 * class + if has(self.solved | self.oriented) { twist } else { 0 }
    }
}

/// What an aspect sees in each place.
type Key = [u8; 32];
/// What it sees of each byte that a cube may have, in each lane.
type Labels = [[u8; 64]; 2];

/// The values of an aspect that some turns reach from the goal.
pub(super) struct Coordinate {
    /// One for each element of the group that the aspect disregards.
    labels: Vec<Labels>,
    /// The bytes of the kinds of pieces that it looks at.
    places: Vec<u8>,
    numbers: HashMap<Key, u16>,
    /// For each value, its number after each turn.
    pub after: Vec<[u16; TURNS]>,
}

impl Coordinate {
    pub fn new(aspect: Aspect, turns: u32) -> Self {
        let named = aspect.solved | aspect.oriented | aspect.gathered[0] | aspect.gathered[1];
        let kinds = [CORNERS, CENTERS, EDGES].into_iter().filter(|kind| kind & named != 0);
        let places = ones(kinds.sum::<u32>().into()).map(|at| at as u8).collect();
        let mut coordinate =
            Self { labels: Vec::new(), places, numbers: HashMap::new(), after: Vec::new() };
        coordinate.labels = group_labels(&aspect);
        coordinate.numbers.insert(coordinate.key(&Cube3::SOLVED), 0);
        let mut cubes = vec![Cube3::SOLVED];
        while let Some(&cube) = cubes.get(coordinate.after.len()) {
            let mut row = [0; TURNS];
            for turn in ones(turns.into()) {
                let moved = cube.then(Portable, turn::cube(turn as Turn));
                row[turn] =
                    *coordinate.numbers.entry(coordinate.key(&moved)).or_insert_with(|| {
                        cubes.push(moved);
                        u16::try_from(cubes.len() - 1).expect("an aspect has few values")
                    });
            }
            coordinate.after.push(row);
        }
        coordinate
    }

    pub fn len(&self) -> usize {
        self.after.len()
    }

    pub fn bytes(&self) -> u64 {
        (self.len() * (2 * TURNS + 2 * size_of::<Key>())) as u64
    }

    /// Returns a cube's value, or `None` if the turns cannot take it to the goal.
    pub fn of(&self, cube: &Cube3) -> Option<u16> {
        self.numbers.get(&self.key(cube)).copied()
    }

    /// Returns the least key of the cube's coset.
    fn key(&self, cube: &Cube3) -> Key {
        let seen = |labels: &Labels, at: u8| {
            let at = usize::from(at) % 32;
            labels[at / FIRST_EDGE][usize::from(cube.0.0[at]) % 64]
        };
        let mut least = &self.labels[0];
        for labels in &self.labels[1..] {
            let mut pairs = self.places.iter().map(|&at| (seen(labels, at), seen(least, at)));
            if pairs.find(|(new, old)| new != old).is_some_and(|(new, old)| new < old) {
                least = labels;
            }
        }
        let mut key = [0; 32];
        self.places.iter().for_each(|&at| key[usize::from(at) % 32] = seen(least, at));
        key
    }
}

/// Returns the aspect's labels after each renaming of the pieces that it disregards.
fn group_labels(aspect: &Aspect) -> Vec<Labels> {
    let labels = |element: &Cube3| -> Labels {
        [0, FIRST_EDGE].map(|lane| {
            from_fn(|byte| {
                // The turns that are disregarded twist nothing.
                aspect.label(lane, element.0.0[lane + byte % 16], byte as u8 / 16 % 3)
            })
        })
    };
    let (mut elements, mut all) = (vec![Cube3::SOLVED], vec![labels(&Cube3::SOLVED)]);
    let mut next = 0;
    while let Some(&element) = elements.get(next) {
        for turn in ones(aspect.up_to.into()) {
            let product = element.then(Portable, turn::cube(turn as Turn));
            let seen = labels(&product);
            if !all.contains(&seen) {
                all.push(seen);
                elements.push(product);
            }
        }
        next += 1;
    }
    all
}
