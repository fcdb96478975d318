//! Gets one table, from the cache if it can and by building if it must.

use std::fmt::Display;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{fs, io, thread};

use bytesize::ByteSize;
use web_time::Instant;

use super::{Failure, TableCache, TableId, TableSpec, Verification, checksums, file};
use crate::runtime::{Context, Deadline, Event, Job, Stopped, TableStage};
use crate::{Error, ErrorCode};

/// The source of a solver's tables. Its clones share one warning.
#[derive(Clone, Default)]
pub(crate) struct TableStore {
    cache: Option<TableCache>,
    /// The user has been told that tables cannot be stored.
    has_warned: Arc<AtomicBool>,
}

/// A request for one table.
#[derive(Clone, Copy)]
pub(crate) struct Request<'a, S> {
    pub spec: S,
    pub context: &'a Context,
    pub deadline: Deadline<'a>,
}

/// Whether a table reached the cache, and if not, why.
type Stored = Result<(), String>;

impl<S: TableSpec> Request<'_, S> {
    fn size(&self) -> ByteSize {
        ByteSize(self.spec.id().bytes)
    }

    fn report(&self, stage: TableStage, fraction: f64) {
        self.context.notify(Event::Table { stage, size: self.size(), fraction });
    }

    /// Turns a lack of memory into a warning and no table.
    pub fn or_warn<T>(&self, result: Result<T, Failure>) -> Result<Option<T>, Stopped> {
        match result {
            Ok(table) => Ok(Some(table)),
            Err(Failure::Stopped) => Err(Stopped),
            Err(failure) => {
                let size = self.size();
                self.context.warn(format!("cannot get {size} of memory: {failure}; using less"));
                Ok(None)
            }
        }
    }

    fn run<T>(&self, stage: TableStage, work: impl FnOnce(&Job) -> T) -> T {
        self.report(stage, 0.0);
        work(&Job {
            threads: self.context.threads.size,
            progress: &|fraction| self.report(stage, fraction),
            deadline: self.deadline,
        })
    }

    fn build(&self) -> Result<S::Table, Failure> {
        self.run(TableStage::Building, |job| self.spec.build(job))
    }
}

impl TableStore {
    pub fn new(cache: Option<TableCache>) -> Self {
        Self { cache, has_warned: Arc::default() }
    }

    fn cache_for<S: TableSpec>(&self, spec: S) -> Option<&TableCache> {
        self.cache.as_ref().filter(|_| spec.id().bytes >= S::LEAST_CACHED)
    }

    pub fn is_cached<S: TableSpec>(&self, spec: S) -> bool {
        self.cache_for(spec).is_some_and(|cache| cache.has(spec.id()))
    }

    /// Returns the sizes in which the cache has a table of this kind and key, the smallest first.
    pub fn cached_sizes(&self, id: TableId) -> Vec<u64> {
        self.cache.as_ref().map_or(Vec::new(), |cache| cache.sizes(id))
    }

    /// Estimates the time that one thread takes to fetch a table.
    pub fn seconds<S: TableSpec>(&self, spec: S) -> f64 {
        if self.is_cached(spec) { spec.id().load_seconds() } else { spec.build_seconds() }
    }

    /// Returns the cached table, or `None` if it is missing or cannot be trusted.
    pub fn load<S: TableSpec>(&self, request: Request<S>) -> Result<Option<S::Table>, Failure> {
        self.open(request, file::read)
    }

    /// Returns whether a table's file is in memory, and can be mapped from there.
    pub fn maps_at_once(&self, id: TableId) -> bool {
        self.cache.as_ref().is_some_and(|cache| file::maps_at_once(id, &cache.path(id)))
    }

    /// As [`TableStore::load`], but maps the file if it can. The caller must
    /// [verify](super::Words::verify) each word that it reads, and trust a search only if the words
    /// are [sound](super::Words::is_sound) after it.
    pub fn map<S: TableSpec>(
        &self,
        request: Request<S>,
        verification: Verification,
    ) -> Result<Option<S::Table>, Failure> {
        self.open(request, |spec, path, job| file::map(spec, path, verification, job))
    }

