//! The wide vector operations in AVX-512.

use std::arch::x86_64::*;

use super::avx2::Avx2;
use super::{Block, Wide, WideKernel};

/// Proof that this CPU has AVX-512. VBMI2 is asked for only to leave out the first processors with
/// it, which lower their clock for wide vectors.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx512(Avx2);

impl Avx512 {
    pub fn detect() -> Option<Self> {
        let found = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vl")
            && is_x86_feature_detected!("avx512vbmi2");
        Avx2::detect().filter(|_| found).map(Self)
    }

    /// Runs `kernel`, compiled for these features.
    pub fn run<K: WideKernel>(self, kernel: K) -> K::Output {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt,avx512f,avx512bw,avx512vl")]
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
    fn compress_16(self, items: &[u32; 16], kept: u16, out: &mut [u32; 16]) {
        // SAFETY: `self` proves AVX-512, and both arrays are 64 bytes.
        unsafe {
            let items = _mm512_loadu_si512(items.as_ptr().cast());
            _mm512_storeu_si512(out.as_mut_ptr().cast(), _mm512_maskz_compress_epi32(kept, items));
        }
    }
}
