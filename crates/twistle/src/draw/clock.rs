//! The two sides of the Clock: the one that faces the user, and beside it the one that `y2` shows.

use super::page::{Art, BODY};
use super::shape::{Shape, Text, polar};
use super::{Color, Sticker, ink_on};
use crate::State;
use crate::puzzle::clock::behind;

/// The radius of a side. Dials are 1 apart.
const RADIUS: f64 = 2.05;
const NOON: Color = Color::hex(0xE0282E);

/// Writes the hour on each dial that is not greyed.
pub(super) fn label_with_hours(stickers: &mut [Sticker]) {
    for sticker in stickers {
        if let Some((hour, _)) = sticker.spin.take() {
            sticker.label = ((hour + 11) % 12 + 1).to_string();
        }
    }
}

/// `stickers` has one for each dial.
pub(super) fn art(state: &State, stickers: &[Sticker], has_labels: bool) -> Art {
    let side = |dial: usize| [RADIUS + (2.0 * RADIUS + 0.3) * (dial / 9) as f64, RADIUS];
    let mut shapes =
        vec![(Shape::Circle(side(0), RADIUS), BODY), (Shape::Circle(side(9), RADIUS), BODY)];
    for (dial, sticker) in stickers.iter().enumerate() {
        let [x, y] = side(dial);
        let center = [x + (dial % 3) as f64 - 1.0, y + (dial % 9 / 3) as f64 - 1.0];
        if behind(dial).is_some() {
            let degrees = (center[0] - x).atan2(y - center[1]).to_degrees();
            shapes.push((Shape::Circle(polar([x, y], degrees, RADIUS), 0.22), BODY));
        }
        shapes.push((Shape::Circle(center, 0.36), sticker.color));
        for hour in 0..12 {
            let (size, color) =
                if hour == 0 { (0.05, NOON) } else { (0.025, Color::hex(0xFFFFFF)) };
            shapes.push((Shape::Circle(polar(center, 30.0 * f64::from(hour), 0.43), size), color));
        }
        let (degrees, ink) = (30.0 * f64::from(state.slots()[dial].twist), ink_on(sticker.color));
        let hand = [(0.0, 0.36), (90.0, 0.07), (180.0, 0.07), (270.0, 0.07)];
        let hand = hand.map(|(by, length)| polar(center, degrees + by, length));
        shapes.push((Shape::Polygon(hand.into(), 0.03), ink));
        if has_labels {
            let at = polar(center, degrees + 180.0, 0.2);
            shapes.push((Shape::Text(Text::fitted(&sticker.label, at, 0.18, 0.3)), ink));
        }
    }
    Art { size: [4.0 * RADIUS + 0.3, 2.0 * RADIUS], shapes }
}
