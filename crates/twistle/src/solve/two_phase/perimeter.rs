//! The perimeter of phase 1: a Bloom filter of the cosets within each small distance of the
//! subgroup, reduced by the eight symmetries that keep every axis.
//!
//! It is quicker to build than tables of two coordinates, and prunes better.

use std::array::from_fn;

use hashbrown::HashSet;

use super::moves::{CoordinateMoves, Moves};
use crate::cube3::{MoveTable, Symmetry};
use crate::puzzle::Face;
use crate::simd::{Backend, Kernel, Simd, prefetch};

const SYMMETRIES: usize = 8;
/// The classes are overestimated by half or more, so about one probe in a hundred passes wrongly.
const BITS_A_CLASS: usize = 8;

pub(super) struct Perimeter {
    /// For each value of the twist, the flip and the slice, what its images add to [`Moves::coset`].
    images: [Vec<[u32; SYMMETRIES]>; 3],
    words: Vec<u64>,
    /// The greatest distance that it has.
    pub depth: u8,
}

/// Where a class is marked for some distance.
#[derive(Clone, Copy, Default)]
pub(super) struct Key {
    word: u32,
    hash: u32,
}

impl Key {
    #[inline(always)]
    fn bits(self) -> u64 {
        1 << (self.hash & 63) | 1 << (self.hash >> 6 & 63) | 1 << (self.hash >> 12 & 63)
    }
}

impl Perimeter {
    /// So many keys are fetched before the first is used, so that their reads overlap.
    pub const BATCH: usize = 128;
    /// The most classes in the first perimeter, and in the one for a longer search.
    pub const CLASSES: [usize; 2] = [400_000, 4_000_000];

    /// It takes as many distances as have about `most` classes.
    pub fn new(moves: &Moves, tables: &CoordinateMoves, most: usize) -> Self {
        let keeps_axes = |it: &Symmetry| Face::ALL.map(Face::axis) == it.faces.map(Face::axis);
        let symmetries: Vec<_> = Symmetry::all().into_iter().filter(keeps_axes).collect();
        let image = |cube| moves.cubes.iter().position(|it| *it == cube).expect("it is a step");
        let steps: Vec<_> =
            moves.cubes.iter().map(|cube| from_fn(|s| image(symmetries[s].apply(cube)))).collect();
        let images = from_fn(|part| {
            let table = [&tables.twist, &tables.flip, &tables.slice][part];
            let alone = |value| Moves::coset(from_fn(|at| if at == part { value } else { 0 }));
            images(table, &steps).iter().map(|values| values.map(alone)).collect()
        });
        let (depth, sequences) = moves.longest_within(moves.leaving, SYMMETRIES * most);
        let words = vec![0; sequences / SYMMETRIES * BITS_A_CLASS / 64];
        Backend::chosen().run(Fill { perimeter: Self { images, words, depth }, moves, tables })
    }

    /// Returns the least number of a coset's images.
    #[inline(always)]
    fn class(&self, coordinates: [u16; 3]) -> u32 {
        let of = |part: usize| &self.images[part][usize::from(coordinates[part])];
        let (twists, flips, slices) = (of(0), of(1), of(2));
        (0..SYMMETRIES).fold(u32::MAX, |least, s| least.min(twists[s] | flips[s] | slices[s]))
    }

    /// Returns the key of a coset for some distance, and starts to fetch its word.
    #[inline(always)]
    pub fn fetch(&self, coordinates: [u16; 3], distance: u8) -> Key {
        let number = u64::from(distance) << 32 | u64::from(self.class(coordinates));
        let hash = number.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let word = ((hash >> 32) * self.words.len() as u64) >> 32;
        prefetch(&self.words, word as usize);
        Key { word: word as u32, hash: (hash >> 26) as u32 }
    }

    /// Returns whether the coset may be within the distance, which must be within the depth.
    #[inline(always)]
    pub fn contains(&self, key: Key) -> bool {
        !self.words[key.word as usize] & key.bits() == 0
    }

    #[inline(always)]
    fn insert(&mut self, keys: &mut Vec<Key>) {
        keys.drain(..).for_each(|key| self.words[key.word as usize] |= key.bits());
    }
}

/// Returns the images of each value of a coordinate, given those of each step.
fn images(table: &MoveTable, steps: &[[usize; SYMMETRIES]]) -> Vec<[u16; SYMMETRIES]> {
    let (mut images, mut pending) = (vec![None; table.count()], vec![(0, [0; SYMMETRIES])]);
    images[0] = Some([0; SYMMETRIES]);
    while let Some((value, known)) = pending.pop() {
        for (&after, steps) in table.row(value).iter().zip(steps) {
            images[usize::from(after)].get_or_insert_with(|| {
                let found = from_fn(|s| table.after(known[s], steps[s]));
                pending.push((after, found));
                found
            });
        }
    }
    images.into_iter().map(|it| it.expect("the steps reach every value")).collect()
}

/// A breadth-first search over classes. Those at the greatest distance are marked, but not kept.
struct Fill<'a> {
    perimeter: Perimeter,
    moves: &'a Moves,
    tables: &'a CoordinateMoves,
}

impl Kernel for Fill<'_> {
    type Output = Perimeter;

    #[inline(always)]
    fn run<S: Simd>(self, _: S) -> Perimeter {
        let Self { mut perimeter, moves, tables } = self;
        let (mut levels, mut seen) = (vec![vec![[0; 3]]], HashSet::<u32>::from_iter([0]));
        let mut keys = Vec::new();
        for distance in 1..=perimeter.depth {
            let mut level = Vec::new();
            for (cost, nearer) in (1..=2).zip(levels.iter().rev()) {
                let steps = (0..moves.costs.len()).filter(|&step| moves.costs[step] == cost);
                let steps: Vec<_> = steps.collect();
                for &coset in nearer {
                    let after = tables.after(coset);
                    for coset in steps.iter().map(|&step| after(step)) {
                        if distance == perimeter.depth {
                            keys.push(perimeter.fetch(coset, distance));
                        } else if seen.insert(perimeter.class(coset)) {
                            level.push(coset);
                        }
                    }
                    if keys.len() >= Perimeter::BATCH {
                        perimeter.insert(&mut keys);
                    }
                }
            }
            levels.push(level);
            for cosets in levels.iter().flat_map(|level| level.chunks(Perimeter::BATCH)) {
                for &coset in cosets {
                    keys.push(perimeter.fetch(coset, distance));
                }
                perimeter.insert(&mut keys);
            }
        }
        perimeter
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::Metric;
    use crate::cube3::tests::seeded;

    #[test]
    fn it_has_every_near_coset_and_few_others() {
        for metric in [Metric::Htm, Metric::Qtm, Metric::Axial, Metric::AxialQtm] {
            let moves = Moves::new(metric);
            let tables = CoordinateMoves::new(&moves);
            let perimeter = Perimeter::new(&moves, &tables, Perimeter::CLASSES[0]);
            let passes = |coset, distance| perimeter.contains(perimeter.fetch(coset, distance));
            proptest!(seeded(), |(steps in prop::collection::vec(0..moves.cubes.len(), 8))| {
                let (mut coset, mut cost) = ([0; 3], 0);
                for step in steps {
                    (coset, cost) = (tables.after(coset)(step), cost + moves.costs[step]);
                    prop_assert!((cost..=perimeter.depth).all(|distance| passes(coset, distance)));
                }
            });
            let far = (0..2000).filter(|n| passes([*n, n * 7 % 2048, n % 495], perimeter.depth));
            assert!(far.count() < 100, "in {metric:?}");
        }
    }
}
