//! Vectors and flat polygons in space: x points right, y up and z to the front.

pub(crate) use crate::puzzle::diagram::Vector;

/// Points that lie closer than this are one.
pub(super) const TOUCHING: f64 = 1e-6;

/// Returns the unit vector that lies `down` degrees from the top, and `around` degrees from the
/// front towards the right.
pub(super) fn direction(down: f64, around: f64) -> Vector {
    let ((sin, cos), (right, front)) = (down.to_radians().sin_cos(), around.to_radians().sin_cos());
    [sin * right, cos, sin * front]
}

pub(crate) fn dot(a: Vector, b: Vector) -> f64 {
    std::iter::zip(a, b).map(|(a, b)| a * b).sum()
}

pub(crate) fn cross(a: Vector, b: Vector) -> Vector {
    [(1, 2), (2, 0), (0, 1)].map(|(i, j)| a[i] * b[j] - a[j] * b[i])
}

pub(crate) fn scaled(vector: Vector, factor: f64) -> Vector {
    vector.map(|part| part * factor)
}

/// Returns `from` plus `times` times `step`.
pub(crate) fn stepped(from: Vector, step: Vector, times: f64) -> Vector {
    [0, 1, 2].map(|axis| from[axis] + times * step[axis])
}

pub(super) fn unit(vector: Vector) -> Vector {
    scaled(vector, dot(vector, vector).sqrt().recip())
}

pub(crate) fn touch(a: Vector, b: Vector) -> bool {
    std::iter::zip(a, b).all(|(a, b)| (a - b).abs() < TOUCHING)
}

/// Returns `point` turned clockwise, as seen from the tip of the unit vector `axis`.
pub(crate) fn rotated(point: Vector, axis: Vector, degrees: f64) -> Vector {
    let (sin, cos) = degrees.to_radians().sin_cos();
    let turned = stepped(scaled(point, cos), cross(point, axis), sin);
    stepped(turned, axis, dot(axis, point) * (1.0 - cos))
}

/// Returns the part of a convex polygon that reaches no further than `level` along `axis`, if it
/// has an area.
pub(super) fn clipped(polygon: &[Vector], axis: Vector, level: f64) -> Option<Vec<Vector>> {
    let mut kept = Vec::new();
    for (index, &from) in polygon.iter().enumerate() {
        let to = polygon[(index + 1) % polygon.len()];
        let (a, b) = (dot(from, axis) - level, dot(to, axis) - level);
        if a < TOUCHING {
            kept.push(from);
        }
        if a.min(b) < -TOUCHING && a.max(b) > TOUCHING {
            kept.push(stepped(from, stepped(to, from, -1.0), a / (a - b)));
        }
    }
    (kept.len() > 2).then_some(kept)
}
