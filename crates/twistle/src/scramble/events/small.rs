//! The 2x2x2, the Pyraminx and the Skewb: a uniform state in exactly eleven moves.
//!
//! The states of each are the pairs of two coordinates, so a pair of random numbers is a uniform
//! state. Each coordinate's distances prune a depth-first search, which takes milliseconds to set up.

use hashbrown::HashMap;

use crate::math::SeededRng;
use crate::notation::Move;
use crate::{Alg, Puzzle, Transform};

const LENGTH: usize = 11;
/// Each of the faces, by each amount.
const MOST_STEPS: usize = 9;

pub(super) struct SmallPuzzle {
    faces: &'static [&'static str],
    /// The amounts of a face. The last undoes the first, and so on.
    amounts: &'static [i64],
    /// They turn by thirds, whatever else does.
    tips: &'static [&'static str],
    /// The least distance of a scramble, tips included.
    least: usize,
    coordinates: [Coordinate; 2],
}

/// The arrangements of some pieces, of which the solved one is 0.
struct Coordinate {
    images: Vec<[u16; MOST_STEPS]>,
    distances: Vec<u8>,
}

/// What a coordinate sees of up to eight places.
struct View {
    places: Vec<usize>,
    sees_pieces: bool,
    orientations: u8,
}

impl View {
    /// Returns the whole of the pieces that show so many orientations.
    fn of(puzzle: &Puzzle, orientations: u8) -> Self {
        let places = 0..puzzle.layout().len();
        let places = places.filter(|&at| puzzle.classes()[at].orientations == orientations);
        Self { places: places.collect(), sees_pieces: true, orientations }
    }
}

impl Coordinate {
    fn new(view: &View, turns: &[Transform], powers: usize) -> Self {
        // An arrangement has a byte for each place: four times its piece, plus its twist.
        let local = |place: u16| view.places.iter().position(|&it| it == usize::from(place));
        let sources = |turn: &Transform| -> Vec<(usize, u8)> {
            let slots = view.places.iter().map(|&place| turn.slots[place]);
            let source = |piece| local(piece).expect("a turn keeps the places together");
            slots.map(|slot| (source(slot.piece), slot.twist % view.orientations)).collect()
        };
        let turns = Vec::from_iter(turns.iter().map(sources));
        let solved = std::array::from_fn(|at| 4 * at as u8 * u8::from(view.sees_pieces));
        let mut arrangements: Vec<[u8; 8]> = vec![solved];
        let mut numbers: HashMap<_, _> = [(u64::from_le_bytes(solved), 0)].into();
        let mut images = Vec::new();
        while let Some(&before) = arrangements.get(images.len()) {
            let mut row = [0; MOST_STEPS];
            for (face, turn) in turns.iter().enumerate() {
                let mut after = before;
                for (byte, &(source, twist)) in after.iter_mut().zip(turn) {
                    let is_over = (before[source] & 3) + twist >= view.orientations;
                    *byte = before[source] + twist - view.orientations * u8::from(is_over);
                }
                row[face * powers] =
                    *numbers.entry(u64::from_le_bytes(after)).or_insert_with(|| {
                        arrangements.push(after);
                        arrangements.len() as u16 - 1
                    });
            }
            images.push(row);
        }
        let steps = turns.len() * powers;
        for step in (0..steps).filter(|step| step % powers != 0) {
            for at in 0..images.len() {
                images[at][step] = images[usize::from(images[at][step - 1])][step - step % powers];
            }
        }
        let (mut distances, mut queue) = (vec![u8::MAX; images.len()], vec![0]);
        distances[0] = 0;
        for at in 0..images.len() {
            let parent = queue[at];
            for child in images[parent][..steps].iter().map(|&it| usize::from(it)) {
                if distances[child] == u8::MAX {
                    distances[child] = distances[parent] + 1;
                    queue.push(child);
                }
            }
        }
        Self { images, distances }
    }
}

impl SmallPuzzle {
    pub fn pocket_cube(puzzle: &Puzzle) -> Self {
        let permutation = View { orientations: 1, ..View::of(puzzle, 3) };
        let twists = View { sees_pieces: false, ..View::of(puzzle, 3) };
        Self::new(puzzle, &["U", "R", "F"], &[1, 2, -1], [permutation, twists], 4)
    }

    pub fn pyraminx(puzzle: &Puzzle) -> Self {
        let tips = &["u", "l", "r", "b"];
        let turned = puzzle.transform_of(&tips.map(|tip| Move::new(tip, 1)));
        let mut axial = View { sees_pieces: false, ..View::of(puzzle, 3) };
        axial.places.retain(|&place| turned.slots[place].twist == 0);
        Self {
            tips,
            ..Self::new(puzzle, &["U", "L", "R", "B"], &[1, -1], [View::of(puzzle, 2), axial], 6)
        }
    }

