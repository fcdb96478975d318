//! Solves any state of any puzzle from its generators, by inserting macros into a skeleton.
//!
//! `pieces` and `invariants` derive the orbits. `plan` orders them as phases, for each of which
//! `mining` finds macros. `beam` and `scan` insert those, `setups` finishes a phase by 3-cycles, and
//! `word_chain` solves whatever has none. `passes` repeats all that for as long as there is time.

mod beam;
mod invariants;
mod library;
mod macros;
mod mining;
mod nearness;
mod passes;
mod pieces;
mod plan;
mod pool;
mod problem;
mod scan;
mod setups;
mod stored_plan;
mod symmetry;
mod tables;
#[cfg(test)]
mod tests;
mod word_chain;
mod words;

use std::sync::OnceLock;

use crate::group::{Budget, Images};
use crate::runtime::{Context, Deadline, Stopped};
use invariants::Invariant;
pub(crate) use invariants::Quantity;
use nearness::Nearness;
pub(crate) use passes::Found;
use passes::Passes;
use pieces::Pieces;
use problem::{Mismatch, Problem};
pub(crate) use tables::{Lack, Tables};
use word_chain::{Factored, WordChain};
pub(crate) use words::Power;
use words::Steps;

/// Some moves and a goal, as orbits of pieces.
pub(crate) struct Insertions {
    pieces: Pieces,
    steps: Steps,
    invariants: Vec<Invariant>,
    /// The goal on the puzzle's own points, and on those of `pieces`.
    goal: Vec<u32>,
    colors: Vec<u16>,
    /// The orbits that are to be solved first, in this order. The plan chooses for the others.
    order: Vec<usize>,
    nearness: OnceLock<Nearness>,
}

/// How a solve ended.
pub(crate) enum Ending {
    /// The best word so far, if there is one. Whether the time is up, the deadline says.
    Searched(Option<Found>),
    /// It is proved that no moves lead to the goal.
    Unreachable,
    /// No word was found, and none is ruled out.
    Unknown,
}

/// Why no moves lead to the goal. An orbit is given by one of the puzzle's points in it.
pub(crate) enum Obstacle {
    /// No move changes the color on this point, and it is wrong.
    Fixed(u32),
    /// This orbit has other pieces than the goal has.
    Pieces(u32),
    /// These are all the invariants that differ from the goal's, and no moves change just those.
    Invariants(Vec<(Quantity, u32)>),
}

impl Insertions {
    pub const MOST_POINTS: usize = Pieces::MOST_POINTS;

    /// Each step comes with where it sends each point. Returns `None` if they displace more than
    /// [`Self::MOST_POINTS`].
    pub fn new(
        images: &[Images],
        powers: Vec<Power>,
        generators: &[Images],
        goal: &[u32],
    ) -> Option<Self> {
        let mut pieces = Pieces::new(images, generators, goal)?;
        let own = problem::named(&pieces, goal).0;
        let invariants = invariants::add(&mut pieces, &own);
        let steps = Steps::new(powers, std::mem::take(&mut pieces.images));
        let colors = problem::named(&pieces, goal).0;
        Some(Self {
            pieces,
            steps,
            invariants,
            goal: goal.into(),
            colors,
            order: Vec::new(),
            nearness: OnceLock::new(),
        })
    }

    pub fn with_order(self, order: Vec<usize>) -> Self {
        Self { order, ..self }
    }

    pub fn order(&self) -> &[usize] {
        &self.order
    }

    /// Returns each of the puzzle's points that moves displace, after its orbit.
    pub fn sources(&self) -> impl Iterator<Item = (usize, u32)> {
        self.pieces.orbits.iter().enumerate().flat_map(|(number, orbit)| {
            let sources = orbit.points.clone().flat_map(|point| self.pieces.sources(point));
            sources.map(move |&source| (number, source))
        })
    }

    pub fn goal(&self) -> &[u32] {
        &self.goal
    }

    /// Returns an upper bound on the binary logarithm of the number of states.
    pub fn most_bits(&self) -> f64 {
        self.bits(&Vec::from_iter(0..self.pieces.orbits.len()))
    }

