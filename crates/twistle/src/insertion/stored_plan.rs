//! A plan as a table of the cache: lists of 16-bit numbers, each after its length.

use super::Insertions;
use super::plan::Plan;
use crate::runtime::Job;
use crate::storage::{Failure, TableId, TableKey, TableKind, TableSpec, Words};

/// The most steps in the seeds of one phase, with one more for each seed.
pub(super) const STEPS_A_PHASE: usize = 16_000;

#[derive(Clone, Copy)]
pub(super) struct PlanSpec<'a> {
    pub solver: &'a Insertions,
    /// The part of the usual work that the memory allows for mining, in sixteenths.
    pub sixteenths: u8,
}

impl PlanSpec<'_> {
    /// Returns a hash of all that a plan depends on. The order of the goal's colors is not among it.
    pub fn key(self) -> u64 {
        let Insertions { pieces, steps, .. } = self.solver;
        let mut numbers = vec![u64::from(self.sixteenths)];
        for (number, orbit) in pieces.orbits.iter().enumerate() {
            numbers.extend([
                orbit.pieces() as u64,
                orbit.twists as u64,
                self.solver.bits(&[number]).round() as u64,
            ]);
        }
        for (power, images) in steps.powers.iter().zip(&steps.images) {
            numbers.extend([power.family, power.exponent, power.period].map(|it| it as u64));
            numbers.push(twox_hash::XxHash3_64::oneshot(bytemuck::cast_slice(images)));
        }
        numbers.extend(self.solver.order.iter().map(|&orbit| orbit as u64));
        twox_hash::XxHash3_64::oneshot(bytemuck::cast_slice(&numbers))
    }

    fn decode(self, numbers: &[u16]) -> Option<Plan> {
        let Insertions { pieces, steps, .. } = self.solver;
        let mut rest = numbers;
        let mut list = |below: usize| {
            let (&length, after) = rest.split_first()?;
            let list;
            (list, rest) = after.split_at_checked(length.into())?;
            list.iter().all(|&it| usize::from(it) < below).then(|| list.to_vec())
        };
        let orbits = |list: Vec<u16>| list.into_iter().map(usize::from).collect();
        let mut plan = Plan {
            small: orbits(list(pieces.orbits.len())?),
            phases: Vec::new(),
            seeds: Vec::new(),
        };
        // An empty list ends the seeds of a phase, and another the phases.
        while let phase @ [_, ..] = &list(pieces.orbits.len())?[..] {
            plan.phases.push(orbits(phase.to_vec()));
            let seeds = std::iter::repeat_with(|| list(steps.powers.len()));
            plan.seeds.push(
                seeds
                    .take_while(|it| it.as_ref().is_none_or(|it| !it.is_empty()))
                    .collect::<Option<_>>()?,
            );
        }
        Some(plan)
    }
}

fn encode(plan: &Plan) -> Vec<u16> {
    let orbits = |orbits: &[usize]| Vec::from_iter(orbits.iter().map(|&it| it as u16));
    let mut lists = vec![orbits(&plan.small)];
    for (phase, seeds) in plan.phases.iter().zip(&plan.seeds) {
        lists.extend([orbits(phase)].into_iter().chain(seeds.iter().cloned()).chain([Vec::new()]));
    }
    lists.into_iter().flat_map(|list| [list.len() as u16].into_iter().chain(list)).collect()
}

impl TableSpec for PlanSpec<'_> {
    type Table = (Plan, Words);

    const LEAST_CACHED: u64 = 0;

    fn id(self) -> TableId {
        let orbits = &self.solver.pieces.orbits;
        let phases =
            1 + orbits.iter().filter(|it| it.pieces() >= super::invariants::LEAST_PIECES).count();
        let bytes = 2 * (phases * (STEPS_A_PHASE + 2) + 2 * orbits.len() + 3);
        TableId {
            kind: TableKind::Macros,
            key: TableKey::Hash(self.key()),
            bytes: bytes.next_multiple_of(1024) as u64,
        }
    }

    fn build_seconds(self) -> f64 {
        10.0
    }

    fn build(self, job: &Job) -> Result<Self::Table, Failure> {
        let plan = Plan::find(self.solver, f64::from(self.sixteenths) / 16.0, job)?;
        let mut words = Words::zeroed(self.id().bytes).map_err(Failure::NoMemory)?;
        let numbers = encode(&plan);
        bytemuck::cast_slice_mut(&mut words)[..numbers.len()].copy_from_slice(&numbers);
        Ok((plan, words))
    }

    fn parts(table: &Self::Table) -> (Vec<u64>, &[u64]) {
        (Vec::new(), &table.1)
    }

    fn assemble(self, _: &[u64], words: Words) -> Option<Self::Table> {
        Some((self.decode(bytemuck::cast_slice(&words))?, words))
    }
}