    pub fn skewb(puzzle: &Puzzle) -> Self {
        Self::new(puzzle, &["R", "U", "L", "B"], &[1, -1], [3, 1].map(|it| View::of(puzzle, it)), 7)
    }

    fn new(
        puzzle: &Puzzle,
        faces: &'static [&'static str],
        amounts: &'static [i64],
        views: [View; 2],
        least: usize,
    ) -> Self {
        let turns =
            Vec::from_iter(faces.iter().map(|&it| puzzle.transform_of(&[Move::new(it, 1)])));
        let coordinates = views.map(|view| Coordinate::new(&view, &turns, amounts.len()));
        Self { faces, amounts, tips: &[], least, coordinates }
    }

    pub fn scramble(&self, rng: &mut SeededRng) -> Alg {
        let powers = self.amounts.len();
        loop {
            let state = self.coordinates.each_ref().map(|it| rng.below(it.images.len()) as u16);
            let tips = self.tips.iter().map(|&tip| Move::new(tip, rng.below(3) as i64 - 1));
            let tips = Vec::from_iter(tips.filter(|tip| tip.amount != 0));
            // In a fixed order, the last moves of a scramble would nearly always be the same.
            let mut steps = Vec::from_iter(0..self.faces.len() * powers);
            let orders = [(); LENGTH].map(|()| {
                for last in (1..steps.len()).rev() {
                    steps.swap(rng.below(last + 1), last);
                }
                steps.clone()
            });
            let mut path = Vec::with_capacity(LENGTH);
            let mut solves = |length| self.descend(state, &orders[..length], usize::MAX, &mut path);
            if (0..self.least - tips.len()).any(&mut solves) || !solves(LENGTH) {
                continue;
            }
            let undo = |&step: &usize| {
                Move::new(self.faces[step / powers], self.amounts[powers - 1 - step % powers])
            };
            return Alg::from_moves(path.iter().map(undo).chain(tips));
        }
    }

    /// Looks for a solution with one step from each of `orders`, and adds it to `path` backwards.
    fn descend(
        &self,
        state: [u16; 2],
        orders: &[Vec<usize>],
        last: usize,
        path: &mut Vec<usize>,
    ) -> bool {
        let Some((order, orders)) = orders.split_first() else { return state == [0, 0] };
        let [first, second] = &self.coordinates;
        let (firsts, seconds) =
            (&first.images[usize::from(state[0])], &second.images[usize::from(state[1])]);
        let barred = last..last.saturating_add(self.amounts.len());
        let found = order.iter().copied().find(|&step| {
            let child = [firsts[step], seconds[step]];
            let distance =
                first.distances[usize::from(child[0])].max(second.distances[usize::from(child[1])]);
            usize::from(distance) <= orders.len()
                && !barred.contains(&step)
                && self.descend(child, orders, step - step % self.amounts.len(), path)
        });
        path.extend(found);
        found.is_some()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn all() -> [SmallPuzzle; 3] {
        let named = |name| Puzzle::named(name).unwrap();
        [
            SmallPuzzle::pocket_cube(&named("222")),
            SmallPuzzle::pyraminx(&named("pyram")),
            SmallPuzzle::skewb(&named("skewb")),
        ]
    }

    #[test]
    fn the_pairs_of_coordinates_are_as_many_as_the_states() {
        let states =
            all().map(|it| it.coordinates[0].images.len() * it.coordinates[1].images.len());
        assert_eq!(states, [3_674_160, 933_120, 3_149_280]);
    }

    /// A state without such a scramble would be drawn again, and so never come.
    #[test]
    #[ignore = "it takes some seconds"]
    fn every_state_that_is_far_enough_has_a_scramble_of_eleven_moves() {
        for puzzle in all() {
            let ([first, second], powers) = (&puzzle.coordinates, puzzle.amounts.len());
            let width = second.images.len();
            // For each state, a bit for each face with which a sequence to it may end.
            let mut ends = vec![0_u8; first.images.len() * width];
            let mut is_near = vec![false; ends.len()];
            ends[0] = u8::MAX;
            for length in 0..LENGTH {
                let mut next = vec![0; ends.len()];
                for (state, &faces) in ends.iter().enumerate().filter(|it| *it.1 != 0) {
                    is_near[state] |= length + puzzle.tips.len() < puzzle.least;
                    for step in
                        (0..puzzle.faces.len() * powers).filter(|it| faces != 1 << (it / powers))
                    {
                        let [row, column] =
                            [first.images[state / width][step], second.images[state % width][step]];
                        next[usize::from(row) * width + usize::from(column)] |=
                            1 << (step / powers);
                    }
                }
                ends = next;
            }
            assert_eq!(
                ends.iter().zip(is_near).filter(|&(&faces, near)| faces == 0 && !near).count(),
                0
            );
        }
    }
}
