//! Carries a pool of candidates through the steps, and does so again with ever larger pools.

use hashbrown::HashSet;
use web_time::Instant;

use super::candidate::Candidate;
use super::heuristic::{RESERVED_BYTES, Tables};
use super::last_layer::{self, CaseSet};
use super::plan::Plan;
use super::route::Route;
use super::search::{Extended, StepSearch, Wanted};
use super::stage::{Kind, Stage, Switch, Variant, Way};
use crate::cube3::{Cube3, MODEL};
use crate::runtime::{Context, Deadline, Limits};
use crate::{Error, ErrorCode, State};

/// What a candidate takes in each pool, with its starts and its entry in the set of known cubes.
const BYTES_A_CANDIDATE: u64 = 160;
/// What a listed solution takes for each step, here and as a front end's text.
const BYTES_A_LISTED_STEP: u64 = 200;
/// Without a time limit, pools grow to this many times their first size to meet a bound.
const MOST_GROWTH: usize = 256;

pub(crate) struct StepSolver {
    plan: Plan,
    tables: Tables,
}

#[derive(Default)]
pub(crate) struct Routes<'a> {
    /// The shortest first.
    pub routes: Vec<Route<'a>>,
    /// No pool before the last step was cut.
    pub is_exhaustive: bool,
    /// The last step has more solutions than these.
    pub is_cut: bool,
    pub was_stopped: bool,
    /// If it is exhaustive, it has every solution that is shorter than this.
    pub searched: usize,
    pub nodes: u64,
    /// A larger width would change something.
    may_widen: bool,
}

/// The settings of one pass.
#[derive(Clone, Copy)]
struct Pass<'a> {
    width: usize,
    /// The most candidates that fit in memory.
    most_width: usize,
    /// What the last step is to give.
    wanted: Wanted,
    /// A pool that is wide enough nearly always holds a skip of the last layer, which no person
    /// could plan.
    may_skip_last_layer: bool,
    context: &'a Context,
    deadline: Deadline<'a>,
}

impl StepSolver {
    pub fn new(plan: Plan) -> Self {
        Self { plan, tables: Tables::default() }
    }

    pub fn is_method(&self) -> bool {
        self.plan.is_method
    }

    /// Returns whether it has one step, whose solutions come in order of length.
    pub fn is_single(&self) -> bool {
        self.plan.stages.len() == 1
    }

    /// Returns whether it solves the cube.
    pub fn is_whole(&self) -> bool {
        self.plan.is_method || self.plan.is_joined
    }

    /// Returns the variants of the last step.
    pub fn last_variants(&self) -> &[Variant] {
        self.plan.stages.last().map_or(&[], |last| &last.variants)
    }

    /// Builds all tables, unless the deadline comes first.
    pub fn preload(&self, context: &Context, deadline: Deadline) -> Result<(), Error> {
        let variants = self.plan.stages.iter().flat_map(|stage| &stage.variants);
        for variant in variants.take_while(|_| !deadline.is_over()) {
            if let Way::Search(subgoal) = &variant.way {
                self.tables.get(subgoal, context)?;
            }
        }
        Ok(())
    }

