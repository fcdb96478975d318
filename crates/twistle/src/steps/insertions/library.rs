//! The algorithms that are inserted: all of up to ten turns that move at most four pieces, which are
//! corners, or edges, or two of each in one layer, with an AUF. An effect that has none gets setup moves.

use std::sync::LazyLock;

use hashbrown::HashMap;

use super::super::coordinate::{CORNERS, EDGES, pieces};
use super::super::turn::{self, Turn};
use super::halves;
use crate::cube3::{Cube3, Symmetry};

const MOST_MOVED: usize = 4;
/// The most algorithms that an effect gets by setup moves.
const MOST_SET_UP: usize = 8;

/// What some algorithms do.
pub(super) struct Effect {
    pub cube: Cube3,
    pub algorithms: Vec<Vec<Turn>>,
}

#[derive(Default)]
pub(super) struct Library {
    pub effects: Vec<Effect>,
    /// The places that each effect changes.
    pub supports: Vec<u32>,
    numbers: HashMap<[u8; 32], usize>,
}

/// For corners, for edges, and for two of each. Each is built when it is first needed, since most
/// skeletons leave one kind.
pub(super) static LIBRARIES: [LazyLock<Library>; 3] = [
    LazyLock::new(|| Library::new(halves::keeping(EDGES, MOST_MOVED))),
    LazyLock::new(|| Library::new(halves::keeping(CORNERS, MOST_MOVED))),
    LazyLock::new(|| Library::new(double_swaps())),
];

/// Returns the algorithms that swap two corners and two edges.
fn double_swaps() -> Vec<Vec<Turn>> {
    let last_layer = pieces("URF UFL ULB UBR UR UF UL UB");
    let mut swaps = Vec::new();
    for turns in halves::keeping((CORNERS | EDGES) & !last_layer, 8) {
        for auf in [&[][..], &[0], &[1], &[2]] {
            let turns = turn::simplified([&turns, auf].concat());
            let cube = turn::after(&Cube3::SOLVED, &turns);
            if cube.is_odd() && support(&cube).count_ones() as usize <= MOST_MOVED {
                swaps.push(turns);
            }
        }
    }
    let mut algorithms = Vec::new();
    for symmetry in Symmetry::all() {
        algorithms.extend(swaps.iter().map(|turns| turn::images(turns, &symmetry)));
    }
    algorithms
}

/// Returns the algorithms that do just this.
pub(super) fn algorithms(cube: &Cube3) -> &'static [Vec<Turn>] {
    let library = match support(cube) {
        changed if changed & EDGES == 0 => &LIBRARIES[0],
        changed if changed & CORNERS == 0 => &LIBRARIES[1],
        _ => &LIBRARIES[2],
    };
    library.numbers.get(&cube.0.0).map_or(&[], |&number| &library.effects[number].algorithms)
}

/// Returns the places of a cube that are not solved.
pub(super) fn support(cube: &Cube3) -> u32 {
    (0..32).map(|at| u32::from(cube.0.0[at] != Cube3::SOLVED.0.0[at]) << at).sum()
}

impl Library {
    /// Files algorithms by their effects, and adds the effects that setup moves make of those.
    fn new(mut algorithms: Vec<Vec<Turn>>) -> Self {
        let mut library = Self::default();
        algorithms.sort_unstable_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
        algorithms.dedup();
        for turns in algorithms {
            library.effect(turn::after(&Cube3::SOLVED, &turns)).algorithms.push(turns);
        }
        let mut level = 0..library.effects.len();
        while !level.is_empty() {
            for (from, setup) in level.clone().flat_map(|from| (0..18).map(move |it| (from, it))) {
                let cube = library.effects[from].cube.seen_after(turn::cube(turn::inverse(setup)));
                if library.numbers.get(&cube.0.0).is_none_or(|&known| known >= level.end) {
                    let inner = &library.effects[from].algorithms[0];
                    let turns =
                        turn::simplified([&[setup], &inner[..], &[turn::inverse(setup)]].concat());
                    let algorithms = &mut library.effect(cube).algorithms;
                    algorithms
                        .insert(algorithms.partition_point(|it| it.len() <= turns.len()), turns);
                    algorithms.truncate(MOST_SET_UP);
                }
            }
            level = level.end..library.effects.len();
        }
        library
    }

    fn effect(&mut self, cube: Cube3) -> &mut Effect {
        let number = *self.numbers.entry(cube.0.0).or_insert_with(|| {
            self.supports.push(support(&cube));
            self.effects.push(Effect { cube, algorithms: Vec::new() });
            self.effects.len() - 1
        });
        &mut self.effects[number]
    }
}
