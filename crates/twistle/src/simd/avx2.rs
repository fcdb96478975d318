//! The vector operations in AVX2.

use std::arch::x86_64::*;

use super::{Block, Kernel, SET_BITS, Simd};

/// Proof that this CPU has AVX2, BMI1, BMI2 and POPCNT.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx2(());

impl Avx2 {
    pub fn detect() -> Option<Self> {
        let found = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        found.then_some(Self(()))
    }

    /// Runs `kernel`, compiled for these features.
    pub fn run<K: Kernel>(self, kernel: K) -> K::Output {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn enter<K: Kernel>(simd: Avx2, kernel: K) -> K::Output {
            kernel.run(simd)
        }

        // SAFETY: `enter` needs four features. Only `detect` makes an `Avx2`, and only after
        // finding them all.
        unsafe { enter(self, kernel) }
    }
}

impl Simd for Avx2 {
    type Vector = __m256i;

    #[inline(always)]
    fn load(self, block: &Block) -> __m256i {
        // SAFETY: both types are 32 bytes, and any bytes are valid in both.
        unsafe { std::mem::transmute::<Block, __m256i>(*block) }
    }

    #[inline(always)]
    fn store(self, vector: __m256i) -> Block {
        // SAFETY: both types are 32 bytes, and any bytes are valid in both.
        unsafe { std::mem::transmute::<__m256i, Block>(vector) }
    }

    #[inline(always)]
    fn lookup(self, table: __m256i, indexes: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_shuffle_epi8(table, indexes) }
    }

    #[inline(always)]
    fn add(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_add_epi8(a, b) }
    }

    #[inline(always)]
    fn reduce(self, a: __m256i, modulus: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_min_epu8(a, _mm256_sub_epi8(a, modulus)) }
    }

    #[inline(always)]
    fn min(self, a: __m256i, b: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_min_epu8(a, b) }
    }

    #[inline(always)]
    fn swap_lanes(self, a: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_permute2x128_si256::<0x01>(a, a) }
    }

    #[inline(always)]
    fn high_nibbles(self, a: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_and_si256(a, _mm256_set1_epi8(!0x0f)) }
    }

    #[inline(always)]
    fn shift_nibbles(self, a: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_srli_epi16::<4>(self.high_nibbles(a)) }
    }

    #[inline(always)]
    fn bits<const SHIFT: i32>(self, a: __m256i) -> u32 {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_movemask_epi8(_mm256_slli_epi16::<SHIFT>(a)) as u32 }
    }

    #[inline(always)]
    fn select(self, mask: __m256i, set: __m256i, clear: __m256i) -> __m256i {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_blendv_epi8(clear, set, mask) }
    }

    #[inline(always)]
    fn interleave(self, a: __m256i, b: __m256i) -> [__m256i; 2] {
        // SAFETY: `self` proves AVX2.
        unsafe { [_mm256_unpacklo_epi8(a, b), _mm256_unpackhi_epi8(a, b)] }
    }

    #[inline(always)]
    fn join(self, a: &Block, b: &Block, lane: usize) -> __m256i {
        let [a, b]: [&[__m128i; 2]; 2] = [bytemuck::cast_ref(a), bytemuck::cast_ref(b)];
        // SAFETY: `self` proves AVX2.
        unsafe { _mm256_setr_m128i(a[lane], b[lane]) }
    }

    #[inline(always)]
    fn first_word(self, a: __m256i) -> u64 {
        // SAFETY: `self` proves AVX2.
        unsafe { _mm_cvtsi128_si64(_mm256_castsi256_si128(a)) as u64 }
    }

    #[inline(always)]
    fn compress(self, items: &[u32; 8], kept: u8, out: &mut [u32; 8]) {
        let places = i64::from_le_bytes(SET_BITS[usize::from(kept)]);
        // SAFETY: `self` proves AVX2.
        *out = bytemuck::cast(unsafe {
            let places = _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(places));
            _mm256_permutevar8x32_epi32(bytemuck::cast(*items), places)
        });
    }
}
