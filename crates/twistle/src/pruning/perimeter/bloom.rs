//! A set of states of any puzzle, known only by their hashes: a Bloom filter with one word a state.

use std::sync::Mutex;

use crate::runtime::lock;
use crate::search::dfs::Addresses;
use crate::storage::{Failure, Words};

/// It has no false negatives, and a few false positives.
pub(super) struct Bloom {
    pub words: Words,
    pub bits: BitsPerState,
}

/// How many bits of its word a state sets, from 1 to 4.
#[derive(Clone, Copy)]
pub(super) struct BitsPerState(pub u32);

/// A filter that several threads fill. Setting bits atomically would take half as long again, so
/// it is cut into regions, and a thread takes one's lock for a batch of states.
pub(super) struct SharedBloom<'a> {
    regions: Vec<Mutex<&'a mut [u64]>>,
    /// A region has 2 to this power of words.
    shift: u32,
    pub addresses: Addresses<'a>,
    bits: BitsPerState,
}

/// One thread's states that wait for their regions. They are set at the latest when it is dropped.
pub(super) struct Inserter<'a, 'b> {
    pub shared: &'a SharedBloom<'b>,
    waiting: Vec<Vec<u64>>,
}

/// The states that wait for one region.
const BATCH: usize = 128;

impl BitsPerState {
    #[inline(always)]
    fn pattern(self, hash: u64) -> u64 {
        // With fewer than four bits, the last is set more than once.
        let bit = |number: u32| 1_u64.wrapping_shl((hash >> (6 * number.min(self.0 - 1))) as u32);
        bit(0) | bit(1) | bit(2) | bit(3)
    }
}

impl Bloom {
    /// With this many bits a state, about one other state in 200 passes.
    pub const AMPLE_BITS: f64 = 16.0;
    /// With fewer, more than a third pass.
    pub const LEAST_BITS: f64 = 2.5;

    pub fn empty(bytes: u64, states: f64) -> Result<Self, Failure> {
        let bits = (0.6 * 8.0 * bytes as f64 / states).round().clamp(1.0, 4.0);
        Ok(Self {
            words: Words::zeroed(bytes).map_err(Failure::NoMemory)?,
            bits: BitsPerState(bits as u32),
        })
    }

    pub fn shared(&mut self, threads: usize) -> SharedBloom<'_> {
        let (words, bits) = (self.words.len(), self.bits);
        let shift = words.div_ceil(8 * threads).next_power_of_two().ilog2();
        let (start, all) = self.words.split_at_mut(0);
        let regions = all.chunks_mut(1 << shift).map(Mutex::new).collect();
        SharedBloom { regions, shift, addresses: Addresses { start, words }, bits }
    }

    #[inline(always)]
    pub fn addresses(&self) -> Addresses<'_> {
        Addresses { start: &self.words[..0], words: self.words.len() }
    }

    /// Moves the items whose hashes may be members to the front, and returns their number.
    #[inline(always)]
    pub fn prune<T: Copy>(&self, hashes: &[u64], items: &mut [T]) -> usize {
        let (words, addresses, bits) = (&*self.words, self.addresses(), self.bits);
        let mut kept = 0;
        for (at, &hash) in hashes.iter().enumerate() {
            if bits.pattern(hash) & !words[addresses.index(hash)] == 0 {
                items[kept] = items[at];
                kept += 1;
            }
        }
        kept
    }
}

impl<'b> SharedBloom<'b> {
    pub fn inserter(&self) -> Inserter<'_, 'b> {
        Inserter {
            shared: self,
            waiting: self.regions.iter().map(|_| Vec::with_capacity(BATCH)).collect(),
        }
    }

    #[inline(always)]
    fn set(&self, region: usize, hashes: &mut Vec<u64>) {
        let (words, first) = (&mut **lock(&self.regions[region]), region << self.shift);
        let (addresses, bits) = (self.addresses, self.bits);
        for &hash in hashes.iter() {
            words[addresses.index(hash) - first] |= bits.pattern(hash);
        }
        hashes.clear();
    }
}

impl Inserter<'_, '_> {
    #[inline(always)]
    pub fn insert(&mut self, hash: u64) {
        let region = self.shared.addresses.index(hash) >> self.shared.shift;
        let waiting = &mut self.waiting[region];
        waiting.push(hash);
        if waiting.len() == BATCH {
            self.shared.set(region, waiting);
        }
    }
}

impl Drop for Inserter<'_, '_> {
    fn drop(&mut self) {
        for (region, waiting) in self.waiting.iter_mut().enumerate() {
            self.shared.set(region, waiting);
        }
    }
}
