//! The pairs of an edge and a corner that are joined as on the solved cube.

use std::sync::LazyLock;

use super::{Cosets, Cube3, EDGES, LANE, MODEL};

/// For each edge's place and each corner beside it: the corner's byte of a cube, and for each value
/// of that byte, the edge that joins it.
pub(crate) struct Pairs([[(usize, [u8; 64]); 2]; EDGES]);

impl Pairs {
    pub fn get() -> &'static Self {
        static PAIRS: LazyLock<Pairs> = LazyLock::new(Pairs::new);
        &PAIRS
    }

    /// A rotation of the whole cube keeps every pair, and brings each to each place.
    fn new() -> Self {
        Self(std::array::from_fn(|edge| {
            Cosets::get().scorer.corners_beside(LANE + edge).map(|corner| {
                let mut edges = [0; 64];
                for rotation in MODEL.rotations() {
                    let bytes = Cube3::of_transform(&rotation.transform).0.0;
                    edges[usize::from(bytes[corner])] = bytes[LANE + edge];
                }
                (corner, edges)
            })
        }))
    }

    /// Returns how many of the 24 are joined. A cube and its inverse have the same number.
    #[inline(always)]
    pub fn count(&self, cube: &Cube3) -> usize {
        let (bytes, mut count) = (&cube.0.0, 0);
        for (corners, &edge) in self.0.iter().zip(&bytes[LANE..]) {
            for (corner, edges) in corners {
                count += usize::from(edges[usize::from(bytes[corner % 8] % 64)] == edge);
            }
        }
        count
    }
}
