//! Fits six faces together, in any order and turned any way.
//!
//! With the first face fixed there are 5! × 4⁵ arrangements for each color scheme. A beam search
//! places one face at a time. Its lower bound gives each complete place its cheapest real piece,
//! which rules out most corners. What survives gets its cheapest legal coloring.

use std::array;
use std::ops::Range;

use super::cube::{Costs, Cube, Scheme, likeliest};
use super::pieces::{self, Coloring};
use crate::puzzle::Face;

/// Each face meets as many of those before it as it can.
const FILLING_ORDER: [Face; 6] = [Face::F, Face::U, Face::R, Face::D, Face::L, Face::B];
/// The search deepens from this cost, and gives up at that one for each layer of the cube.
const FIRST_LIMIT: f32 = 12.0;
const LIMIT_PER_LAYER: f32 = 15.0;
/// Fits that cost this much more than the best are dropped.
const WINDOW: f32 = 8.0;
const BEAM_WIDTH: usize = 8000;
/// Divided by the limit, it is how many arrangements are colored. Only a symmetric cube has many
/// good ones.
const COLORING_EFFORT: f32 = 12_000.0;
/// How many colorings that break an invariant are repaired.
const MOST_REPAIRS: usize = 8;
/// A sticker's color is taken as known where the next costs this much more.
const KNOWN: f32 = 3.0;

/// For each of the faces URFDLB, the number of the given face that goes there.
pub(in crate::scan) type Order = [usize; 6];

/// A legal cube made of the given faces. Its lists are in the order of facelets.
#[derive(Clone)]
pub(super) struct Fit {
    /// The index of each sticker among those given.
    pub sources: Vec<usize>,
    pub colors: Vec<u8>,
    pub scheme: Scheme,
    pub cost: f32,
}

impl Fit {
    pub fn rotated(&self, cube: &Cube, rotation: &[usize]) -> Self {
        Self {
            sources: rotation.iter().map(|&from| self.sources[from]).collect(),
            colors: rotation.iter().map(|&from| self.colors[from]).collect(),
            scheme: cube.rotated_scheme(self.scheme, rotation),
            cost: self.cost,
        }
    }

    /// Returns the colors in the order in which the stickers were given.
    pub fn given_colors(&self) -> Vec<u8> {
        let mut colors = self.colors.clone();
        for (&source, &color) in self.sources.iter().zip(&self.colors) {
            colors[source] = color;
        }
        colors
    }
}

/// A given face, and its clockwise quarter turns.
type Choice = (u8, u8);

#[derive(Clone, Copy)]
struct Node {
    scheme: Scheme,
    /// For the faces URFDLB.
    choices: [Choice; 6],
    /// A bit for each given face that has been placed.
    used: u8,
    bound: f32,
}

pub(super) struct Faces<'a> {
    cube: &'a Cube<'a>,
    /// For each sticker as given, with 0 for its likeliest color.
    costs: &'a [Costs],
    /// For each number of turns, the sticker of a face that comes to each place.
    turned: [Vec<usize>; 4],
    /// For each given face, the fewest quarter turns after which it looks the same.
    periods: [usize; 6],
}

impl<'a> Faces<'a> {
    pub fn new(cube: &'a Cube, costs: &'a [Costs]) -> Self {
        let area = cube.area();
        let turned: [Vec<usize>; 4] =
            array::from_fn(|turns| (0..area).map(|at| cube.before_turning(at, turns)).collect());
        let periods = array::from_fn(|face| {
            let known: Vec<_> = costs[face * area..][..area].iter().map(likeliest).collect();
            let is_same = |(a, &b): (usize, &usize)| {
                a == b || (known[a].0 == known[b].0 && known[a].1.min(known[b].1) > KNOWN)
            };
            (1..=2).find(|&turns| turned[turns].iter().enumerate().all(is_same)).unwrap_or(4)
        });
        Self { cube, costs, turned, periods }
    }