    pub fn solve(
        &self,
        state: &State,
        limits: &Limits,
        context: &Context,
    ) -> Result<Routes<'_>, Error> {
        let (plan, deadline) = (&self.plan, limits.start());
        let root = |&rotation: &usize| {
            let held = state.apply(&MODEL.rotations()[rotation].transform);
            Candidate::root(Cube3::between(&held, &MODEL.solved()), rotation)
        };
        let roots: Vec<_> = plan.rotations.iter().map(root).collect();
        if plan.is_method {
            // Tables that are built in the first pass would make it seem slow.
            self.preload(context, limits.untimed())?;
        }
        let bytes =
            (context.memory.free() + RESERVED_BYTES / 2) / context.threads.busy().max(1) as u64;
        let fitting = |each: u64| {
            (bytes / each / (plan.stages.len() as u64 + 2)).clamp(256, 1 << 22) as usize
        };
        let (bound, most_width) =
            (limits.max_length.unwrap_or(usize::MAX), fitting(BYTES_A_CANDIDATE));
        let wanted = self.wanted(limits, fitting(BYTES_A_LISTED_STEP));
        let mut pass = Pass {
            width: plan.width.min(most_width),
            most_width,
            wanted,
            may_skip_last_layer: true,
            context,
            deadline,
        };
        if plan.is_method {
            (pass.wanted.last, pass.deadline) = (usize::MAX, limits.untimed());
        }
        let mut best = Routes::default();
        loop {
            let clock = Instant::now();
            let found = self.pass(&roots, pass)?;
            let (nodes, was_stopped, may_widen) =
                (best.nodes + found.nodes, found.was_stopped, found.may_widen);
            let is_better = match (found.routes.first(), best.routes.first()) {
                (Some(new), Some(old)) => {
                    new.length() < old.length() || (wanted.are_listed && !was_stopped)
                }
                (_, old) => old.is_none(),
            };
            best = Routes { nodes, was_stopped, ..if is_better { found } else { best } };
            let length = best.routes.first().map(Route::length);
            let is_enough = length.is_some_and(|it| {
                it <= bound && (limits.max_length.is_some() || limits.time.is_none())
            });
            let largest = match limits.time {
                Some(_) => most_width,
                None => most_width.min(MOST_GROWTH * plan.width),
            };
            // The last pass is as wide as the time left allows, since one that is cut short is wasted.
            let affordable =
                0.8 * deadline.seconds_left() / clock.elapsed().as_secs_f64().max(1e-4);
            let growth = if affordable > 16.0 { 4.0 } else { affordable };
            if is_enough
                || was_stopped
                || !may_widen
                || pass.width >= largest
                || length == Some(0)
                || growth < 1.1
            {
                best.was_stopped |= !is_enough && may_widen && growth < 1.1;
                return Ok(best);
            }
            let shorter = length.filter(|_| !wanted.are_listed).map_or(usize::MAX, |it| it - 1);
            pass = Pass {
                width: ((pass.width as f64 * growth) as usize).min(largest),
                wanted: Wanted {
                    last: if plan.is_method { shorter } else { shorter.min(bound) },
                    ..wanted
                },
                may_skip_last_layer: false,
                deadline,
                ..pass
            };
        }
    }

    /// Returns what the last step is to give. With a bound, a list has every length up to it.
    fn wanted(&self, limits: &Limits, fitting: usize) -> Wanted {
        let has_bound = limits.max_length.is_some()
            || self.plan.stages.last().is_some_and(|it| it.most.is_some());
        let (count, slack) = match limits.listing {
            Some(listing) if has_bound && listing.slack == 0 => {
                (listing.most.min(fitting), usize::MAX)
            }
            Some(listing) => (listing.most.min(fitting), listing.slack),
            // Some of the shortest may cancel with the moves on the inverse.
            None if self.plan.is_joined && !self.is_single() => (32, 0),
            None => (1, 0),
        };
        let keep = self.plan.stages.last().and_then(|last| last.keep).unwrap_or(usize::MAX);
        let last = limits.max_length.unwrap_or(usize::MAX);
        Wanted {
            count: count.min(keep),
            last,
            slack,
            are_final: true,
            are_listed: limits.listing.is_some(),
        }
    }

    fn pass(&self, roots: &[Candidate], pass: Pass) -> Result<Routes<'_>, Error> {
        let Pass { context, deadline, .. } = pass;
        let (stages, mut pools) = (&self.plan.stages, vec![roots.to_vec()]);
        let mut found = Routes { is_exhaustive: true, searched: usize::MAX, ..Routes::default() };
        for (at, stage) in stages.iter().enumerate() {
            let (pool, is_last) = (&pools[at][..], at + 1 == stages.len());
            // In a list, a step with a bound of its own keeps all that are within it.
            let keep =
                stage.keep.or(stage.most.filter(|_| pass.wanted.are_listed).map(|_| usize::MAX));
            let count = keep.unwrap_or(pass.width).min(pass.most_width);
            let wanted = match is_last {
                true => pass.wanted,
                false => Wanted {
                    count,
                    slack: usize::MAX,
                    are_final: false,
                    are_listed: false,
                    ..pass.wanted
                },
            };
            let mut next = match stage.variants[0].way {
                Way::Algorithm(set) => with_algorithms(set, pool, wanted, pass.may_skip_last_layer),
                Way::Search(_) => {
                    // A finish on the inverse is one on the normal side, backwards.
                    let switch = stage.switch.unwrap_or(self.plan.switch);
                    let switch = if stage.kind == Kind::Finish { Switch::None } else { switch };
                    StepSearch {
                        stage,
                        switch,
                        pool,
                        wanted,
                        tables: &self.tables,
                        context,
                        deadline,
                    }
                    .run()?
                }
            };
            if at == 0 && !next.was_ready {
                return Err(not_ready(stage));
            }
            found.nodes += next.nodes;
            found.was_stopped |= next.is_cut && deadline.is_over();
            if is_last {
                (found.is_cut, found.searched) = (next.is_cut, next.searched);
            } else if next.is_cut {
                found.is_exhaustive = false;
                found.may_widen |= keep.is_none();
            }
            if !is_last && !pass.wanted.are_listed {
                let mut known = HashSet::with_capacity(next.candidates.len());
                next.candidates.retain(|it| known.insert((it.cube.0.0, it.tag)));
            }
            pools.push(next.candidates);
        }
        found.routes = pools[stages.len()].iter().map(|last| self.route(*last, &pools)).collect();
        if self.plan.is_joined {
            found.routes.sort_by_cached_key(Route::length);
        }
        if self.plan.is_joined
            || !self.is_single()
            || found.routes.first().is_some_and(|it| it.length() == 0)
        {
            let mut known = HashSet::new();
            found.routes.retain(|route| known.insert((route.rotation, route.sides())));
        }
        found.routes.truncate(if pass.wanted.are_listed { usize::MAX } else { 1 });
        Ok(found)
    }

    fn route(&self, last: Candidate, pools: &[Vec<Candidate>]) -> Route<'_> {
        let (mut parts, mut candidate) = (Vec::with_capacity(self.plan.stages.len()), last);
        for (stage, pool) in self.plan.stages.iter().zip(pools).rev() {
            parts.push((&stage.variants[usize::from(candidate.variant)], candidate));
            candidate = pool[candidate.parent as usize];
        }
        parts.reverse();
        Route { rotation: candidate.parent as usize, parts, is_joined: self.plan.is_joined }
    }
}

