//! Depth-first search under a table of exact distances.

use super::Cell;
use crate::runtime::{Deadline, Effort, Stopped};
use crate::search::Automaton;

/// A table with the distance of every value of some coordinates, and their move tables.
pub(crate) trait ExactTable: Send + Sync {
    fn after(&self, cell: Cell, step: usize) -> Cell;

    /// Returns `None` if no goal can be reached.
    fn distance(&self, cell: Cell) -> Option<usize>;

    /// Returns how many cells lie at each distance.
    fn counts(&self) -> Vec<u64>;
}

/// The search for the paths of `length` steps from `start` to a goal.
pub(crate) struct ExactSearch<'a> {
    pub table: &'a dyn ExactTable,
    pub automaton: &'a Automaton,
    pub start: Cell,
    pub length: usize,
    pub deadline: Deadline<'a>,
}

impl ExactSearch<'_> {
    /// Gives `on_path` each path in order, while it returns `true`.
    pub fn run(
        &self,
        effort: &mut Effort,
        mut on_path: impl FnMut(&[u16]) -> bool,
    ) -> Result<(), Stopped> {
        let Self { table, automaton, start, length, deadline } = *self;
        let is_within = |cell, left| table.distance(cell).is_some_and(|distance| distance <= left);
        if !is_within(start, length) {
            return Ok(());
        }
        let (mut path, mut stack) = (Vec::new(), vec![(start, automaton.after(0))]);
        while let Some((cell, untried)) = stack.last_mut() {
            let is_leaf = path.len() == length;
            if is_leaf && !on_path(&path) {
                break;
            }
            let Some(edge) = (if is_leaf { None } else { untried.split_off_first() }) else {
                path.pop();
                stack.pop();
                continue;
            };
            effort.nodes += 1;
            effort.reads += 1;
            if effort.nodes.is_multiple_of(4096) {
                deadline.check()?;
            }
            let child = table.after(*cell, edge.step.into());
            if is_within(child, length - path.len() - 1) {
                path.push(edge.step);
                stack.push((child, automaton.after(edge.state)));
            }
        }
        Ok(())
    }
}

/// Counts the cells at each distance.
pub(super) fn count_cells(table: &impl ExactTable, rows: usize, columns: usize) -> Vec<u64> {
    let mut counts = Vec::new();
    for row in 0..rows as u32 {
        let cells = (0..columns).map(|column| Cell { row, column: column as u16 });
        for distance in cells.filter_map(|cell| table.distance(cell)) {
            counts.resize(counts.len().max(distance + 1), 0);
            counts[distance] += 1;
        }
    }
    counts
}
