//! What each thread does: take items, answer them, and hand the answers in.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::Ordering;
use std::sync::mpsc::Sender;
use std::sync::{Arc, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use twistle::Puzzle;

use super::record::{Answer, Record, Style, fingerprint};
use super::source::Item;
use super::{Batch, TICK};
use crate::console::{self, lock};
use crate::error::{CommandError, Status};
use crate::interrupt;

/// How far the threads may run ahead of a slow item, which bounds the answers held in memory.
const WINDOW: usize = 4096;
/// The most quick items that a thread takes at once, and the bytes at which it stops taking.
const CHUNK: usize = 512;
const CHUNK_BYTES: usize = 1 << 16;
/// A chunk that takes longer keeps its first answers waiting for no gain.
const CHUNK_TIME: Duration = Duration::from_millis(10);

/// How a thread ended: by a panic, by an error, or with the input.
type Ending = thread::Result<Result<(), CommandError>>;

/// What the threads share.
pub struct Job<F> {
    pub batch: Arc<Batch>,
    pub answer: F,
    pub threads: usize,
    pub is_quick: bool,
}

impl<A: Answer, F: Fn(&Puzzle, &str) -> Result<A, CommandError> + Send + Sync + 'static> Job<F> {
    /// Starts thread `number`. It starts the next when it finds work, so few items cost few threads.
    pub fn spawn(self: Arc<Self>, number: usize, endings: Sender<Ending>) -> io::Result<()> {
        let work = move || {
            let spawn_next = || {
                if number < self.threads {
                    // Fewer threads do the same work.
                    _ = Arc::clone(&self).spawn(number + 1, endings.clone());
                }
            };
            _ = endings.send(catch_unwind(AssertUnwindSafe(|| self.work(spawn_next))));
        };
        // Brackets nest deeply, and threads get less stack than that needs on some systems.
        thread::Builder::new().stack_size(4 << 20).spawn(work).map(drop)
    }

    fn work(&self, spawn_next: impl FnOnce()) -> Result<(), CommandError> {
        let (mut spawn_next, mut items, mut most) = (Some(spawn_next), Vec::new(), 1);
        while let Some(index) = self.take(&mut items, most)? {
            self.batch.busy.fetch_add(1, Ordering::SeqCst);
            if let Some(spawn) = spawn_next.take() {
                spawn();
            }
            let start = Instant::now();
            let handed_in = self.answer_all(index, &items);
            self.batch.busy.fetch_sub(1, Ordering::SeqCst);
            handed_in?;
            let may_grow = self.is_quick && start.elapsed() < CHUNK_TIME;
            most = if may_grow { 2 * most } else { most / 2 }.clamp(1, CHUNK);
            items.clear();
        }
        Ok(())
    }

    /// Waits for an item, adds those that are ready up to `most`, and returns the index of the first.
    fn take(&self, items: &mut Vec<Item>, most: usize) -> Result<Option<u64>, CommandError> {
        let mut guard = lock(&self.batch.source);
        let Some((source, next)) = guard.as_mut() else { return Ok(None) };
        let window =
            WINDOW.max(if self.is_quick { self.threads.saturating_mul(2 * CHUNK) } else { 0 });
        let mut sink = lock(&self.batch.sink);
        while *next - sink.tally.items >= window as u64 && !interrupt::is_set() {
            let woken = self.batch.progress.wait_timeout(sink, TICK);
            sink = woken.unwrap_or_else(PoisonError::into_inner).0;
        }
        drop(sink);
        if interrupt::is_set() {
            return Err(CommandError::interrupted("interrupted"));
        }
        let Some(first) = source.next()? else {
            *guard = None;
            return Ok(None);
        };
        let mut size = first.text.len();
        items.push(first);
        while items.len() < most
            && size < CHUNK_BYTES
            && let Some(item) = source.try_next()
        {
            size += item.text.len();
            items.push(item);
        }
        Ok(Some(std::mem::replace(next, *next + items.len() as u64)))
    }

    /// Hands in what it has even when it is interrupted.
    fn answer_all(&self, first: u64, items: &[Item]) -> Result<(), CommandError> {
        let batch = &self.batch;
        let mut inherited = lock(&batch.sink).inherit(first..first + items.len() as u64);
        let mut records = Vec::with_capacity(items.len());
        let ending = (first..).zip(items).try_for_each(|(index, item)| {
            let old = inherited.remove(&index).filter(|old| old.item == fingerprint(item));
            records.push(old.map_or_else(|| self.answer_one(index, item), Ok)?);
            Ok(())
        });
        let mut sink = lock(&batch.sink);
        sink.put(first, records)?;
        batch.progress.notify_one();
        console::count_answers(if batch.is_batch { sink.tally.items } else { 0 });
        ending
    }

    fn answer_one(&self, index: u64, item: &Item) -> Result<Record, CommandError> {
        let batch = &self.batch;
        let _alone =
            (self.is_quick && item.text.len() > CHUNK_BYTES).then(|| lock(&batch.long_item));
        let result = match &item.error {
            Some(error) => Err(CommandError::clone(error)),
            None => (self.answer)(item.puzzle.as_ref().unwrap_or(&batch.puzzle), &item.text),
        };
        let mut record = Record::new(item, &result, batch.style);
        match result {
            Err(error) if error.status == Status::INTERRUPTED => return Err(error),
            Err(error) if batch.tells_errors => {
                console::tell(&error.describe(&item.text));
                record.text.clear();
            }
            _ if batch.style == Style::Table && index == 0 => record.add_header::<A>(item),
            _ if batch.has_headings => record.add_heading(item),
            _ => {}
        }
        Ok(record)
    }
}
