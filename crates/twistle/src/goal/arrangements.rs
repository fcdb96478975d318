//! A mask as a list of goal colorings.
//!
//! Pieces that the mask cannot tell apart are given one color, and the arrangements of each orbit
//! that satisfy it are enumerated by backtracking. Most masks are then a single coloring. An orbit
//! with too many arrangements is left out, which relaxes the goal and so keeps heuristics admissible.

use std::collections::HashMap;
use std::ops::Range;

use super::Goal;
use crate::group::{Coloring, Points};
use crate::puzzle::OrientedPiece;

pub(crate) struct Outline {
    /// For each color of the puzzle, the merged one.
    pub palette: Vec<u32>,
    /// The colorings that meet the goal.
    pub goals: Vec<Coloring>,
    /// No orbit was left out, so a coloring among the goals is sure to meet it.
    pub is_exact: bool,
}

/// The arrangements of one orbit, as the colors on its points.
struct OrbitGoals {
    points: Range<usize>,
    arrangements: Option<Vec<Coloring>>,
}

/// Pieces that the goal cannot tell apart.
struct Class {
    /// A piece of this class.
    piece: usize,
    /// The twists that the goal can tell apart.
    twists: Vec<usize>,
    /// The pieces that are still to be placed.
    left: usize,
}

/// An orbit is left out if its places have more candidates than this in all.
const MOST_OPTIONS: usize = 1 << 18;

impl Goal {
    /// Returns the goal in at most `most` colorings. Orbits that would need more are left out.
    pub(crate) fn outline(&self, points: &Points, most: usize) -> Outline {
        let of_places: Vec<_> = points.of_places().collect();
        let mut palette = self.palette(points);
        let mut orbits = Vec::new();
        for orbit in &self.puzzle.layout().orbits {
            orbits.push(OrbitGoals {
                points: of_places[orbit.places.start].start..of_places[orbit.places.end - 1].end,
                arrangements: self.arrange(orbit.places.clone(), &of_places, &palette, most),
            });
        }
        orbits.sort_by_cached_key(|orbit| orbit.arrangements.as_ref().map_or(usize::MAX, Vec::len));
        let (mut goals, mut is_exact) = (vec![vec![0; points.len()]], true);
        for OrbitGoals { points, arrangements } in orbits {
            let Some(arrangements) = arrangements
                .filter(|arrangements| arrangements.len().saturating_mul(goals.len()) <= most)
            else {
                palette[points].fill(0);
                is_exact = false;
                continue;
            };
            let count = arrangements.len();
            goals = goals.into_iter().flat_map(|goal| std::iter::repeat_n(goal, count)).collect();
            for (goal, arrangement) in goals.iter_mut().zip(arrangements.iter().cycle()) {
                goal[points.clone()].copy_from_slice(arrangement);
            }
        }
        Outline { palette, goals, is_exact }
    }

    /// Returns for each color of the puzzle the first that the goal cannot tell from it.
    pub(super) fn palette(&self, points: &Points) -> Vec<u32> {
        let of_places: Vec<_> = points.of_places().collect();
        let mut palette = vec![0; points.len()];
        for orbit in &self.puzzle.layout().orbits {
            self.merge_colors(orbit.places.clone(), &of_places, &mut palette);
        }
        palette
    }

    /// Returns a piece so twisted that its own point `own` is the place's first.
    fn showing(&self, piece: usize, own: usize) -> OrientedPiece {
        let class = self.puzzle.classes()[piece];
        let shown = usize::from(class.orientations);
        OrientedPiece { piece: class.representative, twist: ((shown - own % shown) % shown) as u8 }
    }

