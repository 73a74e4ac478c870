//! ARM's NEON: four registers to a block. Every 64-bit ARM processor has it, so nothing is detected.
#![allow(unsafe_code)]

use std::arch::aarch64::*;
use std::array::from_fn;
use std::mem::transmute;

use super::{Block, ByteBlock, Simd};

#[derive(Clone, Copy)]
pub(super) struct Neon;

impl Simd for Neon {
    type Bytes = [int8x16_t; 4];
    type Narrow = [int16x8_t; 4];
    type Wide = [int32x4_t; 4];

    #[inline(always)]
    fn load_bytes(self, [first, second]: [&ByteBlock; 2]) -> Self::Bytes {
        // SAFETY: both types are plain integers, and of one size.
        unsafe { transmute::<[ByteBlock; 2], Self::Bytes>([*first, *second]) }
    }

    #[inline(always)]
    fn store_bytes(self, bytes: Self::Bytes) -> [ByteBlock; 2] {
        // SAFETY: both types are plain integers, and of one size.
        unsafe { transmute::<Self::Bytes, [ByteBlock; 2]>(bytes) }
    }

    #[inline(always)]
    fn add_bytes(self, a: Self::Bytes, b: Self::Bytes) -> Self::Bytes {
        // SAFETY: this file is compiled only for targets with NEON.
        from_fn(|at| unsafe { vqaddq_s8(a[at], b[at]) })
    }

    #[inline(always)]
    fn sub_bytes(self, a: Self::Bytes, b: Self::Bytes) -> Self::Bytes {
        // SAFETY: this file is compiled only for targets with NEON.
        from_fn(|at| unsafe { vqsubq_s8(a[at], b[at]) })
    }

    #[inline(always)]
    fn rectify(self, bytes: Self::Bytes) -> Self::Bytes {
        // SAFETY: this file is compiled only for targets with NEON.
        from_fn(|at| unsafe { vmaxq_s8(bytes[at], vdupq_n_s8(0)) })
    }

    #[inline(always)]
    fn widen(self, block: &ByteBlock) -> Self::Narrow {
        // SAFETY: this file is compiled only for targets with NEON, and a block is plain integers.
        from_fn(|at| unsafe { vmovl_s8(transmute::<ByteBlock, [int8x8_t; 4]>(*block)[at]) })
    }

    #[inline(always)]
    fn load(self, block: &Block) -> Self::Narrow {
        // SAFETY: both types are 64 bytes of plain integers.
        unsafe { transmute::<Block, Self::Narrow>(*block) }
    }

    #[inline(always)]
    fn store(self, vector: Self::Narrow) -> Block {
        // SAFETY: both types are 64 bytes of plain integers.
        unsafe { transmute::<Self::Narrow, Block>(vector) }
    }

    #[inline(always)]
    fn repeat(self, pair: [i16; 2]) -> Self::Narrow {
        // SAFETY: this file is compiled only for targets with NEON.
        [unsafe { vreinterpretq_s16_s32(vdupq_n_s32(i32::from(pair[0] as u16) | i32::from(pair[1]) << 16)) }; 4]
    }

    #[inline(always)]
    fn add(self, a: Self::Narrow, b: Self::Narrow) -> Self::Narrow {
        // SAFETY: this file is compiled only for targets with NEON.
        from_fn(|at| unsafe { vaddq_s16(a[at], b[at]) })
    }

    #[inline(always)]
    fn multiply(self, a: Self::Narrow, b: Self::Narrow) -> Self::Narrow {
        // SAFETY: this file is compiled only for targets with NEON.
        from_fn(|at| unsafe { vmulq_s16(a[at], b[at]) })
    }

    #[inline(always)]
    fn clamp(self, vector: Self::Narrow, ceiling: i16) -> Self::Narrow {
        // SAFETY: this file is compiled only for targets with NEON.
        from_fn(|at| unsafe { vminq_s16(vmaxq_s16(vector[at], vdupq_n_s16(0)), vdupq_n_s16(ceiling)) })
    }

    #[inline(always)]
    fn zeros(self) -> Self::Wide {
        // SAFETY: this file is compiled only for targets with NEON.
        [unsafe { vdupq_n_s32(0) }; 4]
    }

    #[inline(always)]
    fn add_products(self, sums: Self::Wide, a: Self::Narrow, b: Self::Narrow) -> Self::Wide {
        // SAFETY: this file is compiled only for targets with NEON.
        from_fn(|at| unsafe {
            let low = vmull_s16(vget_low_s16(a[at]), vget_low_s16(b[at]));
            vaddq_s32(sums[at], vpaddq_s32(low, vmull_high_s16(a[at], b[at])))
        })
    }

    #[inline(always)]
    fn store_wide(self, sums: Self::Wide) -> [i32; 16] {
        // SAFETY: both types are 64 bytes of plain integers.
        unsafe { transmute::<Self::Wide, [i32; 16]>(sums) }
    }

    #[inline(always)]
    fn total(self, sums: Self::Wide) -> i32 {
        // SAFETY: this file is compiled only for targets with NEON.
        unsafe { vaddvq_s32(vaddq_s32(vaddq_s32(sums[0], sums[1]), vaddq_s32(sums[2], sums[3]))) }
    }
}
