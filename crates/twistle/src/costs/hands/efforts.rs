//! The prices in the model of hands.
//!
//! Those that face turns use are fitted to the ZBLL, COLL and CMLL algorithms that Spencer Chubb's
//! cubingapp lists. `cargo bench --bench sets -- --only fit --algorithms FOLDER` prints them.

use super::super::{Cost, ONE};

/// Something that a hand does. Moves are named for the right hand, whose mirror image the left is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Effort {
    UFlick,
    UDoubleFlick,
    /// U', by the finger that flicks U.
    UPush,
    /// Extra, for a turn by a finger whose wrist has the thumb off the front.
    Tilted,
    /// With the thumb on the bottom.
    FFlick,
    FDoubleFlick,
    /// With the thumb on the front.
    FPush,
    /// F', by the thumb.
    FThumb,
    DFlick,
    DDoubleFlick,
    DPush,
    BFlick,
    BDoubleFlick,
    BPush,
    WristQuarter,
    WristHalf,
    /// Extra, for a turn by the left wrist.
    LeftWrist,
    /// Extra, for turning the right wrist until its thumb is at the back.
    Overturned,
    Regrip,
    /// For starting with the right thumb off the front.
    FirstGrip,
    /// Extra, for a finger that made the last move.
    LastFinger,
    /// Extra, for a finger that made the move before the last.
    EarlierFinger,
    MFlick,
    /// M or M2.
    MOther,
    /// A quarter turn of E or S.
    Slice,
    SliceHalf,
    /// Extra, for a wide turn by the wrist.
    WideByWrist,
    /// Extra, for a wide turn by a finger.
    WideByFinger,
    /// A quarter of x.
    XRotation,
    /// A quarter of y or z.
    Rotation,
}

/// In hundredths of a flick of U, and in the order of [`Effort`].
const HUNDREDTHS: [(Effort, Cost); 30] = {
    use Effort::*;
    [
        (UFlick, 100),
        (UDoubleFlick, 130),
        (UPush, 108),
        (Tilted, 168),
        (FFlick, 278),
        (FDoubleFlick, 194),
        (FPush, 146),
        (FThumb, 163),
        (DFlick, 130),
        (DDoubleFlick, 290),
        (DPush, 200),
        (BFlick, 188),
        (BDoubleFlick, 244),
        (BPush, 285),
        (WristQuarter, 35),
        (WristHalf, 64),
        (LeftWrist, 54),
        (Overturned, 13),
        (Regrip, 97),
        (FirstGrip, 106),
        (LastFinger, 74),
        (EarlierFinger, 15),
        // The fit compares sequences of face turns, so these are estimates.
        (MFlick, 110),
        (MOther, 160),
        (Slice, 190),
        (SliceHalf, 300),
        (WideByWrist, 10),
        (WideByFinger, 50),
        (XRotation, 150),
        (Rotation, 250),
    ]
};

/// A price for each [`Effort`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::costs) struct Efforts(pub Vec<Cost>);

impl Efforts {
    pub fn fitted() -> Self {
        Self(HUNDREDTHS.iter().map(|(_, price)| price * (ONE / 100)).collect())
    }

    pub fn names() -> impl Iterator<Item = String> {
        HUNDREDTHS.iter().map(|(effort, _)| format!("{effort:?}"))
    }

    pub(super) fn of(&self, effort: Effort) -> Cost {
        self.0[effort as usize]
    }

    /// Returns the total of those that are made.
    pub(super) fn total(&self, efforts: &[(bool, Effort)]) -> Cost {
        efforts.iter().filter(|(is_made, _)| *is_made).map(|&(_, effort)| self.of(effort)).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_prices_are_in_the_order_of_the_efforts() {
        assert!(HUNDREDTHS.iter().enumerate().all(|(at, &(effort, _))| effort as usize == at));
    }
}
