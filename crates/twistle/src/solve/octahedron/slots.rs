//! The face-turning octahedron as four arrays of twelve slots.
//!
//! Its faces form two tetrahedra, A and B, and face `i` of one is opposite face `i` of the other. A
//! slot is a pair `(a, b)` of different faces. It holds the edge between them, the center of `a` that
//! `b` does not turn, and the center of `b` that `a` does not turn, with the corner's sticker beside it.

use std::array::from_fn;

use crate::State;
use crate::notation::Move;
use crate::puzzle::diagram::Diagram;

pub(super) const SLOTS: usize = 12;
/// Step `8 × tetrahedron + 2 × face + direction`.
pub(super) const STEPS: usize = 16;
pub(super) const FACES: [[&str; 4]; 2] = [["U", "F", "BL", "BR"], ["D", "B", "R", "L"]];
/// How a clockwise turn of each face of the first tetrahedron permutes the faces of both.
const CLOCKWISE: [[usize; 4]; 4] = [[0, 2, 3, 1], [3, 1, 0, 2], [1, 3, 2, 0], [2, 0, 1, 3]];

/// For each slot, a color or the slot that its piece comes from.
pub(super) type Slots = [u8; SLOTS];

#[derive(Clone, Copy)]
pub(super) enum Part {
    Edges,
    CentersOfA,
    CentersOfB,
    Corners,
}

/// A color is the number of its face.
#[derive(Clone)]
pub(super) struct Colors {
    /// The colors of the edges on A and on B.
    pub edges: [Slots; 2],
    pub centers: [Slots; 2],
    pub corners: Slots,
}

pub(super) const fn faces(slot: usize) -> (usize, usize) {
    let (a, rest) = (slot / 3, slot % 3);
    (a, if rest < a { rest } else { rest + 1 })
}

pub(super) fn slot(a: usize, b: usize) -> usize {
    3 * a + b - usize::from(b > a)
}

/// Returns where each slot's piece comes from if the faces are permuted.
pub(super) fn symmetry(images: [usize; 4]) -> Slots {
    let source = |face| images.iter().position(|&it| it == face).expect("it is a permutation");
    from_fn(|at| slot(source(faces(at).0), source(faces(at).1)) as u8)
}

/// Returns where each slot's piece comes from in a step.
pub(super) fn sources(part: Part, step: usize) -> Slots {
    let (is_of_b, face) = (step >= 8, step / 2 % 4);
    let once = CLOCKWISE[face];
    let turned = symmetry(if step.is_multiple_of(2) { once } else { once.map(|it| once[it]) });
    let is_turned = |(a, b): (usize, usize)| match (part, is_of_b) {
        (Part::Edges | Part::CentersOfA, false) => a == face,
        (Part::Edges | Part::CentersOfB, true) => b == face,
        (Part::CentersOfA, true) | (Part::CentersOfB | Part::Corners, false) => {
            a != face && b != face
        }
        (Part::Corners, true) => a == face || b == face,
    };
    from_fn(|at| if is_turned(faces(at)) { turned[at] } else { at as u8 })
}

/// Returns a step's move, if A is the tetrahedron with the number `first`.
pub(super) fn move_of(step: usize, first: usize) -> Move {
    let tetrahedron = (step / 8) ^ first;
    Move::new(FACES[tetrahedron][step / 2 % 4], if step % 2 == tetrahedron { 1 } else { -1 })
}

impl Colors {
    pub fn after(&self, step: usize) -> Self {
        let moved = |part, colors: Slots| sources(part, step).map(|it| colors[usize::from(it)]);
        Self {
            edges: self.edges.map(|it| moved(Part::Edges, it)),
            centers: [
                moved(Part::CentersOfA, self.centers[0]),
                moved(Part::CentersOfB, self.centers[1]),
            ],
            corners: moved(Part::Corners, self.corners),
        }
    }

    /// Reads a state, with the tetrahedron numbered `first` as A. Returns `None` if an edge is flipped
    /// or a piece is on the wrong tetrahedron.
    pub fn of(state: &State, first: usize) -> Option<Self> {
        let puzzle = state.puzzle();
        let Diagram::Net(net) = puzzle.diagram() else { return None };
        let face_of = |sticker: usize| {
            let name = net.faces[net.facets[sticker].face].name;
            let at = FACES.as_flattened().iter().position(|&it| it == name).expect("it is a face");
            ((at / 4) ^ first, at % 4)
        };
        let turns = [0, 1]
            .map(|side| FACES[side ^ first].map(|name| puzzle.transform_of(&[Move::new(name, 1)])));
        let mut colors =
            Self { edges: [[0; SLOTS]; 2], centers: [[0; SLOTS]; 2], corners: [0; SLOTS] };
        let mut rotated = None;
        for ((place, stickers), held) in net.stickers.iter().enumerate().zip(state.slots()) {
            let own = &net.stickers[usize::from(held.piece)];
            for (at, &sticker) in stickers.iter().enumerate() {
                let ((side, face), shown) = (
                    face_of(sticker),
                    face_of(own[(at + own.len() - usize::from(held.twist)) % own.len()]),
                );
                let is_rotated = *rotated.get_or_insert(shown.0 != side);
                if is_rotated != (shown.0 != side) {
                    return None;
                }
                // A rotation that exchanges the tetrahedra permutes the faces oddly.
                let color = if is_rotated && shown.1 < 2 { 1 - shown.1 } else { shown.1 } as u8;
                let turns = |other: &usize| {
                    usize::from(turns[1 - side][*other].slots[place].piece) != place
                };
                let other = (0..4)
                    .filter(|&it| it != face)
                    .find(|it| turns(it) == (stickers.len() == 2))?;
                let at = if side == 0 { slot(face, other) } else { slot(other, face) };
                match (stickers.len(), side) {
                    (1, _) => colors.centers[side][at] = color,
                    (2, _) => colors.edges[side][at] = color,
                    (_, 1) => colors.corners[at] = color,
                    _ => {}
                }
            }
        }
        Some(colors)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Puzzle;

    #[test]
    fn each_step_does_what_its_move_does() {
        let fto = Puzzle::named("fto").unwrap();
        let state = fto.parse_state("U R' BL F D B' L BR U' R T").unwrap();
        for (first, step) in (0..2).flat_map(|first| (0..STEPS).map(move |step| (first, step))) {
            let before = Colors::of(&state, first).unwrap();
            let after = Colors::of(&state.apply(&fto.transform_of(&[move_of(step, first)])), first)
                .unwrap();
            let moved = |part, colors: Slots| sources(part, step).map(|it| colors[usize::from(it)]);
            assert_eq!(before.edges.map(|it| moved(Part::Edges, it)), after.edges, "{step}");
            assert_eq!(moved(Part::CentersOfA, before.centers[0]), after.centers[0]);
            assert_eq!(moved(Part::CentersOfB, before.centers[1]), after.centers[1]);
            assert_eq!(moved(Part::Corners, before.corners), after.corners);
        }
    }
}
