//! Blindfold memos and commutators.

use proptest::prelude::*;
use twistle::{Format, MemoScheme, RandomStates};

use crate::{FACES, cube, random_states, seeded, sequence};

fn memo(size: usize, buffers: &str, scramble: &str) -> Vec<(String, String)> {
    let (cube, owned) = (cube(size), |(name, letters): (&str, &str)| (name.into(), letters.into()));
    let scheme = MemoScheme::new(&cube, Some(buffers), None).unwrap();
    scheme.trace(&cube.parse_state(scramble).unwrap()).unwrap().orbits().map(owned).collect()
}

/// The Speffz format reads the same letters with code of its own.
#[test]
fn a_memo_read_back_is_the_cube() {
    let cube = cube(3);
    let scheme = MemoScheme::new(&cube, Some("UBL,DF"), None).unwrap();
    for state in random_states(100) {
        let memo = scheme.trace(&state).unwrap();
        let text =
            format!("{}.{}", memo.letters("corners").unwrap(), memo.letters("edges").unwrap());
        assert_eq!(cube.parse_state_as(&text.to_lowercase(), Format::Speffz).unwrap(), state);
    }
}

#[test]
fn a_random_cube_has_about_8_corner_and_12_edge_letters() {
    let scheme = MemoScheme::new(&cube(3), None, None).unwrap();
    let memos: Vec<_> = random_states(5000).iter().map(|it| scheme.trace(it).unwrap()).collect();
    for (orbit, known) in [("corners", 8.13), ("edges", 12.19)] {
        let counts = memos.iter().map(|memo| memo.letters(orbit).unwrap().replace(' ', "").len());
        assert!(
            counts.clone().zip(&memos).all(|(count, memo)| (count % 2 == 1) == memo.has_parity())
        );
        let mean = counts.sum::<usize>() as f64 / 5000.0;
        assert!((mean - known).abs() < 0.06, "{orbit}: {mean}");
    }
}

#[test]
fn a_big_cube_has_a_memo_for_each_orbit() {
    let names = |size| memo(size, "", "R").into_iter().map(|it| it.0).collect::<Vec<_>>().join(" ");
    assert_eq!(names(2), "corners");
    assert_eq!(names(5), "corners edges wings x-centers t-centers");
    assert_eq!(names(6), "corners wings wings-3 x-centers x-centers-3 obliques-2-3 obliques-2-4");
    // The slice swaps DFr with UBr, and UFr with DBr. The buffer says which sticker has a letter.
    assert_eq!(memo(4, "DFr", "2R2")[1].1, "AI SI");
    assert_eq!(memo(4, "UFr", "2R2")[1].1, "WK QK");
    // Centers of one color are alike.
    assert_eq!(memo(5, "", "U")[3].1, "");
    let cube = cube(5);
    let scheme = MemoScheme::new(&cube, None, None).unwrap();
    for state in RandomStates::seeded(&cube, 1).unwrap().take(20) {
        assert!(
            scheme.trace(&state).unwrap().orbits().all(|(_, it)| it.replace(' ', "").len() < 35)
        );
    }
}

#[test]
fn an_odd_cube_is_held_by_its_centers_and_letters_can_be_changed() {
    let cube = cube(3);
    let letters = "abcdefghijklmnopqrstuvwx,АБВГДЕЖЗИКЛМНОПРСТУФХЦЧШ";
    let scheme = MemoScheme::new(&cube, None, Some(letters)).unwrap();
    let memo = scheme.trace(&cube.parse_state("U x").unwrap()).unwrap();
    assert_eq!(
        (memo.rotation(), memo.letters("corners"), memo.letters("edges")),
        ("x'", Some("ba d"), Some("БА Г"))
    );
    for (buffers, letters) in [
        ("UDF", None),
        ("UFR,UBL", None),
        ("X", None),
        ("", Some("ABC")),
        ("", Some(&*"A".repeat(24))),
    ] {
        assert!(MemoScheme::new(&cube, Some(buffers), letters).is_err(), "{buffers} {letters:?}");
    }
}

#[test]
fn a_published_commutator_is_found() {
    let written = cube(3).commutator(&"D F' R U' R' D' R D U R' F R D' R'".parse().unwrap());
    assert_eq!(written.unwrap().unwrap().to_string(), "[D: [F' R U' R', D' R D R']]");
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_commutator_written_out_is_found_again(
        setup in sequence(FACES, 0..3), first in sequence(FACES, 1..4), second in sequence(FACES, 1..3),
    ) {
        let cube = cube(3);
        let moves = cube.simplify(&format!("{setup} [{first}, {second}] ({setup})'").parse()?)?;
        match cube.commutator(&moves)? {
            Some(written) => prop_assert_eq!(cube.transform(&written)?, cube.transform(&moves)?),
            None => prop_assert!(moves.is_empty(), "{}", moves),
        }
    }
}