    /// Gives one color to the points of an orbit that are allowed in the same places.
    fn merge_colors(&self, places: Range<usize>, of_places: &[Range<usize>], palette: &mut [u32]) {
        // One place for each constraint is enough. Those that name no piece come first.
        let mut constrained: Vec<_> = places.clone().collect();
        constrained.sort_by_cached_key(|&at| &self.constraints[at]);
        constrained.dedup_by_key(|at| &self.constraints[*at]);
        let naming = |piece: Option<u16>| {
            let start = constrained.partition_point(|&at| self.constraints[at].piece < piece);
            constrained[start..].iter().take_while(move |&&at| self.constraints[at].piece == piece)
        };
        let mut colors = HashMap::new();
        for piece in places {
            let twists = of_places[piece].len();
            for (own, point) in of_places[piece].clone().enumerate() {
                let oriented = (0..twists).map(|more| (more, self.showing(piece, own + more)));
                let allowed = oriented.flat_map(|(more, held)| {
                    naming(None)
                        .chain(naming(Some(held.piece)))
                        .filter(move |&&at| self.allows(at, held))
                        .map(move |&at| (more, at))
                });
                palette[point] = *colors.entry(allowed.collect::<Vec<_>>()).or_insert(point as u32);
            }
        }
    }

    /// Lists the arrangements of an orbit, or gives up past `most` of them or after many dead ends.
    fn arrange(
        &self,
        places: Range<usize>,
        of_places: &[Range<usize>],
        palette: &[u32],
        most: usize,
    ) -> Option<Vec<Coloring>> {
        let colors = |piece: usize| &palette[of_places[piece].clone()];
        let mut classes = Vec::<Class>::new();
        let mut class_of = HashMap::new();
        for piece in places.clone() {
            let own = colors(piece);
            if !class_of.contains_key(&own[0]) {
                class_of.extend(own.iter().map(|&color| (color, classes.len())));
                let period = 1 + own[1..].iter().take_while(|&&it| it != own[0]).count();
                classes.push(Class { piece, twists: (0..period).collect(), left: 0 });
            }
            classes[class_of[&own[0]]].left += 1;
        }
        let named = |place: usize| {
            self.constraints[place].piece.map(|piece| class_of[&colors(piece.into())[0]])
        };
        // A place that names no piece takes one of those that no other place names.
        let mut spare: Vec<_> = classes.iter().map(|class| class.left).collect();
        for class in places.clone().filter_map(named) {
            spare[class] = spare[class].saturating_sub(1);
        }
        let unnamed: Vec<_> = (0..classes.len()).filter(|&class| spare[class] > 0).collect();
        let (mut options, mut total) = (Vec::new(), 0);
        for place in places.clone() {
            let candidates = named(place).map_or_else(|| unnamed.clone(), |class| vec![class]);
            let twisted = |class: usize| classes[class].twists.iter().map(move |&own| (class, own));
            let mut fitting: Vec<_> = candidates.into_iter().flat_map(twisted).collect();
            total += fitting.len();
            if total > MOST_OPTIONS {
                return None;
            }
            fitting.retain(|&(class, own)| {
                self.allows(place, self.showing(classes[class].piece, own))
            });
            options.push((place, fitting));
        }
        // The places that ask most come first, so that the last ones take whatever is left.
        options.sort_by_cached_key(|(_, options)| options.len());

        let first = of_places[places.start].start;
        let mut arrangement = vec![0; of_places[places.end - 1].end - first];
        let (mut arrangements, mut chosen, mut next) = (Vec::new(), Vec::<usize>::new(), 0);
        for _ in 0..32 * most + 2 * (total + places.len()) {
            let here = options.get(chosen.len());
            match here.and_then(|(place, options)| Some((*place, options.get(next)?))) {
                Some((_, &(class, _))) if classes[class].left == 0 => next += 1,
                Some((place, &(class, own))) => {
                    classes[class].left -= 1;
                    let turned = colors(classes[class].piece).iter().cycle().skip(own);
                    of_places[place]
                        .clone()
                        .zip(turned)
                        .for_each(|(at, &it)| arrangement[at - first] = it);
                    chosen.push(std::mem::take(&mut next));
                }
                None if arrangements.len() > most => return None,
                None => {
                    arrangements.extend(here.is_none().then(|| arrangement.clone()));
                    let Some(last) = chosen.pop() else { return Some(arrangements) };
                    classes[options[chosen.len()].1[last].0].left += 1;
                    next = last + 1;
                }
            }
        }
        None
    }
}
