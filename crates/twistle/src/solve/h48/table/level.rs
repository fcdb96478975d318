//! How the cosets within one distance are marked: by which hash, and with how many bits.

use super::Parameters;

/// Near 2^32 over the golden ratio, with no term above 3 in the continued fraction of the quotient.
/// Its multiples spread consecutive columns more evenly than chance would, so every bit serves
/// nearly the same number of them.
const SPREAD: u32 = 0x9e37_78c1;

/// For each of 64 numbers and each weight, the bits to set, counted from the key's own bit. A
/// pattern contains those of its number with a lesser weight.
pub(super) static PATTERNS: [u64; 1024] = {
    let mut patterns = [0_u64; 1024];
    let (mut at, mut draw) = (0, 0);
    while at < patterns.len() {
        let weight = at as u32 % 16;
        patterns[at] = if weight > 0 { patterns[at - 1] | 1 } else { 0 };
        while patterns[at].count_ones() < weight {
            draw = mix(draw);
            patterns[at] |= 1 << (draw >> 58);
        }
        at += 1;
    }
    patterns
};

/// A lookup tests no more bits of a pattern than this.
pub(super) const MOST_TESTED: u16 = 8;

/// For each number, a byte for each of those bits of its patterns, in the order that they are added.
pub(super) static PLACES: [u64; 64] = {
    let (mut places, mut at) = ([0; 64], 0);
    while at < 8 * places.len() {
        let before = at / 8 * 16 + at % 8;
        let place = (PATTERNS[before + 1] ^ PATTERNS[before]).trailing_zeros();
        places[at / 8] |= (place as u64) << (at % 8 * 8);
        at += 1;
    }
    places
};

/// A coset's hash, with its weight in place of the lowest four bits.
#[derive(Clone, Copy, Debug)]
pub(in crate::solve::h48) struct Key(pub u32);

impl Key {
    /// Its weight is zero.
    #[inline(always)]
    pub fn new(column: u32, salt: u32) -> Self {
        Self(column.wrapping_mul(SPREAD).wrapping_add(salt) & !15)
    }

    #[inline(always)]
    pub fn weighted(self, weight: u16) -> Self {
        Self(self.0 | u32::from(weight))
    }

    #[inline(always)]
    pub fn hash(self) -> u32 {
        self.0 & !15
    }

    /// Returns the number of the key's patterns.
    #[inline(always)]
    pub fn number(self) -> u8 {
        (self.0 >> 4) as u8 % 64
    }

    /// Returns the bits that the key sets in the word around its own `bit`.
    #[inline(always)]
    pub fn mask(self, bit: u64) -> u64 {
        PATTERNS[self.0 as usize % PATTERNS.len()].rotate_left(bit as u32)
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
    const SPARSE: Self = Self { limit: 0, slope: 0, least: 10 };
    /// Every coset passes.
    const NONE: Self = Self { limit: 0, slope: 0, least: 0 };

    #[inline(always)]
    pub fn weight(self, score: u8) -> u16 {
        let points = u16::from(self.limit.saturating_sub(score));
        ((points * u16::from(self.slope) + 63) >> 6).max(self.least.into()).min(15)
    }
}

pub(in crate::solve::h48) struct Level {
    pub(super) salt: u32,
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
            salt: shared(below).map_or(mix(distance.into()) as u32, |_| 0),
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
