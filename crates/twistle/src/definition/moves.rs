//! Collects a definition's moves, and evaluates derived moves in dependency order.

use std::collections::HashMap;
use std::sync::Arc;

use super::text::Text;
use crate::notation::in_order;
use crate::puzzle::{
    Blocking, Footprint, Generator, Layout, Mechanism, PieceClass, Role, check_move_name,
    check_powers, memory_needed,
};
use crate::{Alg, Error, ErrorCode, Puzzle, Transform};

const MAX_MOVES: usize = 2000;
/// Bounds the memory of the moves: their number times the number of places.
const MAX_ENTRIES: usize = 1 << 24;
/// Bounds the time to parse derived moves: their length in bytes.
const MAX_DERIVED_BYTES: usize = 100_000;
/// Bounds the time to work out derived moves: their length times the number of places.
const MAX_DERIVED_WORK: usize = 1 << 28;

/// Bounds the moves that derived ones stand for, where each must be checked for blocks.
const MAX_PARTS: u64 = 100_000;

pub(super) struct Moves<'a> {
    text: Text<'a>,
    pub layout: Arc<Layout>,
    names: Vec<String>,
    /// Where each move is written.
    origins: Vec<&'a str>,
    generators: Vec<Generator>,
    /// The index of each derived move, and what it stands for.
    derived: Vec<(usize, String)>,
    derived_bytes: usize,
    /// The pieces of each bandage, each by its place when solved.
    pub blocks: Vec<Vec<usize>>,
    /// Where a place is forbidden a piece, that place, and the piece's place when solved.
    pub forbidden: Vec<(&'a str, usize, usize)>,
    /// For the index of a move, the places that it turns as written, even if that does not show.
    pivots: HashMap<usize, Vec<usize>>,
}

/// Returns the role that twsearch gives a move of this name: `x`, `y`, `z` and the likes of `UFv`
/// are rotations.
pub(super) fn role_by_name(name: &str) -> Role {
    let is_grip = |grip: &str| {
        !grip.is_empty() && grip.bytes().all(|byte| byte.is_ascii_uppercase() || byte == b'_')
    };
    let is_rotation = matches!(name, "x" | "y" | "z" | "x2" | "y2" | "z2")
        || name.strip_suffix('v').is_some_and(is_grip);
    if is_rotation { Role::Rotation } else { Role::TwoWay }
}

impl<'a> Moves<'a> {
    pub fn new(text: Text<'a>, layout: Layout) -> Self {
        let (names, origins, generators, derived) = Default::default();
        Self {
            text,
            layout: Arc::new(layout),
            names,
            origins,
            generators,
            derived,
            derived_bytes: 0,
            blocks: Vec::new(),
            forbidden: Vec::new(),
            pivots: HashMap::new(),
        }
    }

    /// Returns what the move of this name does, if it has been added.
    pub fn get(&self, name: &str) -> Option<&Transform> {
        let index = self.names.iter().position(|other| other == name)?;
        Some(&self.generators[index].transform)
    }

    /// Adds the move that is written at `at`.
    pub fn add(
        &mut self,
        at: &'a str,
        name: &str,
        transform: Transform,
        role: Role,
    ) -> Result<(), Error> {
        check_move_name(name, &self.names).map_err(|error| self.text.error(at, error))?;
        let most = MAX_MOVES.min(MAX_ENTRIES / self.layout.len());
        if self.names.len() == most {
            let message = format!("a puzzle of this size may have at most {most} moves");
            return Err(self.text.error(at, message));
        }
        let (memory, places) = (self.text.memory, self.layout.len());
        if memory.left_after(memory_needed(places, self.names.len() + 1)) == 0 {
            // The number of moves is not known yet, but each takes some characters.
            let moves = most.min(self.text.whole.len() / 5);
            memory.check("a puzzle of this size", memory_needed(places, moves))?;
        }
        self.names.push(name.into());
        self.origins.push(at);
        self.generators.push(Generator { transform, role });
        Ok(())
    }

    /// Notes places that the latest move turns.
    pub fn add_pivots(&mut self, mut places: Vec<usize>) {
        let slots = &self.generators[self.names.len() - 1].transform.slots;
        places.retain(|&place| usize::from(slots[place].piece) == place);
        self.pivots.insert(self.names.len() - 1, places);
    }

    /// Adds a move that stands for `alg`, which may use moves that are added later.
    pub fn derive(&mut self, at: &'a str, name: &str, alg: &str, role: Role) -> Result<(), Error> {
        let most = MAX_DERIVED_BYTES.min(MAX_DERIVED_WORK / self.layout.len());
        self.derived_bytes += alg.len();
        if self.derived_bytes > most {
            let message = format!("the derived moves may take at most {most} characters in all");
            return Err(self.text.error(at, message));
        }
        self.derived.push((self.names.len(), alg.into()));
        self.add(at, name, Transform::identity(&self.layout), role)
    }

