//! The scanner, against rendered pictures and made-up readings of known cubes.

mod cubes;
mod photos;
mod render;

use cubes::{facelets, faces, is_same_cube, scrambled, shuffled, turned_clockwise};
use render::Random;
use twistle::scan::{Scan, Scanner, fit_faces, parse_readings};
use twistle::{ErrorCode, State};

use crate::cube;

const LETTERS: &[u8] = b"URFDLB";
/// What a robot's camera sees: red is close to orange, and white to yellow.
const SEEN: [[f32; 3]; 6] = [
    [200.0, 205.0, 210.0],
    [140.0, 22.0, 20.0],
    [25.0, 125.0, 95.0],
    [190.0, 200.0, 110.0],
    [195.0, 62.0, 28.0],
    [18.0, 50.0, 140.0],
];

/// Returns noisy readings, with a light of its own for each face.
fn readings(faces: &[Vec<u8>], random: &mut Random) -> Vec<[f64; 3]> {
    let mut readings = Vec::new();
    for face in faces {
        let exposure = random.between(0.6, 1.2);
        let light = [(); 3].map(|()| exposure * random.between(0.93, 1.07));
        for letter in face {
            let color = SEEN[LETTERS.iter().position(|it| it == letter).unwrap()];
            readings
                .push([0, 1, 2].map(|k| (color[k] * light[k] + random.between(0.0, 8.0)).into()));
        }
    }
    readings
}

fn in_order() -> Scanner {
    Scanner::new().face_order("URFDLB").unwrap()
}

fn offers(scan: &Scan, wanted: &State) -> bool {
    std::iter::once(&scan.state).chain(&scan.alternatives).any(|it| is_same_cube(it, wanted))
}

#[test]
fn faces_of_every_size_fit_together_in_any_order() {
    let mut random = Random(1);
    for case in 0..36 {
        let wanted = scrambled(2 + case % 6, [80, 80, 80, 80, 4, 0][case / 6], &mut random);
        let given = shuffled(faces(&wanted), &mut random);
        let scan = Scanner::new().readings(&readings(&given, &mut random)).unwrap();
        assert!(offers(&scan, &wanted), "case {case}");
        // Each face, turned as the scan says, has the same pattern as its face of the state.
        let mut pairs = std::collections::HashSet::new();
        for (face, placement) in given.iter().zip(scan.faces) {
            let found = faces(&scan.state).remove("URFDLB".find(placement.face).unwrap());
            pairs.extend(turned_clockwise(face, placement.turns).into_iter().zip(found));
        }
        assert_eq!(pairs.len(), 6, "case {case}");
    }
}

#[test]
fn a_cube_with_centers_comes_white_up_and_green_front() {
    let mut random = Random(2);
    let wanted = scrambled(3, 40, &mut random);
    let given = readings(&shuffled(faces(&wanted), &mut random), &mut random);
    let scan = Scanner::new().readings(&given).unwrap();
    assert_eq!(scan.facelets(), facelets(&wanted));
    assert_eq!(scan.colors, ["white", "red", "green", "yellow", "orange", "blue"]);
    assert!(scan.doubts.is_empty());
    let raw: Vec<_> = given.iter().map(|it| it.map(|value| value * 16.0)).collect();
    assert_eq!(Scanner::new().readings(&raw).unwrap().state, scan.state);
}

#[test]
fn a_misread_sticker_is_corrected_and_in_doubt() {
    let mut random = Random(3);
    let wanted = scrambled(3, 40, &mut random);
    for sticker in (0..54).step_by(3).chain([4, 22]) {
        let mut given = faces(&wanted);
        let letter = &mut given[sticker / 9][sticker % 9];
        *letter = if *letter == b'R' { b'L' } else { b'R' };
        let scan = in_order().readings(&readings(&given, &mut random)).unwrap();
        assert_eq!((scan.facelets(), scan.doubts), (facelets(&wanted), vec![sticker]));
    }
}

