//! The tables that a batch or a tight bound earns: 623 MB, reduced by 16 symmetries.
//!
//! The first has three bytes for each twist, slice and flip: the exact length of the first phase,
//! and hints at the steps that shorten it. So most nodes generate only the children that pass.
//! The second has a byte for each order of the corners and of the edges of U and D.

use std::array::from_fn;

use super::moves::Moves;
use super::small::Small;
use crate::Metric;
use crate::cube3::{
    Coordinate, CornerOrder, Cube3, EdgeOrder, Flip, MoveTable, Slice, Symmetry, Twist,
};
use crate::simd::prefetch;
use crate::table::{Edge, Failure, Grid, HINT_BITS, Job, Name, Recipe, Words};

const TWIST_CLASSES: usize = 168;
const CORNER_CLASSES: usize = 2768;
const FIRST_BYTES: usize = 3 * TWIST_CLASSES * Slice::COUNT * Flip::COUNT;
const SECOND_BYTES: usize = CORNER_CLASSES * EdgeOrder::COUNT;
/// Greater distances, which only the quarter-turn metrics have, are stored as this.
const FARTHEST: u8 = 15;

pub(super) struct Large {
    words: Words,
    maps: Maps,
}

/// What the symmetries do to the coordinates and to the steps.
struct Maps {
    inverses: [usize; 16],
    twists: Classes,
    corners: Classes,
    /// For each value, its image under each symmetry.
    slices: Vec<[u16; 16]>,
    flips: Vec<[u16; 16]>,
    edges: Vec<[u16; 16]>,
    /// Half of the symmetries also flip edges, depending on where those of the slice are.
    slice_flips: Vec<[u16; 16]>,
    /// For each symmetry, and each seven bits of a class's hints, the steps that they stand for.
    steps: Vec<[[u64; 128]; 3]>,
}

struct Classes {
    /// For each value, its class times 16 plus a symmetry that takes it to the class's first.
    of_value: Vec<u16>,
    firsts: Vec<u16>,
}

impl Classes {
    fn new(images: &[[u16; 16]], inverses: &[usize; 16]) -> Self {
        let mut classes = Self { of_value: vec![u16::MAX; images.len()], firsts: Vec::new() };
        for (value, images) in images.iter().enumerate() {
            if classes.of_value[value] == u16::MAX {
                for (&image, &back) in images.iter().zip(inverses).rev() {
                    classes.of_value[usize::from(image)] =
                        (16 * classes.firsts.len() + back) as u16;
                }
                classes.firsts.push(value as u16);
            }
        }
        classes
    }

    #[inline(always)]
    fn get(&self, value: u16) -> (usize, usize) {
        let both = usize::from(self.of_value[usize::from(value)]);
        (both >> 4, both & 15)
    }
}

impl Maps {
    fn new(moves: &Moves) -> Self {
        let symmetries = Symmetry::keeping_up_and_down();
        let images = |cubes: Vec<Cube3>, of: &dyn Fn(&Symmetry, &Cube3) -> u16| -> Vec<[u16; 16]> {
            cubes.iter().map(|cube| from_fn(|s| of(&symmetries[s], cube))).collect()
        };
        let (first, second) = (&moves.cubes, &moves.cubes[..moves.second_phase]);
        let slices = || MoveTable::explore(&Slice, first).1;
        let slice_flips = |s: &Symmetry, cube: &Cube3| Flip.of(&s.apply(&cube.untwisted()));
        let flips = |s: &Symmetry, cube: &Cube3| Flip.of(&s.apply(cube)) ^ slice_flips(s, cube);
        let inverse = |s: usize| symmetries.iter().position(|other| other.undoes(&symmetries[s]));
        let inverses = from_fn(|s| inverse(s).expect("the symmetries form a group"));
        let twists =
            images(MoveTable::explore(&Twist, first).1, &|s, cube| Twist.of(&s.apply(cube)));
        let corners = images(MoveTable::explore(&CornerOrder, second).1, &|s, cube| {
            CornerOrder.of(&s.apply(cube))
        });
        Self {
            twists: Classes::new(&twists, &inverses),
            corners: Classes::new(&corners, &inverses),
            inverses,
            slices: images(slices(), &|s, cube| Slice.of(&s.apply(cube))),
            flips: images(MoveTable::explore(&Flip, first).1, &flips),
            edges: images(MoveTable::explore(&EdgeOrder, second).1, &|s, cube| {
                EdgeOrder.of(&s.apply(cube))
            }),
            slice_flips: images(slices(), &slice_flips),
            steps: symmetries.iter().map(|symmetry| hinted_steps(moves, symmetry)).collect(),
        }
    }
}

