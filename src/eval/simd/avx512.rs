//! AVX-512: one register to a block.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::{Block, ByteBlock, Kernel, Simd};

/// Only `detect` makes one, so holding it shows that the processor has the instructions.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx512(());

impl Avx512 {
    pub(super) fn detect() -> Option<Self> {
        (is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2"))
        .then_some(Self(()))
    }

    #[inline]
    pub(super) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        #[target_feature(enable = "avx512f,avx512bw,bmi1,bmi2")]
        fn compiled<K: Kernel>(simd: Avx512, kernel: K) -> K::Output {
            kernel.run(simd)
        }
        // SAFETY: `self` shows that the processor has these features.
        unsafe { compiled(self, kernel) }
    }
}

impl Simd for Avx512 {
    type Bytes = __m512i;
    type Narrow = __m512i;
    type Wide = __m512i;

    #[inline(always)]
    fn load_bytes(self, [first, second]: [&ByteBlock; 2]) -> Self::Bytes {
        // SAFETY: `self` shows that the processor has AVX-512, and a block is plain integers.
        unsafe {
            let low = _mm512_castsi256_si512(transmute::<ByteBlock, __m256i>(*first));
            _mm512_inserti64x4::<1>(low, transmute::<ByteBlock, __m256i>(*second))
        }
    }

    #[inline(always)]
    fn store_bytes(self, bytes: Self::Bytes) -> [ByteBlock; 2] {
        // SAFETY: `self` shows that the processor has AVX-512, and a block is plain integers.
        unsafe {
            transmute::<[__m256i; 2], [ByteBlock; 2]>([
                _mm512_castsi512_si256(bytes),
                _mm512_extracti64x4_epi64::<1>(bytes),
            ])
        }
    }

    #[inline(always)]
    fn add_bytes(self, a: Self::Bytes, b: Self::Bytes) -> Self::Bytes {
        // SAFETY: `self` shows that the processor has AVX-512.
        unsafe { _mm512_adds_epi8(a, b) }
    }

    #[inline(always)]
    fn sub_bytes(self, a: Self::Bytes, b: Self::Bytes) -> Self::Bytes {
        // SAFETY: `self` shows that the processor has AVX-512.
        unsafe { _mm512_subs_epi8(a, b) }
    }

    #[inline(always)]
    fn rectify(self, bytes: Self::Bytes) -> Self::Bytes {
        // SAFETY: `self` shows that the processor has AVX-512.
        unsafe { _mm512_max_epi8(bytes, _mm512_setzero_si512()) }
    }

    #[inline(always)]
    fn widen(self, block: &ByteBlock) -> Self::Narrow {
        // SAFETY: `self` shows that the processor has AVX-512, and a block is plain integers.
        unsafe { _mm512_cvtepi8_epi16(transmute::<ByteBlock, __m256i>(*block)) }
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
        // SAFETY: `self` shows that the processor has AVX-512.
        unsafe { _mm512_set1_epi32(i32::from(pair[0] as u16) | i32::from(pair[1]) << 16) }
    }

    #[inline(always)]
    fn add(self, a: Self::Narrow, b: Self::Narrow) -> Self::Narrow {
        // SAFETY: `self` shows that the processor has AVX-512.
        unsafe { _mm512_add_epi16(a, b) }
    }

    #[inline(always)]
    fn multiply(self, a: Self::Narrow, b: Self::Narrow) -> Self::Narrow {
        // SAFETY: `self` shows that the processor has AVX-512.
        unsafe { _mm512_mullo_epi16(a, b) }
    }

    #[inline(always)]
    fn clamp(self, vector: Self::Narrow, ceiling: i16) -> Self::Narrow {
        // SAFETY: `self` shows that the processor has AVX-512.
        unsafe { _mm512_min_epi16(_mm512_max_epi16(vector, _mm512_setzero_si512()), _mm512_set1_epi16(ceiling)) }
    }

    #[inline(always)]
    fn zeros(self) -> Self::Wide {
        // SAFETY: `self` shows that the processor has AVX-512.
        unsafe { _mm512_setzero_si512() }
    }

    #[inline(always)]
    fn add_products(self, sums: Self::Wide, a: Self::Narrow, b: Self::Narrow) -> Self::Wide {
        // SAFETY: `self` shows that the processor has AVX-512.
        unsafe { _mm512_add_epi32(sums, _mm512_madd_epi16(a, b)) }
    }

    #[inline(always)]
    fn store_wide(self, sums: Self::Wide) -> [i32; 16] {
        // SAFETY: both types are 64 bytes of plain integers.
        unsafe { transmute::<Self::Wide, [i32; 16]>(sums) }
    }

    #[inline(always)]
    fn total(self, sums: Self::Wide) -> i32 {
        // SAFETY: `self` shows that the processor has AVX-512.
        unsafe { _mm512_reduce_add_epi32(sums) }
    }
}
