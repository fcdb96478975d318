//! The cross, the bottom corners and the middle edges, one piece at a time.
//!
//! Each piece goes the same way: up to the top layer if it is stuck elsewhere, over its place by
//! turning the top, and down with an algorithm.

use super::{DF, DFR, FL, FR, Lesson, Place, Sequence, Stage, UF, URF};

struct Part {
    stage: Stage,
    noun: &'static str,
    /// The top place from which a piece goes down.
    start: Place,
    /// The ways down: the place reached, the moves, and the sentence.
    insertions: &'static [(Place, &'static str, &'static str)],
    /// The ways up, from the places where a piece may be stuck.
    lifts: &'static [(Place, &'static str)],
}

const PARTS: [Part; 3] = [
    Part {
        stage: Stage {
            name: "cross",
            goal: "The bottom has a cross in {D}, whose edges match the centers of the sides.",
            mask: ["????x????", "????x??x?", "?x?xxx?x?"],
        },
        noun: "edge",
        start: UF,
        insertions: &[
            (
                DF,
                "F2",
                "The {D}-{F} edge at top-front shows {D} on top, so turn it straight down to bottom-front.",
            ),
            (
                DF,
                "U' R' F R",
                "The {D}-{F} edge at top-front shows {D} in front, so flip it on its way down to bottom-front.",
            ),
        ],
        lifts: &[(FR, "R U R'"), (DF, "F2")],
    },
    Part {
        stage: Stage {
            name: "bottom corners",
            goal: "The {D} layer is solved, on the bottom.",
            mask: ["????x????", "????x?xxx", "xxxxxxxxx"],
        },
        noun: "corner",
        start: URF,
        insertions: &[
            (
                DFR,
                "R U R' U'",
                "The {D}-{F}-{R} corner at top-front-right shows {D} on the right, so R U R' U' once takes it down.",
            ),
            (
                DFR,
                "R U R' U' R U R' U' R U R' U'",
                "The {D}-{F}-{R} corner at top-front-right shows {D} on top, so R U R' U' three times takes it down.",
            ),
            (
                DFR,
                "U R U' R'",
                "The {D}-{F}-{R} corner at top-front-right shows {D} in front, so U R U' R' takes it down.",
            ),
        ],
        lifts: &[(DFR, "R U R' U'")],
    },
    Part {
        stage: Stage {
            name: "middle edges",
            goal: "The bottom two layers are solved.",
            mask: ["????x????", "???xxxxxx", "xxxxxxxxx"],
        },
        noun: "edge",
        start: UF,
        insertions: &[
            (
                FR,
                "U R U' R' U' F' U F",
                "The {F}-{R} edge at top-front shows {F} in front, and the {R} center is on the right, so take it down to the right.",
            ),
            (
                FL,
                "U' L' U L U F U' F'",
                "The {F}-{L} edge at top-front shows {F} in front, and the {L} center is on the left, so take it down to the left.",
            ),
        ],
        lifts: &[(FR, "U R U' R' U' F' U F")],
    },
];

pub(super) fn stages() -> impl Iterator<Item = Stage> {
    PARTS.iter().map(|part| part.stage)
}

pub(super) fn solve(lesson: &mut Lesson) {
    align_bottom(lesson);
    for part in &PARTS {
        let homes = part.insertions[0].0.ring();
        let insertions: Vec<Sequence> =
            part.insertions.iter().map(|(_, moves, _)| Sequence::new(moves)).collect();
        while !homes.iter().all(|home| home.is_solved(&lesson.cube)) {
            if !insert(lesson, part, &insertions) {
                lift(lesson, part, &homes);
            }
        }
    }
}

/// Keeps the edges of the cross that are only a turn of the bottom away.
fn align_bottom(lesson: &mut Lesson) {
    let solved = |cube| DF.ring().iter().filter(|edge| edge.is_solved(&cube)).count();
    let turns = Sequence::turns_of("D");
    // Of equal turns this takes the last, which is none.
    if let Some(turn) = turns.iter().rev().max_by_key(|turn| solved(turn.apply(&lesson.cube))) {
        let sentence =
            "Turn the bottom so that as many of its {D} edges as possible match their centers.";
        lesson.step(PARTS[0].stage, sentence.into(), &[turn]);
    }
}

/// Solves one piece of the top layer, if the stage has one there.
fn insert(lesson: &mut Lesson, part: &Part, insertions: &[Sequence]) -> bool {
    for rotation in lesson.rotations.clone() {
        let held = rotation.apply(&lesson.cube);
        for turn in lesson.top_turns.clone() {
            let ready = turn.apply(&held);
            for (&(home, _, sentence), moves) in part.insertions.iter().zip(insertions) {
                if part.start.content(&ready).0 == home && home.is_solved(&moves.apply(&ready)) {
                    bring_over(lesson, part, home, &rotation, &turn);
                    lesson.step(part.stage, sentence.into(), &[moves]);
                    return true;
                }
            }
        }
    }
    false
}

/// Makes the step that sets a piece up. `home` is where it belongs once the cube is turned.
fn bring_over(lesson: &mut Lesson, part: &Part, home: Place, rotation: &Sequence, turn: &Sequence) {
    let piece = home.content(&rotation.after).0;
    let place = part.start.ring().into_iter().find(|place| place.content(&lesson.cube).0 == piece);
    let (place, noun, start) = (place.expect("the piece is on top"), part.noun, part.start.name());
    let hold = format!("turn the whole cube so that this place is at {}", home.name());
    let bring = format!("turn the top to bring the {noun} to {start}");
    let action = match (rotation.moves.is_empty(), turn.moves.is_empty()) {
        (true, _) => bring,
        (false, true) => hold,
        (false, false) => format!("{hold}, and {bring}"),
    };
    let sentence = format!(
        "The {} {noun} at {} belongs at {}: {action}.",
        piece.colors(),
        place.name(),
        piece.name()
    );
    lesson.step(part.stage, sentence, &[rotation, turn]);
}

/// Brings one of the stage's pieces from a wrong place to the top layer.
fn lift(lesson: &mut Lesson, part: &Part, homes: &[Place; 4]) {
    for rotation in lesson.rotations.clone() {
        let held = rotation.apply(&lesson.cube);
        for &(from, moves) in part.lifts {
            if from.is_solved(&held) || !homes.contains(&from.content(&held).0) {
                continue;
            }
            let place = from.content(&rotation.after).0;
            let piece = place.content(&lesson.cube).0;
            let trouble = match piece == place {
                true => "is in its place but the wrong way round".into(),
                false => format!("belongs at {}", piece.name()),
            };
            let hold = match rotation.moves.is_empty() {
                true => String::new(),
                false => format!("turn the whole cube to have it at {}, and ", from.name()),
            };
            let sentence = format!(
                "The {} {} at {} {trouble}: {hold}lift it to the top layer.",
                piece.colors(),
                part.noun,
                place.name()
            );
            return lesson.step(part.stage, sentence, &[&rotation, &Sequence::new(moves)]);
        }
    }
    unreachable!("an unsolved piece is on top or can be lifted");
}
