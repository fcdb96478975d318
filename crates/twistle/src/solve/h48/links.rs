//! Children and probes as 16-bit links to their parents, and the lists that generate them.

use std::array::from_fn;
use std::sync::LazyLock;

use super::canonical::{AutomatonState, Transition, TurnMetric};
use crate::cube3::{Coset, Cosets, Cube3, FaceTurn, Placement};
use crate::simd::Portable;

/// Enough parents to keep the memory busy, and few enough to stay in the cache.
pub(super) const BATCH: usize = 1024;
/// The probe for the quarter turns of a face has the face's number. That for the half turns which
/// may follow an automaton state has this number plus the state's.
const HALF_TURNS: usize = 6;
/// The probe for a face's second quarter turn has this number plus the face's.
const REPEATS: usize = 16;

/// Room for every child of a batch, and for the last [`List`] to be written whole.
pub(super) type Queue = [Link; 18 * BATCH + 8];

/// The parent's index in its batch, one bit for slack, and the number of a transition or a probe.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Link(u16);

impl Link {
    const SLACK: u16 = 1 << 5;
    pub const ROOT: Self = Self(Self::SLACK);
    pub const QUEUE: Queue = [Self(0); _];

    #[inline(always)]
    pub fn parent(self) -> usize {
        usize::from(self.0 >> 6) % BATCH
    }

    /// Returns whether the child's inverse may be a move nearer than it has to be. Without that
    /// no half turn can follow, since a half turn leaves the inverse's distance as it is.
    #[inline(always)]
    pub fn has_slack(self) -> bool {
        self.0 & Self::SLACK != 0
    }

    #[inline(always)]
    pub fn number(self) -> usize {
        usize::from(self.0 & 31)
    }
}

/// Up to eight numbers, which are appended to a queue without a branch.
#[derive(Clone, Copy, Default)]
pub(super) struct List {
    numbers: [u16; 8],
    len: usize,
}

impl FromIterator<usize> for List {
    fn from_iter<I: IntoIterator<Item = usize>>(numbers: I) -> Self {
        let mut list = Self::default();
        for number in numbers {
            list.numbers[list.len] = number as u16;
            list.len += 1;
        }
        list
    }
}

impl List {
    /// Writes a link for each number from `queue[at]` on, and returns the new end.
    #[inline(always)]
    pub fn append(&self, queue: &mut Queue, at: usize, parent: usize, slack: bool) -> usize {
        let base = ((parent as u16) << 6) | (u16::from(slack) * Link::SLACK);
        let links: [Link; 8] = from_fn(|k| Link(base | self.numbers[k]));
        queue[at..at + 8].copy_from_slice(&links);
        at + self.len
    }
}

/// What the turns do, in the forms that the search needs. Arrays are padded to a [`Link`]'s range.
pub(super) struct Turns {
    pub placements: [Placement; 32],
    pub inverses: [Cube3; 32],
    pub states: [AutomatonState; 32],
    /// For each probe, the coset that goes before the parent's inverse.
    pub premoves: [Coset; 32],
    /// The cosets at distance 0, 1 and 2 that cross-check a node. The first list is empty.
    pub extra_lookups: [Vec<Coset>; 3],
    /// For each probe, the transitions that it decides.
    pub children: [List; 32],
    /// For each automaton state, the probes to make without slack and with it.
    pub probes: [[List; 2]; 16],
}

impl Turns {
    pub fn of(metric: TurnMetric) -> &'static Self {
        static HALF: LazyLock<Turns> = LazyLock::new(|| Turns::new(TurnMetric::Half));
        static QUARTER: LazyLock<Turns> = LazyLock::new(|| Turns::new(TurnMetric::Quarter));
        if metric == TurnMetric::Half { &HALF } else { &QUARTER }
    }

    fn new(metric: TurnMetric) -> Self {
        let cosets = Cosets::get();
        let transition = |number: usize| Transition(number as u8 % Transition::COUNT);
        let quarter = |face: usize| FaceTurn(3 * (face % 6) as u8).cube();
        let probe_of =
            |state: AutomatonState, transition: Transition| match transition.turn().face() as usize
            {
                _ if transition.turn().is_half() => HALF_TURNS + usize::from(state.0),
                face if metric == TurnMetric::Quarter && usize::from(transition.0) == 3 * face => {
                    REPEATS + face
                }
                face => face,
            };
        let (mut children, mut probes) = ([List::default(); 32], [[List::default(); 2]; 16]);
        let open = (0..Transition::COUNT)
            .map(|number| Transition(number).state())
            .filter(|_| metric == TurnMetric::Quarter);
        for state in (0..=AutomatonState::START.0).map(AutomatonState).chain(open) {
            let mut numbers: Vec<_> =
                metric.after(state).map(|transition| probe_of(state, transition)).collect();
            numbers.sort_unstable();
            numbers.dedup();
            for &probe in &numbers {
                let decided =
                    metric.after(state).filter(|&transition| probe_of(state, transition) == probe);
                children[probe] = decided.map(|transition| transition.0.into()).collect();
            }
            let tight =
                numbers.iter().copied().filter(|probe| !(HALF_TURNS..REPEATS).contains(probe));
            probes[usize::from(state.0)] = [tight.collect(), numbers.into_iter().collect()];
        }
        Self {
            placements: from_fn(|n| Placement::of(Portable, &transition(n).turn().cube())),
            inverses: from_fn(|n| transition(n).turn().inverse().cube()),
            states: from_fn(|n| transition(n).state()),
            premoves: from_fn(|probe| match probe {
                ..HALF_TURNS => cosets.of(Portable, &quarter(probe)),
                HALF_TURNS..REPEATS => cosets.solved,
                REPEATS.. => cosets.of(Portable, &quarter(probe - REPEATS)),
            }),
            extra_lookups: [
                Vec::new(),
                (0..6).map(|face| cosets.of(Portable, &quarter(face))).collect(),
                (0..12)
                    .map(|n| {
                        cosets.of(Portable, &quarter(n).then(Portable, &quarter(n + 1 + n / 6)))
                    })
                    .collect(),
            ],
            children,
            probes,
        }
    }
}