/// Gives each candidate the algorithm of its case.
fn with_algorithms(set: CaseSet, pool: &[Candidate], wanted: Wanted, may_skip: bool) -> Extended {
    let mut candidates = Vec::new();
    for (index, parent) in pool.iter().enumerate() {
        if !may_skip && set == CaseSet::Oll && last_layer::is_skipped(&parent.cube) {
            continue;
        }
        let (_, turns) = set.solve(&parent.cube);
        let mut child = parent.child(index, turns.iter().copied(), turns.len());
        child.variant = 0;
        if usize::from(child.total) <= wanted.last {
            child.advance();
            candidates.push(child);
        }
    }
    candidates.sort_by_cached_key(|it| it.total);
    candidates.truncate(wanted.count);
    Extended { candidates, was_ready: true, ..Extended::default() }
}

fn not_ready(stage: &Stage) -> Error {
    let (step, needed, chain) = match stage.kind {
        Kind::Dr => ("dr", "EO on an axis that suits it", "eo > dr"),
        Kind::Htr => ("htr", "DR on its axis", "eo > dr > htr"),
        Kind::Fr | Kind::FrLeavingSlice => ("fr", "HTR", "eo > dr > htr > fr"),
        _ => ("a finish", "DR or HTR", "eo > dr > htr > finish"),
    };
    let message = format!(
        "{step} needs {needed}, which the cube lacks; begin sooner, as in {chain}, or give the moves so far"
    );
    Error::new(ErrorCode::Unsupported, message)
}
