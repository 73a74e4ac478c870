//! The portable path, and the specification of the others.

use std::array::from_fn;

use super::{Block, ByteBlock, Kernel, Simd};

#[derive(Clone, Copy)]
pub(super) struct Scalar;

impl Scalar {
    #[inline(never)]
    pub(super) fn run<K: Kernel>(self, kernel: K) -> K::Output {
        kernel.run(self)
    }
}

#[inline(always)]
fn bytewise(mut a: [[i8; 32]; 2], b: [[i8; 32]; 2], operation: impl Fn(i8, i8) -> i8) -> [[i8; 32]; 2] {
    for (a, &b) in a.as_flattened_mut().iter_mut().zip(b.as_flattened()) {
        *a = operation(*a, b);
    }
    a
}

impl Simd for Scalar {
    type Bytes = [[i8; 32]; 2];
    type Narrow = [i16; 32];
    /// Neighbours are added only when they are read, which keeps every loop one that the compiler can vectorise.
    type Wide = [i32; 32];

    #[inline(always)]
    fn load_bytes(self, [first, second]: [&ByteBlock; 2]) -> Self::Bytes {
        [first.0, second.0]
    }

    #[inline(always)]
    fn store_bytes(self, bytes: Self::Bytes) -> [ByteBlock; 2] {
        bytes.map(ByteBlock)
    }

    #[inline(always)]
    fn add_bytes(self, a: Self::Bytes, b: Self::Bytes) -> Self::Bytes {
        bytewise(a, b, i8::saturating_add)
    }

    #[inline(always)]
    fn sub_bytes(self, a: Self::Bytes, b: Self::Bytes) -> Self::Bytes {
        bytewise(a, b, i8::saturating_sub)
    }

    #[inline(always)]
    fn rectify(self, bytes: Self::Bytes) -> Self::Bytes {
        bytewise(bytes, [[0; 32]; 2], i8::max)
    }

    #[inline(always)]
    fn widen(self, block: &ByteBlock) -> Self::Narrow {
        from_fn(|lane| block.0[lane].into())
    }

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
    fn multiply(self, a: Self::Narrow, b: Self::Narrow) -> Self::Narrow {
        from_fn(|lane| a[lane].wrapping_mul(b[lane]))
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
