use serde_json::json;

use crate::{Desk, Ran, SUPERFLIP};

#[test]
fn order_prints_the_bare_number_or_json() {
    let desk = Desk::new();
    desk.run(&["order", "R", "U", "Ri", "Ui"]).is(0, "6\n");
    desk.run(&["order", "-p", "4x4", "--sense", "pieces", "R U"]).is(0, "420\n");
    let object = desk.run(&["order", "--json", "R U"]).json();
    assert_eq!(object, json!({ "input": "R U", "order": "105", "sense": "colors" }));
}

#[test]
fn order_explains_itself() {
    let desk = Desk::new();
    let text = desk.run(&["order", "--explain", "R U"]).out;
    assert!(text.starts_with("105\n") && text.contains("7 edges cycle: 7 repeats"), "{text}");
    let object = desk.run(&["order", "--explain", "--json", "U2"]).json();
    assert_eq!(
        object["cycles"][0],
        json!({ "kind": "corner", "pieces": ["URF", "ULB"], "repeats": 2 })
    );
}

#[test]
fn solve_reads_scrambles_stickers_and_targets() {
    let desk = Desk::new();
    let after_r = "UUFUUFUUFRRRRRRRRRFFDFFDFFDDDBDDBDDBLLLLLLLLLUBBUBBUBB";
    desk.run(&["solve", "--optimal", after_r]).is(0, "R'\n");
    desk.run(&["solve", "--optimal", "--method", "optimal", "solved"]).is(0, "\n");
    desk.run(&["solve", "--optimal", "", "--target", after_r]).is(0, "R\n");
    desk.run(&["solve", "-p", "magic-squares", "solved", "--target", "2 6 8 4 5 7 3 1"])
        .is(0, "B C A B C C B\n");
    let object = desk.run(&["solve", "--optimal", "--json", "R U"]).json();
    for (key, value) in [
        ("solution", json!("U' R'")),
        ("length", json!(2)),
        ("metric", json!("htm")),
        ("optimal", json!(true)),
    ] {
        assert_eq!(object[key], value);
    }
    assert!(object["nodes"].as_u64() > Some(0) && object["seconds"].is_f64());
    assert!(!desk.0.path().join("cache").exists());
}

#[test]
fn solve_gives_steps_and_turns_where_there_are_any() {
    let desk = Desk::new();
    let object = desk.run(&["solve", "--json", "--metric", "axial", "R U D'"]).json();
    assert_eq!((&object["length"], &object["turns"]), (&json!(2), &json!(["U' D", "R'"])));
    let object = desk.run(&["solve", "--json", "--method", "thistlethwaite", "R2"]).json();
    assert_eq!(
        (&object["steps"][0]["moves"], &object["steps"][3]["moves"]),
        (&json!(""), &json!("R2"))
    );
    let lesson = desk.run(&["solve", "--method", "beginner", "--explain", "F2"]).out;
    assert!(
        lesson.starts_with("F2\n  Stage: cross.")
            && lesson.contains("The yellow-green edge at top-front"),
        "{lesson}"
    );
}

#[test]
fn a_seed_gives_the_same_scrambles_on_any_number_of_threads() {
    let scrambles = |args: &[&str]| Desk::new().run(&[&["scramble", "-n", "6"], args].concat()).out;
    let seeded = scrambles(&["--seed", "5", "--threads", "1"]);
    assert_eq!(seeded.lines().count(), 6);
    assert_eq!(seeded, scrambles(&["--seed", "5", "--threads", "3"]));
    assert_ne!(seeded, scrambles(&["--seed", "6"]));
    assert_ne!(scrambles(&[]), scrambles(&[]));
}

#[test]
fn the_portable_path_gives_the_same_answer() {
    let desk = Desk::new();
    let args =
        ["solve", "--optimal", "--json", "--threads", "1", "R U2 F' D B2 L' U F2 R' D2 B L2"];
    let [vector, portable] = ["", "portable"].map(|simd| {
        Ran::from(desk.command(&args).env("TWISTLE_SIMD", simd).spawn().unwrap()).json()
    });
    assert_eq!(vector["length"], 12);
    for key in ["solution", "nodes", "reads"] {
        assert_eq!(vector[key], portable[key]);
    }
}

