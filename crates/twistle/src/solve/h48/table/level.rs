//! How the cosets within one distance are marked: by which hash, and with how many bits.

use super::Parameters;
use crate::cube3::Cosets;

/// Near 2^32 over the golden ratio, with no term above 3 in the continued fraction of the quotient.
/// Its multiples spread consecutive columns more evenly than chance would, so every bit serves
/// nearly the same number of them.
const SPREAD: u32 = 0x9e37_78c1;

/// The most bits that a coset sets.
pub(super) const MOST_WEIGHT: u8 = 8;

/// For each of 64 numbers and each weight from 1 on, the bits to set, counted from the key's own
/// bit. A pattern contains those of its number with a lesser weight.
pub(super) static PATTERNS: [u64; 512] = {
    let mut patterns = [1_u64; 512];
    let (mut at, mut draw) = (0, 0);
    while at < patterns.len() {
        let weight = at as u32 % 8 + 1;
        patterns[at] = if weight > 1 { patterns[at - 1] } else { 1 };
        while patterns[at].count_ones() < weight {
            draw = mix(draw);
            patterns[at] |= 1 << (draw >> 58);
        }
        at += 1;
    }
    patterns
};

/// For each number, a byte for each bit of its patterns, in the order that they are added.
pub(super) static PLACES: [u64; 64] = {
    let (mut places, mut at) = ([0; 64], 0);
    while at < 8 * places.len() {
        let before = if at % 8 == 0 { 0 } else { PATTERNS[at - 1] };
        let place = (PATTERNS[at] ^ before).trailing_zeros();
        places[at / 8] |= (place as u64) << (at % 8 * 8);
        at += 1;
    }
    places
};

/// A coset's corners, its flips, and in the lowest three bits its weight less one.
#[derive(Clone, Copy, Debug)]
pub(in crate::solve::h48) struct Key(pub u32);

impl Key {
    const CORNERS: u32 = Cosets::COLUMNS >> 11;
    /// Every key is less.
    pub const END: u32 = Cosets::COLUMNS << 3;

    /// Takes the ranks of the tetrads and of the twists. The last flip is ignored.
    #[inline(always)]
    pub fn new(tetrads: u8, twists: u16, flips: u16) -> Self {
        // Corners with neighboring numbers share a page. They should differ much, so that the
        // pages fill alike.
        let twists = (twists + 811 * u16::from(tetrads)) % 2187;
        let corners = 70 * u32::from(twists) + u32::from(tetrads);
        Self((corners << 11 | u32::from(flips % 2048)) << 3)
    }

    /// A weight of zero cannot be told from the greatest.
    #[inline(always)]
    pub fn weighted(self, weight: u8) -> Self {
        Self(self.0 | u32::from(weight.wrapping_sub(1) % MOST_WEIGHT))
    }

    /// Returns the number of the corners, as a fraction of 2^32.
    #[inline(always)]
    pub fn corners(self) -> u32 {
        (self.0 >> 14) * (u32::MAX / Self::CORNERS)
    }

    #[inline(always)]
    pub fn hash(self) -> u32 {
        (self.0 >> 3).wrapping_mul(SPREAD)
    }

    /// Returns the number of the key's patterns.
    #[inline(always)]
    pub fn number(self) -> u8 {
        (self.hash() >> 8) as u8 % 64
    }

    /// Returns the index of the key's own in [`PATTERNS`].
    #[inline(always)]
    pub fn pattern(self) -> u16 {
        8 * u16::from(self.number()) + self.0 as u16 % 8
    }
}

/// The number of bits that a coset sets, its weight, as a function of its score.
#[derive(Clone, Copy, Debug)]
pub(super) struct Weighting {
    /// From this score on the weight is the least.
    pub limit: u8,
    /// The 64ths of a bit for each point below that.
    pub slope: u8,
    pub least: u8,
}

impl Weighting {
    /// That of each distance that has its own word.
    const SPARSE: Self = Self { limit: 0, slope: 0, least: MOST_WEIGHT };
    /// Every coset passes.
    const NONE: Self = Self { limit: 0, slope: 0, least: 0 };

    #[inline(always)]
    pub fn weight(self, score: u8) -> u8 {
        let points = u16::from(self.limit.saturating_sub(score));
        ((points * u16::from(self.slope) + 63) >> 6).max(self.least.into()).min(MOST_WEIGHT.into())
            as u8
    }
}

pub(in crate::solve::h48) struct Level {
    /// It changes the flips, so that the level has words of its own.
    pub(super) salt: u16,
    pub(super) weighting: Weighting,
    /// That of the next nearer level, unless that has another word.
    pub(super) nearer: Weighting,
}

/// Returns the level of each distance from 0 to the table's depth.
pub(super) fn levels(parameters: Parameters) -> Vec<Level> {
    let shared = |below: u8| (below < 3).then(|| parameters.weighting(below));
    let level = |distance: u8| {
        let below = parameters.depth - distance;
        let (weighting, nearer) = (shared(below).unwrap_or(Weighting::SPARSE), shared(below + 1));
        Level {
            salt: shared(below).map_or(mix(distance.into()) as u16, |_| 0),
            weighting,
            nearer: nearer.unwrap_or(Weighting::NONE),
        }
    };
    (0..=parameters.depth).map(level).collect()
}

/// Scatters a number's bits. Stored tables depend on it, so it cannot come from a library.
const fn mix(number: u64) -> u64 {
    const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;
    let product = number.wrapping_add(1).wrapping_mul(GOLDEN);
    (product ^ product >> 29).wrapping_mul(GOLDEN)
}
