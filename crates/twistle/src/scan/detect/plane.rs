//! Points, parallelograms and homographies in the image plane.

use std::array;
use std::ops::{Add, Mul, Sub};

/// A point or a vector. In an image, x points right and y down.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Point {
    pub x: f32,
    pub y: f32,
}

pub(super) const fn point(x: f32, y: f32) -> Point {
    Point { x, y }
}

impl Point {
    pub fn length(self) -> f32 {
        (self.x * self.x + self.y * self.y).sqrt()
    }

    pub fn cross(self, other: Self) -> f32 {
        self.x * other.y - self.y * other.x
    }

    /// Returns the product of two points as complex numbers.
    pub fn times(self, other: Self) -> Self {
        point(self.x * other.x - self.y * other.y, self.x * other.y + self.y * other.x)
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        point(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        point(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        point(self.x * factor, self.y * factor)
    }
}

/// The corners of a unit square about the origin, clockwise from the top left.
pub(super) const CORNERS: [Point; 4] =
    [point(-0.5, -0.5), point(0.5, -0.5), point(0.5, 0.5), point(-0.5, 0.5)];

/// The image of a square. It has its own coordinates, which run from -0.5 to 0.5.
#[derive(Clone, Copy, Debug)]
pub(super) struct Parallelogram {
    pub center: Point,
    pub right: Point,
    pub down: Point,
}

impl Parallelogram {
    /// Returns the point that has these coordinates.
    pub fn at(&self, local: Point) -> Point {
        self.center + self.right * local.x + self.down * local.y
    }

    /// Returns the coordinates of a point.
    pub fn locate(&self, at: Point) -> Point {
        let offset = at - self.center;
        point(offset.cross(self.down), self.right.cross(offset))
            * (1.0 / self.right.cross(self.down))
    }

    /// Returns the side of a square of the same area.
    pub fn side(&self) -> f32 {
        self.right.cross(self.down).abs().sqrt()
    }

    pub fn scaled(self, factor: f32) -> Self {
        Self { right: self.right * factor, down: self.down * factor, ..self }
    }
}

/// A point of the face, where it is seen, and the weight of that.
pub(super) type Correspondence = (Point, Point, f32);

/// A projective map: how a camera sees a plane.
#[derive(Clone, Copy, Debug)]
pub(super) struct Homography([[f32; 3]; 3]);

impl Homography {
    /// Returns the map that takes the unit square about `center` to `shape`.
    pub fn affine(center: Point, shape: &Parallelogram) -> Self {
        let Parallelogram { right, down, .. } = *shape;
        let origin = shape.at(center * -1.0);
        Self([[right.x, down.x, origin.x], [right.y, down.y, origin.y], [0.0, 0.0, 1.0]])
    }

    /// Fits the map by linear least squares, with a ridge on the perspective terms so that a few
    /// points give a nearly affine one. `pitch` is roughly the length of a unit in the image.
    pub fn fit(pairs: &[Correspondence], pitch: f32) -> Option<Self> {
        const RIDGE: f64 = 0.3;
        let origin = pairs.first()?.1;
        let mut normal = [[0.0; 9]; 8];
        for &(from, to, weight) in pairs {
            let to = (to - origin) * (1.0 / pitch);
            let [x, y, u, v] = [from.x, from.y, to.x, to.y].map(f64::from);
            for row in [
                [x, y, 1.0, 0.0, 0.0, 0.0, -u * x, -u * y, u],
                [0.0, 0.0, 0.0, x, y, 1.0, -v * x, -v * y, v],
            ] {
                for (sums, factor) in normal.iter_mut().zip(row) {
                    *sums = array::from_fn(|k| sums[k] + f64::from(weight) * factor * row[k]);
                }
            }
        }
        normal[6][6] += RIDGE;
        normal[7][7] += RIDGE;
        let h = solve(normal)?;
        let last = [h[6], h[7], 1.0];
        let row = |first: usize, shift| array::from_fn(|k| h[first + k] * pitch + shift * last[k]);
        Some(Self([row(0, origin.x), row(3, origin.y), last]))
    }

    /// Returns the map that takes a square's corners to `seen`, clockwise from `(corner, corner)`.
    pub fn square(corner: f32, side: f32, seen: [Point; 4]) -> Self {
        let [a, b, c, d] = seen;
        let (skew, from_b, from_d) = (a - b + c - d, b - c, d - c);
        let [g, h] = [skew.cross(from_d), from_b.cross(skew)].map(|it| it / from_b.cross(from_d));
        let (right, down) = (b * (1.0 + g) - a, d * (1.0 + h) - a);
        let unit = [[right.x, down.x, a.x], [right.y, down.y, a.y], [g, h, 1.0]];
        Self(unit.map(|[x, y, last]| [x / side, y / side, last - (x + y) * corner / side]))
    }

    pub fn apply(&self, from: Point) -> Point {
        let [x, y, w] = self.0.map(|row| row[0] * from.x + row[1] * from.y + row[2]);
        point(x / w, y / w)
    }

    pub fn inverse(&self) -> Self {
        let at = |row: usize, column: usize| self.0[row % 3][column % 3];
        let cofactor =
            |r, c| at(r + 1, c + 1) * at(r + 2, c + 2) - at(r + 1, c + 2) * at(r + 2, c + 1);
        Self(array::from_fn(|row| array::from_fn(|column| cofactor(column, row))))
    }

    /// Returns roughly the image of an upright rectangle.
    pub fn rectangle(&self, center: Point, width: f32, height: f32) -> Parallelogram {
        let span = |half| self.apply(center + half) - self.apply(center - half);
        Parallelogram {
            center: self.apply(center),
            right: span(point(width / 2.0, 0.0)),
            down: span(point(0.0, height / 2.0)),
        }
    }
}

/// Solves normal equations by Gauss-Jordan elimination. They need no pivoting.
fn solve(mut rows: [[f64; 9]; 8]) -> Option<[f32; 8]> {
    for pivot in 0..8 {
        let divisor = Some(rows[pivot][pivot]).filter(|&it| it > 1e-6)?;
        let unit = rows[pivot].map(|entry| entry / divisor);
        rows = rows.map(|row| array::from_fn(|k| row[k] - row[pivot] * unit[k]));
        rows[pivot] = unit;
    }
    Some(rows.map(|row| row[8] as f32))
}
