//! Perimeter search (Dillenburg and Nelson, 1994) with one Bloom filter for each depth.
//!
//! Filter `d` holds every state within `d` moves of the goal. It has no false negatives, so the
//! heuristic is admissible. About 0.5% of other states pass. Filter `d + 1` is built once the
//! search has visited as many nodes as building it would, so the two meet near the middle.
//!
//! The filters are filled backward from the goal with inverted moves, so one-way moves stay right.
//! The larger ones hold symmetry classes in place of states.

mod bloom;
mod fill;
mod reduction;
mod search;
#[cfg(test)]
mod tests;

use std::sync::{Arc, Mutex, OnceLock};

use twox_hash::XxHash3_64;

use super::state_set::{GrowError, StateSet};
use super::{Resources, SECONDS_A_NODE};
use crate::group::Coloring;
use crate::runtime::{Context, Deadline, Reservation, Stopped, lock};
use crate::search::{Packing, SearchMoves, Shuffles};
use crate::simd::Block;
use crate::storage::{Request, SearchTime, TableCost, TableId, TableKey, TableKind, TableSpec};
use bloom::Bloom;
use fill::FilterSpec;
use reduction::Reduction;
pub(crate) use search::PerimeterSearch;

/// The filters of one set of goal states.
pub(crate) struct Perimeter {
    pub packing: Packing,
    forward: Shuffles,
    backward: Shuffles,
    /// Tells its cached filters from those of other puzzles, moves and goals.
    fingerprint: u64,
    /// The states nearest to the goal, stored whole. They spare the filling from making a state
    /// twice, and show when a small puzzle has no more.
    near: Mutex<StateSet>,
    /// It is looked for once a filter would take longer than that, and holds `None` if there is none.
    reduction: OnceLock<Option<Reduction>>,
    filters: Mutex<Filters>,
    /// Since the last filter was added.
    pub searched: SearchTime,
    near_memory: Reservation,
    other_memory: Reservation,
}

#[derive(Clone)]
struct Filters {
    /// Entry `n` holds every state within `n` moves of a goal.
    by_depth: Vec<Arc<Bloom>>,
    /// So many of them hold states. Any after those hold classes, if there is a reduction.
    unreduced: usize,
    next: TableCost,
    /// Every state that can reach a goal is in `near`.
    is_exhausted: bool,
}

impl Perimeter {
    /// The `goals` are renamed after the first.
    pub fn new(
        moves: &SearchMoves,
        goals: &[Coloring],
        context: &Context,
        deadline: Deadline,
    ) -> Result<Self, Stopped> {
        let packing = Packing::new(&moves.action, &goals[0]);
        let forward = packing.shuffles(moves.inverse_images(), deadline)?;
        let backward = packing.shuffles(moves.images(), deadline)?;
        let near = StateSet::around(packing.width, goals.iter().map(|goal| packing.pack(goal)));
        let centers = (0..near.len()).flat_map(|at| near.state(at)).flat_map(|it| it.0);
        let signature: Vec<_> = backward.signature().chain(centers).collect();
        let next = TableCost::saving_all(0.0);
        Ok(Self {
            near_memory: context.memory.reserve(near.bytes_for(near.len() as f64) as u64),
            other_memory: context.memory.reserve(2 * forward.bytes()),
            fingerprint: XxHash3_64::oneshot(&signature),
            packing,
            forward,
            backward,
            near: Mutex::new(near),
            reduction: OnceLock::new(),
            filters: Mutex::new(Filters {
                by_depth: Vec::new(),
                unreduced: 0,
                next,
                is_exhausted: false,
            }),
            searched: SearchTime::default(),
        })
    }

    /// Returns whether a state is known to have no way to a goal.
    pub fn rules_out(&self, state: &[Block]) -> bool {
        let is_exhausted = lock(&self.filters).is_exhausted;
        is_exhausted && !lock(&self.near).contains(state)
    }

    fn reduction(&self) -> Option<&Reduction> {
        self.reduction.get()?.as_ref()
    }

    /// Returns the fewest moves left for which there is no filter.
    pub fn depth(&self) -> usize {
        lock(&self.filters).by_depth.len()
    }

    /// Adds no more filters.
    pub fn freeze(&self) {
        lock(&self.filters).next = TableCost::NEVER;
    }

    /// Adds the filters that pay for a search which expects `nodes(n)` more nodes with `n` filters.
    pub fn update(
        &self,
        nodes: impl Fn(usize) -> f64,
        resources: Resources,
    ) -> Result<(), Stopped> {
        let Resources { context, deadline, .. } = resources;
        loop {
            let (depth, next) = {
                let filters = lock(&self.filters);
                (filters.by_depth.len(), filters.next)
            };
            let reducing = Reduction::cost(resources.moves);
            let is_reducing_next = self.reduction.get().is_none()
                && next.seconds.is_finite()
                && next.seconds > reducing.seconds;
            let cost = if is_reducing_next { reducing } else { next };
            let seconds = self.searched.seconds() + nodes(depth) * SECONDS_A_NODE;
            if !cost.pays(seconds, context, deadline) {
                return Ok(());
            }
            let _sole = context.memory.lock(deadline)?;
            if is_reducing_next {
                self.reduce(resources)?;
            } else if lock(&self.filters).by_depth.len() == depth {
                self.add_filter(depth, resources)?;
            }
        }
    }