    /// Returns the puzzle, with its derived moves worked out.
    pub fn finish(self, name: &str, classes: Vec<PieceClass>) -> Result<Puzzle, Error> {
        let Self {
            text,
            layout,
            names,
            origins,
            generators,
            derived,
            blocks,
            forbidden,
            pivots,
            ..
        } = self;
        let is_blocking = !blocks.is_empty() || !forbidden.is_empty();
        let (mut sequences, mut parts_left) = (HashMap::new(), MAX_PARTS);
        if !generators.iter().any(|it| matches!(it.role, Role::TwoWay | Role::OneWay)) {
            let end = &text.whole[text.whole.trim_end().len()..];
            return Err(text.error(end, "the puzzle has no move that is not a rotation"));
        }
        let name = name.replace(char::is_control, " ");
        let mechanism = Mechanism::Listed { names: names.clone(), generators };
        let mut puzzle = Puzzle::new(name, layout, classes, mechanism);
        let locate = |index: usize, error: Error| {
            text.error(origins[index], format_args!("in move {}: {error}", names[index]))
        };
        let mut known = vec![true; names.len()];
        let mut waiting = Vec::new();
        for (index, alg) in derived {
            let alg = puzzle.parse_alg(&alg).map_err(|error| locate(index, error))?;
            known[index] = false;
            waiting.push((index, moves_in(&alg, &names), alg));
        }
        while let Some(&(first, ..)) = waiting.first() {
            let ready = waiting.iter_mut().position(|(_, needs, _)| {
                while needs.pop_if(|need| known[*need]).is_some() {}
                needs.is_empty()
            });
            let Some(ready) = ready else {
                let message = format!("{} rests on a move that uses itself", names[first]);
                return Err(text.error(origins[first], message));
            };
            let (index, _, alg) = waiting.remove(ready);
            let transform = puzzle.transform(&alg).map_err(|error| locate(index, error))?;
            puzzle.redefine_move(index, transform);
            known[index] = true;
            if is_blocking {
                let parts = parts_of(&puzzle, &alg, &sequences, &mut parts_left);
                sequences.insert(index, parts.map_err(|error| locate(index, error))?);
            }
        }
        puzzle.forget_lexicon();
        if let Mechanism::Listed { generators, .. } = puzzle.mechanism() {
            let checked = check_powers(&names, generators);
            checked.map_err(|(index, error)| text.error(origins[index], error))?;
        }
        let (true, Mechanism::Listed { generators, .. }) = (is_blocking, puzzle.mechanism()) else {
            return Ok(puzzle);
        };
        let (places, piece) =
            (puzzle.layout().len(), |at: usize| puzzle.classes()[at].representative);
        if let Some(&(at, ..)) = forbidden.iter().find(|it| piece(it.1) == piece(it.2)) {
            return Err(text.error(at, "this forbids the solved state"));
        }
        let footprint = |(index, generator): (usize, &Generator)| match sequences.remove(&index) {
            Some(parts) => Footprint::Sequence(parts),
            None if generator.role == Role::Rotation => Footprint::Places(vec![true; places]),
            None => Footprint::of(&generator.transform, pivots.get(&index).map_or(&[], |it| it)),
        };
        let footprints = generators.iter().enumerate().map(footprint).collect();
        let blocks: Vec<Vec<_>> =
            blocks.into_iter().map(|block| block.into_iter().map(piece).collect()).collect();
        let forbidden = forbidden.iter().map(|it| (it.1 as u16, piece(it.2))).collect();
        Ok(puzzle.with_blocking(Blocking::new(places, &blocks, forbidden, footprints)))
    }
}

/// Writes a derived move out as moves that are not derived, of which `left` may still be used.
fn parts_of(
    puzzle: &Puzzle,
    alg: &Alg,
    sequences: &HashMap<usize, Vec<(usize, i64)>>,
    left: &mut u64,
) -> Result<Vec<(usize, i64)>, Error> {
    let mut parts = Vec::new();
    for step in puzzle.flat_moves(alg)? {
        let index = puzzle.index_of(&step).expect("the move has been checked");
        let (inner, repeats) = match sequences.get(&index) {
            Some(inner) => (&inner[..], step.amount),
            None => (&[(index, step.amount)][..], 1),
        };
        let count = (inner.len().max(1) as u64).saturating_mul(repeats.unsigned_abs());
        *left = left.checked_sub(count).ok_or_else(|| {
            let message =
                format!("with blocked moves, derived ones may have {MAX_PARTS} turns in all");
            Error::new(ErrorCode::TooLarge, message)
        })?;
        for _ in 0..repeats.abs() {
            parts.extend(in_order(inner.iter(), repeats).map(|it| (it.0, it.1 * repeats.signum())));
        }
    }
    Ok(parts)
}

/// Returns the indexes in `names` of the moves that `alg` uses.
fn moves_in(alg: &Alg, names: &[String]) -> Vec<usize> {
    let longest_at_start = |word: &str| {
        let fitting = (0..names.len()).filter(|&index| word.starts_with(&names[index]));
        fitting.max_by_key(|&index| names[index].len())
    };
    alg.to_string().split([' ', '(', '[']).filter_map(longest_at_start).collect()
}
