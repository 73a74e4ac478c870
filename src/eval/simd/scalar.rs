//! The portable path, and the specification of the others.

use std::array::from_fn;

use super::{Block, Kernel, Simd};

#[derive(Clone, Copy)]
pub(super) struct Scalar;

impl Scalar {
    #[inline(never)]
    pub(super) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        kernel.run(self)
    }
}

impl Simd for Scalar {
    type Narrow = [i16; 32];
    /// Neighbours are added only when they are read, which keeps every loop one that the compiler can vectorise.
    type Wide = [i32; 32];

    #[inline(always)]
    fn load(self, block: &Block) -> Self::Narrow {
        block.0
    }

    #[inline(always)]
    fn store(self, vector: Self::Narrow) -> Block {
        Block(vector)
    }

    #[inline(always)]
    fn repeat(self, pair: [i16; 2]) -> Self::Narrow {
        from_fn(|lane| pair[lane % 2])
    }

    #[inline(always)]
    fn add(self, a: Self::Narrow, b: Self::Narrow) -> Self::Narrow {
        from_fn(|lane| a[lane].wrapping_add(b[lane]))
    }

    #[inline(always)]
    fn sub(self, a: Self::Narrow, b: Self::Narrow) -> Self::Narrow {
        from_fn(|lane| a[lane].wrapping_sub(b[lane]))
    }

    #[inline(always)]
    fn scale(self, vector: Self::Narrow, fractions: Self::Narrow) -> Self::Narrow {
        from_fn(|lane| ((i32::from(vector[lane]) * i32::from(fractions[lane]) + (1 << 14)) >> 15) as i16)
    }

    #[inline(always)]
    fn clamp(self, vector: Self::Narrow, ceiling: i16) -> Self::Narrow {
        // Unless this result must reach memory, the compiler merges it with the products after it and vectorises neither.
        std::hint::black_box(from_fn(|lane| vector[lane].max(0).min(ceiling)))
    }

    #[inline(always)]
    fn zeros(self) -> Self::Wide {
        [0; 32]
    }

    #[inline(always)]
    fn add_products(self, sums: Self::Wide, a: Self::Narrow, b: Self::Narrow) -> Self::Wide {
        from_fn(|lane| sums[lane].wrapping_add(i32::from(a[lane]) * i32::from(b[lane])))
    }

    #[inline(always)]
    fn store_wide(self, sums: Self::Wide) -> [i32; 16] {
        from_fn(|lane| sums[2 * lane].wrapping_add(sums[2 * lane + 1]))
    }

    #[inline(always)]
    fn total(self, sums: Self::Wide) -> i32 {
        sums.into_iter().fold(0, i32::wrapping_add)
    }
}
