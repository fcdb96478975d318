//! How many states lie at each distance from the solved one or from a goal, by breadth-first search.

use super::PhaseSolver;
use super::goal::End;
use crate::group::{Chain, Coloring, Numbering, inverse, is_distinct};
use crate::pruning::{GroupGraph, StateSet};
use crate::runtime::{Context, Deadline, Event, Job};
use crate::search::{Packing, Wanted};
use crate::{Error, ErrorCode, State};

/// How many of the farthest states are kept.
const EXAMPLES: usize = 100;

/// The number of states at each distance from the solved one.
///
/// ```
/// use twistle::{Limits, Puzzle, Solver};
///
/// let distances = Solver::builder(&Puzzle::magic_squares()).distances(&Limits::default())?;
/// assert_eq!(distances.counts()[..4], [1, 3, 7, 14]);
/// assert_eq!((distances.counts().len() - 1, distances.farthest().len()), (22, 5));
/// # Ok::<(), twistle::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Distances {
    counts: Vec<u64>,
    is_complete: bool,
    farthest: Vec<State>,
}

impl Distances {
    /// Keeps the first few of `farthest`, if the counts are complete.
    pub(crate) fn new(
        counts: Vec<u64>,
        is_complete: bool,
        farthest: impl IntoIterator<Item = State>,
    ) -> Self {
        let farthest = farthest.into_iter().take(if is_complete { EXAMPLES } else { 0 }).collect();
        Self { counts, is_complete, farthest }
    }

    /// Returns the exact number of states that take 0, 1, 2, ... moves to make. States of a
    /// built-in puzzle that differ only in orientation count once.
    pub fn counts(&self) -> &[u64] {
        &self.counts
    }

    /// Returns whether these are all the states, and the memory and the limits cut nothing off.
    pub fn is_complete(&self) -> bool {
        self.is_complete
    }

    /// Returns up to 100 of the states at the greatest distance, if the counts are complete and are
    /// not those of a goal.
    pub fn farthest(&self) -> &[State] {
        &self.farthest
    }
}

/// A count in the making.
struct Count<'a> {
    phase: &'a PhaseSolver,
    context: &'a Context,
    deadline: Deadline<'a>,
    last: usize,
    /// The solved state in each orientation that the moves may reach. Every state comes once for each.
    starts: &'a [Coloring],
    /// The starts are the cases that meet a goal, and each counts.
    is_partial: bool,
    distances: Distances,
}

/// The colors on some points of a state.
type Sample = Vec<(u32, u32)>;

impl PhaseSolver {
    /// Counts the cases at each distance from a mask or a subgroup, up to the `last`. A case is all
    /// the states that the goal cannot tell apart.
    pub fn goal_distances(
        &self,
        last: usize,
        context: &Context,
        deadline: Deadline,
    ) -> Result<Distances, Error> {
        /// Up to this many sequences, storing each case is quicker than a table of all.
        const FEW: f64 = 1e6;
        let refuse = |message| Err(Error::new(ErrorCode::TooLarge, message));
        let outline = self.end.outline().expect("it has a goal");
        if !outline.is_exact {
            return refuse("too many arrangements meet this goal to count its cases");
        }
        let tables = match self.solved_tables(context, deadline) {
            Ok(Some(tables)) => tables,
            Ok(None) => return Err(Error::new(ErrorCode::Unreachable, "no state meets this goal")),
            Err(_) => return Ok(Distances::default()),
        };
        let is_mask = matches!(self.end, End::Partial(..));
        let is_near = self.moves.automaton(Wanted::Shortest).count(last.min(64)) < FEW && last < 64;
        let exact = self.with_resources(context, deadline, |resources| match is_mask && is_near {
            true => None,
            false => {
                // A table of a whole group needs its stabilizer chain.
                self.prover.chain(&self.moves.action, deadline).ok()?;
                tables.exact(f64::MAX, self, resources).ok()?
            }
        });
        if let Some(exact) = exact {
            let mut counts = exact.table().counts();
            let is_complete = counts.len() - 1 <= last;
            counts.truncate(last.saturating_add(1));
            return Ok(Distances { counts, is_complete, farthest: Vec::new() });
        }
        if !is_mask {
            return refuse(
                "the table of this subgroup's cosets does not fit in the memory or the time; fewer moves make it smaller",
            );
        }
        let (starts, distances) = (&tables.goals[..], Distances::default());
        let mut count =
            Count { phase: self, context, deadline, last, starts, is_partial: true, distances };
        count.sparsely();
        Ok(count.distances)
    }

