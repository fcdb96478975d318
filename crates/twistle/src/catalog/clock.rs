//! The Clock, with the nine moves of the WCA's notation on each side.

use std::sync::Arc;

use crate::notation::{PINS, Special, dial_name};
use crate::puzzle::clock::{DIALS, behind};
use crate::puzzle::color::Color;
use crate::puzzle::diagram::{Board, Diagram};
use crate::puzzle::{Generator, Layout, Mechanism, Role, classes_by_label};
use crate::{Puzzle, Transform};

/// The dials that turn with each of [`PINS`], row by row.
const TURNED: [u16; 9] = [
    0b011_011_000,
    0b000_011_011,
    0b000_110_110,
    0b110_110_000,
    0b111_111_000,
    0b011_011_011,
    0b000_111_111,
    0b110_110_110,
    0b111_111_111,
];

pub(super) fn generate() -> Puzzle {
    let labels = ["f", "b"].iter().flat_map(|side| DIALS.map(|dial| format!("{side}{dial}")));
    let mut layout = Layout::default();
    layout.push_orbit("dial", labels.collect(), 12);
    let (classes, layout) = (classes_by_label(&layout).expect("it is valid"), Arc::new(layout));
    let (mut names, mut generators) = (Vec::new(), Vec::new());
    for side in 0..2 {
        for (pins, turned) in std::iter::zip(PINS, TURNED) {
            let mut transform = Transform::identity(&layout);
            for dial in (0..9).filter(|at| turned >> (8 - at) & 1 == 1).map(|at| 9 * side + at) {
                transform.slots[dial].twist = 1;
                if let Some(other) = behind(dial) {
                    transform.slots[other].twist = 11;
                }
            }
            names.push(dial_name(pins, side == 1));
            generators.push(Generator { transform, role: Role::TwoWay });
        }
    }
    let mut flip = Transform::identity(&layout);
    flip.slots.rotate_left(9);
    names.push("y2".into());
    generators.push(Generator { transform: flip, role: Role::Rotation });

    let spot = |dial: usize| [dial / 9 * 4 + dial % 3, dial % 9 / 3].map(|it| it as f64);
    let color = |(dial, label): (usize, &String)| {
        (label.clone(), Color::hex(if dial < 9 { 0x7FD8F7 } else { 0x1C4E9E }))
    };
    let colors = layout.labels.iter().enumerate().map(color).collect();
    let board = Board { spots: (0..18).map(spot).collect(), is_round: true, colors };
    Puzzle::new("clock".into(), layout, classes, Mechanism::Listed { names, generators })
        .with_special(Special::Clock)
        .with_diagram(Diagram::Board(board))
        .solved_in_any_orientation()
}
