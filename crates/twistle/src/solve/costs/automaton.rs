//! The sequences that a search by cost tries (after Taylor and Korf, 1993).
//!
//! With prices, `U U` may be cheaper than `U2`, and `L R` than `R L`. So two actions in a row are
//! left out only if some other word does the same and is no dearer in any context. That keeps one
//! of the cheapest sequences for every state.

use std::collections::HashMap;

use crate::costs::{Cost, Prices};
use crate::puzzle::OrientedPiece;
use crate::{Error, ErrorCode, Transform};

/// With more actions, no pair is left out.
const MOST_COMPARED: usize = 128;
const MOST_EDGES: usize = 1 << 20;

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub action: u16,
    /// The moves of the action.
    pub length: u16,
    pub next: u32,
    pub cost: Cost,
}

/// For each state, its edges, the cheapest first. A sequence starts in the first.
pub(super) struct CostAutomaton(pub Vec<Vec<Edge>>);

type Effect = Box<[OrientedPiece]>;

#[derive(Clone, PartialEq, Eq, Hash)]
struct Key {
    context: usize,
    last: Option<usize>,
    /// After rotations that cost nothing: the context before them, and what they do.
    free_run: Option<(usize, Effect)>,
}

impl CostAutomaton {
    pub fn new(prices: &Prices, identity: &Transform) -> Result<Self, Error> {
        let is_needless = needless_pairs(prices, identity);
        let mut keys = vec![Key { context: 0, last: None, free_run: None }];
        let mut numbers = HashMap::from([(keys[0].clone(), 0)]);
        // Free rotations form a tree, with one way to each orientation, so that a search ends.
        let mut parents = HashMap::new();
        let (mut states, mut count) = (Vec::new(), 0);
        while let Some(key) = keys.get(states.len()).cloned() {
            let mut edges = Vec::new();
            for way in &prices.transitions[key.context] {
                if key.last.is_some_and(|last| is_needless[last][way.action]) {
                    continue;
                }
                let action = &prices.actions[way.action];
                let last = Some(way.action).filter(|&it| is_needless.get(it).is_some());
                let mut next = Key { context: way.next, last, free_run: None };
                if way.cost == 0 {
                    let (origin, slots) =
                        key.free_run.clone().unwrap_or((key.context, identity.slots.clone()));
                    let parent = (key.context, slots.clone(), way.action);
                    let run = Transform { slots, ..identity.clone() }.then(&action.transform);
                    let is_back = run.is_identity() && way.next == origin;
                    next = Key { last: None, free_run: Some((origin, run.slots)), ..next };
                    if is_back || *parents.entry(next.clone()).or_insert(parent.clone()) != parent {
                        continue;
                    }
                }
                let next = *numbers.entry(next.clone()).or_insert_with(|| {
                    keys.push(next);
                    keys.len() as u32 - 1
                });
                let length = action.moves.len() as u16;
                edges.push(Edge { action: way.action as u16, length, next, cost: way.cost });
            }
            count += edges.len();
            if count > MOST_EDGES {
                let message = "these costs have too many contexts to search with so many moves";
                return Err(Error::new(ErrorCode::TooLarge, message));
            }
            edges.sort_by_cached_key(|edge| edge.cost);
            states.push(edges);
        }
        Ok(Self(states))
    }
}

/// Returns for each two actions whether they need never come in a row, or nothing if they are many.
fn needless_pairs(prices: &Prices, identity: &Transform) -> Vec<Vec<bool>> {
    /// A pair is compared with only the first few words that do the same.
    const RIVALS: usize = 16;
    let count = prices.actions.len();
    if count > MOST_COMPARED {
        return Vec::new();
    }
    let least = prices.relaxed();
    let priced = || (0..count).filter(|&action| least.ways(0, action)[0].cost > 0);
    let singles = priced().map(|action| vec![action]);
    let pairs = priced().flat_map(|first| priced().map(move |second| vec![first, second]));
    let mut alike = HashMap::<Effect, Vec<Vec<usize>>>::new();
    for word in [Vec::new()].into_iter().chain(singles).chain(pairs) {
        let effect = word
            .iter()
            .fold(identity.clone(), |it, &next| it.then(&prices.actions[next].transform));
        alike.entry(effect.slots).or_default().push(word);
    }
    let mut is_needless = vec![vec![false; count]; count];
    for words in alike.values() {
        for word in words.iter().filter(|word| word.len() == 2) {
            is_needless[word[0]][word[1]] =
                words.iter().take(RIVALS).any(|rival| replaces(prices, rival, word));
        }
    }
    is_needless
}

/// Returns whether `rival` can always stand for `word`: it is no longer, and is cheaper or else as
/// cheap and earlier.
fn replaces(prices: &Prices, rival: &[usize], word: &[usize]) -> bool {
    // Hands never gain by turning one face twice in a row.
    if !prices.is_deterministic() {
        return rival.len() < word.len();
    }
    let moves =
        |word: &[usize]| word.iter().map(|&it| prices.actions[it].moves.len()).sum::<usize>();
    let cost = |context: usize, word: &[usize], next: Option<usize>| {
        let step = |(context, total): (usize, Cost), &action: &usize| {
            let way = prices.transitions[context][action];
            (way.next, total + way.cost)
        };
        word.iter().chain(&next).fold((context, 0), step).1
    };
    let is_earlier = (rival.len(), rival) < (word.len(), word);
    let nexts = || (0..prices.actions.len()).map(Some).chain([None]);
    moves(rival) <= moves(word)
        && (0..prices.transitions.len()).all(|context| {
            nexts().all(|next| {
                cost(context, rival, next) + Cost::from(!is_earlier) <= cost(context, word, next)
            })
        })
}
