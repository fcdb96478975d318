//! One step from a pool of candidates: IDA* from all of them at once, by rising total length.
//!
//! A solution is a canonical sequence that reaches the goal with its last turn and no sooner. With a
//! switch it has normal moves and then moves on the inverse, and its last normal turn must be one
//! that could lead into the goal. Work units count in order, so any number of threads give the same.

use std::ops::Range;
use std::sync::{Arc, Mutex};

use super::candidate::Candidate;
use super::heuristic::{Heuristic, Node, Tables, WIDTH};
use super::stage::{Kind, MOST_MOVES, Stage, Switch, Variant, Way};
use super::turn::{self, TURNS, Turn};
use crate::Error;
use crate::cube3::Cube3;
use crate::math::ones;
use crate::runtime::{Context, Deadline, lock};
use crate::search::RootSplit;
use crate::simd::Portable;

/// Which solutions of a step are wanted.
#[derive(Clone, Copy)]
pub(super) struct Wanted {
    pub count: usize,
    /// The greatest total length.
    pub last: usize,
    /// How much longer than the shortest they may be.
    pub slack: usize,
    /// They are shown, so of those that differ only in the direction of a last turn one is enough.
    pub are_final: bool,
    pub are_listed: bool,
}

pub(super) struct StepSearch<'a> {
    pub stage: &'a Stage,
    pub switch: Switch,
    /// By rising total.
    pub pool: &'a [Candidate],
    pub wanted: Wanted,
    pub tables: &'a Tables,
    pub context: &'a Context,
    pub deadline: Deadline<'a>,
}

#[derive(Default)]
pub(super) struct Extended {
    /// By rising total.
    pub candidates: Vec<Candidate>,
    /// There may be more within the lengths that are wanted.
    pub is_cut: bool,
    /// Some candidate was ready for the step.
    pub was_ready: bool,
    /// Every total below this was searched to its end.
    pub searched: usize,
    pub nodes: u64,
}

/// A candidate on one side, in the frame of one variant.
struct Start {
    node: Node,
    candidate: u32,
    variant: u8,
    is_inverse: bool,
    /// A lower bound on the step's moves, which is 0 only at the goal.
    bound: u8,
}

/// Some starts, and the first turns that are tried from them.
struct WorkUnit {
    starts: Range<usize>,
    first_turns: u32,
}

/// The heuristic of each variant that is in use.
type Heuristics = Vec<Option<Arc<Heuristic>>>;

