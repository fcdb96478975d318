//! The depth-first search for one length of a step, from one start.
//!
//! With a switch, no pruning table bounds one side until the other is known. So the shorter side is
//! enumerated, and the longer one is searched for.

use super::super::heuristic::Heuristic;
use super::super::stage::{Kind, MOST_MOVES, Switch, Variant};
use super::super::turn::{self, TURNS, Turn};
use super::{Extended, Start, StepSearch};
use crate::cube3::Cube3;
use crate::math::ones;
use crate::simd::Portable;

impl StepSearch<'_> {
    /// Adds the solutions from one start that have this total, until `found` has `room` of them.
    pub(super) fn search_start<const N: usize>(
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
            openings,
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
                    dfs.descend::<false>(&node, length, turns);
                }
                if may_switch {
                    let cube = variant.frame.view(&candidate.cube);
                    dfs.enumerate_normal(&node, &cube, length, turns);
                    for inverse in 1..length.div_ceil(2) {
                        dfs.normal = length - inverse;
                        dfs.enumerate_inverse(&cube, inverse, openings[1] & first_turns);
                    }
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
    /// The turns that each side may begin with.
    openings: [u32; 2],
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

    /// Searches for the path's last `left` turns, or with `HAS_PREMOVES` for the last on the normal side.
    fn descend<const HAS_PREMOVES: bool>(&mut self, node: &[u16; N], left: usize, turns: u32) {
        let (heuristic, rows) = (self.heuristic, self.rows(node));
        let at = if HAS_PREMOVES { self.normal } else { self.length } - left;
        let turns = if left == 1 { turns & heuristic.entering } else { turns };
        let mut turns = self.narrowed(turns, self.length - at);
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
            self.path[at] = turn as Turn;
            if left == 1 {
                if !HAS_PREMOVES || self.switches_well() {
                    self.emit();
                }
            } else if HAS_PREMOVES || child != [0; N] {
                self.descend::<HAS_PREMOVES>(&child, left - 1, heuristic.follows[turn]);
            }
        }
    }

    /// Tries each normal side of up to half the length, and searches the inverse after it.
    fn enumerate_normal(&mut self, node: &[u16; N], cube: &Cube3, left: usize, turns: u32) {
        let (heuristic, rows) = (self.heuristic, self.rows(node));
        let made = self.length - left + 1;
        let is_last = made == self.length / 2;
        let turns = self.narrowed(if is_last { turns & heuristic.entering } else { turns }, left);
        for turn in ones(turns.into()) {
            let child = rows.map(|row| row[turn]);
            if child == [0; N] {
                continue;
            }
            self.path[made - 1] = turn as Turn;
            let moved = cube.then(Portable, turn::cube(turn as Turn));
            if self.ends_well(&self.path[..made]) {
                let (inverse, bound) = self.locate(&moved.inverse());
                if bound < left {
                    self.normal = made;
                    self.descend::<false>(&inverse, left - 1, self.openings[1]);
                }
            }
            if !is_last {
                self.enumerate_normal(&child, &moved, left - 1, heuristic.follows[turn]);
            }
        }
    }

    /// Tries each inverse side of `left` more turns as premoves, and searches the normal side.
    fn enumerate_inverse(&mut self, cube: &Cube3, left: usize, turns: u32) {
        let heuristic = self.heuristic;
        let turns = self.narrowed(if left == 1 { turns & heuristic.entering } else { turns }, left);
        for turn in ones(turns.into()) {
            self.path[self.length - left] = turn as Turn;
            let moved = turn::cube(turn::inverse(turn as Turn)).then(Portable, cube);
            if left > 1 {
                self.enumerate_inverse(&moved, left - 1, heuristic.follows[turn]);
            } else if self.ends_well(&self.path[self.normal..self.length]) {
                let (node, bound) = self.locate(&moved);
                if bound <= self.normal {
                    self.descend::<true>(&node, self.normal, self.openings[0]);
                }
            }
        }
    }

    fn locate(&self, cube: &Cube3) -> ([u16; N], usize) {
        let (node, bound) = self.heuristic.locate(cube).expect("it is in the group");
        (std::array::from_fn(|at| node[at]), bound.into())
    }

    /// Returns whether the normal side ends well and the path, made in order, meets the goal with
    /// its last turn and no sooner.
    fn switches_well(&self) -> bool {
        let (normal, inverse) = self.path[..self.length].split_at(self.normal);
        let first_at_goal = |mut node: [u16; N], side: &[Turn]| {
            side.iter().position(|&turn| {
                node = self.rows(&node).map(|row| row[usize::from(turn)]);
                node == [0; N]
            })
        };
        let start = std::array::from_fn(|at| self.start.node[at]);
        if !self.ends_well(normal) || first_at_goal(start, normal).is_some() {
            return false;
        }
        let cube = self.variant.frame.view(&self.search.pool[self.start.candidate as usize].cube);
        let (switched, _) = self.locate(&turn::after(&cube, normal).inverse());
        first_at_goal(switched, inverse) == Some(inverse.len() - 1)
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

/// Returns whether an HTR turns D only as one quarter turn of each side: as nissy lists them, the
/// last on the normal side and the first on the inverse. Any other turn of D has a twin that turns U
/// and differs only by a turn of the slice.
fn spares_down(normal: &[Turn], inverse: &[Turn]) -> bool {
    let is_quarter = |turn: &Turn| turn % 3 != 1;
    let spares =
        |side: &[Turn], free| (0..side.len()).all(|at| side[at] / 3 != 3 || Some(at) == free);
    spares(normal, normal.iter().rposition(is_quarter))
        && spares(inverse, inverse.iter().position(is_quarter))
}
