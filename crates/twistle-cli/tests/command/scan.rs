//! `twistle scan`.

use image::{Rgb, RgbImage};
use serde_json::json;

use crate::Desk;

const FILES: [&str; 6] = ["U.png", "R.png", "F.png", "D.png", "L.png", "B.png"];
const SCRAMBLE: &str = "R U F' D2 L B U' R2 F";

fn color(letter: u8) -> [u8; 3] {
    match letter {
        b'U' => [230, 230, 230],
        b'R' => [180, 20, 30],
        b'F' => [20, 160, 80],
        b'D' => [230, 220, 40],
        b'L' => [245, 120, 20],
        _ => [20, 70, 190],
    }
}

fn facelets(desk: &Desk, puzzle: &str, moves: &str) -> String {
    desk.run(&["convert", "-p", puzzle, "--to", "facelets", moves]).out
}

/// Draws each face in the middle of a black picture.
fn photograph(desk: &Desk, facelets: &str) {
    for (file, face) in FILES.iter().zip(facelets.as_bytes().chunks(facelets.len() / 6)) {
        let size = face.len().isqrt() as u32;
        let picture = RgbImage::from_fn(24 * (size + 2), 24 * (size + 2), |x, y| {
            let is_sticker =
                [x, y].iter().all(|it| (1..=size).contains(&(it / 24)) && it % 24 >= 4);
            Rgb(if is_sticker {
                color(face[((y / 24 - 1) * size + x / 24 - 1) as usize])
            } else {
                [9; 3]
            })
        });
        picture.save(desk.0.path().join(file)).unwrap();
    }
}

#[test]
fn photographs_in_any_order_give_the_state() {
    let desk = Desk::new();
    let wanted = facelets(&desk, "3x3x3", SCRAMBLE);
    photograph(&desk, &wanted);
    let mut args = vec!["scan", "B.png", "D.png", "F.png", "L.png", "R.png", "U.png"];
    let ran = desk.run(&args);
    ran.is(0, &wanted);
    assert!(ran.err.contains("the white center on top and the green center in front"));
    args[6] = "D.png";
    desk.run(&args).refuses(2, "D.png is given twice");
    args[6] = "none.png";
    desk.run(&args).refuses(3, "none.png");
    desk.write("none.png", "text");
    desk.run(&args).refuses(2, "none.png: this is no PNG or JPEG");
    desk.run(&args[..6]).refuses(2, "6 photographs");
    desk.run(&[&["scan", "--memory", "50kB"], &FILES[..]].concat()).refuses(2, "memory is capped");
}

#[test]
fn a_piped_state_is_read_for_the_cube_of_its_size() {
    let desk = Desk::new();
    for puzzle in ["2x2x2", "4x4x4", "7x7x7"] {
        photograph(&desk, &facelets(&desk, puzzle, "R U"));
        let state = desk.run(&[&["scan", "--face-order", "URFDLB"], &FILES[..]].concat()).out;
        desk.pipe(&["solve"], &state).is(0, "U' R'\n");
        assert_eq!(desk.pipe(&["solve", "-p", "3x3x3"], &state).code, 2);
    }
}

#[test]
fn readings_give_the_state_and_its_doubts() {
    let desk = Desk::new();
    let wanted = facelets(&desk, "3x3x3", SCRAMBLE);
    let mut readings: Vec<_> = wanted.trim().bytes().map(color).collect();
    readings[10] = [90, 0, 120];
    desk.write("readings.json", json!(readings).to_string());
    let scan = desk.run(&["scan", "--rgb", "readings.json", "--json"]).json();
    assert_eq!((&scan["state"], &scan["puzzle"]), (&json!(wanted.trim()), &json!("3x3x3")));
    assert_eq!((&scan["doubts"], &scan["colors"]["L"]), (&json!([10]), &json!("orange")));
    let ran = desk.pipe(&["scan", "--rgb", "-"], desk.read("readings.json"));
    ran.is(0, &wanted);
    assert!(ran.err.contains("in doubt: R2 ("), "{}", ran.err);
}
