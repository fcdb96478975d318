//! The search at one depth, cut into work units. The cut depends on the depth alone.

use super::TwoPhase;
use super::moves::Moves;
use super::premoves::Premove;
use crate::math::ones;

/// The most premoves in a unit. With six views each they fill one batch.
pub(super) const MOST_PREMOVES: usize = 32;

#[derive(Clone, Copy)]
pub(super) struct WorkUnit<'a> {
    pub premoves: &'a [Premove],
    /// Each of these in turn goes after the premoves.
    pub extensions: &'a [Premove],
    /// The length of phase 1: the depth less the cost of the premoves.
    pub phase1_length: u8,
    /// The steps that may come first and second.
    pub first_steps: [u64; 2],
}

pub(super) fn work_units(solver: &TwoPhase, depth: u8) -> Vec<WorkUnit<'_>> {
    let TwoPhase { moves, tuning, premoves, .. } = solver;
    let (none, _) = premoves.costing(0, moves);
    let plain = |first_steps| WorkUnit {
        premoves: none,
        extensions: none,
        phase1_length: depth,
        first_steps,
    };
    let firsts = ones(moves.follows[usize::from(Moves::START)]);
    let seconds =
        |first: usize| ones(moves.follows[first]).map(move |second| [1 << first, 1 << second]);
    let plain: Vec<WorkUnit> = match depth.saturating_sub(tuning.shortest_phase1) {
        ..3 => vec![plain([!0; 2])],
        3..5 => firsts.map(|first| plain([1 << first, !0])).collect(),
        5.. => firsts.flat_map(seconds).map(plain).collect(),
    };
    // Premoves go first: with their twins, each phase 1 gives twice the candidates.
    let mut units = Vec::new();
    for phase1_length in (tuning.shortest_phase1..depth).rev() {
        let each = match phase1_length - tuning.shortest_phase1 {
            0 | 1 => MOST_PREMOVES,
            2 => 4,
            _ => 1,
        };
        let (premoves, extensions) = premoves.costing(depth - phase1_length, moves);
        let unit =
            |premoves| WorkUnit { premoves, extensions, phase1_length, first_steps: [!0; 2] };
        units.extend(premoves.chunks(each).map(unit).filter(|_| !extensions.is_empty()));
    }
    units.extend(plain);
    units
}
