//! ARM's NEON: four registers to a block. Every 64-bit ARM processor has it, so nothing is detected.
#![allow(unsafe_code)]

use std::arch::aarch64::*;
use std::array::from_fn;
use std::mem::transmute;

use super::{Block, Simd};

#[derive(Clone, Copy)]
pub(super) struct Neon;

impl Simd for Neon {
    type Narrow = [int16x8_t; 4];
    type Wide = [int32x4_t; 4];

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
    fn sub(self, a: Self::Narrow, b: Self::Narrow) -> Self::Narrow {
        // SAFETY: this file is compiled only for targets with NEON.
        from_fn(|at| unsafe { vsubq_s16(a[at], b[at]) })
    }

    #[inline(always)]
    fn scale(self, vector: Self::Narrow, fractions: Self::Narrow) -> Self::Narrow {
        // SAFETY: this file is compiled only for targets with NEON.
        from_fn(|at| unsafe { vqrdmulhq_s16(vector[at], fractions[at]) })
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
