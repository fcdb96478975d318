//! The tables that every two-phase solve has: 6 MB, made in memory in about a hundredth of a second.

use std::convert::Infallible;

use super::endings::Endings;
use super::moves::{CoordinateMoves, Moves};
use super::order_table::OrderTable;
use super::perimeter::Perimeter;
use crate::cube3::{MoveTable, SliceOrder};
use crate::runtime::share;

pub(super) struct SmallTables {
    pub phase1: CoordinateMoves,
    pub perimeter: Perimeter,
    pub endings: Endings,
    pub slice_order: MoveTable,
    pub corners: OrderTable,
    pub edges: OrderTable,
}

impl SmallTables {
    pub fn new(moves: &Moves, threads: usize) -> Self {
        let (steps, costs) =
            (&moves.cubes[..moves.phase2_steps], &moves.costs[..moves.phase2_steps]);
        let (phase1, slice_order) =
            (CoordinateMoves::new(moves), MoveTable::new(&SliceOrder, steps));
        let (mut perimeter, mut orders, mut endings) = (None, None, None);
        let table = |moves| OrderTable::new(moves, &slice_order, costs);
        let builders: [&mut (dyn FnMut() + Send); 3] = [
            &mut || perimeter = Some(Perimeter::new(moves, &phase1, Perimeter::CLASSES[0])),
            &mut || orders = Some(MoveTable::of_orders(steps).map(table)),
            &mut || endings = Some(Endings::new(moves, &phase1)),
        ];
        let Ok(()) = share(threads.min(2), builders.into_iter(), |build| {
            build();
            Ok::<_, Infallible>(())
        });
        let (perimeter, [corners, edges]) = perimeter.zip(orders).expect("each was made");
        Self {
            phase1,
            perimeter,
            endings: endings.expect("it was made"),
            slice_order,
            corners,
            edges,
        }
    }
}