    /// Returns the best fits, cheapest first. With an `order`, faces neither move nor turn.
    pub fn fits(&self, order: Option<Order>) -> Vec<Fit> {
        // The centers that move have the same colors in every arrangement.
        let (mut colors, mut center_cost) = (vec![0; self.costs.len()], 0.0);
        let size = self.cube.shape.size;
        for orbit in pieces::center_orbits(self.cube) {
            center_cost += pieces::balance(&orbit, self.costs, &mut colors);
        }
        let (mut limit, last_limit) = (FIRST_LIMIT, LIMIT_PER_LAYER * size as f32);
        let mut fits = loop {
            let fits = self.color(&self.search(order, limit), &colors, limit);
            limit = match fits.first() {
                _ if limit >= last_limit => break fits,
                Some(best) if best.cost + WINDOW <= limit => break fits,
                Some(best) => best.cost + WINDOW + 0.1,
                None => (2.5 * limit).min(last_limit),
            };
        };
        for fit in &mut fits {
            fit.cost += center_cost;
        }
        fits
    }

    /// Returns where each given face went in a fit, and the fewest turns that show it so.
    pub fn placements(&self, fit: &Fit) -> [(Face, usize); 6] {
        let (area, mut placements) = (self.cube.area(), [(Face::U, 0); 6]);
        for face in Face::ALL {
            let first = fit.sources[face as usize * area];
            let turns = self.turned.iter().take_while(|turned| turned[0] != first % area).count();
            placements[first / area] = (face, turns % self.periods[first / area]);
        }
        placements
    }

    /// Counts 1 for each face of a fit that is turned, and 2 for each that is not where `order`
    /// has it.
    pub fn changes(&self, fit: &Fit, order: Order) -> usize {
        let change = |(given, (face, turns)): (usize, (Face, usize))| {
            usize::from(turns != 0) + 2 * usize::from(order[face as usize] != given)
        };
        self.placements(fit).into_iter().enumerate().map(change).sum()
    }

    /// Returns a fit in the orientation that changes `order` least.
    pub fn nearest_to(&self, fit: &Fit, order: Order) -> Fit {
        let rotated = self.cube.rotations.iter().map(|rotation| fit.rotated(self.cube, rotation));
        rotated.min_by_key(|fit| self.changes(fit, order)).expect("a cube has rotations")
    }

    fn source(&self, choices: &[Choice; 6], face: usize, at: usize) -> usize {
        let (given, turns) = choices[face];
        usize::from(given) * self.cube.area() + self.turned[usize::from(turns)][at]
    }

    /// Returns the whole arrangements whose bound is within `limit`, lowest first.
    fn search(&self, order: Option<Order>, limit: f32) -> Vec<Node> {
        let start = |scheme| Node { scheme, choices: [(0, 0); 6], used: 0, bound: 0.0 };
        let mut beam: Vec<Node> = self.cube.schemes().into_iter().map(start).collect();
        for (depth, face) in FILLING_ORDER.into_iter().enumerate() {
            let places = self.places_completed_by(depth);
            let (givens, most_turns): (Range<usize>, _) = match order {
                Some(order) => (order[face as usize]..order[face as usize] + 1, 1),
                None if depth == 0 => (0..1, 1),
                None => (1..6, 4),
            };
            let mut next = Vec::new();
            for node in &beam {
                for given in givens.clone().filter(|given| node.used >> given & 1 == 0) {
                    for turns in 0..self.periods[given].min(most_turns) {
                        let mut child = Node { used: node.used | 1 << given, ..*node };
                        child.choices[face as usize] = (given as u8, turns as u8);
                        let is_within = places.iter().all(|place| {
                            child.bound += self.cheapest_piece(&child, place);
                            child.bound <= limit
                        });
                        if is_within {
                            next.push(child);
                        }
                    }
                }
            }
            next.sort_by(|a, b| a.bound.total_cmp(&b.bound));
            next.truncate(BEAM_WIDTH);
            beam = next;
        }
        beam
    }

