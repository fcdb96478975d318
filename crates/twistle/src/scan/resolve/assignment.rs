//! The assignment problem, by the Hungarian method with shortest augmenting paths, in O(n³).

/// Returns a different column for each row, at the least total cost. `costs` holds the rows one
/// after another, and they are no more than the columns.
pub(super) fn cheapest(costs: &[f32], columns: usize) -> Vec<usize> {
    let rows = costs.len() / columns;
    let (mut row_potentials, mut column_potentials) = (vec![0.0; rows], vec![0.0; columns]);
    let (mut column_of, mut row_of) = (vec![0; rows], vec![None; columns]);
    let (mut paths, mut open, mut closed) = (vec![(0.0, 0); columns], Vec::new(), Vec::new());
    for start in 0..rows {
        // Dijkstra's search for a free column. Each has its distance, and the row that it came by.
        paths.fill((f32::INFINITY, start));
        open.splice(.., 0..columns);
        let (mut row, mut distance) = (start, 0.0);
        let mut column = loop {
            let mut nearest = 0;
            for (at, &column) in open.iter().enumerate() {
                let reduced =
                    costs[row * columns + column] - row_potentials[row] - column_potentials[column];
                if distance + reduced < paths[column].0 {
                    paths[column] = (distance + reduced, row);
                }
                if paths[column].0 < paths[open[nearest]].0 {
                    nearest = at;
                }
            }
            let column = open.swap_remove(nearest);
            distance = paths[column].0;
            let Some(owner) = row_of[column] else { break column };
            closed.push((column, owner));
            row = owner;
        };
        row_potentials[start] += distance;
        for (column, owner) in closed.drain(..) {
            row_potentials[owner] += distance - paths[column].0;
            column_potentials[column] -= distance - paths[column].0;
        }
        loop {
            let row = paths[column].1;
            row_of[column] = Some(row);
            std::mem::swap(&mut column_of[row], &mut column);
            if row == start {
                break;
            }
        }
    }
    column_of
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::SeededRng;

    fn by_brute_force(costs: &[f32], columns: usize, taken: u32) -> f32 {
        let Some((row, rest)) = costs.split_at_checked(columns) else { return 0.0 };
        let free = (0..columns).filter(|column| taken >> column & 1 == 0);
        free.map(|at| row[at] + by_brute_force(rest, columns, taken | 1 << at))
            .fold(f32::MAX, f32::min)
    }

    #[test]
    fn the_total_is_that_of_brute_force() {
        let mut rng = SeededRng::seeded(1);
        for case in 0..200 {
            let (rows, columns) = (1 + case % 5, 5 + case % 2);
            let costs: Vec<f32> = (0..rows * columns).map(|_| rng.below(20) as f32).collect();
            let mut chosen = cheapest(&costs, columns);
            let total: f32 =
                chosen.iter().enumerate().map(|(row, at)| costs[row * columns + at]).sum();
            assert_eq!(total, by_brute_force(&costs, columns, 0));
            chosen.sort_unstable();
            chosen.dedup();
            assert_eq!(chosen.len(), rows);
        }
    }
}
