//! The cheapest legal coloring of a cube, given a cost for each color of each sticker.
//!
//! Whole pieces are assigned to places by the Hungarian method. Where that breaks an invariant,
//! corners and middle edges are assigned again by dynamic programming over the sets of pieces used.

use super::assignment;
use super::cube::{Costs, Cube, Scheme};
use crate::math::permutation;
use crate::puzzle::Orbit;

/// Returns the stickers of each orbit that turning a face keeps, however the faces are arranged.
/// Each orbit has every color equally often.
pub(super) fn sticker_orbits(cube: &Cube) -> Vec<Vec<usize>> {
    let mut orbits = Vec::new();
    for at in 0..cube.area() {
        let mut on_face: Vec<usize> = (0..4).map(|turns| cube.before_turning(at, turns)).collect();
        on_face.dedup();
        if on_face.iter().all(|&other| other >= at) {
            let on = |face: usize| on_face.iter().map(move |at| face * cube.area() + at);
            orbits.push((0..6).flat_map(on).collect());
        }
    }
    orbits
}

/// Returns the orbits of the centers that move.
pub(super) fn center_orbits(cube: &Cube) -> impl Iterator<Item = Vec<usize>> {
    let size = cube.shape.size;
    let is_inner = move |layer| (1..size - 1).contains(&layer);
    let orbits = sticker_orbits(cube).into_iter();
    orbits.filter(move |it| it.len() > 6 && is_inner(it[0] / size) && is_inner(it[0] % size))
}

/// Gives `stickers` every color equally often, and returns the cost.
pub(super) fn balance(stickers: &[usize], costs: &[Costs], colors: &mut [u8]) -> f32 {
    let count = stickers.len();
    let row = |&sticker: &usize| (0..count).map(move |column| costs[sticker][column % 6]);
    let columns = assignment::cheapest(&Vec::from_iter(stickers.iter().flat_map(row)), count);
    for (&sticker, column) in stickers.iter().zip(columns) {
        colors[sticker] = (column % 6) as u8;
    }
    stickers.iter().map(|&sticker| costs[sticker][usize::from(colors[sticker])]).sum()
}

/// A cube's stickers, in the order of facelets, with the scheme that their pieces must follow.
pub(super) struct Coloring<'a> {
    cube: &'a Cube<'a>,
    scheme: Scheme,
    costs: Vec<Costs>,
    /// All orbits but those of the centers that move. The corners come first.
    orbits: Vec<(&'a Orbit, Pieces)>,
    pub cost: f32,
}

/// For each place of an orbit, a piece and its twist.
type Pieces = Vec<(usize, usize)>;

impl<'a> Coloring<'a> {
    /// Assigns every piece once, heedless of the invariants, unless that exceeds `budget`.
    pub fn new(cube: &'a Cube, scheme: Scheme, costs: Vec<Costs>, budget: f32) -> Option<Self> {
        let mut coloring = Self { cube, scheme, costs, orbits: Vec::new(), cost: 0.0 };
        for orbit in &cube.puzzle.layout().orbits {
            let pieces = match (coloring.is_of_centers(orbit), orbit.places.len()) {
                (false, _) => coloring.assign(orbit),
                (true, 6) => (0..6).map(|piece| (piece, 0)).collect(),
                (true, _) => continue,
            };
            coloring.cost += coloring.total(orbit, &pieces);
            coloring.orbits.push((orbit, pieces));
            if coloring.cost > budget {
                return None;
            }
        }
        Some(coloring)
    }

    /// Returns how many orbits have invariants: the corners, and the middle edges if there are any.
    fn constrained(&self) -> usize {
        1 + usize::from(self.cube.has_fixed_centers())
    }

    /// Returns whether the twists cancel, and corners and edges have one parity, as they do while
    /// the fixed centers are home.
    pub fn is_legal(&self) -> bool {
        let is_odd = |pieces: &Pieces| permutation::is_odd(pieces.iter().map(|it| it.0));
        self.orbits[..self.constrained()].iter().all(|(orbit, pieces)| {
            pieces.iter().map(|it| it.1).sum::<usize>() % usize::from(orbit.orientations) == 0
                && is_odd(pieces) == is_odd(&self.orbits[0].1)
        })
    }

    /// Returns the cheapest legal coloring, unless that exceeds `budget`.
    pub fn legalized(mut self, budget: f32) -> Option<Self> {
        let mut choices = [(); 2].map(|()| Some((self.cost, Vec::new())));
        for (orbit, pieces) in &self.orbits[..self.constrained()] {
            let before = self.total(orbit, pieces);
            let found = self.by_parity(orbit, before + budget - self.cost);
            for (choice, found) in choices.iter_mut().zip(found) {
                *choice = choice.take().zip(found).map(|((sum, mut orbits), (cost, pieces))| {
                    orbits.push((*orbit, pieces));
                    (sum + cost - before, orbits)
                });
            }
        }
        let (cost, chosen) = choices.into_iter().flatten().min_by(|a, b| a.0.total_cmp(&b.0))?;
        self.orbits.splice(..chosen.len(), chosen);
        (cost <= budget).then_some(Self { cost, ..self })
    }

