//! The action of some moves on the points: its orbits, and the invariants that they give.
//!
//! No move takes a color out of its orbit, so two colorings with different multisets of colors on
//! an orbit cannot reach each other.

use std::collections::HashMap;

use super::chain::{Budget, Chain, Refusal};
use super::points::{Coloring, Images, Points};
use crate::Transform;

pub(crate) struct Action {
    pub points: Points,
    pub generators: Vec<Images>,
    /// The sets of points that the moves carry into each other, each in rising order.
    pub orbits: Vec<Vec<u32>>,
    pub orbit_of: Vec<u32>,
}

/// The multiset of colors on each orbit. No move changes it.
#[derive(PartialEq, Eq, Hash)]
pub(crate) struct Tally(Vec<u32>);

/// A canonical relabeling of the colors: each is named after the first point of its orbit that has it in a
/// goal.
///
/// Goals that differ only in the names of their colors then become one and share their tables, as
/// do all the targets of a puzzle with distinct pieces.
pub(crate) struct Names(HashMap<(u32, u32), u32>);

impl Action {
    pub fn new<'a>(points: Points, moves: impl IntoIterator<Item = &'a Transform>) -> Self {
        let generators = moves.into_iter().map(|step| points.images(step)).collect();
        Self::of_images(points, generators)
    }

    pub fn of_images(points: Points, generators: Vec<Images>) -> Self {
        let mut is_moved = vec![false; points.len()];
        generators.iter().for_each(|images| mark_moved(images, &mut is_moved));
        let (mut orbits, mut orbit_of) = (Vec::new(), vec![u32::MAX; points.len()]);
        for first in 0..points.len() {
            if orbit_of[first] != u32::MAX {
                continue;
            }
            orbit_of[first] = orbits.len() as u32;
            let (mut orbit, mut done) = (vec![first as u32], 0);
            while let Some(&point) = orbit.get(done).filter(|_| is_moved[first]) {
                for image in generators.iter().map(|images| images[point as usize]) {
                    if orbit_of[image as usize] == u32::MAX {
                        orbit_of[image as usize] = orbits.len() as u32;
                        orbit.push(image);
                    }
                }
                done += 1;
            }
            orbit.sort_unstable();
            orbits.push(orbit);
        }
        Self { points, generators, orbits, orbit_of }
    }

    pub fn moves(&self, point: u32) -> bool {
        self.orbits[self.orbit_of[point as usize] as usize].len() > 1
    }

    /// Returns a stabilizer chain whose base has the `early` points before the others.
    pub fn chain(&self, early: impl Fn(u32) -> bool, budget: &Budget) -> Result<Chain, Refusal> {
        let mut base: Vec<_> = (0..self.points.len() as u32).filter(|&p| self.moves(p)).collect();
        base.sort_by_cached_key(|&point| !early(point));
        Chain::new(&self.generators, base, self.points.len(), budget)
    }

    /// Returns the orbits that together give the place and orientation of every piece. Where the
    /// moves keep the stickers of a piece in different orbits, one of those is enough.
    pub fn tracks(&self) -> impl Iterator<Item = &[u32]> {
        let mut is_covered = vec![false; self.points.len()];
        self.orbits.iter().map(Vec::as_slice).filter(move |orbit| {
            let place = |&point: &u32| self.points.locate(point).0;
            let is_new = !is_covered[place(&orbit[0])];
            orbit.iter().for_each(|point| is_covered[place(point)] = true);
            is_new && orbit.len() > 1
        })
    }

    pub fn tally(&self, colors: &[u32]) -> Tally {
        let mut tally = Vec::with_capacity(colors.len());
        for orbit in &self.orbits {
            let start = tally.len();
            tally.extend(orbit.iter().map(|&point| colors[point as usize]));
            tally[start..].sort_unstable();
        }
        Tally(tally)
    }

    pub fn names(&self, goal: &[u32]) -> Names {
        let mut names = HashMap::new();
        for ((&orbit, &color), point) in self.orbit_of.iter().zip(goal).zip(0..) {
            names.entry((orbit, color)).or_insert(point);
        }
        Names(names)
    }

    /// Renames the colors of a coloring that has the tally of the goal which gave the names.
    pub fn renamed(&self, colors: &[u32], names: &Names) -> Coloring {
        self.orbit_of.iter().zip(colors).map(|(&orbit, &color)| names.0[&(orbit, color)]).collect()
    }
}

/// Marks the points that `images` moves.
pub(super) fn mark_moved(images: &[u32], is_moved: &mut [bool]) {
    for ((is_moved, &image), point) in is_moved.iter_mut().zip(images).zip(0..) {
        *is_moved |= image != point;
    }
}

/// Returns whether no color of a renamed goal occurs twice.
pub(crate) fn is_distinct(goal: &[u32]) -> bool {
    goal.iter().zip(0..).all(|(&color, point)| color == point)
}
