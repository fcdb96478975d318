//! Answers items on several threads, and writes the answers in order.

mod columns;
mod files;
mod journal;
mod per_puzzle;
mod prompt;
mod record;
mod sink;
mod source;
mod worker;

use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::panic::resume_unwind;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Condvar, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::Value;
use twistle::Puzzle;
use twox_hash::XxHash3_64;

use crate::args::Common;
use crate::console;
use crate::error::{CommandError, Status};
use crate::interrupt;
pub use files::Files;
pub use per_puzzle::PerPuzzle;
pub use record::Answer;
use record::Style;
use sink::Sink;
pub use source::Expected;
use source::Source;
use worker::Job;

const TICK: Duration = Duration::from_millis(5);

/// A run whose input and output are open.
pub struct Batch {
    /// The source, and the index of its next item. `None` once it has ended.
    source: Mutex<Option<(Source, u64)>>,
    sink: Mutex<Sink>,
    /// The puzzle of the items that name no other.
    puzzle: Puzzle,
    /// Tells a thread that has run far ahead that the sink has written more.
    progress: Condvar,
    /// Held for a very long quick item, so that threads do not multiply the memory that it takes.
    long_item: Mutex<()>,
    style: Style,
    has_headings: bool,
    is_batch: bool,
    /// Errors go to standard error alone, since no lines need to stay aligned.
    tells_errors: bool,
    /// The threads that hold an item.
    busy: AtomicUsize,
}

impl Batch {
    /// Opens the input and the output. `options` are all those that change the answers, for `--resume`.
    pub fn read(
        expected: Expected,
        words: &[String],
        files: &Files,
        common: &Common,
        mut options: Value,
    ) -> Result<Self, CommandError> {
        let (puzzle, definition) = (expected.puzzle.clone(), expected.puzzle.definition());
        if definition != puzzle.name() {
            options["definition"] = XxHash3_64::oneshot(definition.as_bytes()).into();
        }
        let source = Source::open(expected, words, files, common.memory)?;
        Self::from_source(source, puzzle, files, common.json, options)
    }

    /// Opens the output for items that the program makes itself.
    pub fn generated(
        puzzle: &Puzzle,
        items: impl Iterator<Item = String> + Send + 'static,
        common: &Common,
    ) -> Result<Self, CommandError> {
        Self::listed(puzzle, items, &Files::default(), common, Value::Object(Default::default()))
    }

    /// As [`Batch::generated`] for items that are the same in every run, which can be resumed.
    pub fn listed(
        puzzle: &Puzzle,
        items: impl Iterator<Item = String> + Send + 'static,
        files: &Files,
        common: &Common,
        options: Value,
    ) -> Result<Self, CommandError> {
        let source = Source::Generated(Box::new(items));
        Self::from_source(source, puzzle.clone(), files, common.json, options)
    }

    fn from_source(
        mut source: Source,
        puzzle: Puzzle,
        files: &Files,
        json: bool,
        mut options: Value,
    ) -> Result<Self, CommandError> {
        options["json"] = json.into();
        options["keep-columns"] = files.keep_columns.into();
        if let Value::Object(options) = &mut options {
            if let Some(Value::Object(reading)) = options.remove("reading") {
                options.extend(reading);
            }
            // An option added in a later release then leaves old journals valid.
            options.retain(|_, value| !matches!(value, Value::Null | Value::Bool(false)));
        }
        let sink = Sink::open(files, options, &mut source)?;
        let is_batch = source.is_batch();
        let style = match sink.is_standard_output() && io::stdout().is_terminal() {
            _ if json => Style::Json,
            _ if files.keep_columns => Style::Table,
            true => Style::Friendly,
            false => Style::Plain,
        };
        Ok(Self {
            tells_errors: !is_batch && !json && sink.is_standard_output(),
            source: Mutex::new(Some((source, sink.tally.items))),
            progress: Condvar::new(),
            long_item: Mutex::new(()),
            has_headings: false,
            sink: Mutex::new(sink),
            puzzle,
            style,
            is_batch,
            busy: AtomicUsize::new(0),
        })
    }

    /// Returns whether answers are written with [`Answer::friendly`].
    pub fn is_friendly(&self) -> bool {
        self.style == Style::Friendly
    }