impl StepSearch<'_> {
    pub fn run(&self) -> Result<Extended, Error> {
        let (mut found, mut starts, mut opened) = (Extended::default(), Vec::new(), 0);
        let mut heuristics = vec![None; self.stage.variants.len()];
        let (Some(first), Some(longest)) = (self.pool.first(), self.pool.last()) else {
            return Ok(found);
        };
        let mut last = self.wanted.last.min(usize::from(longest.total) + self.most_moves());
        let (mut total, mut last_nodes) = (usize::from(first.total), 0);
        while total <= last && !found.is_cut {
            found.searched = total;
            while self.pool.get(opened).is_some_and(|it| usize::from(it.total) <= total) {
                self.open(opened, &mut heuristics, &mut starts, &mut found)?;
                opened += 1;
                if opened % 1024 == 0 && self.deadline.is_over() {
                    return Ok(Extended { is_cut: true, ..found });
                }
            }
            let before = found.nodes;
            self.search_total(total, (&starts, &heuristics), last_nodes, &mut found);
            last_nodes = found.nodes - before;
            if let Some(shortest) = found.candidates.first() {
                last = last.min(usize::from(shortest.total).saturating_add(self.wanted.slack));
            }
            total += 1;
        }
        if !found.is_cut {
            found.searched = total;
        }
        Ok(found)
    }

    fn most_moves(&self) -> usize {
        self.stage.most.unwrap_or(MOST_MOVES).min(MOST_MOVES)
    }

    /// Adds the starts of one candidate.
    fn open(
        &self,
        index: usize,
        heuristics: &mut Heuristics,
        starts: &mut Vec<Start>,
        found: &mut Extended,
    ) -> Result<(), Error> {
        let (candidate, mut is_ready) = (&self.pool[index], false);
        for is_fallback in [false, true] {
            if is_ready {
                break;
            }
            for (number, variant) in self.stage.variants.iter().enumerate() {
                let Way::Search(subgoal) = &variant.way else { continue };
                if variant.is_fallback != is_fallback || !variant.follows(candidate.tag) {
                    continue;
                }
                let heuristic = match &mut heuristics[number] {
                    Some(heuristic) => heuristic,
                    unset => unset.insert(self.tables.get(subgoal, self.context)?),
                };
                let cube = variant.frame.view(&candidate.cube);
                let Some(normal) = heuristic.locate(&cube) else { continue };
                is_ready = true;
                let subsets = self.stage.subsets.as_ref().filter(|_| self.stage.kind == Kind::Htr);
                if subsets.is_some_and(|subsets| !subsets.contains(&cube)) {
                    continue;
                }
                let mut add = |(node, bound), is_inverse| {
                    let (candidate, variant) = (index as u32, number as u8);
                    starts.push(Start { node, candidate, variant, is_inverse, bound });
                };
                add(normal, false);
                if self.switch != Switch::None && normal.1 > 0 {
                    add(heuristic.locate(&cube.inverse()).expect("a group has its inverses"), true);
                }
            }
        }
        found.was_ready |= is_ready;
        Ok(())
    }

    fn search_total(
        &self,
        total: usize,
        (starts, heuristics): (&[Start], &Heuristics),
        last_nodes: u64,
        found: &mut Extended,
    ) {
        /// Starting a thread takes as long as so many nodes of the total before.
        const LEAST_SHARED: u64 = 20_000;
        /// Fewer starts are split by their first turn.
        const FEW: usize = 16;
        let is_parallel = last_nodes >= LEAST_SHARED;
        let units: Vec<_> = if starts.len() < FEW {
            let split = |at| {
                (0..TURNS).map(move |turn| WorkUnit { starts: at..at + 1, first_turns: 1 << turn })
            };
            (0..starts.len()).flat_map(split).collect()
        } else {
            let each = (starts.len() / 64).clamp(1, 256);
            let unit = |at| WorkUnit { starts: at..starts.len().min(at + each), first_turns: !0 };
            (0..starts.len()).step_by(each).map(unit).collect()
        };
        // One more than is wanted shows that there are more.
        let room = (self.wanted.count - found.candidates.len()).saturating_add(1);
        let shared = Mutex::new((Vec::new(), 0));
        let search = |(number, unit): (usize, &WorkUnit), _: &mut ()| {
            let mut more = Extended::default();
            for start in &starts[unit.starts.clone()] {
                let heuristic = heuristics[usize::from(start.variant)].as_deref();
                let job = (start, heuristic.expect("it was opened"), total, unit.first_turns);
                match job.1.coordinates.len() {
                    ..=2 => self.search_start::<2>(job, room, &mut more),
                    3..=6 => self.search_start::<6>(job, room, &mut more),
                    _ => self.search_start::<WIDTH>(job, room, &mut more),
                }
                if more.is_cut {
                    break;
                }
            }
            let (all, count) = &mut *lock(&shared);
            *count += more.candidates.len();
            all.push((number, more));
            *count < room && !self.deadline.is_over()
        };
        let split = RootSplit {
            context: self.context,
            units: units.len() as f64,
            is_parallel,
            progress: None,
        };
        let started = split.run(units.iter().enumerate(), &mut (), search, |_| true);
        let mut all = std::mem::take(&mut lock(&shared).0);
        all.sort_unstable_by_key(|(number, _)| *number);
        found.is_cut = started < units.len();
        for (_, more) in all {
            found.nodes += more.nodes;
            found.is_cut |= more.is_cut;
            found.candidates.extend(more.candidates);
            if found.candidates.len() > self.wanted.count {
                found.candidates.truncate(self.wanted.count);
                found.is_cut = true;
                break;
            }
        }
    }

    fn search_start<const N: usize>(
        &self,
        (start, heuristic, total, first_turns): (&Start, &Heuristic, usize, u32),
        room: usize,
        found: &mut Extended,
    ) {
        let candidate = &self.pool[start.candidate as usize];
        let length = total - usize::from(candidate.total);
        let may_switch = self.switch == Switch::Any && !start.is_inverse && length > 1;
        let is_near = usize::from(start.bound) <= length;
        if !(is_near || may_switch) || !(self.stage.least..=self.most_moves()).contains(&length) {
            return;
        }
        let variant = &self.stage.variants[usize::from(start.variant)];
        let openings =
            [0, 1].map(|side| heuristic.turns & !variant.frame.view_turns(candidate.barred(side)));
        let mut dfs = Dfs::<N> {
            search: self,
            heuristic,
            variant,
            start,
            path: [0; MOST_MOVES],
            length,
            normal: if start.is_inverse { 0 } else { length },
            inverse_openings: openings[1],
            room,
            found,
        };
        let node = std::array::from_fn(|at| start.node[at]);
        let turns = openings[usize::from(start.is_inverse)] & first_turns;
        match start.bound {
            0 if length == 0 && first_turns & 1 == 1 => dfs.emit(),
            0 => {}
            _ => {
                if is_near {
                    dfs.descend(&node, length, turns);
                }
                if may_switch {
                    dfs.before_switch(&node, &variant.frame.view(&candidate.cube), length, turns);
                }
            }
        }
    }
}

