//! The large pruning tables, for a batch or a tight bound: 623 MB, reduced by 16 symmetries.
//!
//! Phase 1's has three bytes for each twist, slice and flip: the exact distance, and
//! hints at the steps that shorten it. So most nodes generate only the children that pass.
//! Phase 2's has a byte for each order of the corners and of the edges of U and D.
//!
//! The compact form, of 341 MB, has two bytes in phase 1, with fewer hints, and no table of phase 2.

use std::array::from_fn;

use super::moves::{CoordinateMoves, Moves};
use super::small_tables::SmallTables;
use crate::Metric;
use crate::cube3::{
    Coordinate, CornerOrder, Cube3, EdgeOrder, Flip, MoveTable, Slice, Symmetry, Twist,
};
use crate::pruning::{Cell, Edge, Graph, HINT_BITS};
use crate::runtime::{Job, Stopped};
use crate::simd::prefetch;
use crate::storage::{Failure, TableId, TableKey, TableKind, TableSpec, Words};

const TWIST_CLASSES: usize = 168;
const CORNER_CLASSES: usize = 2768;
const PHASE1_ENTRIES: usize = TWIST_CLASSES * Slice::COUNT * Flip::COUNT;
const PHASE1_BYTES: usize = 3 * PHASE1_ENTRIES;
const PHASE2_BYTES: usize = CORNER_CLASSES * EdgeOrder::COUNT;
/// Greater distances, which only the quarter-turn metrics have, are stored as this.
const FARTHEST: usize = 15;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Full,
    Compact,
}

pub(super) struct LargeTables {
    words: Words,
    maps: Maps,
    pub form: Form,
}

impl Form {
    /// Returns the largest that can be built within some memory.
    pub fn within(bytes: u64) -> Option<Self> {
        [Self::Full, Self::Compact].into_iter().find(|form| form.peak_bytes() <= bytes)
    }

    /// Returns the memory of the tables, the maps, the small tables, and the search that fills them.
    pub fn peak_bytes(self) -> u64 {
        let search_bits = if self == Self::Full { 4 } else { 3 };
        (self.bytes() + search_bits * PHASE1_ENTRIES / 8) as u64 + (28 << 20)
    }

    fn bytes(self) -> usize {
        match self {
            Self::Full => PHASE1_BYTES + PHASE2_BYTES,
            // An entry is read as four bytes.
            Self::Compact => 2 * PHASE1_ENTRIES + 1024,
        }
    }

    #[inline(always)]
    fn entry_bytes(self) -> usize {
        if self == Self::Full { 3 } else { 2 }
    }

    /// Steps share a hint if their numbers are equal modulo [`HINT_BITS`], and then modulo this.
    fn hint_bits(self) -> usize {
        8 * self.entry_bytes() - 4
    }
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
    fn new(moves: &Moves, form: Form) -> Self {
        let symmetries = Symmetry::keeping_up_and_down();
        let images = |cubes: Vec<Cube3>, of: &dyn Fn(&Symmetry, &Cube3) -> u16| -> Vec<[u16; 16]> {
            cubes.iter().map(|cube| from_fn(|s| of(&symmetries[s], cube))).collect()
        };
        let (first, second) = (&moves.cubes, &moves.cubes[..moves.phase2_steps]);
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
            steps: symmetries.iter().map(|symmetry| hinted_steps(moves, symmetry, form)).collect(),
        }
    }
}

fn hinted_steps(moves: &Moves, symmetry: &Symmetry, form: Form) -> [[u64; 128]; 3] {
    let mut steps = [[0; 128]; 3];
    for (step, cube) in moves.cubes.iter().enumerate() {
        let image = moves.cubes.iter().position(|other| *other == symmetry.apply(cube));
        let hint = image.expect("a step's image is a step") % HINT_BITS % form.hint_bits();
        for (bits, steps) in steps[hint / 7].iter_mut().enumerate() {
            *steps |= (bits as u64 >> (hint % 7) & 1) << step;
        }
    }
    steps
}

impl LargeTables {
    /// Returns where the table of phase 1 has a node: its entry times 16, plus a symmetry.
    #[inline(always)]
    pub fn phase1_index(&self, [twist, flip, slice]: [u16; 3]) -> u32 {
        let (maps, slice) = (&self.maps, usize::from(slice));
        let (class, s) = maps.twists.get(twist);
        let row = class * Slice::COUNT + usize::from(maps.slices[slice][s]);
        let column = maps.flips[usize::from(flip)][s] ^ maps.slice_flips[slice][s];
        ((row * Flip::COUNT + usize::from(column)) << 4 | s) as u32
    }