    /// Counts the states up to the `last` distance.
    pub fn distances(&self, last: usize, context: &Context, deadline: Deadline) -> Distances {
        let solved = self.puzzle.solved();
        let (goal_states, colors) =
            (self.goal_states(&solved), self.moves.action.points.colors(&solved));
        let (_, starts) =
            goal_states.relative_to(&self.moves.action, &colors).expect("it is a goal");
        let distances = Distances::default();
        let mut count =
            Count { phase: self, context, deadline, last, starts, is_partial: false, distances };
        let chain = match is_distinct(&starts[0]) {
            true => self.prover.chain(&self.moves.action, deadline).unwrap_or(None),
            false => None,
        };
        let farthest =
            chain.and_then(|chain| count.densely(chain)).unwrap_or_else(|| count.sparsely());
        let state = |sample: Sample| {
            let sample = sample.into_iter().map(|(point, name)| (point, colors[name as usize]));
            self.moves.action.points.state(&solved, sample)
        };
        let mut distances = count.distances;
        // Of the orientations in which a state was found, one is enough.
        for state in farthest.into_iter().filter(|_| distances.is_complete).map(state) {
            let rotations = self.puzzle.rotations().iter();
            let mut rotated = rotations.map(|rotation| state.recolored(&rotation.transform));
            if distances.farthest.len() < EXAMPLES
                && !rotated.any(|it| distances.farthest.contains(&it))
            {
                distances.farthest.push(state);
            }
        }
        distances
    }
}

impl Count<'_> {
    /// Notes the next count, unless it is past the last distance.
    fn record(&mut self, states: u64) -> bool {
        let distance = self.distances.counts.len();
        if distance <= self.last {
            self.distances.counts.push(states);
            self.context.notify(Event::Distance { distance, states });
        }
        distance <= self.last
    }

    /// Counts with a bit for each element of the group. Returns `None` if they do not fit.
    fn densely(&mut self, chain: &Chain) -> Option<Vec<Sample>> {
        /// Up to this many states, storing each is quicker than numbering them all.
        const FEW: f64 = 1e5;
        let Self { phase, deadline, .. } = *self;
        if (0..=self.last.min(64))
            .map(|length| phase.moves.automaton(Wanted::Shortest).count(length))
            .sum::<f64>()
            < FEW
        {
            return None;
        }
        let steps: Vec<_> = phase.moves.inverse_images().collect();
        let numbering = Numbering::new(chain, steps.len());
        let numbering = numbering
            .filter(|it| GroupGraph::bytes(it, steps.len()) <= self.context.memory.limit)?;
        let job = Job::silent(self.context.threads.size, deadline);
        let graph = GroupGraph::new(chain, numbering, &steps, &job).ok()?;
        let starts: Vec<_> = self.starts.iter().filter_map(|it| graph.cell(chain, it)).collect();
        let mut nothing = vec![(); graph.numbering.rows * graph.numbering.columns];
        let (mut farthest, mut is_whole) = (Vec::new(), true);
        let ending = graph.search(&starts, &mut nothing, drop, &job, |_, count, frontier| {
            farthest = frontier.cells().take(EXAMPLES * starts.len()).collect();
            is_whole = self.record(count / starts.len() as u64);
            is_whole
        });
        self.distances.is_complete = is_whole && ending.is_ok();
        let colors = |cell| (0..).zip(inverse(&graph.numbering.element(chain, cell))).collect();
        Some(farthest.into_iter().map(colors).collect())
    }

    /// Counts by storing each state, for as long as they fit.
    fn sparsely(&mut self) -> Vec<Sample> {
        let Self { phase, deadline, starts, .. } = *self;
        let packing = Packing::new(&phase.moves.action, &starts[0]);
        let Ok(shuffles) = packing.shuffles(phase.moves.inverse_images(), deadline) else {
            self.record(1);
            return Vec::new();
        };
        let automaton = phase.moves.automaton(Wanted::Shortest);
        let mut set =
            StateSet::around(packing.width, starts.iter().map(|start| packing.pack(start)));
        let bytes = self.context.memory.limit.saturating_sub(shuffles.bytes());
        let copies = if self.is_partial { 1 } else { set.len() };
        while !set.frontier().is_empty() {
            let (frontier, inner) =
                (set.frontier().len(), set.level(set.radius().saturating_sub(1)).len());
            // The growth slows down from level to level, but seldom by half.
            let least = set.len() as f64 + (frontier as f64).powi(2) / inner as f64 / 2.0;
            if !self.record((frontier / copies) as u64)
                || set.bytes_for(least) > bytes as f64
                || (set.radius() == self.last && frontier > 1 << 12)
                || set.grow(&shuffles, automaton, bytes, &|| deadline.is_over()).is_err()
            {
                return Vec::new();
            }
        }
        self.distances.is_complete = true;
        let farthest = set.level(set.radius() - 1).take(EXAMPLES * copies);
        farthest.map(|number| packing.unpack(set.state(number))).collect()
    }
}
