use super::Solid;
use crate::Puzzle;
use crate::catalog::space::{dot, rotated, touch};
use crate::puzzle::diagram::middle;

const NAMES: [&str; 8] =
    ["2x2x2", "3x3x3", "4x4x4", "pyraminx", "skewb", "megaminx", "kilominx", "fto"];

#[test]
fn a_turn_in_space_carries_the_colors_as_its_move_does() {
    for name in NAMES {
        let puzzle = Puzzle::named(name).unwrap();
        let solid = Solid::of(&puzzle).unwrap();
        let middles: Vec<_> = solid.stickers.iter().map(|it| middle(&it.outline)).collect();
        let moves = solid.turns.iter().flat_map(|it| ["'", "2"].map(|end| it.name.clone() + end));
        let rotation = if name == "fto" { "T" } else { "y" };
        let mut state = puzzle.solved();
        for text in moves.chain([rotation.into()]) {
            let alg = puzzle.parse_alg(&text).unwrap();
            let (turn, before) = (solid.turn(&alg).unwrap(), solid.colors(&state).unwrap());
            state = state.apply(&puzzle.transform(&alg).unwrap());
            let after = solid.colors(&state).unwrap();
            for (&from, color) in middles.iter().zip(before) {
                let turns = (turn.levels[0]..=turn.levels[1]).contains(&dot(from, turn.axis));
                let to = rotated(from, turn.axis, if turns { turn.degrees } else { 0.0 });
                let place = middles.iter().position(|&it| touch(it, to)).unwrap();
                assert_eq!(after[place], color, "{name} {text}");
            }
        }
    }
}

#[test]
fn only_a_picture_cube_has_center_turns() {
    for (name, turns) in [("picture-cube", &[1, 2, 0, 0, 0, 0][..]), ("3x3x3", &[])] {
        let puzzle = Puzzle::named(name).unwrap();
        let state = puzzle.parse_state("U R2").unwrap();
        assert_eq!(Solid::of(&puzzle).unwrap().center_turns(&state).unwrap(), turns);
    }
    assert!(Solid::of(&Puzzle::magic_squares()).is_err());
}

#[test]
fn colors_in_any_scheme_give_a_state_that_the_same_moves_solve() {
    for name in NAMES.into_iter().chain(["picture-cube"]) {
        let puzzle = Puzzle::named(name).unwrap();
        let solid = Solid::of(&puzzle).unwrap();
        let scramble = puzzle.transform(&puzzle.parse_alg("R U' L B2 U R'").unwrap()).unwrap();
        let state = puzzle.solved().apply(&scramble);
        let swap = |color: usize| if color < 2 { 1 - color } else { color };
        let colors: Vec<_> = solid.colors(&state).unwrap().into_iter().map(swap).collect();
        let read = solid.state(&colors, &solid.center_turns(&state).unwrap()).unwrap();
        assert!(read.apply(&scramble.inverse()).is_solved(), "{name}");
        assert!(solid.state(&colors[1..], &[]).is_err(), "{name}");
    }
}

#[test]
fn a_wrong_sticker_is_corrected() {
    let puzzle = Puzzle::named("skewb").unwrap();
    let solid = Solid::of(&puzzle).unwrap();
    let right = solid.colors(&puzzle.parse_state("R U B").unwrap()).unwrap();
    let mut wrong = right.clone();
    wrong[0] = (wrong[0] + 1) % 6;
    assert_eq!(solid.correction(&right), None);
    assert_eq!(solid.correction(&wrong), Some(right));
}
