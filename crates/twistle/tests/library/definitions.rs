mod generators;
mod known;

use twistle::{ErrorCode, Limits, Puzzle, Sense, Solver, State};

/// One puzzle in each form. Its move twists two of the three pieces that it cycles.
const TWS: &str = "\
# A comment
Name tiny
Set P 3 2
Solved
P
1 2 3
0 0 0
End
Move A
P
2 3 1
1 1 0
End
";
const NEW_TWS: &str =
    "Set P 3 2\nStartState\nP\n0 1 2\nEnd\nMoveTransformation A\nP\n1 2 0\n1 0 1\nEnd\n";
const KPUZZLE: &str = r#"{"name": "tiny",
"orbits": [{"orbitName": "P", "numPieces": 3, "numOrientations": 2}],
"defaultPattern": {"P": {"pieces": [0, 1, 2], "orientation": [0, 0, 0]}},
"moves": {"A": {"P": {"permutation": [1, 2, 0], "orientationDelta": [1, 0, 1]}}},
"derivedMoves": {"C": "[B: A']", "B": "A A"}}"#;
const TOML: &str = "pieces = 3\norientations = 2\n[moves]\nA = \"(1:1 3:1 2)\"\n";

fn define(text: &str) -> Puzzle {
    Puzzle::from_definition(text).unwrap()
}

fn named(name: &str) -> Puzzle {
    Puzzle::named(name).unwrap()
}