#[test]
fn each_kind_of_failure_has_its_code() {
    let desk = Desk::new();
    let twisted = "UUUUUUUUFURRRRRRRRFFRFFFFFFDDDDDDDDDLLLLLLLLLBBBBBBBBB";
    for (args, exit, code) in [
        (&["solve", "--optimal", "--max-length", "3", "R U F D"][..], 1, "none-within-length"),
        (&["solve", "--optimal", "--time", "10ms", SUPERFLIP], 1, "timeout"),
        (&["solve", twisted], 2, "twisted-corner"),
        (&["solve", "R", "--target", "Q"], 2, "unknown-move"),
        (&["solve", "--memory", "lots", "R"], 2, "syntax"),
        (&["solve", "--method", "fast", "--auf", "R"], 2, "unsupported"),
        (&["solve", "--optimal", "--method", "fast", "R"], 2, "syntax"),
        (&["order", "-p", "999x999x999", "R"], 2, "too-large"),
        (&["order", "-p", "teapot", "R"], 2, "definition"),
        (&["order", "--input", "missing.txt"], 3, "io"),
    ] {
        let ran = desk.run(&[args, &["--json"]].concat());
        assert_eq!((ran.code, &ran.json()["error"]["code"]), (exit, &json!(code)), "{args:?}");
        desk.run(args).refuses(exit, "error: ");
    }
    desk.run(&["order", "R U Q2"]).refuses(2, "\n  R U Q2\n      ^^\n");
}

#[test]
fn msquare_follows_the_judges_format() {
    let desk = Desk::new();
    desk.pipe(&["msquare"], "2 6 8 4\r\n5 7 3 1\r\n").is(0, "7\nBCABCCB\n");
    desk.pipe(&["msquare"], "1 2 3 4 5 6 7 8").is(0, "0\n\n");
    desk.pipe(&["msquare"], "1 2 3 4 5 6 7 7").refuses(2, "square 7 occurs too often");
    desk.run(&["msquare"]).refuses(3, "msquare.in");
    desk.write("msquare.in", "8 7 6 5 4 3 2 1\n");
    desk.run(&["msquare", "msquare.in"]).is(0, "1\nA\n");
    desk.run(&["msquare"]).is(0, "");
    assert_eq!(desk.read("msquare.out"), "1\nA\n");
}

#[test]
fn tables_are_built_checked_and_removed() {
    let desk = Desk::new();
    let status = |args: &[&str]| {
        let ran = desk.run(&[&["tables", "--json"], args].concat());
        (ran.code, ran.json()["status"].as_str().unwrap().to_owned())
    };
    desk.run(&["tables", "list"]).is(0, "");
    assert_eq!(status(&["build", "--memory", "40MB"]), (0, "cached".into()));
    assert_eq!(status(&["check"]), (0, "ok".into()));
    desk.write(desk.run(&["tables", "list", "--json"]).json()["path"].as_str().unwrap(), "rubbish");
    assert_eq!(status(&["check"]), (3, "damaged".into()));
    assert_eq!(status(&["remove"]), (0, "removed".into()));
    desk.run(&["tables", "list"]).is(0, "");
}

#[test]
fn completions_know_the_options() {
    assert!(Desk::new().run(&["completions", "bash"]).out.contains("--max-length"));
}

#[test]
fn msquare_takes_its_numbers_as_arguments() {
    let desk = Desk::new();
    desk.run(&["msquare", "2", "6", "8", "4", "5", "7", "3", "1"]).is(0, "7\nBCABCCB\n");
    desk.run(&["msquare", "2 6 8 4 5 7 3 1"]).is(0, "7\nBCABCCB\n");
    desk.run(&["msquare", "2", "6"]).refuses(2, "8 places");
    desk.run(&["msquare", "lost.in"]).refuses(3, "lost.in");
}

#[test]
fn order_takes_a_state_and_the_options_that_its_hints_name() {
    let desk = Desk::new();
    let stickers = desk.run(&["convert", "--to", "facelets", "R U"]).out;
    desk.pipe(&["order"], &stickers).is(0, "105\n");
    assert!(desk.pipe(&["order", "--explain"], &stickers).out.contains("7 edges cycle"));
    let reordered = [0, 4, 2, 1, 5, 3].map(|face| &stickers[9 * face..][..9]).concat();
    desk.run(&["order", &reordered]).refuses(2, "--face-order ULFRBD");
    desk.run(&["order", &reordered, "--face-order", "ULFRBD"]).is(0, "105\n");
    let net = desk.run(&["convert", "--to", "net", "R U"]).out;
    desk.pipe(&["order", "--format", "net"], &net).is(0, "105\n");
}

#[test]
fn a_net_in_two_letter_colors_is_one_cube() {
    let desk = Desk::new();
    for puzzle in ["2x2x2", "3x3x3", "4x4x4"] {
        let net = desk.run(&["convert", "-p", puzzle, "--to", "net", "R U2 F'"]).out;
        let name = |c: char| match "URFDLB".find(c) {
            Some(face) => ["Wh", "Rd", "Gr", "Ye", "OR", "Bu"][face].to_owned(),
            None => c.into(),
        };
        let named: String = net.chars().map(name).collect();
        desk.pipe(&["convert", "-p", puzzle, "--to", "net"], named).is(0, &net);
    }
}
