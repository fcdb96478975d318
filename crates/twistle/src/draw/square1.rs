//! The Square-1 in its present shape: the top from above, the bottom from below, and the equator
//! from the front. The front of the top is at the lower edge, and that of the bottom at the upper.

use super::page::{Art, BODY};
use super::shape::{Shape, Text, inset, polar, stepped};
use super::{Color, Sticker, ink_on};
use crate::puzzle::diagram::{Point, middle};
use crate::puzzle::square1::{EQUATOR, FACES, WEDGES, around};
use crate::{Error, ErrorCode, State};

/// Half the side of a layer in cube shape.
const HALF: f64 = 1.15;
/// How far the side stickers fold out, as a multiple of that.
const FOLD: f64 = 1.3;
/// From the middle of a layer to the edge of its room.
const REACH: f64 = 2.25;

/// The color of each of [`FACES`].
pub(super) struct Scheme([Color; 6]);

impl Scheme {
    pub fn new(changes: &[(String, Color)]) -> Result<Self, Error> {
        let mut colors = FACES.map(|(_, name)| Color::named(name).expect("it names a color"));
        for (name, color) in changes {
            let face =
                FACES.iter().position(|(face, _)| name.chars().eq([*face])).ok_or_else(|| {
                    let message = format!("there is no face {name:?} to color, only U R F D L B");
                    Error::new(ErrorCode::UnknownPiece, message)
                })?;
            colors[face] = *color;
        }
        Ok(Self(colors))
    }

    pub fn of(&self, face: char) -> Color {
        self.0[FACES.iter().position(|it| it.0 == face).unwrap_or(0)]
    }
}

/// `stickers` has one for each place, and `grey` the color of those that are greyed.
pub(super) fn art(
    state: &State,
    stickers: &[Sticker],
    scheme: &Scheme,
    grey: Color,
    has_labels: bool,
) -> Art {
    let paint =
        |place: usize, face| if stickers[place].color == grey { grey } else { scheme.of(face) };
    let piece = |place: usize| usize::from(state.slots()[place].piece);
    let (mut bodies, mut shapes) = (Vec::new(), Vec::new());
    let mut add = |outline: &[Point], color| {
        bodies.push((Shape::Polygon(inset(outline, -0.04), 0.12), BODY));
        shapes.push((Shape::Polygon(inset(outline, 0.035), 0.07), color));
    };
    let (mut labels, edge) = (Vec::new(), HALF / 15_f64.to_radians().cos());
    for place in (0..EQUATOR).filter(|&place| piece(around(place, 11)) != piece(place)) {
        let (center, start) = [([REACH, REACH], 195.0), ([3.0 * REACH, REACH], -15.0)][place / 12];
        let (faces, start) =
            (Vec::from_iter(WEDGES[piece(place)].chars()), start + 30.0 * place as f64);
        let radii =
            if faces.len() == 3 { &[edge, HALF * 2_f64.sqrt(), edge][..] } else { &[edge; 2] };
        let rim =
            |at: usize, scale: f64| polar(center, start + 30.0 * at as f64, scale * radii[at]);
        let top =
            Vec::from_iter([center].into_iter().chain((0..radii.len()).map(|at| rim(at, 1.0))));
        add(&top, paint(place, faces[0]));
        for (at, &face) in faces[1..].iter().enumerate() {
            add(
                &[rim(at, 1.0), rim(at, FOLD), rim(at + 1, FOLD), rim(at + 1, 1.0)],
                paint(place, face),
            );
        }
        if has_labels {
            let text = Text::fitted(&stickers[place].label, middle(&top[1..]), 0.2, 0.36);
            let at = stepped(center, stepped(text.at, center, -1.0), 0.8);
            labels.push((Shape::Text(Text { at, ..text }), ink_on(paint(place, faces[0]))));
        }
    }
    // The left part of the equator is the short one. A flip brings the short end of the other forward.
    let short = HALF * FOLD * (1.0 - 15_f64.to_radians().tan());
    let (left, top) = (2.0 * REACH - HALF * FOLD, 2.0 * REACH);
    let bar = |from: f64, to: f64| [[from, top], [to, top], [to, top + 0.45], [from, top + 0.45]];
    add(&bar(left, left + short), paint(EQUATOR, 'F'));
    match state.slots()[EQUATOR].twist {
        0 => add(&bar(left + short, left + 2.0 * HALF * FOLD), paint(EQUATOR, 'F')),
        _ => add(&bar(left + short, left + 2.0 * short), paint(EQUATOR, 'B')),
    }
    // The cut shows beyond the pieces.
    let cut = |center: Point, degrees: f64| {
        let ends = [-0.7, 0.7, 179.3, 180.7].map(|by| polar(center, degrees + by, 0.9 * REACH));
        (Shape::Polygon(ends.into(), 0.0), grey)
    };
    let cuts = [cut([REACH, REACH], 15.0), cut([3.0 * REACH, REACH], -15.0)];
    let shapes = cuts.into_iter().chain(bodies).chain(shapes).chain(labels).collect();
    Art { size: [4.0 * REACH, top + 0.5], shapes }
}