fn hinted_steps(moves: &Moves, symmetry: &Symmetry) -> [[u64; 128]; 3] {
    let mut steps = [[0; 128]; 3];
    for (step, cube) in moves.cubes.iter().enumerate() {
        let image = moves.cubes.iter().position(|other| *other == symmetry.apply(cube));
        let hint = image.expect("a step's image is a step") % HINT_BITS;
        for (bits, steps) in steps[hint / 7].iter_mut().enumerate() {
            *steps |= (bits as u64 >> (hint % 7) & 1) << step;
        }
    }
    steps
}

impl Large {
    /// Returns where the first table has a node: its entry times 16, plus a symmetry.
    #[inline(always)]
    pub fn first_spot(&self, [twist, flip, slice]: [u16; 3]) -> u32 {
        let (maps, slice) = (&self.maps, usize::from(slice));
        let (class, s) = maps.twists.get(twist);
        let row = class * Slice::COUNT + usize::from(maps.slices[slice][s]);
        let column = maps.flips[usize::from(flip)][s] ^ maps.slice_flips[slice][s];
        ((row * Flip::COUNT + usize::from(column)) << 4 | s) as u32
    }

    /// Gives for each spot the length of the first phase, and steps that include all which
    /// shorten it.
    #[inline(always)]
    pub fn first(&self, spots: &[u32], distances: &mut [u8], hints: &mut [u64]) {
        let (words, bytes, steps) = (&*self.words, self.words.bytes(), &self.maps.steps[..16]);
        for spot in spots {
            prefetch(words, 3 * (spot >> 4) as usize / 8);
        }
        for (entry, spot) in hints.iter_mut().zip(spots) {
            let bytes = &bytes[3 * (spot >> 4) as usize..][..4];
            *entry = u32::from_le_bytes(from_fn(|k| bytes[k])).into();
        }
        for ((hints, distance), &spot) in hints.iter_mut().zip(distances).zip(spots) {
            let (entry, steps) = (*hints as usize, &steps[spot as usize & 15]);
            *distance = entry as u8 & 15;
            *hints = steps[0][entry >> 4 & 127]
                | steps[1][entry >> 11 & 127]
                | steps[2][entry >> 18 & 63];
        }
    }

    /// Returns where the second table has a node, and starts to fetch it.
    #[inline(always)]
    pub fn second_spot(&self, corners: u16, edges: u16) -> u32 {
        let (class, s) = self.maps.corners.get(corners);
        let spot = FIRST_BYTES
            + class * EdgeOrder::COUNT
            + usize::from(self.maps.edges[usize::from(edges)][s]);
        prefetch(&self.words, spot / 8);
        spot as u32
    }

    /// Returns a lower bound for the second phase.
    #[inline(always)]
    pub fn second(&self, spot: u32) -> u8 {
        self.words.bytes()[spot as usize]
    }
}

#[derive(Clone, Copy)]
pub(super) struct LargeRecipe<'a> {
    pub metric: Metric,
    pub moves: &'a Moves,
    pub small: &'a Small,
}