    /// Looks for the symmetries by which all later filters are reduced.
    fn reduce(&self, resources: Resources) -> Result<(), Stopped> {
        if self.reduction.get().is_some() {
            return Ok(());
        }
        let near = lock(&self.near);
        let reduction = Reduction::new(&self.packing, &near, resources)?;
        let mut filters = lock(&self.filters);
        _ = self.reduction.set(reduction);
        filters.next = self.cost(&near, filters.by_depth.len(), resources);
        Ok(())
    }

    fn cost(&self, near: &StateSet, radius: usize, resources: Resources) -> TableCost {
        let spec = self.spec(near, radius, resources);
        spec.map_or(TableCost::NEVER, |spec| TableCost::saving_all(resources.store.seconds(spec)))
    }

    fn add_filter(&self, radius: usize, resources: Resources) -> Result<(), Stopped> {
        let Resources { store, context, deadline, .. } = resources;
        let mut near = lock(&self.near);
        let grown = self.grow(&mut near, radius, resources);
        self.near_memory.set(near.bytes_for(near.len() as f64) as u64);
        grown?;
        let is_exhausted = near.frontier().is_empty();
        let (mut filter, mut next) = (None, TableCost::NEVER);
        if !is_exhausted && let Some(spec) = self.spec(&near, radius, resources) {
            let request = Request { spec, context, deadline };
            filter = request.or_warn(store.fetch(request))?;
        }
        if let Some(filter) = &filter {
            self.other_memory.add(8 * filter.words.len() as u64);
            next = self.cost(&near, radius + 1, resources);
        }
        let mut filters = lock(&self.filters);
        filters.by_depth.extend(filter.map(Arc::new));
        if self.reduction().is_none() {
            filters.unreduced = filters.by_depth.len();
        }
        (filters.next, filters.is_exhausted) = (next, is_exhausted);
        self.searched.reset();
        Ok(())
    }

    /// Stores more states whole, so long as that costs little beside the filter of `radius`.
    fn grow(
        &self,
        near: &mut StateSet,
        radius: usize,
        resources: Resources,
    ) -> Result<(), Stopped> {
        const FREE: f64 = 4000.0;
        const SHARE: f64 = 1.0 / 150.0;
        let Resources { moves, context, deadline, free_bytes, .. } = resources;
        while near.radius() < radius && !near.frontier().is_empty() {
            let states = estimate(near, near.radius() + 1, moves);
            let added = states - near.len() as f64;
            let is_cheap = added <= (SHARE * self.entries(near, radius, moves)).max(FREE)
                || added <= near.len() as f64 / 2.0;
            let bytes = near.bytes_for(states) as u64;
            let free = free_bytes(bytes).min(context.memory.limit / 4);
            if !is_cheap || bytes > free {
                break;
            }
            match near
                .grow(&self.backward, moves.backward_automaton(), free, &|| deadline.is_over())
            {
                Ok(()) => {}
                Err(GrowError::NoMemory) => break,
                Err(GrowError::Stopped) => return Err(Stopped),
            }
        }
        Ok(())
    }

    /// Returns the filter of a radius, as large as it needs or as fits, or `None` if that is too
    /// small to help.
    fn spec<'a>(
        &'a self,
        near: &'a StateSet,
        radius: usize,
        resources: Resources<'a>,
    ) -> Option<FilterSpec<'a>> {
        let (states, reduction) = (self.entries(near, radius, resources.moves), self.reduction());
        let ample = ((states * Bloom::AMPLE_BITS / 8.0) as u64).max(1 << 10);
        let free = (resources.free_bytes)(ample);
        let fingerprint = self.fingerprint ^ reduction.map_or(0, |it| it.fingerprint);
        let key = TableKey::Hash(fingerprint.wrapping_add(radius as u64));
        let bytes = TableId::size_within(ample.min(free));
        let mut id = TableId { kind: TableKind::Perimeter, key, bytes };
        if ample >= FilterSpec::LEAST_CACHED {
            let mut cached = resources.store.cached_sizes(id).into_iter();
            id.bytes = cached.rfind(|size| (bytes / 2..=free).contains(size)).unwrap_or(bytes);
        }
        let backward = (&self.backward, resources.moves.backward_automaton());
        let helps = 8.0 * id.bytes as f64 >= (Bloom::LEAST_BITS * states).max(8192.0);
        let forward = &self.forward;
        helps.then_some(FilterSpec { id, radius, states, near, reduction, forward, backward })
    }

    /// Estimates the states or classes in a new filter of `radius`.
    fn entries(&self, near: &StateSet, radius: usize, moves: &SearchMoves) -> f64 {
        estimate(near, radius, moves) / self.reduction().map_or(1, Reduction::order) as f64
    }
}

/// Estimates the states within `radius` moves of the goal.
fn estimate(near: &StateSet, radius: usize, moves: &SearchMoves) -> f64 {
    let automaton = moves.backward_automaton();
    let sequences: f64 = (near.radius() + 1..=radius).map(|length| automaton.count(length)).sum();
    let per_sequence = near.frontier().len() as f64 / automaton.count(near.radius()).max(1.0);
    near.len() as f64 + per_sequence * sequences
}
