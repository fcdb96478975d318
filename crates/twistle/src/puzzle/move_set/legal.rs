//! The steps of a search on a puzzle with blocked moves, and which of them a state allows.
//!
//! Of two sequences with one effect, only one may be legal. So a pair of steps is left out only if
//! a shorter or lesser sequence does the same and is legal whenever the pair is. That keeps the
//! shortlex-least legal sequence to every state.

use std::collections::BTreeSet;

use super::{Choice, MoveSet};
use crate::notation::{Move, in_order};
use crate::puzzle::{Blocking, Footprint, Mechanism, OrientedPiece, Role, Turn};
use crate::{Error, ErrorCode, Puzzle, State, Transform};

/// A piece and its twist, as one number.
pub(crate) type Cell = u16;

pub(crate) struct LegalMoves {
    pub puzzle: Puzzle,
    set: MoveSet,
    steps: Vec<Step>,
    /// The cell of each piece when it is not twisted.
    first_cells: Vec<Cell>,
    kinds: Vec<Kind>,
    /// For each bandage, the number of places that it takes.
    sizes: Vec<u16>,
    /// For each step, those that may come next; and last, all of them.
    follows: Vec<Vec<u16>>,
}

struct Step {
    /// The step, and its inverse.
    turns: [Turn; 2],
    /// Sets of places that must each hold all of a bandage or none of it.
    cuts: Vec<Vec<u16>>,
    /// It is a power of a move that is no sequence, so it has one cut, which it maps to itself.
    is_plain: bool,
    is_one_way: bool,
}

/// What a cell stands for.
#[derive(Clone, Copy)]
struct Kind {
    piece: u16,
    bandage: u16,
    twist: u8,
    orientations: u8,
}

impl LegalMoves {
    /// The puzzle must have blocked moves.
    pub fn new(puzzle: &Puzzle, choice: &Choice) -> Result<Self, Error> {
        /// Bounds the work of finding which steps merge.
        const MOST_PLACES: usize = 1 << 20;
        let blocking = puzzle.blocking().expect("it has blocked moves");
        let set = MoveSet::as_defined(puzzle, choice, MOST_PLACES / puzzle.layout().len())?;
        let (mut first_cells, mut kinds) = (Vec::new(), Vec::new());
        let mut sizes = vec![0; puzzle.layout().len()];
        for (class, piece) in puzzle.classes().iter().zip(0..=u16::MAX) {
            let bandage = blocking.bandages[usize::from(class.representative)];
            if let Some(size) = sizes.get_mut(usize::from(bandage)) {
                *size += 1;
            }
            first_cells.push(kinds.len() as Cell);
            let orientations = class.orientations;
            kinds.extend((0..orientations).map(|twist| Kind {
                piece,
                bandage,
                twist,
                orientations,
            }));
        }
        if kinds.len() > Cell::MAX.into() {
            return Err(too_large(puzzle));
        }
        let steps = (0..set.steps.len()).map(|at| Step::new(puzzle, blocking, &set, at));
        let steps = steps.collect::<Option<_>>().ok_or_else(|| too_large(puzzle))?;
        let (puzzle, follows) = (puzzle.clone(), Vec::new());
        let mut moves = Self { puzzle, set, steps, first_cells, kinds, sizes, follows };
        let all = || 0..moves.len() as u16;
        let after = |last| all().filter(|&next| !moves.is_redundant(last, next)).collect();
        moves.follows = all().map(after).chain([all().collect()]).collect();
        Ok(moves)
    }

    pub fn len(&self) -> usize {
        self.steps.len()
    }

    pub fn transform(&self, step: u16) -> &Transform {
        &self.set.steps[usize::from(step)].transform
    }

    fn forbidden(&self) -> &[(u16, u16)] {
        self.puzzle.blocking().map_or(&[], |blocking| &blocking.forbidden)
    }