    /// Gives for each index the length of phase 1, and steps that include all which
    /// shorten it.
    #[inline(always)]
    pub fn phase1_entries(&self, table_indexes: &[u32], distances: &mut [u8], hints: &mut [u64]) {
        let (words, bytes, steps) = (&*self.words, self.words.bytes(), &self.maps.steps[..16]);
        let stride = self.form.entry_bytes();
        for table_index in table_indexes {
            prefetch(words, stride * (table_index >> 4) as usize / 8);
        }
        for (entry, table_index) in hints.iter_mut().zip(table_indexes) {
            let bytes = &bytes[stride * (table_index >> 4) as usize..][..4];
            *entry = u32::from_le_bytes(from_fn(|k| bytes[k])).into();
        }
        for ((hints, distance), &table_index) in hints.iter_mut().zip(distances).zip(table_indexes)
        {
            let (entry, steps) = (*hints as usize, &steps[table_index as usize & 15]);
            *distance = entry as u8 & 15;
            *hints = steps[0][entry >> 4 & 127]
                | steps[1][entry >> 11 & 127]
                | steps[2][entry >> 18 & 63];
        }
    }

    /// Returns where the table of phase 2 has a node, and starts to fetch it.
    #[inline(always)]
    pub fn phase2_index(&self, corners: u16, edges: u16) -> u32 {
        let (class, s) = self.maps.corners.get(corners);
        let table_index = PHASE1_BYTES
            + class * EdgeOrder::COUNT
            + usize::from(self.maps.edges[usize::from(edges)][s]);
        prefetch(&self.words, table_index / 8);
        table_index as u32
    }

    /// Returns a lower bound for phase 2.
    #[inline(always)]
    pub fn phase2_bound(&self, table_index: u32) -> u8 {
        self.words.bytes()[table_index as usize]
    }
}

#[derive(Clone, Copy)]
pub(super) struct LargeSpec<'a> {
    pub metric: Metric,
    pub form: Form,
    pub moves: &'a Moves,
    pub small: &'a SmallTables,
}

impl LargeSpec<'_> {
    fn fill_phase1<const BYTES: usize>(
        self,
        maps: &Maps,
        bytes: &mut [u8],
        job: &Job,
    ) -> Result<(), Stopped> {
        let CoordinateMoves { twist, flip, slice } = &self.small.phase1;
        let (images, origins) = (flip.images(), flip.origins());
        let flips = transposed(&maps.flips);
        let edge = |row: usize, step| {
            let (class, s) =
                maps.twists.get(twist.after(maps.twists.firsts[row / Slice::COUNT], step));
            let moved = usize::from(slice.after((row % Slice::COUNT) as u16, step));
            let (slice, back) = (usize::from(maps.slices[moved][s]), maps.inverses[s]);
            let (images, there, flipped) =
                (&images[step][..], &flips[s][..], maps.slice_flips[moved][s]);
            let (origins, here, unflipped) =
                (&origins[step][..], &flips[back][..], maps.slice_flips[slice][back]);
            Edge {
                row: class * Slice::COUNT + slice,
                forward: move |flip: usize| usize::from(there[usize::from(images[flip])] ^ flipped),
                backward: move |flip: usize| origins[usize::from(here[flip] ^ unflipped)].into(),
            }
        };
        let encode = |distance: usize, hints: u32| {
            let hints = hints | hints >> self.form.hint_bits();
            let entry = if distance < FARTHEST { hints << 4 | distance as u32 } else { u32::MAX };
            from_fn::<u8, BYTES, _>(|k| entry.to_le_bytes()[k])
        };
        let (rows, costs) = (TWIST_CLASSES * Slice::COUNT, &self.moves.costs);
        let graph = Graph { rows, columns: Flip::COUNT, costs, edge };
        let entries = bytes.as_chunks_mut().0;
        graph.search::<true, _>(&[Cell::default()], entries, encode, job, |_, _, _| true)
    }

    fn fill_phase2(self, maps: &Maps, bytes: &mut [u8], job: &Job) -> Result<(), Stopped> {
        let (images, origins) = (self.small.edges.moves.images(), self.small.edges.moves.origins());
        let edges = transposed(&maps.edges);
        let edge = |row: usize, step| {
            let (row, s) =
                maps.corners.get(self.small.corners.moves.after(maps.corners.firsts[row], step));
            let (images, there) = (&images[step][..], &edges[s][..]);
            let (origins, here) = (&origins[step][..], &edges[maps.inverses[s]][..]);
            Edge {
                row,
                forward: move |order: usize| there[usize::from(images[order])].into(),
                backward: move |order: usize| origins[usize::from(here[order])].into(),
            }
        };
        let costs = &self.moves.costs[..self.moves.phase2_steps];
        let graph = Graph { rows: CORNER_CLASSES, columns: EdgeOrder::COUNT, costs, edge };
        let encode = |distance, _| distance as u8;
        graph.search::<false, _>(&[Cell::default()], bytes, encode, job, |_, _, _| true)
    }
}