/// The search for one length from one start, with up to `N` coordinates.
struct Dfs<'a, const N: usize> {
    search: &'a StepSearch<'a>,
    heuristic: &'a Heuristic,
    variant: &'a Variant,
    start: &'a Start,
    path: [Turn; MOST_MOVES],
    length: usize,
    /// How many of the path's turns are on the normal side.
    normal: usize,
    inverse_openings: u32,
    room: usize,
    found: &'a mut Extended,
}

impl<'a, const N: usize> Dfs<'a, N> {
    /// Returns where each turn takes each of a node's values.
    #[inline(always)]
    fn rows(&self, node: &[u16; N]) -> [&'a [u16; TURNS]; N] {
        let coordinates = &self.heuristic.coordinates;
        std::array::from_fn(|at| {
            coordinates.get(at).map_or(&[0; TURNS], |it| &it.after[usize::from(node[at])])
        })
    }

    /// Returns those of `turns` that are worth a try with `left` moves to go.
    #[inline(always)]
    fn narrowed(&mut self, turns: u32, left: usize) -> u32 {
        const CLOCK_NODES: u64 = 1 << 14;
        let triggers = self.search.stage.triggers.as_ref();
        let turns = turns & triggers.map_or(!0, |it| it.turns(self.length - left, left));
        let before = self.found.nodes;
        self.found.nodes += u64::from(turns.count_ones());
        if before / CLOCK_NODES != self.found.nodes / CLOCK_NODES && self.search.deadline.is_over()
        {
            self.found.is_cut = true;
        }
        if self.found.is_cut { 0 } else { turns }
    }

