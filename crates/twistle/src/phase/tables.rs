//! The pruning tables of a phase's goals: a perimeter at first, and an exact table once one pays.

use std::sync::{Arc, Mutex, OnceLock};

use super::PhaseSolver;
use crate::group::{Coloring, is_distinct};
use crate::pruning::{
    Cell, CoordinatePair, CoordinateTable, ExactTable, GroupTable, Layout, Parts, Perimeter,
    Resources,
};
use crate::runtime::{Context, Deadline, Stopped, lock};
use crate::search::SearchMoves;
use crate::storage::{SearchTime, TableCost};

/// The sets of goals whose tables are kept while no search uses them.
const MOST_UNUSED: usize = 8;
/// Choosing coordinates takes a stabilizer chain for each orbit.
const LAYOUT: TableCost = TableCost::saving_all(0.002);

/// The tables of the sets of goals that were searched for last, the least recently used first.
#[derive(Default)]
pub(super) struct RecentTables(Mutex<Vec<Arc<GoalTables>>>);

/// The tables of one set of goals.
pub(super) struct GoalTables {
    /// Renamed after the first.
    pub goals: Arc<[Coloring]>,
    pub perimeter: Perimeter,
    pub parts: Parts,
    searched: SearchTime,
    // Each of these is built once it pays, and holds `None` if it cannot be had.
    layout: OnceLock<Option<Layout>>,
    coordinates: OnceLock<Option<Arc<CoordinatePair>>>,
    exact: OnceLock<Option<Exact>>,
}

pub(super) enum Exact {
    Group(GroupTable),
    Coordinates(CoordinateTable),
}

impl RecentTables {
    pub fn get(
        &self,
        goals: &Arc<[Coloring]>,
        moves: &SearchMoves,
        context: &Context,
        deadline: Deadline,
    ) -> Result<Arc<GoalTables>, Stopped> {
        let mut recent = deadline.lock(&self.0)?;
        let is_same = |it: &Arc<GoalTables>| Arc::ptr_eq(&it.goals, goals) || it.goals == *goals;
        let tables = match recent.iter().position(is_same) {
            Some(at) => recent.remove(at),
            None => Arc::new(GoalTables {
                goals: Arc::clone(goals),
                perimeter: Perimeter::new(moves, goals, context, deadline)?,
                parts: Parts::default(),
                searched: SearchTime::default(),
                layout: OnceLock::new(),
                coordinates: OnceLock::new(),
                exact: OnceLock::new(),
            }),
        };
        if recent.len() >= MOST_UNUSED {
            evict_one(&mut recent);
        }
        recent.push(Arc::clone(&tables));
        Ok(tables)
    }

    /// Drops unused tables until `wanted` bytes are free, if it can, and returns the bytes free.
    pub fn evict(&self, wanted: u64, context: &Context) -> u64 {
        let mut recent = lock(&self.0);
        while context.memory.free() < wanted && evict_one(&mut recent) {}
        context.memory.free()
    }
}

fn evict_one(recent: &mut Vec<Arc<GoalTables>>) -> bool {
    let unused = recent.iter().position(|tables| Arc::strong_count(tables) == 1);
    unused.map(|at| recent.remove(at)).is_some()
}

impl GoalTables {
    /// Counts the time of a search toward the next filter and toward an exact table.
    pub fn count_search(&self, seconds: f64) {
        self.perimeter.searched.add(seconds);
        self.searched.add(seconds);
    }

    /// Adds no more tables.
    pub fn freeze(&self) {
        self.exact.get_or_init(|| None);
        self.perimeter.freeze();
        self.parts.freeze();
    }

    /// Adds the tables of parts that the searches so far have paid for.
    pub fn update_parts(&self, resources: Resources) -> Result<(), Stopped> {
        self.parts.update(&self.goals, (self.searched.seconds(), self.perimeter.depth()), resources)
    }

    pub fn built_exact(&self) -> Option<&Exact> {
        self.exact.get()?.as_ref()
    }

    /// Returns the exact table, if there is one that pays with so many `seconds` of searching ahead.
    pub fn exact(
        &self,
        seconds: f64,
        phase: &PhaseSolver,
        resources: Resources,
    ) -> Result<Option<&Exact>, Stopped> {
        if let Some(exact) = self.exact.get() {
            return Ok(exact.as_ref());
        }
        let (seconds, goals, cosets) =
            (self.searched.seconds() + seconds, &self.goals, phase.end.cosets());
        let demand = Demand { seconds, resources };
        if is_distinct(&goals[0]) {
            let Some(chain) = phase.prover.built_chain() else { return Ok(None) };
            let build = || Ok(GroupTable::new(chain, goals, resources)?.map(Exact::Group));
            return demand.get(&self.exact, || GroupTable::cost(chain), build);
        }
        let Resources { moves, deadline, .. } = resources;
        let build = || {
            let layout = Layout::new(moves, &goals[0], cosets, (resources.free_bytes)(0), deadline);
            deadline.check().map(|()| layout)
        };
        let Some(layout) = demand.get(&self.layout, || LAYOUT, build)? else { return Ok(None) };
        let build = || Ok(CoordinatePair::new(layout, goals, cosets, resources)?.map(Arc::new));
        let Some(pair) = demand.get(&self.coordinates, || layout.cost, build)? else {
            return Ok(None);
        };
        let build = || Ok(CoordinateTable::new(pair, resources)?.map(Exact::Coordinates));
        demand.get(&self.exact, || pair.table_cost(resources), build)
    }

    #[cfg(test)]
    pub fn facts(&self) -> (Vec<u64>, Option<(usize, u64)>) {
        match self.built_exact().expect("an exact table") {
            Exact::Group(table) => (table.counts(), None),
            Exact::Coordinates(table) => (table.counts(), Some(table.summary())),
        }
    }
}

/// So many seconds of searching that a table would save.
struct Demand<'a> {
    seconds: f64,
    resources: Resources<'a>,
}

impl Demand<'_> {
    /// Returns what `cell` holds, and first builds that if it pays.
    fn get<'c, T>(
        &self,
        cell: &'c OnceLock<Option<T>>,
        cost: impl FnOnce() -> TableCost,
        build: impl FnOnce() -> Result<Option<T>, Stopped>,
    ) -> Result<Option<&'c T>, Stopped> {
        let Resources { context, deadline, .. } = self.resources;
        if cell.get().is_none() && cost().pays(self.seconds, context, deadline) {
            let _sole = context.memory.lock(deadline)?;
            if cell.get().is_none() {
                _ = cell.set(build()?);
            }
        }
        Ok(cell.get().and_then(Option::as_ref))
    }
}

impl Exact {
    pub fn table(&self) -> &dyn ExactTable {
        match self {
            Self::Group(table) => table,
            Self::Coordinates(table) => table,
        }
    }

    /// Returns the cell of a state and its distance, or `None` if no goal can be reached from it.
    pub fn locate(&self, phase: &PhaseSolver, own: &[u32], seen: &[u32]) -> Option<(Cell, usize)> {
        let cell = match self {
            Self::Group(table) => table.cell(phase.prover.built_chain()?, seen)?,
            Self::Coordinates(table) => table.cell(own, seen)?,
        };
        Some((cell, self.table().distance(cell)?))
    }
}
