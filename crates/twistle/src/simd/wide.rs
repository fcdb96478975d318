//! The operations on vectors of whatever width the processor has.
//!
//! Few kernels gain from more than 32 bytes, and only those are compiled for AVX-512 too.

use super::{Block, Kernel, Simd};

/// Byte-wise operations on one [`Block`] or on two, as those of [`Simd`].
pub(crate) trait Wide: Copy {
    type Narrow: Simd;
    type Vector: Copy;

    /// The blocks in a vector.
    const BLOCKS: usize;

    fn narrow(self) -> Self::Narrow;
    /// Loads the first blocks.
    fn load_blocks(self, blocks: &[Block]) -> Self::Vector;
    fn store_blocks(self, vector: Self::Vector, blocks: &mut [Block]);
    /// Looks up the indexes of each block in the one table.
    fn look_up_in(self, table: &Block, indexes: Self::Vector) -> Self::Vector;
    fn add_blocks(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// As [`Simd::select`].
    fn select_blocks(
        self,
        mask: Self::Vector,
        set: Self::Vector,
        clear: Self::Vector,
    ) -> Self::Vector;
    /// As [`Simd::interleave`].
    fn interleave_blocks(self, a: Self::Vector, b: Self::Vector) -> [Self::Vector; 2];
    /// Takes one lane from every sixteenth block, until the vector is full.
    fn join_blocks(self, blocks: &[Block], lane: usize) -> Self::Vector;
    /// Takes eight bits from each word, at the places in the bytes of its number's entry of `places`.
    /// It returns `None` unless an instruction does that.
    #[inline(always)]
    fn pick_bits(
        self,
        _words: &[u64; 64],
        _places: &[u64; 64],
        _numbers: &[u8; 64],
    ) -> Option<[u8; 64]> {
        None
    }
    /// As [`Simd::compress`].
    fn compress_16(self, items: &[u32; 16], kept: u16, out: &mut [u32; 16]);
}

/// A [`Kernel`] that uses the widest vectors.
pub(crate) trait WideKernel {
    type Output;

    /// Implementations must be `#[inline(always)]`.
    fn run<W: Wide>(self, wide: W) -> Self::Output;
}

/// Runs a wide kernel a block at a time.
#[derive(Clone, Copy)]
pub(super) struct Narrow<K>(pub K);

impl<K: WideKernel> Kernel for Narrow<K> {
    type Output = K::Output;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> K::Output {
        self.0.run(Narrow(simd))
    }
}

impl<S: Simd> Wide for Narrow<S> {
    type Narrow = S;
    type Vector = S::Vector;

    const BLOCKS: usize = 1;

    #[inline(always)]
    fn narrow(self) -> S {
        self.0
    }

    #[inline(always)]
    fn load_blocks(self, blocks: &[Block]) -> S::Vector {
        self.0.load(&blocks[0])
    }

    #[inline(always)]
    fn store_blocks(self, vector: S::Vector, blocks: &mut [Block]) {
        blocks[0] = self.0.store(vector);
    }

    #[inline(always)]
    fn look_up_in(self, table: &Block, indexes: S::Vector) -> S::Vector {
        self.0.lookup(self.0.load(table), indexes)
    }

    #[inline(always)]
    fn add_blocks(self, a: S::Vector, b: S::Vector) -> S::Vector {
        self.0.add(a, b)
    }

    #[inline(always)]
    fn select_blocks(self, mask: S::Vector, set: S::Vector, clear: S::Vector) -> S::Vector {
        self.0.select(mask, set, clear)
    }

    #[inline(always)]
    fn interleave_blocks(self, a: S::Vector, b: S::Vector) -> [S::Vector; 2] {
        self.0.interleave(a, b)
    }

    #[inline(always)]
    fn join_blocks(self, blocks: &[Block], lane: usize) -> S::Vector {
        self.0.join(&blocks[0], &blocks[16], lane)
    }

    #[inline(always)]
    fn compress_16(self, items: &[u32; 16], kept: u16, out: &mut [u32; 16]) {
        let mut len = 0;
        for (items, kept) in items.as_chunks().0.iter().zip(kept.to_le_bytes()) {
            self.0.compress(items, kept, out[len..].first_chunk_mut().expect("there is room"));
            len += kept.count_ones() as usize;
        }
    }
}
