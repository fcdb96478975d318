//! Flat shapes, and the geometry that makes stickers of them.

use crate::puzzle::diagram::Point;

/// Something to fill with one color.
#[derive(Clone)]
pub(super) enum Shape {
    /// Its corners are rounded from this far along its edges.
    Polygon(Vec<Point>, f64),
    Circle(Point, f64),
    Text(Text),
}

/// A line of text in a font whose characters all have one width.
#[derive(Clone)]
pub(super) struct Text {
    pub text: String,
    /// The middle of the line.
    pub at: Point,
    pub size: f64,
}

impl Shape {
    /// Returns this shape made `unit` times as large, with its origin at `origin`.
    pub fn placed(&self, origin: Point, unit: f64) -> Self {
        let place = |point| stepped(origin, point, unit);
        match self {
            Self::Polygon(outline, rounding) => {
                Self::Polygon(outline.iter().copied().map(place).collect(), rounding * unit)
            }
            Self::Circle(center, radius) => Self::Circle(place(*center), radius * unit),
            Self::Text(Text { text, at, size }) => {
                Self::Text(Text { text: text.clone(), at: place(*at), size: size * unit })
            }
        }
    }
}

impl Text {
    /// The width of a character of size 1.
    pub const ADVANCE: f64 = 0.602;

    /// Returns the text in `size`, or smaller if it would be wider than `room`.
    pub fn fitted(text: &str, at: Point, size: f64, room: f64) -> Self {
        Self { text: text.into(), at, size: size.min(room / Self::width(text, 1.0)) }
    }

    pub fn width(text: &str, size: f64) -> f64 {
        text.chars().count() as f64 * Self::ADVANCE * size
    }

    /// Returns the baseline that centers capitals.
    pub fn baseline(&self) -> f64 {
        self.at[1] + 0.36 * self.size
    }
}

/// Returns `from` plus `times` times `step`.
pub(super) fn stepped(from: Point, step: Point, times: f64) -> Point {
    [from[0] + times * step[0], from[1] + times * step[1]]
}

/// Returns the point at `radius` from `center`, so many degrees clockwise from straight up.
pub(super) fn polar(center: Point, degrees: f64, radius: f64) -> Point {
    let (sin, cos) = degrees.to_radians().sin_cos();
    stepped(center, [sin, -cos], radius)
}

/// Returns the unit vector from one point to another, and their distance.
pub(super) fn heading(from: Point, to: Point) -> (Point, f64) {
    let [x, y] = stepped(to, from, -1.0);
    let length = x.hypot(y);
    ([x / length, y / length], length)
}

/// Returns each corner between the one before it and the one after.
fn corners(outline: &[Point]) -> impl Iterator<Item = [Point; 3]> {
    let count = outline.len();
    (0..count).map(move |at| [count - 1, 0, 1].map(|step| outline[(at + step) % count]))
}

/// Returns the area within a clockwise outline.
pub(super) fn area(outline: &[Point]) -> f64 {
    corners(outline).map(|[_, a, b]| a[0] * b[1] - a[1] * b[0]).sum::<f64>() / 2.0
}

/// Returns the radius of about the largest circle within a clockwise outline.
pub(super) fn inner_radius(outline: &[Point]) -> f64 {
    2.0 * area(outline) / corners(outline).map(|[_, a, b]| heading(a, b).1).sum::<f64>()
}

/// Returns a convex, clockwise outline with each edge moved inwards by `distance`.
pub(super) fn inset(outline: &[Point], distance: f64) -> Vec<Point> {
    let moved = |[before, corner, after]: [Point; 3]| {
        let (back, on) = (heading(corner, before).0, heading(corner, after).0);
        stepped(corner, stepped(back, on, 1.0), distance / (on[0] * back[1] - on[1] * back[0]))
    };
    corners(outline).map(moved).collect()
}

/// Returns the start, the control point and the end of the curve that rounds each corner.
pub(super) fn curves(outline: &[Point], rounding: f64) -> impl Iterator<Item = [Point; 3]> {
    corners(outline).map(move |[before, corner, after]| {
        let towards = |other| {
            let (direction, length) = heading(corner, other);
            stepped(corner, direction, rounding.min(length / 2.0))
        };
        [towards(before), corner, towards(after)]
    })
}

/// Returns the outline of an arrow among stickers of width `unit`. Two that meet head on look like
/// one with two heads.
pub(super) fn arrow(from: Point, to: Point, unit: f64) -> Vec<Point> {
    let (along, length) = heading(from, to);
    let (tail, tip) = (0.2 * unit, length - 0.04 * unit);
    let (neck, shaft, head) = (tip - 0.32 * unit, 0.038 * unit, 0.15 * unit);
    let side = [(tail, shaft), (neck, shaft), (neck, head)];
    let outline =
        side.into_iter().chain([(tip, 0.0)]).chain(side.map(|(x, y)| (x, -y)).into_iter().rev());
    outline.map(|(x, y)| stepped(stepped(from, along, x), [along[1], -along[0]], y)).collect()
}
