//! Ranked algorithms for the cases of a set.

use std::collections::HashSet;
use std::fmt;
use std::sync::{Mutex, OnceLock};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::commutators::Commutators;
use super::pattern::state_of;
use super::shared_search::SharedSearch;
use super::{Case, CaseRecord, CaseSet, Source, stopped};
use crate::cube3::MODEL;
use crate::notation::Move;
use crate::pruning::Resources;
use crate::puzzle::{Choice, Face, MoveSet};
use crate::runtime::{Deadline, Stopped};
use crate::search::{Auf, SearchMoves};
use crate::solve::{SetSettings, without_aufs};
use crate::{Alg, Error, ErrorCode, Limits, Metric, Outcome, Solver, SolverBuilder, State};

/// The algorithms of a case that are ranked, unless more are asked for.
const MOST_RANKED: usize = 100_000;

/// Finds the algorithms of a [`CaseSet`]. Its cases share one search, so keep it for all of them.
/// Threads may share it.
///
/// ```
/// use twistle::{CaseSet, CaseSolver, Limits, Solver};
///
/// let oll = CaseSet::named("oll")?;
/// let solver = CaseSolver::new(&oll, Solver::builder(oll.puzzle()).moves(["R", "U", "F"]))?;
/// let record = solver.solve(oll.select("45")?[0], &Limits::default())?;
/// assert_eq!(record.algorithms.map(|list| list[0].length), Some(6));
/// # Ok::<(), twistle::Error>(())
/// ```
pub struct CaseSolver {
    set: CaseSet,
    settings: SetSettings,
    moves: SearchMoves,
    aufs: Vec<Auf>,
    shared: Mutex<Option<SharedSearch>>,
    /// For the cases that the shared search leaves. It proves which are unreachable.
    alone: Solver,
    /// That solver is the H48 search, which takes no AUF.
    is_whole_cube: bool,
    commutators: OnceLock<Commutators>,
}

/// An algorithm for a case, as plain data.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct AlgorithmRecord {
    /// The moves, with any AUF before and after.
    pub moves: String,
    /// The number of moves in the solver's metric, without the AUFs.
    pub length: usize,
    /// What those moves cost. With no costs, it is the length.
    pub cost: f64,
    /// In a set of 3-cycles, the moves as `[A: [B, C]]`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub commutator: Option<String>,
}

/// An algorithm without its AUFs.
struct Found {
    moves: Vec<Move>,
    length: usize,
    commutator: Option<Alg>,
}

/// What is wanted of one case.
#[derive(Clone, Copy)]
struct Wish<'a> {
    slack: usize,
    longest: usize,
    most: usize,
    limits: &'a Limits,
    deadline: Deadline<'a>,
}

impl CaseSolver {
    /// Returns a solver with the moves, metric, costs, threads, memory, cache and listener of
    /// `settings`. The set has its own goal and AUF, and the method is the optimal one.
    pub fn new(set: &CaseSet, settings: SolverBuilder) -> Result<Self, Error> {
        /// The place of the 2x2x2's DBL corner.
        const ANCHOR: usize = 6;
        let (puzzle, points) = (set.puzzle(), &set.0.points);
        let usual = match &set.0.source {
            Source::Cycles { moves, .. } => Some(moves.clone()),
            Source::Start(start) => {
                let is_2x2x2 = puzzle.cube_shape().is_some_and(|shape| shape.size == 2);
                let is_anchored = is_2x2x2 && start.moved_places(points).all(|it| it != ANCHOR);
                is_anchored.then(|| ["U", "R", "F"].map(String::from).into())
            }
        };
        let (builder, settings) = settings.for_set(puzzle, usual)?;
        let SetSettings { names, metric, costs, .. } = &settings;
        costs.iter().try_for_each(|costs| costs.check(puzzle))?;
        if matches!(set.0.source, Source::Cycles { .. })
            && !matches!(metric, Metric::Htm | Metric::Stm)
        {
            let message =
                "commutators count each turn of a face or a slice as one move, in htm or stm";
            return Err(Error::new(ErrorCode::Unsupported, message));
        }
        let choice = Choice { names: names.as_deref(), metric: *metric, is_free_to_rotate: false };
        let moves =
            SearchMoves::new(MoveSet::new(puzzle, &choice, MoveSet::MOST_STEPS)?, points.clone());
        let is_whole_cube = *puzzle == *MODEL
            && set.0.goal.is_none()
            && names.is_none()
            && matches!(metric, Metric::Htm | Metric::Qtm);
        let has_auf = set.0.equivalence.aufs.len() > 1;
        let builder = set.0.goal.iter().cloned().fold(builder, SolverBuilder::goal);
        Ok(Self {
            set: set.clone(),
            alone: builder.auf(has_auf && !is_whole_cube).build()?,
            settings,
            moves,
            aufs: Auf::all(puzzle, has_auf)?,
            shared: Mutex::default(),
            is_whole_cube,
            commutators: OnceLock::new(),
        })
    }

