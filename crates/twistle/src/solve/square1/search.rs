//! Depth-first search of the Square-1 by slashes, from its shape down to the perimeter.
//!
//! A search of *width* `w` enters the perimeter only within `w` slashes of the cube shape. Width 0
//! is the usual two-phase search, and the perimeter's radius misses nothing. Solutions are densest
//! near the cube shape, so each number of slashes is tried from narrow to wide.

use std::ops::ControlFlow::{self, Break, Continue};

use web_time::Instant;

use super::Square1;
use super::layers::{Layers, Pair, spell};
use super::tables::{Perimeter, ShapeGraph};
use crate::Metric;
use crate::notation::Move;
use crate::runtime::{Effort, Stopped};
use crate::search::{Path, Search, Task, Verdict, Wanted};

/// The searches from one state to the solver's goal.
pub(super) struct SlashSearch<'a> {
    pub solver: &'a Square1,
    pub task: Task<'a>,
    pub start: Layers,
    /// The equator differs from the goal's.
    pub is_flipped: bool,
    /// The solutions are undone, since the task leads from the goal to `start`.
    pub is_inverted: bool,
    /// Those of the latest walk. Each has one more pair than slashes.
    pub solutions: Vec<Vec<Pair>>,
    pub effort: Effort,
}

/// What one walk of the tree looks for.
#[derive(Clone, Copy)]
pub(super) struct Walk {
    pub slashes: u8,
    pub width: u8,
    /// How many of the first and the last pair must turn nothing, if that matters.
    pub idle_ends: Option<usize>,
    pub count: usize,
    /// The effort at which it gives up.
    pub most_nodes: u64,
}

struct Walker<'a, 'b> {
    search: &'b mut SlashSearch<'a>,
    graph: &'a ShapeGraph,
    perimeter: &'a Perimeter,
    walk: Walk,
    /// The pair before each slash so far, up to `(6,6)`.
    path: Vec<Pair>,
    next_check: u64,
}

impl<'a> SlashSearch<'a> {
    /// Sets the solutions to those of `walk`.
    pub fn run(&mut self, walk: Walk, perimeter: &'a Perimeter) -> Result<(), Stopped> {
        let (clock, graph, start) = (Instant::now(), self.solver.graph(), self.start);
        let offset = start.alignment();
        let (aligned, next_check) = (start.turn(offset), self.effort.nodes);
        self.solutions.clear();
        let mut walker =
            Walker { search: self, graph, perimeter, walk, path: Vec::new(), next_check };
        let ending = match walk.slashes {
            0 => walker.add_solutions(),
            left => walker.descend(aligned, graph.node(aligned), left, offset),
        };
        self.effort.time += clock.elapsed();
        ending.break_value().unwrap_or(Ok(()))
    }

    /// Returns a solution's length in the solver's metric.
    pub fn length(&self, pairs: &[Pair]) -> usize {
        let turning = pairs.iter().filter(|&&pair| pair != [0, 0]).count();
        pairs.len() - 1 + if self.solver.metric == Metric::Slash { 0 } else { turning }
    }

    pub fn moves(&self, pairs: &[Pair]) -> Vec<Move> {
        let undone = pairs.iter().rev().map(|pair| pair.map(|by| (12 - by) % 12));
        if self.is_inverted { spell(&Vec::from_iter(undone)) } else { spell(pairs) }
    }
}

impl Walker<'_, '_> {
    /// `offset` has been turned since the last slash.
    fn descend(
        &mut self,
        layers: Layers,
        node: u16,
        left: u8,
        offset: Pair,
    ) -> ControlFlow<Result<(), Stopped>> {
        if self.search.effort.nodes >= self.next_check {
            self.next_check = self.walk.most_nodes.min(self.next_check + (1 << 14));
            if self.search.effort.nodes >= self.walk.most_nodes {
                return Break(Ok(()));
            } else if self.search.effort.nodes > 1 << 10 && self.search.task.deadline.is_over() {
                return Break(Err(Stopped));
            }
        }
        let (left, radius, is_first) = (left - 1, self.perimeter.radius, self.path.is_empty());
        let farthest = if left < radius { left } else { left - radius + self.walk.width };
        // `/ (6,6) /` only exchanges the layers, which any other slash can do too.
        let may_idle = is_first || self.walk.slashes == 2 || self.search.task.wanted == Wanted::All;
        let must_idle = is_first && self.walk.idle_ends == Some(2);
        for edge in self.graph.edges(node).iter().take_while(|edge| edge.distance <= farthest) {
            let pair = [0, 1].map(|at| edge.pair[at] + offset[at]);
            if if pair == [0, 0] { !may_idle } else { must_idle } {
                continue;
            }
            let child = layers.turn(edge.pair).slash();
            self.search.effort.nodes += 1;
            self.search.effort.reads += u64::from(left <= radius);
            if left <= radius && !self.perimeter.is_within(child, left) {
                continue;
            }
            self.path.push(pair);
            match left {
                0 => self.add_solutions()?,
                _ => self.descend(child, edge.node, left, [0, 0])?,
            }
            self.path.pop();
        }
        Continue(())
    }