pub fn example(name: &str) -> Puzzle {
    Puzzle::open(format!("{}/../../puzzles/{name}.toml", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn after(puzzle: &Puzzle, moves: &str) -> State {
    puzzle.solved().apply(&puzzle.transform(&puzzle.parse_alg(moves).unwrap()).unwrap())
}

fn order(puzzle: &Puzzle, moves: &str, sense: Sense) -> String {
    puzzle.order(&puzzle.transform(&puzzle.parse_alg(moves).unwrap()).unwrap(), sense).to_string()
}

fn solution(puzzle: &Puzzle, moves: &str) -> String {
    let solver = Solver::builder(puzzle).build().unwrap();
    solver.solve(&after(puzzle, moves), &Limits::default()).unwrap().to_string()
}

#[track_caller]
fn refuses(base: &str, cases: &[(&str, &str, usize, &str)]) {
    for &(old, new, line, words) in cases {
        assert!(base.contains(old), "{old}");
        let error = Puzzle::from_definition(&base.replacen(old, new, 1)).unwrap_err();
        let message = error.to_string();
        assert_eq!(error.code(), ErrorCode::Definition, "{message}");
        assert!(message.starts_with(&format!("line {line}")), "{new}: {message}");
        assert!(message.contains(words), "{new}: {message}");
    }
}

#[test]
fn every_form_means_the_same_move() {
    for (text, wanted) in
        [(TWS, "2:1 3 1:1"), (TOML, "2:1 3 1:1"), (NEW_TWS, "1:1 2 0:1"), (KPUZZLE, "1:1 2 0:1")]
    {
        assert_eq!(after(&define(text), "A").to_string(), wanted);
    }
}

#[test]
fn derived_moves_may_come_in_any_order_and_are_not_searched() {
    let puzzle = define(KPUZZLE);
    assert_eq!(after(&puzzle, "C"), after(&puzzle, "A'"));
    assert_eq!(solution(&puzzle, "B"), "A");
}

#[test]
fn twsearch_searches_sequences_but_not_aliases_or_rotations() {
    let ring = "Set P 4 1\nSolved\nEnd\nMove S\nP\n2 1 3 4\nEnd\nMove Pv\nP\n2 3 4 1\nEnd\n";
    let puzzle = define(&format!("{ring}MoveAlias Q T\nMoveSequence T Pv S Pv'\n"));
    assert_eq!(solution(&puzzle, "Q"), "T");
    assert!(!after(&puzzle, "Pv").is_solved());
    assert!(!solution(&puzzle, "Pv S Pv' S").contains("Pv"));
}

#[test]
fn look_alike_pieces_and_hidden_twists_shorten_an_order() {
    let twist = TWS.replace("1 1 0", "1 0 0");
    let period =
        |solved: &str| order(&define(&twist.replace("1 2 3\n0 0 0", solved)), "A", Sense::Colors);
    assert_eq!(period("1 2 3"), "6");
    assert_eq!(period("1 2 3\n? ? ?"), "3");
    assert_eq!(period("7 7 7\n? ? ?"), "1");
    let dial = r#"{"orbits": [{"orbitName": "D", "numPieces": 1, "numOrientations": 4}],
        "defaultPattern": {"D": {"pieces": [0], "orientation": [3], "orientationMod": [2]}},
        "moves": {"x": {"D": {"permutation": [0], "orientationDelta": [1]}}}}"#;
    assert_eq!(order(&define(dial), "x", Sense::Colors), "2");
}

#[test]
fn a_solved_state_may_have_twists() {
    // The pieces are alike, so A takes the orientations 1 0 0 to 1 0 0.
    let puzzle = define(&TWS.replace("1 2 3\n0 0 0", "1 1 1\n1 0 0"));
    assert!(after(&puzzle, "A").is_solved());
    assert!(!after(&define(&TWS.replace("1 2 3", "1 1 1")), "A").is_solved());
}

#[test]
fn a_wrong_tws_names_its_line() {
    refuses(
        TWS,
        &[
            ("Set P 3 2", "Set P 3", 3, "Set NAME PIECES"),
            ("Set P 3 2", "Set P 3 0", 3, "orientations"),
            ("Set P 3 2", "Set P 3 2\nSet P 1 1", 4, "two orbits"),
            ("Set P 3 2", "Set P 3 2\nSet Q 65535 1", 4, "65535 places"),
            ("1 2 3", "1 2", 6, "3 places"),
            ("1 2 3", "0 1 2", 6, "from 1"),
            ("1 2 3", "1 ? 3", 6, "no ?"),
            ("1 2 3\n0 0 0", "1 1 3\n0 ? 0", 6, "alike"),
            ("0 0 0", "0 0 2", 7, "0 to 1"),
            ("0 0 0", "0 0 0\n0 0 0", 8, "one or two rows"),
            ("0 0 0\nEnd", "0 0 0", 4, "no End"),
            ("Move A\nP", "Move A\nQ", 10, "no orbit \"Q\""),
            ("Move A\nP", "Move A\nP\nP", 10, "no row"),
            ("Move A", "Move A'", 9, "move name"),
            ("Move A", "Move x", 13, "rotation"),
            ("2 3 1", "2 2 1", 11, "2 occurs twice"),
            ("2 3 1", "2 4 1", 11, "4 is beyond"),
            ("2 3 1", "2 3 1x", 11, "not a number"),
            ("1 1 0", "1 ? 0", 12, "no ?"),
            ("Move A", "Illegal P 4 2\nMove A", 9, "places 1 to 3"),
            ("Move A", "Illegal P 1 1\nMove A", 9, "forbids the solved state"),
            ("Move A", "Block\nP\n1 4\nEnd\nMove A", 11, "no piece 4"),
            ("Move A", "MoveLimits\nMove A", 9, "MoveLimits is not supported"),
            ("Move A", "Block\nMove A", 9, "no End"),
            ("Move A", "Moove A", 9, "Moove"),
            ("Move A", "MoveAlias B Q\nMove A", 9, "in move B"),
            ("Move A", "MoveAlias B C\nMoveAlias C B\nMove A", 9, "uses itself"),
            ("Move A", "MoveAlias A A\nMove A", 10, "two moves"),
            ("1 1 0\nEnd", "1 0 0\nEnd\nMoveAlias A2 A", 14, "A repeated"),
        ],
    );
}

#[test]
fn wrong_kpuzzle_json_names_its_line() {
    refuses(
        KPUZZLE,
        &[
            ("[0, 1, 2],", "[0, 1, 2]", 3, "not JSON"),
            ("\"numPieces\": 3", "\"numPieces\": \"3\"", 2, "whole number"),
            ("\"numPieces\": 3,", "", 2, "numPieces"),
            ("\"derivedMoves\"", "\"blockedMoves\"", 5, "\"blockedMoves\" is not supported"),
            ("orientationDelta", "orientation", 4, "\"orientation\" is not supported"),
            ("[0, 0, 0]", "[0, 0, 0], \"orientationMod\": [3, 0, 0]", 3, "does not divide"),
            ("[1, 2, 0]", "[1, 2, 3]", 4, "3 is beyond"),
            ("\"C\"", "\"B\"", 5, "twice"),
            ("A A", "A C", 5, "uses itself"),
        ],
    );
}

const EVERY_KEY: &str = r##"name = "all"
one-way = ["Roll"]
rotations = ["Over"]
shape = "circle"
layout = [[0, 0], [1, 0], [2, 0], [3, 0], [0.5, 1], [2.5, 1]]
[[orbits]]
pieces = "red*2, b c"
noun = "bead"
[[orbits]]
pieces = 2
orientations = 3
[moves]
Roll = "(1..4)(5:1)"
Back = "(4..2) (5, 6:2)"
Over = "(1 4)(2 3)"
[derived-moves]
Both = "Roll Back"
[colors]
b = "#123"
"##;

#[test]
fn the_toml_form_is_pinned() {
    let puzzle = define(EVERY_KEY);
    assert_eq!(puzzle.name(), "all");
    for (moves, state) in [
        ("", "red red b c 5 6"),
        ("Roll", "c red red b 5:1 6"),
        ("Back", "red b c red 6 5:2"),
        ("Over", "c b red red 5 6"),
        ("Both", "c red b red 6 5"),
    ] {
        assert_eq!(after(&puzzle, moves).to_string(), state);
    }
    assert_eq!(solution(&puzzle, "Roll2'"), "Roll Roll");
    assert_eq!(solution(&puzzle, "Back"), "Back'");
}

#[test]
fn wrong_toml_names_its_line() {
    refuses(
        EVERY_KEY,
        &[
            ("\"all\"", "all", 1, "not TOML"),
            ("shape", "form", 4, "\"form\" is unknown"),
            ("noun", "name", 8, "\"name\" is unknown"),
            ("shape = \"circle\"", "pieces = 3", 4, "in each orbit"),
            ("[\"Roll\"]", "[\"Rol\"]", 2, "not in [moves]"),
            ("[\"Roll\"]", "[\"Over\"]", 2, "twice"),
            ("circle", "star", 4, "square"),
            ("[1, 0], ", "", 5, "5 points"),
            ("[1, 0]", "[0.5, 0]", 5, "apart"),
            ("[1, 0]", "[nan, 0]", 5, "beyond"),
            ("[1, 0]", "[1]", 5, "pair"),
            ("red*2", "red*99999999999", 7, "at most"),
            ("red*2", "<b>", 7, "label"),
            ("pieces = 2", "pieces = -2", 10, "whole number"),
            ("(1..4)", "(1..7)", 13, "no place from 1 to 6"),
            ("(1..4)", "(1 2)(2 3)", 13, "place 2 occurs twice"),
            ("(1..4)", "(1 6)", 13, "different orbits"),
            ("(5:1)", "(5:3)", 13, "0 to 2"),
            ("(5:1)", "(5", 13, "a cycle"),
            ("Over = ", "one-way = true\nOver = ", 15, "before the first"),
            ("Roll Back", "Both", 17, "uses itself"),
            ("b = ", "d = ", 19, "no piece"),
            ("#123", "#12", 19, "no color"),
        ],
    );
    let grid = format!("layout = \"1 . 2\\n. 3\"\n{TOML}");
    refuses(&grid, &[(". 3", ".", 1, "place 3 is missing"), (". 3", "3 3", 1, "twice")]);
}

#[test]
fn a_definition_makes_the_same_puzzle_again() {
    let built = Puzzle::builder("a \"name\"\\")
        .orbit("coin", &["a", "a", "é"], 3)
        .orbit("peg", &["7"], 2)
        .one_way_move("2F", &[1, 2, 0, 3], &[2, 0, 1, 1])
        .two_way_move("R++", &[0, 1, 2, 3], &[]);
    let names = ["7x7", "picture-cube", "magic-squares", "pyraminx", "skewb", "megaminx"];
    let read = [TWS, KPUZZLE, EVERY_KEY].map(define);
    for puzzle in names.map(named).into_iter().chain(read).chain([built.build().unwrap()]) {
        let again = define(&puzzle.definition());
        assert_eq!((again.name(), &again), (puzzle.name(), &puzzle));
    }
}

#[test]
fn a_file_is_read_however_it_was_saved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("puzzle");
    for text in [TWS, KPUZZLE, EVERY_KEY] {
        let marked = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
        let little = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [little, big, marked.into_bytes(), text.replace('\n', "\r").into_bytes()] {
            std::fs::write(&path, bytes).unwrap();
            assert_eq!(Puzzle::open(&path).unwrap(), define(text));
        }
    }
}

#[test]
fn a_missing_file_is_told_from_a_mistyped_name() {
    assert_eq!(Puzzle::open("missing.tws").unwrap_err().code(), ErrorCode::Io);
    let error = Puzzle::open("megamix").unwrap_err();
    assert_eq!(error.code(), ErrorCode::Definition);
    assert!(error.to_string().contains("skewb, megaminx"), "{error}");
}

#[test]
fn no_cut_of_a_definition_panics() {
    for text in [TWS, KPUZZLE, EVERY_KEY] {
        for (at, _) in text.char_indices() {
            for damaged in [text[..at].to_string(), format!("{}{}", &text[..at], &text[at + 1..])] {
                if let Err(error) = Puzzle::from_definition(&damaged) {
                    assert_eq!(error.code(), ErrorCode::Definition, "{damaged}");
                }
            }
        }
    }
}

#[test]
fn a_wca_event_id_names_its_puzzle() {
    let events = [
        ("222", "2x2x2"),
        ("333", "3x3x3"),
        ("333bf", "3x3x3"),
        ("333MBF", "3x3x3"),
        ("444bf", "4x4x4"),
        ("555bf", "5x5x5"),
        ("pyram", "pyraminx"),
        ("minx", "megaminx"),
        ("skewb", "skewb"),
    ];
    for (event, name) in events {
        assert_eq!(Puzzle::open(event).unwrap().name(), name);
    }
    assert_eq!(Puzzle::named("666bf").unwrap_err().code(), ErrorCode::Definition);
}
