//! One search for all the cases of a set.
//!
//! Every algorithm of a set keeps what its start has solved. So one perimeter search lists the
//! sequences that do, a length at a time, and each is filed under the case that it solves. That takes
//! the nodes of a search for a single state.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::Set;
use super::pattern::{moved, state_of};
use super::start::Start;
use crate::group::{Coloring, Images};
use crate::pruning::{Perimeter, PerimeterSearch, Resources};
use crate::runtime::{Effort, Reservation, Stopped};
use crate::search::dfs::Stack;
use crate::search::{Auf, SolutionFilter, Task, Wanted};
use crate::simd::Block;

pub(super) struct SharedSearch {
    /// Lengths up to so many moves above a case's shortest are kept.
    pub slack: usize,
    /// Every shorter sequence has been filed.
    pub length: usize,
    /// For each case, its algorithms as steps, the shortest first.
    pub found: Vec<Vec<Vec<u16>>>,
    /// The perimeter and the packed start, for as long as sharing pays.
    tables: Option<(Perimeter, Vec<Block>)>,
    /// No longer sequence is searched for.
    longest: usize,
    memory: Reservation,
}

impl SharedSearch {
    pub fn new(
        (set, start): (&Set, &Start),
        slack: usize,
        longest: usize,
        resources: Resources,
    ) -> Result<Self, Stopped> {
        let Resources { moves, context, deadline, .. } = resources;
        let (action, palette) = (&moves.action, kept_colors(set, start));
        let seen = |colors: &[u32]| moved(&palette, &set.equivalence.seen(colors));
        let (from, to) = (seen(&start.base), seen(&set.points.colors(&set.puzzle.solved())));
        let mut tables = None;
        if action.tally(&from) == action.tally(&to) {
            let names = action.names(&to);
            let perimeter =
                Perimeter::new(moves, &[action.renamed(&to, &names)], context, deadline)?;
            let packed = perimeter.packing.pack(&action.renamed(&from, &names));
            tables = Some((perimeter, packed));
        }
        let (found, memory) = (vec![Vec::new(); set.cases.len()], context.memory.reserve(0));
        Ok(Self { slack, length: 1, found, tables, longest, memory })
    }

    /// Returns whether a case may have algorithms within `slack` that are not filed yet.
    pub fn is_open(&self, case: usize, slack: usize) -> bool {
        self.found[case]
            .first()
            .is_none_or(|first| self.length <= first.len().saturating_add(slack))
    }

    pub fn can_go_on(&self) -> bool {
        self.tables.is_some()
    }

    /// Files the sequences of the next length, unless they are too many for the memory.
    pub fn advance(
        &mut self,
        set: &Set,
        aufs: &[Auf],
        resources: Resources,
    ) -> Result<(), Stopped> {
        /// Filing a sequence takes as long as so many nodes.
        const NODES_A_LEAF: u64 = 100;
        const FEW_LEAVES: u64 = 50_000;
        let Resources { moves, context, deadline, .. } = resources;
        let (length, automaton) = (self.length, moves.automaton(Wanted::All));
        let Some((perimeter, start)) = &self.tables else { return Ok(()) };
        // The start is the goal, so a filter prunes only what is farther from it than its radius. An
        // even length therefore takes as many nodes as the next.
        let nodes_ahead = |radius: usize| match 2 * radius < length {
            true => automaton.count(length + 1 - radius),
            false => 0.0,
        };
        perimeter.update(nodes_ahead, resources)?;

        let (images, solved): (Vec<Images>, _) = (moves.images().collect(), set.puzzle.solved());
        let home = set.points.colors(&solved);
        // The state that a path solves is its inverse.
        let undone = |path: &[u16]| -> Coloring {
            path.iter()
                .rev()
                .fold(home.clone(), |colors, &step| moved(&colors, &images[usize::from(step)]))
        };
        let case_of = |colors: &[u32]| set.numbers.get(&set.equivalence.key(colors)).copied();
        let is_goal = Box::new(|end: &_| {
            set.equivalence.seen(&set.points.colors(end)) == set.equivalence.mask
        });
        let filter = SolutionFilter { moves: &moves.set, aufs, is_goal, wanted: Wanted::All };
        let is_auf = |step: u16| {
            aufs.iter().any(|it| it.transform == moves.set.steps[usize::from(step)].transform)
        };
        let leaves = AtomicU64::new(0);
        let accepts = &|path: &[u16]| {
            if is_auf(path[0]) || is_auf(path[length - 1]) {
                return false;
            }
            leaves.fetch_add(1, Relaxed);
            let colors = undone(path);
            case_of(&colors).is_some_and(|case| self.is_open(case, self.slack))
                && filter.accepts(&state_of(&set.puzzle, &set.points, &colors), path)
        };
        let bytes_a_path = 2 * length as u64 + 100;
        let count = (context.memory.free().max(4 << 20) / 2 / bytes_a_path) as usize;
        let task = Task { state: &solved, target: &solved, context, deadline, wanted: Wanted::All };
        let search = PerimeterSearch {
            perimeter,
            task,
            automaton,
            start,
            parts: &[],
            length,
            count,
            accepts,
        };
        let mut paths = Vec::new();
        search.run(&mut Stack::default(), &mut paths, &mut Effort::default())?;

        let is_whole = paths.len() < count;
        if is_whole {
            self.memory.add(paths.len() as u64 * bytes_a_path);
            for path in paths {
                self.found[case_of(&undone(&path)).expect("it was accepted")].push(path);
            }
            self.length += 1;
        }
        // Where the start fixes little, nearly every sequence keeps it, and nothing is pruned.
        let open = (0..self.found.len()).filter(|&case| self.is_open(case, self.slack)).count();
        let alone = (open * aufs.len()) as f64 * automaton.count(length.div_ceil(2));
        let leaves = leaves.into_inner();
        let is_slower = leaves > FEW_LEAVES && (NODES_A_LEAF * leaves) as f64 > alone;
        if !is_whole
            || is_slower
            || open == 0
            || length >= self.longest
            || automaton.count(length) == 0.0
        {
            self.tables = None;
        }
        Ok(())
    }
}

/// Returns, for each color of the goal's mask, one that no state of the start displaces.
fn kept_colors(set: &Set, start: &Start) -> Vec<u32> {
    let mask = &set.equivalence.mask;
    let (mut palette, mut has_changed): (Vec<u32>, _) = ((0..mask.len() as u32).collect(), true);
    while std::mem::take(&mut has_changed) {
        for orbit in &start.action.orbits {
            let colors = || orbit.iter().map(|&point| mask[point as usize] as usize);
            let least = colors().map(|color| palette[color]).min().expect("it has a point");
            for color in colors() {
                has_changed |= std::mem::replace(&mut palette[color], least) != least;
            }
        }
    }
    palette
}