    /// Adds the solutions that differ from the path by `(6,6)`.
    fn add_solutions(&mut self) -> ControlFlow<Result<(), Stopped>> {
        let slashes = self.path.len();
        let idle_ends = |pairs: &Vec<Pair>| {
            usize::from(pairs[0] == [0, 0]) + usize::from(pairs[slashes] == [0, 0])
        };
        let ends = [self.search.start, self.search.solver.goal];
        let (path, wanted) = (&self.path, self.walk.idle_ends);
        let fits = |pairs: &Vec<Pair>| wanted.is_none_or(|it| it == idle_ends(pairs));
        let solutions = &mut self.search.solutions;
        if self.search.task.wanted == Wanted::All {
            let variants = (0..1 << slashes).filter_map(|toggles| variant(ends, path, toggles));
            let is_direct = |pairs: &Vec<Pair>| !ends_early(ends, pairs);
            let room = self.walk.count - solutions.len();
            solutions.extend(variants.filter(fits).filter(is_direct).take(room));
        } else {
            // Only the last two slashes bear on the last pair.
            let toggles = (0..4).map(|last: u64| last << slashes >> 2);
            let variants = toggles.filter_map(|toggles| variant(ends, path, toggles));
            solutions.extend(variants.filter(fits).max_by_key(idle_ends));
        }
        if solutions.len() < self.walk.count { Continue(()) } else { Break(Ok(())) }
    }
}

/// Returns the solution that makes the cuts of `path`, and exchanges the layers at each slash whose
/// bit is in `toggles`. There is none if that leaves them exchanged, or two slashes cancel.
fn variant([mut layers, goal]: [Layers; 2], path: &[Pair], toggles: u64) -> Option<Vec<Pair>> {
    let (mut is_exchanged, mut is_half_turned) = (false, false);
    let mut pairs = Vec::with_capacity(path.len() + 1);
    for (at, &[a, b]) in path.iter().enumerate() {
        let is_toggled = toggles >> at & 1 == 1;
        let extra = 6 * u8::from(is_toggled != is_half_turned);
        let pair = if is_exchanged { [b, a] } else { [a, b] }.map(|by| (by + extra) % 12);
        if at > 0 && pair == [0, 0] {
            return None;
        }
        pairs.push(pair);
        layers = layers.turn(pair).slash();
        (is_exchanged, is_half_turned) = (is_toggled, is_exchanged);
    }
    pairs.push(layers.pair_to(goal)?);
    Some(pairs)
}

/// Returns whether a pair would reach the goal before the last slash.
fn ends_early([mut layers, goal]: [Layers; 2], pairs: &[Pair]) -> bool {
    let slashes = pairs.len() - 1;
    pairs[..slashes].iter().enumerate().any(|(at, &pair)| {
        let is_solved = (slashes - at).is_multiple_of(2) && layers.pair_to(goal).is_some();
        layers = layers.turn(pair).slash();
        is_solved
    })
}

impl Search for SlashSearch<'_> {
    /// By the WCA's count, `s` slashes make `2s + 1` moves, less each end that turns nothing. The
    /// equator fixes the parity of `s`, so each length has one number of slashes.
    fn try_length(
        &mut self,
        length: usize,
        count: usize,
        found: &mut Vec<Path>,
    ) -> Result<Verdict, Stopped> {
        /// [`variant`] has a bit for each slash. No state needs more than 13.
        const MOST_SLASHES: usize = 32;
        let has_parity = |slashes: &usize| (slashes % 2 == 1) == self.is_flipped;
        let (slashes, idle_ends) = match self.solver.metric {
            Metric::Slash => (Some(length).filter(has_parity), None),
            _ => {
                let slashes = [length / 2, length.div_ceil(2)].into_iter().find(has_parity);
                // Without a slash, the one pair is both ends.
                let idle =
                    |slashes| if slashes == 0 { 2 - 2 * length } else { 2 * slashes + 1 - length };
                (slashes, slashes.map(idle))
            }
        };
        let Some(slashes) = slashes else { return Ok(Verdict::Tried) };
        if slashes > MOST_SLASHES {
            return Ok(Verdict::Exhausted);
        }
        let (perimeter, nodes) = (self.solver.perimeter(self.task), self.effort.nodes);
        let is_narrowed = self.task.wanted != Wanted::All && slashes > 6;
        let mut ending = Ok(());
        self.solutions.clear();
        for width in if is_narrowed { 0 } else { perimeter.radius }..=perimeter.radius {
            if ending.is_ok() && self.solutions.is_empty() {
                let walk =
                    Walk { slashes: slashes as u8, width, idle_ends, count, most_nodes: u64::MAX };
                ending = self.run(walk, perimeter);
            }
        }
        self.solver.count_nodes(self.effort.nodes - nodes);
        found.extend(self.solutions.iter().map(|pairs| self.path(pairs, length)));
        ending.map(|()| Verdict::Tried)
    }

    fn turns(&self, path: &Path) -> Vec<Vec<Move>> {
        let pair = |code: usize| [(code / 12) as u8, (code % 12) as u8];
        let steps = path.steps.iter().filter(|&&step| step != PADDING);
        let pairs = steps.map(|&step| pair(step.into())).chain([pair(path.start)]);
        vec![self.moves(&Vec::from_iter(pairs))]
    }

    fn effort(&self) -> Effort {
        self.effort
    }
}

/// Fills a path up to its length by the WCA's count.
const PADDING: u16 = u16::MAX;

impl SlashSearch<'_> {
    /// A step is the pair before a slash, and the path's `start` is the last pair.
    fn path(&self, pairs: &[Pair], length: usize) -> Path {
        let mut steps: Vec<u16> = pairs.iter().map(|&[a, b]| u16::from(12 * a + b)).collect();
        let start = steps.pop().map_or(0, usize::from);
        steps.resize(length, PADDING);
        Path { steps, start }
    }
}
