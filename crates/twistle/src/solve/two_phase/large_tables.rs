//! The large pruning tables, for a batch or a tight bound: 623 MB, reduced by 16 symmetries.
//!
//! Phase 1's has three bytes for each twist, slice and flip: the exact distance, and
//! hints at the steps that shorten it. So most nodes generate only the children that pass.
//! Phase 2's has a byte for each order of the corners and of the edges of U and D.
//!
//! The compact form, of 341 MB, has two bytes in phase 1, with fewer hints, and no table of phase 2.

use std::array::from_fn;

use super::classes::{Classes, Symmetries};
use super::moves::{CoordinateMoves, Moves};
use super::order_table;
use super::small_tables::SmallTables;
use crate::Metric;
use crate::cube3::{
    Coordinate, Cube3, EdgeOrder, Flip, MoveTable, Slice, Symmetry, Twist, flip_and_slice,
};
use crate::pruning::{Cell, Edge, Graph, HINT_BITS};
use crate::runtime::{Job, Stopped};
use crate::simd::{Portable, Simd, prefetch};
use crate::storage::{Failure, TableId, TableKey, TableKind, TableSpec, Words};

const TWIST_CLASSES: usize = 168;
const PHASE1_ENTRIES: usize = TWIST_CLASSES * Slice::COUNT * Flip::COUNT;
const PHASE1_BYTES: usize = 3 * PHASE1_ENTRIES;
const PHASE2_BYTES: usize = order_table::CLASSES * EdgeOrder::COUNT;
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

/// What the symmetries do to the twist and to the steps.
struct Maps {
    twists: Classes,
    /// For each symmetry, and each five bits of a class's hints, the steps that they stand for.
    steps: Vec<[[u64; 32]; 4]>,
}

impl Maps {
    fn new(LargeSpec { moves, small, form, .. }: LargeSpec) -> Self {
        let (symmetries, cubes) =
            (Symmetry::keeping_up_and_down(), MoveTable::explore(&Twist, &moves.cubes).1);
        let images = |twist: usize| from_fn(|s| Twist.of(&symmetries[s].apply(&cubes[twist])));
        Self {
            twists: Classes::new(Twist::COUNT, &small.symmetries, images),
            steps: symmetries.iter().map(|symmetry| hinted_steps(moves, symmetry, form)).collect(),
        }
    }
}

fn hinted_steps(moves: &Moves, symmetry: &Symmetry, form: Form) -> [[u64; 32]; 4] {
    let mut steps = [[0; 32]; 4];
    for (step, cube) in moves.cubes.iter().enumerate() {
        let image = moves.cubes.iter().position(|other| *other == symmetry.apply(cube));
        let hint = image.expect("a step's image is a step") % HINT_BITS % form.hint_bits();
        for (bits, steps) in steps[hint / 5].iter_mut().enumerate() {
            *steps |= (bits as u64 >> (hint % 5) & 1) << step;
        }
    }
    steps
}

impl LargeTables {
    /// Returns where the table of phase 1 has a node: its entry times 16, plus a symmetry.
    #[inline(always)]
    pub fn phase1_index<S: Simd>(&self, simd: S, symmetries: &Symmetries, cube: &Cube3) -> u32 {
        let class = self.maps.twists.of(Twist.of(cube));
        let [flip, slice] = flip_and_slice(simd, &symmetries.apply(simd, cube, class.symmetry()));
        let row = class.number() * Slice::COUNT + usize::from(slice);
        ((row * Flip::COUNT + usize::from(flip)) << 4 | class.symmetry()) as u32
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
            *hints =
                (0..4).fold(0, |hints, part| hints | steps[part][entry >> (4 + 5 * part) & 31]);
        }
    }

    /// Returns where the table of phase 2 has the first order of a class of the corners, with these
    /// edges, and starts to fetch it.
    #[inline(always)]
    pub fn phase2_index(&self, class: usize, edges: u16) -> u32 {
        let table_index = PHASE1_BYTES + class * EdgeOrder::COUNT + usize::from(edges);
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
        let symmetries = &self.small.symmetries;
        let of_each = |cubes: &[Cube3], of: &dyn Fn(&Cube3, usize) -> u16| -> [Vec<u16>; 16] {
            from_fn(|s| cubes.iter().map(|cube| of(cube, s)).collect())
        };
        let image = |cube: &Cube3, s| symmetries.apply(Portable, cube, s);
        // Half of the symmetries also flip edges, depending on where those of the slice are.
        let slice_flip = |cube: &Cube3, s| Flip.of(&image(&cube.untwisted(), s));
        let (steps, flipped) =
            (&self.moves.cubes, |cube: &Cube3, s| Flip.of(&image(cube, s)) ^ slice_flip(cube, s));
        let flips = of_each(&MoveTable::explore(&Flip, steps).1, &flipped);
        let cubes = MoveTable::explore(&Slice, steps).1;
        let slices = of_each(&cubes, &|cube, s| Slice.of(&image(cube, s)));
        let slice_flips = of_each(&cubes, &slice_flip);
        let edge = |row: usize, step| {
            let class = maps.twists.of(twist.after(maps.twists.firsts[row / Slice::COUNT], step));
            let (class, s) = (class.number(), class.symmetry());
            let moved = usize::from(slice.after((row % Slice::COUNT) as u16, step));
            let (slice, back) = (usize::from(slices[s][moved]), symmetries.inverses[s]);
            let (images, there, flipped) =
                (&images[step][..], &flips[s][..], slice_flips[s][moved]);
            let (origins, here, unflipped) =
                (&origins[step][..], &flips[back][..], slice_flips[back][slice]);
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

    fn fill_phase2(self, bytes: &mut [u8], job: &Job) -> Result<(), Stopped> {
        let SmallTables { symmetries, corners, .. } = self.small;
        let (moves, cubes) =
            MoveTable::explore(&EdgeOrder, &self.moves.cubes[..self.moves.phase2_steps]);
        let (images, origins) = (moves.images(), moves.origins());
        let edges: [Vec<u16>; 16] = from_fn(|s| {
            cubes.iter().map(|cube| EdgeOrder.of(&symmetries.apply(Portable, cube, s))).collect()
        });
        let edge = |row: usize, step| {
            let class = corners.after(row, step);
            let (images, there) = (&images[step][..], &edges[class.symmetry()][..]);
            let (origins, here) =
                (&origins[step][..], &edges[symmetries.inverses[class.symmetry()]][..]);
            Edge {
                row: class.number(),
                forward: move |order: usize| there[usize::from(images[order])].into(),
                backward: move |order: usize| origins[usize::from(here[order])].into(),
            }
        };
        let costs = &self.moves.costs[..self.moves.phase2_steps];
        let graph = Graph { rows: order_table::CLASSES, columns: EdgeOrder::COUNT, costs, edge };
        let encode = |distance, _| distance as u8;
        graph.search::<false, _>(&[Cell::default()], bytes, encode, job, |_, _, _| true)
    }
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
        let (maps, form) = (Maps::new(self), self.form);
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
            maps: Maps::new(self),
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
