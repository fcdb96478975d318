//! Where in the table the words of each row lie.
//!
//! A row has as many words on each of some pages, and a coset's corners choose the page. The rows of
//! a [family](Cosets::families) share their pages. So the probes for two opposite faces, which
//! are recolorings of each other, need only one address to be translated.

use std::ops::Range;

use super::Key;
use crate::cube3::Cosets;
use crate::runtime::{Job, Stopped};

/// A row's first word, its number of pages, and its words on each page.
#[derive(Clone, Copy, Debug)]
pub(super) struct Row(pub u64);

impl Row {
    const WIDTH_BITS: u32 = 12;
    const PAGES_BITS: u32 = 18;

    #[inline(always)]
    pub fn new(first_word: u64, pages: u64, width: u64) -> Self {
        Self((first_word << Self::PAGES_BITS | pages) << Self::WIDTH_BITS | width)
    }

    #[inline(always)]
    fn first_word(self) -> u64 {
        self.0 >> (Self::PAGES_BITS + Self::WIDTH_BITS)
    }

    #[inline(always)]
    fn pages(self) -> u64 {
        (self.0 >> Self::WIDTH_BITS) % (1 << Self::PAGES_BITS)
    }

    #[inline(always)]
    pub fn width(self) -> u64 {
        self.0 % (1 << Self::WIDTH_BITS)
    }

    pub fn words(self) -> usize {
        (self.pages() * self.width()) as usize
    }

    /// Returns the same row by itself, with pages of its own width.
    pub fn alone(self) -> Self {
        Self::new(0, self.pages(), self.width())
    }

    /// Returns the place of a key's bit, if a page has so many words.
    #[inline(always)]
    pub fn bit(self, key: Key, page_words: u32) -> u64 {
        let page = (u64::from(key.corners()) * self.pages()) >> 32;
        let on_page = (u64::from(key.hash()) * self.width()) >> 26;
        64 * (self.first_word() + page * u64::from(page_words)) + on_page
    }
}

pub(super) struct Layout {
    pub page_words: u32,
    /// For each row, the bits of a [`Row`].
    pub rows: Vec<u64>,
    /// The rows' needs of memory, from which the rest follows.
    pub needs: Vec<u32>,
}

impl Layout {
    /// Shares out `bytes` in proportion to the rows' `needs`, none of which may be zero.
    pub fn new(bytes: u64, needs: Vec<u32>) -> Self {
        let (page_words, mut rows, mut first_word) = (page_words(bytes), Vec::new(), 0);
        let of_rows = |rows: Range<usize>| needs[rows].iter().map(|&need| u64::from(need));
        let families = families(page_words);
        let of_families: Vec<_> = families.iter().map(|it| of_rows(it.clone()).sum()).collect();
        let all_pages = apportion(bytes / 8 / u64::from(page_words), &of_families);
        for (family, pages) in families.into_iter().zip(all_pages) {
            let mut first = first_word;
            for width in apportion(page_words.into(), &Vec::from_iter(of_rows(family))) {
                rows.push(Row::new(first, pages, width).0);
                first += width;
            }
            first_word += pages * u64::from(page_words);
        }
        Self { page_words, rows, needs }
    }

    pub fn row(&self, row: usize) -> Row {
        Row(self.rows[row])
    }

    /// Takes the words of all the rows, one row after the other, and deals them out to their pages.
    ///
    /// It copies a family at a time, about 1% of a large table. That fits the memory which is kept
    /// for the checksums of a mapped one.
    pub fn interleave(&self, words: &mut [u64], job: &Job) -> Result<(), Stopped> {
        let (page_words, mut copy) = (self.page_words as usize, Vec::new());
        for family in families(self.page_words).into_iter().filter(|rows| rows.len() > 1) {
            job.check()?;
            let first = self.row(family.start);
            let words = &mut words[first.first_word() as usize..];
            let words = &mut words[..first.pages() as usize * page_words];
            copy.clear();
            copy.reserve_exact(words.len());
            copy.extend_from_slice(words);
            let mut rest = &copy[..];
            let pieces = family.map(|row| {
                let row = self.row(row);
                rest.split_off(..row.words())
                    .expect("the rows fill the pages")
                    .chunks(row.width() as usize)
            });
            let mut pieces = Vec::from_iter(pieces);
            for mut page in words.chunks_mut(page_words) {
                for piece in pieces.iter_mut().filter_map(Iterator::next) {
                    page.split_off_mut(..piece.len())
                        .expect("there is room")
                        .copy_from_slice(piece);
                }
            }
        }
        Ok(())
    }
}

/// Returns the words of a page. In a table that fits the processor's cache, each word is a page.
fn page_words(bytes: u64) -> u32 {
    const SMALL: u64 = 8 << 20;
    /// In a larger table, 4 KiB would hold so few ways to place the corners that some fill up.
    const LARGE: u64 = 16 << 30;
    if bytes < SMALL { 1 } else { 512 * bytes.div_ceil(LARGE).next_power_of_two() as u32 }
}

/// Returns the rows that share pages.
fn families(page_words: u32) -> Vec<Range<usize>> {
    match page_words {
        1 => (0..Cosets::ROWS).map(|row| row..row + 1).collect(),
        _ => Cosets::get().families.clone(),
    }
}

/// Splits `total` into a part for each need: one, and a share of the rest.
fn apportion(total: u64, needs: &[u64]) -> impl Iterator<Item = u64> {
    let (rest, all) = (u128::from(total) - needs.len() as u128, needs.iter().sum::<u64>());
    let share = move |need: u64| (rest * u128::from(need) / u128::from(all)) as u64;
    needs.iter().scan(0, move |before, &need| {
        *before += need;
        Some(1 + share(*before) - share(*before - need))
    })
}
