//! Goals under rotations of the whole puzzle, for color-neutral searches.

use super::Goal;
use crate::puzzle::OrientedPiece;
use crate::{Puzzle, Transform};

/// Returns where a piece lies and what it is called, once the puzzle is rotated and its colors are
/// named anew. `inverse` undoes the rotation.
pub(super) fn conjugated(
    puzzle: &Puzzle,
    inverse: &Transform,
    place: usize,
    held: OrientedPiece,
) -> (usize, OrientedPiece) {
    let (to, name) = (inverse.slots[place], inverse.slots[usize::from(held.piece)]);
    let class = puzzle.classes()[usize::from(name.piece)];
    let twist = i32::from(held.twist) + i32::from(name.twist) - i32::from(to.twist);
    let twist = twist.rem_euclid(class.orientations.into()) as u8;
    (to.piece.into(), OrientedPiece { piece: class.representative, twist })
}

impl Goal {
    /// Returns whether the goal asks for the same after a rotation, as a cross does after `y`.
    pub(crate) fn is_symmetric(&self, rotation: &Transform) -> bool {
        let (puzzle, inverse) = (&self.puzzle, rotation.inverse());
        if let Some(subgroup) = &self.subgroup {
            let rotated = |step| puzzle.solved().apply(&inverse.then(step).then(rotation));
            return subgroup.generators.iter().all(|step| subgroup.contains(&rotated(step)));
        }
        (0..puzzle.layout().len()).all(|place| {
            puzzle.layout().orbit_of(place).places.clone().all(|piece| {
                let class = puzzle.classes()[piece];
                (0..class.orientations).all(|twist| {
                    let held = OrientedPiece { piece: class.representative, twist };
                    let (image, renamed) = conjugated(puzzle, &inverse, place, held);
                    self.allows(place, held) == self.allows(image, renamed)
                })
            })
        })
    }
}

/// Returns the index of one rotation for each way to hold the puzzle that makes a difference.
pub(crate) fn distinct_orientations(
    puzzle: &Puzzle,
    is_symmetry: impl Fn(&Transform) -> bool,
) -> Vec<usize> {
    let rotations = puzzle.rotations();
    let symmetries: Vec<_> = rotations.iter().filter(|it| is_symmetry(&it.transform)).collect();
    let mut kept = Vec::<usize>::new();
    for (index, rotation) in rotations.iter().enumerate() {
        let is_alike = |&known: &usize| {
            let known = &rotations[known].transform;
            symmetries.iter().any(|it| known.then(&it.transform) == rotation.transform)
        };
        if !kept.iter().any(is_alike) {
            kept.push(index);
        }
    }
    kept
}
