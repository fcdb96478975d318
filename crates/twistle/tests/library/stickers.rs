//! Every built-in puzzle, read and written by its colors.

use proptest::prelude::*;
use twistle::{Error, ErrorCode, Format, Puzzle, State};

use crate::seeded;

const SOLIDS: [(&str, &[&str]); 5] = [
    ("pyraminx", &["U", "L", "R", "B", "u", "l", "y"]),
    ("skewb", &["U", "L", "R", "B", "x", "y"]),
    ("megaminx", &["U", "F", "R", "L", "BL", "D", "DR", "B", "R++"]),
    ("kilominx", &["U", "F", "R", "L", "BL", "D", "DR", "B", "R++"]),
    ("fto", &["U", "F", "R", "L", "B", "D", "BR", "BL", "T"]),
];

fn scrambled(name: &str, moves: &[&str], picks: &[usize]) -> State {
    let moves: Vec<&str> = picks.iter().map(|pick| moves[pick % moves.len()]).collect();
    Puzzle::named(name).unwrap().parse_state(&moves.join(" ")).unwrap()
}

fn picks() -> impl Strategy<Value = Vec<usize>> {
    prop::collection::vec(0..1000_usize, 60)
}

fn text(state: &State) -> String {
    state.write(Format::Stickers).unwrap().into_value()
}

/// Returns the colors without the faces' labels.
fn colors(state: &State) -> Vec<String> {
    let text = text(state);
    let faces = text.split("  ").map(|face| face.split_once(" = ").unwrap().1);
    faces.flat_map(|face| face.split(' ')).map(String::from).collect()
}

fn refusal(puzzle: &Puzzle, colors: &[String]) -> Error {
    puzzle.parse_state(&colors.join(" ")).unwrap_err()
}

#[test]
fn a_turn_of_the_pyraminx_shows_as_in_its_net() {
    let state = Puzzle::named("pyraminx").unwrap().parse_state("u").unwrap();
    let front = "F = blue green green green green green green green green  D = yellow";
    assert!(text(&state).starts_with(front), "{}", text(&state));
}

#[test]
fn faces_come_in_any_order_and_colors_as_letters() {
    let skewb = Puzzle::named("skewb").unwrap();
    let typed = "b: BBBBB\nL: OOOOO\nD: YYYYY\nF: GGGGG\nR: RRRRR\nU: WWWWW";
    assert_eq!(skewb.parse_state(typed).unwrap(), skewb.solved());
    assert_eq!(skewb.parse_state("UUUUU RRRRR FFFFF DDDDD LLLLL BBBBB").unwrap(), skewb.solved());
    for (wrong, message) in [
        (typed.replace("OOOOO", "OOOO"), "face L has 4 stickers, not 5"),
        (typed.replace("L: OOOOO", ""), "face L is missing"),
        (typed.replace("L:", "D:"), "face D is given twice"),
        (typed.replace("L:", "Q:"), "there is no face \"Q\", only U R F D L B"),
        ("white ".repeat(29), "this puzzle has 30 stickers, but the text has 29"),
    ] {
        assert_eq!(skewb.parse_state(&wrong).unwrap_err().to_string(), message);
    }
}

#[test]
fn a_piece_that_was_put_back_wrongly_is_named() {
    let megaminx = Puzzle::named("megaminx").unwrap();
    let with = |change: &dyn Fn(&mut [usize], &mut [u8])| {
        let (mut pieces, mut twists) = (megaminx.solved().pieces(), megaminx.solved().twists());
        change(&mut pieces, &mut twists);
        refusal(&megaminx, &colors(&State::from_pieces(&megaminx, &pieces, &twists).unwrap()))
    };
    let twisted = with(&|_, twists| twists[0] = 1);
    assert_eq!((twisted.code(), twisted.stickers().len()), (ErrorCode::TwistedCorner, 3));
    assert!(twisted.to_string().contains(&megaminx.labels()[0]), "{twisted}");
    assert_eq!(with(&|_, twists| twists[20] = 1).code(), ErrorCode::FlippedEdge);
    assert_eq!(with(&|pieces, _| pieces.swap(20, 21)).code(), ErrorCode::Parity);
}

