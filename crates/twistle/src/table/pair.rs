//! Small tables of the distances of two coordinates together.
//!
//! They are made at every start, and fit the processor's cache. So the search is a plain one, with
//! no branch in its inner loop.

use crate::cube3::MoveTable;

/// Marks an entry that the level in hand has reached. A minimum would be compiled to a branch.
const REACHED: u8 = 0x80;
const UNSEEN: u8 = !REACHED;

/// A byte for each pair.
pub(crate) struct PairTable {
    pub distances: Vec<u8>,
    columns: usize,
}

impl PairTable {
    /// Returns the distances, with 127 for the pairs that cannot be reached.
    pub fn exact(rows: &MoveTable, columns: &MoveTable, goal: (u16, u16), costs: &[u8]) -> Self {
        Self::new(rows, columns, goal, costs, 1.0)
    }

    /// Returns lower bounds on the distance from zero. Those of the farthest pairs are left a
    /// little low, which prunes nearly as well and saves most of the time.
    pub fn bounds(rows: &MoveTable, columns: &MoveTable, costs: &[u8]) -> Self {
        Self::new(rows, columns, (0, 0), costs, 0.7)
    }

    fn new(
        rows: &MoveTable,
        columns: &MoveTable,
        goal: (u16, u16),
        costs: &[u8],
        coverage: f64,
    ) -> Self {
        let width = columns.count();
        let mut distances = vec![UNSEEN; rows.count() * width];
        distances[usize::from(goal.0) * width + usize::from(goal.1)] = 0;
        let (rows, columns) = (rows.origins(), columns.origins());
        let (mut rim, mut found, mut farthest) = (vec![0; width], 1, 0);
        for distance in 1..UNSEEN {
            if found as f64 >= coverage * distances.len() as f64 {
                distances.iter_mut().for_each(|far| *far = distance.min(*far));
                break;
            }
            for cost in (1..=distance.min(2)).filter(|cost| costs.contains(cost)) {
                for row in 0..distances.len() / width {
                    let count = list(&distances[row * width..][..width], distance - cost, &mut rim);
                    for step in (0..costs.len()).filter(|&step| count > 0 && costs[step] == cost) {
                        let before = &mut distances[usize::from(rows[step][row]) * width..];
                        reach(before, &rim[..count], &columns[step]);
                    }
                }
            }
            match distances.chunks_mut(128).map(|part| settle(part, distance)).sum::<usize>() {
                0 if distance > farthest + 1 => break,
                0 => {}
                new => (found, farthest) = (found + new, distance),
            }
        }
        Self { distances, columns: width }
    }

    #[inline(always)]
    pub fn get(&self, row: u16, column: u16) -> u8 {
        self.distances[usize::from(row) * self.columns + usize::from(column)]
    }
}

// These loops stay functions of their own. A browser optimizes a function only for its next call.

/// Writes the columns at `distance` to the start of `rim`, and returns their number.
#[inline(never)]
fn list(row: &[u8], distance: u8, rim: &mut [u16]) -> usize {
    const PART: usize = 32;
    let (mut len, is_there) = (0, |entry: u8| entry & !REACHED == distance);
    for (part, first) in row.chunks(PART).zip((0..).step_by(PART)) {
        if part.iter().fold(false, |any, &entry| any | is_there(entry)) {
            for (&entry, column) in part.iter().zip(first..) {
                rim[len] = column;
                len += usize::from(is_there(entry));
            }
        }
    }
    len
}

/// Marks the columns that a move takes to the `rim`.
#[inline(never)]
fn reach(row: &mut [u8], rim: &[u16], origins: &[u16]) {
    let place = |column: u16| usize::from(origins[usize::from(column)]);
    // Some hosts let no load pass a store whose address is unknown, so the loads go first.
    let (fours, rest) = rim.as_chunks::<4>();
    for four in fours {
        for at in four.map(place) {
            row[at] |= REACHED;
        }
    }
    for &column in rest {
        row[place(column)] |= REACHED;
    }
}

/// Gives `distance` to the entries that were reached for the first time, and counts them.
#[inline(never)]
fn settle(entries: &mut [u8], distance: u8) -> usize {
    let mut count = 0_u8;
    for entry in entries {
        let is_new = *entry == UNSEEN | REACHED;
        *entry = if is_new { distance } else { *entry & !REACHED };
        count += u8::from(is_new);
    }
    count.into()
}