    fn open<S: TableSpec>(
        &self,
        request: Request<S>,
        open: impl FnOnce(S, &Path, &Job) -> Result<S::Table, Failure>,
    ) -> Result<Option<S::Table>, Failure> {
        let id = request.spec.id();
        let Some(cache) = self.cache.as_ref().filter(|_| self.is_cached(request.spec)) else {
            return Ok(None);
        };
        let path = cache.path(id);
        match request.run(TableStage::Loading, |job| open(request.spec, &path, job)) {
            Ok(table) => Ok(Some(table)),
            Err(failure @ (Failure::Stopped | Failure::NoMemory(_))) => Err(failure),
            Err(failure) => {
                reject(&path, &failure, request.context);
                Ok(None)
            }
        }
    }

    /// Deletes a mapped table that turned out to be damaged, and warns of it.
    pub fn discard(&self, id: TableId, context: &Context) {
        if let Some(cache) = &self.cache {
            reject(&cache.path(id), &checksums::WRONG, context);
        }
    }

    /// Builds the table and stores it. A cache that cannot be written costs one warning.
    fn build<S: TableSpec>(&self, request: Request<S>) -> Result<S::Table, Failure> {
        let (table, stored) = self.build_and_save(request)?;
        if let Err(message) = stored
            && !self.has_warned.swap(true, Ordering::Relaxed)
        {
            request.context.warn(format!("{message}; solving from memory"));
        }
        Ok(table)
    }

    /// Loads the table, or else builds it.
    pub fn fetch<S: TableSpec>(&self, request: Request<S>) -> Result<S::Table, Failure> {
        self.load(request)?.map_or_else(|| self.build(request), Ok)
    }

    /// Makes sure that the cache holds the table. Returns `None` if the work is stopped.
    pub fn prefill<S: TableSpec>(&self, request: Request<S>) -> Result<Option<S::Table>, Error> {
        let refuse = |message: String| Error::new(ErrorCode::Io, message);
        let cache = self.cache.as_ref().ok_or_else(|| refuse("the solver has no cache".into()))?;
        // Fail now, not after a long build.
        cache.lock(request.spec.id()).map_err(|error| refuse(cannot_store(cache, error)))?;
        match self.build_and_save(request) {
            Ok((table, stored)) => stored.map(|()| Some(table)).map_err(refuse),
            Err(Failure::Stopped) => Ok(None),
            Err(failure) => {
                let message = format!("cannot get {} of memory: {failure}", request.size());
                Err(Error::new(ErrorCode::TooLarge, message))
            }
        }
    }

    /// Builds the table, unless another process does so meanwhile.
    fn build_and_save<S: TableSpec>(
        &self,
        request: Request<S>,
    ) -> Result<(S::Table, Stored), Failure> {
        let Some(cache) = self.cache_for(request.spec) else {
            return Ok((request.build()?, Ok(())));
        };
        // A process that was suspended would keep its lock for ever.
        let longest_wait = Duration::from_secs_f64(5.0 + 3.0 * request.spec.build_seconds());
        let start = Instant::now();
        let lock = loop {
            match cache.lock(request.spec.id()).transpose() {
                Some(lock) => break lock,
                None if request.deadline.is_over() => return Err(Failure::Stopped),
                None if start.elapsed() > longest_wait => {
                    break Err(io::Error::other("another process holds the lock"));
                }
                None => request.report(TableStage::Waiting, 0.0),
            }
            thread::sleep(Duration::from_millis(20));
        };
        let lock = match lock {
            Ok(lock) => lock,
            Err(error) => return Ok((request.build()?, Err(cannot_store(cache, error)))),
        };
        if let Some(table) = self.load(request)? {
            return Ok((table, Ok(())));
        }
        let table = request.build()?;
        match request.run(TableStage::Saving, |job| lock.save(request.spec, &table, job)) {
            Ok(()) | Err(Failure::Stopped) => Ok((table, Ok(()))),
            Err(failure) => Ok((table, Err(cannot_store(cache, failure)))),
        }
    }
}

fn reject(path: &Path, failure: &Failure, context: &Context) {
    if matches!(failure, Failure::Damaged(_)) {
        _ = fs::remove_file(path);
    }
    let path = path.display();
    context.warn(format!("cannot use {path}: {failure}; it is built again when needed"));
}

fn cannot_store(cache: &TableCache, cause: impl Display) -> String {
    format!("cannot store tables in {}: {cause}", cache.folder().display())
}