    /// Writes the colors of all but the centers that move.
    pub fn paint(&self, colors: &mut [u8]) {
        for (orbit, pieces) in &self.orbits {
            for (place, &piece) in pieces.iter().enumerate() {
                for (sticker, color) in self.shown(orbit, place, piece) {
                    colors[sticker] = color;
                }
            }
        }
    }

    fn assign(&self, orbit: &Orbit) -> Pieces {
        let count = orbit.places.len();
        let best_twist = |costs: &[f32]| {
            let twist =
                (0..costs.len()).min_by(|&a, &b| costs[a].total_cmp(&costs[b])).unwrap_or(0);
            (costs[twist], twist)
        };
        let (costs, twists): (Vec<_>, Vec<_>) =
            self.table(orbit).chunks(orbit.orientations.into()).map(best_twist).unzip();
        let pieces = assignment::cheapest(&costs, count).into_iter().enumerate();
        pieces.map(|(place, piece)| (piece, twists[place * count + piece])).collect()
    }

    fn is_of_centers(&self, orbit: &Orbit) -> bool {
        self.cube.shape.stickers[orbit.places.start].len() == 1
    }

    /// Returns the stickers of a place, with the colors that a piece shows there.
    fn shown(
        &self,
        orbit: &Orbit,
        place: usize,
        (piece, twist): (usize, usize),
    ) -> impl Iterator<Item = (usize, u8)> {
        let stickers = &self.cube.shape.stickers[orbit.places.clone()];
        stickers[piece].iter().enumerate().map(move |(k, home)| {
            let sticker = stickers[place][(k + twist) % stickers[place].len()];
            (sticker, self.scheme[home / self.cube.area()])
        })
    }

    fn cost(&self, orbit: &Orbit, place: usize, piece: (usize, usize)) -> f32 {
        self.shown(orbit, place, piece).map(|(at, color)| self.costs[at][usize::from(color)]).sum()
    }

    fn total(&self, orbit: &Orbit, pieces: &Pieces) -> f32 {
        pieces.iter().enumerate().map(|(place, &piece)| self.cost(orbit, place, piece)).sum()
    }

    /// Returns the cost of each place, piece and twist.
    fn table(&self, orbit: &Orbit) -> Vec<f32> {
        let places = &self.cube.shape.stickers[orbit.places.clone()];
        let colors = |piece| self.shown(orbit, piece, (piece, 0)).map(|it| usize::from(it.1));
        let colors: Vec<usize> = (0..places.len()).flat_map(colors).collect();
        let mut table = Vec::new();
        for stickers in places {
            for piece in colors.chunks(stickers.len()) {
                table.extend((0..usize::from(orbit.orientations)).map(|twist| {
                    let stickers = stickers[twist..].iter().chain(stickers);
                    stickers.zip(piece).map(|(&at, &color)| self.costs[at][color]).sum::<f32>()
                }));
            }
        }
        table
    }

    /// Returns the cheapest even and odd arrangements whose twists cancel, within the budget.
    fn by_parity(&self, orbit: &Orbit, budget: f32) -> [Option<(f32, Pieces)>; 2] {
        let (count, twists) = (orbit.places.len(), usize::from(orbit.orientations));
        let table = self.table(orbit);
        let index = |used: usize, twist: usize, parity: usize| (used * twists + twist) * 2 + parity;
        // The parity that `piece` adds when it follows those in `used`.
        let inversions = |used: usize, piece: usize| (used >> piece).count_ones() as usize % 2;
        // The cost of filling the first places with a set of pieces, and the last piece and twist.
        let mut best = vec![(f32::INFINITY, 0_u8, 0_u8); index(1 << count, 0, 0)];
        best[0].0 = 0.0;
        let rows: Vec<&[f32]> = table.chunks(count * twists).collect();
        let cheapest = |row: &&[f32]| row.iter().copied().fold(f32::MAX, f32::min);
        let mut frontier = vec![(0, 0, 0)];
        for (place, row) in rows.iter().enumerate() {
            let budget = budget - rows[place + 1..].iter().map(cheapest).sum::<f32>();
            for (used, total, parity) in std::mem::take(&mut frontier) {
                let so_far = best[index(used, total, parity)].0;
                for piece in (0..count).filter(|piece| used >> piece & 1 == 0) {
                    for twist in 0..twists {
                        let cost = so_far + row[piece * twists + twist];
                        if cost > budget {
                            continue;
                        }
                        let parity = parity ^ inversions(used, piece);
                        let (used, total) = (used | 1 << piece, (total + twist) % twists);
                        let known = &mut best[index(used, total, parity)];
                        if known.0.is_infinite() {
                            frontier.push((used, total, parity));
                        }
                        if cost < known.0 {
                            *known = (cost, piece as u8, twist as u8);
                        }
                    }
                }
            }
        }
        [0, 1].map(|mut parity| {
            let (mut used, mut total, mut pieces) = ((1 << count) - 1, 0, Vec::new());
            let cost = Some(best[index(used, total, parity)].0).filter(|it| it.is_finite())?;
            while used != 0 {
                let (_, piece, twist) = best[index(used, total, parity)];
                let (piece, twist) = (usize::from(piece), usize::from(twist));
                used ^= 1 << piece;
                total = (total + twists - twist) % twists;
                parity ^= inversions(used, piece);
                pieces.push((piece, twist));
            }
            pieces.reverse();
            Some((cost, pieces))
        })
    }
}