#[test]
fn a_face_that_is_given_twice_is_named() {
    let mut random = Random(4);
    for size in 2..=7 {
        let mut given = faces(&scrambled(size, 80, &mut random));
        given[4] = turned_clockwise(&given[1], size % 4);
        let error = Scanner::new().readings(&readings(&given, &mut random)).unwrap_err();
        assert_eq!(error.code(), ErrorCode::DuplicateFace, "size {size}: {error}");
        assert!(error.to_string().starts_with("face 2 and face 5 "), "{error}");
    }
}

#[test]
fn readings_of_no_real_cube_are_refused() {
    let mut random = Random(5);
    for size in 3..=7 {
        let mut face = |at| faces(&scrambled(size, 80, &mut random)).remove(at);
        let mixed: Vec<_> = (0..6).map(&mut face).collect();
        assert!(Scanner::new().readings(&readings(&mixed, &mut random)).is_err(), "size {size}");
        let noise = |_| [(); 3].map(|()| random.between(0.0, 255.0).into());
        assert!(Scanner::new().readings(&Vec::from_iter((0..6 * size * size).map(noise))).is_err());
    }
    for value in [0.0, 128.0, 255.0, f64::NAN, -1.0] {
        assert!(Scanner::new().readings(&[[value; 3]; 54]).is_err(), "{value}");
    }
    let error = Scanner::new().readings(&[[9.0; 3]; 53]).unwrap_err();
    assert_eq!(error.code(), ErrorCode::StickerCount);
}

#[test]
fn a_twisted_corner_is_not_read_as_a_legal_cube() {
    let mut given = faces(&cube(3).parse_state("R U F' D2 L B").unwrap());
    (given[0][8], given[1][0], given[2][2]) = (given[1][0], given[2][2], given[0][8]);
    let error = in_order().readings(&readings(&given, &mut Random(6))).unwrap_err();
    assert_eq!(error.code(), ErrorCode::TwistedCorner);
}

#[test]
fn a_turned_face_breaks_a_face_order_unless_it_may_be_refitted() {
    let mut random = Random(7);
    let wanted = scrambled(3, 40, &mut random);
    let mut given = faces(&wanted);
    given[3] = turned_clockwise(&given[3], 1);
    let given = readings(&given, &mut random);
    let error = in_order().readings(&given).unwrap_err();
    assert!(error.to_string().contains("since face 4 is turned;"), "{error}");
    let scan = in_order().refit(true).readings(&given).unwrap();
    assert_eq!(scan.facelets(), facelets(&wanted));
    assert_eq!(scan.faces.map(|it| it.turns), [0, 0, 0, 3, 0, 0]);
}

#[test]
fn painted_faces_are_turned_back() {
    let mut random = Random(8);
    for size in 2..=7 {
        let wanted = scrambled(size, 80, &mut random);
        assert_eq!(fit_faces(&facelets(&wanted)).unwrap()[0].faces.map(|it| it.turns), [0; 6]);
        let mut given = faces(&wanted);
        (given[0], given[5]) = (turned_clockwise(&given[0], 1), turned_clockwise(&given[5], 2));
        let mut given = String::from_utf8(given.concat()).unwrap();
        let fits = fit_faces(&given).unwrap();
        assert_eq!(fits[0].stickers, facelets(&wanted));
        assert_eq!(fits[0].faces.map(|it| it.turns), [3, 0, 0, 0, 0, 2]);
        given.replace_range(..1, if given.starts_with('U') { "D" } else { "U" });
        assert_eq!(fit_faces(&given).unwrap(), []);
    }
}

#[test]
fn bad_readings_say_what_is_wrong() {
    for (json, words) in [
        (r#"{"1": [1, 2, 3], "3": [1, 2, 3]}"#, "reading 2 is missing"),
        (r#"{"1": [1, 2, 3], "1": [1, 2, 3]}"#, "reading 1 is given twice"),
        (r#"{"0": [1, 2, 3]}"#, "keyed from 1"),
        (r#"{"U1": [1, 2, 3]}"#, "\"U1\" is no sticker's number"),
        ("[[1, 2, 3], [1, 2]]", "reading 2 has 2 values"),
        ("7", "a list of [red, green, blue]"),
    ] {
        let error = parse_readings(json).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}
