//! The vector operations in NEON, one register for each lane.
//!
//! Every 64-bit ARM processor that runs an ordinary system has it, so this backend is chosen when
//! it is compiled.

use std::arch::aarch64::*;

use super::{Block, Simd};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Neon;

type Vector = [uint8x16_t; 2];

impl Simd for Neon {
    type Vector = Vector;

    #[inline(always)]
    fn load(self, block: &Block) -> Vector {
        // SAFETY: both types are 32 bytes, and any bytes are valid in both.
        unsafe { std::mem::transmute::<Block, Vector>(*block) }
    }

    #[inline(always)]
    fn store(self, vector: Vector) -> Block {
        // SAFETY: both types are 32 bytes, and any bytes are valid in both.
        unsafe { std::mem::transmute::<Vector, Block>(vector) }
    }

    #[inline(always)]
    fn lookup(self, [a, b]: Vector, [i, j]: Vector) -> Vector {
        // SAFETY: this module is compiled only where NEON is enabled.
        unsafe {
            // A lookup gives zero for any index above 15, so the bits between must go.
            let kept = vdupq_n_u8(0x8f);
            [vqtbl1q_u8(a, vandq_u8(i, kept)), vqtbl1q_u8(b, vandq_u8(j, kept))]
        }
    }

    #[inline(always)]
    fn add(self, a: Vector, b: Vector) -> Vector {
        // SAFETY: this module is compiled only where NEON is enabled.
        unsafe { [vaddq_u8(a[0], b[0]), vaddq_u8(a[1], b[1])] }
    }

    #[inline(always)]
    fn reduce(self, [a, b]: Vector, modulus: Vector) -> Vector {
        // SAFETY: this module is compiled only where NEON is enabled.
        unsafe { [vminq_u8(a, vsubq_u8(a, modulus[0])), vminq_u8(b, vsubq_u8(b, modulus[1]))] }
    }

    #[inline(always)]
    fn min(self, a: Vector, b: Vector) -> Vector {
        // SAFETY: this module is compiled only where NEON is enabled.
        unsafe { [vminq_u8(a[0], b[0]), vminq_u8(a[1], b[1])] }
    }

    #[inline(always)]
    fn swap_lanes(self, a: Vector) -> Vector {
        [a[1], a[0]]
    }

    #[inline(always)]
    fn high_nibbles(self, [a, b]: Vector) -> Vector {
        // SAFETY: this module is compiled only where NEON is enabled.
        unsafe { [vandq_u8(a, vdupq_n_u8(0xf0)), vandq_u8(b, vdupq_n_u8(0xf0))] }
    }

    #[inline(always)]
    fn shift_nibbles(self, [a, b]: Vector) -> Vector {
        // SAFETY: this module is compiled only where NEON is enabled.
        unsafe { [vshrq_n_u8::<4>(a), vshrq_n_u8::<4>(b)] }
    }

    #[inline(always)]
    fn bits<const SHIFT: i32>(self, [a, b]: Vector) -> u32 {
        // SAFETY: this module is compiled only where NEON is enabled.
        unsafe {
            // No instruction gathers bits. Each byte gets its bit's weight, and neighbors are
            // added until four bytes are left.
            let tested = vdupq_n_u8(0x80 >> SHIFT);
            let weights = vreinterpretq_u8_u64(vdupq_n_u64(0x8040_2010_0804_0201));
            let (a, b) =
                (vandq_u8(vtstq_u8(a, tested), weights), vandq_u8(vtstq_u8(b, tested), weights));
            let pairs = vpaddq_u8(a, b);
            let fours = vpaddq_u8(pairs, pairs);
            vgetq_lane_u32::<0>(vreinterpretq_u32_u8(vpaddq_u8(fours, fours)))
        }
    }

    #[inline(always)]
    fn select(self, mask: Vector, set: Vector, clear: Vector) -> Vector {
        // SAFETY: this module is compiled only where NEON is enabled.
        unsafe {
            [
                vbslq_u8(vcltzq_s8(vreinterpretq_s8_u8(mask[0])), set[0], clear[0]),
                vbslq_u8(vcltzq_s8(vreinterpretq_s8_u8(mask[1])), set[1], clear[1]),
            ]
        }
    }

    #[inline(always)]
    fn interleave(self, a: Vector, b: Vector) -> [Vector; 2] {
        // SAFETY: this module is compiled only where NEON is enabled.
        unsafe {
            [
                [vzip1q_u8(a[0], b[0]), vzip1q_u8(a[1], b[1])],
                [vzip2q_u8(a[0], b[0]), vzip2q_u8(a[1], b[1])],
            ]
        }
    }

    #[inline(always)]
    fn join(self, a: &Block, b: &Block, lane: usize) -> Vector {
        [self.load(a)[lane], self.load(b)[lane]]
    }

    #[inline(always)]
    fn first_word(self, a: Vector) -> u64 {
        // SAFETY: this module is compiled only where NEON is enabled.
        unsafe { vgetq_lane_u64::<0>(vreinterpretq_u64_u8(a[0])) }
    }
}