    /// Returns the corners, edges and fixed center whose last face is the one placed at `depth`.
    /// Each is a list of faces and of stickers on them.
    fn places_completed_by(&self, depth: usize) -> Vec<Vec<(usize, usize)>> {
        let area = self.cube.area();
        let depth_of =
            |at: &usize| FILLING_ORDER.iter().position(|&face| face as usize == at / area);
        let is_fixed_center = |at: usize| self.cube.has_fixed_centers() && at % area == area / 2;
        let places = self.cube.shape.stickers.iter();
        let mut places: Vec<Vec<_>> = places
            .filter(|place| place.len() > 1 || is_fixed_center(place[0]))
            .filter(|place| place.iter().filter_map(depth_of).max() == Some(depth))
            .map(|place| place.iter().map(|at| (at / area, at % area)).collect())
            .collect();
        places.sort_by_cached_key(|place| place.len() > 1);
        places
    }

    fn cheapest_piece(&self, node: &Node, place: &[(usize, usize)]) -> f32 {
        let by_face = |(face, at)| {
            let costs = &self.costs[self.source(&node.choices, face, at)];
            node.scheme.map(|color| costs[usize::from(color)])
        };
        match *place {
            [center] => by_face(center)[center.0],
            [a, b] => {
                let by_axis = |costs: Costs| [0, 1, 2].map(|axis| costs[axis].min(costs[axis + 3]));
                let [a, b] = [a, b].map(|it| by_axis(by_face(it)));
                (0..3).map(|k| a[k] + b[(k + 1) % 3].min(b[(k + 2) % 3])).fold(f32::MAX, f32::min)
            }
            _ => {
                use Face::{B, D, F, L, R, U};
                const CLOCKWISE: [[Face; 3]; 8] = [
                    [U, R, F],
                    [U, F, L],
                    [U, L, B],
                    [U, B, R],
                    [D, F, R],
                    [D, L, F],
                    [D, B, L],
                    [D, R, B],
                ];
                let [a, b, c] = [0, 1, 2].map(|k| by_face(place[k]));
                let cost =
                    |x: Face, y: Face, z: Face| a[x as usize] + b[y as usize] + c[z as usize];
                let twisted =
                    |[x, y, z]: [Face; 3]| cost(x, y, z).min(cost(y, z, x)).min(cost(z, x, y));
                CLOCKWISE.into_iter().map(twisted).fold(f32::MAX, f32::min)
            }
        }
    }

    /// Gives arrangements their legal colorings, and returns the best.
    fn color(&self, nodes: &[Node], center_colors: &[u8], limit: f32) -> Vec<Fit> {
        let (area, mut budget) = (self.cube.area(), limit);
        let (mut legal, mut illegal) = (Vec::new(), Vec::new());
        let sources = |node: &Node| -> Vec<usize> {
            (0..6 * area).map(|at| self.source(&node.choices, at / area, at % area)).collect()
        };
        for node in nodes.iter().take((COLORING_EFFORT / limit.max(FIRST_LIMIT)) as usize) {
            if node.bound > budget {
                break;
            }
            let costs = sources(node).into_iter().map(|source| self.costs[source]).collect();
            match Coloring::new(self.cube, node.scheme, costs, budget) {
                Some(coloring) if coloring.is_legal() => {
                    budget = budget.min(coloring.cost + WINDOW);
                    legal.push((node, coloring));
                }
                Some(coloring) => illegal.push((node, coloring)),
                None => {}
            }
        }
        illegal.sort_by(|a, b| a.1.cost.total_cmp(&b.1.cost));
        for (node, coloring) in illegal.into_iter().take(MOST_REPAIRS) {
            if let Some(coloring) = coloring.legalized(budget) {
                budget = budget.min(coloring.cost + WINDOW);
                legal.push((node, coloring));
            }
        }
        let fit = |(node, coloring): (&Node, Coloring)| {
            let sources = sources(node);
            let mut colors: Vec<u8> = sources.iter().map(|&source| center_colors[source]).collect();
            coloring.paint(&mut colors);
            Fit { sources, colors, scheme: node.scheme, cost: coloring.cost }
        };
        let mut fits: Vec<Fit> = legal.into_iter().map(fit).collect();
        fits.retain(|fit| fit.cost <= budget);
        fits.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        fits
    }
}
