//! Tables of parts: the exact distances of a few pieces, which are pattern databases (Culberson and
//! Schaeffer, 1998).
//!
//! They prune the nodes that have more moves left than the perimeter knows. That takes parts which
//! lie farther out than a perimeter of the same cost reaches, as where a move carries a piece only a
//! short way. On most twisty puzzles they do not. So small tables are tried at a small share of the
//! search time, and a sample of their distances says whether they are used, and whether larger ones pay.

use std::sync::{Arc, Mutex, OnceLock};

use super::coordinates::Factors;
use super::{CoordinatePair, CoordinateTable, Layout, Resources};
use crate::group::Coloring;
use crate::runtime::{Stopped, lock};
use crate::storage::TableCost;

/// The most values of a part, for each size in turn.
const SIZES: [f64; 5] = [4e3, 6e4, 1e6, 1.6e7, 2.5e8];
const MOST_PARTS: usize = 4;
/// The share of the search time that goes into tables of which nothing is known yet.
const TRIAL: f64 = 0.05;
/// Splitting a goal takes a stabilizer chain for each orbit.
const FACTORS: TableCost = TableCost { seconds: 0.002, saving: TRIAL };
/// A table that lets a greater share of the nodes pass is not worth its lookups.
const MOST_PASSING: f64 = 0.7;

pub(crate) struct PartTable {
    pub table: CoordinateTable,
    /// A sample of its distances, in order.
    distances: Vec<u8>,
}

impl PartTable {
    fn new(table: CoordinateTable) -> Self {
        let mut distances: Vec<_> = table.sample(4096).map(|distance| distance as u8).collect();
        distances.sort_unstable();
        Self { table, distances }
    }

    /// Estimates the share of the states that pass with so many moves `left`.
    pub fn passing(&self, left: usize) -> f64 {
        let within = self.distances.partition_point(|&distance| usize::from(distance) <= left);
        (within + 1) as f64 / (self.distances.len() + 1) as f64
    }

    /// Returns whether it is worth asking about nodes with so many moves `left`.
    pub fn prunes(&self, left: usize) -> bool {
        self.passing(left) <= MOST_PASSING
    }
}

/// The tables of parts of one set of goals.
#[derive(Default)]
pub(crate) struct Parts {
    factors: OnceLock<Option<Factors>>,
    present: Mutex<Present>,
}

#[derive(Clone, Default)]
struct Present {
    tables: Vec<Arc<PartTable>>,
    /// How many of the [`SIZES`] have been tried.
    tried: usize,
    /// Those of the next size, once they are known.
    next: Option<Arc<[Layout]>>,
}

impl Parts {
    /// Returns the tables that prune nodes with so many moves `left`.
    pub fn tables(&self, left: usize) -> Vec<Arc<PartTable>> {
        lock(&self.present).tables.iter().filter(|it| it.prunes(left)).cloned().collect()
    }

    /// Estimates the share of the nodes with so many moves `left` that pass all the tables.
    pub fn passing(&self, left: usize) -> f64 {
        self.tables(left).iter().map(|table| table.passing(left)).product()
    }

    /// Adds no more tables.
    pub fn freeze(&self) {
        lock(&self.present).tried = SIZES.len();
    }

    /// Takes the largest tables that so many `seconds` of searching have paid for. Nodes with fewer
    /// moves than `left` are the perimeter's.
    pub fn update(
        &self,
        goals: &[Coloring],
        (seconds, left): (f64, usize),
        resources: Resources,
    ) -> Result<(), Stopped> {
        let Resources { moves, context, deadline, free_bytes, .. } = resources;
        if !FACTORS.pays(seconds, context, deadline) {
            return Ok(());
        }
        let factors = self.factors.get_or_init(|| Factors::new(moves, &goals[0], deadline));
        loop {
            let Present { tried, next, .. } = lock(&self.present).clone();
            let (Some(factors), Some(&values)) = (factors, SIZES.get(tried)) else { return Ok(()) };
            let layouts = next.unwrap_or_else(|| factors.parts(values, MOST_PARTS, moves).into());
            let saving = (1.0 - self.passing(left)).max(TRIAL);
            let cost = TableCost { seconds: layouts.iter().map(|it| it.seconds).sum(), saving };
            // Most of the memory is left to the perimeter.
            let fits =
                || layouts.iter().map(|it| it.entries).sum::<f64>() <= free_bytes(0) as f64 / 4.0;
            if !cost.pays(seconds, context, deadline) || !fits() {
                let mut present = lock(&self.present);
                present.next = (present.tried == tried).then_some(layouts);
                return Ok(());
            }
            let _sole = context.memory.lock(deadline)?;
            if lock(&self.present).tried != tried {
                continue;
            }
            let mut tables = Vec::new();
            for layout in layouts.iter() {
                if let Some(pair) = CoordinatePair::new(layout, goals, None, resources)? {
                    let table = CoordinateTable::new(&Arc::new(pair), resources)?;
                    tables.extend(table.map(|it| Arc::new(PartTable::new(it))));
                }
            }
            let mut present = lock(&self.present);
            if !tables.is_empty() {
                present.tables = tables;
            }
            (present.tried, present.next) = (present.tried.max(tried + 1), None);
        }
    }
}
