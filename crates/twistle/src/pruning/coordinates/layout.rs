//! Chooses which factors of a goal make the rows of its table, and which the columns.

use std::sync::Arc;

use super::factor::{Cosets, Factor};
use crate::group::Coloring;
use crate::runtime::Deadline;
use crate::search::SearchMoves;
use crate::storage::TableCost;

/// Every way to deal out so many factors is tried.
const MOST_FACTORS: usize = 10;
const MOST_ROWS: f64 = (1 << 21) as f64;
const MOST_COLUMNS: f64 = (1 << 16) as f64;
/// The most by which symmetries shrink a table.
const MOST_SYMMETRIES: f64 = 16.0;
/// What an entry of the table takes to fill, for each move.
pub(super) const SECONDS_AN_ENTRY: f64 = 0.5e-9;

/// The factors of two coordinates.
pub(crate) struct Layout {
    pub(super) rows: Vec<Factor>,
    pub(super) columns: Vec<Factor>,
    /// What the move tables cost.
    pub cost: TableCost,
    /// What they and the table take to build, if there is no symmetry.
    pub seconds: f64,
    /// A bound on the entries of the table.
    pub entries: f64,
    /// A bound on the memory of the move tables.
    pub(super) bytes: u64,
}

impl Layout {
    /// Returns the layout that is quickest to build, if there is one whose table may fit `bytes`.
    pub fn new(
        moves: &SearchMoves,
        goal: &Coloring,
        cosets: Option<Cosets>,
        bytes: u64,
        deadline: Deadline,
    ) -> Option<Self> {
        Self::of(&Factor::all(&moves.action, goal, cosets, MOST_FACTORS, deadline)?, moves, bytes)
    }

    fn of(factors: &[Factor], moves: &SearchMoves, bytes: u64) -> Option<Self> {
        let layout = |in_rows: u32| {
            let side = |is_row: bool| -> Vec<_> {
                let numbered = factors.iter().enumerate();
                numbered
                    .filter(|(at, _)| (in_rows >> at & 1 == 1) == is_row)
                    .map(|it| it.1)
                    .collect()
            };
            let sides = [side(true), side(false)];
            let [rows, columns] = sides.each_ref().map(|side| size(side));
            let is_valid = columns <= rows.min(MOST_COLUMNS) && rows <= MOST_ROWS;
            if !is_valid || rows * columns > MOST_SYMMETRIES * bytes as f64 {
                return None;
            }
            let enumeration = rows * seconds_a_value(&sides[0], moves)
                + columns * seconds_a_value(&sides[1], moves);
            let table = rows * columns * moves.len() as f64 * SECONDS_AN_ENTRY;
            let bytes =
                rows * bytes_a_value(&sides[0], moves) + columns * bytes_a_value(&sides[1], moves);
            let entries = rows * columns;
            let [rows, columns] = sides.map(|side| side.into_iter().cloned().collect());
            // A table that is far from paying does not repay its move tables either. A cached or
            // symmetric one costs a small part of a plain build.
            let cost = TableCost::saving_all(enumeration + table / 100.0);
            Some(Self {
                rows,
                columns,
                cost,
                seconds: enumeration + table,
                entries,
                bytes: bytes as u64,
            })
        };
        let layouts = (0..1 << factors.len()).filter_map(layout);
        layouts.min_by(|a, b| a.seconds.total_cmp(&b.seconds))
    }
}

/// The factors of a goal that has too many for one table.
pub(crate) struct Factors(Vec<Factor>);

impl Factors {
    pub fn new(moves: &SearchMoves, goal: &Coloring, deadline: Deadline) -> Option<Self> {
        /// Each orbit takes a stabilizer chain.
        const MOST: usize = 256;
        Factor::all(&moves.action, goal, None, MOST, deadline).map(Self)
    }

    /// Returns the layouts of up to `count` disjoint parts of the goal, each with at most so many `values`.
    pub fn parts(&self, values: f64, count: usize, moves: &SearchMoves) -> Vec<Layout> {
        let (mut rest, mut parts) = (&self.0[..], Vec::new());
        while !rest.is_empty() {
            let fits = |&len: &usize| size(&Vec::from_iter(&rest[..len])) <= values;
            let len = (1..=rest.len().min(MOST_FACTORS)).take_while(fits).count();
            parts.extend((len > 0).then_some(&rest[..len]));
            rest = &rest[len.max(1)..];
        }
        let spread = parts.iter().step_by(parts.len().div_ceil(count).max(1));
        spread.filter_map(|part| Layout::of(part, moves, values as u64)).collect()
    }
}

/// Returns a bound on the values of a coordinate. The factors of one orbit are neighbors.
fn size(factors: &[&Factor]) -> f64 {
    factors.chunk_by(|a, b| Arc::ptr_eq(&a.orbit, &b.orbit)).map(Factor::joint_size).product()
}

fn seconds_a_value(factors: &[&Factor], moves: &SearchMoves) -> f64 {
    let work: usize = factors.iter().map(|factor| factor.work()).sum();
    (40 + work) as f64 * 1e-9 * moves.action.generators.len() as f64
}

/// The move table, the stickers, the hash table and the symmetries, with the copies made in growing.
fn bytes_a_value(factors: &[&Factor], moves: &SearchMoves) -> f64 {
    let width: usize = factors.iter().map(|factor| factor.width()).sum();
    (8 * moves.len() + 4 * width + 40) as f64
}