    /// Puts a `#` line above each answer of a batch, for answers that are lists. JSON needs none.
    pub fn with_headings(self, is_wanted: bool) -> Self {
        Self {
            has_headings: is_wanted
                && self.is_batch
                && !matches!(self.style, Style::Json | Style::Table),
            ..self
        }
    }

    /// Answers every item, given its puzzle and its text, on up to `threads` threads that take one at a time.
    pub fn run<A: Answer>(
        self,
        threads: usize,
        answer: impl Fn(&Puzzle, &str) -> Result<A, CommandError> + Send + Sync + 'static,
    ) -> Result<Status, CommandError> {
        self.start(threads, false, answer)
    }

    /// Answers items that take microseconds each, on all threads, which take many at a time.
    pub fn run_quick<A: Answer>(
        self,
        common: &Common,
        answer: impl Fn(&Puzzle, &str) -> Result<A, CommandError> + Send + Sync + 'static,
    ) -> Result<Status, CommandError> {
        let threads = common.threads.or_else(|| thread::available_parallelism().ok());
        self.start(threads.map_or(1, NonZeroUsize::get), true, answer)
    }

    /// The threads are never joined, since one may wait for input that never comes.
    fn start<A: Answer>(
        self,
        threads: usize,
        is_quick: bool,
        answer: impl Fn(&Puzzle, &str) -> Result<A, CommandError> + Send + Sync + 'static,
    ) -> Result<Status, CommandError> {
        let threads = if self.is_batch { threads } else { 1 };
        let (is_quick, batch) = (is_quick && self.is_batch, Arc::new(self));
        let (sender, endings) = mpsc::channel();
        let job = Job { batch: Arc::clone(&batch), answer, threads, is_quick };
        Arc::new(job)
            .spawn(1, sender)
            .map_err(|error| CommandError::io("start a thread", &error))?;
        let ending = batch.wait(&endings);
        // A thread keeps the sink for ever if nobody reads the output.
        let Some(mut sink) =
            (0..100).find_map(|_| batch.sink.try_lock().inspect_err(|_| thread::sleep(TICK)).ok())
        else {
            return ending.map(|()| Status::IO);
        };
        let tally = sink.tally;
        match ending {
            Err(error) if error.status == Status::INTERRUPTED => {
                let advice = sink.interrupt()?;
                console::tell(&match batch.is_batch {
                    true => format!("interrupted after {} answered{advice}", tally.items),
                    false => error.message,
                });
                Ok(Status::INTERRUPTED)
            }
            Err(error) => Err(error),
            Ok(()) => {
                sink.finish()?;
                if tally.errors > 0
                    && !batch.tells_errors
                    && (batch.is_batch || !sink.is_standard_output())
                {
                    console::tell(&format!(
                        "note: {} of {} items have no answer",
                        tally.errors, tally.items
                    ));
                }
                Ok(tally.status)
            }
        }
    }

    /// Waits until all threads are done, one fails, or Ctrl-C is pressed.
    fn wait(
        &self,
        endings: &Receiver<thread::Result<Result<(), CommandError>>>,
    ) -> Result<(), CommandError> {
        /// The time that threads get to hand in their answers and remove a half-written table.
        const GRACE: Duration = Duration::from_millis(1500);
        let (mut first_error, mut deadline) = (None, None);
        loop {
            match endings.recv_timeout(TICK) {
                Ok(Err(panic)) => resume_unwind(panic),
                Ok(Ok(Err(error))) => {
                    first_error.get_or_insert(error);
                    interrupt::flag().store(true, Ordering::Relaxed);
                }
                Ok(Ok(Ok(()))) => {}
                Err(RecvTimeoutError::Disconnected) => return first_error.map_or(Ok(()), Err),
                Err(RecvTimeoutError::Timeout) if interrupt::is_set() => {
                    let deadline = *deadline.get_or_insert(Instant::now() + GRACE);
                    if self.busy.load(Ordering::SeqCst) == 0 || Instant::now() > deadline {
                        return Err(
                            first_error.unwrap_or_else(|| CommandError::interrupted("interrupted"))
                        );
                    }
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    }
}
