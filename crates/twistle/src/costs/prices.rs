//! Costs as a weighted automaton. Its state, the context, is whatever of the past a price depends on.

use super::Cost;
use crate::Transform;

#[derive(Clone)]
pub(crate) struct Prices {
    /// Those of one move come first, in the order of the moves.
    pub actions: Vec<Action>,
    /// For each context, the ways to make each action, in the order of the actions. A sequence
    /// starts in the first.
    pub transitions: Vec<Vec<Transition>>,
}

/// One move, or two that are made together.
#[derive(Clone)]
pub(crate) struct Action {
    /// Numbers in the list of moves that the prices are for.
    pub moves: Vec<usize>,
    pub transform: Transform,
}

#[derive(Clone, Copy)]
pub(crate) struct Transition {
    pub action: usize,
    pub cost: Cost,
    pub next: usize,
}

impl Prices {
    /// Returns the ways to make an action in a context.
    pub fn ways(&self, context: usize, action: usize) -> &[Transition] {
        let all = &self.transitions[context];
        &all[all.partition_point(|it| it.action < action)
            ..all.partition_point(|it| it.action <= action)]
    }

    /// Returns the least cost of some moves, by the Viterbi algorithm.
    pub fn cost(&self, word: &[usize]) -> Cost {
        let singles = self.actions.partition_point(|action| action.moves.len() == 1);
        // The costs of reaching each context before this move, the next, and the one after.
        let mut ahead = [(); 3].map(|()| vec![Cost::MAX; self.transitions.len()]);
        ahead[0][0] = 0;
        for (at, &step) in word.iter().enumerate() {
            let pair = word.get(at + 1).and_then(|&next| {
                let is_pair = |action: &usize| {
                    self.actions[*action].moves == [step.min(next), step.max(next)]
                };
                (singles..self.actions.len()).find(is_pair)
            });
            for context in 0..self.transitions.len() {
                let before = std::mem::replace(&mut ahead[0][context], Cost::MAX);
                if before == Cost::MAX {
                    continue;
                }
                for (action, later) in [step].into_iter().chain(pair).zip(1..) {
                    for way in self.ways(context, action) {
                        let known = &mut ahead[later][way.next];
                        *known = (*known).min(before + way.cost);
                    }
                }
            }
            ahead.rotate_left(1);
        }
        ahead[0].iter().copied().min().expect("there is a context")
    }

    /// Returns these prices with no context: the least that each action ever costs.
    pub fn relaxed(&self) -> Self {
        let unknown = |action| Transition { action, cost: Cost::MAX, next: 0 };
        let mut least: Vec<_> = (0..self.actions.len()).map(unknown).collect();
        for way in self.transitions.iter().flatten() {
            least[way.action].cost = least[way.action].cost.min(way.cost);
        }
        Self { actions: self.actions.clone(), transitions: vec![least] }
    }

    /// Returns whether there is just one way to make each action, whatever the context.
    pub fn is_deterministic(&self) -> bool {
        self.transitions.iter().all(|ways| ways.len() == self.actions.len())
    }

    /// Returns the costs of all the ways.
    pub fn costs(&self) -> impl Iterator<Item = Cost> + Clone {
        self.transitions.iter().flatten().map(|way| way.cost)
    }
}