fn transposed(images: &[[u16; 16]]) -> [Vec<u16>; 16] {
    from_fn(|s| images.iter().map(|images| images[s]).collect())
}

impl TableSpec for LargeSpec<'_> {
    type Table = LargeTables;

    const LEAST_CACHED: u64 = 0;

    fn id(self) -> TableId {
        let key = TableKey::Name(match self.metric {
            Metric::Htm | Metric::Stm | Metric::Slash => "htm",
            Metric::Qtm => "qtm",
            Metric::Axial => "axial",
            Metric::AxialQtm => "axial-qtm",
        });
        TableId { kind: TableKind::TwoPhase, key, bytes: self.form.bytes() as u64 }
    }

    fn build_seconds(self) -> f64 {
        4.0 + 0.4 * self.moves.cubes.len() as f64
    }

    fn build(self, job: &Job) -> Result<LargeTables, Failure> {
        let mut words = Words::zeroed(self.id().bytes).map_err(Failure::NoMemory)?;
        let (maps, form) = (Maps::new(self.moves, self.form), self.form);
        if form == Form::Compact {
            self.fill_phase1::<2>(
                &maps,
                &mut bytemuck::cast_slice_mut(&mut words)[..2 * PHASE1_ENTRIES],
                job,
            )?;
            return Ok(LargeTables { words, maps, form });
        }
        let (first, second) = bytemuck::cast_slice_mut(&mut words).split_at_mut(PHASE1_BYTES);
        self.fill_phase1::<3>(
            &maps,
            first,
            &Job { progress: &|done| (job.progress)(0.7 * done), ..*job },
        )?;
        self.fill_phase2(
            &maps,
            second,
            &Job { progress: &|done| (job.progress)(0.7 + 0.3 * done), ..*job },
        )?;
        Ok(LargeTables { words, maps, form })
    }

    fn parts(table: &LargeTables) -> (Vec<u64>, &[u64]) {
        // These are bytes in words, so a file must not pass to a machine of the other byte order.
        (vec![cfg!(target_endian = "big").into()], &table.words)
    }

    fn assemble(self, shape: &[u64], words: Words) -> Option<LargeTables> {
        (shape[0] == u64::from(cfg!(target_endian = "big"))).then(|| LargeTables {
            words,
            maps: Maps::new(self.moves, self.form),
            form: self.form,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::runtime::Deadline;
    use crate::storage::content_hash;

    #[test]
    #[cfg_attr(not(target_arch = "x86_64"), ignore = "the tables take minutes under emulation")]
    fn both_forms_have_the_same_distances_and_pinned_bytes() {
        let (metric, moves) = (Metric::Htm, &Moves::new(Metric::Htm));
        let (small, job) = (&SmallTables::new(moves, 2), &Job::silent(2, Deadline::default()));
        let [full, compact] = [Form::Full, Form::Compact]
            .map(|form| LargeSpec { metric, form, moves, small }.build(job).unwrap().words);
        let (threes, twos) = (full.bytes().chunks(3), compact.bytes().chunks(2));
        assert!(threes.zip(twos).take(PHASE1_ENTRIES).all(|(a, b)| a[0] & 15 == b[0] & 15));
        // If a hash changes, cached tables no longer fit the code: raise the version.
        let hashes = [full, compact].map(|words| content_hash(&words));
        assert_eq!(
            (TableKind::TwoPhase.version(), hashes),
            (1, [15_804_602_752_150_621_711, 5_699_153_778_005_212_641])
        );
    }
}