    /// Returns the binary logarithm of the number of ways to arrange the pieces of some orbits.
    pub fn bits(&self, orbits: &[usize]) -> f64 {
        let mut counts = vec![0; self.colors.len()];
        let mut bits = 0.0;
        for orbit in orbits
            .iter()
            .filter(|&&it| self.source(it).is_some())
            .map(|&it| &self.pieces.orbits[it])
        {
            for (placed, piece) in
                self.colors[orbit.points.clone()].chunks(orbit.twists).enumerate()
            {
                piece.iter().for_each(|&color| counts[usize::from(color)] += 1);
                let alike = f64::from(counts[usize::from(piece[0])]);
                bits += (((placed + 1) * orbit.twists) as f64 / alike).log2();
            }
        }
        bits
    }

    /// Returns one of the puzzle's points in an orbit. An invariant has none.
    pub fn source(&self, orbit: usize) -> Option<u32> {
        self.pieces.sources(self.pieces.orbits[orbit].points.start).first().copied()
    }

    /// Returns the number of pieces in an orbit.
    pub fn count(&self, orbit: usize) -> usize {
        self.pieces.orbits[orbit].pieces()
    }

    fn families_moving(&self, orbit: usize) -> usize {
        let firsts = Vec::from_iter(self.pieces.orbits[orbit].firsts());
        let moves = |&step: &u16| self.steps.sent(&firsts, &[step]) != firsts;
        self.steps.families.iter().filter(|family| family.iter().any(moves)).count()
    }

    fn problem(&self, start: &[u32]) -> Result<Problem, Mismatch> {
        Problem::new(&self.pieces, &self.invariants, start, &self.goal)
    }

    /// Returns a plain reason why no moves take `start` to the goal, if there is one.
    pub fn obstacle(&self, start: &[u32]) -> Option<Obstacle> {
        let problem = match self.problem(start) {
            Ok(problem) => problem,
            Err(Mismatch::Fixed(point)) => return Some(Obstacle::Fixed(point)),
            Err(Mismatch::Pieces(orbit)) => return self.source(orbit).map(Obstacle::Pieces),
        };
        let shown: Vec<_> = self.invariants.iter().map(|it| it.shown_by).collect();
        let budget = Budget { bytes: 1 << 22, steps: 1e8, is_stopped: &|| false };
        let chain = WordChain::new(&self.steps, self.pieces.points(&shown), &budget).ok()?;
        let Ok(Factored::None) =
            chain.factor(&self.steps, &problem.start, &problem.goal, Deadline::default())
        else {
            return None;
        };
        let differs = |it: &&Invariant| {
            problem.penalties(&self.pieces.firsts(&[it.shown_by]), &problem.start, &problem.goal)
                > 0
        };
        let differing = self.invariants.iter().filter(differs);
        Some(Obstacle::Invariants(
            differing.filter_map(|it| Some((it.quantity, self.source(it.of)?))).collect(),
        ))
    }

    /// Looks for ever shorter words that take `start` to the goal, until one `is_enough`, or the
    /// time or the memory is used up. Adds the insertions that it tries to `tried`.
    pub fn solve(
        &self,
        tables: &Tables,
        start: &[u32],
        is_enough: &dyn Fn(usize) -> bool,
        (context, deadline): (&Context, Deadline),
        tried: &mut u64,
    ) -> Ending {
        let Ok(problem) = self.problem(start) else { return Ending::Unreachable };
        let factor = |chain: &WordChain| match chain.factor(
            &self.steps,
            &problem.start,
            &problem.goal,
            deadline,
        ) {
            Ok(Factored::Word(word)) => Ok(word),
            Ok(Factored::None) => Err(Ending::Unreachable),
            Ok(Factored::Unknown) => Err(Ending::Unknown),
            Err(Stopped) => Err(Ending::Searched(None)),
        };
        let opening = match factor(&tables.small_chain) {
            Ok(word) => word,
            Err(ending) => return ending,
        };
        let mut passes = Passes {
            solver: self,
            tables,
            problem: &problem,
            opening,
            context,
            deadline,
            tried,
            best: None,
        };
        if passes.improve(is_enough).is_err() || passes.best.is_some() {
            return Ending::Searched(passes.best);
        }
        // The group has an invariant that no phase knows of.
        match tables.whole_chain(self, context, deadline).map(|chain| chain.map(factor)) {
            Ok(Some(Ok(word))) => Ending::Searched(Some(Found { word, lengths: Vec::new() })),
            Ok(Some(Err(ending))) => ending,
            Ok(None) => Ending::Unknown,
            Err(Stopped) => Ending::Searched(None),
        }
    }
}
