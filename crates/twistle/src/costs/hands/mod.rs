//! A model of two hands, after the idea of Trangium's Movecount Coefficient.
//!
//! Each wrist has a position, which turns of R and L change. Any other turn is made by a finger that
//! reaches it from some positions, so a wrist that is elsewhere must regrip. A finger that has just
//! moved needs time to get back.

mod efforts;

use std::collections::HashMap;

use super::Cost;
use super::prices::{Action, Prices, Transition};
use crate::notation::Move;
use crate::puzzle::{Block, Face};
use crate::{Error, ErrorCode, Puzzle};
use efforts::Effort::{self, *};
pub(super) use efforts::Efforts;

/// For a finger that made the last move, and for one that made the move before.
const REUSE: [Effort; 2] = [LastFinger, EarlierFinger];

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

/// A finger of the right hand, and its efforts from each position of the wrist that it can work from.
type Trick = (Finger, &'static [(i8, &'static [Effort])]);

/// Returns the right hand's way to turn a face, or the slice that follows it, by so many quarters.
/// The left hand's is its mirror image.
fn trick(face: Face, is_slice: bool, quarters: usize) -> Trick {
    use Finger::{Index, Ring, Thumb};
    match (face, is_slice, quarters) {
        (Face::U, false, 1) => {
            (Index, &[(0, &[UFlick]), (-1, &[UFlick, Tilted]), (1, &[UFlick, Tilted])])
        }
        (Face::U, false, 2) => (
            Index,
            &[(0, &[UDoubleFlick]), (-1, &[UDoubleFlick, Tilted]), (1, &[UDoubleFlick, Tilted])],
        ),
        (Face::U, false, _) => (Index, &[(0, &[UPush])]),
        (Face::F, false, 1) => (Index, &[(-1, &[FFlick]), (0, &[FPush])]),
        (Face::F, false, 2) => (Index, &[(-1, &[FDoubleFlick])]),
        (Face::F, false, _) => (Thumb, &[(0, &[FThumb]), (-1, &[FThumb, Tilted])]),
        (Face::D, false, 1) => (Ring, &[(0, &[DPush])]),
        (Face::D, false, 2) => (Ring, &[(0, &[DDoubleFlick])]),
        (Face::D, false, _) => {
            (Ring, &[(0, &[DFlick]), (-1, &[DFlick, Tilted]), (1, &[DFlick, Tilted])])
        }
        (Face::B, false, 1) => (Index, &[(1, &[BFlick])]),
        (Face::B, false, 2) => (Index, &[(1, &[BDoubleFlick])]),
        (Face::B, false, _) => (Ring, &[(1, &[BPush]), (0, &[BPush])]),
        (Face::R, true, 1) => (Ring, &[(0, &[MFlick])]),
        (Face::R, true, _) => (Ring, &[(0, &[MOther])]),
        (_, _, 2) => (Index, &[(0, &[SliceHalf])]),
        _ => (Index, &[(0, &[Slice])]),
    }
}

impl Hands {
    /// Returns the hands after a move that no finger makes.
    fn rested(self) -> Self {
        let busy = self.busy.map(|(hand, finger, since)| (hand, finger, since + 1));
        Self { busy: busy.filter(|it| it.2 < REUSE.len()), has_started: true, ..self }
    }

    /// Returns the options that a wrist has where it is, or else all of them, each with whether it
    /// takes a regrip. A regrip is never made before it is needed.
    fn gripping<T: Copy>(self, hand: usize, options: &[(i8, T)]) -> Vec<(i8, T, bool)> {
        let is_here = |option: &&(i8, T)| option.0 == self.wrists[hand];
        let here: Vec<_> = options.iter().filter(is_here).map(|it| (it.0, it.1, false)).collect();
        if here.is_empty() {
            return options.iter().map(|it| (it.0, it.1, true)).collect();
        }
        here
    }

