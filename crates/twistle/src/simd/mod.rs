//! The few vector operations that the tuned code is written in, and the choice of who does them.
//!
//! The instruction set is chosen once for each unit of work: [`Backend::run`] enters one function
//! compiled for it, and everything below must be `#[inline(always)]` to be compiled with it.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
#[cfg(all(target_feature = "neon", target_arch = "aarch64"))]
mod neon;
mod portable;
#[cfg(target_feature = "simd128")]
mod wasm;
mod wide;

use std::sync::OnceLock;

pub(crate) use portable::Portable;
pub(crate) use wide::{Wide, WideKernel};

/// Thirty-two bytes in memory: two lanes of sixteen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[repr(C, align(32))]
pub(crate) struct Block(pub [u8; 32]);

// SAFETY: a block of zeros is valid.
unsafe impl bytemuck::Zeroable for Block {}
// SAFETY: it is exactly 32 bytes, with no padding, and any bytes are valid.
unsafe impl bytemuck::Pod for Block {}

/// Byte-wise operations on a [`Block`] in registers. A value proves that the CPU has them.
pub(crate) trait Simd: Copy {
    type Vector: Copy;

    fn load(self, block: &Block) -> Self::Vector;
    fn store(self, vector: Self::Vector) -> Block;
    /// Looks up the low four bits of each index in its lane of `table`. An index whose top bit is
    /// set gives zero.
    fn lookup(self, table: Self::Vector, indexes: Self::Vector) -> Self::Vector;
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    /// Subtracts `modulus` from each byte that reaches it.
    fn reduce(self, a: Self::Vector, modulus: Self::Vector) -> Self::Vector;
    fn min(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn swap_lanes(self, a: Self::Vector) -> Self::Vector;
    /// Clears the low four bits of each byte.
    fn high_nibbles(self, a: Self::Vector) -> Self::Vector;
    /// Shifts each byte right by four bits.
    fn shift_nibbles(self, a: Self::Vector) -> Self::Vector;
    /// Gathers one bit of each byte: the highest after a shift left by `SHIFT`.
    fn bits<const SHIFT: i32>(self, a: Self::Vector) -> u32;
    /// Takes each byte from `set` where the top bit of `mask` is set, and else from `clear`.
    fn select(self, mask: Self::Vector, set: Self::Vector, clear: Self::Vector) -> Self::Vector;
    /// Takes bytes from `a` and `b` in turn: from the first half of each lane, and from the second.
    fn interleave(self, a: Self::Vector, b: Self::Vector) -> [Self::Vector; 2];
    /// Returns one lane of `a`, then the same lane of `b`.
    fn join(self, a: &Block, b: &Block, lane: usize) -> Self::Vector;
    /// Returns the first eight bytes, the first one lowest.
    fn first_word(self, a: Self::Vector) -> u64;

    /// Copies the items whose bits are set in `kept` to the front of `out`, in their order. The
    /// rest of `out` is overwritten too.
    #[inline(always)]
    fn compress(self, items: &[u32; 8], kept: u8, out: &mut [u32; 8]) {
        *out = SET_BITS[usize::from(kept)].map(|at| items[usize::from(at % 8)]);
    }
}

/// For each byte, the places of its set bits.
pub(crate) static SET_BITS: [[u8; 8]; 256] = {
    let mut lists = [[0; 8]; 256];
    let mut byte = 1_usize;
    while byte < 256 {
        let highest = byte.ilog2();
        lists[byte] = lists[byte - (1 << highest)];
        lists[byte][byte.count_ones() as usize - 1] = highest as u8;
        byte += 1;
    }
    lists
};

/// A unit of work that can be compiled for any instruction set.
pub(crate) trait Kernel {
    type Output;

