//! The vector operations in plain Rust: the definition that the others are held to.

use std::array::from_fn;

use super::{Block, Simd};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Portable;

impl Simd for Portable {
    type Vector = [u8; 32];

    #[inline(always)]
    fn load(self, block: &Block) -> [u8; 32] {
        block.0
    }

    #[inline(always)]
    fn store(self, vector: [u8; 32]) -> Block {
        Block(vector)
    }

    #[inline(always)]
    fn lookup(self, table: [u8; 32], indexes: [u8; 32]) -> [u8; 32] {
        // A mask costs less than a branch that cannot be predicted.
        from_fn(|i| table[i & 16 | usize::from(indexes[i] & 15)] & !(indexes[i] as i8 >> 7) as u8)
    }

    #[inline(always)]
    fn add(self, a: [u8; 32], b: [u8; 32]) -> [u8; 32] {
        from_fn(|i| a[i].wrapping_add(b[i]))
    }

    #[inline(always)]
    fn reduce(self, a: [u8; 32], modulus: [u8; 32]) -> [u8; 32] {
        from_fn(|i| a[i].min(a[i].wrapping_sub(modulus[i])))
    }

    #[inline(always)]
    fn min(self, a: [u8; 32], b: [u8; 32]) -> [u8; 32] {
        from_fn(|i| a[i].min(b[i]))
    }

    #[inline(always)]
    fn swap_lanes(self, a: [u8; 32]) -> [u8; 32] {
        from_fn(|i| a[i ^ 16])
    }

    #[inline(always)]
    fn high_nibbles(self, a: [u8; 32]) -> [u8; 32] {
        from_fn(|i| a[i] & 0xf0)
    }

    #[inline(always)]
    fn shift_nibbles(self, a: [u8; 32]) -> [u8; 32] {
        from_fn(|i| a[i] >> 4)
    }

    #[inline(always)]
    fn bits<const SHIFT: i32>(self, a: [u8; 32]) -> u32 {
        // The product moves the lowest bit of each of eight bytes into the top byte.
        let gather = |word: u64| (word & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080);
        let (words, _) = a.as_chunks::<8>();
        u32::from_le_bytes(from_fn(|i| {
            (gather(u64::from_le_bytes(words[i]) >> (7 - SHIFT)) >> 56) as u8
        }))
    }

    #[inline(always)]
    fn select(self, mask: [u8; 32], set: [u8; 32], clear: [u8; 32]) -> [u8; 32] {
        from_fn(|i| clear[i] ^ (clear[i] ^ set[i]) & (mask[i] as i8 >> 7) as u8)
    }

    #[inline(always)]
    fn interleave(self, a: [u8; 32], b: [u8; 32]) -> [[u8; 32]; 2] {
        [0, 8].map(|half| {
            from_fn(|i| [a[i & 16 | half | i >> 1 & 7], b[i & 16 | half | i >> 1 & 7]][i % 2])
        })
    }

    #[inline(always)]
    fn join(self, a: &Block, b: &Block, lane: usize) -> [u8; 32] {
        from_fn(|i| [a, b][i / 16].0[16 * lane + i % 16])
    }

    #[inline(always)]
    fn first_word(self, a: [u8; 32]) -> u64 {
        u64::from_le_bytes(from_fn(|i| a[i]))
    }
}
