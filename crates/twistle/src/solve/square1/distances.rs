//! The number of states of the Square-1 at each distance, by breadth-first search.

use hashbrown::HashSet;

use super::layers::Layers;
use crate::Metric;
use crate::runtime::{Context, Deadline, Event};

/// Counts as many levels up to the `last` as fit the memory and the time.
///
/// By the WCA's count, the states are those in which a slash is legal. In slashes, states that
/// differ by a pair are one.
pub(super) fn count(
    metric: Metric,
    last: usize,
    context: &Context,
    deadline: Deadline,
) -> Vec<u64> {
    /// In the hash table while it doubles, and in a level.
    const BYTES_A_STATE: u64 = 140;
    let start =
        (if metric == Metric::Slash { Layers::SOLVED.least() } else { Layers::SOLVED }, false);
    let mut seen: HashSet<_> = [start].into();
    let (mut frontier, mut counts) = (vec![start], Vec::new());
    loop {
        context.notify(Event::Distance { distance: counts.len(), states: frontier.len() as u64 });
        counts.push(frontier.len() as u64);
        if counts.len() > last {
            return counts;
        }
        for (at, (layers, is_flipped)) in std::mem::take(&mut frontier).into_iter().enumerate() {
            let is_full = seen.len() as u64 * BYTES_A_STATE > context.memory.limit;
            if is_full || (at % 1024 == 0 && deadline.is_over()) {
                return counts;
            }
            let mut add = |state| frontier.extend(seen.insert(state).then_some(state));
            for turned in layers.alignments().map(|pair| layers.turn(pair)) {
                add(match metric {
                    Metric::Slash => (turned.slash().least(), !is_flipped),
                    _ => (turned, is_flipped),
                });
            }
            if metric != Metric::Slash {
                add((layers.slash(), !is_flipped));
            }
        }
    }
}
