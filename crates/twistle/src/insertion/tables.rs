//! What a solve needs beside the moves: the plan, a library for each phase, and stabilizer chains.

use std::sync::{Mutex, OnceLock};

use super::Insertions;
use super::library::Library;
use super::macros::Scope;
use super::plan::Plan;
use super::stored_plan::PlanSpec;
use super::symmetry;
use super::word_chain::WordChain;
use crate::group::{Budget, Refusal};
use crate::runtime::{Context, Deadline, Reservation, Stopped, lock, share};
use crate::storage::{Failure, Request, TableStore};

pub(crate) struct Tables {
    /// Equal for all the goals that these tables serve.
    key: u64,
    pub(super) phases: Vec<Phase>,
    /// The first point of each piece of the small orbits, and their chain.
    pub(super) small: Vec<u16>,
    pub(super) small_chain: WordChain,
    whole_chain: OnceLock<Option<WordChain>>,
    building: Mutex<()>,
    memory: Reservation,
}

pub(super) struct Phase {
    pub orbits: Vec<usize>,
    pub library: Library,
    /// The first point of each of its pieces, and all their points.
    pub firsts: Vec<u16>,
    pub points: Vec<u16>,
    /// It has the small orbits, and need not finish.
    pub is_opening: bool,
}

/// Why there are no tables.
pub(crate) enum Lack {
    Stopped,
    /// The orbits without 3-cycles have too large a group.
    TooLarge,
    Memory,
}

/// The most that a thread takes to mine or to make a library, at full effort.
const BYTES_A_THREAD: u64 = 96 << 20;
/// The macros in a library for each size of support.
const QUOTA: usize = 10_000;

impl From<Stopped> for Lack {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

fn spec<'a>(solver: &'a Insertions, context: &Context) -> PlanSpec<'a> {
    let share = context.memory.limit / context.threads.size as u64;
    let sixteenths = (16 * share / BYTES_A_THREAD).clamp(1, 16);
    PlanSpec { solver, sixteenths: 1 << sixteenths.ilog2() }
}

impl Tables {
    /// Returns the memory that making the tables may take.
    pub fn wanted_bytes(context: &Context) -> u64 {
        BYTES_A_THREAD * context.threads.size as u64
    }

    pub fn serve(&self, solver: &Insertions, context: &Context) -> bool {
        self.key == spec(solver, context).key()
    }

    /// Loads the plan or finds one, and makes the rest from it.
    pub fn fetch(
        solver: &Insertions,
        store: &TableStore,
        context: &Context,
        deadline: Deadline,
    ) -> Result<Self, Lack> {
        /// A library takes about so many bytes for each macro of its quota.
        const BYTES_A_MACRO: u64 = 800;
        let (spec, pieces) = (spec(solver, context), &solver.pieces);
        let (plan, _) =
            store.fetch(Request { spec, context, deadline }).map_err(|failure| match failure {
                Failure::Stopped => Lack::Stopped,
                Failure::NoMemory(_) | Failure::Damaged(_) | Failure::Io(_) => Lack::Memory,
            })?;
        let small_chain = chain(solver, &plan.small, context, deadline)?;
        let fitting = context.memory.limit / 4 / BYTES_A_MACRO / plan.phases.len().max(1) as u64;
        let quota =
            (QUOTA * usize::from(spec.sixteenths) / 16).min(fitting as usize).max(QUOTA / 100);
        let phases = Mutex::new(Vec::new());
        share(context.threads.size, 0..plan.phases.len(), |number| {
            let phase = Phase::new(solver, &plan, number, quota, deadline)?;
            lock(&phases).push((number, phase));
            Ok::<_, Stopped>(())
        })?;
        let mut phases = std::mem::take(&mut *lock(&phases));
        phases.sort_by_cached_key(|it| it.0);
        let phases: Vec<_> = phases.into_iter().map(|it| it.1).collect();
        let bytes = small_chain.bytes + phases.iter().map(|it| it.library.bytes()).sum::<u64>();
        Ok(Self {
            key: spec.key(),
            phases,
            small: pieces.firsts(&plan.small),
            small_chain,
            whole_chain: OnceLock::new(),
            building: Mutex::default(),
            memory: context.memory.reserve(bytes),
        })
    }

    /// Returns the orbits of each phase, the number of its macros, and whether it must finish.
    pub fn phases(&self) -> impl Iterator<Item = (&[usize], usize, bool)> {
        self.phases.iter().map(|phase| (&phase.orbits[..], phase.library.len(), !phase.is_opening))
    }

    /// Returns the chain of all the orbits, unless it is too large.
    pub(super) fn whole_chain(
        &self,
        solver: &Insertions,
        context: &Context,
        deadline: Deadline,
    ) -> Result<Option<&WordChain>, Stopped> {
        let _sole = deadline.lock(&self.building)?;
        if self.whole_chain.get().is_none() {
            let chain = match chain(
                solver,
                &Vec::from_iter(0..solver.pieces.orbits.len()),
                context,
                deadline,
            ) {
                Err(Lack::Stopped) => return Err(Stopped),
                chain => chain.ok(),
            };
            self.memory.add(chain.as_ref().map_or(0, |it| it.bytes));
            _ = self.whole_chain.set(chain);
        }
        Ok(self.whole_chain.get().and_then(Option::as_ref))
    }
}

fn chain(
    solver: &Insertions,
    orbits: &[usize],
    context: &Context,
    deadline: Deadline,
) -> Result<WordChain, Lack> {
    let mut counts = vec![0; solver.colors.len()];
    solver.colors.iter().for_each(|&color| counts[usize::from(color)] += 1);
    // Identical pieces come last, where a wrong choice among them is soon taken back.
    let mut base = solver.pieces.points(orbits);
    base.sort_by_cached_key(|&point| counts[usize::from(solver.colors[usize::from(point)])]);
    let budget = Budget {
        bytes: context.memory.free() / 2,
        steps: 2e10,
        is_stopped: &|| deadline.is_over(),
    };
    WordChain::new(&solver.steps, base, &budget).map_err(|refusal| match refusal {
        Refusal::Stopped => Lack::Stopped,
        Refusal::TooLarge => Lack::TooLarge,
        Refusal::Memory(_) => Lack::Memory,
    })
}

impl Phase {
    fn new(
        solver: &Insertions,
        plan: &Plan,
        number: usize,
        quota: usize,
        deadline: Deadline,
    ) -> Result<Self, Stopped> {
        let (Insertions { pieces, steps, .. }, orbits) = (solver, plan.phases[number].clone());
        let scope = Scope::new(pieces, steps, &plan.kept(number), &orbits);
        let library =
            Library::new(&scope, &symmetry::find(&scope), &plan.seeds[number], quota, deadline)?;
        Ok(Self {
            library,
            firsts: pieces.firsts(&orbits),
            points: pieces.points(&orbits),
            is_opening: plan.is_opening(number),
            orbits,
        })
    }
}
