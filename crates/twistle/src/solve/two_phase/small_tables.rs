//! The tables that every two-phase solve has: 2 MB, made in memory in a few milliseconds.

use std::convert::Infallible;

use super::classes::Symmetries;
use super::endings::Endings;
use super::moves::{CoordinateMoves, Moves};
use super::order_table::{OrderTable, Slices};
use super::perimeter::Perimeter;
use crate::cube3::{CornerOrder, EdgeOrder};
use crate::runtime::share;

pub(super) struct SmallTables {
    pub phase1: CoordinateMoves,
    pub perimeter: Perimeter,
    pub endings: Endings,
    pub symmetries: Symmetries,
    pub slices: Slices,
    pub corners: OrderTable<CornerOrder>,
    pub edges: OrderTable<EdgeOrder>,
}

impl SmallTables {
    pub fn new(moves: &Moves, threads: usize) -> Self {
        let (steps, costs) = (&moves.cubes[..moves.phase2_steps], &moves.costs);
        let (phase1, symmetries) = (CoordinateMoves::new(moves), Symmetries::new());
        let slices = Slices::new(steps, &symmetries);
        let (mut perimeter, mut rest) = (None, None);
        let builders: [&mut (dyn FnMut() + Send); 2] = [
            &mut || perimeter = Some(Perimeter::new(moves, &phase1, Perimeter::CLASSES[0])),
            &mut || {
                let corners = OrderTable::new(CornerOrder, steps, costs, &symmetries, &slices);
                let edges = OrderTable::new(EdgeOrder, steps, costs, &symmetries, &slices);
                rest = Some((corners, edges, Endings::new(moves, &phase1)));
            },
        ];
        let Ok(()) = share(threads.min(2), builders.into_iter(), |build| {
            build();
            Ok::<_, Infallible>(())
        });
        let (perimeter, (corners, edges, endings)) = perimeter.zip(rest).expect("each was made");
        Self { phase1, perimeter, endings, symmetries, slices, corners, edges }
    }
}
