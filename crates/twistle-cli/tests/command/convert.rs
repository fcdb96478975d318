//! `twistle convert`, and the options that say how to read.

use serde_json::json;

use crate::Desk;

const AFTER_R: &str = "UUFUUFUUFRRRRRRRRRFFDFFDFFDDDBDDBDDBLLLLLLLLLUBBUBBUBB\n";

#[test]
fn every_format_goes_through_a_pipe_and_back() {
    let desk = Desk::new();
    for format in twistle::Format::ALL.iter().map(|format| format.name()) {
        let written = desk.pipe(&["convert", "--to", format], AFTER_R.repeat(2));
        let read = desk.pipe(&["convert", "--format", format, "--to", "facelets"], written.out);
        read.is(0, &AFTER_R.repeat(2));
    }
}

#[test]
fn the_options_change_how_the_input_is_read() {
    let desk = Desk::new();
    for options in [
        &["--lowercase", "face", "r"][..],
        &["--niss", "(R')"],
        &["--face-order", "ulfrbd", "UUFUUFUUFLLLLLLLLLFFDFFDFFDRRRRRRRRRUBBUBBUBBDDBDDBDDB"],
        &["--format", "coordinates", "21021", "1494", "443289849", "0"],
    ] {
        let ran = desk.run(&[&["convert", "--to", "facelets"], options].concat());
        ran.is(0, AFTER_R);
        let is_noted = options[0] == "--niss";
        assert!(if is_noted { ran.err.contains("--after") } else { ran.err.is_empty() });
    }
    desk.run(&["convert", "--to", "net", "--face-order", "URF", "R"]).refuses(2, "each face once");
    desk.run(&["convert", "--to", "rank", "-p", "4x4x4", "R"]).refuses(2, "not for 4x4x4");
}

#[test]
fn a_note_is_told_once_a_run() {
    let ran = Desk::new().pipe(&["convert", "--to", "rank", "--json"], "r u\nf d\n");
    assert_eq!(ran.out.matches(r#""notes":["holding-lost"]"#).count(), 2, "{}", ran.out);
    assert_eq!(ran.err.matches("--lowercase face").count(), 1, "{}", ran.err);
    assert_eq!(ran.err.matches("cannot hold the holding").count(), 1, "{}", ran.err);
}

#[test]
fn other_puzzles_keep_given_moves_and_search_for_the_rest() {
    let desk = Desk::new();
    desk.run(&["convert", "--to", "moves", "-p", "20x20", "[7R,U]"]).is(0, "[7R, U]\n");
    desk.run(&["convert", "--to", "moves", "-p", "20x20", "solved"]).is(0, "\n");
    let ran = desk.run(&["convert", "--to", "moves", "-p", "magic-squares", "41236785", "--json"]);
    assert_eq!(ran.json(), json!({ "input": "41236785", "state": "B", "format": "moves" }));
}
