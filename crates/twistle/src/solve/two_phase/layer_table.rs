//! A pruning table of phase 2: the order of the edges of U and D, together with which corners are in
//! U, under 16 symmetries. It serves a search that goes on for a while without the large tables.

use std::array::from_fn;

use super::classes::Class;
use super::moves::Moves;
use super::order_table::CLASSES;
use super::small_tables::SmallTables;
use crate::cube3::{Coordinate, CornerLayers, Cube3, MoveTable};
use crate::pruning::{Cell, Edge, Graph};
use crate::runtime::Job;
use crate::simd::Portable;

pub(super) struct LayerTable {
    /// For each value of [`CornerLayers`], its image under each symmetry.
    images: Vec<[u8; 16]>,
    distances: Vec<u8>,
}

impl LayerTable {
    pub fn new(moves: &Moves, SmallTables { symmetries, edges, .. }: &SmallTables) -> Self {
        let (steps, costs) =
            (&moves.cubes[..moves.phase2_steps], &moves.costs[..moves.phase2_steps]);
        let (layers, cubes) = MoveTable::explore(&CornerLayers, steps);
        let image = |cube, s| CornerLayers.of(&symmetries.apply(Portable, cube, s)) as u8;
        let images: Vec<[u8; 16]> = cubes.iter().map(|cube| from_fn(|s| image(cube, s))).collect();
        let (afters, origins) = (layers.images(), layers.origins());
        let edge = |row: usize, step: usize| {
            let (class, images) = (edges.after(row, step), &images[..]);
            let (there, back) = (class.symmetry(), symmetries.inverses[class.symmetry()]);
            let (afters, origins) = (&afters[step][..], &origins[step][..]);
            Edge {
                row: class.number(),
                forward: move |column: usize| images[usize::from(afters[column])][there].into(),
                backward: move |column: usize| origins[usize::from(images[column][back])].into(),
            }
        };
        let graph = Graph { rows: CLASSES, columns: CornerLayers::COUNT, costs, edge };
        let mut distances = vec![0; graph.rows * graph.columns];
        let encode = |distance, _| distance as u8;
        graph
            .search::<false, _>(
                &[Cell::default()],
                &mut distances,
                encode,
                &Job::short(),
                |_, _, _| true,
            )
            .expect("nothing stops it");
        Self { images, distances }
    }

    /// Returns a lower bound on the length of phase 2, given the class of the cube's `edges`.
    #[inline(always)]
    pub fn bound(&self, cube: &Cube3, edges: Class) -> u8 {
        let column = self.images[usize::from(CornerLayers.of(cube))][edges.symmetry()];
        self.distances[edges.number() * CornerLayers::COUNT + usize::from(column)]
    }
}
