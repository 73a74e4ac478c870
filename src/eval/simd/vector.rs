//! What each instruction set must be able to do.

/// What a vector holds: 32 narrow integers on one cache line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(64))]
pub(crate) struct Block(pub(crate) [i16; 32]);

/// Arithmetic on whole blocks, which wraps. A value of the type is proof that the processor can do it.
pub(crate) trait Simd: Copy {
    /// 32 integers of 16 bits.
    type Narrow: Copy;
    /// 16 integers of 32 bits.
    type Wide: Copy;

    fn load(self, block: &Block) -> Self::Narrow;
    fn store(self, vector: Self::Narrow) -> Block;
    /// The same two integers, over and over.
    fn repeat(self, pair: [i16; 2]) -> Self::Narrow;
    fn add(self, a: Self::Narrow, b: Self::Narrow) -> Self::Narrow;
    fn sub(self, a: Self::Narrow, b: Self::Narrow) -> Self::Narrow;
    /// Multiplies by fractions of 2 to the 15th, to the nearest. No fraction may be -1.
    fn scale(self, vector: Self::Narrow, fractions: Self::Narrow) -> Self::Narrow;
    /// Clamps from 0 to `ceiling`.
    fn clamp(self, vector: Self::Narrow, ceiling: i16) -> Self::Narrow;

    fn zeros(self) -> Self::Wide;
    /// Multiplies `a` by `b`, and adds each two neighbouring products to one of the sums.
    fn add_products(self, sums: Self::Wide, a: Self::Narrow, b: Self::Narrow) -> Self::Wide;
    fn store_wide(self, sums: Self::Wide) -> [i32; 16];
    fn total(self, sums: Self::Wide) -> i32;
}

/// Work to be compiled once for each instruction set. `run` and all it calls must be `#[inline(always)]`.
pub(crate) trait Kernel {
    type Output;

    fn run<S: Simd>(self, simd: S) -> Self::Output;
}
