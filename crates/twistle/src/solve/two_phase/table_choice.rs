//! Starts on the small tables, and adds the larger ones once they pay.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};

use super::large_tables::{Form, LargeSpec, LargeTables};
use super::layer_table::LayerTable;
use super::moves::Moves;
use super::perimeter::Perimeter;
use super::small_tables::SmallTables;
use crate::runtime::{Context, Deadline, Reservation, Stopped};
use crate::storage::{Request, SearchTime, TableCost, TableSpec, TableStore};
use crate::{Error, ErrorCode, Metric};

/// Roughly what a node costs on the small tables. The large ones save nearly all of them.
const SECONDS_A_NODE: f64 = 10e-9;
const DEEP_PERIMETER: TableCost = TableCost::saving_all(0.025);
const LAYERS: TableCost = TableCost { seconds: 0.004, saving: 0.5 };
pub(super) const NO_MEMORY: &str =
    "the fast method's large tables need a memory cap of about 800 MB";

pub(super) struct TableChoice {
    metric: Metric,
    form: Form,
    store: TableStore,
    small: OnceLock<SmallTables>,
    /// A perimeter that is about one move deeper than that of the small tables.
    deep_perimeter: OnceLock<Perimeter>,
    layers: OnceLock<LayerTable>,
    large: OnceLock<(LargeTables, Reservation)>,
    /// Without the large tables.
    searched: SearchTime,
    /// The large tables fit in memory, and have not been fetched.
    may_grow: AtomicBool,
    /// Held while the large tables are fetched. It remembers a cached file that cannot be read.
    has_tried_cache: Mutex<bool>,
}

/// The tables that there are.
#[derive(Clone, Copy)]
pub(super) struct Tables<'a> {
    pub small: &'a SmallTables,
    pub perimeter: &'a Perimeter,
    pub layers: Option<&'a LayerTable>,
    pub large: Option<&'a LargeTables>,
    /// The same, if they include phase 2.
    pub full: Option<&'a LargeTables>,
}

impl TableChoice {
    pub fn new(metric: Metric, fitting: Option<Form>, store: TableStore) -> Self {
        Self {
            metric,
            form: fitting.unwrap_or(Form::Full),
            store,
            small: OnceLock::new(),
            deep_perimeter: OnceLock::new(),
            layers: OnceLock::new(),
            large: OnceLock::new(),
            searched: SearchTime::default(),
            may_grow: AtomicBool::new(fitting.is_some()),
            has_tried_cache: Mutex::new(false),
        }
    }

    pub fn current(&self) -> Tables<'_> {
        let small = self.small.get().expect("the tables were updated first");
        let large = self.large.get().map(|(large, _)| large);
        Tables {
            small,
            perimeter: self.deep_perimeter.get().unwrap_or(&small.perimeter),
            layers: self.layers.get(),
            large,
            full: large.filter(|it| it.form == Form::Full),
        }
    }

    pub fn count_nodes(&self, nodes: u64) {
        if self.large.get().is_none() {
            self.searched.add(nodes as f64 * SECONDS_A_NODE);
        }
    }

    pub fn update(
        &self,
        moves: &Moves,
        context: &Context,
        deadline: Deadline,
    ) -> Result<(), Stopped> {
        let (request, searched) = (self.request(moves, context, deadline), self.searched.seconds());
        if DEEP_PERIMETER.pays(searched, context, deadline) {
            self.deepen_perimeter(request.spec);
        }
        if LAYERS.pays(searched, context, deadline) {
            self.add_layers(request.spec);
        }
        let pays = |seconds| {
            self.may_grow.load(Relaxed)
                && TableCost::saving_all(seconds).pays(searched, context, deadline)
        };
        if !pays(request.spec.id().load_seconds()) {
            return Ok(());
        }
        let mut has_tried_cache = deadline.lock(&self.has_tried_cache)?;
        if self.may_grow.load(Relaxed) && !*has_tried_cache && self.store.is_cached(request.spec) {
            // If the file is damaged, building the tables may not pay yet.
            if let Some(loaded) = self.store.load(request).transpose() {
                self.take(request.or_warn(loaded)?, request);
            }
            *has_tried_cache = true;
        }
        if pays(request.spec.build_seconds()) {
            self.take(request.or_warn(self.store.fetch(request))?, request);
        }
        Ok(())
    }

    /// Returns whether it has the large tables.
    pub fn preload(
        &self,
        moves: &Moves,
        context: &Context,
        deadline: Deadline,
    ) -> Result<bool, Stopped> {
        let request = self.request(moves, context, deadline);
        let _fetching = deadline.lock(&self.has_tried_cache)?;
        if self.may_grow.load(Relaxed) {
            self.take(request.or_warn(self.store.fetch(request))?, request);
        }
        if self.large.get().is_none() {
            self.add_layers(request.spec);
            self.deepen_perimeter(request.spec);
        }
        Ok(self.large.get().is_some())
    }

    pub fn fill_cache(
        &self,
        moves: &Moves,
        context: &Context,
        deadline: Deadline,
    ) -> Result<bool, Error> {
        let request = self.request(moves, context, deadline);
        let Ok(_fetching) = deadline.lock(&self.has_tried_cache) else { return Ok(false) };
        if self.may_grow.load(Relaxed) {
            let Some(large) = self.store.prefill(request)? else { return Ok(false) };
            self.take(Some(large), request);
        }
        match self.large.get() {
            Some(_) => Ok(!deadline.is_over()),
            None => Err(Error::new(ErrorCode::TooLarge, NO_MEMORY)),
        }
    }

    /// Builds the small tables if need be, and returns the request for the large ones.
    fn request<'a>(
        &'a self,
        moves: &'a Moves,
        context: &'a Context,
        deadline: Deadline<'a>,
    ) -> Request<'a, LargeSpec<'a>> {
        let small = self.small.get_or_init(|| SmallTables::new(moves, context.threads.size));
        Request {
            spec: LargeSpec { metric: self.metric, form: self.form, moves, small },
            context,
            deadline,
        }
    }

    fn deepen_perimeter(&self, LargeSpec { moves, small, .. }: LargeSpec) {
        let build = || Perimeter::new(moves, &small.phase1, Perimeter::CLASSES[1]);
        self.deep_perimeter.get_or_init(build);
    }

    fn add_layers(&self, LargeSpec { moves, small, .. }: LargeSpec) {
        self.layers.get_or_init(|| LayerTable::new(moves, small));
    }

    /// Takes the large tables, or notes that the system has no memory for them.
    fn take(&self, large: Option<LargeTables>, request: Request<LargeSpec>) {
        if let Some(large) = large {
            _ = self.large.set((large, request.context.memory.reserve(request.spec.id().bytes)));
        }
        self.may_grow.store(false, Relaxed);
    }
}
