//! Breadth-first search over legal moves, which keeps every state.

use std::ops::Range;

use hashbrown::HashTable;
use twox_hash::XxHash3_64;

use crate::puzzle::{Cell, LegalMoves};
use crate::runtime::{Context, Deadline, Reservation, Stopped};

/// The states within some distance of a center, level by level.
pub(super) struct Levels {
    width: usize,
    cells: Vec<Cell>,
    numbers: HashTable<u32>,
    /// The number of the first state of each level, and then of all.
    starts: Vec<usize>,
    /// The distances are to the center, and not from it.
    is_backward: bool,
    /// There are no more states.
    pub is_complete: bool,
    /// The next level does not fit the memory.
    pub is_full: bool,
    memory: Reservation,
}

fn hash(cells: &[Cell]) -> u64 {
    XxHash3_64::oneshot(bytemuck::cast_slice(cells))
}

impl Levels {
    pub fn new(center: Vec<Cell>, is_backward: bool, context: &Context) -> Self {
        let mut numbers = HashTable::new();
        numbers.insert_unique(hash(&center), 0, |_| 0);
        Self {
            width: center.len(),
            cells: center,
            numbers,
            starts: vec![0, 1],
            is_backward,
            is_complete: false,
            is_full: false,
            memory: context.memory.reserve(0),
        }
    }

    pub fn radius(&self) -> usize {
        self.starts.len() - 2
    }

    pub fn frontier(&self) -> Range<usize> {
        self.starts[self.radius()]..self.starts[self.radius() + 1]
    }

    pub fn state(&self, number: usize) -> &[Cell] {
        &self.cells[number * self.width..][..self.width]
    }

    pub fn distance(&self, cells: &[Cell]) -> Option<usize> {
        let &number = self.numbers.find(hash(cells), |&it| self.state(it as usize) == cells)?;
        Some(self.starts.partition_point(|&start| start <= number as usize) - 1)
    }

    /// Adds a level, unless that shows it to be complete or full.
    pub fn grow(
        &mut self,
        moves: &LegalMoves,
        context: &Context,
        deadline: Deadline,
    ) -> Result<(), Stopped> {
        let before = self.frontier().end;
        let ending = self.expand(moves, context, deadline);
        if ending.is_err() || self.is_full {
            self.cells.truncate(before * self.width);
            self.numbers.retain(|&mut number| (number as usize) < before);
        } else if self.numbers.len() == before {
            self.is_complete = true;
        } else {
            self.starts.push(self.numbers.len());
        }
        ending
    }

    fn expand(
        &mut self,
        moves: &LegalMoves,
        context: &Context,
        deadline: Deadline,
    ) -> Result<(), Stopped> {
        let make = if self.is_backward { LegalMoves::unmake } else { LegalMoves::make };
        let (mut next, mut counters) = (vec![0; self.width], moves.counters());
        for parent in self.frontier() {
            if parent % 256 == 0 {
                deadline.check()?;
            }
            if !self.make_room(moves.len(), context) {
                self.is_full = true;
                break;
            }
            for step in 0..moves.len() as u16 {
                if !make(moves, step, self.state(parent), &mut next, &mut counters) {
                    continue;
                }
                let (cells, width, count) = (&self.cells, self.width, self.numbers.len());
                let state = |number: &u32| &cells[*number as usize * width..][..width];
                let entry =
                    self.numbers.entry(hash(&next), |it| state(it) == next, |it| hash(state(it)));
                if *entry.or_insert(count as u32).get() as usize == count {
                    self.cells.extend_from_slice(&next);
                }
            }
        }
        Ok(())
    }

    /// Returns whether so many more states fit.
    fn make_room(&mut self, states: usize, context: &Context) -> bool {
        /// The most that the hash table takes for a state, while it doubles.
        const TABLE_BYTES: usize = 18;
        if self.cells.capacity() >= self.cells.len() + states * self.width {
            return true;
        }
        let more = states + self.numbers.len() / 8;
        let bytes = (more * (self.width * size_of::<Cell>() + TABLE_BYTES)) as u64;
        // A perimeter leaves room for the fast method, which may be needed after it.
        let spare = if self.is_backward { (context.memory.limit / 2).min(512 << 20) } else { 0 };
        let fits = bytes + spare <= context.memory.free()
            && self.numbers.len() + more < u32::MAX as usize
            && self.cells.try_reserve_exact(more * self.width).is_ok();
        if fits {
            self.memory.add(bytes);
        }
        fits
    }
}
