//! The Clock, against a plain model of its pins and wheels.

use std::collections::HashSet;

use twistle::{ErrorCode, Format, Group, Limits, Puzzle, RandomStates, Solver};

use super::solve;

/// The hours of the side that faces the user, and of the other as it is seen after `y2`.
type Dials = [[i32; 9]; 2];

const PINS: [&str; 9] = ["UR", "DR", "DL", "UL", "U", "R", "D", "L", "ALL"];

fn play([mut near, mut far]: Dials, word: &str) -> Dials {
    let Some(at) = word.find(|c: char| c.is_ascii_digit()).filter(|_| word != "y2") else {
        return [far, near];
    };
    let hours =
        word[at..word.len() - 1].parse::<i32>().unwrap() * if word.ends_with('+') { 1 } else { -1 };
    let pins = ["UL", "UR", "DL", "DR"].into_iter().enumerate();
    let up = pins.filter(|(_, pin)| pin.contains(&word[..at]) || &word[..at] == "ALL");
    let around = |(pin, _): (usize, _)| [0, 1, 3, 4].map(|dial| dial + pin / 2 * 3 + pin % 2);
    for dial in HashSet::<usize>::from_iter(up.flat_map(around)) {
        near[dial] = (near[dial] + hours).rem_euclid(12);
        if let Some(corner) = [0, 2, 6, 8].iter().position(|&it| it == dial) {
            far[[2, 0, 8, 6][corner]] = (12 - near[dial]) % 12;
        }
    }
    [near, far]
}

fn dials(moves: &str) -> Dials {
    moves.split_whitespace().fold([[0; 9]; 2], play)
}

fn clock() -> Puzzle {
    Puzzle::named("clock").unwrap()
}

#[test]
fn there_are_twelve_to_the_fourteenth_states() {
    let group = Group::builder(&clock()).build().unwrap().unwrap();
    assert_eq!(group.size().to_string(), 12_u64.pow(14).to_string());
}

#[test]
fn random_states_are_solved_and_their_hours_read_back() {
    let (puzzle, limits) = (clock(), Limits::default());
    let solver = Solver::builder(&puzzle).build().unwrap();
    for state in RandomStates::seeded(&puzzle, 1).unwrap().take(100) {
        let scramble = solver.scramble_for(&state, &limits).unwrap().to_string();
        assert_eq!(
            dials(&scramble).as_flattened(),
            Vec::from_iter(state.twists().into_iter().map(i32::from))
        );
        let solution = solver.solve(&state, &limits).unwrap().solution().unwrap();
        assert_eq!(dials(&format!("{scramble} {solution}")), [[0; 9]; 2]);
        let flipped = state.play(&puzzle.parse_alg("y2").unwrap()).unwrap();
        for state in [state, flipped] {
            assert_eq!(
                puzzle.parse_state(state.write(Format::Stickers).unwrap().value()).unwrap(),
                state
            );
        }
    }
}

#[test]
fn lengths_are_those_of_breadth_first_search() {
    let turns = PINS.iter().flat_map(|pins| (1..12).map(move |hours| format!("{pins}{hours}+")));
    let turns = Vec::from_iter(turns.flat_map(|turn| [format!("y2 {turn} y2"), turn]));
    let after = |dials: Dials, turn: &String| turn.split(' ').fold(dials, play);
    let one = HashSet::<Dials>::from_iter(turns.iter().map(|turn| dials(turn)));
    let two = HashSet::<Dials>::from_iter(
        one.iter().flat_map(|&it| turns.iter().map(move |turn| after(it, turn))),
    );
    let solver = Solver::builder(&clock()).build().unwrap();
    // Moves by equal hours often merge.
    let alike =
        Vec::from_iter(turns.iter().filter(|turn| turn.contains("6+") || turn.contains("3+")));
    for at in 0..300 {
        let moves =
            [at, at / 3 * 5, at * 7 / 2].map(|it| alike[it % alike.len()].as_str()).join(" ");
        let state = dials(&moves);
        let distance = [state == [[0; 9]; 2], one.contains(&state), two.contains(&state), true];
        assert_eq!(
            Some(solve(&solver, &clock(), &moves).length()),
            distance.iter().position(|&it| it),
            "{moves}"
        );
    }
}

#[test]
fn the_notation_and_impossible_dials() {
    let read =
        |text: &str| clock().parse_alg(text).map(|alg| alg.to_string()).map_err(|it| it.code());
    assert_eq!(read("UR0+ ALL6+ y2 U5-  UR DL").as_deref(), Ok("UR0+ ALL6+ y2 U5-"));
    let undone = clock().invert(&clock().parse_alg("UR3+ y2 U1-").unwrap()).unwrap();
    assert_eq!(undone.to_string(), "U1+ y2 UR3-");
    for text in ["UR3", "UR DR1+", "F1+", "y"] {
        assert_eq!(read(text), Err(ErrorCode::Syntax), "{text}");
    }
    assert_eq!(
        clock().parse_state("0 1 1 0 1 1 0 0 0 11 12 12 12 12 12 12 12 12"),
        clock().parse_state("UR1+")
    );
    let error = clock().parse_state("F = 1 0 0 0 0 0 0 0 0 B = 0 0 0 0 0 0 0 0 0").unwrap_err();
    assert!(error.to_string().contains("must show 11, not 12"), "{error}");
}
