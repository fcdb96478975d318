//! What bounds one solve.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use super::Deadline;

/// Bounds on one solve. The default has none.
///
/// ```
/// use std::time::Duration;
///
/// let limits = twistle::Limits::default().max_length(18).time(Duration::from_secs(5));
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Limits {
    pub(crate) max_length: Option<usize>,
    pub(crate) time: Option<Duration>,
    pub(crate) listing: Option<Listing>,
    /// The axes about which the first and the last move may not turn. Only the two-phase search
    /// heeds them, and it then proves nothing.
    pub(crate) barred_axes: [Option<usize>; 2],
    stop: Option<Arc<AtomicBool>>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Listing {
    pub slack: usize,
    pub most: usize,
}

impl Default for Listing {
    fn default() -> Self {
        Self { slack: 0, most: 100_000 }
    }
}

impl Limits {
    /// Accepts no solution with more moves than this. The fast method stops at the first within it.
    pub fn max_length(self, moves: usize) -> Self {
        Self { max_length: Some(moves), ..self }
    }

    /// Gives up after this long. Without a [`Limits::max_length`], the fast method uses all the
    /// time to improve its solution, and overruns it only if it has none yet. The optimal method
    /// on the 3x3x3 keeps the last tenth, up to a second, to find the best solution that it can.
    ///
    /// A table that this solve calls for counts against the time, so it is built only if it fits.
    /// One that earlier solves have paid for is fetched before the clock starts.
    pub fn time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    /// Asks for every optimal solution, as [`Solution::list`](crate::Solution::list). Only the
    /// optimal method can list them.
    ///
    /// Orders of commuting moves count once, and a sequence that reaches the goal early is left out.
    pub fn all(self) -> Self {
        Self { listing: Some(self.listing.unwrap_or_default()), ..self }
    }

    /// As [`Limits::all`], with the solutions that are up to so many moves longer.
    pub fn slack(self, moves: usize) -> Self {
        Self { listing: Some(Listing { slack: moves, ..self.listing.unwrap_or_default() }), ..self }
    }

    /// As [`Limits::all`], with only the first so many, and at least one. The default is 100,000.
    pub fn max_solutions(self, count: usize) -> Self {
        let listing = Listing { most: count.max(1), ..self.listing.unwrap_or_default() };
        Self { listing: Some(listing), ..self }
    }

    /// Stops soon after another thread, or a signal handler, sets `flag`. The fast method then
    /// returns the solution that it was improving.
    pub fn stop_flag(self, flag: Arc<AtomicBool>) -> Self {
        Self { stop: Some(flag), ..self }
    }

    /// Returns a deadline that only the stop flag ends.
    pub(crate) fn untimed(&self) -> Deadline<'_> {
        Deadline::new(None, self.stop.as_deref())
    }

    /// Returns the time that an optimal search leaves to the fast method, whose tables may take
    /// seconds to load or build.
    pub(crate) fn fallback_time(&self) -> Duration {
        self.time.map_or(Duration::ZERO, |it| (it / 10).max((it / 2).min(Duration::from_secs(5))))
    }

    pub(crate) fn start(&self) -> Deadline<'_> {
        Deadline::new(self.time, self.stop.as_deref())
    }
}