    /// Returns the ways to turn a block by so many quarters, in the direction of U, R or F.
    fn ways(
        self,
        block: &Block,
        quarters: usize,
        size: usize,
        prices: &Efforts,
    ) -> Vec<(Self, Cost)> {
        if !self.has_started {
            let grips = [(0, 0), (-1, prices.of(FirstGrip)), (1, prices.of(FirstGrip))].into_iter();
            let ways = grips.flat_map(|(wrist, price)| {
                let hands = Self { wrists: [wrist, 0], busy: None, has_started: true };
                let ways = hands.ways(block, quarters, size, prices).into_iter();
                ways.map(move |(hands, cost)| (hands, cost + price))
            });
            return ways.collect();
        }
        let near = Face::ALL[block.face.axis()];
        let is_wide = block.layers.len() > 1;
        match (block.layers.start == 0, block.layers.end == size) {
            _ if quarters == 0 => vec![(self, 0)],
            (true, true) => {
                let price = prices.of(if near == Face::R { XRotation } else { Rotation });
                let hands = Self { has_started: true, ..Self::default() };
                vec![(hands, if quarters == 2 { 2 * price } else { price })]
            }
            (true, false) if near == Face::R => self.by_wrist(RIGHT, quarters, is_wide, prices),
            (false, true) if near == Face::R => self.by_wrist(LEFT, quarters, is_wide, prices),
            (true, false) => self.by_finger(near, false, quarters, is_wide, prices),
            (false, true) => self.by_finger(near.opposite(), false, 4 - quarters, is_wide, prices),
            (false, false) => self.by_finger(near, true, quarters, is_wide, prices),
        }
    }

    fn by_wrist(
        self,
        hand: usize,
        quarters: usize,
        is_wide: bool,
        prices: &Efforts,
    ) -> Vec<(Self, Cost)> {
        let turns: &[i8] = [&[1][..], &[2, -2], &[-1]][quarters - 1];
        let starts = -REACH[hand]..=REACH[hand];
        let options = starts.flat_map(|start| turns.iter().map(move |turn| (start, start + turn)));
        let options: Vec<_> = options.filter(|(_, end)| end.abs() <= REACH[hand]).collect();
        let way = |(_, end, regrips): (i8, i8, bool)| {
            let mut hands = self.rested();
            hands.wrists[hand] = end;
            let extra = prices.total(&[
                (hand == LEFT, LeftWrist),
                (end.abs() > 1, Overturned),
                (is_wide, WideByWrist),
                (regrips, Regrip),
            ]);
            (hands, prices.of(if quarters == 2 { WristHalf } else { WristQuarter }) + extra)
        };
        self.gripping(hand, &options).into_iter().map(way).collect()
    }

    fn by_finger(
        self,
        face: Face,
        is_slice: bool,
        quarters: usize,
        is_wide: bool,
        prices: &Efforts,
    ) -> Vec<(Self, Cost)> {
        // The mirror reverses every turn but those about its own axis.
        let mirrored = if face == Face::R { quarters } else { 4 - quarters };
        let mut ways = Vec::new();
        for (hand, quarters) in [(RIGHT, quarters), (LEFT, mirrored)] {
            let (finger, options) = trick(face, is_slice, quarters);
            let waits = self.busy.filter(|busy| (busy.0, busy.1) == (hand, finger));
            let wait = waits.map_or(0, |busy| prices.of(REUSE[busy.2]));
            for (wrist, efforts, regrips) in self.gripping(hand, options) {
                let mut hands = Self { busy: Some((hand, finger, 0)), ..self };
                hands.wrists[hand] = wrist;
                let price: Cost = efforts.iter().map(|&effort| prices.of(effort)).sum();
                let extra = prices.total(&[(is_wide, WideByFinger), (regrips, Regrip)]);
                ways.push((hands, price + wait + extra));
            }
        }
        ways
    }
}

pub(super) fn prices(puzzle: &Puzzle, moves: &[Move], efforts: &Efforts) -> Result<Prices, Error> {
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
            for (after, cost) in hands.ways(block, block.quarters(step.amount), shape.size, efforts)
            {
                let next = *numbers.entry(after).or_insert_with(|| {
                    contexts.push(after);
                    contexts.len() - 1
                });
                ways.push(Transition { action, cost, next });
            }
        }
        transitions.push(ways);
    }
    let action =
        |at: usize| Action { moves: vec![at], transform: puzzle.transform_of(&moves[at..=at]) };
    Ok(Prices { actions: (0..moves.len()).map(action).collect(), transitions })
}
