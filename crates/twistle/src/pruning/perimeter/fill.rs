//! Fills the Bloom filter of the states within some distance of the goal.

use std::sync::atomic::{AtomicUsize, Ordering};

use super::bloom::{BitsPerState, Bloom, Inserter};
use super::reduction::{Reduction, Reversals};
use crate::pruning::SECONDS_A_NODE;
use crate::pruning::state_set::StateSet;
use crate::runtime::{Job, Stopped, share};
use crate::search::dfs::{self, Addresses, Dfs, Link, Stack, Visitor};
use crate::search::symmetry::ClassHash;
use crate::search::{Automaton, Shuffles, hash};
use crate::simd::Backend;
use crate::storage::{Failure, TableId, TableSpec, Words};

/// One filter. It holds the states of `near`, and those that lie further out from its frontier.
#[derive(Clone, Copy)]
pub(super) struct FilterSpec<'a> {
    pub id: TableId,
    pub radius: usize,
    /// An estimate of the states, or the classes, that it holds.
    pub states: f64,
    pub near: &'a StateSet,
    /// With one, it holds symmetry classes.
    pub reduction: Option<&'a Reduction>,
    pub forward: &'a Shuffles,
    /// The inverses of the moves, since one-way moves cannot be undone by each other.
    pub backward: (&'a Shuffles, &'a Automaton),
}

impl TableSpec for FilterSpec<'_> {
    type Table = Bloom;

    const LEAST_CACHED: u64 = 16 << 20;

    fn id(self) -> TableId {
        self.id
    }

    fn build_seconds(self) -> f64 {
        self.states * SECONDS_A_NODE
    }

    fn build(self, job: &Job) -> Result<Bloom, Failure> {
        let mut bloom = Bloom::empty(self.id.bytes, self.states)?;
        self.fill(&mut bloom, job)?;
        Ok(bloom)
    }

    fn parts(bloom: &Bloom) -> (Vec<u64>, &[u64]) {
        (vec![bloom.bits.0.into()], &bloom.words)
    }

    fn assemble(self, shape: &[u64], words: Words) -> Option<Bloom> {
        (1..=4).contains(&shape[0]).then(|| Bloom { words, bits: BitsPerState(shape[0] as u32) })
    }
}

impl FilterSpec<'_> {
    fn fill(&self, bloom: &mut Bloom, job: &Job) -> Result<(), Stopped> {
        /// The states that a thread makes at a time.
        const UNIT_STATES: f64 = 100_000.0;
        let Self { near, reduction, backward: (shuffles, automaton), .. } = *self;
        let threads = job.threads.min(1 + (self.states / UNIT_STATES) as usize);
        let shared = bloom.shared(threads);
        let classes = reduction.map(|it| &it.backward);
        let (hasher, mut inserter) = (classes.map(ClassHash::hasher), shared.inserter());
        for state in (0..near.len()).map(|number| near.state(number)) {
            inserter.insert(hasher.as_ref().map_or_else(|| hash(state), |it| it.of(state)));
        }
        let depth = self.radius - near.radius();
        if depth == 0 {
            return Ok(());
        }
        let seeds = match reduction {
            Some(reduction) => reduction.representatives(near, job)?,
            None => near.frontier().map(|number| number as u32).collect(),
        };
        let reversals = reduction.and_then(|it| it.reversals(near, self.forward));
        let at_a_time = ((UNIT_STATES * seeds.len() as f64 / self.states) as usize)
            .clamp(1, dfs::batch(shuffles, automaton));
        let done = AtomicUsize::new(0);
        share(threads, seeds.chunks(at_a_time), |unit| {
            let numbers = || unit.iter().map(|&number| number as usize);
            // The first seed of a unit has the least opening.
            let reversals = reversals.as_ref().map(|it| (it, it.opening(unit[0] as usize)));
            Backend::chosen().run(Dfs {
                stack: &mut Stack::default(),
                shuffles,
                classes: classes.map(|classes| (classes, 0)),
                automaton,
                seeds: &Vec::from_iter(numbers().flat_map(|it| near.state(it)).copied()),
                automaton_states: &Vec::from_iter(numbers().map(|it| near.automaton_state(it))),
                depth,
                visitor: &mut Filler { inserter: shared.inserter(), reversals, job },
            })?;
            job.report(done.fetch_add(unit.len(), Ordering::Relaxed) as u64, seeds.len() as u64)
        })
    }
}

struct Filler<'a, 'b> {
    inserter: Inserter<'a, 'b>,
    /// With the opening of the seeds.
    reversals: Option<(&'a Reversals<'a>, u32)>,
    job: &'a Job<'a>,
}

impl Visitor for Filler<'_, '_> {
    #[inline(always)]
    fn prunes(&self, _: usize) -> bool {
        true
    }

    #[inline(always)]
    fn words(&self, _: usize) -> Addresses<'_> {
        self.inserter.shared.addresses
    }

    #[inline(always)]
    fn thins_leaves(&self) -> bool {
        self.reversals.is_some()
    }

    #[inline(always)]
    fn may_end_with(&self, steps: [u16; 2]) -> bool {
        self.reversals.is_none_or(|(reversals, opening)| opening <= reversals.closing(steps))
    }

    #[inline(always)]
    fn prune(&mut self, left: usize, hashes: &[u64], children: &mut [Link]) -> usize {
        for &hash in hashes {
            self.inserter.insert(hash);
        }
        if left == 0 { 0 } else { children.len() }
    }

    #[inline(always)]
    fn on_leaf(&mut self, _: Vec<u16>) -> bool {
        true
    }

    #[inline(always)]
    fn is_stopped(&self) -> bool {
        self.job.check().is_err()
    }
}