    /// Returns the most threads that the solver uses.
    pub fn threads(&self) -> usize {
        self.alone.threads()
    }

    /// Returns a case with its shortest algorithms, and those within the [slack](Limits::slack), the
    /// cheapest first. A 3-cycle gets the shortest commutators that are found.
    ///
    /// [`Limits::max_solutions`] keeps the cheapest. A case with no algorithm is an error, with the
    /// code of a [`NoSolution`](crate::NoSolution).
    pub fn solve(&self, case: &Case, limits: &Limits) -> Result<CaseRecord, Error> {
        let (algorithms, complete) =
            self.algorithms(self.set.0.number_of(case)?, &case.state, &[], limits)?;
        let mut untimed = limits.clone();
        untimed.time = None;
        let record = self.set.record(case, &untimed)?;
        Ok(CaseRecord { algorithms: Some(algorithms), complete: Some(complete), ..record })
    }

    /// As [`CaseSolver::solve`] for the case of `state`, with the rotation and the AUFs that this
    /// state needs. The setup is then the inverse of the first algorithm. A state that is solved up
    /// to AUF has no case.
    pub fn solve_state(&self, state: &State, limits: &Limits) -> Result<Option<CaseRecord>, Error> {
        let (set, puzzle) = (&*self.set.0, self.set.puzzle());
        let location = set.locate(state)?;
        let Some(number) = location.number else { return Ok(None) };
        let held = state_of(puzzle, &set.points, &location.colors);
        let rotation = &puzzle.rotations()[location.rotation].moves;
        let (algorithms, complete) = self.algorithms(number, &held, rotation, limits)?;
        let setup = puzzle.invert(&puzzle.parse_alg(&algorithms[0].moves)?)?.to_string();
        let Case { name, probability, .. } = set.cases[number].clone();
        Ok(Some(CaseRecord {
            name,
            setup,
            probability,
            algorithms: Some(algorithms),
            complete: Some(complete),
        }))
    }

    /// Returns at least one algorithm for a state of a case, and whether the list is whole.
    fn algorithms(
        &self,
        number: usize,
        state: &State,
        rotation: &[Move],
        limits: &Limits,
    ) -> Result<(Vec<AlgorithmRecord>, bool), Error> {
        let listing = limits.listing.unwrap_or_default();
        let wish = Wish {
            slack: listing.slack,
            longest: limits.max_length.unwrap_or(usize::MAX),
            most: listing.most.max(MOST_RANKED),
            limits,
            deadline: limits.start(),
        };
        let mut found = Vec::new();
        let ending = match &self.set.0.source {
            Source::Cycles { cycles, .. } => self.commutators(cycles[number], wish, &mut found),
            Source::Start(_) => self.search(number, state, wish, &mut found),
        };
        // What was found before the time ran out is still the shortest.
        let is_whole = match ending {
            Err(error) if found.is_empty() || error.code() != ErrorCode::Timeout => {
                return Err(error);
            }
            ending => ending.unwrap_or(false),
        };
        let ranked = match &self.settings.costs {
            Some(costs) => costs.rank(self.set.puzzle(), found.iter().map(|it| Ok(&it.moves)))?,
            None => {
                found.sort_by_cached_key(|it| it.length);
                found.iter().map(|it| it.length as f64).enumerate().collect()
            }
        };
        let record = |&(at, cost): &(usize, f64)| {
            let found = &found[at];
            let [before, after] =
                self.aufs_for(state, &found.moves).expect("an algorithm misses its goal");
            let moves =
                Alg::from_moves([rotation, before, &found.moves, after].concat()).to_string();
            let commutator = found.commutator.as_ref().map(Alg::to_string);
            AlgorithmRecord { moves, length: found.length, cost, commutator }
        };
        let records = ranked.iter().take(listing.most).map(record).collect();
        Ok((records, is_whole && found.len() <= listing.most))
    }