#[test]
fn a_skewb_with_two_centers_swapped_is_refused() {
    let skewb = Puzzle::named("skewb").unwrap();
    let mut colors = colors(&skewb.solved());
    colors.swap(2, 7);
    assert_eq!(refusal(&skewb, &colors).code(), ErrorCode::Parity);
}

proptest! {
    #![proptest_config(seeded(4))]

    #[test]
    fn every_built_in_puzzle_reads_back(picks in picks()) {
        let others: [(&str, &[&str]); 4] = [
            ("2x2x2", &["U", "L", "B", "x"]),
            ("3x3x3", &["U", "L", "B", "M"]),
            ("4x4x4", &["U", "Lw", "B", "Dw"]),
            ("magic-squares", &["A", "B", "C"]),
        ];
        for (name, moves) in SOLIDS.into_iter().chain(others) {
            let state = scrambled(name, moves, &picks);
            prop_assert_eq!(state.puzzle().parse_state(&text(&state))?, state);
        }
    }

    /// In any scheme, the moves that undo the scramble solve what is read.
    #[test]
    fn the_color_scheme_is_learned(picks in picks(), shift in 1..4_usize) {
        for (name, moves) in SOLIDS {
            let state = scrambled(name, moves, &picks);
            let (puzzle, mut palette) = (state.puzzle(), colors(&state));
            palette.sort();
            palette.dedup();
            let read = |state: &State| {
                let other = |it| (palette.binary_search(it).unwrap() + shift) % palette.len();
                let colors = colors(state);
                let letters = colors.iter().map(other).map(|it| char::from(b'h' + it as u8));
                puzzle.parse_state(&letters.collect::<String>()).unwrap()
            };
            let scramble: Vec<&str> = picks.iter().map(|pick| moves[pick % moves.len()]).collect();
            let undo = puzzle.transform(&puzzle.parse_alg(&scramble.join(" "))?)?.inverse();
            prop_assert!(read(&puzzle.solved()).is_solved());
            prop_assert_eq!(read(&state).apply(&undo), read(&puzzle.solved()), "{}", name);
        }
    }

    #[test]
    fn one_wrong_sticker_is_found(picks in picks(), at in 0..1000_usize) {
        for (name, moves) in SOLIDS {
            let state = scrambled(name, moves, &picks);
            let mut colors = colors(&state);
            let at = at % colors.len();
            colors[at] = colors.iter().find(|&it| *it != colors[at]).unwrap().clone();
            let error = refusal(state.puzzle(), &colors);
            prop_assert_eq!(error.code(), ErrorCode::ColorCount);
            prop_assert!(error.stickers().contains(&at), "{}: {}", name, error);
            prop_assert!(error.to_string().contains("it would be valid if"), "{}", error);
        }
    }

    #[test]
    fn a_face_that_was_read_turned_is_found(picks in picks()) {
        // A megaminx's face shows after its own turn as it does when it is read turned.
        let state = scrambled("megaminx", SOLIDS[2].1, &picks);
        let puzzle = state.puzzle();
        let after = |moves| colors(&state.apply(&puzzle.transform(&puzzle.parse_alg(moves).unwrap()).unwrap()));
        let mut turned = colors(&state);
        turned[..11].clone_from_slice(&after("U")[..11]);
        turned[66..77].clone_from_slice(&after("D2'")[66..77]);
        let error = refusal(puzzle, &turned);
        let hint = "face U turned 72° counterclockwise and face D turned 144° clockwise";
        prop_assert!(error.to_string().ends_with(hint), "{}", error);
        prop_assert_eq!(&puzzle.parse_state(error.correction().unwrap())?, &state);
    }
}
