//! Looks up many cosets at once, in groups of 64.
//!
//! A read that misses the TLB holds up the instructions behind it, so no other work hides its wait.
//! But other reads do. So all the addresses come first, then a loop that does nothing but prefetch,
//! and then the tests.

use super::addresses::{Addresses, Planes};
use super::digits::{COSETS, Plane, bytes, nonzero};
use super::level::{MOST_WEIGHT, PATTERNS, PLACES, Weighting};
use super::{Key, Level, PruningTable, Row};
use crate::cube3::Coset;
use crate::simd::{Backend, Simd, Wide, WideKernel, gather, prefetch};

const GROUPS: usize = 24;

/// Cosets that are being looked up.
pub(in crate::solve::h48) struct Probes {
    planes: Planes,
    places: Places,
    groups: [Group; GROUPS],
    len: usize,
    backend: Backend,
}

/// For each group, the place of each coset's word in the table.
#[repr(align(64))]
struct Places([[u64; COSETS]; GROUPS]);

#[derive(Clone, Copy)]
#[repr(C, align(64))]
struct Group {
    /// Each coset's own bit of the word, and its [`Key::number`].
    bits: [u8; COSETS],
    numbers: [u8; COSETS],
    scores: Plane,
    /// A bit for each coset that passed, and for each that may be nearer still.
    passed: u64,
    slack: u64,
}

/// What a lookup is to tell.
#[derive(Clone, Copy)]
pub(in crate::solve::h48) struct Question<'a> {
    pub table: &'a PruningTable,
    /// May the coset be within this level's distance?
    pub level: &'a Level,
    /// And may it be nearer still?
    pub asks_slack: bool,
}

impl Probes {
    pub const LEN: usize = GROUPS * COSETS;

    pub fn new(backend: Backend) -> Self {
        let group =
            Group { bits: [0; _], numbers: [0; _], scores: Plane::default(), passed: 0, slack: 0 };
        Self {
            planes: Planes::new(),
            places: Places([[0; _]; _]),
            groups: [group; _],
            len: 0,
            backend,
        }
    }

    /// Asks about the cosets of at most [`Probes::LEN`] items.
    #[inline(always)]
    pub fn look_up<T>(&mut self, question: Question, items: &[T], coset: impl Fn(&T) -> Coset) {
        self.len = 0;
        for items in items.chunks(COSETS) {
            for (block, item) in self.planes.cosets.iter_mut().zip(items) {
                *block = coset(item).0;
            }
            self.address(question, items.len());
        }
        self.test(question);
    }

    /// The code is long, so all callers share one copy.
    #[inline(never)]
    fn address(&mut self, question: Question, len: usize) {
        let at = self.len / COSETS;
        let (group, places) = (&mut self.groups[at], &mut self.places.0[at]);
        self.backend.run_wide(Address { planes: &mut self.planes, places, group, question });
        places[len..].fill(0);
        group.passed = u64::MAX >> (COSETS - len);
        self.len += len;
    }

    #[inline(never)]
    fn test(&mut self, question: Question) {
        let (used, words) = (self.len.div_ceil(COSETS), &question.table.words);
        let (groups, places) = (&mut self.groups[..used], &self.places.0[..used]);
        words.verify(places.as_flattened());
        places.as_flattened().iter().for_each(|&place| prefetch(words, place as usize));
        self.backend.run_wide(Test { groups, places, question });
    }

    /// Gives the position of each coset that passed, in order, and whether it has slack, if that was asked.
    #[inline(always)]
    pub fn for_each_passed(&self, mut take: impl FnMut(usize, bool)) {
        for (number, group) in self.groups[..self.len.div_ceil(COSETS)].iter().enumerate() {
            let mut passed = group.passed;
            while passed != 0 {
                let at = passed.trailing_zeros();
                take(number * COSETS + at as usize, group.slack >> at & 1 == 1);
                passed &= passed - 1;
            }
        }
    }
}

struct Address<'a> {
    planes: &'a mut Planes,
    places: &'a mut [u64; COSETS],
    group: &'a mut Group,
    question: Question<'a>,
}

impl WideKernel for Address<'_> {
    type Output = ();

    #[inline(always)]
    fn run<W: Wide>(self, wide: W) {
        let Self { planes, places, group, question: Question { table, level, asks_slack } } = self;
        let (rows, digits) = Addresses::get().of(wide, planes);
        let (keys, weighted) = digits.keys(wide.narrow(), level);
        let needed = if asks_slack { u64::MAX } else { weighted };
        gather(&table.layout.rows, &rows, places);
        for (at, &key) in keys.iter().enumerate() {
            let (key, place) = (Key(key), &mut places[at]);
            let bit = Row(*place).bit(key, table.layout.page_words);
            // Without weight it passes whatever its word is, so it takes one that is in the cache.
            *place = if needed >> at & 1 == 1 { bit / 64 } else { 0 };
            (group.bits[at], group.numbers[at]) = (bit as u8, key.number());
        }
        group.scores = digits.scores;
    }
}

struct Test<'a> {
    groups: &'a mut [Group],
    places: &'a [[u64; COSETS]],
    question: Question<'a>,
}

impl WideKernel for Test<'_> {
    type Output = ();

    #[inline(always)]
    fn run<W: Wide>(self, wide: W) {
        let (Question { table, level, asks_slack }, mut words) = (self.question, [0; COSETS]);
        for (group, places) in self.groups.iter_mut().zip(self.places) {
            gather(&table.words, places, &mut words);
            for (word, &bit) in words.iter_mut().zip(&group.bits) {
                *word = word.rotate_right(bit.into());
            }
            let picked = wide.pick_bits(&words, &PLACES, &group.numbers);
            group.passed &= group.marked(wide.narrow(), (&words, &picked), level.weighting);
            group.slack = match asks_slack && group.passed != 0 {
                true => group.marked(wide.narrow(), (&words, &picked), level.nearer),
                false => 0,
            };
        }
    }
}

impl Group {
    /// Returns a bit for each coset whose word has its pattern. The words start at the cosets' own
    /// bits, and the bits at their [`PLACES`] may have been picked already.
    #[inline(always)]
    fn marked<S: Simd>(
        &self,
        simd: S,
        (words, picked): (&[u64; COSETS], &Option<[u8; COSETS]>),
        weighting: Weighting,
    ) -> u64 {
        let (mut weights, mut lacking) = ([0; COSETS], [0; COSETS]);
        for (weight, &score) in weights.iter_mut().zip(bytes(&self.scores)) {
            *weight = weighting.weight(score);
        }
        if let Some(picked) = picked {
            for at in 0..COSETS {
                lacking[at] =
                    u8::from(u16::from(!picked[at]) << (MOST_WEIGHT - weights[at]) & 0xff != 0);
            }
        } else {
            let (mut indexes, mut patterns) = ([0; COSETS], [0; COSETS]);
            for at in 0..COSETS {
                let less_one = weights[at].wrapping_sub(1) % MOST_WEIGHT;
                indexes[at] = 8 * u16::from(self.numbers[at]) + u16::from(less_one);
            }
            gather(&PATTERNS, &indexes, &mut patterns);
            for at in 0..COSETS {
                lacking[at] = u8::from(!words[at] & patterns[at] != 0).min(weights[at]);
            }
        }
        !nonzero(simd, &lacking)
    }
}