    /// Implementations must be `#[inline(always)]`.
    fn run<S: Simd>(self, simd: S) -> Self::Output;
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Backend {
    #[cfg(target_arch = "x86_64")]
    Avx512(avx512::Avx512),
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
    #[cfg(target_feature = "simd128")]
    Simd128,
    #[cfg(all(target_feature = "neon", target_arch = "aarch64"))]
    Neon,
    /// A module with SIMD can never use it, and would be larger for it.
    #[cfg(not(target_feature = "simd128"))]
    Portable,
}

impl Backend {
    /// Returns the backends that this CPU has, the fastest first.
    pub fn available() -> impl Iterator<Item = Self> {
        let backends = [
            #[cfg(target_arch = "x86_64")]
            avx512::Avx512::detect().map(Self::Avx512),
            #[cfg(target_arch = "x86_64")]
            avx2::Avx2::detect().map(Self::Avx2),
            #[cfg(target_feature = "simd128")]
            Some(Self::Simd128),
            #[cfg(all(target_feature = "neon", target_arch = "aarch64"))]
            Some(Self::Neon),
            #[cfg(not(target_feature = "simd128"))]
            Some(Self::Portable),
        ];
        backends.into_iter().flatten()
    }

    /// Returns the fastest backend, unless `TWISTLE_SIMD` is `portable` or `avx2`.
    pub fn chosen() -> Self {
        static CHOSEN: OnceLock<Backend> = OnceLock::new();
        *CHOSEN.get_or_init(|| {
            let wish = std::env::var_os("TWISTLE_SIMD").unwrap_or_default();
            let mut backends = Self::available();
            #[cfg(target_arch = "x86_64")]
            if let Some(simd) = avx2::Avx2::detect().filter(|_| wish.eq_ignore_ascii_case("avx2")) {
                return Self::Avx2(simd);
            }
            let is_plain = wish.eq_ignore_ascii_case("portable");
            if is_plain { backends.last() } else { backends.next() }.expect("there is always one")
        })
    }

    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(wide) => wide.narrow().run(kernel),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(simd) => simd.run(kernel),
            #[cfg(target_feature = "simd128")]
            Self::Simd128 => kernel.run(wasm::Simd128),
            #[cfg(all(target_feature = "neon", target_arch = "aarch64"))]
            Self::Neon => kernel.run(neon::Neon),
            #[cfg(not(target_feature = "simd128"))]
            Self::Portable => kernel.run(Portable),
        }
    }

    pub fn run_wide<K: WideKernel>(self, kernel: K) -> K::Output {
        #[cfg(target_arch = "x86_64")]
        if let Self::Avx512(wide) = self {
            return wide.run(kernel);
        }
        self.run(wide::Narrow(kernel))
    }
}

/// Looks up each index.
///
/// Inlined among vector code, this would become gather instructions, or moves between vector and
/// scalar registers. Plain loads are several times as fast, on AMD's processors above all.
#[inline(never)]
pub(crate) fn gather<I: Copy + Into<u64>>(
    table: &[u64],
    indexes: &[I; 64],
    entries: &mut [u64; 64],
) {
    for (entries, indexes) in
        entries.as_chunks_mut::<8>().0.iter_mut().zip(indexes.as_chunks::<8>().0)
    {
        for at in 0..8 {
            entries[at] = table[indexes[at].into() as usize];
        }
    }
}

/// Starts to fetch `words[index]` into the cache. An index out of range is harmless.
#[inline(always)]
pub(crate) fn prefetch<T>(words: &[T], index: usize) {
    let address = words.as_ptr().wrapping_add(index);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 CPU has SSE, and a prefetch never faults, whatever the address.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch never faults and changes nothing, whatever the address.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    let _ = address;
}

#[cfg(test)]
mod tests {
    use super::*;

    struct Lookup(Block, Block);

    impl Kernel for Lookup {
        type Output = Block;

        #[inline(always)]
        fn run<S: Simd>(self, simd: S) -> Block {
            simd.store(simd.lookup(simd.load(&self.0), simd.load(&self.1)))
        }
    }

    #[test]
    #[cfg(target_arch = "aarch64")]
    fn arm_has_neon() {
        assert!(matches!(Backend::available().next(), Some(Backend::Neon)));
    }

    #[test]
    fn a_lookup_stays_in_its_lane_and_gives_zero_for_the_top_bit() {
        let table = Block(std::array::from_fn(|i| i as u8 + 1));
        for backend in Backend::available() {
            for (index, expected) in [(0x03, [4, 20]), (0x7f, [16, 32]), (0x83, [0, 0])] {
                let Block(found) = backend.run(Lookup(table, Block([index; 32])));
                assert_eq!([found[0], found[31]], expected, "{backend:?}");
            }
        }
    }
}
