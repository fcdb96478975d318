//! The exact distances of a pair of coordinates, a byte for each, reduced by symmetry.

use std::sync::Arc;

use twox_hash::XxHash3_64;

use super::coordinate::Coordinate;
use super::factor::{Colors, Cosets};
use super::layout::{Layout, SECONDS_AN_ENTRY};
use super::symmetry::Classes;
use crate::group::Coloring;
use crate::math::permutation::inverse;
use crate::pruning::bfs::{Edge, Graph, bfs_bytes};
use crate::pruning::{Cell, ExactTable, Resources};
use crate::runtime::{Job, Reservation, Stopped};
use crate::storage::{Failure, Request, TableCost, TableId, TableKey, TableKind, TableSpec, Words};

/// Two coordinates with their move tables and symmetries.
pub(crate) struct CoordinatePair {
    rows: Coordinate,
    columns: Coordinate,
    classes: Classes,
    goals: Vec<Cell>,
    /// A hash of the graph, which names the table in the cache.
    fingerprint: u64,
    _memory: Reservation,
}

pub(crate) struct CoordinateTable {
    pair: Arc<CoordinatePair>,
    /// Each byte is one more than the distance, at most 255, or 0 if no goal can be reached.
    entries: Words,
    _memory: Reservation,
}

impl CoordinatePair {
    /// Returns `None` if the move tables may not fit.
    pub fn new(
        layout: &Layout,
        goals: &[Coloring],
        cosets: Option<Cosets>,
        resources: Resources,
    ) -> Result<Option<Self>, Stopped> {
        /// Looking for symmetries takes longer than filling a table of fewer entries.
        const LEAST_REDUCED: usize = 1 << 19;
        let Resources { moves, context, deadline, free_bytes, .. } = resources;
        if free_bytes(layout.bytes) < layout.bytes {
            return Ok(None);
        }
        let _memory = context.memory.reserve(layout.bytes);
        let own = cosets.map_or(&[][..], |Cosets(subgroup)| &subgroup.solved);
        let goals = || goals.iter().map(|seen| Colors { own, seen });
        let images: Vec<_> = moves.images().collect();
        let rows = Coordinate::new(&layout.rows, goals(), &images, deadline)?;
        let columns = Coordinate::new(&layout.columns, goals(), &images, deadline)?;
        if columns.len() > 1 << 16 {
            return Ok(None);
        }
        let goals: Vec<_> = goals().filter_map(|goal| cell(&rows, &columns, goal)).collect();
        let is_large = rows.len().saturating_mul(columns.len()) >= LEAST_REDUCED;
        let moves = if is_large { &images[..] } else { &[] };
        let classes = Classes::new([&rows, &columns], &goals, moves, deadline)?;
        let cells: Vec<_> = goals.iter().flat_map(|it| [it.row, it.column.into()]).collect();
        let parts = [&rows.move_table, &columns.move_table, &classes.representatives, &cells];
        let hashes = parts.map(|part| XxHash3_64::oneshot(bytemuck::cast_slice(part)));
        let fingerprint = XxHash3_64::oneshot(bytemuck::cast_slice(&hashes));
        Ok(Some(Self { rows, columns, classes, goals, fingerprint, _memory }))
    }

    pub fn table_cost(&self, resources: Resources) -> TableCost {
        TableCost::saving_all(resources.store.seconds(self))
    }

    fn entries(&self) -> u64 {
        self.classes.representatives.len() as u64 * self.columns.len() as u64
    }
}

fn cell(rows: &Coordinate, columns: &Coordinate, colors: Colors) -> Option<Cell> {
    Some(Cell { row: rows.of(colors)?, column: columns.of(colors)? as u16 })
}

impl TableSpec for &CoordinatePair {
    type Table = Words;

    const LEAST_CACHED: u64 = 2 << 20;

    fn id(self) -> TableId {
        let (key, bytes) =
            (TableKey::Hash(self.fingerprint), self.entries().next_multiple_of(1024));
        TableId { kind: TableKind::Distance, key, bytes }
    }

    fn build_seconds(self) -> f64 {
        self.entries() as f64 * self.rows.moves as f64 * SECONDS_AN_ENTRY
    }

