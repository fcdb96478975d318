//! Makes a solution cheaper by replacing runs of its moves with the cheapest words that do the same.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use crate::Transform;
use crate::costs::{Cost, Prices};
use crate::puzzle::OrientedPiece;

/// The longest run that is looked up.
const WINDOW: usize = 8;

/// The cheapest words for the elements nearest to the identity, whatever their context.
pub(super) struct Peephole(HashMap<Box<[OrientedPiece]>, (Cost, Vec<u16>)>);

impl Peephole {
    /// Runs Dijkstra's algorithm for about a megabyte of elements.
    pub fn new(prices: &Prices, identity: &Transform) -> Self {
        let most = (1 << 20) / (4 * identity.slots.len() + 100) + 4 * prices.actions.len();
        let ways = prices.relaxed().transitions.remove(0);
        let mut words = HashMap::from([(identity.slots.clone(), (0, Vec::new()))]);
        let mut heap = BinaryHeap::from([Reverse((0, 0, Vec::<u16>::new()))]);
        while let Some(Reverse((cost, length, word))) = heap.pop().filter(|_| words.len() < most) {
            let step =
                |it: Transform, &next: &u16| it.then(&prices.actions[usize::from(next)].transform);
            let element = word.iter().fold(identity.clone(), step);
            for way in &ways {
                let longer = (cost + way.cost, [&word[..], &[way.action as u16]].concat());
                let effect = element.then(&prices.actions[way.action].transform).slots;
                if words.get(&effect).is_none_or(|known| longer.0 < known.0) {
                    heap.push(Reverse((longer.0, length + 1, longer.1.clone())));
                    words.insert(effect, longer);
                }
            }
        }
        Self(words)
    }

    /// Returns the cheapest actions found for some moves, unless one of them has none.
    pub fn actions(&self, moves: &[Transform]) -> Option<Vec<u16>> {
        // For each prefix, its cost, where its last run starts, and that run's word.
        let mut best: Vec<Option<(Cost, usize, &[u16])>> = vec![None; moves.len() + 1];
        best[0] = Some((0, 0, &[]));
        for start in 0..moves.len() {
            let Some((before, ..)) = best[start] else { continue };
            let mut run = Transform::identity(&moves[start].layout);
            for (step, end) in moves[start..].iter().take(WINDOW).zip(start + 1..) {
                run = run.then(step);
                if let Some((cost, word)) = self.0.get(&run.slots)
                    && best[end].is_none_or(|known| before + cost < known.0)
                {
                    best[end] = Some((before + cost, start, word));
                }
            }
        }
        let (mut words, mut end) = (Vec::new(), moves.len());
        while end > 0 {
            let (_, start, word) = best[end]?;
            words.push(word);
            end = start;
        }
        words.reverse();
        Some(words.concat())
    }
}
