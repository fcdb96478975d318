//! A step that solves or orients some pieces, from a named [`Goal`].

use super::coordinate::{Aspect, CORNERS, EDGES, piece};
use super::heuristic::Subgoal;
use super::stage::{Kind, Stage, Variant, Way};
use super::turn::FACE_TURNS;
use crate::Goal;
use crate::math::ones;
use crate::puzzle::OrientedPiece;

/// The places of the corners and of the edges, their pieces, and their orientations.
const KINDS: [(std::ops::Range<usize>, u32, u8); 2] = [(0..8, CORNERS, 3), (8..20, EDGES, 2)];

/// Returns what a goal asks, if that is to solve some pieces and to orient all or none of each kind.
pub(super) fn aspect_of(goal: &Goal) -> Option<Aspect> {
    let mut aspect = Aspect::NONE;
    for (places, kind, orientations) in KINDS {
        let allows = |place, piece: usize, twist| {
            goal.allows(place, OrientedPiece { piece: piece as u16, twist })
        };
        let allowed = |place| {
            let twists = move |piece| (0..orientations).filter(move |&it| allows(place, piece, it));
            places.clone().flat_map(twists).count()
        };
        let is_solved = |place: &usize| allowed(*place) == 1 && allows(*place, *place, 0);
        let (solved, free): (Vec<_>, Vec<_>) = places.clone().partition(is_solved);
        let takes_any =
            |twist| free.iter().all(|&place| free.iter().all(|&it| allows(place, it, twist)));
        let takes_none =
            |twist| free.iter().all(|&place| free.iter().all(|&it| !allows(place, it, twist)));
        aspect.solved |= solved.into_iter().map(piece).sum::<u32>();
        if takes_any(0) && (1..orientations).all(takes_none) {
            aspect.oriented |= kind;
        } else if !(0..orientations).all(takes_any) {
            return None;
        }
    }
    goal.generators().is_none().then_some(aspect)
}

/// Returns whether a cube with this aspect also has the `other`.
pub(super) fn includes(aspect: Aspect, other: Aspect) -> bool {
    other.solved & !aspect.solved == 0 && other.oriented & !aspect.oriented == 0
}

pub(super) fn stage(name: &str, whole: Aspect) -> Stage {
    let mut aspects = Vec::new();
    for (_, kind, _) in KINDS {
        let pieces = Vec::from_iter(ones((whole.solved & kind).into()).map(|at| 1 << at));
        aspects.extend(pieces.chunks(2).map(|pair| Aspect::solved(pair.iter().sum())));
        if whole.oriented & kind & !whole.solved != 0 {
            aspects.push(Aspect::oriented(kind));
        }
    }
    let way = Way::Search(Subgoal { turns: FACE_TURNS, aspects });
    let (description, goal) = (format!("Solve {name}."), format!("The goal {name} is met."));
    Stage::new(Kind::Pieces, vec![Variant::new(name, &description, &goal, way)])
}
