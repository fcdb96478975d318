//! The checksums of a table's blocks, which can be verified one by one.

use twox_hash::XxHash3_64;

use super::Failure;

/// A smaller block is verified sooner on its first use, but the checksums take more memory.
pub(super) const BLOCK_WORDS: usize = 64;

pub(super) const WRONG: Failure = Failure::Damaged("its checksum is wrong");

/// Computes the checksums of one table. Each depends on the table's header and on the block's
/// number, so a block from another place does not pass.
#[derive(Clone, Copy)]
pub(super) struct Checksums {
    pub header: u64,
}

impl Checksums {
    /// Returns the bytes that the checksums of a table of so many bytes take.
    pub fn bytes(table_bytes: u64) -> u64 {
        8 * table_bytes.div_ceil(8 * BLOCK_WORDS as u64)
    }

    #[inline]
    pub fn of(self, number: usize, block: &[u64]) -> u64 {
        hash(block).wrapping_add(self.header).wrapping_add(number as u64)
    }

    /// Returns those of the blocks from number `first` on.
    pub fn of_all(self, first: usize, words: &[u64]) -> impl Iterator<Item = u64> {
        (first..).zip(words.chunks(BLOCK_WORDS)).map(move |(number, block)| self.of(number, block))
    }
}

/// Hashes the words' little-endian bytes.
pub(crate) fn hash(words: &[u64]) -> u64 {
    #[cfg(target_endian = "big")]
    let words = &words.iter().map(|word| word.to_le()).collect::<Vec<_>>();
    XxHash3_64::oneshot(bytemuck::cast_slice(words))
}
