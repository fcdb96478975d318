//! The cube's canonical sequence automaton, numbered for the 16-bit links of the H48 search.
//!
//! The states that allow the same turns are merged. In the quarter-turn metric a half turn is two
//! clockwise quarters, so a face may have one more turn to come.

use std::sync::OnceLock;

use crate::Metric;
use crate::cube3::{self, FaceTurn};
use crate::search::Automaton;

/// The metrics that the H48 search is tuned for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::solve) enum TurnMetric {
    Half,
    Quarter,
}

/// A turn within a sequence. Below 18 it is the [`FaceTurn`] of that number, after which its face
/// is done. From 18 on it is a clockwise quarter turn that may be made once more.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::solve) struct Transition(pub u8);

/// What a sequence ends with: below 6 a face that is done, and from 8 on one that may turn again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::solve) struct AutomatonState(pub u8);

/// The first few turns of a sequence.
#[derive(Clone, Copy, Debug, Default)]
pub(in crate::solve) struct Prefix {
    transitions: [Transition; 5],
    len: u8,
}

impl Transition {
    pub const COUNT: u8 = 24;

    #[inline(always)]
    pub fn turn(self) -> FaceTurn {
        FaceTurn(self.0.checked_sub(18).map_or(self.0, |face| 3 * face))
    }

    pub fn state(self) -> AutomatonState {
        AutomatonState(
            self.0.checked_sub(18).map_or(self.0 / 3, |face| AutomatonState::OPEN + face),
        )
    }
}

impl AutomatonState {
    pub const START: Self = Self(6);
    const OPEN: u8 = 8;
}

impl TurnMetric {
    pub fn of(metric: Metric) -> Option<Self> {
        match metric {
            Metric::Htm => Some(Self::Half),
            Metric::Qtm => Some(Self::Quarter),
            _ => None,
        }
    }

    pub fn metric(self) -> Metric {
        [Metric::Htm, Metric::Qtm][self as usize]
    }

    /// Returns the factor by which the sequences grow with each turn.
    pub fn branching(self) -> f64 {
        [13.35, 9.37][self as usize]
    }

    /// Returns the turns that count as one.
    pub fn turns(self) -> impl Iterator<Item = FaceTurn> + Clone {
        FaceTurn::all().filter(move |turn| self == Self::Half || !turn.is_half())
    }

    /// Returns a turn's position among [`TurnMetric::turns`].
    pub fn position(self, turn: FaceTurn) -> u16 {
        u16::from(if self == Self::Half { turn.0 } else { turn.0 - (turn.0 + 1) / 3 })
    }

    /// Returns what may follow, in the order of the turns.
    pub fn after(self, state: AutomatonState) -> impl Iterator<Item = Transition> {
        static TRANSITIONS: [OnceLock<[Vec<Transition>; 16]>; 2] = [const { OnceLock::new() }; 2];
        let transitions = TRANSITIONS[self as usize].get_or_init(|| self.transitions());
        transitions[usize::from(state.0)].iter().copied()
    }

    fn transitions(self) -> [Vec<Transition>; 16] {
        let automaton = Automaton::of_all(cube3::face_turns(self.metric()));
        let turns: Vec<_> = self.turns().collect();
        let mut transitions = <[Vec<Transition>; 16]>::default();
        let mut pending = vec![(0, AutomatonState::START)];
        while let Some((state, merged)) = pending.pop() {
            let known = &mut transitions[usize::from(merged.0)];
            if !known.is_empty() {
                continue;
            }
            for edge in automaton.after(state) {
                let turn = turns[usize::from(edge.step)];
                let may_repeat = automaton.after(edge.state).iter().any(|it| it.step == edge.step);
                let transition =
                    Transition(if may_repeat { 18 + turn.face() as u8 } else { turn.0 });
                known.push(transition);
                pending.push((edge.state, transition.state()));
            }
        }
        transitions
    }

    /// Returns the sequences of `length` turns, in order.
    pub fn prefixes(self, length: usize) -> Vec<Prefix> {
        let extensions = |prefix: Prefix| {
            self.after(prefix.state()).map(move |transition| {
                let mut longer = Prefix { len: prefix.len + 1, ..prefix };
                longer.transitions[prefix.len()] = transition;
                longer
            })
        };
        let extend = |shorter: Vec<_>, _| shorter.into_iter().flat_map(extensions).collect();
        (0..length).fold(vec![Prefix::default()], extend)
    }

    /// Gives its canonical form to the image of a sequence under a symmetry.
    pub fn canonicalize(turns: &mut [FaceTurn]) {
        for run in turns.chunk_by_mut(|a, b| a.face().axis() == b.face().axis()) {
            run.sort_unstable();
            for pair in run.chunk_by_mut(|a, b| a == b).filter(|pair| pair.len() == 2) {
                pair.fill(FaceTurn(pair[0].0 / 3 * 3));
            }
        }
    }
}

impl Prefix {
    pub fn len(self) -> usize {
        self.len.into()
    }

    pub fn state(self) -> AutomatonState {
        self.transitions[..self.len()]
            .last()
            .map_or(AutomatonState::START, |transition| transition.state())
    }

    #[inline(always)]
    pub fn turns(self) -> impl Iterator<Item = FaceTurn> {
        self.transitions.into_iter().take(self.len()).map(Transition::turn)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::cube3::tests::cube_of;
    use crate::simd::Portable;

    #[test]
    fn canonical_sequences_have_their_known_counts() {
        let counts =
            |metric: TurnMetric| [0, 1, 2, 3, 4].map(|length| metric.prefixes(length).len());
        assert_eq!(counts(TurnMetric::Half), [1, 18, 243, 3240, 43_254]);
        assert_eq!(counts(TurnMetric::Quarter), [1, 12, 114, 1068, 10_011]);
    }

    #[test]
    fn three_turns_reach_3240_new_cubes() {
        let prefixes = (0..=3).flat_map(|length| TurnMetric::Half.prefixes(length));
        let cubes = prefixes.map(|prefix| cube_of(Portable, &Vec::from_iter(prefix.turns())).0.0);
        assert_eq!(cubes.collect::<HashSet<_>>().len(), 1 + 18 + 243 + 3240);
    }
}