    /// Returns the steps that a search needs after `last`.
    pub fn follows(&self, last: Option<u16>) -> &[u16] {
        &self.follows[last.map_or(self.len(), usize::from)]
    }

    fn is_redundant(&self, first: u16, second: u16) -> bool {
        let [a, b] = [first, second].map(|step| &self.steps[usize::from(step)]);
        let [ours, theirs] = [first, second].map(|step| self.set.power(step.into()).0);
        match () {
            () if !a.is_plain || !b.is_plain => false,
            // The state between two steps may be the only one that is allowed.
            () if !self.forbidden().is_empty() => self.merged(first, second).is_some(),
            () if ours == theirs => !self.set.is_canonical(&[first, second]),
            // Neither changes what the other carries.
            () => theirs < ours && a.cuts[0].iter().all(|at| b.cuts[0].binary_search(at).is_err()),
        }
    }

    /// If two powers of one move make one step or none, returns that.
    pub fn merged(&self, first: u16, second: u16) -> Option<Option<u16>> {
        let [(family, a, period), (other, b, _)] =
            [first, second].map(|it| self.set.power(it.into()));
        if family != other {
            return None;
        }
        match (a - period + b).rem_euclid(period) {
            0 => Some(None),
            sum => (0..self.len() as u16)
                .find(|&step| self.set.power(step.into()) == (family, sum, period))
                .map(Some),
        }
    }

    /// Returns the step that undoes each one, if it is legal wherever that one has led.
    pub fn inverses(&self) -> Option<Vec<u16>> {
        let all = || 0..self.len() as u16;
        let is_reversible = self.steps.iter().all(|step| step.is_plain && !step.is_one_way);
        let inverse = |step| all().find(|&other| self.merged(step, other) == Some(None));
        is_reversible.then(|| all().map(inverse).collect())?
    }

    /// Adds a step to a path, merged with those before it. All steps must have [inverses](Self::inverses).
    pub fn push(&self, path: &mut Vec<u16>, step: u16) {
        let Some(merged) = path.last().and_then(|&last| self.merged(last, step)) else {
            return path.push(step);
        };
        path.pop();
        if let Some(step) = merged {
            self.push(path, step);
        }
    }

    /// Returns the moves of a path. Steps are written as one only where that is as legal.
    pub fn spell(&self, path: &[u16]) -> Vec<Move> {
        let joins = |&a: &u16, &b: &u16| {
            a == b && self.steps[usize::from(a)].is_plain && self.forbidden().is_empty()
        };
        path.chunk_by(joins).flat_map(|run| self.set.spell(run).concat()).collect()
    }

    pub fn cells(&self, state: &State) -> Vec<Cell> {
        let slots = state.slots().iter();
        slots.map(|it| self.first_cells[usize::from(it.piece)] + Cell::from(it.twist)).collect()
    }

    pub fn state(&self, cells: &[Cell]) -> State {
        let kinds = cells.iter().map(|&cell| self.kinds[usize::from(cell)]);
        let slots = kinds.map(|Kind { piece, twist, .. }| OrientedPiece { piece, twist });
        State::new(&self.puzzle, slots.collect())
    }

    /// Returns working memory for [`LegalMoves::make`] and [`LegalMoves::unmake`].
    pub fn counters(&self) -> Vec<u16> {
        vec![0; self.sizes.len()]
    }

    /// Writes the state after `step` to `to`, and returns whether the step is legal.
    pub fn make(&self, step: u16, from: &[Cell], to: &mut [Cell], counters: &mut [u16]) -> bool {
        let step = &self.steps[usize::from(step)];
        self.is_free(step, from, counters) && self.turn(&step.turns[0], from, to)
    }

    /// Returns the state after `step`, if that is legal.
    pub fn after(&self, step: u16, from: &[Cell]) -> Option<Vec<Cell>> {
        let mut to = from.to_vec();
        self.make(step, from, &mut to, &mut self.counters()).then_some(to)
    }