    fn build(self, job: &Job) -> Result<Words, Failure> {
        let CoordinatePair { rows, columns, classes, .. } = self;
        let mut words = Words::zeroed(self.id().bytes).map_err(Failure::NoMemory)?;
        let moved =
            |step| (0..columns.len() as u32).map(|it| columns.after(it, step) as u16).collect();
        let images: Vec<Vec<u16>> = (0..columns.moves).map(moved).collect();
        let [origins, unmaps] = [&images, &classes.columns]
            .map(|maps| Vec::from_iter(maps.iter().map(|map| inverse(map))));
        let edge = |class: usize, step: usize| {
            let (row, symmetry) =
                classes.of_row[rows.after(classes.representatives[class], step) as usize];
            let (images, map) = (&images[step][..], &classes.columns[usize::from(symmetry)][..]);
            let (origins, unmap) = (&origins[step][..], &unmaps[usize::from(symmetry)][..]);
            Edge {
                row: row as usize,
                forward: move |column: usize| map[usize::from(images[column])].into(),
                backward: move |column: usize| origins[usize::from(unmap[column])].into(),
            }
        };
        let graph = Graph {
            rows: classes.representatives.len(),
            columns: columns.len(),
            costs: &vec![1; rows.moves],
            edge,
        };
        // The symmetries keep the set of goals, so each has an image in a representative's row.
        let mut goals = Vec::new();
        for goal in &self.goals {
            let class = classes.of_row[goal.row as usize].0;
            if classes.representatives[class as usize] == goal.row {
                goals.push(Cell { row: class, ..*goal });
            }
        }
        let entries = &mut bytemuck::cast_slice_mut(&mut words)[..self.entries() as usize];
        let encode = |distance: usize, _| (distance + 1).min(255) as u8;
        graph.search::<false, u8>(&goals, entries, encode, job, |_, _, _| true)?;
        Ok(words)
    }

    fn parts(words: &Words) -> (Vec<u64>, &[u64]) {
        (Vec::new(), words)
    }

    // The key is a hash of numbers in the machine's byte order, so the bytes are in that order too.
    fn assemble(self, _: &[u64], words: Words) -> Option<Words> {
        Some(words)
    }
}

impl CoordinateTable {
    /// Returns `None` if the table does not fit.
    pub fn new(pair: &Arc<CoordinatePair>, resources: Resources) -> Result<Option<Self>, Stopped> {
        let Resources { store, context, deadline, free_bytes, .. } = resources;
        let (classes, columns) = (pair.classes.representatives.len(), pair.columns.len());
        let maps = 4 * (columns * (pair.columns.moves + pair.classes.columns.len())) as u64;
        let bytes = pair.id().bytes;
        let peak = bytes + bfs_bytes(classes, columns) + maps;
        if free_bytes(peak) < peak {
            return Ok(None);
        }
        let (_memory, request) =
            (context.memory.reserve(bytes), Request { spec: &**pair, context, deadline });
        let entries = request.or_warn(store.fetch(request))?;
        Ok(entries.map(|entries| Self { pair: Arc::clone(pair), entries, _memory }))
    }

    /// Returns the cell of a state, from its own colors and those that the goal sees.
    pub fn cell(&self, own: &[u32], seen: &[u32]) -> Option<Cell> {
        cell(&self.pair.rows, &self.pair.columns, Colors { own, seen })
    }

    /// Returns the distances of some cells, which are spread evenly.
    pub fn sample(&self, count: u32) -> impl Iterator<Item = usize> {
        let spread = |number: u32, factor: u32, len: usize| {
            (u64::from(number.wrapping_mul(factor)) * len as u64) >> 32
        };
        (0..count).filter_map(move |number| {
            let row = spread(number, 0xc13f_a9a9, self.pair.rows.len()) as u32;
            self.distance(Cell {
                row,
                column: spread(number, 0x91e1_0da5, self.pair.columns.len()) as u16,
            })
        })
    }

    /// Returns the number of symmetries, and a hash of the key and the bytes.
    #[cfg(test)]
    pub fn summary(&self) -> (usize, u64) {
        let content = crate::storage::content_hash(&self.entries);
        (self.pair.classes.columns.len(), content ^ self.pair.fingerprint)
    }
}

impl ExactTable for CoordinateTable {
    #[inline]
    fn after(&self, Cell { row, column }: Cell, step: usize) -> Cell {
        let CoordinatePair { rows, columns, .. } = &*self.pair;
        Cell { row: rows.after(row, step), column: columns.after(column.into(), step) as u16 }
    }

    #[inline]
    fn distance(&self, cell: Cell) -> Option<usize> {
        let CoordinatePair { columns, classes, .. } = &*self.pair;
        let (class, symmetry) = classes.of_row[cell.row as usize];
        let column = classes.columns[usize::from(symmetry)][usize::from(cell.column)];
        let entry = self.entries.bytes()[class as usize * columns.len() + usize::from(column)];
        usize::from(entry).checked_sub(1)
    }

    fn counts(&self) -> Vec<u64> {
        crate::pruning::exact::count_cells(self, self.pair.rows.len(), self.pair.columns.len())
    }
}
