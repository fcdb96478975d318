//! Cubes as strings of letters, and the ways in which their faces come to a scanner.

use twistle::{Format, Puzzle, State};

use super::render::Random;

pub fn facelets(state: &State) -> String {
    state.write(Format::Facelets).unwrap().into_value()
}

/// Returns a cube after random turns of its outer and inner layers.
pub fn scrambled(size: usize, moves: usize, random: &mut Random) -> State {
    let step = |_| {
        let (layer, face) =
            (1 + random.below(size / 2), ["U", "R", "F", "D", "L", "B"][random.below(6)]);
        let layer = if layer > 1 { layer.to_string() } else { String::new() };
        format!("{layer}{face}{} ", ["", "2", "'"][random.below(3)])
    };
    Puzzle::cube(size).unwrap().parse_state(&String::from_iter((0..moves).map(step))).unwrap()
}

/// Returns the faces URFDLB.
pub fn faces(state: &State) -> Vec<Vec<u8>> {
    let letters = facelets(state).into_bytes();
    letters.chunks(letters.len() / 6).map(Vec::from).collect()
}

pub fn turned_clockwise<T: Copy>(face: &[T], turns: usize) -> Vec<T> {
    let size = face.len().isqrt();
    let once = |face: Vec<T>, _| {
        let columns = (0..size).map(|column| face.chunks(size).rev().map(move |row| row[column]));
        columns.flatten().collect()
    };
    (0..turns).fold(face.to_vec(), once)
}

/// Returns the faces in a random order, each turned at random.
pub fn shuffled(mut faces: Vec<Vec<u8>>, random: &mut Random) -> Vec<Vec<u8>> {
    let draw = |left| turned_clockwise(&faces.remove(random.below(left)), random.below(4));
    (1..=6).rev().map(draw).collect()
}

/// Returns whether two states are one cube, however it is held and whatever its colors are called.
pub fn is_same_cube(found: &State, wanted: &State) -> bool {
    let held = ["", "x", "x2", "x'", "z", "z'"]
        .map(|up| ["", "y", "y2", "y'"].map(|it| format!("{up} {it}")));
    found.puzzle().name() == wanted.puzzle().name()
        && held.as_flattened().iter().any(|rotation| {
            let rotation = found.puzzle().transform(&rotation.parse().unwrap()).unwrap();
            let (found, wanted) = (facelets(&found.apply(&rotation)), facelets(wanted));
            std::collections::HashSet::<_>::from_iter(found.bytes().zip(wanted.bytes())).len() == 6
        })
}
