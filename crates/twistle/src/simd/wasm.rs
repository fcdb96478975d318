//! The vector operations in WebAssembly's 128-bit SIMD, one register for each lane.
//!
//! A module cannot ask its host for features, so this backend is chosen when it is compiled.

use std::arch::wasm32::*;

use super::{Block, Simd};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Simd128;

impl Simd for Simd128 {
    type Vector = [v128; 2];

    #[inline(always)]
    fn load(self, block: &Block) -> [v128; 2] {
        // SAFETY: both types are 32 bytes, and any bytes are valid in both.
        unsafe { std::mem::transmute::<Block, [v128; 2]>(*block) }
    }

    #[inline(always)]
    fn store(self, vector: [v128; 2]) -> Block {
        // SAFETY: both types are 32 bytes, and any bytes are valid in both.
        unsafe { std::mem::transmute::<[v128; 2], Block>(vector) }
    }

    #[inline(always)]
    fn lookup(self, table: [v128; 2], indexes: [v128; 2]) -> [v128; 2] {
        // A swizzle gives zero for any index above 15, so the bits between must go.
        let kept = u8x16_splat(0x8f);
        [
            u8x16_swizzle(table[0], v128_and(indexes[0], kept)),
            u8x16_swizzle(table[1], v128_and(indexes[1], kept)),
        ]
    }

    #[inline(always)]
    fn add(self, a: [v128; 2], b: [v128; 2]) -> [v128; 2] {
        [u8x16_add(a[0], b[0]), u8x16_add(a[1], b[1])]
    }

    #[inline(always)]
    fn reduce(self, a: [v128; 2], modulus: [v128; 2]) -> [v128; 2] {
        [u8x16_min(a[0], u8x16_sub(a[0], modulus[0])), u8x16_min(a[1], u8x16_sub(a[1], modulus[1]))]
    }

    #[inline(always)]
    fn min(self, a: [v128; 2], b: [v128; 2]) -> [v128; 2] {
        [u8x16_min(a[0], b[0]), u8x16_min(a[1], b[1])]
    }

    #[inline(always)]
    fn swap_lanes(self, a: [v128; 2]) -> [v128; 2] {
        [a[1], a[0]]
    }

    #[inline(always)]
    fn high_nibbles(self, a: [v128; 2]) -> [v128; 2] {
        let high = u8x16_splat(0xf0);
        [v128_and(a[0], high), v128_and(a[1], high)]
    }

    #[inline(always)]
    fn shift_nibbles(self, a: [v128; 2]) -> [v128; 2] {
        [u8x16_shr(a[0], 4), u8x16_shr(a[1], 4)]
    }

    #[inline(always)]
    fn bits<const SHIFT: i32>(self, a: [v128; 2]) -> u32 {
        let low = u8x16_bitmask(u16x8_shl(a[0], SHIFT as u32));
        let high = u8x16_bitmask(u16x8_shl(a[1], SHIFT as u32));
        u32::from(low) | u32::from(high) << 16
    }

    #[inline(always)]
    fn select(self, mask: [v128; 2], set: [v128; 2], clear: [v128; 2]) -> [v128; 2] {
        [
            v128_bitselect(set[0], clear[0], i8x16_shr(mask[0], 7)),
            v128_bitselect(set[1], clear[1], i8x16_shr(mask[1], 7)),
        ]
    }

    #[inline(always)]
    fn interleave(self, a: [v128; 2], b: [v128; 2]) -> [[v128; 2]; 2] {
        let first = u8x16_shuffle::<0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23>;
        let second = u8x16_shuffle::<8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31>;
        [[first(a[0], b[0]), first(a[1], b[1])], [second(a[0], b[0]), second(a[1], b[1])]]
    }

    #[inline(always)]
    fn join(self, a: &Block, b: &Block, lane: usize) -> [v128; 2] {
        [self.load(a)[lane], self.load(b)[lane]]
    }

    #[inline(always)]
    fn first_word(self, a: [v128; 2]) -> u64 {
        u64x2_extract_lane::<0>(a[0])
    }
}
