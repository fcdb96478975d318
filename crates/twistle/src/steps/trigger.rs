//! DR by triggers: a few free moves, a setup that keeps the DR's axis, and a known short ending.

use super::reductions::DR_MOVES;
use super::turn::{self, Turn};
use crate::cube3::Symmetry;
use crate::{Alg, Error, ErrorCode};

/// The moves that may come before the setup, unless a chain says otherwise.
pub(super) const USUAL_FREE_MOVES: usize = 3;
const LONGEST: usize = 8;

/// Triggers for DR on U/D from EO on F/B.
pub(super) struct Triggers {
    /// Each trigger, in each mirror image and orientation that keeps the axes.
    endings: Vec<Vec<Turn>>,
    longest: usize,
    /// How many first moves are free. Competitors call what they reach RZP.
    pub free: usize,
    setup_turns: u32,
}

impl Triggers {
    pub fn parse(texts: &[&str], free: usize) -> Result<Self, Error> {
        let keeps_axes = |it: &Symmetry| (0..3).all(|axis| it.faces[axis].axis() == axis);
        let symmetries: Vec<_> = Symmetry::all().into_iter().filter(keeps_axes).collect();
        let mut endings = Vec::new();
        for text in texts {
            let trigger = read(text).ok_or_else(|| {
                let message = format!(
                    "{text:?} is no trigger; write up to {LONGEST} face turns that keep EO on F/B and \
                     end in a quarter turn of R or L, such as R U2 R"
                );
                Error::new(ErrorCode::Syntax, message)
            })?;
            for symmetry in &symmetries {
                let mut ending = turn::images(&trigger, symmetry);
                endings.push(ending.clone());
                let last = ending.len() - 1;
                ending[last] = turn::inverse(ending[last]);
                endings.push(ending);
            }
        }
        let longest = endings.iter().map(Vec::len).max().unwrap_or(0);
        Ok(Self { endings, longest, free, setup_turns: turn::powers(DR_MOVES) })
    }

    /// Returns the turns that may be made after `made` moves, with `left` to go.
    #[inline(always)]
    pub fn turns(&self, made: usize, left: usize) -> u32 {
        // A commuting turn may stand on the wrong side of either boundary.
        if made <= self.free || left <= self.longest + 1 { !0 } else { self.setup_turns }
    }

    /// Returns whether a DR ends in a trigger after a setup. The trigger lies among the `last` moves,
    /// which follow the `first` on the other side.
    pub fn accepts(&self, first: &[Turn], last: &[Turn]) -> bool {
        let is_setup = |turn: Turn| self.setup_turns >> turn & 1 == 1;
        self.endings.iter().any(|ending| {
            let mut rest = last.to_vec();
            let is_matched = ending.iter().rev().all(|turn| {
                let first = rest.len() - turn::ending(&rest).len();
                let at = (first..rest.len()).find(|&at| rest[at] == *turn);
                at.map(|at| rest.remove(at)).is_some()
            });
            let before = [first, &rest].concat();
            let free = before.iter().rposition(|&turn| !is_setup(turn)).map_or(0, |at| {
                let may_swap = at > 0 && turn::commute(before[at - 1], before[at]);
                at + 1 - usize::from(may_swap && is_setup(before[at - 1]))
            });
            is_matched && free <= self.free
        })
    }
}

fn read(text: &str) -> Option<Vec<Turn>> {
    let alg: Alg = text.parse().ok()?;
    let turns = alg.nodes.iter().map(|node| turn::of_move(node.as_move()?));
    let turns = turn::simplified(turns.collect::<Option<Vec<_>>>()?);
    let is_among = |moves, turn: Turn| turn::powers(moves) >> turn & 1 == 1;
    let is_valid = turns.len() <= LONGEST
        && turns.iter().all(|&turn| is_among("U D R L F2 B2", turn))
        && !is_among(DR_MOVES, *turns.last()?);
    is_valid.then_some(turns)
}
