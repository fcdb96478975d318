//! The stickers that a picture of a goal shows in color.

use std::collections::HashMap;

use super::Goal;
use crate::group::Points;
use crate::puzzle::Face;

/// Stickers that the goal cannot tell apart.
#[derive(Default)]
struct Kind {
    count: usize,
    /// On a cube, how many lie on each axis.
    on_axes: [usize; 3],
}

impl Goal {
    /// Returns whether each sticker of the solved puzzle matters, given the stickers of each place.
    /// A piece that must only be oriented shows one sticker, of its axis's colors if it has one.
    pub(crate) fn stickers(&self, places: &[Vec<usize>]) -> Vec<bool> {
        let points = Points::new(&self.puzzle);
        let of_places: Vec<_> = points.of_places().collect();
        let palette = match &self.subgroup {
            Some(subgroup) => subgroup.membership.action.orbit_of.clone(),
            None => self.palette(&points),
        };
        let color = |place: usize, at: usize| {
            palette[of_places[place].start + at.min(of_places[place].len() - 1)]
        };
        let mut kinds = HashMap::<_, Kind>::new();
        for (place, stickers) in places.iter().enumerate() {
            for (at, &sticker) in stickers.iter().enumerate() {
                let kind = kinds.entry(color(place, at)).or_default();
                let face = self.puzzle.cube_shape().map(|it| it.face_of_sticker(sticker));
                kind.count += 1;
                kind.on_axes[face.map_or(0, Face::axis)] += 1;
            }
        }
        let mut shown = vec![false; places.iter().map(Vec::len).sum()];
        for (place, stickers) in places.iter().enumerate() {
            let colors: Vec<_> = (0..stickers.len()).map(|at| color(place, at)).collect();
            let is_placed = match self.subgroup {
                Some(_) => kinds[&colors[0]].count == 1,
                None => self.constraints[place].piece.is_some(),
            };
            let is_oriented = colors.iter().any(|&color| color != colors[0]);
            let is_on_axis = |color: &_| kinds[color].on_axes.contains(&kinds[color].count);
            let first = colors.iter().min().filter(|_| !colors.iter().any(is_on_axis));
            for (&sticker, color) in stickers.iter().zip(&colors) {
                shown[sticker] =
                    is_placed || (is_oriented && (is_on_axis(color) || first == Some(color)));
            }
        }
        shown
    }
}
