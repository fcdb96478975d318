//! The steps of fewest-moves solving, each into a smaller subgroup. A candidate's tag is the axis of
//! its last step.

use super::coordinate::{Aspect, CORNERS, E_SLICE, EDGES, M_SLICE};
use super::frame::{AXES, Frame};
use super::heuristic::Subgoal;
use super::stage::{ANY, Kind, Stage, Tag, Variant, Way};
use super::turn::{FACE_TURNS, powers};

const EO_MOVES: &str = "U D R L F2 B2";
pub(super) const DR_MOVES: &str = "U D R2 L2 F2 B2";
pub(super) const HTR_MOVES: &str = "U2 D2 R2 L2 F2 B2";
const FR_MOVES: &str = "R2 L2 F2 B2";

const FLIP: Aspect = Aspect::oriented(EDGES);
const TWIST: Aspect = Aspect::oriented(CORNERS);
const SLICE: Aspect = Aspect::gathered(E_SLICE, 0);
const SLICES: Aspect = Aspect::gathered(E_SLICE, M_SLICE);
const LAYER_EDGES: Aspect = Aspect::solved(EDGES & !E_SLICE);

const FACES: [&str; 3] = ["U and D", "R and L", "F and B"];
const SLICE_NAMES: [&str; 3] = ["E", "M", "S"];

/// Returns the cosets of the corners that half turns can solve.
pub(super) fn half_turn_corners() -> Aspect {
    Aspect { up_to: powers(HTR_MOVES), ..Aspect::solved(CORNERS) }
}

fn search(moves: &str, aspects: &[Aspect]) -> Way {
    Way::Search(Subgoal { turns: powers(moves), aspects: aspects.into() })
}

fn axes(axis: Option<usize>) -> impl Iterator<Item = usize> + Clone {
    (0..3).filter(move |&it| axis.is_none_or(|axis| axis == it))
}

pub(super) fn eo(axis: Option<usize>) -> Stage {
    let variant = |axis: usize| {
        let way = Way::Search(Subgoal { turns: FACE_TURNS, aspects: vec![FLIP] });
        let description = format!("Orient the edges for the axis of {}.", FACES[axis]);
        let goal = format!("{} need only half turns.", FACES[axis]);
        let variant = Variant::new(&format!("eo-{}", AXES[axis]), &description, &goal, way);
        Variant { frame: Frame::with((axis + 1) % 3, axis), to: axis as Tag, ..variant }
    };
    Stage::new(Kind::Eo, axes(axis).map(variant).collect())
}

/// Which edge orientation a domino reduction starts from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum FromEo {
    /// That of the step before.
    Previous,
    Axis(usize),
    /// Any that the cube has, and if there is none, it uses all moves.
    IfPresent,
    /// It uses all moves.
    Never,
}

pub(super) fn dr(axis: Option<usize>, from: FromEo) -> Stage {
    let variant = |axis: usize, way| {
        let description = format!(
            "Turn the colors of {} to those faces, and gather the edges of the {} slice.",
            FACES[axis], SLICE_NAMES[axis]
        );
        let goal = format!("Only {} need quarter turns.", FACES[axis]);
        let variant = Variant::new(&format!("dr-{}", AXES[axis]), &description, &goal, way);
        Variant { to: axis as Tag, ..variant }
    };
    let mut variants = Vec::new();
    for axis in axes(axis) {
        let is_kept = |&eo: &usize| match from {
            FromEo::Previous | FromEo::IfPresent => eo != axis,
            FromEo::Axis(asked) => eo != axis && eo == asked,
            FromEo::Never => false,
        };
        for eo in (0..3).filter(is_kept) {
            let variant = variant(axis, search(EO_MOVES, &[FLIP, TWIST, SLICE]));
            variants.push(Variant { frame: Frame::with(axis, eo), from: eo as Tag, ..variant });
        }
        if matches!(from, FromEo::IfPresent | FromEo::Never) {
            let variant = variant(axis, search("U D R L F B", &[FLIP, TWIST, SLICE]));
            let is_fallback = from == FromEo::IfPresent;
            variants.push(Variant { frame: Frame::with_up(axis), is_fallback, ..variant });
        }
    }
    Stage::new(Kind::Dr, variants)
}

pub(super) fn htr(axis: Option<usize>) -> Stage {
    let domino = Aspect { oriented: CORNERS | EDGES, ..SLICE };
    let variant = |axis: usize| {
        let variant = Variant::new(
            "htr",
            "Bring each edge to its slice and each corner to its tetrad.",
            "Half turns alone can solve the cube.",
            search(DR_MOVES, &[domino, half_turn_corners(), SLICES]),
        );
        Variant { frame: Frame::with_up(axis), from: axis as Tag, ..variant }
    };
    Stage::new(Kind::Htr, axes(axis).map(variant).collect())
}

