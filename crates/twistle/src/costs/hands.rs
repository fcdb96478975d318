//! A model of two hands, after the idea of Trangium's Movecount Coefficient.
//!
//! Each wrist has a position, which turns of R and L change. Any other turn is made by a finger that
//! reaches it from some positions, so a wrist that is elsewhere must regrip. A finger that has just
//! moved needs time to get back. Prices are in hundredths of a flick of U.

use std::collections::HashMap;

use super::prices::{Action, Prices, Transition};
use super::{Cost, ONE};
use crate::notation::Move;
use crate::puzzle::{Block, Face};
use crate::{Error, ErrorCode, Puzzle};

const REGRIP: Cost = 150;
/// For starting with the right thumb off the front.
const FIRST_GRIP: Cost = 20;
/// For a finger that made the last move, and for one that made the move before.
const REUSE: [Cost; 2] = [80, 20];
/// For the left wrist, and for turning the right one until its thumb is at the back.
const LEFT_WRIST: Cost = 25;
const OVERTURNED: Cost = 30;
/// For a wide turn by the wrist, and by a finger.
const WIDE: [Cost; 2] = [10, 50];

const RIGHT: usize = 0;
const LEFT: usize = 1;
/// How many quarter turns each wrist makes from home, either way.
const REACH: [i8; 2] = [2, 1];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Finger {
    Thumb,
    Index,
    Ring,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Hands {
    /// With 0 the thumb is on the front, with 1 on the top, and with -1 on the bottom.
    wrists: [i8; 2],
    /// The hand and the finger that moved last, and how many moves have come since.
    busy: Option<(usize, Finger, usize)>,
    has_started: bool,
}

/// A finger of the right hand, and its price from each position of the wrist that it can work from.
type Trick = (Finger, &'static [(i8, Cost)]);

/// Returns the right hand's ways to turn a face, or the slice that follows it, by so many quarters.
/// The left hand's are their mirror images.
fn tricks(face: Face, is_slice: bool, quarters: usize) -> &'static [Trick] {
    use Finger::{Index, Ring, Thumb};
    match (face, is_slice, quarters) {
        (Face::U, false, 1) => &[(Index, &[(0, 100), (-1, 115), (1, 115)])],
        (Face::U, false, 2) => &[(Index, &[(0, 150), (-1, 165), (1, 165)])],
        (Face::U, false, _) => &[(Index, &[(0, 150)])],
        (Face::F, false, 1) => &[(Index, &[(-1, 110), (0, 150)])],
        (Face::F, false, 2) => &[(Index, &[(-1, 220)])],
        (Face::F, false, _) => &[(Thumb, &[(0, 140), (-1, 150)])],
        (Face::D, false, 1) => &[(Ring, &[(0, 170)])],
        (Face::D, false, 2) => &[(Ring, &[(0, 200)])],
        (Face::D, false, _) => &[(Ring, &[(0, 130), (-1, 150), (1, 150)])],
        (Face::B, false, 1) => &[(Index, &[(1, 200)])],
        (Face::B, false, 2) => &[(Index, &[(1, 320)])],
        (Face::B, false, _) => &[(Ring, &[(1, 220), (0, 280)])],
        (Face::R, true, 1) => &[(Ring, &[(0, 110)])],
        (Face::R, true, 2) => &[(Ring, &[(0, 160)])],
        (Face::R, true, _) => &[(Ring, &[(0, 160)])],
        (_, _, 2) => &[(Index, &[(0, 300)])],
        _ => &[(Index, &[(0, 190)])],
    }
}

impl Hands {
    /// Returns the hands after a move that no finger makes.
    fn rested(self) -> Self {
        let busy = self.busy.map(|(hand, finger, since)| (hand, finger, since + 1));
        Self { busy: busy.filter(|it| it.2 < REUSE.len()), has_started: true, ..self }
    }

    /// Returns the options that a wrist has where it is, or else all of them with a regrip. A regrip
    /// is never made before it is needed, since it costs no more then.
    fn gripping<T: Copy>(self, hand: usize, options: &[(i8, T)]) -> Vec<(i8, T, Cost)> {
        let is_here = |option: &&(i8, T)| option.0 == self.wrists[hand];
        let here: Vec<_> = options.iter().filter(is_here).map(|it| (it.0, it.1, 0)).collect();
        if here.is_empty() {
            return options.iter().map(|it| (it.0, it.1, REGRIP)).collect();
        }
        here
    }

    /// Returns the ways to turn a block by so many quarters, in the direction of U, R or F.
    fn ways(self, block: &Block, quarters: usize, size: usize) -> Vec<(Self, Cost)> {
        if !self.has_started {
            let grips = [(0, 0), (-1, FIRST_GRIP), (1, FIRST_GRIP)].into_iter();
            let ways = grips.flat_map(|(wrist, price)| {
                let hands = Self { wrists: [wrist, 0], busy: None, has_started: true };
                let ways = hands.ways(block, quarters, size).into_iter();
                ways.map(move |(hands, cost)| (hands, cost + price))
            });
            return ways.collect();
        }
        let near = Face::ALL[block.face.axis()];
        let is_wide = block.layers.len() > 1;
        match (block.layers.start == 0, block.layers.end == size) {
            _ if quarters == 0 => vec![(self, 0)],
            (true, true) => {
                let price = if near == Face::R { 150 } else { 250 };
                let hands = Self { has_started: true, ..Self::default() };
                vec![(hands, if quarters == 2 { 2 * price } else { price })]
            }
            (true, false) if near == Face::R => self.by_wrist(RIGHT, quarters, is_wide),
            (false, true) if near == Face::R => self.by_wrist(LEFT, quarters, is_wide),
            (true, false) => self.by_finger(near, false, quarters, is_wide),
            (false, true) => self.by_finger(near.opposite(), false, 4 - quarters, is_wide),
            (false, false) => self.by_finger(near, true, quarters, is_wide),
        }
    }

    fn by_wrist(self, hand: usize, quarters: usize, is_wide: bool) -> Vec<(Self, Cost)> {
        let turns: &[i8] = [&[1][..], &[2, -2], &[-1]][quarters - 1];
        let starts = -REACH[hand]..=REACH[hand];
        let options = starts.flat_map(|start| turns.iter().map(move |turn| (start, start + turn)));
        let options: Vec<_> = options.filter(|(_, end)| end.abs() <= REACH[hand]).collect();
        let way = |(_, end, regrip): (i8, i8, Cost)| {
            let mut hands = self.rested();
            hands.wrists[hand] = end;
            let extras =
                [(hand == LEFT, LEFT_WRIST), (end.abs() > 1, OVERTURNED), (is_wide, WIDE[0])];
            let extra: Cost = extras.iter().filter(|it| it.0).map(|it| it.1).sum();
            (hands, if quarters == 2 { 120 } else { 80 } + extra + regrip)
        };
        self.gripping(hand, &options).into_iter().map(way).collect()
    }

    fn by_finger(
        self,
        face: Face,
        is_slice: bool,
        quarters: usize,
        is_wide: bool,
    ) -> Vec<(Self, Cost)> {
        // The mirror reverses every turn but those about its own axis.
        let mirrored = if face == Face::R { quarters } else { 4 - quarters };
        let mut ways = Vec::new();
        for (hand, quarters) in [(RIGHT, quarters), (LEFT, mirrored)] {
            for &(finger, options) in tricks(face, is_slice, quarters) {
                let waits = self.busy.filter(|busy| (busy.0, busy.1) == (hand, finger));
                let extra = waits.map_or(0, |busy| REUSE[busy.2]) + Cost::from(is_wide) * WIDE[1];
                for (wrist, price, regrip) in self.gripping(hand, options) {
                    let mut hands = Self { busy: Some((hand, finger, 0)), ..self };
                    hands.wrists[hand] = wrist;
                    ways.push((hands, price + extra + regrip));
                }
            }
        }
        ways
    }
}

pub(super) fn prices(puzzle: &Puzzle, moves: &[Move]) -> Result<Prices, Error> {
    let shape = puzzle.cube_shape().ok_or_else(|| {
        let message = format!("the model of hands is for cubes, and {} is not one", puzzle.name());
        Error::new(ErrorCode::Unsupported, message)
    })?;
    let blocks: Vec<_> = moves.iter().map(|it| shape.block(it)).collect::<Result<_, _>>()?;
    let (mut contexts, mut transitions) = (vec![Hands::default()], Vec::new());
    let mut numbers = HashMap::from([(contexts[0], 0)]);
    while let Some(&hands) = contexts.get(transitions.len()) {
        let mut ways = Vec::new();
        for (action, (block, step)) in blocks.iter().zip(moves).enumerate() {
            for (after, price) in hands.ways(block, block.quarters(step.amount), shape.size) {
                let next = *numbers.entry(after).or_insert_with(|| {
                    contexts.push(after);
                    contexts.len() - 1
                });
                ways.push(Transition { action, cost: price * (ONE / 100), next });
            }
        }
        transitions.push(ways);
    }
    let action =
        |at: usize| Action { moves: vec![at], transform: puzzle.transform_of(&moves[at..=at]) };
    Ok(Prices { actions: (0..moves.len()).map(action).collect(), transitions })
}
