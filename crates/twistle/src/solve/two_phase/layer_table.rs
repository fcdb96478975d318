//! A pruning table of phase 2: which corners are in U, together with the order of the edges of U
//! and D. It serves a search that goes on for a while without the large tables.

use crate::cube3::{Coordinate, CornerLayers, Cube3, EdgeOrder, MoveTable};
use crate::math::ranking;
use crate::pruning::{Cell, Edge, Graph};
use crate::runtime::Job;

pub(super) struct LayerTable {
    /// For each order of the corners, its [`CornerLayers`].
    layers: Vec<u8>,
    distances: Vec<u8>,
}

impl LayerTable {
    /// `columns` has the moves of the edges.
    pub fn new(steps: &[Cube3], columns: &MoveTable, costs: &[u8]) -> Self {
        /// Once this share has its distance, the rest get the next one. That prunes nearly as well
        /// and saves most of the time.
        const COVERAGE: f64 = 0.7;
        let rows = MoveTable::new(&CornerLayers, steps);
        let (images, origins) = (columns.images(), columns.origins());
        let edge = |row: usize, step: usize| {
            let (images, origins) = (&images[step][..], &origins[step][..]);
            Edge {
                row: rows.after(row as u16, step).into(),
                forward: move |column: usize| images[column].into(),
                backward: move |column: usize| origins[column].into(),
            }
        };
        let graph = Graph { rows: rows.count(), columns: columns.count(), costs, edge };
        let mut distances = vec![u8::MAX; graph.rows * graph.columns];
        let (mut lacking, mut farthest) = (COVERAGE * distances.len() as f64, 0);
        let encode = |distance, _| distance as u8;
        let on_level = |distance, count, _: &_| {
            (lacking, farthest) = (lacking - count as f64, distance as u8);
            lacking > 0.0
        };
        graph
            .search::<false, _>(&[Cell::default()], &mut distances, encode, &Job::short(), on_level)
            .expect("nothing stops it");
        for distance in &mut distances {
            *distance = (farthest + 1).min(*distance);
        }
        let layers = ranking::permutations::<8>().into_iter().map(|order| {
            let mut cube = Cube3::SOLVED;
            cube.0.0[..8].copy_from_slice(&order);
            CornerLayers.of(&cube) as u8
        });
        Self { layers: layers.collect(), distances }
    }

    /// Returns a lower bound on the length of phase 2.
    #[inline(always)]
    pub fn bound(&self, corners: u16, edges: u16) -> u8 {
        let row = usize::from(self.layers[usize::from(corners)]);
        self.distances[row * EdgeOrder::COUNT + usize::from(edges)]
    }
}