pub(super) fn fr(axis: Option<usize>, leaves_slice: bool) -> Stage {
    let (kind, name, left) = match leaves_slice {
        true => (Kind::FrLeavingSlice, "frls", E_SLICE),
        false => (Kind::Fr, "fr", 0),
    };
    let floppy = Aspect {
        gathered: [left, 0],
        oriented: EDGES,
        up_to: powers(FR_MOVES),
        ..Aspect::solved(CORNERS | EDGES & !left)
    };
    let variant = |axis: usize| {
        let description = format!("Make the last turns of {}.", FACES[axis]);
        let what = match leaves_slice {
            true => format!("all but the {} slice", SLICE_NAMES[axis]),
            false => "the cube".into(),
        };
        let goal = format!("Half turns of the four other faces can solve {what}.");
        let way = search(HTR_MOVES, &[floppy]);
        let variant = Variant::new(&format!("{name}-{}", AXES[axis]), &description, &goal, way);
        Variant { frame: Frame::with_up(axis), to: axis as Tag, ..variant }
    };
    Stage::new(kind, axes(axis).map(variant).collect())
}

/// Returns the step that solves the cube, or all but one slice's edges. It has the moves that the
/// step `before` has left; at the start of a chain, half turns if they do and otherwise DR's.
pub(super) fn finish(axis: Option<usize>, leaves_slice: bool, before: Option<Kind>) -> Stage {
    let corners = Aspect::solved(CORNERS);
    let variant = |axis: usize, moves: &str| {
        let aspects = match (leaves_slice, moves == DR_MOVES) {
            // The slices add nothing to the goal, but pair with each of the others in a table.
            (true, true) => vec![FLIP, SLICES, LAYER_EDGES, corners],
            (true, false) => vec![FLIP, LAYER_EDGES, corners],
            (false, true) => vec![Aspect::solved(E_SLICE), LAYER_EDGES, corners],
            (false, false) => vec![Aspect::solved(EDGES), corners],
        };
        let way = search(moves, &aspects);
        let slice = SLICE_NAMES[axis];
        let variant = match leaves_slice {
            true => Variant::new(
                &format!("leave-slice-{}", AXES[axis]),
                &format!("Solve the layers of {}.", FACES[axis]),
                &format!("Only edges of the {slice} slice are left."),
                way,
            ),
            false => {
                Variant::new("finish", "Put every piece in its place.", "The cube is solved.", way)
            }
        };
        let from = if moves == HTR_MOVES { ANY } else { axis as Tag };
        let is_fallback = before.is_none() && moves == DR_MOVES;
        Variant { frame: Frame::with_up(axis), from, is_fallback, ..variant }
    };
    let on_axes = |moves| {
        let count = if moves == HTR_MOVES && !leaves_slice { 1 } else { 3 };
        axes(axis).take(count).map(move |axis| variant(axis, moves))
    };
    let variants = match before {
        None => on_axes(HTR_MOVES).chain(on_axes(DR_MOVES)).collect(),
        Some(Kind::Dr) => on_axes(DR_MOVES).collect(),
        Some(Kind::Htr) => on_axes(HTR_MOVES).collect(),
        Some(_) => on_axes(FR_MOVES).collect(),
    };
    Stage::new(if leaves_slice { Kind::LeaveSlice } else { Kind::Finish }, variants)
}

#[cfg(test)]
mod tests {
    use super::super::heuristic::Tables;
    use super::*;
    use crate::runtime::Context;

    fn counts(stage: Stage) -> Vec<usize> {
        let Way::Search(subgoal) = &stage.variants[0].way else { panic!("it is a search") };
        let context = Context::new(1, 1 << 30, Box::new(drop));
        Tables::default().get(subgoal, &context).unwrap().counts()
    }

    #[test]
    fn each_reduction_has_its_published_distance_table() {
        assert_eq!(counts(eo(None)), [1, 2, 25, 202, 620, 900, 285, 13]);
        assert_eq!(
            counts(dr(None, FromEo::Previous)),
            [1, 2, 17, 134, 1065, 8190, 54_694, 267_576, 560_568, 187_204, 3114]
        );
        assert_eq!(
            counts(htr(None)),
            [1, 2, 9, 36, 124, 530, 1806, 3732, 5158, 7070, 7218, 3202, 488, 24]
        );
    }

    #[test]
    fn floppy_reduction_has_a_case_for_each_coset() {
        let sum = |stage| counts(stage).iter().sum::<usize>();
        let (half_turns, floppy) =
            (sum(finish(None, false, Some(Kind::Htr))), sum(finish(None, false, Some(Kind::Fr))));
        assert_eq!((half_turns, floppy), (663_552, 192));
        assert_eq!(sum(fr(None, false)), half_turns / floppy);
    }
}