    /// Replays an algorithm, and returns the AUFs before and after with which it meets the goal.
    fn aufs_for(&self, state: &State, moves: &[Move]) -> Option<[&[Move]; 2]> {
        let (set, effect) = (&*self.set.0, self.set.puzzle().transform_of(moves));
        self.aufs.iter().find_map(|before| {
            let end = state.apply(&before.transform).apply(&effect);
            let is_goal = |after: &&Auf| {
                set.equivalence.seen(&set.points.colors(&end.apply(&after.transform)))
                    == set.equivalence.mask
            };
            Some([&before.moves[..], &self.aufs.iter().find(is_goal)?.moves])
        })
    }

    fn commutators(
        &self,
        cycle: [u32; 3],
        wish: Wish,
        found: &mut Vec<Found>,
    ) -> Result<bool, Error> {
        let (puzzle, SetSettings { names, metric, .. }) = (self.set.puzzle(), &self.settings);
        let stop = |stop| stopped(stop, wish.deadline);
        if self.commutators.get().is_none() {
            let _sole = wish.deadline.lock(&self.shared).map_err(stop)?;
            if self.commutators.get().is_none() {
                let names = names.as_deref().unwrap_or_default();
                _ = self.commutators.set(Commutators::new(puzzle, names, *metric, wish.deadline)?);
            }
        }
        let commutators = self.commutators.get().expect("they have been listed");
        for (form, alg) in commutators.solve(cycle, wish.slack, wish.deadline).map_err(stop)? {
            let moves = puzzle.flat_moves(&alg)?;
            found.push(Found { length: moves.len(), moves, commutator: Some(form) });
        }
        found.retain(|it| it.length <= wish.longest);
        if found.is_empty() {
            let message =
                "no commutator of these moves is found that is short enough, but there may be one";
            return Err(Error::new(ErrorCode::TooLong, message));
        }
        Ok(true)
    }

    fn search(
        &self,
        number: usize,
        state: &State,
        wish: Wish,
        found: &mut Vec<Found>,
    ) -> Result<bool, Error> {
        if !self.is_whole_cube {
            self.list(state, 0, wish)?;
        }
        let mut length = 1;
        self.share(number, wish, found, &mut length)
            .map_err(|stop| stopped(stop, wish.deadline))?;
        let mut known: HashSet<_> =
            found.iter().map(|it| Alg::from_moves(it.moves.clone()).to_string()).collect();
        let mut is_whole = true;
        let last = |found: &[Found]| {
            found.first().map_or(usize::MAX, |it| it.length.saturating_add(wish.slack))
        };
        while is_whole && length <= last(found).min(wish.longest) && found.len() < wish.most {
            for start in self.starts(state) {
                let (list, is_complete) = self.list(&start, length, wish)?;
                is_whole &= is_complete;
                for moves in list.iter().flat_map(|moves| self.variants(moves)) {
                    if self.aufs_for(state, &moves).is_some()
                        && known.insert(Alg::from_moves(moves.clone()).to_string())
                    {
                        found.push(Found { moves, length, commutator: None });
                    }
                }
            }
            length += 1;
        }
        match found.is_empty() {
            true if is_whole => {
                let message =
                    format!("no algorithm is that short; it takes at least {length} moves");
                Err(Error::new(ErrorCode::NoneWithinLength, message))
            }
            true => Err(stopped(Stopped, wish.deadline)),
            false => Ok(is_whole && length > last(found).min(wish.longest)),
        }
    }

