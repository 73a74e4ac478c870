//! AVX2: two registers to a block.
#![allow(unsafe_code)]

use std::arch::x86_64::*;
use std::mem::transmute;

use super::{Block, ByteBlock, Kernel, Simd};

/// Only `detect` makes one, so holding it shows that the processor has the instructions.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx2(());

impl Avx2 {
    pub(super) fn detect() -> Option<Self> {
        (is_x86_feature_detected!("avx2") && is_x86_feature_detected!("bmi1") && is_x86_feature_detected!("bmi2"))
            .then_some(Self(()))
    }

    #[inline]
    pub(super) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        #[target_feature(enable = "avx2,bmi1,bmi2")]
        fn compiled<K: Kernel>(simd: Avx2, kernel: K) -> K::Output {
            kernel.run(simd)
        }
        // SAFETY: `self` shows that the processor has these features.
        unsafe { compiled(self, kernel) }
    }
}

impl Simd for Avx2 {
    type Bytes = [__m256i; 2];
    type Narrow = [__m256i; 2];
    type Wide = [__m256i; 2];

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
        // SAFETY: `self` shows that the processor has AVX2.
        unsafe { [_mm256_adds_epi8(a[0], b[0]), _mm256_adds_epi8(a[1], b[1])] }
    }

    #[inline(always)]
    fn sub_bytes(self, a: Self::Bytes, b: Self::Bytes) -> Self::Bytes {
        // SAFETY: `self` shows that the processor has AVX2.
        unsafe { [_mm256_subs_epi8(a[0], b[0]), _mm256_subs_epi8(a[1], b[1])] }
    }

    #[inline(always)]
    fn rectify(self, bytes: Self::Bytes) -> Self::Bytes {
        // SAFETY: `self` shows that the processor has AVX2.
        unsafe {
            [_mm256_max_epi8(bytes[0], _mm256_setzero_si256()), _mm256_max_epi8(bytes[1], _mm256_setzero_si256())]
        }
    }

    #[inline(always)]
    fn widen(self, block: &ByteBlock) -> Self::Narrow {
        // SAFETY: `self` shows that the processor has AVX2, and a block is plain integers.
        unsafe {
            let bytes = transmute::<ByteBlock, __m256i>(*block);
            [
                _mm256_cvtepi8_epi16(_mm256_castsi256_si128(bytes)),
                _mm256_cvtepi8_epi16(_mm256_extracti128_si256::<1>(bytes)),
            ]
        }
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
        // SAFETY: `self` shows that the processor has AVX2.
        unsafe { [_mm256_set1_epi32(i32::from(pair[0] as u16) | i32::from(pair[1]) << 16); 2] }
    }

    #[inline(always)]
    fn add(self, a: Self::Narrow, b: Self::Narrow) -> Self::Narrow {
        // SAFETY: `self` shows that the processor has AVX2.
        unsafe { [_mm256_add_epi16(a[0], b[0]), _mm256_add_epi16(a[1], b[1])] }
    }

    #[inline(always)]
    fn multiply(self, a: Self::Narrow, b: Self::Narrow) -> Self::Narrow {
        // SAFETY: `self` shows that the processor has AVX2.
        unsafe { [_mm256_mullo_epi16(a[0], b[0]), _mm256_mullo_epi16(a[1], b[1])] }
    }

    #[inline(always)]
    fn clamp(self, vector: Self::Narrow, ceiling: i16) -> Self::Narrow {
        // SAFETY: `self` shows that the processor has AVX2.
        unsafe {
            let (low, high) = (_mm256_setzero_si256(), _mm256_set1_epi16(ceiling));
            [
                _mm256_min_epi16(_mm256_max_epi16(vector[0], low), high),
                _mm256_min_epi16(_mm256_max_epi16(vector[1], low), high),
            ]
        }
    }

    #[inline(always)]
    fn zeros(self) -> Self::Wide {
        // SAFETY: `self` shows that the processor has AVX2.
        unsafe { [_mm256_setzero_si256(); 2] }
    }

    #[inline(always)]
    fn add_products(self, sums: Self::Wide, a: Self::Narrow, b: Self::Narrow) -> Self::Wide {
        // SAFETY: `self` shows that the processor has AVX2.
        unsafe {
            [
                _mm256_add_epi32(sums[0], _mm256_madd_epi16(a[0], b[0])),
                _mm256_add_epi32(sums[1], _mm256_madd_epi16(a[1], b[1])),
            ]
        }
    }

    #[inline(always)]
    fn store_wide(self, sums: Self::Wide) -> [i32; 16] {
        // SAFETY: both types are 64 bytes of plain integers.
        unsafe { transmute::<Self::Wide, [i32; 16]>(sums) }
    }

    #[inline(always)]
    fn total(self, sums: Self::Wide) -> i32 {
        // SAFETY: `self` shows that the processor has AVX2.
        unsafe {
            let eight = _mm256_add_epi32(sums[0], sums[1]);
            let four = _mm_add_epi32(_mm256_castsi256_si128(eight), _mm256_extracti128_si256::<1>(eight));
            let two = _mm_add_epi32(four, _mm_unpackhi_epi64(four, four));
            _mm_cvtsi128_si32(_mm_add_epi32(two, _mm_shuffle_epi32::<1>(two)))
        }
    }
}