    /// Writes the state before `step` to `to`, and returns whether the step is legal there.
    pub fn unmake(&self, step: u16, from: &[Cell], to: &mut [Cell], counters: &mut [u16]) -> bool {
        let step = &self.steps[usize::from(step)];
        self.turn(&step.turns[1], from, to) && self.is_free(step, to, counters)
    }

    fn is_free(&self, step: &Step, cells: &[Cell], counters: &mut [u16]) -> bool {
        step.cuts.iter().all(|cut| {
            let bandages = || {
                let kinds = cut.iter().map(|&at| self.kinds[usize::from(cells[usize::from(at)])]);
                kinds.filter(|it| it.bandage != Blocking::LOOSE).map(|it| usize::from(it.bandage))
            };
            for bandage in bandages() {
                counters[bandage] += 1;
            }
            let mut are_whole = true;
            for bandage in bandages() {
                let count = std::mem::take(&mut counters[bandage]);
                are_whole &= count == 0 || count == self.sizes[bandage];
            }
            are_whole
        })
    }

    /// Returns whether the result is allowed.
    fn turn(&self, Turn(changes): &Turn, from: &[Cell], to: &mut [Cell]) -> bool {
        to.copy_from_slice(from);
        for &(place, source) in changes {
            let mut cell = from[usize::from(source.piece)];
            if source.twist != 0 {
                let Kind { twist, orientations, .. } = self.kinds[usize::from(cell)];
                let sum = (Cell::from(twist) + Cell::from(source.twist)) % Cell::from(orientations);
                cell = cell - Cell::from(twist) + sum;
            }
            to[usize::from(place)] = cell;
        }
        let piece_at = |place: u16| self.kinds[usize::from(to[usize::from(place)])].piece;
        self.forbidden().iter().all(|&(place, piece)| piece_at(place) != piece)
    }
}

impl Step {
    /// Returns `None` if a power of a sequence is too long to write out.
    fn new(puzzle: &Puzzle, blocking: &Blocking, set: &MoveSet, at: usize) -> Option<Self> {
        const MOST_WORK: usize = 1 << 20;
        let Mechanism::Listed { generators, .. } = puzzle.mechanism() else { return None };
        let step = set.spell(&[at as u16]).concat().pop()?;
        let index = puzzle.index_of(&step)?;
        let (parts, repeats, is_plain) = match &blocking.footprints[index] {
            Footprint::Places(_) => (&[(index, step.amount)][..], 1, true),
            Footprint::Sequence(parts) => (&parts[..], step.amount, false),
        };
        let work =
            (parts.len() * puzzle.layout().len()).checked_mul(repeats.unsigned_abs() as usize)?;
        if work > MOST_WORK {
            return None;
        }
        let (mut cuts, mut so_far) = (BTreeSet::new(), Transform::identity(puzzle.layout()));
        for _ in 0..repeats.abs() {
            for &(part, amount) in in_order(parts.iter(), repeats).filter(|it| it.1 != 0) {
                let Footprint::Places(places) = &blocking.footprints[part] else { return None };
                let carried =
                    so_far.slots.iter().zip(places).filter(|(_, is_carried)| **is_carried);
                let cut: BTreeSet<u16> = carried.map(|(slot, _)| slot.piece).collect();
                cuts.insert(Vec::from_iter(cut));
                so_far = so_far.then(&generators[part].transform.pow(amount * repeats.signum()));
            }
        }
        let turns = [Turn::from(&so_far), Turn::from(&so_far.inverse())];
        let is_one_way = generators[index].role == Role::OneWay;
        Some(Self { turns, cuts: cuts.into_iter().collect(), is_plain, is_one_way })
    }
}

fn too_large(puzzle: &Puzzle) -> Error {
    let message = format!("{} is too large to search with blocked moves", puzzle.name());
    Error::new(ErrorCode::TooLarge, message)
}
