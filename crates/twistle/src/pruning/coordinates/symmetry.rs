//! Symmetry reduction from the moves alone, mirrors included.
//!
//! A symmetry permutes the moves. It acts on a coordinate by keeping the goal and taking the value
//! after a move to the value after that move's image. Candidates are the permutations that keep the
//! cycle types of all products of two moves. Each is then checked on the whole of both move tables,
//! so one that passes is an automorphism of the graph, and keeps every distance.

use std::collections::HashSet;

use super::coordinate::Coordinate;
use crate::group::{Cell, Images};
use crate::runtime::{Deadline, Stopped};
use crate::search::symmetry::candidates;

/// The rows of a table in symmetry classes.
pub(super) struct Classes {
    /// For each row, its class and the symmetry that takes it to the class's representative.
    pub of_row: Vec<(u32, u8)>,
    pub representatives: Vec<u32>,
    /// For each symmetry, the image of each column. The first is the identity.
    pub columns: Vec<Vec<u16>>,
}

impl Classes {
    /// `moves` is empty if no symmetry is to be looked for.
    pub fn new(
        [rows, columns]: [&Coordinate; 2],
        goals: &[Cell],
        moves: &[Images],
        deadline: Deadline,
    ) -> Result<Self, Stopped> {
        let goal_set: HashSet<_> = goals.iter().map(|it| (it.row, u32::from(it.column))).collect();
        let mut of_row: Vec<_> = (0..rows.len() as u32).map(|row| (row, 0)).collect();
        let mut maps = vec![(0..columns.len()).map(|column| column as u16).collect()];
        // The first candidate is the identity.
        for candidate in candidates(moves, |_, _| true).iter().skip(1) {
            deadline.check()?;
            let Some(column_map) = automorphism(columns, candidate) else { continue };
            let Some(row_map) = automorphism(rows, candidate) else { continue };
            let image =
                |&(row, column): &(u32, u32)| (row_map[row as usize], column_map[column as usize]);
            if goal_set.iter().all(|goal| goal_set.contains(&image(goal))) {
                for (least, &image) in of_row.iter_mut().zip(&row_map) {
                    *least = (image, maps.len() as u8).min(*least);
                }
                maps.push(column_map.iter().map(|&column| column as u16).collect());
            }
        }
        // The symmetries form a group, so each row's least image comes no later and is its own.
        let mut representatives = Vec::new();
        for row in 0..of_row.len() {
            let least = of_row[row].0 as usize;
            of_row[row].0 =
                if least == row { representatives.len() as u32 } else { of_row[least].0 };
            if least == row {
                representatives.push(row as u32);
            }
        }
        Ok(Self { of_row, representatives, columns: maps })
    }
}

/// Returns the map of a coordinate's values that keeps value 0 and follows a permutation of the
/// moves, if there is one.
fn automorphism(coordinate: &Coordinate, moves: &[usize]) -> Option<Vec<u32>> {
    const UNKNOWN: u32 = u32::MAX;
    let mut map = vec![UNKNOWN; coordinate.len()];
    map[0] = 0;
    let (mut queue, mut done) = (vec![0], 0);
    while let Some(&value) = queue.get(done) {
        for (step, &other) in moves.iter().enumerate() {
            let (after, image) =
                (coordinate.after(value, step), coordinate.after(map[value as usize], other));
            match std::mem::replace(&mut map[after as usize], image) {
                UNKNOWN => queue.push(after),
                known if known == image => {}
                _ => return None,
            }
        }
        done += 1;
    }
    (queue.len() == map.len()).then_some(map)
}
