//! The Square-1's two layers in two words.

use crate::State;
use crate::notation::{Move, pair_name};
use crate::puzzle::square1::{EQUATOR, WEDGES};

/// How far the top and the bottom turn clockwise, in twelfths from 0 to 11.
pub(super) type Pair = [u8; 2];

/// Four bits for each wedge, the first lowest. They number the pieces in their solved order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Layers(pub [u64; 2]);

const LAYER: u64 = (1 << 48) - 1;
const HALF: u64 = (1 << 24) - 1;

/// The first wedge of each piece when solved.
const HOMES: [u16; 16] = [0, 2, 3, 5, 6, 8, 9, 11, 12, 13, 15, 16, 18, 19, 21, 22];

#[inline(always)]
fn turned(layer: u64, twelfths: u8) -> u64 {
    (layer << (4 * twelfths) | layer >> (48 - 4 * twelfths)) & LAYER
}

impl Layers {
    pub const SOLVED: Self = Self([0x7665_4432_2100, 0xFFED_DCBB_A998]);

    /// Returns the layers of a state, and whether its equator is flipped.
    pub fn of(state: &State) -> (Self, bool) {
        let (wedges, mut layers) = (&state.slots()[..WEDGES.len()], [0; 2]);
        for (place, slot) in wedges.iter().enumerate() {
            let number = HOMES.partition_point(|&home| home < slot.piece) as u64;
            layers[place / 12] |= number << (4 * (place % 12));
        }
        (Self(layers), state.slots()[EQUATOR].twist == 1)
    }

    fn piece(self, place: usize) -> usize {
        (self.0[place / 12] >> (4 * (place % 12)) & 15) as usize
    }

    #[inline(always)]
    pub fn turn(self, [top, bottom]: Pair) -> Self {
        Self([turned(self.0[0], top), turned(self.0[1], bottom)])
    }

    #[inline(always)]
    pub fn slash(self) -> Self {
        let [top, bottom] = self.0;
        Self([top & HALF | (bottom & HALF) << 24, top >> 24 | bottom & !HALF])
    }

    /// Returns for each layer a bit for each wedge at which a piece starts.
    pub fn starts(self) -> [u16; 2] {
        self.0.map(|layer| {
            let changes = layer ^ turned(layer, 1);
            (0..12).map(|at| u16::from(changes >> (4 * at) & 15 != 0) << at).sum()
        })
    }

    /// Returns whether the pieces, from the first wedge of the top on, are an odd permutation. A
    /// slash must be legal.
    pub fn is_odd(self) -> bool {
        let starts = self.starts();
        let firsts = (0..24).filter(|place| starts[place / 12] >> (place % 12) & 1 == 1);
        let pieces: Vec<u16> = firsts.map(|place| self.piece(place) as u16).collect();
        crate::math::permutation::is_odd(pieces)
    }

    /// Returns the pairs after which a slash is legal, in rising order.
    pub fn alignments(self) -> impl Iterator<Item = Pair> {
        let [tops, bottoms] = self.starts();
        cuts(tops).flat_map(move |top| cuts(bottoms).map(move |bottom| [top, bottom]))
    }

    /// Returns the first pair after which a slash is legal.
    pub fn alignment(self) -> Pair {
        self.alignments().next().expect("every layer can be cut")
    }

    /// Returns the least of the states that pairs make of this one.
    #[inline(always)]
    pub fn least(self) -> Self {
        Self(self.0.map(|layer| (1..12).fold(layer, |least, by| least.min(turned(layer, by)))))
    }

    /// As [`Layers::least`], and the same for the state with its layers exchanged.
    #[inline(always)]
    pub fn class(self) -> Self {
        let [a, b] = self.least().0;
        Self([a.min(b), a.max(b)])
    }

    /// Returns the pair that takes these layers to `goal`, if one does.
    pub fn pair_to(self, goal: Self) -> Option<Pair> {
        let turn = |at: usize| (0..12).find(|&by| turned(self.0[at], by) == goal.0[at]);
        Some([turn(0)?, turn(1)?])
    }
}

/// Returns the starts of a layer's pieces after it has turned.
pub(super) fn turned_starts(starts: u16, twelfths: u8) -> u16 {
    (starts << twelfths | starts >> (12 - twelfths)) & 0xFFF
}

/// Returns the turns of a layer that leave no corner across the cut.
pub(super) fn cuts(starts: u16) -> impl Iterator<Item = u8> {
    (0..12).filter(move |&by| turned_starts(starts, by) & 0x41 == 0x41)
}

/// Returns the moves of pairs with a slash between each two. A pair that turns nothing is left out.
pub(super) fn spell(pairs: &[Pair]) -> Vec<Move> {
    let mut moves = Vec::new();
    for (at, &[top, bottom]) in pairs.iter().enumerate() {
        moves.extend((at > 0).then(|| Move::new("/", 1)));
        if [top, bottom] != [0, 0] {
            moves.push(Move::new(pair_name(top.into(), bottom.into()), 1));
        }
    }
    moves
}