    fn descend(&mut self, node: &[u16; N], left: usize, turns: u32) {
        let (heuristic, rows) = (self.heuristic, self.rows(node));
        let mut turns =
            self.narrowed(if left == 1 { turns & heuristic.entering } else { turns }, left);
        'children: while turns != 0 {
            let turn = turns.trailing_zeros() as usize % TURNS;
            turns &= turns - 1;
            let child = rows.map(|row| row[turn]);
            for table in &heuristic.tables {
                let distance = usize::from(table.distance(&child));
                if distance > left {
                    // The layer's other turns lead one move from this child.
                    turns &= !turn::layer(turn as Turn);
                }
                if distance >= left {
                    continue 'children;
                }
            }
            self.path[self.length - left] = turn as Turn;
            if left == 1 {
                self.emit();
            } else if child != [0; N] {
                self.descend(&child, left - 1, heuristic.turns & turn::follows(turn as Turn));
            }
        }
    }

    /// Tries each normal beginning, and the inverse after it. Nothing bounds the beginning.
    fn before_switch(&mut self, node: &[u16; N], cube: &Cube3, left: usize, turns: u32) {
        let (heuristic, rows) = (self.heuristic, self.rows(node));
        let turns = self.narrowed(if left == 2 { turns & heuristic.entering } else { turns }, left);
        for turn in ones(turns.into()) {
            let (child, made) = (rows.map(|row| row[turn]), self.length - left + 1);
            if child == [0; N] {
                continue;
            }
            self.path[made - 1] = turn as Turn;
            let moved = cube.then(Portable, turn::cube(turn as Turn));
            if self.ends_well(&self.path[..made]) {
                let (inverse, bound) =
                    heuristic.locate(&moved.inverse()).expect("it is in the group");
                if usize::from(bound) < left {
                    self.normal = made;
                    self.descend(
                        &std::array::from_fn(|at| inverse[at]),
                        left - 1,
                        self.inverse_openings,
                    );
                }
            }
            if left > 2 {
                self.before_switch(
                    &child,
                    &moved,
                    left - 1,
                    heuristic.turns & turn::follows(turn as Turn),
                );
            }
        }
    }

    /// Returns whether a side may end so: in turns that are needed, and in a list clockwise ones
    /// where either direction would do.
    fn ends_well(&self, side: &[Turn]) -> bool {
        let stage = self.search.stage;
        let is_clockwise_only =
            self.search.wanted.are_final && stage.kind.ends_either_way() && !stage.lists_every;
        turn::ending(side).iter().all(|&turn| {
            self.heuristic.entering >> turn & 1 == 1
                && (!is_clockwise_only || self.variant.frame.held(turn).is_multiple_of(3))
        })
    }

    fn emit(&mut self) {
        let Self { search, variant, start, .. } = *self;
        let (stage, path) = (search.stage, &self.path[..self.length]);
        let (normal, inverse) = path.split_at(self.normal);
        let (first, last) = if inverse.is_empty() { (inverse, normal) } else { (normal, inverse) };
        let is_listed_htr =
            search.wanted.are_listed && stage.kind == Kind::Htr && !stage.lists_every;
        if self.found.is_cut
            || !self.ends_well(last)
            || (is_listed_htr && !spares_down(normal, inverse))
            || stage
                .triggers
                .as_ref()
                .is_some_and(|it| !path.is_empty() && !it.accepts(first, last))
        {
            return;
        }
        let (parent, turns) =
            (start.candidate as usize, path.iter().map(|&it| variant.frame.held(it)));
        let mut child = search.pool[parent].child(parent, turns, self.normal);
        (child.variant, child.tag) = (start.variant, variant.to);
        child.advance();
        let subsets = stage.subsets.as_ref().filter(|_| stage.kind == Kind::Dr);
        if subsets.is_some_and(|subsets| !subsets.contains(&variant.frame.view(&child.cube))) {
            return;
        }
        for side in 0..2 {
            let ending = turn::ending(child.sides()[side]);
            if !ending.is_empty() {
                let faces = ending.iter().filter(|_| stage.kind.ends_either_way());
                child.last_faces[side] = faces.map(|turn| 1 << (turn / 3)).sum();
            }
        }
        self.found.candidates.push(child);
        self.found.is_cut = self.found.candidates.len() >= self.room;
    }
}

/// Returns whether an HTR turns D only as one quarter turn of each side: as nissy lists them, the last on
/// the normal side and the first on the inverse. Any other turn of D has a twin
/// that turns U and differs only by a turn of the slice.
fn spares_down(normal: &[Turn], inverse: &[Turn]) -> bool {
    let is_quarter = |turn: &Turn| turn % 3 != 1;
    let spares =
        |side: &[Turn], free| (0..side.len()).all(|at| side[at] / 3 != 3 || Some(at) == free);
    spares(normal, normal.iter().rposition(is_quarter))
        && spares(inverse, inverse.iter().position(is_quarter))
}