impl LargeRecipe<'_> {
    /// The tables, the maps, the small tables, and four bits an entry for the search that fills them.
    pub const PEAK_BYTES: u64 = (FIRST_BYTES + SECOND_BYTES + FIRST_BYTES / 6) as u64 + (28 << 20);

    fn fill_first(self, maps: &Maps, bytes: &mut [u8], job: &Job) -> Result<(), Failure> {
        let Small { twist, flip, slice, .. } = self.small;
        let (origins, flips) = (flip.moves.origins(), transposed(&maps.flips));
        let edge = |row: usize, step| {
            let (class, s) =
                maps.twists.get(twist.moves.after(maps.twists.firsts[row / Slice::COUNT], step));
            let slice = usize::from(
                maps.slices[usize::from(slice.after((row % Slice::COUNT) as u16, step))][s],
            );
            let back = maps.inverses[s];
            let symmetry = (&flips[back][..], maps.slice_flips[slice][back]);
            Edge { row: class * Slice::COUNT + slice, symmetry, origins: &origins[step] }
        };
        let encode = |distance: u8, hints: u32| {
            let entry =
                if distance < FARTHEST { hints << 4 | u32::from(distance) } else { u32::MAX };
            from_fn::<u8, 3, _>(|k| entry.to_le_bytes()[k])
        };
        let (rows, costs) = (TWIST_CLASSES * Slice::COUNT, &self.moves.costs);
        Grid { rows, columns: Flip::COUNT, costs, edge }.fill(bytes.as_chunks_mut().0, encode, job)
    }

    fn fill_second(self, maps: &Maps, bytes: &mut [u8], job: &Job) -> Result<(), Failure> {
        let (origins, edges) = (self.small.edges.moves.origins(), transposed(&maps.edges));
        let edge = |row: usize, step| {
            let (row, s) =
                maps.corners.get(self.small.corners.moves.after(maps.corners.firsts[row], step));
            Edge { row, symmetry: (&edges[maps.inverses[s]][..], 0), origins: &origins[step] }
        };
        let costs = &self.moves.costs[..self.moves.second_phase];
        let grid = Grid { rows: CORNER_CLASSES, columns: EdgeOrder::COUNT, costs, edge };
        grid.fill(bytes.as_chunks_mut().0, |distance, _| [distance], job)
    }
}

fn transposed(images: &[[u16; 16]]) -> [Vec<u16>; 16] {
    from_fn(|s| images.iter().map(|images| images[s]).collect())
}

impl Recipe for LargeRecipe<'_> {
    type Table = Large;

    fn name(self) -> Name {
        let kind = match self.metric {
            Metric::Htm | Metric::Stm => "fast-htm",
            Metric::Qtm => "fast-qtm",
            Metric::Axial => "fast-axial",
            Metric::AxialQtm => "fast-axial-qtm",
        };
        Name { kind, key: None, bytes: (FIRST_BYTES + SECOND_BYTES) as u64 }
    }

    fn build_seconds(self) -> f64 {
        4.0 + 0.4 * self.moves.cubes.len() as f64
    }

    fn build(self, job: &Job) -> Result<Large, Failure> {
        let mut words = Words::zeroed(self.name().bytes).map_err(Failure::NoMemory)?;
        let maps = Maps::new(self.moves);
        let (first, second) = bytemuck::cast_slice_mut(&mut words).split_at_mut(FIRST_BYTES);
        self.fill_first(
            &maps,
            first,
            &Job { progress: &|done| (job.progress)(0.7 * done), ..*job },
        )?;
        self.fill_second(
            &maps,
            second,
            &Job { progress: &|done| (job.progress)(0.7 + 0.3 * done), ..*job },
        )?;
        Ok(Large { words, maps })
    }

    fn parts(table: &Large) -> (Vec<u64>, &[u64]) {
        // These are bytes in words, so a file must not pass to a machine of the other byte order.
        (vec![cfg!(target_endian = "big").into()], &table.words)
    }

    fn assemble(self, shape: &[u64], words: Words) -> Option<Large> {
        (shape[0] == u64::from(cfg!(target_endian = "big")))
            .then(|| Large { words, maps: Maps::new(self.moves) })
    }
}
