//! Sets the bits of many cosets in one row.
//!
//! A row of a large table is larger than the processor's cache, and each write would miss it. So
//! the keys wait in a bucket for each region of the row, and a full bucket is written at once.

use super::level::PATTERNS;
use super::planes::Planes;
use super::{Key, Row};
use crate::simd::{Wide, prefetch};

/// Keys are passed on so many at a time, because short loops run faster than a long one.
const BATCH: usize = 1024;
/// A word is fetched so many keys before it is written.
const AHEAD: usize = 32;
/// A row of up to a megabyte is written directly.
const SHORT_ROW: usize = 1 << 17;
/// A region has up to 256 kB, unless that would make too many.
const REGION_WORDS: usize = 1 << 15;
/// There may be twice as many. With more, the buckets' own ends would miss the cache.
const MOST_REGIONS: usize = 128;
/// The keys that all the buckets hold. They fit the memory that is reserved for a thread.
const WAITING: usize = 1 << 19;

pub(super) struct RowWriter<'a> {
    row: Row,
    words: &'a mut [u64],
    keys: [u32; BATCH],
    len: usize,
    /// Keys, by their highest bits. There are none for a short row.
    buckets: Vec<Vec<u32>>,
    /// The bits of a key below those.
    low_bits: u32,
}

impl<'a> RowWriter<'a> {
    /// The `words` are the row's alone.
    pub fn new(row: Row, words: &'a mut [u64]) -> Self {
        let wanted = words.len().div_ceil(REGION_WORDS).clamp(1, MOST_REGIONS);
        let low_bits = (Key::END / wanted as u32).ilog2();
        let regions = if words.len() > SHORT_ROW { 1 + (Key::END >> low_bits) as usize } else { 0 };
        let buckets = (0..regions).map(|_| Vec::with_capacity(WAITING / regions)).collect();
        Self { row: row.alone(), words, keys: [0; _], len: 0, buckets, low_bits }
    }

    /// Marks the keys whose bits are set in `kept`, at the latest in [`RowWriter::finish`].
    #[inline(always)]
    pub fn add<W: Wide>(&mut self, wide: W, keys: &[u32; Planes::COSETS], kept: u64) {
        let mut len = self.len;
        for (part, keys) in keys.as_chunks().0.iter().enumerate() {
            let kept = (kept >> (16 * part)) as u16;
            wide.compress_16(
                keys,
                kept,
                self.keys[len..].first_chunk_mut().expect("there is room"),
            );
            len += kept.count_ones() as usize;
        }
        self.len = len;
        if len > BATCH - Planes::COSETS {
            self.pass_on();
        }
    }

    #[inline(always)]
    pub fn finish(mut self) {
        self.pass_on();
        for bucket in &self.buckets {
            write(self.row, self.words, bucket);
        }
    }

    #[inline(always)]
    fn pass_on(&mut self) {
        let keys = &self.keys[..std::mem::take(&mut self.len)];
        let buckets = &mut self.buckets[..];
        if buckets.is_empty() {
            return write(self.row, self.words, keys);
        }
        for &key in keys {
            let bucket = &mut buckets[(key >> self.low_bits) as usize];
            if bucket.len() == bucket.capacity() {
                write(self.row, self.words, bucket);
                bucket.clear();
            }
            bucket.push(key);
        }
    }
}

#[inline(always)]
fn write(row: Row, words: &mut [u64], keys: &[u32]) {
    let (mut places, mut shapes) = ([0; BATCH + AHEAD], [0; BATCH]);
    for keys in keys.chunks(BATCH) {
        // The compiler turns this loop into vector instructions.
        for ((&key, place), shape) in keys.iter().zip(&mut places).zip(&mut shapes) {
            let bit = row.bit(Key(key), row.width() as u32);
            (*place, *shape) = ((bit / 64) as u32, (bit as u16) << 10 | Key(key).pattern());
        }
        set_bits(words, &places, &shapes[..keys.len()]);
    }
}

/// Each shape is the index of a pattern, and from its tenth bit on the key's own bit of its word. The loop
/// stays out of the long caller, where its values would not get registers.
#[inline(never)]
fn set_bits(words: &mut [u64], places: &[u32; BATCH + AHEAD], shapes: &[u16]) {
    places[..AHEAD].iter().for_each(|&place| prefetch(words, place as usize));
    for ((&place, &later), &shape) in places.iter().zip(&places[AHEAD..]).zip(shapes) {
        prefetch(words, later as usize);
        words[place as usize] |=
            PATTERNS[usize::from(shape) % PATTERNS.len()].rotate_left((shape >> 10).into());
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::simd::{Backend, WideKernel};

    fn row() -> Row {
        Row::new(0, SHORT_ROW as u64 / 80, 85)
    }

    struct Bucketed<'a>(&'a [u32]);

    impl WideKernel for Bucketed<'_> {
        type Output = Vec<u64>;

        fn run<W: Wide>(self, wide: W) -> Vec<u64> {
            let mut words = vec![0; row().words()];
            let mut writer = RowWriter::new(row(), &mut words);
            for keys in self.0.as_chunks().0 {
                writer.add(wide, keys, 0xeeee_eeee_eeee_eeee);
            }
            writer.finish();
            words
        }
    }

    #[test]
    fn a_long_row_gets_the_bits_that_direct_writes_would_set() {
        // Enough to fill each bucket once, and leave some waiting.
        let key = |number: u32| number.wrapping_mul(0x9e37_79b1) % Key::END;
        let keys: Vec<u32> = (0..2 * WAITING as u32).map(key).collect();
        let kept: Vec<u32> = keys.chunks(4).flat_map(|four| &four[1..]).copied().collect();
        let mut direct = vec![0; row().words()];
        write(row(), &mut direct, &kept);
        assert!(direct.iter().any(|&word| word != 0));
        for backend in Backend::available() {
            assert!(backend.run_wide(Bucketed(&keys)) == direct, "on {backend:?}");
        }
    }
}
