//! The wide vector operations in AVX-512.

use std::arch::x86_64::*;

use super::avx2::Avx2;
use super::{Block, Simd, Wide, WideKernel};

/// Proof that this CPU has AVX-512. BITALG also leaves out the first processors with
/// it, which lower their clock for wide vectors.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx512(Avx2);

impl Avx512 {
    pub fn detect() -> Option<Self> {
        let found = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512bitalg");
        Avx2::detect().filter(|_| found).map(Self)
    }

    /// Runs `kernel`, compiled for these features.
    pub fn run<K: WideKernel>(self, kernel: K) -> K::Output {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt,avx512f,avx512bw,avx512vl,avx512bitalg")]
        fn enter<K: WideKernel>(wide: Avx512, kernel: K) -> K::Output {
            kernel.run(wide)
        }

        // SAFETY: only `detect` makes an `Avx512`, and only after finding all that `enter` needs.
        unsafe { enter(self, kernel) }
    }
}

impl Wide for Avx512 {
    type Narrow = Avx2;
    type Vector = __m512i;

    const BLOCKS: usize = 2;

    #[inline(always)]
    fn narrow(self) -> Avx2 {
        self.0
    }

    #[inline(always)]
    fn load_blocks(self, blocks: &[Block]) -> __m512i {
        // SAFETY: `self` proves AVX-512, and two blocks are 64 bytes.
        unsafe { _mm512_loadu_si512(blocks[..2].as_ptr().cast()) }
    }

    #[inline(always)]
    fn store_blocks(self, vector: __m512i, blocks: &mut [Block]) {
        // SAFETY: `self` proves AVX-512, two blocks are 64 bytes, and any bytes are valid in them.
        unsafe { _mm512_storeu_si512(blocks[..2].as_mut_ptr().cast(), vector) }
    }

    #[inline(always)]
    fn look_up_in(self, table: &Block, indexes: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_shuffle_epi8(_mm512_broadcast_i64x4(bytemuck::cast(*table)), indexes) }
    }

    #[inline(always)]
    fn add_blocks(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_add_epi8(a, b) }
    }

    #[inline(always)]
    fn select_blocks(self, mask: __m512i, set: __m512i, clear: __m512i) -> __m512i {
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_mask_blend_epi8(_mm512_movepi8_mask(mask), clear, set) }
    }

    #[inline(always)]
    fn interleave_blocks(self, a: __m512i, b: __m512i) -> [__m512i; 2] {
        // SAFETY: `self` proves AVX-512.
        unsafe { [_mm512_unpacklo_epi8(a, b), _mm512_unpackhi_epi8(a, b)] }
    }

    #[inline(always)]
    fn join_blocks(self, blocks: &[Block], lane: usize) -> __m512i {
        let low = self.0.join(&blocks[0], &blocks[16], lane);
        let high = self.0.join(&blocks[32], &blocks[48], lane);
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_inserti64x4::<1>(_mm512_castsi256_si512(low), high) }
    }

    #[inline(always)]
    fn pick_bits(
        self,
        words: &[u64; 64],
        places: &[u64; 64],
        numbers: &[u8; 64],
    ) -> Option<[u8; 64]> {
        // SAFETY: both types have the same size, and any bytes are valid in both.
        let [words, places] =
            unsafe { std::mem::transmute::<[[u64; 64]; 2], [[__m512i; 8]; 2]>([*words, *places]) };
        let mut bits = [0_u64; 8];
        for ((bits, words), &numbers) in bits.iter_mut().zip(words).zip(numbers.as_chunks().0) {
            // SAFETY: `self` proves AVX-512 with BITALG.
            *bits = unsafe {
                let numbers = _mm512_cvtepu8_epi64(_mm_cvtsi64_si128(i64::from_le_bytes(numbers)));
                let odd = _mm512_test_epi64_mask(numbers, _mm512_set1_epi64(16));
                let high = _mm512_test_epi64_mask(numbers, _mm512_set1_epi64(32));
                let a = _mm512_permutex2var_epi64(places[0], numbers, places[1]);
                let b = _mm512_permutex2var_epi64(places[2], numbers, places[3]);
                let c = _mm512_permutex2var_epi64(places[4], numbers, places[5]);
                let d = _mm512_permutex2var_epi64(places[6], numbers, places[7]);
                let (low_half, high_half) =
                    (_mm512_mask_blend_epi64(odd, a, b), _mm512_mask_blend_epi64(odd, c, d));
                _mm512_bitshuffle_epi64_mask(
                    words,
                    _mm512_mask_blend_epi64(high, low_half, high_half),
                )
            };
        }
        Some(bytemuck::cast(bits))
    }

    #[inline(always)]
    fn compress_16(self, items: &[u32; 16], kept: u16, out: &mut [u32; 16]) {
        // SAFETY: `self` proves AVX-512, and both arrays are 64 bytes.
        unsafe {
            let items = _mm512_loadu_si512(items.as_ptr().cast());
            _mm512_storeu_si512(out.as_mut_ptr().cast(), _mm512_maskz_compress_epi32(kept, items));
        }
    }
}
