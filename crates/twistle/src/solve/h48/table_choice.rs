//! Chooses among the sizes of the pruning table, and replaces the one in use when a larger pays.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use super::canonical::TurnMetric;
use super::table::{Parameters, PruningTable};
use crate::Error;
use crate::runtime::{Context, Deadline, Reservation, Stopped};
use crate::storage::Verification::{Now, OnFirstUse};
use crate::storage::{
    Failure, Request, SearchTime, TableCost, TableId, TableSpec, TableStore, Verification,
};

/// Roughly what a read costs, with the work around it.
const SECONDS_A_READ: f64 = 15e-9;
/// The same for a read that has to verify its block.
const SECONDS_A_FIRST_READ: f64 = 90e-9;
/// The sizes on the way to the largest, each about the least that holds one more level well.
const SIZES: [u64; 6] = [16 << 10, 192 << 10, 2 << 20, 26 << 20, FOR_ONE_CUBE, 3968 << 20];
/// The table that suits a single random cube.
const FOR_ONE_CUBE: u64 = 320 << 20;
/// Beyond this a bit serves less than half a coset, and more memory buys nothing.
const LARGEST: u64 = 60 << 30;

pub(in crate::solve) struct TableChoice {
    pub metric: TurnMetric,
    store: TableStore,
    current: Mutex<Current>,
    /// With the present table.
    searched: SearchTime,
    /// Asks the searches to let go of the table, since the cap has no room for two.
    is_replacing: AtomicBool,
}

struct Current {
    table: Option<(Arc<PruningTable>, Reservation)>,
    /// The largest table that may be had.
    most_bytes: u64,
    /// The tables that would be faster, or `None` if they have not been listed yet.
    upgrades: Option<Vec<Upgrade>>,
    /// The sizes of the cached tables that could not be read.
    unusable: Vec<u64>,
}

#[derive(Clone, Copy)]
struct Upgrade {
    parameters: Parameters,
    origin: Origin,
    cost: TableCost,
}

#[derive(Clone, Copy, PartialEq)]
enum Origin {
    Built,
    /// It is cached, and perhaps it can be mapped at once.
    InMemory(Verification),
    /// It is cached, and has to be read whole. A search must not fetch it from the disk, since it
    /// would not stop meanwhile.
    OnDisk,
}

/// A search's use of a table.
pub(super) struct TableInUse<'a> {
    pub table: Arc<PruningTable>,
    choice: &'a TableChoice,
    /// The search time at which the next table pays.
    break_even: f64,
}

impl TableInUse<'_> {
    pub fn count_reads(&self, reads: u64) {
        self.choice.searched.add(reads as f64 * seconds_a_read(&self.table));
    }

    /// Returns whether to let go of the table, with so many reads ahead.
    pub fn should_be_replaced(&self, reads: f64) -> bool {
        self.choice.is_replacing.load(Relaxed)
            || self.choice.seconds(&self.table, reads) > self.break_even
    }
}

impl TableChoice {
    pub(super) fn new(metric: TurnMetric, bytes: u64, store: TableStore) -> Self {
        let most_bytes = TableId::mapped_size_within(bytes).min(LARGEST);
        let current = Current { table: None, most_bytes, upgrades: None, unusable: Vec::new() };
        let (current, searched) = (Mutex::new(current), SearchTime::default());
        Self { metric, store, current, searched, is_replacing: false.into() }
    }

    /// Returns the search time with the present table, once so many more reads are made.
    fn seconds(&self, table: &PruningTable, reads: f64) -> f64 {
        self.searched.seconds() + reads * seconds_a_read(table)
    }

