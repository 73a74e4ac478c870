//! WebAssembly's SIMD: four registers to a block. A module either has it or does not load, so nothing is detected.
#![allow(unsafe_code)]

use std::arch::wasm32::*;
use std::mem::transmute;

use super::{Block, ByteBlock, Simd};

#[derive(Clone, Copy)]
pub(super) struct Simd128;

type Registers = [v128; 4];

#[inline(always)]
fn pairwise(a: Registers, b: Registers, operation: fn(v128, v128) -> v128) -> Registers {
    [operation(a[0], b[0]), operation(a[1], b[1]), operation(a[2], b[2]), operation(a[3], b[3])]
}

impl Simd for Simd128 {
    type Bytes = Registers;
    type Narrow = Registers;
    type Wide = Registers;

    #[inline(always)]
    fn load_bytes(self, [first, second]: [&ByteBlock; 2]) -> Registers {
        // SAFETY: both types are plain integers, and of one size.
        unsafe { transmute::<[ByteBlock; 2], Registers>([*first, *second]) }
    }

    #[inline(always)]
    fn store_bytes(self, bytes: Registers) -> [ByteBlock; 2] {
        // SAFETY: both types are plain integers, and of one size.
        unsafe { transmute::<Registers, [ByteBlock; 2]>(bytes) }
    }

    #[inline(always)]
    fn add_bytes(self, a: Registers, b: Registers) -> Registers {
        pairwise(a, b, i8x16_add_sat)
    }

    #[inline(always)]
    fn sub_bytes(self, a: Registers, b: Registers) -> Registers {
        pairwise(a, b, i8x16_sub_sat)
    }

    #[inline(always)]
    fn rectify(self, bytes: Registers) -> Registers {
        pairwise(bytes, self.zeros(), i8x16_max)
    }

    #[inline(always)]
    fn widen(self, block: &ByteBlock) -> Registers {
        // SAFETY: both types are plain integers, and of one size.
        let [first, second] = unsafe { transmute::<ByteBlock, [v128; 2]>(*block) };
        [
            i16x8_extend_low_i8x16(first),
            i16x8_extend_high_i8x16(first),
            i16x8_extend_low_i8x16(second),
            i16x8_extend_high_i8x16(second),
        ]
    }

    #[inline(always)]
    fn load(self, block: &Block) -> Registers {
        // SAFETY: both types are 64 bytes of plain integers.
        unsafe { transmute::<Block, Registers>(*block) }
    }

    #[inline(always)]
    fn store(self, vector: Registers) -> Block {
        // SAFETY: both types are 64 bytes of plain integers.
        unsafe { transmute::<Registers, Block>(vector) }
    }

    #[inline(always)]
    fn repeat(self, pair: [i16; 2]) -> Registers {
        [i32x4_splat(i32::from(pair[0] as u16) | i32::from(pair[1]) << 16); 4]
    }

    #[inline(always)]
    fn add(self, a: Registers, b: Registers) -> Registers {
        pairwise(a, b, i16x8_add)
    }

    #[inline(always)]
    fn multiply(self, a: Registers, b: Registers) -> Registers {
        pairwise(a, b, i16x8_mul)
    }

    #[inline(always)]
    fn clamp(self, vector: Registers, ceiling: i16) -> Registers {
        pairwise(pairwise(vector, self.zeros(), i16x8_max), [i16x8_splat(ceiling); 4], i16x8_min)
    }

    #[inline(always)]
    fn zeros(self) -> Registers {
        [i32x4_splat(0); 4]
    }

    #[inline(always)]
    fn add_products(self, sums: Registers, a: Registers, b: Registers) -> Registers {
        pairwise(sums, pairwise(a, b, i32x4_dot_i16x8), i32x4_add)
    }

    #[inline(always)]
    fn store_wide(self, sums: Registers) -> [i32; 16] {
        // SAFETY: both types are 64 bytes of plain integers.
        unsafe { transmute::<Registers, [i32; 16]>(sums) }
    }

    #[inline(always)]
    fn total(self, sums: Registers) -> i32 {
        let four = i32x4_add(i32x4_add(sums[0], sums[1]), i32x4_add(sums[2], sums[3]));
        let two = i32x4_add(four, i32x4_shuffle::<2, 3, 2, 3>(four, four));
        i32x4_extract_lane::<0>(two).wrapping_add(i32x4_extract_lane::<1>(two))
    }
}
