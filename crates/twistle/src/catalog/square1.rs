//! The Square-1, with a listed move for each pair of turns and one for the slash.

use std::sync::Arc;

use crate::notation::{Special, pair_name};
use crate::puzzle::diagram::{Board, Diagram};
use crate::puzzle::square1::{EQUATOR, FACES, WEDGES, around};
use crate::puzzle::{
    Blocking, Footprint, Generator, Layout, Mechanism, Role, classes_by_label, color::Color,
};
use crate::{Puzzle, Transform};

pub(super) fn generate() -> Puzzle {
    let mut layout = Layout::default();
    layout.push_orbit("piece", WEDGES.map(String::from).into(), 1);
    layout.push_orbit("equator", vec!["E".into()], 2);
    let (classes, layout) = (classes_by_label(&layout).expect("it is valid"), Arc::new(layout));
    let (mut names, mut generators) = (Vec::new(), Vec::new());
    for (bottom, top) in (0..12).flat_map(|bottom| (0..12).map(move |top| (bottom, top))) {
        let mut transform = Transform::identity(&layout);
        for place in 0..24 {
            transform.slots[around(place, [top, bottom][place / 12])].piece = place as u16;
        }
        names.push(pair_name(top as i64, bottom as i64));
        let role = if top + bottom == 1 { Role::TwoWay } else { Role::Derived };
        generators.push(Generator { transform, role });
    }
    let mut slash = Transform::identity(&layout);
    slash.slots[6..18].rotate_left(6);
    slash.slots[EQUATOR].twist = 1;
    names.push("/".into());
    generators.push(Generator { transform: slash, role: Role::TwoWay });

    let corners = (0..23).filter(|&at| WEDGES[at] == WEDGES[at + 1]).map(|at| vec![at as u16]);
    let footprints = generators.iter().map(|it| Footprint::of(&it.transform, &[])).collect();
    let blocking = Blocking::new(layout.len(), &Vec::from_iter(corners), Vec::new(), footprints);
    Puzzle::new("square-1".into(), layout, classes, Mechanism::Listed { names, generators })
        .with_blocking(blocking)
        .with_special(Special::Square1)
        .with_diagram(Diagram::Board(board()))
}

/// In a terminal, each layer is a row of wedges with a gap at the cut.
fn board() -> Board {
    let spot = |place: usize| [place % 12 + place % 12 / 6, place / 12 * 2].map(|it| it as f64);
    let color = |label: &str| {
        let (_, name) = FACES.iter().find(|(face, _)| label.starts_with(*face))?;
        Some((label.into(), Color::named(name)?))
    };
    let colors = WEDGES.into_iter().filter_map(color).collect();
    Board { spots: (0..24).map(spot).chain([[6.0, 1.0]]).collect(), is_round: false, colors }
}