    /// Returns the table for a search that expects `reads(parameters)` more reads with any table.
    pub(super) fn table(
        &self,
        reads: impl Fn(&Parameters) -> f64,
        context: &Context,
        deadline: Deadline,
    ) -> Result<TableInUse<'_>, Stopped> {
        let mut current = deadline.lock(&self.current)?;
        loop {
            if let Some((table, _)) = current.table.as_ref().filter(|it| !it.0.words.is_sound()) {
                let damaged = table.words.is_damaged().then(|| table.parameters.id());
                self.free(&mut current, deadline)?;
                if let Some(id) = damaged {
                    self.store.discard(id, context);
                    current.unusable.push(id.bytes);
                }
            }
            let Some(table) = current.table.as_ref().map(|(table, _)| Arc::clone(table)) else {
                let request = self.request(SIZES[0], context, deadline);
                self.replace(&mut current, request, || self.store.fetch(request).map(Some))?;
                continue;
            };
            let seconds = self.seconds(&table, reads(&table.parameters));
            let upgrades = self.upgrades(&mut current, &table).iter();
            let gain = |upgrade: &Upgrade| seconds * upgrade.cost.saving - upgrade.cost.seconds;
            let paying = upgrades.clone().filter(|it| it.cost.pays(seconds, context, deadline));
            let Some(&best) = paying.max_by(|a, b| gain(a).total_cmp(&gain(b))) else {
                let break_evens = upgrades.map(|it| it.cost.break_even(context, deadline));
                let break_even = break_evens.fold(f64::INFINITY, f64::min);
                return Ok(TableInUse { table, choice: self, break_even });
            };
            drop(table);
            let id = best.parameters.id();
            if matches!(best.origin, Origin::InMemory(_)) && !self.store.maps_at_once(id) {
                let upgrades = current.upgrades.iter_mut().flatten();
                for upgrade in upgrades.filter(|it| it.parameters == best.parameters) {
                    (upgrade.origin, upgrade.cost.seconds) = (Origin::OnDisk, id.load_seconds());
                }
                continue;
            }
            let request = Request { spec: best.parameters, context, deadline };
            // If a cached table is damaged, building it may not pay.
            self.replace(&mut current, request, || match best.origin {
                Origin::InMemory(verification) => self.store.map(request, verification),
                Origin::OnDisk => self.store.map(request, Now),
                Origin::Built => self.store.fetch(request).map(Some),
            })?;
        }
    }

    /// Gets the table that the solves so far have paid for.
    pub fn update(&self, context: &Context, deadline: Deadline) -> Result<(), Stopped> {
        self.table(|_| 0.0, context, deadline).map(drop)
    }

    /// Gets the largest cached table, or else the one for a single cube, and none later.
    pub fn preload(&self, context: &Context, deadline: Deadline) -> Result<(), Stopped> {
        let mut current = deadline.lock(&self.current)?;
        loop {
            let cached = self.cached_sizes(&current).pop().filter(|&bytes| bytes > SIZES[3]);
            let bytes = cached.unwrap_or(FOR_ONE_CUBE.min(current.most_bytes));
            let suffices =
                |it: &PruningTable| it.parameters.bytes >= bytes && it.words.is_verified();
            if current.table.as_ref().is_some_and(|(table, _)| suffices(table)) {
                current.upgrades = Some(Vec::new());
                return Ok(());
            }
            let request = self.request(bytes, context, deadline);
            self.replace(&mut current, request, || self.store.fetch(request).map(Some))?;
        }
    }

    /// Makes sure that the cache has every size. Returns `false` if the work is stopped.
    pub fn fill_cache(&self, context: &Context, deadline: Deadline) -> Result<bool, Error> {
        let Ok(mut current) = deadline.lock(&self.current) else { return Ok(false) };
        for bytes in sizes(current.most_bytes).filter(|&bytes| bytes >= Parameters::LEAST_CACHED) {
            if self.free(&mut current, deadline).is_err() {
                return Ok(false);
            }
            let table = self.store.prefill(self.request(bytes, context, deadline))?;
            current.table = table.map(|table| (Arc::new(table), context.memory.reserve(bytes)));
        }
        Ok(!deadline.is_over())
    }

    fn request<'a>(
        &self,
        bytes: u64,
        context: &'a Context,
        deadline: Deadline<'a>,
    ) -> Request<'a, Parameters> {
        Request { spec: Parameters::for_size(self.metric, bytes), context, deadline }
    }

    /// Returns the sizes of the cached tables that may be used, the smallest first.
    fn cached_sizes(&self, current: &Current) -> Vec<u64> {
        let mut sizes = self.store.cached_sizes(Parameters::id_of(self.metric, 0));
        let usable = Parameters::LEAST_CACHED..=current.most_bytes;
        sizes.retain(|bytes| usable.contains(bytes) && !current.unusable.contains(bytes));
        sizes
    }

    fn upgrades<'a>(&self, current: &'a mut Current, present: &PruningTable) -> &'a [Upgrade] {
        /// A table that saves less is not worth the change.
        const LEAST_SAVING: f64 = 0.2;
        if current.upgrades.is_none() {
            let cached = self.cached_sizes(current);
            let time = present.parameters.search_cost() * seconds_a_read(present);
            let upgrades = |bytes: u64| {
                let parameters = Parameters::for_size(self.metric, bytes);
                let (id, reads) = (parameters.id(), parameters.search_cost());
                let upgrade = |origin, seconds, a_read: f64| {
                    let saving = 1.0 - reads * a_read / time;
                    Upgrade { parameters, origin, cost: TableCost { seconds, saving } }
                };
                match cached.contains(&bytes) {
                    true => vec![
                        upgrade(
                            Origin::InMemory(OnFirstUse),
                            id.map_seconds(),
                            SECONDS_A_FIRST_READ,
                        ),
                        upgrade(Origin::InMemory(Now), id.verify_seconds(), SECONDS_A_READ),
                    ],
                    false => {
                        vec![upgrade(Origin::Built, parameters.build_seconds(), SECONDS_A_READ)]
                    }
                }
            };
            // The present size counts, since verifying all of it may pay.
            let sizes = sizes(current.most_bytes).chain(cached.iter().copied());
            let all = sizes.filter(|&bytes| bytes >= present.parameters.bytes).flat_map(upgrades);
            current.upgrades = Some(all.filter(|it| it.cost.saving > LEAST_SAVING).collect());
        }
        current.upgrades.as_deref().unwrap_or_default()
    }

    /// Frees the present table and takes the one from `get`. If that fails, there is no table, and
    /// `current` remembers why, so that the next choice is another.
    fn replace(
        &self,
        current: &mut Current,
        request: Request<Parameters>,
        get: impl FnOnce() -> Result<Option<PruningTable>, Failure>,
    ) -> Result<(), Stopped> {
        self.free(current, request.deadline)?;
        let bytes = request.spec.bytes;
        let reservation = request.context.memory.reserve(bytes);
        match request.or_warn(get())? {
            Some(Some(table)) => current.table = Some((Arc::new(table), reservation)),
            Some(None) => current.unusable.push(bytes),
            None => {
                assert!(bytes > SIZES[0], "out of memory");
                current.most_bytes = TableId::size_within(bytes / 2).max(SIZES[0]);
            }
        }
        Ok(())
    }

    fn free(&self, current: &mut Current, deadline: Deadline) -> Result<(), Stopped> {
        self.is_replacing.store(true, Relaxed);
        let is_unused = || current.table.as_ref().is_none_or(|(it, _)| Arc::strong_count(it) == 1);
        let waited = deadline.wait_for(|| is_unused().then_some(()));
        self.is_replacing.store(false, Relaxed);
        waited?;
        (current.table, current.upgrades) = (None, None);
        self.searched.reset();
        Ok(())
    }
}

fn seconds_a_read(table: &PruningTable) -> f64 {
    if table.words.is_verified() { SECONDS_A_READ } else { SECONDS_A_FIRST_READ }
}

/// Returns the sizes that are built, up to `most`. A size too close below it is left out.
fn sizes(most: u64) -> impl Iterator<Item = u64> {
    SIZES.into_iter().filter(move |&bytes| 2 * bytes <= most).chain([most])
}
