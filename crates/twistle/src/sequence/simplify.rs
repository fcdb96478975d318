//! Merging and cancelling moves, also across moves that they commute with.

use std::collections::HashMap;

use crate::notation::{MAX_AMOUNT, Move, Special, pair_name};
use crate::puzzle::{CubeShape, Footprint, Generator, Mechanism, Role};
use crate::{Alg, Error, Puzzle};

impl Puzzle {
    /// Returns `alg` written out, with turns of the same layers merged and those that cancel gone.
    ///
    /// Moves merge across others that they commute with. It does no search, so a shorter sequence
    /// may exist. The errors are those of [`Puzzle::expand`].
    ///
    /// ```
    /// let cube = twistle::Puzzle::cube(3)?;
    /// assert_eq!(cube.simplify(&"R L R U F F' U2".parse()?)?.to_string(), "R2 L U'");
    /// # Ok::<(), twistle::Error>(())
    /// ```
    pub fn simplify(&self, alg: &Alg) -> Result<Alg, Error> {
        let moves = self.flat_moves(alg)?;
        Ok(Alg::from_moves(match self.mechanism() {
            Mechanism::Cube(shape) => on_cube(shape, moves),
            _ if self.special() == Some(Special::Square1) => on_square1(moves),
            Mechanism::Listed { generators, .. } => on_listed(self, generators, moves),
        }))
    }
}

/// Moves about one axis commute, so each run of them is merged.
fn on_cube(shape: &CubeShape, moves: Vec<Move>) -> Vec<Move> {
    let block = |step: &Move| shape.block(step).expect("the move has been checked");
    let mut kept = Vec::<Move>::new();
    for step in moves {
        let new = block(&step);
        let others = kept.iter().rposition(|it| block(it).face.axis() != new.face.axis());
        let run = others.map_or(0, |last| last + 1);
        let same = (run..kept.len()).find(|&at| block(&kept[at]).layers == new.layers);
        let at = same.unwrap_or(kept.len());
        if same.is_none() {
            kept.push(Move { amount: 0, ..step });
        }
        let sign = if block(&kept[at]).face == new.face { 1 } else { -1 };
        kept[at].amount =
            [0, 1, 2, -1][(kept[at].amount + sign * step.amount).rem_euclid(4) as usize];
        if kept[at].amount == 0 {
            kept.remove(at);
        }
        // Different blocks may cancel too, as in `Rw R' M`. A block changes the turn at its two ends.
        let mut changes = vec![0; shape.size + 1];
        for step in &kept[run..] {
            let block = block(step);
            changes[block.layers.start] += block.quarters(step.amount);
            changes[block.layers.end] += 3 * block.quarters(step.amount);
        }
        if changes.iter().all(|change| change % 4 == 0) {
            kept.truncate(run);
        }
    }
    kept
}

/// Pairs add up, and two slashes cancel.
fn on_square1(moves: Vec<Move>) -> Vec<Move> {
    let mut kept = Vec::<Move>::new();
    for step in moves {
        let last = kept.pop_if(|last| last.pair().is_some() == step.pair().is_some());
        let Some([top, bottom]) = step.pair() else {
            kept.extend(last.is_none().then_some(step));
            continue;
        };
        let [above, below] = last.and_then(|last| last.pair()).unwrap_or_default();
        let sum = Move::new(pair_name(top + above, bottom + below), 1);
        kept.extend((sum.pair() != Some([0, 0])).then_some(sum));
    }
    kept
}

/// A move merges with the last of its kind, unless one that it does not commute with came since.
fn on_listed(puzzle: &Puzzle, generators: &[Generator], moves: Vec<Move>) -> Vec<Move> {
    let mut commuting = HashMap::new();
    let mut commute = |a: usize, b: usize| {
        let [first, second] = [a, b].map(|index| &generators[index].transform);
        // Moves with one effect in either order may be legal in only one.
        !puzzle.has_blocked_moves()
            && *commuting.entry((a, b)).or_insert_with(|| first.then(second) == second.then(first))
    };
    let mut periods = Periods::new(generators);
    // A move that has cancelled stays in the list, with an amount of 0.
    let mut kept = Vec::<Move>::new();
    // For each move of the puzzle, its places in that list.
    let mut uses = vec![Vec::<usize>::new(); generators.len()];
    for step in moves {
        let index = puzzle.index_of(&step).expect("the move has been checked");
        let partner = uses[index].last().copied().filter(|&at| {
            (kept[at].amount + step.amount).unsigned_abs() <= MAX_AMOUNT
                && (0..uses.len()).all(|it| uses[it].last() <= Some(&at) || commute(index, it))
        });
        let at = partner.unwrap_or(kept.len());
        if partner.is_none() {
            uses[index].push(at);
            kept.push(Move { amount: 0, ..step });
        }
        let sum = kept[at].amount + step.amount;
        kept[at].amount = match puzzle.blocking().map(|it| &it.footprints[index]) {
            Some(Footprint::Sequence(_)) => sum,
            _ => periods.shortest(index, sum),
        };
        if kept[at].amount == 0 {
            uses[index].pop();
        }
    }
    kept.retain(|step| step.amount != 0);
    kept
}

/// The orders of a puzzle's listed moves, each worked out when it is first needed.
pub(super) struct Periods<'a> {
    generators: &'a [Generator],
    orders: HashMap<usize, Option<i64>>,
}

impl<'a> Periods<'a> {
    pub fn new(generators: &'a [Generator]) -> Self {
        Self { generators, orders: HashMap::new() }
    }

    /// Returns the smallest amount that does what `amount` does: forward, if the move is one-way.
    pub fn shortest(&mut self, index: usize, amount: i64) -> i64 {
        let Generator { transform, role, .. } = &self.generators[index];
        let order = self.orders.entry(index).or_insert_with(|| transform.order().try_into().ok());
        let Some(order) = order.filter(|order| order.unsigned_abs() <= MAX_AMOUNT) else {
            return amount;
        };
        match amount.rem_euclid(order) {
            forward if *role == Role::OneWay || 2 * forward <= order => forward,
            forward => forward - order,
        }
    }
}
