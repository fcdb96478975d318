//! Color neutrality: solutions that begin with a rotation, and what that rotation chose.

use serde::Serialize;

use super::beginner::center_colors;
use crate::notation::Node;
use crate::puzzle::Face;
use crate::{Alg, State};

/// How a [color-neutral](crate::SolverBuilder::neutral) solution holds the puzzle.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Orientation {
    /// The rotations that begin the solution. There may be none.
    pub rotation: String,
    /// On a 3x3x3, the color of the center that is then down.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub down: Option<String>,
    /// On a 3x3x3, the color of the center that is then in front.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub front: Option<String>,
}

impl Orientation {
    /// Reads the rotations at the start of a solution of `state`.
    pub(super) fn of(state: &State, solution: &Alg) -> Self {
        let puzzle = state.puzzle();
        let begins = |moves: &[crate::notation::Move]| {
            let mut own = solution.nodes.iter().map(Node::as_move);
            moves.iter().all(|step| {
                own.next()
                    .flatten()
                    .is_some_and(|own| (&own.family, own.amount) == (&step.family, step.amount))
            })
        };
        let rotation = puzzle.rotations().iter().rfind(|it| begins(&it.moves));
        let rotation = rotation.expect("the first rotation has no moves");
        let is_3x3x3 = puzzle.cube_shape().is_some_and(|shape| shape.size == 3);
        let colors = is_3x3x3.then(|| center_colors(&state.apply(&rotation.transform)));
        let color = |face: Face| colors.as_ref().map(|colors| colors[face as usize].clone());
        Self {
            rotation: Alg::from_moves(rotation.moves.clone()).to_string(),
            down: color(Face::D),
            front: color(Face::F),
        }
    }
}