    /// Takes a case's algorithms from the shared search, and sets `length` to the first that it has
    /// not searched.
    fn share(
        &self,
        number: usize,
        wish: Wish,
        found: &mut Vec<Found>,
        length: &mut usize,
    ) -> Result<(), Stopped> {
        /// Beyond these lengths the H48 search is faster, for a few cases and for many.
        const LONGEST: [usize; 2] = [11, 13];
        const MANY_CASES: usize = 400;
        let (set, context, deadline) = (&*self.set.0, self.alone.context(), wish.deadline);
        let Source::Start(start) = &set.source else { return Ok(()) };
        let free_bytes = &|_| context.memory.free();
        let resources = Resources {
            moves: &self.moves,
            store: &self.settings.store,
            context,
            deadline,
            free_bytes,
        };
        let mut shared = deadline.lock(&self.shared)?;
        let _permit = context.threads.join();
        if shared.as_ref().is_none_or(|shared| shared.slack < wish.slack) {
            let is_large = set.cases.len() >= MANY_CASES;
            let longest = match (self.is_whole_cube, self.settings.metric) {
                (true, Metric::Htm) => LONGEST[usize::from(is_large)],
                (true, _) => LONGEST[usize::from(is_large)] + 2,
                (false, _) => usize::MAX,
            };
            *shared = None;
            *shared = Some(SharedSearch::new((set, start), wish.slack, longest, resources)?);
        }
        let (shared, mut ending) = (shared.as_mut().expect("it has been started"), Ok(()));
        while ending.is_ok()
            && shared.is_open(number, wish.slack)
            && shared.length <= wish.longest
            && shared.can_go_on()
        {
            ending = shared.advance(set, &self.aufs, resources);
        }
        let paths = &shared.found[number];
        let last =
            paths.first().map_or(0, |it| it.len().saturating_add(wish.slack)).min(wish.longest);
        let spell = |path: &Vec<u16>| Found {
            moves: self.moves.set.spell(path).concat(),
            length: path.len(),
            commutator: None,
        };
        found.extend(paths.iter().take_while(|path| path.len() <= last).take(wish.most).map(spell));
        *length = paths.get(found.len()).map_or(shared.length, Vec::len).min(shared.length);
        ending
    }

    /// Returns the states to solve for a case. The H48 search needs one for each pair of AUFs, but
    /// only one of those that a rotation about U makes of each other.
    fn starts(&self, state: &State) -> Vec<State> {
        if !self.is_whole_cube || self.aufs.len() == 1 {
            return vec![state.clone()];
        }
        let (y, mut starts) = (MODEL.transform_of(&[Move::new("y", 1)]), Vec::new());
        for (before, after) in
            self.aufs.iter().flat_map(|it| self.aufs.iter().map(move |other| (it, other)))
        {
            let start = state.recolored(&after.transform).apply(&before.transform);
            if !(0..4)
                .any(|times| starts.contains(&start.recolored(&y.pow(-times)).apply(&y.pow(times))))
            {
                starts.push(start);
            }
        }
        starts
    }

    /// Returns the algorithms that a solution of one of [`CaseSolver::starts`] may stand for.
    fn variants(&self, moves: &[Move]) -> Vec<Vec<Move>> {
        const AROUND: [Face; 4] = [Face::R, Face::F, Face::L, Face::B];
        match (self.aufs.len() > 1, self.is_whole_cube) {
            (false, _) => return vec![moves.into()],
            (true, false) => return vec![without_aufs(moves).into()],
            (true, true) => {}
        }
        let face = |step: &Move| Face::in_label(&step.family)[0];
        let is_together = |a: &Move, b: &Move| face(a).axis() == face(b).axis();
        let mut runs = moves.chunk_by(is_together);
        if [runs.next(), runs.next_back()]
            .into_iter()
            .flatten()
            .flatten()
            .any(|it| face(it) == Face::U)
        {
            return Vec::new();
        }
        let rotated = |times: usize| {
            let turned = |step: &Move| match AROUND.iter().position(|&it| it == face(step)) {
                Some(at) => Move::new(AROUND[(at + times) % 4].name(), step.amount),
                None => step.clone(),
            };
            let mut moves: Vec<_> = moves.iter().map(turned).collect();
            moves.chunk_by_mut(is_together).for_each(|run| run.sort_by_cached_key(face));
            moves
        };
        (0..4).map(rotated).collect()
    }

    /// Returns the solutions of one state with at most `length` moves, and whether that is all.
    fn list(
        &self,
        state: &State,
        length: usize,
        wish: Wish,
    ) -> Result<(Vec<Vec<Move>>, bool), Error> {
        let mut limits =
            wish.limits.clone().max_length(length).slack(length).max_solutions(wish.most);
        limits.time = Duration::try_from_secs_f64(wish.deadline.seconds_left()).ok();
        match self.alone.solve(state, &limits)? {
            Outcome::Solved(solution) => {
                let list = solution.list().iter().map(|alg| state.puzzle().flat_moves(alg));
                Ok((list.collect::<Result<_, _>>()?, !solution.is_cut_short()))
            }
            Outcome::NoneWithinLength { .. } => Ok((Vec::new(), true)),
            outcome @ Outcome::Unreachable => Err(Error::new(ErrorCode::Unreachable, outcome)),
            _ => Err(stopped(Stopped, wish.deadline)),
        }
    }
}

impl fmt::Debug for CaseSolver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CaseSolver").field("set", &self.set).finish_non_exhaustive()
    }
}
