//! The Clock, with the nine moves of the WCA's notation on each side.

use std::sync::Arc;

use crate::notation::{PINS, Special, dial_name};
use crate::puzzle::clock::{DIALS, hours_of};
use crate::puzzle::color::Color;
use crate::puzzle::diagram::{Board, Diagram};
use crate::puzzle::{Generator, Layout, Mechanism, Role, classes_by_label};
use crate::{Puzzle, Transform};

pub(super) fn generate() -> Puzzle {
    let labels = ["f", "b"].iter().flat_map(|side| DIALS.map(|dial| format!("{side}{dial}")));
    let mut layout = Layout::default();
    layout.push_orbit("dial", labels.collect(), 12);
    let (classes, layout) = (classes_by_label(&layout).expect("it is valid"), Arc::new(layout));
    let (mut names, mut generators) = (Vec::new(), Vec::new());
    for number in 0..18 {
        let mut transform = Transform::identity(&layout);
        for (slot, hour) in transform.slots.iter_mut().zip(hours_of(number)) {
            slot.twist = hour;
        }
        names.push(dial_name(PINS[number % 9], number >= 9));
        generators.push(Generator { transform, role: Role::TwoWay });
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
